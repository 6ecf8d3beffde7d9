//! Steps over the code points of UTF-8 without decoding them.

use fearless_simd::prelude::*;

use super::lanes::{BLOCK, short_bits};
use super::level::{baseline, dispatch};
use super::scan::take_lowest;
use super::sequence::last_start;
use super::starts::{self, select};

/// Fewer steps than this are not worth a dispatch.
const FEW: usize = 12;

/// The offset after `count` code points, if there are that many.
#[inline]
pub(crate) fn forward(bytes: &[u8], count: usize) -> Option<usize> {
    if count >= FEW {
        return far_forward(bytes, count);
    }
    // Where this cuts the text, the steps cannot reach the bit that stands for its end.
    let head = &bytes[..bytes.len().min(4 * FEW)];
    let bits = starts::of_short(baseline(), head) | 1 << head.len();
    let bits = (0..count).fold(bits, |bits, _| bits & bits.wrapping_sub(1));
    (bits != 0).then(|| bits.trailing_zeros() as usize)
}

/// The offset of the last `count` code points, if there are that many.
#[inline]
pub(crate) fn backward(bytes: &[u8], count: usize) -> Option<usize> {
    if count >= FEW {
        return far_backward(bytes, count);
    }
    let from = bytes.len().saturating_sub(4 * FEW);
    let (bits, mut at) = (starts::of_short(baseline(), &bytes[from..]), bytes.len() - from);
    for _ in 0..count {
        at = (bits & ((1 << at) - 1)).checked_ilog2()? as usize;
    }
    Some(from + at)
}

fn far_forward(bytes: &[u8], mut count: usize) -> Option<usize> {
    dispatch!(simd => {
        let (blocks, rest) = bytes.as_chunks();
        for (index, block) in blocks.iter().enumerate() {
            let bits = starts::of_block(simd, block);
            match count.checked_sub(bits.count_ones() as usize) {
                Some(left) => count = left,
                None => return Some(index * BLOCK + select(simd, bits, count)),
            }
        }
        let bits = starts::of_short(simd, rest) | 1 << rest.len();
        (count < bits.count_ones() as usize).then_some(blocks.len() * BLOCK + select(simd, bits, count))
    })
}

fn far_backward(bytes: &[u8], mut count: usize) -> Option<usize> {
    dispatch!(simd => {
        let (rest, blocks) = bytes.as_rchunks();
        for (index, block) in blocks.iter().enumerate().rev() {
            let bits = starts::of_block(simd, block);
            match (bits.count_ones() as usize).checked_sub(count) {
                Some(rank) => return Some(rest.len() + index * BLOCK + select(simd, bits, rank)),
                None => count -= bits.count_ones() as usize,
            }
        }
        let bits = starts::of_short(simd, rest);
        Some(select(simd, bits, (bits.count_ones() as usize).checked_sub(count)?))
    })
}

/// The offset `steps` code points after the one at `from`, or before it, if the text reaches so far.
#[inline]
pub(crate) fn by(bytes: &[u8], from: usize, steps: isize) -> Option<usize> {
    match usize::try_from(steps) {
        Ok(count) => Some(from + forward(&bytes[from..], count)?),
        Err(_) => backward(&bytes[..from], steps.unsigned_abs()),
    }
}

/// The offset of a position, which counts from the end if it is negative.
pub(crate) fn position(bytes: &[u8], position: isize) -> Option<usize> {
    by(bytes, if position < 0 { bytes.len() } else { 0 }, position)
}

/// As [`position`], a code point at a time. For a constant that is next to an end, little is left of it.
#[inline(always)]
pub(crate) fn stepwise(bytes: &[u8], position: isize) -> Option<usize> {
    if position < 0 {
        return (position..0).try_fold(bytes.len(), |at, _| last_start(&bytes[..at]));
    }
    // Four bits for each value of a first byte's upper half.
    let size = |first: u8| (0x4322_1111_1111_1111_u64 >> (first / 16 * 4)) as usize % 16;
    (0..position).try_fold(0, |at, _| Some(at + size(*bytes.get(at)?)))
}

/// Fills `out` with the code points in reverse: all the bytes, and then each longer sequence again.
pub(crate) fn reverse(bytes: &[u8], out: &mut [u8]) {
    let len = bytes.len();
    assert_eq!(len, out.len());
    match (bytes.last_chunk::<8>(), out.first_chunk_mut()) {
        (Some(last), Some(first)) => {
            let swapped = |word: &[u8; 8]| u64::from_ne_bytes(*word).swap_bytes().to_ne_bytes();
            *first = swapped(last);
            for (new, old) in out.as_rchunks_mut().1.iter_mut().rev().zip(bytes.as_chunks().0) {
                *new = swapped(old);
            }
        }
        _ => out.iter_mut().zip(bytes.iter().rev()).for_each(|(new, old)| *new = *old),
    }
    for (index, block) in bytes.chunks(BLOCK).enumerate() {
        let mut leads = short_bits(
            baseline(),
            block,
            #[inline(always)]
            |bytes| bytes.simd_ge(0xc0),
        );
        while leads != 0 {
            let start = index * BLOCK + take_lowest(&mut leads);
            let old = &bytes[start..][..bytes[start].leading_ones() as usize];
            let new = &mut out[..len - start][len - start - old.len()..];
            for at in [0, old.len() - 2] {
                new[at..][..2].copy_from_slice(&old[at..][..2]);
            }
        }
    }
}

/// [`pick`] takes fewer bytes than this.
pub(crate) const MOST_TO_PICK: usize = 256;

/// Every `step`th code point, from the end if `step` is negative.
pub(crate) fn pick<'a>(bytes: &[u8], step: isize, out: &'a mut [u8; MOST_TO_PICK + 4]) -> &'a [u8] {
    // Each copy takes four bytes, and the excess falls where nothing has been kept yet.
    let (mut text, stride) = ([0; MOST_TO_PICK + 8], step.unsigned_abs());
    text[4..][..bytes.len()].copy_from_slice(bytes);
    let mut copy = |from: usize, to: u8| out[to.into()..][..4].copy_from_slice(&text[from..][..4]);
    if step > 0 {
        let mut len = 0;
        each_sequence(bytes, 0, stride, |start, size| {
            copy(start + 4, len);
            len += size;
        });
        return &out[..len.into()];
    }
    let (mut first, skipped) = (u8::MAX, (super::decode::count(bytes).max(1) - 1) % stride);
    each_sequence(bytes, skipped, stride, |start, size| {
        copy(start + usize::from(size), first);
        first -= size;
    });
    &out[usize::from(first) + 4..MOST_TO_PICK + 3]
}

/// Visits the offset and the size of every `stride`th code point after the first `left`.
#[inline(always)]
fn each_sequence(bytes: &[u8], mut left: usize, stride: usize, mut visit: impl FnMut(usize, u8)) {
    let mut start = 0;
    let mut reach = |end: usize| {
        if left == 0 {
            visit(start, (end - start) as u8);
            left = stride;
        }
        (start, left) = (end, left - 1);
    };
    for (index, block) in bytes.get(1..).unwrap_or_default().chunks(BLOCK).enumerate() {
        let mut bits = starts::of_short(baseline(), block);
        while bits != 0 {
            reach(1 + index * BLOCK + take_lowest(&mut bits));
        }
    }
    reach(bytes.len());
}

/// The number of code points in a block of bytes or more.
pub(super) fn count(bytes: &[u8]) -> usize {
    dispatch!(simd => {
        let (blocks, rest) = bytes.as_chunks();
        let last = starts::of_block(simd, bytes.last_chunk().expect("there is a block"));
        let mut count = (last >> 1 >> (BLOCK - 1 - rest.len())).count_ones() as usize;
        for block in blocks {
            count += starts::of_block(simd, block).count_ones() as usize;
        }
        count
    })
}
