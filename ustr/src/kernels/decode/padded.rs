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
use super::{Lanes, Spare, Target, copy_ascii, fill, singly};
use crate::kernels::level::dispatch;

/// How many zeros follow the text.
pub(crate) const PADDING: usize = 32;

/// Decodes all but the padding.
#[inline(always)]
pub(crate) fn decode<T: Target>(padded: &[u8], target: T) -> T::Output {
    // With a branch for each kind, the allocation does not wait for the largest byte.
    match measure(padded) {
        (count, ..0x80) => copy_ascii(&padded[..count], target),
        (count, ..0xc4) => fill!(target, (count, 0x80), |out| write(padded, out)),
        (count, ..0xf0) => fill!(target, (count, 0xc4), |out| write(padded, out)),
        (count, _) => fill!(target, (count, 0xf0), |out| write(padded, out)),
    }
}

/// The vectors that have any of the text, and its length.
#[inline(always)]
fn vectors(padded: &[u8]) -> (&[[u8; PADDING]], usize) {
    let len = padded.len() - PADDING;
    (&padded.as_chunks().0[..len.div_ceil(PADDING)], len)
}

/// The number of code points, and a byte that gives the same kind as the largest does.
#[inline(always)]
fn measure(padded: &[u8]) -> (usize, u8) {
    dispatch!(simd => {
        let (vectors, len) = vectors(padded);
        let (mut continuations, mut max) = (0, u8x32::splat(simd, 0));
        for bytes in vectors {
            let bytes = u8x32::from_slice(simd, bytes);
            continuations += bytes.cast_signed().simd_lt(-0x40).to_bitmask().count_ones() as usize;
            max = max.max(bytes);
        }
        let mut bound = 0;
        for byte in [0x80, 0xc4, 0xf0] {
            bound = if max.simd_ge(byte).any_true() { byte } else { bound };
        }
        (len - continuations, bound)
    }, else singly::measure(&padded[..vectors(padded).1]))
}

/// `out` has room for eight units after the text.
#[inline(always)]
fn write<U: Store>(padded: &[u8], out: &mut [MaybeUninit<U>]) -> usize {
    dispatch!(simd => {
        let (vectors, len) = vectors(padded);
        let (mut previous, mut count, mut left) = (u8x32::splat(simd, 0), 0, len);
        for bytes in vectors {
            let bytes = u8x32::from_slice(simd, bytes);
            // In a short text this test would cost more than it saves.
            if left > 4 * PADDING && !bytes.cast_signed().simd_lt(0).any_true() {
                U::store_ascii(bytes, &mut out[count..]);
                count += PADDING;
            } else {
                let lanes = Lanes::decode::<U>(window(previous, bytes));
                count += write_lanes(lanes, (1 << left.min(PADDING)) - 1, &mut out[count..]);
            }
            (previous, left) = (bytes, left.wrapping_sub(PADDING));
        }
        count
    }, else singly::decode(&padded[..vectors(padded).1], out))
}

#[inline(always)]
pub(super) fn window<S: Simd>(previous: u8x32<S>, bytes: u8x32<S>) -> Window<u8x32<S>> {
    [bytes, previous.slide::<31>(bytes), previous.slide::<30>(bytes), previous.slide::<29>(bytes)]
}

/// Stores the code points that end in the lanes of `text`, and gives their number.
#[inline(always)]
fn write_lanes<S: Simd, U: Store>(
    Lanes { planes: [low, middle, top], ends }: Lanes<S, u8x32<S>>,
    text: u64,
    out: &mut [MaybeUninit<U>],
) -> usize {
    let zero = u8x32::splat(low.token(), 0);
    let (lows, highs): ([u16x8<S>; 4], _) =
        (widened(low, if size_of::<U>() > 1 { middle } else { zero }), widened(top, zero));
    let ends = ends.to_bitmask() & text;
    // All is packed before the first store, because a load would wait for that store's address.
    let mut packed = [(lows[0], highs[0]); 4];
    for group in 0..4 {
        let set = (ends >> (8 * group)) as u8;
        packed[group] = (keep(lows[group], set), keep(highs[group], set));
    }
    for (group, (low, high)) in packed.into_iter().enumerate() {
        let at = (ends & ((1 << (8 * group)) - 1)).count_ones() as usize;
        U::store_words(low, high, &mut out[at..][..8]);
    }
    ends.count_ones() as usize
}
