//! `float(text)`

use super::literal::{has_valid_underscores, to_ascii, trimmed};
use crate::format::Scalar;
use crate::string::Text;
use crate::{Error, ErrorKind, Object, Result, StrLike};

/// Python's `float(text)`.
///
/// Unlike `str::parse`, it takes whitespace around the number, underscores
/// between digits, and the decimal digits of any script.
///
/// # Errors
///
/// `ValueError` if the text is not a number.
///
/// ```
/// assert_eq!(ustr::float(" 1_000.5\n")?, 1000.5);
/// assert_eq!(ustr::float("-Infinity")?, f64::NEG_INFINITY);
///
/// let error = ustr::float("1,5").unwrap_err();
/// assert_eq!(error.to_string(), "could not convert string to float: '1,5'");
/// # Ok::<(), ustr::Error>(())
/// ```
#[inline]
pub fn float(text: impl StrLike) -> Result<f64> {
    // Rust's grammar is Python's, less what is removed on the way.
    match text.text().as_str().map(|text| trimmed(text).parse()) {
        Some(Ok(value)) => Ok(value),
        _ => parse(text.text()),
    }
}

fn parse(text: Text<'_>) -> Result<f64> {
    let value = to_ascii(text).and_then(|ascii| match ascii.contains('_') {
        false => ascii.parse().ok(),
        true if has_valid_underscores(&ascii, |byte| byte.is_ascii_digit()) => {
            ascii.replace('_', "").parse().ok()
        }
        true => None,
    });
    value.ok_or_else(|| invalid(text))
}

#[cold]
fn invalid(text: Text<'_>) -> Error {
    let shown = crate::repr(&Object::from(Scalar::from(text)));
    Error::new(ErrorKind::ValueError, format_args!("could not convert string to float: {shown}"))
}
