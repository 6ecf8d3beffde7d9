//! The parts of a number whose digits are already text, before [`layout`](super::layout).

use ustr_syntax::spec::Options;

use crate::format::output::Formatter;

/// Writes the sign that the spec gives a number.
#[cfg(any(feature = "num-bigint", feature = "rust_decimal"))]
pub(crate) fn sign(f: &mut Formatter, options: Options, negative: bool) {
    f.push_words(|window| super::pad::Word::sign(options, negative).put(window));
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

    f.push_str(whole);
    f.push_repeated(b'0'.into(), whole_len.max(1) - whole.len());
    f.push_words(|window| window.put(b'.'.into(), usize::from(places > 0 || options.alternate())));
    f.push_repeated(b'0'.into(), zeros);
    f.push_str(fraction);
    f.push_repeated(b'0'.into(), places - zeros - fraction.len());
}
