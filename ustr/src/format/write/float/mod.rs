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
use ustr_syntax::step::{self, Lead, Step};

use self::decimal::Decimal;
use self::exact::Cut;
use self::rounded::Rounded;
use super::digits::{Grouped, Plain, Style, count_digits, count_digits_by, put_exactly};
use super::layout::{self, Shape};
use super::pad::{Word, short_number};
use super::route::{by_shape, shaped};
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
        _ => any(f, step, value.into()),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn double(f: &mut Formatter, step: &Step, value: f64) {
    let options = step::split(step).1;
    match (options.code(), options.separator()) {
        _ if !options.is_short() => other(f, step, value),
        (b'f', None) => by_shape!(options, fixed::<Plain>(f, step, value)),
        (b'f', Some(_)) => by_shape!(options, fixed::<Grouped>(f, step, value)),
        (b'e', None) => by_shape!(options, scientific(f, step, value)),
        (b'g', None) => by_shape!(options, general(f, step, value)),
        _ => other(f, step, value),
    }
}

/// [`double`], for a spec that is not a constant.
#[inline(never)]
pub(super) fn any(f: &mut Formatter, step: &Step, value: f64) {
    double(f, step, value);
}

#[inline(never)]
fn fixed<S: Style, const SHAPE: u8>(f: &mut Formatter, step: &Step, value: f64) {
    put_rounded::<S>(f, step, shaped::<SHAPE>(step::split(step).1).with_code(b'f'), value);
}

#[inline(never)]
fn scientific<const SHAPE: u8>(f: &mut Formatter, step: &Step, value: f64) {
    put_rounded::<Plain>(f, step, shaped::<SHAPE>(step::split(step).1).with_code(b'e'), value);
}

#[inline(never)]
fn general<const SHAPE: u8>(f: &mut Formatter, step: &Step, value: f64) {
    put_rounded::<Plain>(f, step, shaped::<SHAPE>(step::split(step).1).with_code(b'g'), value);
}

#[inline(never)]
fn other(f: &mut Formatter, step: &Step, value: f64) {
    let options = step::split(step).1;
    match (Notation::of(options), options.separator()) {
        (Notation::Shortest, _) => shortest::write(f, step, value),
        _ if !options.is_short() => with_layout(f, step, |f, bare| any(f, bare, value)),
        (_, None) => put_rounded::<Plain>(f, step, options, value),
        (_, Some(_)) => put_rounded::<Grouped>(f, step, options, value),
    }
}

/// Writes by a short spec. `options` are the step's, with some parts known to the compiler.
#[inline(always)]
fn put_rounded<S: Style>(f: &mut Formatter, step: &Step, options: Options, value: f64) {
    let notation = Notation::of(options);
    let number = match notation {
        Notation::Fixed(places) => rounded::fixed(scaled(options, value), places),
        Notation::Scientific(places) => rounded::scientific(value, places),
        Notation::General { digits, keep_point } if !options.alternate() => {
            rounded::general(value, digits, keep_point)
        }
        _ => None,
    };
    let Some(Rounded { whole, fraction, places, exponent }) = number else {
        return slowly(f, step, value);
    };
    let (style, suffix) = (S::of(options), suffix(options, exponent));
    let sign = sign(options, value.is_sign_negative(), whole | fraction == 0);
    let point = usize::from(places > 0 || options.alternate());
    let is_one_digit = matches!(notation, Notation::Scientific(_));
    let whole_len = match notation {
        Notation::Scientific(_) => 1,
        Notation::Fixed(_) => {
            style.len(count_digits_by(whole, rounded::whole_bits(scaled(options, value))))
        }
        _ => style.len(count_digits(whole)),
    };
    f.short_field(
        step::split(step).0,
        #[inline(always)]
        |window| {
            short_number(
                window,
                options,
                sign,
                whole_len + point + places + suffix.len,
                #[inline(always)]
                |window| {
                    if is_one_digit {
                        window.put(whole | u64::from(b'0'), 1);
                    } else {
                        style.put(window, whole, whole_len);
                    }
                    window.put(b'.'.into(), point);
                    if places > 0 {
                        put_exactly(window, fraction, places);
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
            Notation::Fixed(places) => Cut::Places(places as i64),
            Notation::Scientific(places) => Cut::Significant(places + 1),
            Notation::General { digits, .. } => Cut::Significant(digits),
            Notation::Shortest => unreachable!("the shortest digits need no rounding"),
        };
        exact::digits(value, cut, &mut [0; _]).write(f, options, notation);
    });
}

/// The float nearest to a finite value that is rounded to `places` decimal places, half to even.
pub(crate) fn round_exactly(value: f64, places: i32) -> f64 {
    exact::digits(value, Cut::Places(places.into()), &mut [0; _]).to_float()
}

fn with_layout(f: &mut Formatter, step: &Step, write_bare: impl FnOnce(&mut Formatter, &Step)) {
    layout::built_in(f, step, Shape::Float, write_bare);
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
        return if options.code() == b'%' { Word::new(*b"%") } else { Word::EMPTY };
    };
    let letter = if options.code().is_ascii_uppercase() { b'E' } else { b'e' };
    let size = u64::from(exponent.unsigned_abs());
    let (hundreds, tens) = ((size * 41) >> 12, (size * 205) >> 11);
    let bytes = hundreds | (tens - hundreds * 10) << 8 | (size - tens * 10) << 16 | 0x30_3030;
    let skipped = usize::from(size < 100);
    let digits = Word { bytes: bytes >> (8 * skipped), len: 3 - skipped };
    Word::new([letter, if exponent < 0 { b'-' } else { b'+' }]).then(digits)
}

#[cfg(test)]
mod tests;
