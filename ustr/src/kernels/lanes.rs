//! Vectors of any unit, and bits that stand for their lanes.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u8x64, u16x8, u16x32, u32x4, u32x16, u64x2, u64x4};

use super::Unit;
use super::level::baseline;
use super::short::padded;

/// How many units one `u64` of bits covers.
pub(crate) const BLOCK: usize = 64;

/// A unit with its vectors. A narrower machine works on the 512-bit one in parts.
pub(crate) trait Lane: Unit + fearless_simd::SimdIntElement {
    const LARGEST: u32;
    const LANES: usize = 64 / size_of::<Self>();

    type Vector<S: Simd>: SimdInt<S, Element = Self>;
    type Narrow<S: Simd>: SimdInt<S, Element = Self, ByteVector = u8x16<S>>;
}

macro_rules! lanes {
    ($($unit:ident $vector:ident $narrow:ident),*) => {$(
        impl Lane for $unit {
            const LARGEST: u32 = $unit::MAX as u32;

            type Vector<S: Simd> = $vector<S>;
            type Narrow<S: Simd> = $narrow<S>;
        }
    )*};
}
lanes!(u8 u8x64 u8x16, u16 u16x32 u16x8, u32 u32x16 u32x4);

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

/// Whether [`block_bits`] would have any, which is quicker to find.
#[inline(always)]
pub(super) fn block_has<S: Simd, U: Lane>(test: impl Fn(usize) -> Mask<S, U>) -> bool {
    let mut union = test(0);
    for vector in 1..size_of::<U>() {
        union |= test(vector * U::LANES);
    }
    union.any_true()
}

/// Less than a vector of units, with zeros after them.
#[inline(always)]
pub(super) fn padded_vector<S: Simd, U: Lane>(simd: S, units: &[U]) -> U::Narrow<S> {
    let [low, high] = padded(bytemuck::cast_slice(units));
    u64x2::from_slice(simd, &[low.to_le(), high.to_le()]).bitcast()
}

/// Up to 32 bytes, with zeros after them. It has no branch among lengths from eight on.
#[inline(always)]
pub(super) fn padded_wide<S: Simd>(simd: S, bytes: &[u8]) -> u8x32<S> {
    let mut words = [0; 4];
    match bytes.len().checked_sub(8) {
        Some(last) => {
            for (word, at) in words.iter_mut().zip([0, 8, 16, 24]) {
                let bytes = bytes[last.min(at)..].first_chunk().expect("there is a word");
                *word = u64::from_le_bytes(*bytes).unbounded_shr(8 * (at - last.min(at)) as u32);
            }
        }
        None => words[0] = padded(bytes)[0],
    }
    u64x4::from_slice(simd, &words.map(u64::to_le)).bitcast()
}

/// Fewer than 16 bytes, with zeros after them.
#[inline(always)]
pub(crate) fn padded_block(bytes: &[u8]) -> [u8; 16] {
    padded_vector(baseline(), bytes).into()
}

/// The bytes of two little-endian words, each as a unit.
#[inline(always)]
pub(crate) fn widened<U: Unit>([low, high]: [u64; 2]) -> [U; 16] {
    let bytes: u8x16<_> = u64x2::from_slice(baseline(), &[low.to_le(), high.to_le()]).bitcast();
    let mut units = [U::default(); 16];
    for (unit, byte) in units.iter_mut().zip(<[u8; 16]>::from(bytes)) {
        *unit = U::truncate(byte.into());
    }
    units
}

#[inline(always)]
pub(crate) fn low_seven_bits(bytes: &[u8; 16]) -> [u8; 16] {
    (u8x16::from_slice(baseline(), bytes) & 0x7f).into()
}

#[inline(always)]
pub(crate) fn with_last_byte(bytes: &[u8; 16], last: u8) -> [u8; 16] {
    let simd = baseline();
    let others: u8x16<_> = u64x2::from_slice(simd, &[u64::MAX, (u64::MAX >> 8).to_le()]).bitcast();
    let last: u8x16<_> = u64x2::from_slice(simd, &[0, (u64::from(last) << 56).to_le()]).bitcast();
    (u8x16::from_slice(simd, bytes) & others | last).into()
}

/// A bit for each unit of a text that is no longer than a block.
#[inline(always)]
pub(super) fn short_bits<S: Simd, U: Lane>(
    simd: S,
    units: &[U],
    test: impl Fn(U::Narrow<S>) -> <U::Narrow<S> as SimdBase<S>>::Mask,
) -> u64 {
    let [bits] = short_bits_of_each(
        simd,
        units,
        #[inline(always)]
        |units| [test(units).to_bitmask()],
    );
    bits
}

/// The same for several tests in one pass. Each gives the bits of a vector.
#[inline(always)]
pub(super) fn short_bits_of_each<S: Simd, U: Lane, const N: usize>(
    simd: S,
    units: &[U],
    tests: impl Fn(U::Narrow<S>) -> [u64; N],
) -> [u64; N] {
    let lanes = 16 / size_of::<U>();
    let Some(last) = units.len().checked_sub(lanes) else {
        return tests(padded_vector(simd, units)).map(|bits| bits & ((1 << units.len()) - 1));
    };
    let (mut start, mut all) = (0, [0; N]);
    loop {
        let at = start.min(last);
        let found = tests(U::Narrow::from_slice(simd, &units[at..][..lanes]));
        for index in 0..N {
            all[index] |= found[index] << at;
        }
        if start >= last {
            return all;
        }
        start += lanes;
    }
}

/// The first and the last code point of a range.
pub(crate) type Span = (u32, u32);

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn within<S: Simd, V: SimdInt<S, Element: Lane>>(
    units: V,
    (first, last): Span,
) -> V::Mask {
    if first > V::Element::LARGEST {
        return V::Mask::splat(units.token(), false);
    }
    let [first, reach] = [first, last.min(V::Element::LARGEST) - first].map(V::Element::truncate);
    match reach.into() {
        0 => units.simd_eq(first),
        _ => (units - first).simd_le(reach),
    }
}
