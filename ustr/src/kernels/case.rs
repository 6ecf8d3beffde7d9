//! Case mapping in place, for as long as each code point maps to one that fits the unit.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::lanes::{Class, Lane, MaybeCased, Span, load, splat, within};
use crate::unicode::case::{Mapping, map_to_one};

/// Ranges of common letters that a mapping shifts by one amount, which spares them the table.
fn shifts(mapping: Mapping) -> &'static [(Span, i32); 4] {
    match mapping {
        Mapping::Lower => {
            &[((0xdf, 0xff), 0), ((0x3ac, 0x3ce), 0), ((0x410, 0x42f), 32), ((0x430, 0x45f), 0)]
        }
        Mapping::Fold => {
            &[((0xe0, 0xff), 0), ((0x3ac, 0x3af), 0), ((0x410, 0x42f), 32), ((0x430, 0x45f), 0)]
        }
        Mapping::Upper | Mapping::Title | Mapping::Swap => &[
            ((0xe0, 0xf6), -32),
            ((0x3b1, 0x3c1), -32),
            ((0x3c3, 0x3cb), -32),
            ((0x430, 0x44f), -32),
        ],
    }
}

/// The ASCII letters that change: the first of 26, after a bit has been set.
#[inline(always)]
fn ascii_letters(mapping: Mapping) -> (u8, u8) {
    match mapping {
        Mapping::Lower | Mapping::Fold => (b'A', 0),
        Mapping::Upper | Mapping::Title => (b'a', 0),
        Mapping::Swap => (b'a', 0x20),
    }
}

/// Maps units from the start, and gives how many. Those after them are left as garbage.
#[inline]
pub(crate) fn map<U: Lane>(level: Level, units: &mut [U], mapping: Mapping) -> usize {
    let (vectors, rest) = units.split_at_mut(units.len() / U::LANES * U::LANES);
    if !vectors.is_empty()
        && let Err(done) = dispatch!(level, simd => map_vectors(simd, vectors, mapping))
    {
        return done;
    }
    let (first, bit) = ascii_letters(mapping);
    if rest.iter().fold(U::default(), |bits, &unit| bits | unit) > U::truncate(0x7f) {
        let stop = rest.iter_mut().position(|unit| !map_unit(unit, mapping));
        return vectors.len() + stop.unwrap_or(rest.len());
    }
    for unit in rest {
        let is_letter = (Into::<u32>::into(*unit) as u8 | bit).wrapping_sub(first) < 26;
        *unit ^= U::truncate(u32::from(is_letter) << 5);
    }
    units.len()
}

/// Maps a unit if its result is one that fits.
#[inline(always)]
pub(crate) fn map_unit<U: Lane>(unit: &mut U, mapping: Mapping) -> bool {
    let mapped = map_to_one((*unit).into(), mapping).filter(|&mapped| mapped <= U::LARGEST);
    mapped.map(|mapped| *unit = U::truncate(mapped)).is_some()
}

#[inline(always)]
fn map_vectors<S: Simd, U: Lane>(simd: S, units: &mut [U], mapping: Mapping) -> Result<(), usize> {
    let (first, bit) = ascii_letters(mapping);
    for (index, chunk) in units.chunks_exact_mut(U::LANES).enumerate() {
        let old = load(simd, chunk, 0);
        let letters = (u32::from(first), u32::from(first) + 25);
        let is_letter = within::<S, U>(old | splat::<S, U>(simd, bit.into()), letters);
        let mut new = is_letter.select(old ^ splat::<S, U>(simd, 0x20), old);
        let mut left = 0;
        if old.simd_gt(splat::<S, U>(simd, 0x7f)).any_true() {
            let mut unknown = MaybeCased::test::<S, U>(old);
            if unknown.any_true() {
                for &(span, shift) in shifts(mapping) {
                    let is_shifted = within::<S, U>(old, span);
                    new = is_shifted.select(old + splat::<S, U>(simd, shift as u32), new);
                    unknown &= !is_shifted;
                }
                left = unknown.to_bitmask();
            }
        }
        new.store_slice(chunk);
        while left != 0 {
            let lane = left.trailing_zeros() as usize;
            if !map_unit(&mut chunk[lane], mapping) {
                return Err(index * U::LANES + lane);
            }
            left &= left - 1;
        }
    }
    Ok(())
}
