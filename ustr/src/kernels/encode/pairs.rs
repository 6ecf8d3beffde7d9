//! Units that may need surrogate pairs to UTF-16.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u16x16};

use super::blocks::{BLOCK, Source, WINDOW};
use super::fixed::to_bytes;
use super::is_surrogate;
use crate::kernels::decode::words::{keep, reorder};

/// Appends units up to the first surrogate, and gives their number.
#[inline(always)]
pub(super) fn append<S: Simd, U: Source, const BIG: bool>(
    simd: S,
    units: &[U],
    out: &mut Vec<u8>,
) -> usize {
    let mut done = 0;
    for block in units.as_chunks().0 {
        let [low, high] = U::halves(simd, block);
        if (low & 0xf800 ^ 0xd800 | high).simd_eq(0).any_true() {
            break;
        }
        let is_single = high.simd_eq(0);
        let firsts = is_single.select(low, (high << 6 | low >> 10) + 0xd7c0);
        let (front, back) =
            reorder::<S, BIG>(firsts).interleave(reorder::<S, BIG>(low & 0x3ff | 0xdc00));
        // The top bits of a lane's two bytes say which of its two units are kept.
        let bits = |bytes| u16x16::splat(simd, u16::from_ne_bytes(bytes));
        let kept = is_single.select(bits([0x80, 0]), bits([0x80, 0x80]));
        let sets =
            (kept.bitcast::<u8x32<S>>().cast_signed().simd_lt(0).to_bitmask() as u32).to_le_bytes();

        out.reserve(WINDOW);
        let (window, mut len) = (&mut out.spare_capacity_mut()[..WINDOW], 0);
        let ((a, b), (c, d)) = (front.split(), back.split());
        for (words, set) in [(a, sets[0]), (b, sets[1]), (c, sets[2]), (d, sets[3])] {
            window[len..len + 16]
                .write_copy_of_slice(keep(words, set).bitcast::<u8x16<S>>().as_slice());
            len += 2 * set.count_ones() as usize;
        }
        // SAFETY: each store starts where the last one's kept bytes end, and covers its own.
        unsafe { out.set_len(out.len() + len) };
        done += BLOCK;
    }
    // Less than a block is left before the end or a surrogate.
    out.reserve(WINDOW);
    let (window, mut len) = (&mut out.spare_capacity_mut()[..WINDOW], 0);
    let mut put = |unit| {
        window[len..len + 2].write_copy_of_slice(&to_bytes::<2, BIG>(unit));
        len += 2;
    };
    for &unit in &units[done..] {
        match unit.into() {
            c if is_surrogate(c) => break,
            c @ ..=0xffff => put(c),
            c => [0xd7c0 + (c >> 10), 0xdc00 | c & 0x3ff].into_iter().for_each(&mut put),
        }
        done += 1;
    }
    // SAFETY: `put` has initialised `len` more bytes.
    unsafe { out.set_len(out.len() + len) };
    done
}
