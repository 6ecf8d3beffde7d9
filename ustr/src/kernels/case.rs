//! Case mapping, for as long as each code point maps to one that fits the unit.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x16};

use super::Unit;
use super::class::{Class, MaybeCased};
use super::lanes::{BLOCK, Lane, Span, load, short_bits, splat, within};
use super::level::{baseline, dispatch};
use super::map::UnitMap;
use super::scan::{short_members, take_lowest};
use super::sequence;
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

/// Maps ASCII letters alone.
impl UnitMap for Mapping {
    #[inline(always)]
    fn apply<S: Simd, V: SimdInt<S, Element: Lane>>(self, old: V) -> V {
        let ((first, bit), unit) = (ascii_letters(self), V::Element::truncate);
        let is_letter = within(old | unit(bit.into()), (first.into(), u32::from(first) + 25));
        old ^ is_letter.select(V::splat(old.token(), unit(0x20)), V::splat(old.token(), unit(0)))
    }
}

/// Title-cases units from the start, about as far as none is above `largest`, and gives how many.
/// Only ASCII letters count as cased.
#[inline(always)]
pub(crate) fn title_ascii<U: Lane>(
    units: &mut [U],
    largest: u32,
    follows_cased: &mut bool,
) -> usize {
    #[inline(always)]
    fn vectors<S: Simd, V: SimdInt<S, Element: Lane>>(
        simd: S,
        units: &mut [V::Element],
        largest: u32,
        follows_cased: &mut bool,
    ) -> usize {
        let (mut done, mut carry) = (0, u64::from(*follows_cased));
        for chunk in units.chunks_exact_mut(V::LEN) {
            let old = V::from_slice(simd, chunk);
            if old.simd_gt(V::Element::truncate(largest)).any_true() {
                break;
            }
            let letters = within(old | V::Element::truncate(0x20), (0x61, 0x7a)).to_bitmask();
            let inner = V::Mask::from_bitmask(simd, letters << 1 | carry);
            let [lower, upper] = [Mapping::Lower.apply(old), Mapping::Upper.apply(old)];
            inner.select(lower, upper).store_slice(chunk);
            (carry, done) = (letters >> (V::LEN - 1), done + V::LEN);
        }
        *follows_cased = carry == 1;
        done
    }
    let mut done = 0;
    if units.len() >= 4 * U::LANES {
        done = dispatch!(simd => vectors::<_, U::Vector<_>>(simd, units, largest, follows_cased));
    }
    done + vectors::<_, U::Narrow<_>>(baseline(), &mut units[done..], largest, follows_cased)
}

#[inline(always)]
pub(crate) fn map_ascii<U: Unit>(unit: U, mapping: Mapping) -> U {
    let ((first, bit), unit): (_, u32) = (ascii_letters(mapping), unit.into());
    let letter = U::truncate((unit | u32::from(bit)).wrapping_sub(first.into()));
    U::truncate(unit ^ u32::from(letter < U::truncate(26)) << 5)
}

/// Maps units from the start, and gives how many. Those after them are left as garbage.
#[inline]
pub(crate) fn map<U: Lane>(units: &mut [U], mapping: Mapping) -> usize {
    let (vectors, rest) = units.split_at_mut(units.len() / U::LANES * U::LANES);
    if !vectors.is_empty()
        && let Err(done) = dispatch!(simd => map_vectors(simd, vectors, mapping))
    {
        return done;
    }
    let suspects = short_suspects(rest);
    rest.iter_mut().for_each(|unit| *unit = map_ascii(*unit, mapping));
    vectors.len() + map_places(rest, suspects, mapping)
}

/// Maps a unit if its result is one that fits.
#[inline(always)]
pub(crate) fn map_unit<U: Lane>(unit: &mut U, mapping: Mapping) -> bool {
    let mapped = map_to_one((*unit).into(), mapping).filter(|&mapped| mapped <= U::LARGEST);
    mapped.map(|mapped| *unit = U::truncate(mapped)).is_some()
}

/// The units of a short text that are not ASCII and that a mapping may change.
#[inline(always)]
fn short_suspects<U: Lane>(units: &[U]) -> u64 {
    short_members::<MaybeCased, U>(units)
}

/// Maps the units at some places. Gives the place where it had to stop, or else the length.
#[inline(always)]
fn map_places<U: Lane>(units: &mut [U], mut places: u64, mapping: Mapping) -> usize {
    while places != 0 {
        let at = take_lowest(&mut places);
        if !map_unit(&mut units[at], mapping) {
            return at;
        }
    }
    units.len()
}

/// Maps ASCII and the common letters. The bits stand for the units that may need the table.
#[inline(always)]
fn shifted<S: Simd, V: SimdInt<S, Element: Lane>>(old: V, mapping: Mapping) -> (V, u64) {
    let (mut new, mut unknown) = (mapping.apply(old), MaybeCased::test(old));
    for &(span, shift) in shifts(mapping) {
        let is_shifted = within(old, span);
        new = is_shifted.select(old + V::Element::truncate(shift as u32), new);
        unknown &= !is_shifted;
    }
    (new, unknown.to_bitmask())
}

/// Finishes `out`, a copy of at most a block in which ASCII has been mapped. Gives the place where it
/// had to stop, or else the length.
#[inline(always)]
pub(crate) fn map_short<U: Lane>(units: &[U], out: &mut [U], mapping: Mapping) -> usize {
    let mut places = short_suspects(units);
    if size_of::<U>() == 2 && units.len() >= 16 && places.count_ones() > 4 {
        places = map_alphabet(bytemuck::cast_slice(units), bytemuck::cast_slice_mut(out), mapping);
    }
    map_places(out, places, mapping)
}

/// Maps 16 to 64 units, and gives the places that are left.
#[inline(never)]
fn map_alphabet(units: &[u16], out: &mut [u16], mapping: Mapping) -> u64 {
    dispatch!(simd => {
        let mut places = 0;
        for start in (0..units.len()).step_by(16) {
            let at = start.min(units.len() - 16);
            let (new, left) = shifted(u16x16::from_slice(simd, &units[at..][..16]), mapping);
            new.store_slice(&mut out[at..][..16]);
            places |= left << at;
        }
        places
    })
}

#[inline(always)]
fn map_vectors<S: Simd, U: Lane>(simd: S, units: &mut [U], mapping: Mapping) -> Result<(), usize> {
    for (index, chunk) in units.chunks_exact_mut(U::LANES).enumerate() {
        let old = load(simd, chunk, 0);
        let (new, left) = match old.simd_gt(splat::<S, U>(simd, 0x7f)).any_true()
            && MaybeCased::test(old).any_true()
        {
            true => shifted(old, mapping),
            false => (mapping.apply(old), 0),
        };
        new.store_slice(chunk);
        let done = map_places(chunk, left, mapping);
        if done < U::LANES {
            return Err(index * U::LANES + done);
        }
    }
    Ok(())
}

/// The first bytes of the sequences that a mapping may change. `second` is the byte after each.
#[inline(always)]
fn suspects<S: Simd>(first: u8x64<S>, second: u8x64<S>, mapping: Mapping) -> u64 {
    macro_rules! is {
        ($lead:literal, $span:expr) => {
            first.simd_eq($lead) & within(second, $span)
        };
    }
    let mut caseless = within(first, (0xd7, 0xe0)) | within(first, (0xe3, 0xe9));
    caseless |= within(first, (0xeb, 0xee)) | is!(0xe2, (0x80, 0x83)) | is!(0xf0, (0x9f, 0xbf));
    if matches!(mapping, Mapping::Lower | Mapping::Fold) {
        caseless |= is!(0xc3, (0xa0, 0xbf)) | is!(0xd0, (0xb0, 0xbf)) | is!(0xd1, (0x80, 0x9f));
    }
    (first.simd_ge(0xc0) & !caseless).to_bitmask()
}

/// Whether a sample of long UTF-8 has so many cased letters that decoding it would be quicker.
pub(crate) fn is_dense(bytes: &[u8], mapping: Mapping) -> bool {
    const SAMPLES: usize = 4;
    bytes.len() > 16 * BLOCK
        && dispatch!(simd => {
            let mut count = 0;
            for sample in 0..SAMPLES {
                let at = bytes.len() / SAMPLES * sample;
                count += suspects(load(simd, bytes, at), load(simd, bytes, at + 1), mapping).count_ones();
            }
            count as usize > SAMPLES * BLOCK / 8
        })
}

/// Maps what is not ASCII in `out`, a copy of some UTF-8, for as long as each sequence is whole and keeps
/// its length. Gives the bytes that it got through.
#[inline(always)]
pub(crate) fn map_beyond_ascii(bytes: &[u8], out: &mut [u8], mapping: Mapping) -> usize {
    /// Maps the sequences that start at some places, or gives the place where it had to stop.
    #[inline(always)]
    fn map(
        bytes: &[u8],
        out: &mut [u8],
        (start, mut bits): (usize, u64),
        mapping: Mapping,
    ) -> Result<(), usize> {
        while bits != 0 {
            let at = start + take_lowest(&mut bits);
            let (old, end) = sequence::read(bytes, at).ok_or(at)?;
            let new = map_to_one(old, mapping).ok_or(at)?;
            sequence::write(&mut out[at..end], new).filter(|len| at + len == end).ok_or(at)?;
        }
        Ok(())
    }
    #[inline(never)]
    fn blocks(bytes: &[u8], out: &mut [u8], mapping: Mapping) -> Result<(), usize> {
        dispatch!(simd => {
            for at in (0..bytes.len() - BLOCK).step_by(BLOCK) {
                let bits = suspects(load(simd, bytes, at), load(simd, bytes, at + 1), mapping);
                map(bytes, out, (at, bits), mapping)?;
            }
            Ok(())
        })
    }
    if bytes.len() > BLOCK
        && let Err(stop) = blocks(bytes, out, mapping)
    {
        return stop;
    }
    // At the end it looks at every sequence, and so finds one that is cut short.
    let done = bytes.len().saturating_sub(1) / BLOCK * BLOCK;
    let last = done.min(bytes.len().saturating_sub(3));
    let leads = short_bits(
        baseline(),
        &bytes[last..],
        #[inline(always)]
        |bytes| bytes.simd_ge(0xc0),
    );
    map(bytes, out, (last, leads), mapping).err().unwrap_or(bytes.len())
}
