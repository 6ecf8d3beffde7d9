//! `int.__format__`

use ustr_syntax::spec::{Options, code};
use ustr_syntax::step::{self, Lead, Step};

use super::digits::{
    Grouped, POWERS_OF_TEN, Plain, Style, count_digits, put_exactly, put_hex_groups, put_radix,
};
use super::layout::{self, Shape};
use super::pad::{Word, short_number};
use super::route::{by_shape, shaped};
use super::{float, text};
use crate::format::output::{Formatter, Window};
use crate::{CodePoint, Error, ErrorKind};

#[inline(never)]
pub(crate) fn plain_signed(f: &mut Formatter, lead: &Lead, value: i64) {
    put_decimal::<Plain>(f, lead, Options::EMPTY, value < 0, value.unsigned_abs());
}

#[inline(never)]
pub(crate) fn plain_unsigned(f: &mut Formatter, lead: &Lead, value: u64) {
    put_decimal::<Plain>(f, lead, Options::EMPTY, false, value);
}

#[inline(never)]
pub(crate) fn wide(f: &mut Formatter, step: &Step, negative: bool, magnitude: u128) {
    match u64::try_from(magnitude) {
        Ok(magnitude) => write(f, step, negative, magnitude),
        Err(_) => general(f, step, negative, magnitude),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write(f: &mut Formatter, step: &Step, negative: bool, magnitude: u64) {
    let options = step::split(step).1;
    match (options.code(), options.separator()) {
        _ if !options.is_short() => general(f, step, negative, magnitude.into()),
        (code::NONE | b'd' | b'n', None)
            if options.pads_with_digits() && options.sign().is_none() =>
        {
            zero_padded(f, step, negative, magnitude);
        }
        (code::NONE | b'd' | b'n', None) => {
            by_shape!(options, decimal::<Plain>(f, step, negative, magnitude))
        }
        (code::NONE | b'd', Some(_)) => {
            by_shape!(options, decimal::<Grouped>(f, step, negative, magnitude))
        }
        (b'x' | b'X', None) if options.pads_with_digits() && options.sign().is_none() => {
            zero_padded_hex(f, step, negative, magnitude);
        }
        (b'x' | b'X', None) => radix::<4>(f, step, negative, magnitude),
        (b'x' | b'X', Some(_)) => grouped_hex(f, step, negative, magnitude),
        (b'b', None) => radix::<1>(f, step, negative, magnitude),
        (b'o', None) => radix::<3>(f, step, negative, magnitude),
        _ => general(f, step, negative, magnitude.into()),
    }
}

/// `{:02}` and its like, where a value that fits is just so many digits.
#[inline(never)]
fn zero_padded(f: &mut Formatter, step: &Step, negative: bool, magnitude: u64) {
    let (lead, options) = step::split(step);
    match options.width() {
        width @ 1..=8 if !negative && magnitude < POWERS_OF_TEN[width] => {
            f.short_field(lead, |window| put_exactly(window, magnitude, width));
        }
        _ => decimal::<Plain, { super::route::ANY }>(f, step, negative, magnitude),
    }
}

/// The same for `{:08x}` and its like.
#[inline(never)]
fn zero_padded_hex(f: &mut Formatter, step: &Step, negative: bool, magnitude: u64) {
    let (lead, options) = step::split(step);
    let prefix_len = 2 * usize::from(options.alternate());
    match options.width().saturating_sub(prefix_len) {
        count @ 1..=16 if !negative && magnitude >> 4 >> (4 * count - 4) == 0 => {
            f.short_field(lead, |window| {
                window.put(Word::new([b'0', options.code()]).bytes, prefix_len);
                put_radix::<4>(window, magnitude, count, options.code() == b'X');
            });
        }
        _ => radix::<4>(f, step, negative, magnitude),
    }
}

/// Writes numbers as so many digits each, after one ASCII character or else NUL. They must fit.
#[inline(always)]
pub(crate) fn fixed_widths<const N: usize>(f: &mut Formatter, numbers: [(u8, u32, usize); N]) {
    f.push_words(
        #[inline(always)]
        |window| {
            for (before, number, width) in numbers {
                window.put(before.into(), usize::from(before != 0));
                put_exactly(window, number.into(), width);
            }
        },
    );
}

#[inline(never)]
fn decimal<S: Style, const SHAPE: u8>(
    f: &mut Formatter,
    step: &Step,
    negative: bool,
    magnitude: u64,
) {
    if magnitude > S::MAX {
        return general(f, step, negative, magnitude.into());
    }
    let (lead, options) = step::split(step);
    put_decimal::<S>(f, lead, shaped::<SHAPE>(options), negative, magnitude);
}

#[inline(always)]
fn put_decimal<S: Style>(
    f: &mut Formatter,
    lead: &Lead,
    options: Options,
    negative: bool,
    magnitude: u64,
) {
    let style = S::of(options);
    let (sign, len) = (Word::sign(options, negative), style.len(count_digits(magnitude)));
    f.short_field(
        lead,
        #[inline(always)]
        |window| {
            short_number(
                window,
                options,
                sign,
                len,
                #[inline(always)]
                |window| style.put(window, magnitude, len),
            )
        },
    );
}

#[inline(never)]
fn radix<const BITS: u32>(f: &mut Formatter, step: &Step, negative: bool, magnitude: u64) {
    let (lead, options) = step::split(step);
    let count = ((magnitude | 1).ilog2() / BITS + 1) as usize;
    f.short_field(lead, |window| {
        short_number(window, options, radix_prefix(options, negative), count, |window| {
            put_radix::<BITS>(window, magnitude, count, options.code() == b'X');
        });
    });
}

#[inline(never)]
fn grouped_hex(f: &mut Formatter, step: &Step, negative: bool, magnitude: u64) {
    let (lead, options) = step::split(step);
    let count = ((magnitude | 1).ilog2() / 4 + 1) as usize;
    let len = count + (count - 1) / 4;
    f.short_field(lead, |window| {
        short_number(window, options, radix_prefix(options, negative), len, |window| {
            put_hex_groups(window, magnitude, count, options.code() == b'X');
        });
    });
}

#[inline(always)]
fn radix_prefix(options: Options, negative: bool) -> Word {
    let sign = Word::sign(options, negative);
    if options.alternate() { sign.then(Word::new([b'0', options.code()])) } else { sign }
}

#[inline(never)]
fn general(f: &mut Formatter, step: &Step, negative: bool, magnitude: u128) {
    match step::split(step).1.code() {
        code::NONE | b'd' | b'n' | b'x' | b'X' | b'o' | b'b' => {
            layout::built_in(f, step, Shape::Int, |f, step| bare(f, step, negative, magnitude));
        }
        b'c' => character(f, step, negative, magnitude),
        _ => float::any(f, step, if negative { -(magnitude as f64) } else { magnitude as f64 }),
    }
}

/// Writes a number of any size, for a spec with no layout.
fn bare(f: &mut Formatter, step: &Step, negative: bool, magnitude: u128) {
    if let Ok(magnitude) = u64::try_from(magnitude) {
        return wide(f, step, negative, magnitude.into());
    }
    let code = step::split(step).1.code();
    let base =
        if matches!(code, b'x' | b'X' | b'o' | b'b') { 1 << PIECE_BITS } else { 10u128.pow(16) };
    bare(f, step, negative, magnitude / base);
    later_piece(f, code, (magnitude % base) as u64);
}

/// So many bits are a whole number of digits in base 2, 8 and 16.
pub(crate) const PIECE_BITS: u64 = 48;

/// Writes 16 more digits of a decimal number, or [`PIECE_BITS`] more bits of any other.
pub(crate) fn later_piece(f: &mut Formatter, code: u8, piece: u64) {
    f.push_words(|window: &mut Window<'_>| match code {
        b'x' | b'X' => put_radix::<4>(window, piece, 12, code == b'X'),
        b'o' => put_radix::<3>(window, piece, 16, false),
        b'b' => put_radix::<1>(window, piece, 48, false),
        _ => Plain.put(window, piece, 16),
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
