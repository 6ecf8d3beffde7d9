//! Slices of UTF-8 with a step, which need no decoding.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::first_32;
use super::sink::{Sink, collect};
use crate::kernels::lanes::within;
use crate::kernels::level::dispatch;
use crate::kernels::{decode, starts};

/// Every `stride`th code point, or `None` if there is no memory for them. The stride is less than a block.
pub(crate) fn every(bytes: &[u8], stride: usize) -> Option<Vec<u8>> {
    let most = bytes.len().div_ceil(stride).saturating_mul(4).min(bytes.len());
    collect(
        most,
        |out| dispatch!(simd => pick_blocks(simd, bytes, stride, out), else put_each(sequences(bytes).step_by(stride), out)),
    )
}

fn sequences(bytes: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    bytes.chunk_by(|_, &next| !decode::starts_code_point(next))
}

fn put_each<'a>(sequences: impl Iterator<Item = &'a [u8]>, out: &mut Sink<'_>) {
    sequences.for_each(|sequence| out.put(sequence, sequence.len()));
}

#[inline(always)]
fn pick_blocks<S: Simd>(simd: S, bytes: &[u8], stride: usize, out: &mut Sink<'_>) {
    let mut multiples = 1u64;
    for times in 0..5 {
        multiples |= multiples.unbounded_shl((stride << times) as u32);
    }
    // The code points before the next to keep, and whether the last byte was kept.
    let (mut left, mut carry) = (0, 0);
    for at in (0..bytes.len()).step_by(32) {
        let (block, present) = first_32(simd, &bytes[at..]);
        let tails = block.cast_signed().simd_lt(-0x40).to_bitmask();
        let all = !tails & u64::from(present);
        let firsts = starts::select_each(simd, all, multiples << left);
        // A carry runs through the tail of each sequence that is kept.
        let kept = firsts | tails & !(tails + (firsts << 1 | carry));
        left = left + firsts.count_ones() as usize * stride - all.count_ones() as usize;
        carry = kept >> 31;
        out.put(
            block.compress(SimdMask::from_bitmask(simd, kept)).as_slice(),
            kept.count_ones() as usize,
        );
    }
}

/// The code points in reverse, or `None` if there is no memory for them.
pub(crate) fn reversed(bytes: &[u8]) -> Option<Vec<u8>> {
    collect(
        bytes.len(),
        |out| dispatch!(simd => reverse_blocks(simd, bytes, out), else put_each(sequences(bytes).rev(), out)),
    )
}

#[inline(always)]
fn reverse_blocks<S: Simd>(simd: S, bytes: &[u8], out: &mut Sink<'_>) {
    for end in (1..=bytes.len()).rev().step_by(32) {
        let mut room;
        let window = match bytes.get(end.wrapping_sub(35)..end + 3) {
            Some(window) => window,
            None => {
                let there = &bytes[end.saturating_sub(35)..bytes.len().min(end + 3)];
                room = [0; 38];
                room[35usize.saturating_sub(end)..][..there.len()].copy_from_slice(there);
                &room
            }
        };
        out.put(mirrored(simd, window).reverse().as_slice(), end);
    }
}

/// The 32 bytes that have three more on each side, with each sequence turned round where it stands.
#[inline(always)]
fn mirrored<S: Simd>(simd: S, window: &[u8]) -> u8x32<S> {
    let mut near = [u8x32::splat(simd, 0); 7];
    for (at, bytes) in near.iter_mut().enumerate() {
        *bytes = u8x32::from_slice(simd, &window[at..][..32]);
    }
    // A byte changes places with the one that is as far from the other end of its sequence.
    let mut mirrored = near[3];
    for (len, leads) in [(2, (0xc0, 0xdf)), (3, (0xe0, 0xef)), (4, (0xf0, 0xff))] {
        for before in 0..len {
            let is_there = within(near[3 - before], leads);
            mirrored = is_there.select(near[2 + len - 2 * before], mirrored);
        }
    }
    mirrored
}
