//! Substring search in both directions, in linear time.
//!
//! No needle here is empty, or longer than its text.

mod filter;
mod linear;

use fearless_simd::prelude::*;

use super::lanes::{BLOCK, Lane, short_pair_bits};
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

/// The highest candidate that is a match.
#[inline(always)]
fn highest(mut candidates: u64, mut is_match: impl FnMut(usize) -> bool) -> Option<usize> {
    loop {
        let bit = candidates.checked_ilog2()? as usize;
        if is_match(bit) {
            return Some(bit);
        }
        candidates ^= 1 << bit;
    }
}

/// The places where both ends of the needle match, in a text that has at most a block of places.
#[inline(always)]
fn short_candidates<U: Lane>(text: &[U], needle: &[U]) -> u64 {
    let (last, places) = (needle.len() - 1, places(text, needle));
    let ends = (needle[0], needle[last]);
    short_pair_bits(
        baseline(),
        &text[..places],
        &text[last..],
        #[inline(always)]
        |a, b| a.simd_eq(ends.0) & b.simd_eq(ends.1),
    )
}

#[inline(always)]
fn is_at<U: Lane>(text: &[U], at: usize, needle: &[U]) -> bool {
    needle.len() <= 2 || same(&text[at..][..needle.len()], needle)
}

/// The matches that do not overlap, in a text that has at most a block of places.
#[inline(always)]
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

/// Whether a text is quicker to search a block at a time than to set a filter up for.
#[inline(always)]
fn is_modest<U>(text: &[U], needle: &[U]) -> bool {
    places(text, needle) <= BLOCK || (needle.len() > 1 && size_of_val(text) <= 4 * BLOCK)
}

/// The part of a text that has a block of places from `start` on, or as many as are left.
#[inline(always)]
fn window<'a, U>(text: &'a [U], needle: &[U], start: usize) -> &'a [U] {
    &text[start..text.len().min(start + BLOCK + needle.len() - 1)]
}

#[inline(always)]
pub(crate) fn find<U: Lane>(text: &[U], needle: &[U]) -> Option<usize> {
    if !is_modest(text, needle) {
        return match needle {
            [unit] => scan::outer_copy::<U, true>(text, *unit),
            _ => tally(text, needle, true),
        };
    }
    let mut start = 0;
    while start < places(text, needle) {
        let mut candidates = short_candidates(window(text, needle, start), needle);
        while candidates != 0 {
            let at = start + take_lowest(&mut candidates);
            if is_at(text, at, needle) {
                return Some(at);
            }
        }
        start += BLOCK;
    }
    None
}

#[inline(always)]
pub(crate) fn rfind<U: Lane>(text: &[U], needle: &[U]) -> Option<usize> {
    #[inline(never)]
    fn long<U: Lane>(text: &[U], needle: &[U]) -> Option<usize> {
        match needle {
            [unit] => scan::outer_copy::<U, false>(text, *unit),
            _ => dispatch!(simd => Filter::new(simd, text, needle, 0).backward(simd)),
        }
    }
    if !is_modest(text, needle) {
        return long(text, needle);
    }
    let mut start = (places(text, needle) - 1) / BLOCK * BLOCK;
    loop {
        let candidates = short_candidates(window(text, needle, start), needle);
        if let Some(bit) = highest(
            candidates,
            #[inline(always)]
            |bit| is_at(text, start + bit, needle),
        ) {
            return Some(start + bit);
        }
        start = start.checked_sub(BLOCK)?;
    }
}

/// The number of matches that do not overlap.
#[inline(always)]
pub(crate) fn count<U: Lane>(text: &[U], needle: &[U]) -> usize {
    match (needle, places(text, needle)) {
        (_, ..=BLOCK) => short_matches(text, needle).count_ones() as usize,
        ([unit], _) => scan::count_copies(text, *unit),
        _ => tally(text, needle, false).unwrap_or(0),
    }
}

#[inline(always)]
pub(crate) fn contains_unit<U: Lane>(text: &[U], unit: U) -> bool {
    match text.len() {
        ..=BLOCK => short_copies(text, unit) != 0,
        _ => scan::outer_copy::<U, true>(text, unit).is_some(),
    }
}
