//! Bytes to fixed-width units: UTF-8 here, and UTF-16 and UTF-32 in `fixed`.
//!
//! Only [`decode_if_valid`] and `mend` check their input. The others trust it to be UTF-8, except
//! that it may hold surrogates. Other input gives wrong units or a panic, never undefined
//! behaviour.

mod blocks;
mod faults;
pub(crate) mod fixed;
mod long;
mod measure;
pub(crate) mod mend;
pub(crate) mod padded;
mod pairs;
mod singly;
mod store;
#[cfg(test)]
mod tests;
pub(crate) mod word;
pub(super) mod words;

use core::mem::MaybeUninit;

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::level::{baseline, rarely, shuffling, vectorize};
use super::{Unit, cover_wide};
use blocks::{BLOCK, Vector, Window};
pub(crate) use long::copy_while_ascii;

/// Spare units after the text that spare [`decode`] a slower last block.
pub(crate) const SLACK: usize = BLOCK;

const UNCHECKED: &str = "only a check refuses input";

#[inline]
pub(super) fn starts_code_point(byte: u8) -> bool {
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
        Some(_) if bytes.len() > 64 => super::seek::count(bytes),
        Some(last) => {
            let (words, rest) = bytes.as_chunks();
            let in_rest = continuations(last) >> 8 >> (56 - 8 * rest.len());
            let lanes = words.iter().fold(in_rest, |lanes, word| lanes + continuations(word));
            bytes.len() - (lanes.wrapping_mul(ONES) >> 56) as usize
        }
        None => bytes.iter().filter(|&&byte| starts_code_point(byte)).count(),
    }
}

/// A bit for each of 8 to 32 bytes that starts a code point, with no branch among those lengths.
#[inline(always)]
pub(crate) fn wide_word_starts(bytes: &[u8]) -> u32 {
    let mut starts = 0;
    cover_wide(
        bytes,
        #[inline(always)]
        |at, word| {
            let mut block = [0x80; 16];
            block[..8].copy_from_slice(word);
            let block = u8x16::simd_from(baseline(), block).cast_signed();
            starts |= u32::from(block.simd_ge(-0x40).to_bitmask() as u8) << at;
        },
    );
    starts
}

/// The byte offset of code point number `count`, or the length if there are fewer.
pub(crate) fn offset_of(bytes: &[u8], count: usize) -> usize {
    super::seek::forward(bytes, count).unwrap_or(bytes.len())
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

/// Copies bytes that are known to be ASCII.
#[inline]
pub(crate) fn copy_ascii<T: Target>(bytes: &[u8], target: T) -> T::Output {
    fill!(target, (bytes.len(), 0), |out| {
        super::convert(bytes, &mut out[..bytes.len()]);
        bytes.len()
    })
}

/// Measures and decodes.
#[inline(always)]
pub(crate) fn decode<T: Target>(bytes: &[u8], target: T) -> T::Output {
    run::<_, _, false>(
        bytes,
        target,
        #[inline(always)]
        |output| output.expect(UNCHECKED),
    )
}

/// Decodes input that is not trusted, if it is UTF-8 without surrogates, and passes that to `then`.
///
/// `then` lets the caller's result be built in place. Moving it would wait for the stores of text.
#[inline(always)]
pub(crate) fn decode_if_valid<T: Target, R>(
    bytes: &[u8],
    target: T,
    then: impl FnOnce(Option<T::Output>) -> R,
) -> R {
    run::<_, _, true>(bytes, target, then)
}

#[inline(always)]
fn run<T: Target, R, const CHECK: bool>(
    bytes: &[u8],
    target: T,
    then: impl FnOnce(Option<T::Output>) -> R,
) -> R {
    let Some(simd) = shuffling() else {
        return then(rarely(|| run_singly::<T, CHECK>(bytes, target)));
    };
    if bytes.len() >= long::MIN_LEN {
        return then(run_long::<T, CHECK>(simd, bytes, target));
    }
    vectorize!(simd, simd => {
        let mut bits = blocks::last(simd, bytes);
        for block in bytes.as_chunks::<BLOCK>().0 {
            bits |= u8x16::from_slice(simd, block);
        }
        let measured = match bits.cast_signed().simd_lt(0).any_true() {
            true => measure::short::<_, CHECK>(simd, bytes),
            false => Some((bytes.len(), 0)),
        };
        let Some(measured) = measured else { return then(None) };
        then(Some(fill!(target, measured, |out| decode_blocks(simd, bytes, 0, out))))
    })
}

#[inline(never)]
fn run_long<T: Target, const CHECK: bool>(
    simd: impl Simd,
    bytes: &[u8],
    target: T,
) -> Option<T::Output> {
    Some(fill!(target, measure::long::<CHECK>(simd, bytes)?, |out| long::decode(simd, bytes, out)))
}

fn run_singly<T: Target, const CHECK: bool>(bytes: &[u8], target: T) -> Option<T::Output> {
    let is_valid = !CHECK || str::from_utf8(bytes).is_ok();
    is_valid.then(|| fill!(target, singly::measure(bytes), |out| singly::decode(bytes, out)))
}

/// Decodes the code points that end at `start` or later, which is a multiple of a block.
#[inline(always)]
fn decode_blocks<S: Simd, U: Unit>(
    simd: S,
    bytes: &[u8],
    start: usize,
    out: &mut [MaybeUninit<U>],
) -> usize {
    let mut count = 0;
    blocks::each(
        simd,
        bytes,
        start,
        #[inline(always)]
        |window, padding| count += decode_block(window, padding, &mut out[count..]),
    );
    count
}

/// Decodes the code points that end in a block, whose last `padding` bytes are added zeros.
#[inline(always)]
fn decode_block<S: Simd, U: Unit>(
    window @ [block, ..]: Window<u8x16<S>>,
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
    let lanes = Lanes::decode::<U>(window);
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
struct Lanes<S: Simd, V: Vector<S>> {
    /// The low, middle and high bytes of the code points.
    planes: [V; 3],
    /// The lanes where one does end.
    ends: V::Mask,
}

impl<S: Simd, V: Vector<S>> Lanes<S, V> {
    #[inline(always)]
    fn decode<U: Unit>([block, back1, back2, back3]: Window<V>) -> Self {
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
