//! A bit for each byte of UTF-8 that starts a code point, and finding the nth of those bits.

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, i8x64, u8x64};

use super::lanes::{BLOCK, short_bits};
use super::scan::take_lowest;

/// Read as an `i8`, every byte that starts a code point is greater.
const LAST_CONTINUATION: i8 = 0xbf_u8 as i8;

#[inline(always)]
pub(super) fn of_block<S: Simd>(simd: S, block: &[u8; BLOCK]) -> u64 {
    let bytes: i8x64<S> = u8x64::from_slice(simd, block).bitcast();
    bytes.simd_gt(LAST_CONTINUATION).to_bitmask()
}

/// For fewer bytes than a block.
#[inline(always)]
pub(super) fn of_short<S: Simd>(simd: S, bytes: &[u8]) -> u64 {
    short_bits(
        simd,
        bytes,
        #[inline(always)]
        |bytes| bytes.bitcast::<i8x16<S>>().simd_gt(LAST_CONTINUATION),
    )
}

/// The place of the set bit that has `rank % 64` others below it. If there is none, any small number.
#[inline(always)]
pub(super) fn select<S: Simd>(simd: S, bits: u64, rank: usize) -> usize {
    match simd.level() {
        #[cfg(target_arch = "x86_64")]
        level if let Some(avx2) = level.as_avx2() => {
            deposit(avx2, 1 << (rank % 64), bits).trailing_zeros() as usize
        }
        _ => select_by_sums(bits, rank as u64 % 64),
    }
}

/// The set bits whose ranks are the set bits of `ranks`.
#[inline(always)]
pub(super) fn select_each<S: Simd>(simd: S, mut bits: u64, mut ranks: u64) -> u64 {
    match simd.level() {
        #[cfg(target_arch = "x86_64")]
        level if let Some(avx2) = level.as_avx2() => deposit(avx2, ranks, bits),
        _ => {
            let mut kept = 0;
            while bits != 0 {
                (kept, ranks) = (kept | (ranks & 1) << take_lowest(&mut bits), ranks >> 1);
            }
            kept
        }
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn deposit(avx2: Avx2, source: u64, mask: u64) -> u64 {
        core::arch::x86_64::_pdep_u64(source, mask)
    }
);

/// Finds the byte by running sums of the bytes' counts, and then the bit in the same way.
#[inline(always)]
fn select_by_sums(bits: u64, rank: u64) -> usize {
    const ONES: u64 = u64::MAX / 0xff;
    let sums = |counts: u64| counts.wrapping_mul(ONES);
    let not_above =
        |totals: u64, rank: u64| sums((((rank | 0x80) * ONES - totals) >> 7) & ONES) >> 56;

    let pairs = bits - ((bits >> 1) & (0x55 * ONES));
    let nibbles = (pairs & (0x33 * ONES)) + ((pairs >> 2) & (0x33 * ONES));
    let totals = sums((nibbles + (nibbles >> 4)) & (0x0f * ONES));
    let skipped = not_above(totals, rank) * 8 % 64;
    let rank = rank - (((totals << 8) >> skipped) & 0xff);
    let spread = (((bits >> skipped) & 0xff) * ONES) & 0x8040_2010_0804_0201;
    (skipped + not_above(sums(((spread + 0x7f * ONES) >> 7) & ONES), rank)) as usize
}
