//! The exact decimal digits of any `f64`, rounded at any place.
//!
//! A float is a whole part of up to 1,024 bits and a fraction of up to 1,074.
//! Division takes 16 digits at a time off the first, and multiplication off the second.

use super::Decimal;
use super::rounded::decompose;
use crate::format::write::limbs::{CHUNK, CHUNK_BASE, LIMBS, write_chunk, write_whole};

/// Room for the 767 significant digits that a float can have, in whole chunks.
pub(super) type Storage = [u8; 50 * CHUNK];

/// Where to round.
#[derive(Clone, Copy)]
pub(super) enum Cut {
    /// After this many digits past the point, or before it if negative.
    Places(i64),
    /// After this many significant digits.
    Significant(usize),
}

impl Cut {
    /// How many digits stay, of a number that has `point` before its point.
    fn kept(self, point: i32) -> i64 {
        match self {
            Cut::Places(places) => places + i64::from(point),
            Cut::Significant(digits) => digits as i64,
        }
    }
}

/// Rounds a finite value, half to even.
pub(super) fn digits(value: f64, cut: Cut, storage: &mut Storage) -> Decimal<'_> {
    let (significand, exponent) = decompose(value);
    let (mut whole, mut fraction) = ([0; LIMBS], [0; LIMBS]);
    let (whole, mut fraction) = if exponent >= 0 {
        (shifted(&mut whole, significand, exponent as usize), &mut fraction[..0])
    } else {
        let bits = exponent.unsigned_abs();
        let (above, limbs) =
            (significand.checked_shr(bits).unwrap_or(0), bits.div_ceil(64) as usize);
        shifted(&mut fraction, significand, limbs * 64 - bits as usize);
        (shifted(&mut whole, above, 0), &mut fraction[..limbs])
    };

    let mut len = write_whole(whole, storage);
    let mut zeros = leading_zeros(&storage[..len]);
    let mut point = (len - zeros) as i32;
    loop {
        // Each multiplication clears 16 low bits, so limbs drop off that end.
        while let [0, rest @ ..] = fraction {
            fraction = rest;
        }
        if fraction.is_empty() || (len > 0 && (len - zeros) as i64 > cut.kept(point)) {
            break;
        }
        let chunk = multiply(fraction);
        write_chunk(chunk, &mut storage[len..]);
        if len == 0 {
            zeros = leading_zeros(&storage[..CHUNK]);
            point -= zeros as i32;
        }
        if len > 0 || chunk > 0 {
            len += CHUNK;
        } else if cut.kept(point) < 0 {
            break;
        }
    }
    let digits = &mut storage[zeros.min(len)..len];
    let (digits, carry) = round(digits, cut.kept(point), !fraction.is_empty());
    Decimal::new(value.is_sign_negative(), digits, point + i32::from(carry))
}

/// Stores `value << shift`, and gives the limbs up to its top.
fn shifted(limbs: &mut [u64; LIMBS], value: u64, shift: usize) -> &mut [u64] {
    let (at, wide) = (shift / 64, u128::from(value) << (shift % 64));
    (limbs[at], limbs[at + 1]) = (wide as u64, (wide >> 64) as u64);
    &mut limbs[..at + 2]
}

/// Multiplies a fraction by the chunk base, and gives the whole part that comes out.
fn multiply(fraction: &mut [u64]) -> u64 {
    fraction.iter_mut().fold(0, |carry, limb| {
        let product = u128::from(*limb) * u128::from(CHUNK_BASE) + u128::from(carry);
        *limb = product as u64;
        (product >> 64) as u64
    })
}

fn leading_zeros(digits: &[u8]) -> usize {
    digits.iter().take_while(|&&digit| digit == b'0').count()
}

/// Keeps `kept` digits, and says whether rounding carried past the first.
/// `more` tells that something other than zeros follows `digits`.
fn round(digits: &mut [u8], kept: i64, more: bool) -> (&[u8], bool) {
    let Ok(kept) = u64::try_from(kept) else { return (&[], false) };
    let (kept, dropped) = digits.split_at_mut(kept.min(digits.len() as u64) as usize);
    let up = match dropped {
        [b'5', rest @ ..] => {
            more || leading_zeros(rest) < rest.len()
                || kept.last().is_some_and(|last| last % 2 == 1)
        }
        [first, ..] => *first > b'5',
        [] => false,
    };
    match kept.iter().rposition(|&digit| digit != b'9') {
        _ if !up => (kept, false),
        Some(last) => {
            kept[last] += 1;
            (&kept[..=last], false)
        }
        None => (b"1", true),
    }
}
