//! Loads UTF-8 as vectors, each with the bytes that lead up to it.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use crate::kernels::lanes::padded_vector;

pub(super) const BLOCK: usize = 16;

/// How many bytes the long loops test for ASCII at once.
pub(super) const STRIDE: usize = 64;

/// A vector of bytes, of any length.
pub(super) trait Vector<S: Simd>: SimdInt<S, Element = u8> {}

impl<S: Simd, V: SimdInt<S, Element = u8>> Vector<S> for V {}

/// A vector, and then those that start one, two and three bytes earlier.
pub(super) type Window<V> = [V; 4];

/// The window of the vector that starts three bytes into `bytes`.
#[inline(always)]
pub(super) fn window<S: Simd>(simd: S, bytes: &[u8]) -> Window<S::u8s> {
    let (bytes, len) = (&bytes[..3 + S::u8s::LEN], S::u8s::LEN);
    [
        S::u8s::from_slice(simd, &bytes[3..][..len]),
        S::u8s::from_slice(simd, &bytes[2..][..len]),
        S::u8s::from_slice(simd, &bytes[1..][..len]),
        S::u8s::from_slice(simd, &bytes[..len]),
    ]
}

#[inline(always)]
fn after<S: Simd>(previous: u8x16<S>, block: u8x16<S>) -> Window<u8x16<S>> {
    [block, previous.slide::<15>(block), previous.slide::<14>(block), previous.slide::<13>(block)]
}

/// The window of the first block, which must be whole.
#[inline(always)]
pub(super) fn first<S: Simd>(simd: S, bytes: &[u8]) -> Window<u8x16<S>> {
    after(u8x16::splat(simd, 0), u8x16::from_slice(simd, &bytes[..BLOCK]))
}

/// Visits the blocks from `start` on, which is a multiple of a block, each with the number of
/// zeros that pad it. The last has at least one, so a sequence that the end cuts is a fault.
#[inline(always)]
pub(super) fn each<S: Simd>(
    simd: S,
    bytes: &[u8],
    start: usize,
    mut visit: impl FnMut(Window<u8x16<S>>, usize),
) {
    let (blocks, rest) = bytes[start..].as_chunks::<BLOCK>();
    let mut previous = u8x16::from_slice(simd, bytes[..start].last_chunk().unwrap_or(&[0; BLOCK]));
    for block in blocks {
        let block = u8x16::from_slice(simd, block);
        visit(after(previous, block), 0);
        previous = block;
    }
    visit(after(previous, last(simd, bytes)), BLOCK - rest.len());
}

/// The bytes after the last whole block, and then zeros.
#[inline(always)]
pub(super) fn last<S: Simd>(simd: S, bytes: &[u8]) -> u8x16<S> {
    if let Some(block) = bytes.last_chunk::<BLOCK>() {
        let done = BLOCK - bytes.len() % BLOCK;
        let lanes = u8x16::from_fn(simd, |lane| lane as u8) + done as u8;
        return u8x16::from_slice(simd, block).swizzle_dyn_precise(lanes);
    }
    padded_vector(simd, bytes)
}

/// Zero if some whole vectors are all ASCII.
#[inline(always)]
pub(super) fn high_bits<S: Simd>(simd: S, bytes: &[u8]) -> u64 {
    let mut bits = S::u8s::splat(simd, 0);
    for vector in bytes.chunks_exact(S::u8s::LEN) {
        bits |= S::u8s::from_slice(simd, vector);
    }
    bits.cast_signed().simd_lt(0).to_bitmask()
}
