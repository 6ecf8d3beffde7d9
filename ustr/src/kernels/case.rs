//! Case mapping, for as long as each code point maps to one that fits the unit.

use core::mem::MaybeUninit;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x16, u8x32, u64x2};

use super::Unit;
use super::class::{Class, MaybeCased};
use super::lanes::{Lane, Mask, Span, baseline, load, splat, within};
use super::level;
use super::short::{padded, unpadded};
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

/// Fills `out` with the bytes, their ASCII letters mapped. Says whether all of them are ASCII.
#[inline(always)]
pub(crate) fn copy_mapping_ascii(
    bytes: &[u8],
    out: &mut [MaybeUninit<u8>],
    mapping: Mapping,
) -> bool {
    #[inline(never)]
    fn long(bytes: &[u8], out: &mut [MaybeUninit<u8>], mapping: Mapping) -> bool {
        dispatch!(level(), simd => copy_vectors::<_, u8x32<_>>(simd, bytes, out, mapping))
    }
    assert_eq!(bytes.len(), out.len());
    match bytes.len() {
        128.. => long(bytes, out, mapping),
        16.. => copy_vectors::<_, u8x16<_>>(baseline(), bytes, out, mapping),
        _ => {
            let old: u8x16<_> =
                u64x2::from_slice(baseline(), &padded(bytes).map(u64::to_le)).bitcast();
            let new: u64x2<_> = flip_letters(old, mapping).bitcast();
            unpadded(new.to_array().map(u64::from_le), out);
            old.simd_lt(0x80).all_true()
        }
    }
}

/// There is at least one vector of bytes.
#[inline(always)]
fn copy_vectors<S: Simd, V: SimdInt<S, Element = u8>>(
    simd: S,
    bytes: &[u8],
    out: &mut [MaybeUninit<u8>],
    mapping: Mapping,
) -> bool {
    let last = bytes.len() - V::LEN;
    let mut union = V::from_slice(simd, &bytes[last..]);
    out[last..].write_copy_of_slice(flip_letters(union, mapping).as_slice());
    for (old, new) in bytes.chunks_exact(V::LEN).zip(out.chunks_exact_mut(V::LEN)) {
        let old = V::from_slice(simd, old);
        new.write_copy_of_slice(flip_letters(old, mapping).as_slice());
        union |= old;
    }
    union.simd_lt(0x80).all_true()
}

#[inline(always)]
fn flip_letters<S: Simd, V: SimdInt<S, Element: Lane>>(old: V, mapping: Mapping) -> V {
    let (first, bit) = ascii_letters(mapping);
    let [bit, flip] = [bit.into(), 0x20].map(V::Element::truncate);
    within(old | bit, (u32::from(first), u32::from(first) + 25)).select(old ^ flip, old)
}

/// Title-cases whole vectors from the start for as long as they are ASCII, and gives how many units.
#[inline]
pub(crate) fn title_ascii<U: Lane>(units: &mut [U], follows_cased: &mut bool) -> usize {
    dispatch!(level(), simd => {
        let mut done = 0;
        for chunk in units.chunks_exact_mut(U::LANES) {
            let old = load(simd, chunk, 0);
            if old.simd_gt(U::truncate(0x7f)).any_true() {
                break;
            }
            let letters = within(old | U::truncate(0x20), (0x61, 0x7a)).to_bitmask();
            let inner = Mask::<_, U>::from_bitmask(simd, letters << 1 | u64::from(*follows_cased));
            let new = inner.select(flip_letters(old, Mapping::Lower), flip_letters(old, Mapping::Upper));
            new.store_slice(chunk);
            (*follows_cased, done) = (letters >> (U::LANES - 1) & 1 == 1, done + U::LANES);
        }
        done
    })
}

/// Maps units from the start, and gives how many. Those after them are left as garbage.
#[inline]
pub(crate) fn map<U: Lane>(units: &mut [U], mapping: Mapping) -> usize {
    let (vectors, rest) = units.split_at_mut(units.len() / U::LANES * U::LANES);
    if !vectors.is_empty()
        && let Err(done) = dispatch!(level(), simd => map_vectors(simd, vectors, mapping))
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
    for (index, chunk) in units.chunks_exact_mut(U::LANES).enumerate() {
        let old = load(simd, chunk, 0);
        let mut new = flip_letters(old, mapping);
        let mut left = 0;
        if old.simd_gt(splat::<S, U>(simd, 0x7f)).any_true() {
            let mut unknown = MaybeCased::test(old);
            if unknown.any_true() {
                for &(span, shift) in shifts(mapping) {
                    let is_shifted = within(old, span);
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
