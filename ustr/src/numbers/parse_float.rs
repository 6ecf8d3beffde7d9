//! `float(text)`

use super::literal::{has_valid_underscores, to_ascii, trimmed};
use super::rounding::EXACT_POWERS;
use super::words::split_sign;
use crate::format::Scalar;
use crate::kernels::cover_short;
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
#[inline(always)]
pub fn float(text: impl StrLike) -> Result<f64> {
    let Some(plain) = text.text().as_str().map(trimmed) else { return parse(text.text()) };
    // Of what a number has, only letters have this bit.
    let has_letter =
        || cover_short(plain.as_bytes(), |_, _| {}) & u64::from_ne_bytes([0x40; 8]) != 0;
    if plain.len() <= 15
        && !has_letter()
        && let Some(value) = short_decimal(plain)
    {
        return Ok(value);
    }
    // Rust's grammar is Python's, less what is removed on the way.
    plain.parse().or_else(|_| parse(text.text()))
}

/// Digits with at most a point among them, and so few that one division of exact numbers rounds them.
#[inline]
fn short_decimal(text: &str) -> Option<f64> {
    let (negative, digits) = split_sign(text.as_bytes());
    let mut whole = 0;
    let mut read = |digits: &[u8]| {
        let values =
            digits.iter().map(|byte| byte.wrapping_sub(b'0')).take_while(|&value| value < 10);
        values.map(|value| whole = whole * 10 + i64::from(value)).count()
    };
    let before = read(digits);
    let places = match &digits[before..] {
        [] => 0,
        [b'.', fraction @ ..] if read(fraction) == fraction.len() => fraction.len(),
        _ => return None,
    };
    let magnitude = whole as f64 / EXACT_POWERS[places];
    (before + places > 0).then_some(if negative { -magnitude } else { magnitude })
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

#[cfg(test)]
mod tests {
    use alloc::string::String;

    use super::*;

    #[test]
    fn short_decimals_read_as_in_rust() {
        let mut rng = fastrand::Rng::with_seed(15);
        for _ in 0..100_000 {
            let mut text = String::from_iter((0..rng.usize(..18)).map(|_| rng.digit(10)));
            for _ in 0..rng.usize(..3) {
                text.insert(rng.usize(..=text.len()), (*rng.choice(b"....+-e/:").unwrap()).into());
            }
            let expected = text.parse().ok().map(f64::to_bits);
            assert_eq!(float(&text).ok().map(f64::to_bits), expected, "{text}");
        }
    }
}
