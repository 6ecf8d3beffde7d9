//! Substring search in both directions, in linear time.
//!
//! Only [`find`] takes a needle that is empty, or longer than its text.

mod filter;
mod linear;

use fearless_simd::prelude::*;

use super::lanes::{BLOCK, Lane, load, short_bits_of_each};
use super::level::{baseline, dispatch};
use super::same;
use super::scan::{self, Batch, short_copies, take_lowest};
use filter::Filter;

/// The number of places where the needle could start.
#[inline(always)]
fn places<U>(text: &[U], needle: &[U]) -> usize {
    text.len() + 1 - needle.len()
}

/// The candidates that are matches of a needle of `len` units, and that overlap no lower one.
#[inline(always)]
fn apart(mut candidates: u64, len: usize, mut is_match: impl FnMut(usize) -> bool) -> u64 {
    let mut matches = 0;
    while candidates != 0 {
        let bit = candidates.trailing_zeros() as usize;
        if is_match(bit) {
            matches |= 1 << bit;
            candidates &= u64::MAX.unbounded_shl((bit + len).min(BLOCK) as u32);
        } else {
            candidates &= candidates - 1;
        }
    }
    matches
}

/// The first or the last candidate that is a match.
#[inline(always)]
fn outermost<const FIRST: bool>(
    mut bits: u64,
    mut is_match: impl FnMut(usize) -> bool,
) -> Option<usize> {
    while bits != 0 {
        let bit = if FIRST { bits.trailing_zeros() } else { bits.ilog2() } as usize;
        if is_match(bit) {
            return Some(bit);
        }
        bits ^= 1 << bit;
    }
    None
}

/// The places where both ends of the needle match, in a text that has at most a block of places.
#[inline(always)]
fn short_candidates<U: Lane>(text: &[U], needle: &[U]) -> u64 {
    let (first, last, end) = (needle[0], needle[needle.len() - 1], needle.len() - 1);
    if text.len() > BLOCK {
        return ends_apart(&text[..places(text, needle)], first, &text[end..], last);
    }
    // Reading all of the text makes the branches depend on its length alone.
    let [firsts, lasts] = short_bits_of_each(
        baseline(),
        text,
        #[inline(always)]
        |units| [units.simd_eq(first).to_bitmask(), units.simd_eq(last).to_bitmask()],
    );
    firsts & lasts >> end
}

#[inline(never)]
fn ends_apart<U: Lane>(heads: &[U], first: U, tails: &[U], last: U) -> u64 {
    short_copies(heads, first) & short_copies(tails, last)
}

#[inline(always)]
fn is_at<U: Lane>(text: &[U], at: usize, needle: &[U]) -> bool {
    needle.len() <= 2 || same(&text[at..][..needle.len()], needle)
}

/// The matches that do not overlap, in a text that has at most a block of places.
#[inline(never)]
pub(crate) fn short_matches<U: Lane>(text: &[U], needle: &[U]) -> u64 {
    match needle {
        [unit] => short_copies(text, *unit),
        _ => apart(
            short_candidates(text, needle),
            needle.len(),
            #[inline(always)]
            |at| is_at(text, at, needle),
        ),
    }
}

/// The next matches that do not overlap, in a text that is longer than a block.
#[inline(always)]
pub(crate) fn matches<U: Lane>(text: &[U], needle: &[U], from: usize) -> Batch {
    if let [unit] = needle {
        return scan::copies(text, *unit, from);
    }
    let mut batch = Batch::new(from);
    if places(text, needle) > BLOCK {
        dispatch!(simd => Filter::new(simd, text, needle, from).forward(simd, &mut batch));
    } else {
        batch.set(0, 0, short_matches(text, needle));
        batch.resume = text.len();
    }
    batch
}

/// Where the first match is if `is_first`, and else how many there are, unless there is none.
#[inline(never)]
fn tally<U: Lane>(text: &[U], needle: &[U], is_first: bool) -> Option<usize> {
    dispatch!(simd => {
        let (mut filter, mut batch, mut count) = (Filter::new(simd, text, needle, 0), Batch::new(0), None);
        while batch.resume < text.len() {
            filter.forward(simd, &mut batch);
            let mut blocks = batch.blocks;
            while blocks != 0 {
                let (start, bits) = batch.block(take_lowest(&mut blocks));
                if is_first {
                    return Some(start + bits.trailing_zeros() as usize);
                }
                *count.get_or_insert(0) += bits.count_ones() as usize;
            }
        }
        count
    })
}

/// Whether a text is quicker to search a vector at a time than to set a filter up for.
#[inline(always)]
fn is_modest<U>(text: &[U], needle: &[U]) -> bool {
    size_of_val(text) <= 8 * BLOCK || places(text, needle) <= BLOCK
}

/// Within a caller's loop, the compiler would prepare for every length of needle before the search.
#[inline(never)]
fn verified<U: Lane, const FIRST: bool>(text: &[U], needle: &[U], bits: u64) -> Option<usize> {
    outermost::<FIRST>(bits, |at| is_at(text, at, needle))
}

/// For at least a vector of places.
#[inline(never)]
fn by_vectors<U: Lane, const FIRST: bool>(text: &[U], needle: &[U]) -> Option<usize> {
    let (simd, end, last) = (baseline(), needle.len() - 1, places(text, needle) - U::LANES);
    let (heads, tails) = (&text[..last + U::LANES], &text[end..][..last + U::LANES]);
    let (ends, mut done) = ((needle[0], needle[end]), 0);
    loop {
        // The vector at the far end overlaps the one before it.
        let at = if FIRST { done.min(last) } else { last.saturating_sub(done) };
        let both = load(simd, heads, at).simd_eq(ends.0) & load(simd, tails, at).simd_eq(ends.1);
        if let bits @ 1.. = both.to_bitmask()
            && let Some(bit) = verified::<U, FIRST>(&text[at..], needle, bits)
        {
            return Some(at + bit);
        }
        if done >= last {
            return None;
        }
        done += U::LANES;
    }
}

/// The first or the last match. For one unit, [`find_unit`] is a little quicker.
#[inline(always)]
pub(crate) fn find<U: Lane, const FIRST: bool>(text: &[U], needle: &[U]) -> Option<usize> {
    #[inline(never)]
    fn short<U: Lane, const FIRST: bool>(text: &[U], needle: &[U]) -> Option<usize> {
        match short_candidates(text, needle) {
            0 => None,
            bits => verified::<U, FIRST>(text, needle, bits),
        }
    }
    #[inline(never)]
    fn last<U: Lane>(text: &[U], needle: &[U]) -> Option<usize> {
        dispatch!(simd => Filter::new(simd, text, needle, 0).backward(simd))
    }
    if needle.is_empty() || needle.len() > text.len() {
        needle.is_empty().then_some(if FIRST { 0 } else { text.len() })
    } else if places(text, needle) < U::LANES {
        short::<U, FIRST>(text, needle)
    } else if needle.len() == 1 && text.len() > BLOCK {
        find_unit::<U, FIRST>(text, needle[0])
    } else if is_modest(text, needle) {
        by_vectors::<U, FIRST>(text, needle)
    } else if FIRST {
        tally(text, needle, true)
    } else {
        last(text, needle)
    }
}

/// The first or the last copy of a unit.
#[inline(always)]
pub(crate) fn find_unit<U: Lane, const FIRST: bool>(text: &[U], unit: U) -> Option<usize> {
    if text.len() <= BLOCK {
        return outermost::<FIRST>(short_copies(text, unit), |_| true);
    }
    if const { size_of::<U>() > 1 } {
        return scan::outer_copy::<U, FIRST>(text, unit);
    }
    let (byte, bytes) = (Into::<u32>::into(unit) as u8, bytemuck::cast_slice(text));
    if FIRST { memchr::memchr(byte, bytes) } else { memchr::memrchr(byte, bytes) }
}

/// The number of matches that do not overlap.
#[inline(always)]
pub(crate) fn count<U: Lane>(text: &[U], needle: &[U]) -> usize {
    match places(text, needle) {
        ..=BLOCK => short_matches(text, needle).count_ones() as usize,
        _ => tally(text, needle, false).unwrap_or(0),
    }
}

#[inline]
pub(crate) fn count_unit<U: Lane>(text: &[U], unit: U) -> usize {
    match text.len() {
        ..=BLOCK => short_copies(text, unit).count_ones() as usize,
        _ => scan::count_copies(text, unit),
    }
}
