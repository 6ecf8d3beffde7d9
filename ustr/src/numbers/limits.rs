//! How large an integer may be: as text in Python, and as a value of a Rust type.

use core::fmt;

use crate::format::Scalar;
use crate::{Error, ErrorKind, Result};

/// Python's default bound on conversions between `int` and text, which take quadratic time.
pub(crate) const MAX_DIGITS: usize = 4300;

/// Python counts the digits when it reads a number, but not when it writes one.
#[cold]
pub(crate) fn too_many_digits(count: Option<usize>) -> Error {
    let count = fmt::from_fn(|f| count.map_or(Ok(()), |n| write!(f, ": value has {n} digits")));
    let message = format_args!(
        "Exceeds the limit ({MAX_DIGITS} digits) for integer string conversion{count}; \
         use sys.set_int_max_str_digits() to increase the limit"
    );
    Error::new(ErrorKind::ValueError, message)
}

/// The integer with this sign and magnitude. `None` stands for more than 128 bits.
#[inline]
pub(super) fn fit<T>(negative: bool, magnitude: Option<u128>) -> Result<T>
where
    T: TryFrom<u128> + TryFrom<i128>,
{
    let value = magnitude.and_then(|magnitude| Scalar::wide(negative, magnitude).to_int());
    value.ok_or_else(|| match T::try_from(-1i128) {
        Err(_) if negative => not_unsigned(),
        _ => too_big(),
    })
}

// Python's integers have no bounds, so these are the messages of `int.to_bytes`.

#[cold]
pub(super) fn too_big() -> Error {
    Error::new(ErrorKind::OverflowError, "int too big to convert")
}

#[cold]
pub(super) fn not_unsigned() -> Error {
    Error::new(ErrorKind::OverflowError, "can't convert negative int to unsigned")
}
