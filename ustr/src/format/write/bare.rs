//! The parts of a number whose digits are already text, before [`layout`](super::layout).

use ustr_syntax::spec::Options;

use crate::format::output::{Formatter, MAX_SHORT_TEXT};

/// Writes the sign that the spec gives a number.
#[cfg(any(feature = "num-bigint", feature = "rust_decimal"))]
pub(crate) fn sign(f: &mut Formatter, options: Options, negative: bool) {
    f.push_words(|window| super::pad::Word::sign(options, negative).put(window));
}

/// Writes `units` over ten to the `places`, which are below 20, with that many digits after the point.
#[cfg(feature = "rust_decimal")]
pub(crate) fn scaled(f: &mut Formatter, options: Options, units: u64, places: usize) {
    use super::digits::{POWERS_OF_TEN, Plain, Style, count_digits};

    let (whole, fraction) = (units / POWERS_OF_TEN[places], units % POWERS_OF_TEN[places]);
    f.push_words(|window| {
        Plain.put(window, whole, count_digits(whole));
        window.put(b'.'.into(), usize::from(places > 0 || options.alternate()));
        if places > 0 {
            Plain.put(window, fraction, places);
        }
    });
}

/// Writes `0.digits` times ten to the `point`, with `places` digits after the point.
///
/// The digits must not reach past those places.
pub(crate) fn positional(
    f: &mut Formatter,
    options: Options,
    digits: &str,
    point: i32,
    places: usize,
) {
    let (whole_len, zeros) =
        (point.max(0) as usize, places.min(point.min(0).unsigned_abs() as usize));
    let (whole, fraction) = digits.split_at(whole_len.min(digits.len()));

    let (whole_zeros, point) =
        (whole_len.max(1) - whole.len(), usize::from(places > 0 || options.alternate()));
    let last_zeros = places - zeros - fraction.len();
    if digits.len() <= MAX_SHORT_TEXT && whole_zeros.max(places) <= MAX_SHORT_TEXT {
        return f.push_words(|window| {
            window.put_str(whole);
            window.put_repeated(b'0', whole_zeros);
            window.put(b'.'.into(), point);
            window.put_repeated(b'0', zeros);
            window.put_str(fraction);
            window.put_repeated(b'0', last_zeros);
        });
    }
    f.push_str(whole);
    f.push_repeated(b'0'.into(), whole_zeros);
    f.push_words(|window| window.put(b'.'.into(), point));
    f.push_repeated(b'0'.into(), zeros);
    f.push_str(fraction);
    f.push_repeated(b'0'.into(), last_zeros);
}
