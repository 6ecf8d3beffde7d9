//! Vectors of any unit, and classes of code points that can be tested on them.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x32, u32x16};

use super::Unit;

/// How many units one `u64` of bits covers.
pub(super) const BLOCK: usize = 64;

/// A unit with its 512-bit vector. A narrower machine works on that in parts.
pub(crate) trait Lane: Unit + fearless_simd::SimdIntElement {
    const LARGEST: u32;
    const LANES: usize = 64 / size_of::<Self>();

    type Vector<S: Simd>: SimdInt<S, Element = Self>;
}

macro_rules! lanes {
    ($($unit:ident $vector:ident),*) => {$(
        impl Lane for $unit {
            const LARGEST: u32 = $unit::MAX as u32;

            type Vector<S: Simd> = $vector<S>;
        }
    )*};
}
lanes!(u8 u8x64, u16 u16x32, u32 u32x16);

pub(super) type Mask<S, U> = <<U as Lane>::Vector<S> as SimdBase<S>>::Mask;

#[inline(always)]
pub(super) fn load<S: Simd, U: Lane>(simd: S, units: &[U], at: usize) -> U::Vector<S> {
    U::Vector::from_slice(simd, &units[at..][..U::LANES])
}

#[inline(always)]
pub(super) fn splat<S: Simd, U: Lane>(simd: S, code_point: u32) -> U::Vector<S> {
    U::Vector::splat(simd, U::truncate(code_point))
}

/// A bit for each unit of a block. `test` gets the offset of each vector in it.
#[inline(always)]
pub(super) fn block_bits<S: Simd, U: Lane>(test: impl Fn(usize) -> Mask<S, U>) -> u64 {
    let mut bits = 0;
    for vector in 0..size_of::<U>() {
        bits |= test(vector * U::LANES).to_bitmask() << (vector * U::LANES);
    }
    bits
}

/// The first and the last code point of a range.
pub(crate) type Span = (u32, u32);

#[inline(always)]
pub(super) fn within<S: Simd, U: Lane>(units: U::Vector<S>, (first, last): Span) -> Mask<S, U> {
    let simd = units.token();
    if first > U::LARGEST {
        return Mask::<S, U>::splat(simd, false);
    }
    let reach = last.min(U::LARGEST) - first;
    match reach {
        0 => units.simd_eq(splat::<S, U>(simd, first)),
        _ => (units - splat::<S, U>(simd, first)).simd_le(splat::<S, U>(simd, reach)),
    }
}

/// A set of code points that is a few ranges.
pub(crate) trait Class {
    fn contains(code_point: u32) -> bool;

    fn test<S: Simd, U: Lane>(units: U::Vector<S>) -> Mask<S, U>;
}

/// Defines classes by their ranges. A range that a unit cannot reach costs it nothing.
macro_rules! classes {
    ($($(#[$doc:meta])* $name:ident: $($first:literal $(..= $last:literal)?)|+;)*) => {$(
        $(#[$doc])*
        pub(crate) enum $name {}

        impl Class for $name {
            #[inline(always)]
            fn contains(code_point: u32) -> bool {
                matches!(code_point, $($first $(..= $last)?)|+)
            }

            #[inline(always)]
            fn test<S: Simd, U: Lane>(units: U::Vector<S>) -> Mask<S, U> {
                $(within::<S, U>(units, ($first, [$($last,)? $first][0])))|+
            }
        }
    )*};
}
classes! {
    /// What `isspace` accepts.
    Space: 0x09..=0x0d | 0x1c..=0x20 | 0x85 | 0xa0 | 0x1680 | 0x2000..=0x200a | 0x2028..=0x2029
        | 0x202f | 0x205f | 0x3000;
    /// What `splitlines` splits at.
    LineBreak: 0x0a..=0x0d | 0x1c..=0x1e | 0x85 | 0x2028..=0x2029;
    /// What `expandtabs` looks at.
    TabOrNewline: 0x09..=0x0a | 0x0d;
    /// It covers all that is not ASCII and that some case mapping changes.
    MaybeCased: 0xb5..=0x587 | 0x10a0..=0x1ffc | 0x2126..=0x2d2d | 0xa640..=0xabbf | 0xfb00..=0xfb17
        | 0xff21..=0xff5a | 0x10400..=0x1e943;
}
