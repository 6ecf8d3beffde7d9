//! Maps bytes through a table, and drops those of a set.
//!
//! A shuffle looks up 16 entries, so a table is 16 rows. Most tables change few of them, and
//! only those are looked at.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x32};

use super::sink::{Sink, collect};
use super::{first_32, look_up};
use crate::kernels::level;

/// The table that changes nothing.
pub(crate) const IDENTITY: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 256 {
        table[byte] = byte as u8;
        byte += 1;
    }
    table
};

/// Below this length, finding the rows costs more than it saves.
const SHORT: usize = 32;

/// The bytes that are not in `delete`, mapped by `table`, or `None` if there is no memory.
#[inline]
pub(crate) fn translate(bytes: &[u8], table: &[u8; 256], delete: &[u8]) -> Option<Vec<u8>> {
    if bytes.len() < SHORT && delete.is_empty() {
        return Some(bytes.iter().map(|&byte| table[usize::from(byte)]).collect());
    }
    translate_any(bytes, table, delete)
}

fn translate_any(bytes: &[u8], table: &[u8; 256], delete: &[u8]) -> Option<Vec<u8>> {
    let level = level();
    if !has_shuffle(level) {
        return collect(bytes.len(), |out| one_by_one(bytes, table, delete, out));
    }
    dispatch!(level, simd => collect(
        bytes.len(),
        #[inline(always)]
        |out| by_blocks(simd, bytes, table, delete, out),
    ))
}

fn has_shuffle(level: Level) -> bool {
    cfg_select! {
        any(target_arch = "x86", target_arch = "x86_64") => level.as_sse4_2().is_some(),
        _ => !level.is_fallback(),
    }
}

fn one_by_one(bytes: &[u8], table: &[u8; 256], delete: &[u8], out: &mut Sink<'_>) {
    let mut is_kept = [true; 256];
    delete.iter().for_each(|&byte| is_kept[usize::from(byte)] = false);
    for byte in bytes.iter().map(|&byte| usize::from(byte)) {
        out.put(&[table[byte]], is_kept[byte].into());
    }
}

#[inline(always)]
fn by_blocks<S: Simd>(simd: S, bytes: &[u8], table: &[u8; 256], delete: &[u8], out: &mut Sink<'_>) {
    let (rows, set) = (Rows::new(simd, table), Set::new(simd, delete));
    let (strides, rest) = bytes.as_chunks::<128>();
    for stride in strides {
        let blocks: [_; 4] = core::array::from_fn(
            #[inline(always)]
            |index| u8x32::from_slice(simd, &stride[32 * index..][..32]),
        );
        let mapped = rows.map(blocks);
        if delete.is_empty() {
            out.put(mapped[0].combine(mapped[1]).as_slice(), 64);
            out.put(mapped[2].combine(mapped[3]).as_slice(), 64);
            continue;
        }
        // All is packed before the first store, because a load would wait for that store's address.
        let packed: [_; 4] = core::array::from_fn(
            #[inline(always)]
            |index| set.drop_from(blocks[index], mapped[index], u32::MAX),
        );
        for (block, count) in packed {
            out.put(block.as_slice(), count);
        }
    }
    for part in rest.chunks(32) {
        let (block, present) = first_32(simd, part);
        let [mapped] = rows.map([block]);
        let (block, count) = match delete.is_empty() {
            true => (mapped, part.len()),
            false => set.drop_from(block, mapped, present),
        };
        out.put(block.as_slice(), count);
    }
}

/// A table, and a bit for each of its rows that changes a byte.
struct Rows<'a>(&'a [[u8; 16]], u16);

impl<'a> Rows<'a> {
    #[inline(always)]
    fn new<S: Simd>(simd: S, table: &'a [u8; 256]) -> Self {
        let (rows, mut changed) = (table.as_chunks::<16>().0, 0);
        for (index, (row, same)) in rows.iter().zip(IDENTITY.as_chunks::<16>().0).enumerate() {
            let is_same = u8x16::from_slice(simd, row).simd_eq(u8x16::from_slice(simd, same));
            changed |= u16::from(!is_same.all_true()) << index;
        }
        Rows(rows, changed)
    }

    #[inline(always)]
    fn map<S: Simd, const N: usize>(&self, blocks: [u8x32<S>; N]) -> [u8x32<S>; N] {
        let (mut mapped, mut changed) = (blocks, self.1);
        while changed != 0 {
            let row = changed.trailing_zeros() as usize % 16;
            for (mapped, block) in mapped.iter_mut().zip(blocks) {
                let is_in_row = (block & 0xf0).simd_eq(16 * row as u8);
                *mapped = is_in_row.select(look_up(&self.0[row], block & 15), *mapped);
            }
            changed &= changed - 1;
        }
        mapped
    }
}

/// For bytes below 128 and for the others: by the low four bits, a bit for each value of the next three.
struct Set<S: Simd>([u8x32<S>; 2]);

impl<S: Simd> Set<S> {
    #[inline(always)]
    fn new(simd: S, members: &[u8]) -> Self {
        let (lanes, none) = (u8x32::from_slice(simd, &IDENTITY[..32]), u8x32::splat(simd, 0));
        let mut bits = none;
        for &byte in members {
            let is_its_lane = lanes.simd_eq(byte >> 7 << 4 | byte & 15);
            bits |= is_its_lane.select(u8x32::splat(simd, 1 << (byte >> 4 & 7)), none);
        }
        let (low, high) = bits.split();
        Set([low.combine(low), high.combine(high)])
    }

    /// Packs the lanes of `mapped` whose lane of `block` is no member, and counts the `present` ones.
    #[inline(always)]
    fn drop_from(&self, block: u8x32<S>, mapped: u8x32<S>, present: u32) -> (u8x32<S>, usize) {
        const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];
        let [low, high] = self.0;
        let column = block.simd_le(127).select(
            low.swizzle_dyn_within_blocks(block & 15),
            high.swizzle_dyn_within_blocks(block & 15),
        );
        let is_kept = (column & look_up(&BITS, block >> 4)).simd_eq(0);
        (mapped.compress(is_kept), (is_kept.to_bitmask() as u32 & present).count_ones() as usize)
    }
}
