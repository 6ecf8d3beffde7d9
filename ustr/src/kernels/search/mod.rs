//! Substring search in both directions, in linear time.
//!
//! Only [`find`] takes a needle that is empty, or longer than its text.

mod filter;
mod linear;

use core::hint::select_unpredictable;

use fearless_simd::prelude::*;

use super::lanes::{BLOCK, Lane, block_bits, load, short_bits_of_each};
use super::level::{baseline, dispatch};
use super::same;
use super::scan::{self, Batch, Block, short_copies, take_lowest};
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
    let mut batch = Batch::new(from);
    if places(text, needle) > BLOCK {
        dispatch!(simd => Filter::new(simd, text, needle, from).forward(simd, &mut batch));
    } else {
        batch.set(0, 0, short_matches(text, needle));
        batch.resume = text.len();
    }
    batch
}

/// As [`matches`], but for one block. It does nothing to keep the time linear.
#[inline(always)]
pub(crate) fn block_of_matches<U: Lane>(text: &[U], needle: &[U], mut start: usize) -> Block {
    let Some(last) = places(text, needle).checked_sub(BLOCK) else {
        return Block { start: 0, bits: short_matches(text, needle), resume: text.len() };
    };
    dispatch!(simd => {
        while start < last + BLOCK {
            // The last block overlaps the one before it.
            let within = start.min(last);
            let candidates = sift(simd, &text[within..], needle, spread(needle)) >> (start - within);
            let bits = apart(candidates, needle.len(), #[inline(always)] |at| is_at(text, start + at, needle));
            if let Some(bit) = bits.highest_one() {
                let resume = start + BLOCK.max(bit as usize + needle.len());
                return Block { start, bits, resume: if resume < last + BLOCK { resume } else { text.len() } };
            }
            start += BLOCK;
        }
        Block { start, bits: 0, resume: text.len() }
    })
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

/// The first or the last candidate that is a match.
///
/// Whether there is one cannot be predicted, so the first place stands in for none.
#[inline(always)]
fn verified<U: Lane, const FIRST: bool>(text: &[U], needle: &[U], bits: u128) -> Option<usize> {
    #[inline(never)]
    fn slowly<U: Lane, const FIRST: bool>(text: &[U], needle: &[U], bits: u128) -> Option<usize> {
        let in_block = |start: usize| {
            let is_match = |bit| is_at(text, start + bit, needle);
            Some(start + outermost::<FIRST>((bits >> start) as u64, is_match)?)
        };
        let [near, far] = if FIRST { [0, BLOCK] } else { [BLOCK, 0] };
        in_block(near).or_else(|| in_block(far))
    }
    let at = if FIRST { bits.trailing_zeros() % 128 } else { (bits | 1).ilog2() } as usize;
    let (is_match, others) = (same(needle, &text[at..]), bits & bits.wrapping_sub(1));
    match select_unpredictable(is_match, 0, others) {
        0 => is_match.then_some(at),
        _ => slowly::<U, FIRST>(text, needle, bits),
    }
}

/// For one or two blocks of places, with no branch between them.
#[inline(always)]
fn in_two_blocks<U: Lane, const FIRST: bool>(text: &[U], needle: &[U]) -> Option<usize> {
    dispatch!(simd => {
        // The second block overlaps the first.
        let second = places(text, needle) - BLOCK;
        assert!((1..=text.len()).contains(&needle.len()) && second <= BLOCK);
        let low = sift(simd, text, needle, spread(needle));
        let high = sift(simd, &text[second..], needle, spread(needle));
        verified::<U, FIRST>(text, needle, u128::from(low) | u128::from(high.unbounded_shr((BLOCK - second) as u32)) << BLOCK)
    })
}

/// For at least a block of places. It does nothing to keep the time linear.
#[inline(never)]
fn by_blocks<U: Lane, const FIRST: bool>(text: &[U], needle: &[U]) -> Option<usize> {
    dispatch!(simd => {
        let (last, mut done) = (places(text, needle) - BLOCK, 0);
        loop {
            // The block at the far end overlaps the one before it.
            let start = if FIRST { done.min(last) } else { last.saturating_sub(done) };
            let rest = &text[start..];
            if let bits @ 1.. = sift(simd, rest, needle, spread(needle))
                && let Some(at) = verified::<U, FIRST>(rest, needle, bits.into())
            {
                return Some(start + at);
            }
            if done >= last {
                return None;
            }
            done += BLOCK;
        }
    })
}

/// For more than two blocks of places.
#[inline(never)]
fn in_long<U: Lane, const FIRST: bool>(text: &[U], needle: &[U]) -> Option<usize> {
    #[inline(never)]
    fn filtered<U: Lane, const FIRST: bool>(text: &[U], needle: &[U]) -> Option<usize> {
        match FIRST {
            true => tally(text, needle, true),
            false => dispatch!(simd => Filter::new(simd, text, needle, 0).backward(simd)),
        }
    }
    // A search that ends within this much text would not repay setting a filter up.
    let modest = 8192 / size_of::<U>();
    if needle.len() > BLOCK / 2 {
        return filtered::<U, FIRST>(text, needle);
    }
    if text.len() <= modest {
        return by_blocks::<U, FIRST>(text, needle);
    }
    // The two parts overlap by more than a block of places.
    let rest = text.len() - modest + 2 * BLOCK;
    let (near, far) = if FIRST { (0, text.len() - rest) } else { (text.len() - modest, 0) };
    match by_blocks::<U, FIRST>(&text[near..][..modest], needle) {
        Some(at) => Some(near + at),
        None => Some(far + filtered::<U, FIRST>(&text[far..][..rest], needle)?),
    }
}

/// Three offsets in a needle. One of up to three units has them all here.
#[inline(always)]
fn spread<U>(needle: &[U]) -> [usize; 3] {
    [0, needle.len() - 1, needle.len() / 2]
}

/// The places of the text's first block at which the needle's units at three offsets match.
#[inline(always)]
fn sift<S: Simd, U: Lane>(simd: S, text: &[U], needle: &[U], [a, b, c]: [usize; 3]) -> u64 {
    let block = &text[..BLOCK + needle.len() - 1];
    let [x, y, z] = [needle[a], needle[b], needle[c]];
    let [a, b, c] = [&block[a..][..BLOCK], &block[b..][..BLOCK], &block[c..][..BLOCK]];
    block_bits::<S, U>(
        #[inline(always)]
        |at| {
            load(simd, a, at).simd_eq(x)
                & load(simd, b, at).simd_eq(y)
                & load(simd, c, at).simd_eq(z)
        },
    )
}

/// The first or the last match. For one unit, [`find_unit`] is a little quicker.
#[inline(always)]
pub(crate) fn find<U: Lane, const FIRST: bool>(text: &[U], needle: &[U]) -> Option<usize> {
    #[inline(never)]
    fn short<U: Lane, const FIRST: bool>(text: &[U], needle: &[U]) -> Option<usize> {
        verified::<U, FIRST>(text, needle, short_candidates(text, needle).into())
    }
    if needle.is_empty() || needle.len() > text.len() {
        needle.is_empty().then_some(if FIRST { 0 } else { text.len() })
    } else if places(text, needle) < BLOCK {
        short::<U, FIRST>(text, needle)
    } else if needle.len() == 1 && text.len() > BLOCK {
        find_unit::<U, FIRST>(text, needle[0])
    } else if places(text, needle) <= 2 * BLOCK {
        in_two_blocks::<U, FIRST>(text, needle)
    } else {
        in_long::<U, FIRST>(text, needle)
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
