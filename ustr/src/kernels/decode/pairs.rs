//! The vector loops for UTF-16 that has surrogate pairs. `N` is always 2.

use core::mem::MaybeUninit;

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16};

use super::fixed::{from_bytes, is_high, is_low};
use super::words::{keep, reorder};
use crate::kernels::unit::store_joined;

pub(super) const BLOCK: usize = 16;

/// A block of units, and the block that starts one unit later.
#[inline(always)]
fn load<S: Simd, const N: usize, const BIG: bool>(simd: S, units: &[[u8; N]]) -> [u16x16<S>; 2] {
    let bytes = &units.as_flattened()[..2 * BLOCK + 2];
    let (this, next) =
        (u8x32::from_slice(simd, &bytes[..2 * BLOCK]), u8x32::from_slice(simd, &bytes[2..]));
    [reorder::<S, BIG>(this.bitcast()), reorder::<S, BIG>(next.bitcast())]
}

/// The number of whole pairs in more than a block of units, unless a surrogate is alone.
/// The last unit may start a pair.
#[inline(always)]
pub(super) fn count<S: Simd, const N: usize, const BIG: bool>(
    simd: S,
    units: &[[u8; N]],
) -> Option<usize> {
    let last = units.len() - BLOCK - 1;
    let (mut pairs, mut lone) = (0, u64::from(is_low(from_bytes::<N, BIG>(&units[0]))));
    let mut done = 0;
    while done < last + BLOCK {
        // The last block overlaps the one before it.
        let at = done.min(last);
        let [this, next] = load::<S, N, BIG>(simd, &units[at..]);
        let highs = (this & 0xfc00).simd_eq(0xd800).to_bitmask();
        lone |= highs ^ (next & 0xfc00).simd_eq(0xdc00).to_bitmask();
        pairs += (highs >> (done - at)).count_ones() as usize;
        done += BLOCK;
    }
    (lone == 0).then_some(pairs)
}

/// Decodes valid units, and gives the number of code points.
#[inline(always)]
pub(super) fn join<S: Simd, const N: usize, const BIG: bool>(
    simd: S,
    mut units: &[[u8; N]],
    out: &mut [MaybeUninit<u32>],
) -> usize {
    let mut count = 0;
    while let (true, Some(window)) = (units.len() > BLOCK, out[count..].first_chunk_mut::<BLOCK>())
    {
        let [this, next] = load::<S, N, BIG>(simd, units);
        let starts = !(this & 0xfc00).simd_eq(0xdc00).to_bitmask() as u16;
        let (is_pair, top) = ((this & 0xfc00).simd_eq(0xd800), this - 0xd7c0);
        let lows = is_pair.select(top << 10 | next & 0x3ff, this).split();
        let highs = is_pair.select(top >> 6, u16x16::splat(simd, 0)).split();
        let middle = (starts as u8).count_ones() as usize;
        for (at, low, high, set) in
            [(0, lows.0, highs.0, starts as u8), (middle, lows.1, highs.1, (starts >> 8) as u8)]
        {
            store_joined(keep(low, set), keep(high, set), &mut window[at..]);
        }
        (units, count) = (&units[BLOCK..], count + starts.count_ones() as usize);
    }
    for (at, unit) in units.iter().map(from_bytes::<N, BIG>).enumerate() {
        if is_high(unit) {
            out[count].write((unit - 0xd7c0) << 10 | from_bytes::<N, BIG>(&units[at + 1]) & 0x3ff);
        } else if is_low(unit) {
            continue;
        } else {
            out[count].write(unit);
        }
        count += 1;
    }
    count
}
