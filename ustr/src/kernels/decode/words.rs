//! Packs 16-bit lanes with one shuffle, where `compress` would take several.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u16x8, u16x16};

use crate::kernels::unit::join_bytes;

#[repr(align(16))]
struct Shuffles([[u8; 16]; 256]);

static SHUFFLES: Shuffles = {
    let (mut shuffles, mut step) = ([[0; 16]; 256], 0usize);
    while step < 256 * 16 {
        let (set, byte) = (step / 16, step % 16);
        let before = (set & ((1 << (byte / 2)) - 1)).count_ones() as usize;
        // A word that is not in the set is written over by the next one that is.
        shuffles[set][2 * before + byte % 2] = byte as u8;
        step += 1;
    }
    Shuffles(shuffles)
};

/// Moves the words whose bits are in `set` to the start.
#[inline(always)]
pub(in crate::kernels) fn keep<S: Simd>(words: u16x8<S>, set: u8) -> u16x8<S> {
    words.swizzle_dyn(u8x16::from_slice(words.token(), &SHUFFLES.0[usize::from(set)]))
}

/// The words of low and high bytes, eight at a time.
#[inline(always)]
pub(super) fn widened<S: Simd>(low: u8x32<S>, high: u8x32<S>) -> [u16x8<S>; 4] {
    let (low, high) = (low.split(), high.split());
    let ([a, b], [c, d]) = (join_bytes(low.0, high.0), join_bytes(low.1, high.1));
    [a, b, c, d]
}

/// Converts between the machine's byte order and the given one.
#[inline(always)]
pub(in crate::kernels) fn reorder<S: Simd, const BIG: bool>(words: u16x16<S>) -> u16x16<S> {
    if BIG == cfg!(target_endian = "big") { words } else { words.swap_bytes() }
}
