//! `round`

use super::{LEAST_ALWAYS_WHOLE, Number, for_each_int, limits, nearest_whole};
use crate::error::or_raise;
use crate::format::{Scalar, round_exactly};
use crate::{Error, ErrorKind, PyFormat, Result};

/// The powers of ten that an `f64` holds exactly.
pub(super) const EXACT_POWERS: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
];

/// Python's `round(x)`: the nearest integer, and the even one on a tie.
///
/// # Panics
///
/// Where [`try_round`] gives an error.
///
/// ```
/// assert_eq!((ustr::round(2.5), ustr::round(3.5), ustr::round(-0.7)), (2, 4, -1));
/// ```
#[inline]
#[track_caller]
pub fn round(x: impl Into<f64>) -> i64 {
    or_raise(try_round(x))
}

/// [`round`], for a value that may have no nearest `i64`.
///
/// # Errors
///
/// `ValueError` for NaN, and `OverflowError` for an infinity or a result that does not fit.
///
/// ```
/// let error = ustr::try_round(f64::NAN).unwrap_err();
/// assert_eq!(error.to_string(), "cannot convert float NaN to integer");
/// ```
#[inline]
pub fn try_round(x: impl Into<f64>) -> Result<i64> {
    let whole = nearest_whole(x.into());
    if (i64::MIN as f64..-(i64::MIN as f64)).contains(&whole) {
        return Ok(whole as i64);
    }
    Err(Scalar::truncate(whole).err().unwrap_or_else(limits::too_big))
}

/// Python's `round(x, ndigits)`: the nearest multiple of `10 ** -ndigits`, and the even one on a tie.
///
/// A float is rounded by its exact value, which for 2.675 is a little less than it reads.
///
/// # Panics
///
/// Where [`try_round_to`] gives an error.
///
/// ```
/// assert_eq!(ustr::round_to(2.675, 2), 2.67);
/// assert_eq!(ustr::round_to(1250, -2), 1200);
/// ```
#[inline]
#[track_caller]
pub fn round_to<T: Number>(x: T, ndigits: i32) -> T {
    or_raise(try_round_to(x, ndigits))
}

/// [`round_to`], for a value that may be rounded out of its type's range.
///
/// # Errors
///
/// `OverflowError` if `T` cannot hold the result, which takes a negative `ndigits`.
///
/// ```
/// assert_eq!(ustr::try_round_to(254u8, -1), Ok(250));
/// assert!(ustr::try_round_to(255u8, -1).is_err());
/// ```
#[inline]
pub fn try_round_to<T: Number>(x: T, ndigits: i32) -> Result<T> {
    x.rounded(ndigits)
}

pub trait Round: Sized {
    fn rounded(self, ndigits: i32) -> Result<Self>;
}

/// Divides by ten to the `count`, half to even.
pub(crate) fn drop_digits(magnitude: u128, count: u32) -> u128 {
    let Some(unit) = 10u128.checked_pow(count) else { return 0 };
    let kept = magnitude / unit;
    let dropped = magnitude - kept * unit;
    kept + u128::from(dropped * 2 + kept % 2 > unit)
}

fn round_magnitude(magnitude: u128, count: u32) -> Option<u128> {
    match drop_digits(magnitude, count) {
        0 => Some(0),
        kept => kept.checked_mul(10u128.pow(count)),
    }
}

macro_rules! ints {
    ($($int:ty)*) => {$(
        impl Round for $int {
            #[inline]
            fn rounded(self, ndigits: i32) -> Result<Self> {
                match self.scalar().and_then(Scalar::as_int) {
                    Some((negative, magnitude)) if ndigits < 0 => {
                        limits::fit(negative, round_magnitude(magnitude, ndigits.unsigned_abs()))
                    }
                    _ => Ok(self),
                }
            }
        }
    )*};
}
for_each_int!(ints);

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl Round for $float {
            #[inline]
            fn rounded(self, ndigits: i32) -> Result<Self> {
                let rounded = match by_scaling(self.into(), ndigits) {
                    Some(rounded) if ndigits >= 0 => return Ok(rounded as $float),
                    Some(rounded) => rounded as $float,
                    None if !self.is_finite() => return Ok(self),
                    None => round_exactly(self.into(), ndigits) as $float,
                };
                if rounded.is_finite() { Ok(rounded) } else { Err(too_large()) }
            }
        }
    )*};
}
floats!(f32 f64);

/// Rounds a finite value, where floats alone are sure to do that exactly.
#[inline]
fn by_scaling(value: f64, ndigits: i32) -> Option<f64> {
    let power = EXACT_POWERS.get(ndigits.unsigned_abs() as usize)?;
    let scaled = if ndigits < 0 { value / power } else { value * power };
    let whole = nearest_whole(scaled);
    // The error of scaling can move a value onto a tie, but never across one.
    let is_sure = scaled.abs() < LEAST_ALWAYS_WHOLE && (scaled - whole).abs() != 0.5;
    is_sure.then(|| if ndigits < 0 { whole * power } else { whole / power })
}

#[cold]
fn too_large() -> Error {
    Error::new(ErrorKind::OverflowError, "rounded value too large to represent")
}
