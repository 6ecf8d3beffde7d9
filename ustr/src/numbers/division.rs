//! `divmod`

use super::{Number, for_each_int, limits, nearest_whole};
use crate::error::or_raise;
use crate::{Error, ErrorKind, Result};

/// Python's `divmod(a, b)`, which is `(a // b, a % b)`.
///
/// The quotient is rounded down, so the remainder has the sign of `b`. Rust's
/// `/` and `%` differ when one operand is negative, and `div_euclid` when `b` is.
///
/// # Panics
///
/// Where [`try_divmod`] gives an error.
///
/// ```
/// assert_eq!(ustr::divmod(-7, 2), (-4, 1));
/// assert_eq!(ustr::divmod(7.5, -2.0), (-4.0, -0.5));
/// ```
#[inline]
#[track_caller]
pub fn divmod<T: Number>(a: T, b: T) -> (T, T) {
    or_raise(try_divmod(a, b))
}

/// [`divmod`], for a divisor that may be zero.
///
/// # Errors
///
/// `ZeroDivisionError` if `b` is zero, for floats too. `OverflowError` for a
/// signed type's least value divided by -1.
///
/// ```
/// let error = ustr::try_divmod(1.0, 0.0).unwrap_err();
/// assert_eq!(error.kind(), ustr::ErrorKind::ZeroDivisionError);
/// ```
#[inline]
pub fn try_divmod<T: Number>(a: T, b: T) -> Result<(T, T)> {
    if b == T::default() { Err(by_zero()) } else { a.divided(b) }
}

pub trait Divide: Default + PartialEq {
    /// The divisor is not zero.
    fn divided(self, divisor: Self) -> Result<(Self, Self)>;
}

macro_rules! ints {
    ($($int:ty)*) => {$(
        impl Divide for $int {
            #[inline]
            fn divided(self, divisor: Self) -> Result<(Self, Self)> {
                let quotient = self.checked_div(divisor).ok_or_else(limits::too_big)?;
                let remainder = self % divisor;
                if remainder != 0 && (remainder > 0) != (divisor > 0) {
                    return Ok((quotient - 1, remainder + divisor));
                }
                Ok((quotient, remainder))
            }
        }
    )*};
}
for_each_int!(ints);

impl Divide for f64 {
    #[inline]
    fn divided(self, divisor: f64) -> Result<(f64, f64)> {
        let mut remainder = self % divisor;
        let mut quotient = (self - remainder) / divisor;
        if remainder == 0.0 {
            remainder = remainder.copysign(divisor);
        } else if (remainder < 0.0) != (divisor < 0.0) {
            (quotient, remainder) = (quotient - 1.0, remainder + divisor);
        }
        if quotient == 0.0 {
            return Ok((quotient.copysign(self / divisor), remainder));
        }
        // The division may just miss the whole number. Python settles a tie downward.
        let whole = nearest_whole(quotient);
        Ok((if whole - quotient == 0.5 { whole - 1.0 } else { whole }, remainder))
    }
}

impl Divide for f32 {
    #[inline]
    fn divided(self, divisor: f32) -> Result<(f32, f32)> {
        let (quotient, remainder) = f64::from(self).divided(divisor.into())?;
        Ok((quotient as f32, remainder as f32))
    }
}

#[cold]
fn by_zero() -> Error {
    Error::new(ErrorKind::ZeroDivisionError, "division by zero")
}
