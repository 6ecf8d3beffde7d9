//! What `int` and `float` both allow in their text.

use alloc::borrow::Cow;

use ustr_syntax::decimal_value;

use crate::string::Text;

/// The text without the usual whitespace. It tests little where there is none.
#[inline(always)]
pub(super) fn trimmed(text: &str) -> &str {
    match text.as_bytes() {
        [(b'!'..), .., (b'!'..)] => text,
        _ => text.trim_ascii(),
    }
}

/// The text with no whitespace around it and with ASCII digits, unless it has other characters.
#[inline]
pub(super) fn to_ascii(text: Text<'_>) -> Option<Cow<'_, str>> {
    // `trim` is right here: unlike `str.strip`, numbers take no U+001C to U+001F for whitespace.
    if let Some(ascii) = text.as_str().filter(|text| text.is_ascii()) {
        return Some(ascii.trim().into());
    }
    let ascii =
        |c: char| if c.is_ascii() { Some(c) } else { Some((b'0' + decimal_value(c)?).into()) };
    text.to_utf8()?.trim().chars().map(ascii).collect()
}

/// Whether each underscore stands between two digits.
#[inline]
pub(super) fn has_valid_underscores(text: &str, is_digit: impl Fn(u8) -> bool) -> bool {
    let bytes = text.as_bytes();
    let is_digit_at = |at: usize| bytes.get(at).is_some_and(|&byte| is_digit(byte));
    (0..bytes.len())
        .filter(|&at| bytes[at] == b'_')
        .all(|at| at > 0 && is_digit_at(at - 1) && is_digit_at(at + 1))
}
