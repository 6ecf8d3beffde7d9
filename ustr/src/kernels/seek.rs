//! Steps over the code points of UTF-8 without decoding them.

use super::lanes::BLOCK;
use super::level::{baseline, dispatch};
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
        at = (bits & ((1 << at) - 1)).highest_one()? as usize;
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
