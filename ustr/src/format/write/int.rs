//! `int.__format__`

use ustr_syntax::spec::{Options, code};
use ustr_syntax::step::{self, Lead, Step};

use super::digits::{Digits, Grouped, Plain, Style, put_radix};
use super::layout::{self, Shape};
use super::pad::{Word, short_number};
use super::{float, text};
use crate::format::output::{Formatter, Window};
use crate::{CodePoint, Error, ErrorKind};

#[inline(never)]
pub(crate) fn plain_signed(f: &mut Formatter, lead: &Lead, value: i64) {
    decimal(f, lead, Options::EMPTY, value < 0, value.unsigned_abs(), Plain);
}

#[inline(never)]
pub(crate) fn plain_unsigned(f: &mut Formatter, lead: &Lead, value: u64) {
    decimal(f, lead, Options::EMPTY, false, value, Plain);
}

#[inline(never)]
pub(crate) fn signed(f: &mut Formatter, step: &Step, value: i64) {
    dispatch(f, step, value < 0, value.unsigned_abs());
}

#[inline(never)]
pub(crate) fn unsigned(f: &mut Formatter, step: &Step, value: u64) {
    dispatch(f, step, false, value);
}

#[inline(never)]
pub(crate) fn wide(f: &mut Formatter, step: &Step, negative: bool, magnitude: u128) {
    match u64::try_from(magnitude) {
        Ok(magnitude) => dispatch(f, step, negative, magnitude),
        Err(_) => general(f, step, negative, magnitude),
    }
}

#[inline(always)]
fn dispatch(f: &mut Formatter, step: &Step, negative: bool, magnitude: u64) {
    let options = step::split(step).1;
    let is_decimal = matches!(options.code(), code::NONE | b'd' | b'n');
    if options.is_short() && options.separator().is_none() {
        match options.code() {
            _ if is_decimal => return short_decimal(f, step, negative, magnitude),
            b'x' | b'X' => return short_radix::<4>(f, step, negative, magnitude),
            b'b' => return short_radix::<1>(f, step, negative, magnitude),
            b'o' => return short_radix::<3>(f, step, negative, magnitude),
            _ => {}
        }
    } else if options.is_short() && is_decimal && magnitude <= Digits::MAX_GROUPED {
        return short_grouped(f, step, negative, magnitude);
    }
    general(f, step, negative, magnitude.into());
}

#[inline(never)]
fn short_decimal(f: &mut Formatter, step: &Step, negative: bool, magnitude: u64) {
    let (lead, options) = step::split(step);
    decimal(f, lead, options, negative, magnitude, Plain);
}

#[inline(never)]
fn short_grouped(f: &mut Formatter, step: &Step, negative: bool, magnitude: u64) {
    let (lead, options) = step::split(step);
    decimal(f, lead, options, negative, magnitude, Grouped(options.separator().unwrap_or(0)));
}

#[inline(always)]
fn decimal(
    f: &mut Formatter,
    lead: &Lead,
    options: Options,
    negative: bool,
    magnitude: u64,
    style: impl Style,
) {
    f.short_field(
        lead,
        #[inline(always)]
        |window| {
            let (sign, digits) = (Word::sign(options, negative), Digits::of(magnitude, style));
            short_number(window, options, sign, digits.len(), |window| digits.put(window));
        },
    );
}

#[inline(never)]
fn short_radix<const BITS: u32>(f: &mut Formatter, step: &Step, negative: bool, magnitude: u64) {
    let (lead, options) = step::split(step);
    let count = ((magnitude | 1).ilog2() / BITS + 1) as usize;
    let mut prefix = Word::sign(options, negative);
    if options.alternate() {
        prefix = prefix.then(Word::new([b'0', options.code()]));
    }
    f.short_field(lead, |window| {
        short_number(window, options, prefix, count, |window| {
            put_radix::<BITS>(window, magnitude, count, options.code() == b'X');
        });
    });
}

#[inline(never)]
fn general(f: &mut Formatter, step: &Step, negative: bool, magnitude: u128) {
    let (lead, options) = step::split(step);
    let radix = match options.code() {
        code::NONE | b'd' | b'n' => false,
        b'x' | b'X' | b'o' | b'b' => true,
        b'c' => return character(f, step, negative, magnitude),
        _ => {
            let value = magnitude as f64;
            return float::double(f, step, if negative { -value } else { value });
        }
    };
    f.push_lead(lead);
    let prefix_len =
        Word::sign(options, negative).len + 2 * usize::from(radix && options.alternate());
    let shape = Shape::Int { prefix_len, group: if radix { 4 } else { 3 } };
    layout::number(f, options, shape, |f, step| bare(f, step, negative, magnitude));
}

/// Writes a number of any size, for a spec with no layout.
fn bare(f: &mut Formatter, step: &Step, negative: bool, magnitude: u128) {
    if let Ok(magnitude) = u64::try_from(magnitude) {
        return dispatch(f, step, negative, magnitude);
    }
    // 48 bits are a whole number of digits in each of the other bases.
    let code = step::split(step).1.code();
    let base = if matches!(code, b'x' | b'X' | b'o' | b'b') { 1 << 48 } else { 10u128.pow(16) };
    bare(f, step, negative, magnitude / base);
    let low = (magnitude % base) as u64;
    f.push_words(|window: &mut Window<'_>| match code {
        b'x' | b'X' => put_radix::<4>(window, low, 12, code == b'X'),
        b'o' => put_radix::<3>(window, low, 16, false),
        b'b' => put_radix::<1>(window, low, 48, false),
        _ => Digits::exactly(low, 16).put(window),
    });
}

fn character(f: &mut Formatter, step: &Step, negative: bool, magnitude: u128) {
    let code_point = u32::try_from(magnitude).ok().and_then(CodePoint::new);
    let message = match code_point {
        Some(code_point) if !negative => return text::number_as_character(f, step, code_point),
        _ if magnitude < (1 << 63) + u128::from(negative) => "%c arg not in range(0x110000)",
        _ => "Python int too large to convert to C long",
    };
    f.fail(Error::new(ErrorKind::OverflowError, message));
}
