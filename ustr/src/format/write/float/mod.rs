//! `float.__format__`
//!
//! Digits come from one of three places: `shortest` when the spec has no
//! precision and no code, `rounded` when 64-bit arithmetic can decide them, and
//! `exact` otherwise. `decimal` prints those of `exact`, and any that `shortest`
//! has in a notation other than Python's.

mod decimal;
mod exact;
mod powers;
mod rounded;
mod shortest;

use ustr_syntax::spec::{Options, code};
use ustr_syntax::step::{self, Lead, NO_LEAD, Step};

use self::decimal::Decimal;
use self::exact::Cut;
use self::rounded::Rounded;
use super::digits::{Digits, Grouped, Plain, Style};
use super::layout::{self, Shape};
use super::pad::{Word, short_number};
use crate::format::output::Formatter;

const DEFAULT_PRECISION: usize = 6;

/// The least exponent that `repr` and the code `g` print without one.
const MIN_POSITIONAL: i32 = -4;

/// What a spec's code and precision ask for.
#[derive(Clone, Copy)]
enum Notation {
    /// `repr`
    Shortest,
    /// This many digits after the point.
    Fixed(usize),
    /// This many digits after the point, and an exponent.
    Scientific(usize),
    /// This many significant digits, with an exponent if the number is large or small.
    General {
        digits: usize,
        /// With no code, a whole number keeps `.0`, which counts among the digits.
        keep_point: bool,
    },
}

impl Notation {
    #[inline(always)]
    fn of(options: Options) -> Self {
        let precision = options.precision().unwrap_or(DEFAULT_PRECISION);
        let digits = precision.max(1);
        match options.code() {
            b'f' | b'F' | b'%' => Notation::Fixed(precision),
            b'e' | b'E' => Notation::Scientific(precision),
            code::NONE | code::NUL if options.precision().is_none() => Notation::Shortest,
            code => {
                Notation::General { digits, keep_point: matches!(code, code::NONE | code::NUL) }
            }
        }
    }
}

#[inline(never)]
pub(crate) fn plain_double(f: &mut Formatter, lead: &Lead, value: f64) {
    shortest::plain(f, lead, value);
}

#[inline(never)]
pub(crate) fn plain_single(f: &mut Formatter, lead: &Lead, value: f32) {
    shortest::plain(f, lead, value);
}

/// An `f32` has its own shortest digits. With a precision it prints as the `f64` that it equals.
#[inline(never)]
pub(crate) fn single(f: &mut Formatter, step: &Step, value: f32) {
    match Notation::of(step::split(step).1) {
        Notation::Shortest => shortest::write(f, step, value),
        _ => double(f, step, value.into()),
    }
}

#[inline(never)]
pub(crate) fn double(f: &mut Formatter, step: &Step, value: f64) {
    let options = step::split(step).1;
    match options.separator() {
        _ if options.code() != b'f' || !options.is_short() => other(f, step, value),
        None => fixed(f, step, value, Plain),
        Some(separator) => fixed(f, step, value, Grouped(separator)),
    }
}

/// The code `f`, which most specs have.
#[inline(never)]
fn fixed(f: &mut Formatter, step: &Step, value: f64, style: impl Style) {
    let places = step::split(step).1.precision().unwrap_or(DEFAULT_PRECISION);
    match rounded::fixed(value, places) {
        Some(number) => put_rounded(f, step, value, number, style, Word::EMPTY),
        None => slowly(f, step, value),
    }
}

#[inline(never)]
fn other(f: &mut Formatter, step: &Step, value: f64) {
    let options = step::split(step).1;
    let number = match Notation::of(options) {
        Notation::Shortest => return shortest::write(f, step, value),
        _ if !options.is_short() => return with_layout(f, step, |f, bare| double(f, bare, value)),
        Notation::Fixed(places) => rounded::fixed(scaled(options, value), places),
        Notation::Scientific(places) => rounded::scientific(value, places),
        Notation::General { .. } if options.alternate() => None,
        Notation::General { digits, keep_point } => rounded::general(value, digits, keep_point),
    };
    let Some(number) = number else { return slowly(f, step, value) };
    let suffix = suffix(options, number.exponent);
    match options.separator() {
        None => put_rounded(f, step, value, number, Plain, suffix),
        Some(separator) => put_rounded(f, step, value, number, Grouped(separator), suffix),
    }
}

#[inline(always)]
fn put_rounded(
    f: &mut Formatter,
    step: &Step,
    value: f64,
    number: Rounded,
    style: impl Style,
    suffix: Word,
) {
    let (lead, options) = step::split(step);
    let Rounded { whole, fraction, places, .. } = number;
    let sign = sign(options, value.is_sign_negative(), whole | fraction == 0);
    let point = usize::from(places > 0 || options.alternate());
    f.short_field(
        lead,
        #[inline(always)]
        |window| {
            let whole = Digits::of(whole, style);
            let len = whole.len() + point + places + suffix.len;
            short_number(
                window,
                options,
                sign,
                len,
                #[inline(always)]
                |window| {
                    whole.put(window);
                    window.put(b'.'.into(), point);
                    if places > 0 {
                        Digits::exactly(fraction, places).put(window);
                    }
                    if suffix.len > 0 {
                        suffix.put(window);
                    }
                },
            );
        },
    );
}

/// Writes any value by any spec that has a code or a precision.
#[inline(never)]
fn slowly(f: &mut Formatter, step: &Step, value: f64) {
    with_layout(f, step, |f, bare| {
        let options = step::split(bare).1;
        let value = scaled(options, value);
        if !value.is_finite() {
            return not_finite(f, options, value);
        }
        let notation = Notation::of(options);
        let cut = match notation {
            Notation::Fixed(places) => Cut::Places(places),
            Notation::Scientific(places) => Cut::Significant(places + 1),
            Notation::General { digits, .. } => Cut::Significant(digits),
            Notation::Shortest => unreachable!("the shortest digits need no rounding"),
        };
        exact::digits(value, cut, &mut [0; _]).write(f, options, notation);
    });
}

fn with_layout(f: &mut Formatter, step: &Step, write_bare: impl FnOnce(&mut Formatter, &Step)) {
    let (lead, options) = step::split(step);
    if *lead != NO_LEAD {
        f.push_lead(lead);
    }
    layout::number(f, options, Shape::Float, write_bare);
}

fn not_finite(f: &mut Formatter, options: Options, value: f64) {
    let mut name = if value.is_nan() { *b"nan" } else { *b"inf" };
    if options.code().is_ascii_uppercase() {
        name.make_ascii_uppercase();
    }
    let word = Word::sign(options, value < 0.0).then(Word::new(name)).then(suffix(options, None));
    f.push_words(|window| word.put(window));
}

#[inline(always)]
fn scaled(options: Options, value: f64) -> f64 {
    if options.code() == b'%' { value * 100.0 } else { value }
}

#[inline(always)]
fn sign(options: Options, negative: bool, rounds_to_zero: bool) -> Word {
    Word::sign(options, negative & !(rounds_to_zero & options.no_negative_zero()))
}

/// The exponent, with its sign and at least two digits, or else the `%` of that code.
#[inline(always)]
fn suffix(options: Options, exponent: Option<i32>) -> Word {
    let Some(exponent) = exponent else {
        return if options.code() == b'%' { Word::new([b'%']) } else { Word::EMPTY };
    };
    let letter = if options.code().is_ascii_uppercase() { b'E' } else { b'e' };
    let size = exponent.unsigned_abs();
    let digit = |value: u32| b'0' + (value % 10) as u8;
    let digits = Word::new([digit(size / 100), digit(size / 10), digit(size)]);
    let skipped = usize::from(size < 100);
    let digits = Word { bytes: digits.bytes >> (8 * skipped), len: 3 - skipped };
    Word::new([letter, if exponent < 0 { b'-' } else { b'+' }]).then(digits)
}

#[cfg(test)]
mod tests;
