//! Python's `round`, `int`, `float` and `divmod`.

mod division;
mod limits;
mod literal;
mod parse_float;
mod parse_int;
mod rounding;
mod words;

pub use division::{divmod, try_divmod};
#[cfg(feature = "num-bigint")]
pub(crate) use limits::{MAX_DIGITS, too_many_digits};
pub use parse_float::float;
pub use parse_int::{Integer, int, int_with_base};
#[cfg(feature = "rust_decimal")]
pub(crate) use rounding::drop_digits;
pub use rounding::{round, round_to, try_round, try_round_to};

/// A primitive integer or float: what [`round_to`] and [`divmod`] take.
///
/// The trait is sealed. An `f32` is treated as the `f64` that it equals, and the result is narrowed.
///
/// ```
/// fn to_hundreds<T: ustr::Number>(value: T) -> T {
///     ustr::round_to(value, -2)
/// }
///
/// assert_eq!((to_hundreds(250), to_hundreds(351.0)), (200, 400.0));
/// ```
pub trait Number: Copy + division::Divide + rounding::Round {}

/// Calls a macro with every primitive integer type.
macro_rules! for_each_int {
    ($apply:ident) => {
        $apply!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
    };
}
use for_each_int;

macro_rules! numbers {
    ($($type:ty)*) => { $(impl Number for $type {})* };
}
for_each_int!(numbers);
numbers!(f32 f64);

/// From here on, every `f64` is a whole number.
const LEAST_ALWAYS_WHOLE: f64 = (1u64 << 52) as f64;

/// `f64::round_ties_even`, which `core` lacks.
#[inline]
fn nearest_whole(value: f64) -> f64 {
    if value.abs() < LEAST_ALWAYS_WHOLE {
        // The sum has no room for a fraction, so the addition does the rounding.
        (value.abs() + LEAST_ALWAYS_WHOLE - LEAST_ALWAYS_WHOLE).copysign(value)
    } else {
        value
    }
}
