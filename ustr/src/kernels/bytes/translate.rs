//! Maps bytes through a table, and drops those of a set.
//!
//! A shuffle looks up 16 entries, so a table is 16 rows. Most tables change few of them, and
//! only those are looked at.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32};

use super::sink::{Sink, collect};
use super::{first_32, look_up};
use crate::kernels::level::dispatch;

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
    dispatch!(simd => collect(
        bytes.len(),
        #[inline(always)]
        |out| by_blocks(simd, bytes, table, delete, out),
    ), else collect(bytes.len(), |out| one_by_one(bytes, table, delete, out)))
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
    let set = (!delete.is_empty()).then_some(&set);
    let (strides, rest) = bytes.as_chunks::<128>();
    for stride in strides {
        put_blocks::<S, 4>(simd, stride, &rows, set, out);
    }
    match rest.len() {
        0 => {}
        1..=32 => put_blocks::<S, 1>(simd, rest, &rows, set, out),
        _ => put_blocks::<S, 4>(simd, rest, &rows, set, out),
    }
}

/// Puts up to `N` blocks of 32 bytes.
#[inline(always)]
fn put_blocks<S: Simd, const N: usize>(
    simd: S,
    bytes: &[u8],
    rows: &Rows<'_>,
    set: Option<&Set<S>>,
    out: &mut Sink<'_>,
) {
    let (mut blocks, mut present) = ([u8x32::splat(simd, 0); N], [0; N]);
    for index in 0..N {
        (blocks[index], present[index]) =
            first_32(simd, bytes.get(32 * index..).unwrap_or_default());
    }
    let mut mapped = rows.map(blocks);
    // All is packed before the first store, because a load would wait for that store's address.
    if let Some(set) = set {
        for index in 0..N {
            let is_kept = set.lacks(blocks[index]);
            mapped[index] = mapped[index].compress(is_kept);
            present[index] &= is_kept.to_bitmask() as u32;
        }
        for index in 0..N {
            out.put(mapped[index].as_slice(), present[index].count_ones() as usize);
        }
    } else {
        for (index, block) in mapped.iter().enumerate() {
            out.put(block.as_slice(), bytes.len().saturating_sub(32 * index));
        }
    }
}

/// A table, and a bit for each of its rows that changes a byte.
struct Rows<'a>(&'a [[u8; 16]], u16);

impl<'a> Rows<'a> {
    #[inline(always)]
    fn new<S: Simd>(simd: S, table: &'a [u8; 256]) -> Self {
        let mut changed = 0;
        for pair in 0..8 {
            let [rows, same] = [table, &IDENTITY].map(|table| &table[32 * pair..][..32]);
            let bits =
                u8x32::from_slice(simd, rows).simd_ne(u8x32::from_slice(simd, same)).to_bitmask();
            changed |=
                (u16::from(bits & 0xffff != 0) | u16::from(bits >> 16 != 0) << 1) << (2 * pair);
        }
        Rows(table.as_chunks().0, changed)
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

    /// Which lanes are no members.
    #[inline(always)]
    fn lacks(&self, block: u8x32<S>) -> mask8x32<S> {
        const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];
        let [low, high] = self.0;
        let column = block.simd_le(127).select(
            low.swizzle_dyn_within_blocks(block & 15),
            high.swizzle_dyn_within_blocks(block & 15),
        );
        (column & look_up(&BITS, block >> 4)).simd_eq(0)
    }
}
