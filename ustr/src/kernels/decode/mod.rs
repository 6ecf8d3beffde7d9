//! Bytes to fixed-width units: UTF-8 here, and UTF-16 and UTF-32 in `fixed`.
//!
//! The input here is trusted to be UTF-8, except that it may hold surrogates. Other
//! input gives wrong units or a panic, never undefined behaviour.

pub(crate) mod fixed;
mod long;
mod pairs;
mod store;
#[cfg(test)]
mod tests;
pub(super) mod words;

use core::mem::MaybeUninit;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x16};

use super::{Unit, level};
pub(crate) use long::copy_while_ascii;

const BLOCK: usize = 16;

/// Spare units after the text that spare [`decode`] a slower last block.
pub(crate) const SLACK: usize = BLOCK;

#[inline]
fn starts_code_point(byte: u8) -> bool {
    byte as i8 >= -0x40
}

/// The number of code points.
#[inline]
pub(crate) fn count(bytes: &[u8]) -> usize {
    const ONES: u64 = u64::from_ne_bytes([1; 8]);
    let continuations = |word: &[u8; 8]| {
        let word = u64::from_le_bytes(*word);
        word >> 7 & !(word >> 6) & ONES
    };
    match bytes.last_chunk() {
        Some(_) if bytes.len() > 64 => long::measure(bytes).0,
        Some(last) => {
            let (words, rest) = bytes.as_chunks();
            let in_rest = continuations(last) >> 8 >> (56 - 8 * rest.len());
            let lanes = words.iter().fold(in_rest, |lanes, word| lanes + continuations(word));
            bytes.len() - (lanes.wrapping_mul(ONES) >> 56) as usize
        }
        None => measure_short(bytes).0,
    }
}

/// The number of code points, and the largest byte, which bounds the largest of them.
#[inline]
fn measure_short(bytes: &[u8]) -> (usize, u8) {
    bytes.iter().fold((0, 0), |(count, max), &byte| {
        (count + usize::from(starts_code_point(byte)), max.max(byte))
    })
}

#[inline(always)]
fn measure_blocks<S: Simd>(simd: S, bytes: &[u8]) -> (usize, u8) {
    let (blocks, rest) = bytes.as_chunks::<BLOCK>();
    let mut max = u8x16::from_slice(simd, &bytes[bytes.len() - BLOCK..]);
    let mut continuations = (continuation_bits(max) >> (BLOCK - rest.len())).count_ones() as usize;
    for block in blocks {
        let block = u8x16::from_slice(simd, block);
        continuations += continuation_bits(block).count_ones() as usize;
        max = max.max(block);
    }
    (bytes.len() - continuations, max.reduce_max())
}

#[inline(always)]
fn continuation_bits<S: Simd>(block: u8x16<S>) -> u64 {
    (block & 0xc0).simd_eq(0x80).to_bitmask()
}

/// The byte offset of code point number `count`, or the length if there are fewer.
pub(crate) fn offset_of(bytes: &[u8], mut count: usize) -> usize {
    let mut at = 0;
    // No code point is shorter than a byte, so `count` bytes never overshoot.
    while count >= BLOCK && at < bytes.len() {
        let run = &bytes[at..][..count.min(bytes.len() - at)];
        at += run.len();
        count -= self::count(run);
    }
    (at..bytes.len()).filter(|&at| starts_code_point(bytes[at])).nth(count).unwrap_or(bytes.len())
}

/// Uninitialised room for units.
pub(crate) enum Spare<'a> {
    One(&'a mut [MaybeUninit<u8>]),
    Two(&'a mut [MaybeUninit<u16>]),
    Four(&'a mut [MaybeUninit<u32>]),
}

/// Where decoded text goes.
pub(crate) trait Target {
    type Output;

    /// Makes room for `count` code points, which the largest byte of their UTF-8
    /// bounds. `write` puts them at the start of that room, and gives their number.
    fn fill(
        self,
        count: usize,
        max_byte: u8,
        write: impl FnOnce(Spare<'_>) -> usize,
    ) -> Self::Output;
}

/// Runs one expression on the room that `target` makes for a measured text, whatever its width.
macro_rules! fill {
    ($target:expr, $measured:expr, |$out:ident| $decode:expr) => {{
        let (count, max_byte) = $measured;
        $target.fill(
            count,
            max_byte,
            #[inline(always)]
            |room| match room {
                Spare::One($out) => $decode,
                Spare::Two($out) => $decode,
                Spare::Four($out) => $decode,
            },
        )
    }};
}
use fill;

/// Decodes long input that is not trusted, if it is UTF-8 without surrogates.
pub(crate) fn decode_if_valid<T: Target>(bytes: &[u8], target: T) -> Option<T::Output> {
    Some(fill!(target, long::validate(bytes)?, |out| long::decode(bytes, out)))
}

/// Copies bytes that are known to be ASCII.
#[inline]
pub(crate) fn copy_ascii<T: Target>(bytes: &[u8], target: T) -> T::Output {
    fill!(target, (bytes.len(), 0), |out| {
        super::convert(bytes, &mut out[..bytes.len()]);
        bytes.len()
    })
}

/// Measures and decodes after one choice of vector level.
#[inline(always)]
pub(crate) fn decode<T: Target>(bytes: &[u8], target: T) -> T::Output {
    if bytes.len() < BLOCK {
        return fill!(target, measure_short(bytes), |out| decode_short(bytes, out));
    }
    if bytes.len() >= long::MIN_LEN {
        return decode_long(bytes, target);
    }
    dispatch!(level(), simd => fill!(target, measure_blocks(simd, bytes), |out| decode_blocks(simd, bytes, 0, out)))
}

#[inline(never)]
fn decode_long<T: Target>(bytes: &[u8], target: T) -> T::Output {
    fill!(target, long::measure(bytes), |out| long::decode(bytes, out))
}

fn decode_short<U: Unit>(bytes: &[u8], out: &mut [MaybeUninit<U>]) -> usize {
    let (mut at, mut count) = (0, 0);
    while let Some(&lead) = bytes.get(at) {
        let tail = |index: usize| u32::from(bytes[at + index] & 0x3f);
        let (code_point, len) = match u32::from(lead) {
            lead @ ..0x80 => (lead, 1),
            lead @ 0x80..0xe0 => ((lead & 0x1f) << 6 | tail(1), 2),
            lead @ 0xe0..0xf0 => ((lead & 0x0f) << 12 | tail(1) << 6 | tail(2), 3),
            lead => ((lead & 7) << 18 | tail(1) << 12 | tail(2) << 6 | tail(3), 4),
        };
        out[count].write(U::truncate(code_point));
        (at, count) = (at + len, count + 1);
    }
    count
}

/// Decodes the code points that end at `start` or later, which is 0 or at least a block.
#[inline(always)]
fn decode_blocks<S: Simd, U: Unit>(
    simd: S,
    bytes: &[u8],
    start: usize,
    out: &mut [MaybeUninit<U>],
) -> usize {
    let (blocks, rest) = bytes[start..].as_chunks::<BLOCK>();
    let mut previous = u8x16::from_slice(simd, bytes[..start].last_chunk().unwrap_or(&[0; BLOCK]));
    let mut count = 0;
    for block in blocks {
        let block = u8x16::from_slice(simd, block);
        count += decode_block(previous, block, 0, &mut out[count..]);
        previous = block;
    }
    if rest.is_empty() {
        return count;
    }
    // Load the last 16 bytes, and shift out the ones that are done.
    let done = BLOCK - rest.len();
    let lanes = u8x16::from_fn(simd, |lane| lane as u8) + done as u8;
    let block = u8x16::from_slice(simd, &bytes[bytes.len() - BLOCK..]).swizzle_dyn_precise(lanes);
    count + decode_block(previous, block, done, &mut out[count..])
}

/// Decodes the code points that end in `block`, whose last `padding` bytes are added zeros.
#[inline(always)]
fn decode_block<S: Simd, U: Unit>(
    previous: u8x16<S>,
    block: u8x16<S>,
    padding: usize,
    out: &mut [MaybeUninit<U>],
) -> usize {
    let zero = u8x16::splat(block.token(), 0);
    if let (true, Some(out)) = (block.simd_lt(0x80).all_true(), out.first_chunk_mut()) {
        U::store_planes(
            #[inline(always)]
            |plane| if plane == 0 { block } else { zero },
            out,
        );
        return BLOCK - padding;
    }
    let lanes = Lanes::decode::<U>(
        #[inline(always)]
        |back| match back {
            0 => block,
            1 => previous.slide::<15>(block),
            2 => previous.slide::<14>(block),
            _ => previous.slide::<13>(block),
        },
    );
    let count = lanes.count() - padding;
    let mut spill = [MaybeUninit::uninit(); BLOCK];
    let tight = out.len() < BLOCK;
    U::store_planes(
        #[inline(always)]
        |plane| lanes.packed(plane),
        out.first_chunk_mut().unwrap_or(&mut spill),
    );
    if tight {
        out[..count].copy_from_slice(&spill[..count]);
    }
    count
}

/// A vector of UTF-8, each lane of which is decoded as if a code point ended there.
#[derive(Clone, Copy)]
struct Lanes<S: Simd, V: SimdInt<S, Element = u8>> {
    /// The low, middle and high bytes of the code points.
    planes: [V; 3],
    /// The lanes where one does end.
    ends: V::Mask,
}

impl<S: Simd, V: SimdInt<S, Element = u8>> Lanes<S, V> {
    /// Decodes `back(0)`. `back(n)` is the vector that starts `n` bytes earlier.
    #[inline(always)]
    fn decode<U: Unit>(back: impl Fn(usize) -> V) -> Self {
        let (block, back1, back2, back3) = (back(0), back(1), back(2), back(3));
        let zero = V::splat(block.token(), 0);
        let ascii = block.simd_lt(0x80);
        let ends2 = (back1 & 0xe0).simd_eq(0xc0);
        let ends4 = back3.simd_ge(0xf0);
        let ends = match size_of::<U>() {
            1 => ascii | ends2,
            2 => ascii | ends2 | back2.simd_ge(0xe0),
            _ => ascii | ends2 | (back2 & 0xf0).simd_eq(0xe0) | ends4,
        };
        let planes = [
            ascii.select(block, block & 0x3f | back1 << 6),
            ascii.select(zero, (back1 & 0x3f) >> 2 | ends2.select(zero, back2 << 4)),
            ends4.select((back2 & 0x3f) >> 4 | (back3 & 7) << 2, zero),
        ];
        Lanes { planes, ends }
    }

    /// The number of code points.
    #[inline(always)]
    fn count(self) -> usize {
        self.ends.to_bitmask().count_ones() as usize
    }

    /// A plane with the code points at its start.
    #[inline(always)]
    fn packed(self, plane: usize) -> V {
        self.planes[plane].compress(self.ends)
    }
}
