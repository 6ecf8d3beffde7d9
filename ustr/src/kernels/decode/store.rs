//! How each width stores the vectors of the long loop.

use core::mem::MaybeUninit;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u16x8};

use super::Lanes;
use super::words::keep;
use crate::kernels::unit::{Unit, join_bytes, store_joined};

/// A unit that the long loop can write.
pub(super) trait Store: Unit {
    /// Stores 32 ASCII characters at the start of `out`.
    fn store_ascii<S: Simd>(bytes: u8x32<S>, out: &mut [MaybeUninit<Self>]);

    /// Stores eight code points, given as their low and high words.
    fn store_words<S: Simd>(low: u16x8<S>, high: u16x8<S>, out: &mut [MaybeUninit<Self>]);

    /// Stores the code points that end in `lanes`. It may write as many units as there are lanes.
    #[inline(always)]
    fn store_lanes<S: Simd>(lanes: Lanes<S, S::u8s>, out: &mut [MaybeUninit<Self>]) {
        store_packed(lanes, out);
    }
}

#[inline(always)]
fn part<S: Simd>(vector: S::u8s, index: usize) -> u8x16<S> {
    u8x16::from_slice(vector.token(), &vector.as_slice()[16 * index..][..16])
}

#[inline(always)]
fn store_packed<S: Simd, U: Unit>(lanes: Lanes<S, S::u8s>, out: &mut [MaybeUninit<U>]) {
    let planes = [lanes.packed(0), lanes.packed(1), lanes.packed(2)];
    for (index, slots) in out[..S::u8s::LEN].as_chunks_mut().0.iter_mut().enumerate() {
        U::store_planes(
            #[inline(always)]
            |plane| part::<S>(planes[plane], index),
            slots,
        );
    }
}

impl Store for u8 {
    #[inline(always)]
    fn store_words<S: Simd>(low: u16x8<S>, _: u16x8<S>, out: &mut [MaybeUninit<u8>]) {
        out.write_copy_of_slice(&low.narrow(low).as_slice()[..8]);
    }

    #[inline(always)]
    fn store_ascii<S: Simd>(bytes: u8x32<S>, out: &mut [MaybeUninit<u8>]) {
        out[..32].write_copy_of_slice(bytes.as_slice());
    }
}

impl Store for u16 {
    #[inline(always)]
    fn store_words<S: Simd>(low: u16x8<S>, _: u16x8<S>, out: &mut [MaybeUninit<u16>]) {
        out.write_copy_of_slice(low.as_slice());
    }

    #[inline(always)]
    fn store_ascii<S: Simd>(bytes: u8x32<S>, out: &mut [MaybeUninit<u16>]) {
        let (first, second) = bytes.widen();
        out[..16].write_copy_of_slice(first.as_slice());
        out[16..32].write_copy_of_slice(second.as_slice());
    }

    /// Only AVX-512 compresses in one step. Elsewhere, one shuffle for eight units is faster.
    #[inline(always)]
    fn store_lanes<S: Simd>(lanes: Lanes<S, S::u8s>, out: &mut [MaybeUninit<u16>]) {
        if S::u8s::LEN == 64 {
            return store_packed(lanes, out);
        }
        let (out, ends) = (&mut out[..S::u8s::LEN], lanes.ends.to_bitmask());
        for index in 0..S::u8s::LEN / 16 {
            let (low, high) =
                (part::<S>(lanes.planes[0], index), part::<S>(lanes.planes[1], index));
            let [first, second] = join_bytes(low, high);
            for (words, lane) in [(first, 16 * index), (second, 16 * index + 8)] {
                let kept = keep(words, (ends >> lane) as u8);
                let at = (ends & ((1 << lane) - 1)).count_ones() as usize;
                out[at..at + 8].write_copy_of_slice(kept.as_slice());
            }
        }
    }
}

impl Store for u32 {
    #[inline(always)]
    fn store_words<S: Simd>(low: u16x8<S>, high: u16x8<S>, out: &mut [MaybeUninit<u32>]) {
        store_joined(low, high, out);
    }

    #[inline(always)]
    fn store_ascii<S: Simd>(bytes: u8x32<S>, out: &mut [MaybeUninit<u32>]) {
        let (first, second) = bytes.widen();
        let ((a, b), (c, d)) = (first.widen(), second.widen());
        for (slots, units) in out[..32].as_chunks_mut::<8>().0.iter_mut().zip([a, b, c, d]) {
            slots.write_copy_of_slice(units.as_slice());
        }
    }
}
