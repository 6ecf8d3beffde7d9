//! `int(text, base)`

use super::for_each_int;
use super::limits::{self, MAX_DIGITS};
use super::literal::{has_valid_underscores, to_ascii, trimmed};
use super::words;
use crate::format::Scalar;
use crate::string::Text;
use crate::{Error, ErrorKind, Object, Result, StrLike};

/// How much of the text's repr Python puts in its message.
const MAX_SHOWN: usize = 200;

/// Python's `int(text)`.
///
/// Unlike `str::parse`, it takes whitespace around the number, underscores
/// between digits, and the decimal digits of any script.
///
/// # Errors
///
/// `ValueError` if the text is not an integer, and `OverflowError` if it does
/// not fit. [`int_with_base`] gives the other integer types.
///
/// ```
/// assert_eq!(ustr::int(" -1_000\n")?, -1000);
/// assert_eq!(ustr::int("٤٢")?, 42);
///
/// let error = ustr::int("2.5").unwrap_err();
/// assert_eq!(error.to_string(), "invalid literal for int() with base 10: '2.5'");
/// # Ok::<(), ustr::Error>(())
/// ```
#[inline]
pub fn int(text: impl StrLike) -> Result<i64> {
    int_with_base(text, 10)
}

/// Python's `int(text, base)`, as any integer type.
///
/// The base is 2 to 36, or 0 to go by a prefix of `0x`, `0o` or `0b`.
///
/// # Errors
///
/// `ValueError` for another base, for text that is not an integer, and for more
/// than 4,300 digits unless the base is a power of two. `OverflowError` if `T`
/// cannot hold the value.
///
/// ```
/// assert_eq!(ustr::int_with_base::<u8>("0xFF", 16)?, 255);
/// assert_eq!(ustr::int_with_base::<i32>("-0b1_01", 0)?, -5);
/// # Ok::<(), ustr::Error>(())
/// ```
#[inline(always)]
pub fn int_with_base<T: Integer>(text: impl StrLike, base: u32) -> Result<T> {
    let plain =
        text.text().as_str().filter(|text| text.len() <= MAX_DIGITS && matches!(base, 2..=36));
    if let Some(plain) = plain
        && let Some(value) = T::from_plain(trimmed(plain), base)
    {
        return Ok(value);
    }
    parse(text.text(), base)
}

/// What [`int_with_base`] can give: a primitive integer, or with the
/// `num-bigint` feature a `BigInt` or a `BigUint`. The trait is sealed.
///
/// ```
/// fn hex<T: ustr::Integer>(text: &str) -> Option<T> {
///     ustr::int_with_base(text, 16).ok()
/// }
///
/// assert_eq!((hex::<u8>("100"), hex::<u16>("100")), (None, Some(256)));
/// ```
pub trait Integer: sealed::FromDigits {}

mod sealed {
    pub trait FromDigits: Sized {
        /// A shortcut for a sign and digits.
        #[inline]
        fn from_plain(_text: &str, _radix: u32) -> Option<Self> {
            None
        }

        /// Takes the digits' values, the most significant first.
        fn from_digits(
            negative: bool,
            radix: u32,
            digits: impl Iterator<Item = u8>,
        ) -> crate::Result<Self>;
    }
}

fn parse<T: Integer>(text: Text<'_>, base: u32) -> Result<T> {
    if !matches!(base, 0 | 2..=36) {
        return Err(Error::new(ErrorKind::ValueError, "int() base must be >= 2 and <= 36, or 0"));
    }
    let ascii = to_ascii(text).ok_or_else(|| invalid(text, base))?;
    let (radix, body) = split_prefix(ascii.trim_prefix(['+', '-']), base);
    let value_of = |byte: u8| char::from(byte).to_digit(radix).map(|value| value as u8);
    let is_valid = !body.is_empty()
        && body.bytes().all(|byte| byte == b'_' || value_of(byte).is_some())
        && has_valid_underscores(body, |byte| byte != b'_');
    if !is_valid {
        return Err(invalid(text, base));
    }
    let digits = || body.bytes().filter_map(value_of);
    if body.len() > MAX_DIGITS && !radix.is_power_of_two() && digits().count() > MAX_DIGITS {
        return Err(limits::too_many_digits(Some(digits().count())));
    }
    // As in source code, where `010` could be taken for octal.
    if base == 0 && radix == 10 && body.starts_with('0') && digits().any(|digit| digit > 0) {
        return Err(invalid(text, base));
    }
    T::from_digits(ascii.starts_with('-'), radix, digits())
}

/// The radix, and what follows a prefix that agrees with the base.
fn split_prefix(text: &str, base: u32) -> (u32, &str) {
    let announced = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => Some(16),
        [b'0', b'o' | b'O', ..] => Some(8),
        [b'0', b'b' | b'B', ..] => Some(2),
        _ => None,
    };
    match announced.filter(|&radix| base == 0 || base == radix) {
        Some(radix) => (radix, text[2..].trim_prefix('_')),
        None => (if base == 0 { 10 } else { base }, text),
    }
}

#[cold]
fn invalid(text: Text<'_>, base: u32) -> Error {
    let shown = crate::repr(&Object::from(Scalar::from(text)));
    let shown = shown.slice(..MAX_SHOWN);
    let message = format_args!("invalid literal for int() with base {base}: {shown}");
    Error::new(ErrorKind::ValueError, message)
}

macro_rules! ints {
    ($($int:ty)*) => {$(
        impl Integer for $int {}

        impl sealed::FromDigits for $int {
            #[inline(always)]
            fn from_plain(text: &str, radix: u32) -> Option<Self> {
                // What Rust reads as an integer, Python reads as the same.
                if radix > 16 || (Self::BITS > 64 && text.len() > 16) {
                    return Self::from_str_radix(text, radix).ok();
                }
                let (negative, digits) = words::split_sign(text.as_bytes());
                let magnitude = i128::from(words::value_of(digits, radix.into())?);
                if negative { -magnitude } else { magnitude }.try_into().ok()
            }

            #[inline]
            fn from_digits(
                negative: bool,
                radix: u32,
                mut digits: impl Iterator<Item = u8>,
            ) -> Result<Self> {
                let magnitude = digits.try_fold(0u128, |magnitude, digit| {
                    magnitude.checked_mul(radix.into())?.checked_add(digit.into())
                });
                limits::fit(negative, magnitude)
            }
        }
    )*};
}
for_each_int!(ints);

#[cfg(feature = "num-bigint")]
mod big {
    use alloc::vec::Vec;

    use num_bigint::{BigInt, BigUint, Sign};

    use super::sealed::FromDigits;
    use super::{Integer, Result, limits};

    impl Integer for BigInt {}
    impl Integer for BigUint {}

    impl FromDigits for BigInt {
        fn from_digits(
            negative: bool,
            radix: u32,
            digits: impl Iterator<Item = u8>,
        ) -> Result<Self> {
            let sign = if negative { Sign::Minus } else { Sign::Plus };
            let value = BigInt::from_radix_be(sign, &Vec::from_iter(digits), radix);
            Ok(value.expect("each digit is below the radix"))
        }
    }

    impl FromDigits for BigUint {
        fn from_digits(
            negative: bool,
            radix: u32,
            digits: impl Iterator<Item = u8>,
        ) -> Result<Self> {
            BigInt::from_digits(negative, radix, digits)?
                .try_into()
                .map_err(|_| limits::not_unsigned())
        }
    }
}
