//! Correct rounding with one or two multiplications.
//!
//! The value is split into a whole part and a 64-bit binary fraction. One
//! product of the fraction with a power of ten gives the digits in its high
//! half, and what is left to round by in its low half. Where the split is not
//! exact and the rest is too near one half to tell, the answer is `None`.

use super::MIN_POSITIONAL;
use super::powers::power_of_ten;
use crate::format::write::digits::{Grouped, POWERS_OF_TEN, Style};

const HALF: u64 = 1 << 63;
const MAX_FIXED_PLACES: usize = 18;
const MAX_SCIENTIFIC_PLACES: usize = 16;

/// `whole.fraction`, with the fraction as `places` digits, times ten to the exponent.
#[derive(Clone, Copy)]
pub(super) struct Rounded {
    pub(super) whole: u64,
    pub(super) fraction: u64,
    pub(super) places: usize,
    pub(super) exponent: Option<i32>,
}

/// `|value|` as `significand * 2^exponent`.
#[inline(always)]
pub(super) fn decompose(value: f64) -> (u64, i32) {
    let bits = value.to_bits();
    let (stored, biased) = (bits & ((1 << 52) - 1), (bits >> 52 & 0x7ff) as i32);
    if biased == 0 { (stored, -1074) } else { (stored | 1 << 52, biased - 1075) }
}

/// How many bits stand before the point.
#[inline(always)]
pub(super) fn whole_bits(value: f64) -> u32 {
    ((value.to_bits() >> 52 & 0x7ff) as u32).saturating_sub(1022)
}

/// Rounds `whole + fraction / 2^64`, which is too small by less than `error / 2^64`.
#[inline(always)]
fn round(mut whole: u64, fraction: u64, error: u64, places: usize) -> Option<Rounded> {
    let scale = POWERS_OF_TEN[places];
    let product = u128::from(fraction) * u128::from(scale);
    let (mut digits, rest) = ((product >> 64) as u64, product as u64);
    if HALF.wrapping_sub(rest) < error * scale {
        return None;
    }
    // A tie goes to the even neighbour. The scale is odd only when there are no places.
    let odd = (digits ^ (whole & scale)) & 1;
    digits += u64::from(rest | odd > HALF);
    if digits == scale {
        (whole, digits) = (whole + 1, 0);
    }
    Some(Rounded { whole, fraction: digits, places, exponent: None })
}

/// The code `f`.
#[inline(always)]
pub(super) fn fixed(value: f64, places: usize) -> Option<Rounded> {
    const MAX_SHIFT: i32 = Grouped::MAX.ilog2() as i32 - 53;
    if places > MAX_FIXED_PLACES {
        return None;
    }
    let (significand, exponent) = decompose(value);
    match exponent {
        -63..0 => round(significand >> -exponent, significand << (64 + exponent), 0, places),
        ..-63 => round(0, significand.checked_shr((-exponent - 64) as u32).unwrap_or(0), 1, places),
        0..=MAX_SHIFT => round(significand << exponent, 0, 0, places),
        _ => None,
    }
}

/// A normal number as a significand whose top bit is worth `2^exponent`, and its decimal exponent.
///
/// A number within 2^-62 below a power of ten may get that power's exponent.
/// It rounds to that power at every precision that is served here.
#[inline(always)]
fn normalise(value: f64) -> Option<(u64, i32, i32)> {
    if !value.is_normal() {
        return None;
    }
    let (significand, exponent) = decompose(value);
    let (significand, exponent) = (significand << 11, exponent + 52);
    let at_least = (exponent * 78_913) >> 18;
    let (next_significand, next_exponent) = power_of_ten(at_least + 1);
    let reaches_next = (next_exponent == exponent) & (significand >= next_significand);
    Some((significand, exponent, at_least + i32::from(reaches_next)))
}

/// The code `e`.
#[inline(always)]
pub(super) fn scientific(value: f64, places: usize) -> Option<Rounded> {
    if places > MAX_SCIENTIFIC_PLACES {
        return None;
    }
    if value == 0.0 {
        return Some(Rounded { whole: 0, fraction: 0, places, exponent: Some(0) });
    }
    let (significand, exponent, mut decimal_exponent) = normalise(value)?;
    let (scale, scale_exponent) = power_of_ten(-decimal_exponent);
    let scaled = ((u128::from(significand) * u128::from(scale)) >> 64) as u64;
    // The product is from 1 to 10, with one to five bits before its point. It is short by
    // less than two units for the power's error, and one for the half that was dropped.
    let whole_bits = exponent + scale_exponent + 2;
    let mut number =
        round(scaled >> (64 - whole_bits), scaled << whole_bits, 3 << whole_bits, places)?;
    if number.whole == 10 {
        (number.whole, decimal_exponent) = (1, decimal_exponent + 1);
    }
    Some(Rounded { exponent: Some(decimal_exponent), ..number })
}

/// The code `g`, or a precision with no code. Gives `None` where rounding changes the notation.
#[inline(always)]
pub(super) fn general(value: f64, digits: usize, keep_point: bool) -> Option<Rounded> {
    if digits > MAX_SCIENTIFIC_PLACES + 1 {
        return None;
    }
    let exponent = if value == 0.0 { 0 } else { normalise(value)?.2 };
    let max_whole_digits = digits - usize::from(keep_point);
    let mut number = if (MIN_POSITIONAL..max_whole_digits as i32).contains(&exponent) {
        fixed(value, (digits as i32 - 1 - exponent) as usize)
            .filter(|number| number.whole < POWERS_OF_TEN[max_whole_digits])?
    } else {
        scientific(value, digits - 1).filter(|number| number.exponent != Some(MIN_POSITIONAL))?
    };
    if number.fraction == 0 {
        number.places = usize::from(keep_point && number.exponent.is_none());
    } else {
        while number.fraction % 10 == 0 {
            number.fraction /= 10;
            number.places -= 1;
        }
    }
    Some(number)
}
