//! Decodes trusted UTF-8 that has zeros after it, as the result of formatting does.
//!
//! With no ends to take care of, one small loop serves every length, and a short text has few
//! branches to mispredict.

use core::mem::MaybeUninit;

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x8};

use super::blocks::Window;
use super::store::Store;
use super::words::{keep, widened};
use super::{Lanes, Spare, Target, UNCHECKED, copy_ascii, fill, run_singly};
use crate::kernels::Unit;
use crate::kernels::level::{rarely, shuffling, vectorize};

/// How many zeros follow the text.
pub(crate) const PADDING: usize = 32;

/// Decodes all but the padding.
#[inline(always)]
pub(crate) fn decode<T: Target>(padded: &[u8], target: T) -> T::Output {
    let Some(simd) = shuffling() else {
        let text = &padded[..padded.len() - PADDING];
        return rarely(|| run_singly::<T, false>(text, target)).expect(UNCHECKED);
    };
    vectorize!(simd, simd => {
        // With a branch for each kind, the allocation does not wait for the largest byte.
        let (count, max) = measure(simd, padded);
        if max.simd_ge(0xf0).any_true() {
            fill!(target, (count, 0xf0), |out| write(simd, padded, out))
        } else if max.simd_ge(0xc4).any_true() {
            fill!(target, (count, 0xc4), |out| write(simd, padded, out))
        } else if max.simd_ge(0x80).any_true() {
            fill!(target, (count, 0x80), |out| write(simd, padded, out))
        } else {
            copy_ascii(&padded[..count], target)
        }
    })
}

/// Visits each vector that has any of the text, with the number of bytes that are left.
#[inline(always)]
fn each<S: Simd>(simd: S, mut padded: &[u8], mut visit: impl FnMut(u8x32<S>, usize)) {
    while padded.len() > PADDING {
        let (bytes, rest) = padded.split_at(PADDING);
        visit(u8x32::from_slice(simd, bytes), rest.len());
        padded = rest;
    }
}

/// The number of code points, and the largest byte of each lane.
#[inline(always)]
fn measure<S: Simd>(simd: S, padded: &[u8]) -> (usize, u8x32<S>) {
    let (mut count, mut max) = (padded.len() - PADDING, u8x32::splat(simd, 0));
    each(
        simd,
        padded,
        #[inline(always)]
        |bytes, _| {
            count -= bytes.cast_signed().simd_lt(-0x40).to_bitmask().count_ones() as usize;
            max = max.max(bytes);
        },
    );
    (count, max)
}

/// `out` has room for eight units after the text.
#[inline(always)]
fn write<S: Simd, U: Store>(simd: S, padded: &[u8], out: &mut [MaybeUninit<U>]) -> usize {
    let (mut previous, mut count) = (u8x32::splat(simd, 0), 0);
    each(
        simd,
        padded,
        #[inline(always)]
        |bytes, left| {
            // In a short text this test would cost more than it saves.
            if left > 4 * PADDING && !bytes.cast_signed().simd_lt(0).any_true() {
                U::store_ascii(bytes, &mut out[count..]);
                count += PADDING;
            } else {
                let out = &mut out[count..];
                count += pack::<S, U>(
                    window(previous, bytes),
                    left,
                    #[inline(always)]
                    |at, low, high| U::store_words(low, high, &mut out[at..][..8]),
                );
            }
            previous = bytes;
        },
    );
    count
}

#[inline(always)]
pub(super) fn window<S: Simd>(previous: u8x32<S>, bytes: u8x32<S>) -> Window<u8x32<S>> {
    [bytes, previous.slide::<31>(bytes), previous.slide::<30>(bytes), previous.slide::<29>(bytes)]
}

/// Gives `store` the code points that end in the first `len` lanes, eight at a time: their offset,
/// and their low and high words. Those after the last are garbage. Gives their number.
#[inline(always)]
pub(super) fn pack<S: Simd, U: Unit>(
    window: Window<u8x32<S>>,
    len: usize,
    mut store: impl FnMut(usize, u16x8<S>, u16x8<S>),
) -> usize {
    let Lanes { planes: [low, middle, top], ends } = Lanes::decode::<U>(window);
    let zero = u8x32::splat(low.token(), 0);
    let (lows, highs): ([u16x8<S>; 4], _) =
        (widened(low, if size_of::<U>() > 1 { middle } else { zero }), widened(top, zero));
    let ends = ends.to_bitmask() & ((1 << len.min(PADDING)) - 1);
    // All is packed before the first store, because a load would wait for that store's address.
    let mut packed = [(lows[0], highs[0]); 4];
    for group in 0..4 {
        let set = (ends >> (8 * group)) as u8;
        packed[group] = (keep(lows[group], set), keep(highs[group], set));
    }
    for (group, (low, high)) in packed.into_iter().enumerate() {
        store((ends & ((1 << (8 * group)) - 1)).count_ones() as usize, low, high);
    }
    ends.count_ones() as usize
}
