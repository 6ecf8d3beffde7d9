//! Loops over raw storage. They know units and bytes, but no string type.

pub(crate) mod decode;
pub(crate) mod encode;
pub(crate) mod quoting;
mod unit;

pub(crate) use unit::{Unit, convert, union_of_bits};

/// The best vector level that is known to be there. Without `std`, that is the target's own.
#[inline]
fn level() -> fearless_simd::Level {
    fearless_simd::Level::try_detect().unwrap_or(fearless_simd::Level::baseline())
}
