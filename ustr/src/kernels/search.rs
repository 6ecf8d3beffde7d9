//! Substring search in both directions, in linear time.
//!
//! Three units of the needle are compared with 64 places at once, and the places that pass are
//! verified. A failure moves the third probe to the unit that differed,
//! which defeats most periodic texts. If verifying still costs more than scanning, Knuth-Morris-Pratt
//! takes over.
//!
//! No needle here is empty.

use alloc::vec;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::lanes::{BLOCK, Lane, Mask, block_bits, load, splat};
use super::scan::{Scan, count_copies};

struct Filter<'a, U> {
    text: &'a [U],
    needle: &'a [U],
    /// Offsets in the needle. One of up to three units has them all here.
    probes: [usize; 3],
    /// The units that failed verifications have read.
    wasted: usize,
}

impl<'a, U: Lane> Filter<'a, U> {
    #[inline(always)]
    fn new(text: &'a [U], needle: &'a [U]) -> Self {
        let spread = [0, needle.len() - 1, needle.len() / 2];
        let probes = if text.len() > 4096 && needle.len() > 2 { rarest(needle) } else { spread };
        Filter { text, needle, probes, wasted: 0 }
    }

    /// The number of places where the needle could start.
    #[inline(always)]
    fn places(&self) -> usize {
        (self.text.len() + 1).saturating_sub(self.needle.len())
    }

    /// The first block from `at` on, or the last before it, that has a place which passes the probes.
    ///
    /// Gives its start and its bits, which are zero if it stopped at `limit`. The blocks must fit the text.
    #[inline(always)]
    fn skip<S: Simd, const FORWARD: bool>(&self, simd: S, at: usize, limit: usize) -> (usize, u64) {
        match self.needle.len() {
            1 => self.skip_by::<S, FORWARD, true>(simd, at, limit),
            _ => self.skip_by::<S, FORWARD, false>(simd, at, limit),
        }
    }

    #[inline(always)]
    fn skip_by<S: Simd, const FORWARD: bool, const SINGLE: bool>(
        &self,
        simd: S,
        mut at: usize,
        limit: usize,
    ) -> (usize, u64) {
        let window = |probe: usize| &self.text[self.probes[probe]..][..self.places()];
        let (a, b, c) = (window(0), window(1), window(2));
        let x = splat::<S, U>(simd, self.needle[self.probes[0]].into());
        let y = splat::<S, U>(simd, self.needle[self.probes[1]].into());
        let z = splat::<S, U>(simd, self.needle[self.probes[2]].into());
        loop {
            let (a, b, c) = (&a[at..][..BLOCK], &b[at..][..BLOCK], &c[at..][..BLOCK]);
            let mut masks = [Mask::<S, U>::splat(simd, false); 4];
            for (vector, mask) in masks.iter_mut().enumerate().take(size_of::<U>()) {
                let at = vector * U::LANES;
                *mask = load(simd, a, at).simd_eq(x);
                if !SINGLE {
                    *mask &= load(simd, b, at).simd_eq(y) & load(simd, c, at).simd_eq(z);
                }
            }
            if (masks[0] | masks[1] | masks[2] | masks[3]).any_true() {
                return (
                    at,
                    block_bits::<S, U>(
                        #[inline(always)]
                        |at| masks[at / U::LANES],
                    ),
                );
            }
            if (FORWARD && at + BLOCK > limit) || (!FORWARD && at < limit + BLOCK) {
                return (at, 0);
            }
            // A shorter step aligns the first probe's loads, so that none crosses a cache line.
            let past = a.as_ptr().addr() % 32 / size_of::<U>();
            at = if FORWARD {
                at + BLOCK - past
            } else {
                at - BLOCK + past.wrapping_neg() % (32 / size_of::<U>())
            };
        }
    }

    /// Whether the needle is at a place that passed the probes.
    #[inline(always)]
    fn verify(&mut self, at: usize) -> bool {
        if self.needle.len() <= 3 {
            return true;
        }
        let Some(index) = mismatch(&self.text[at..][..self.needle.len()], self.needle) else {
            return true;
        };
        (self.probes[2], self.wasted) = (index, self.wasted + index);
        false
    }

    #[inline(always)]
    fn is_wasteful(&self, scanned: usize) -> bool {
        self.wasted > 8 * (scanned + BLOCK) + BLOCK * self.needle.len()
    }

    /// Hands `sink` the matches from `from` on, which do not overlap, while it takes them. Gives where to go on.
    #[inline(always)]
    fn forward<S: Simd>(&mut self, simd: S, from: usize, sink: &mut impl Sink) -> usize {
        let (places, len) = (self.places(), self.needle.len());
        let mut next = from;
        while next < places {
            let limit = (places - BLOCK).min(next.saturating_add(sink.reach()));
            let (at, mut bits) = self.skip::<S, true>(simd, next.min(limit), limit);
            // The last block overlaps the one before it.
            let (at, shift) = if at < next { (next, next - at) } else { (at, 0) };
            bits >>= shift;
            if !sink.is_near(at) {
                return at;
            }
            next = at + BLOCK - shift;
            let mut matches = 0;
            while bits != 0 {
                let bit = bits.trailing_zeros() as usize;
                if self.verify(at + bit) {
                    matches |= 1 << bit;
                    next = next.max(at + bit + len);
                    bits &= u64::MAX.unbounded_shl((bit + len).min(BLOCK) as u32);
                } else {
                    bits &= bits - 1;
                }
            }
            if matches != 0 && !sink.add(at, matches) {
                break;
            }
            if self.is_wasteful(next - from) && next < places {
                let rest = &self.text[next..];
                let found = linear(rest.len(), len, |at| rest[at], |at| self.needle[at]);
                let Some(at) = found.map(|at| next + at) else { return self.text.len() };
                if !sink.is_near(at) {
                    return at;
                }
                next = at + len;
                if !sink.add(at, 1) {
                    break;
                }
            }
        }
        next
    }

    #[inline(always)]
    fn backward<S: Simd>(&mut self, simd: S) -> Option<usize> {
        let (places, len) = (self.places(), self.needle.len());
        let mut end = places;
        while end > 0 {
            if self.is_wasteful(places - end) {
                let (text, needle) = (&self.text[..end + len - 1], self.needle);
                let found = linear(
                    text.len(),
                    len,
                    |at| text[text.len() - 1 - at],
                    |at| needle[len - 1 - at],
                );
                return found.map(|at| end - 1 - at);
            }
            let (at, mut bits) = self.skip::<S, false>(simd, end.saturating_sub(BLOCK), 0);
            bits &= u64::MAX >> BLOCK.saturating_sub(end - at);
            while let Some(bit) = bits.checked_ilog2() {
                if self.verify(at + bit as usize) {
                    return Some(at + bit as usize);
                }
                bits ^= 1 << bit;
            }
            end = at;
        }
        None
    }
}

/// The offsets of the three units, among the first few, that are least common in prose.
fn rarest<U: Lane>(needle: &[U]) -> [usize; 3] {
    static COMMONNESS: [u8; 128] = {
        let (rising, mut table, mut at) = (b"zqjxkv.,\nbpygfwmucldrhsnioate ", [0; 128], 0);
        while at < rising.len() {
            table[rising[at] as usize] = at as u8 + 1;
            at += 1;
        }
        table
    };
    let mut best = [(u8::MAX, 0); 3];
    for (at, &unit) in needle.iter().enumerate().take(16) {
        // Any other letter is likely to be of the text's own alphabet.
        let mut entry = (COMMONNESS.get(unit.into() as usize).copied().unwrap_or(12), at);
        for slot in &mut best {
            (*slot, entry) = (entry.min(*slot), entry.max(*slot));
        }
    }
    best.map(|(_, at)| at)
}

/// Where matches go.
trait Sink {
    /// Takes the matches of the block at `at`, and says whether it wants more.
    fn add(&mut self, at: usize, bits: u64) -> bool;

    /// Whether it can take the block at `at`.
    #[inline(always)]
    fn is_near(&self, _at: usize) -> bool {
        true
    }

    /// How far to look before asking `is_near` again.
    #[inline(always)]
    fn reach(&self) -> usize {
        usize::MAX
    }
}

impl Sink for Scan {
    #[inline(always)]
    fn add(&mut self, at: usize, bits: u64) -> bool {
        self.add(at, bits)
    }

    #[inline(always)]
    fn is_near(&self, at: usize) -> bool {
        self.is_near(at)
    }

    #[inline(always)]
    fn reach(&self) -> usize {
        4096
    }
}

/// The first match and the number of them, up to some number.
struct Tally {
    first: Option<usize>,
    count: usize,
    enough: usize,
}

impl Sink for Tally {
    #[inline(always)]
    fn add(&mut self, at: usize, bits: u64) -> bool {
        self.first = self.first.or(Some(at + bits.trailing_zeros() as usize));
        self.count += bits.count_ones() as usize;
        self.count < self.enough
    }
}

#[inline(always)]
fn search<U: Lane>(
    level: Level,
    text: &[U],
    needle: &[U],
    from: usize,
    sink: &mut impl Sink,
) -> usize {
    if text.len() + 1 >= needle.len() + BLOCK {
        return dispatch!(level, simd => Filter::new(text, needle).forward(simd, from, sink));
    }
    let (mut next, mut matches) = (from, 0);
    for (at, window) in text.windows(needle.len()).enumerate() {
        if is_match(window, needle) && at >= next {
            (next, matches) = (at + needle.len(), matches | 1 << at);
        }
    }
    if matches != 0 {
        sink.add(0, matches);
    }
    text.len()
}

#[inline(always)]
fn is_match<U: Lane>(window: &[U], needle: &[U]) -> bool {
    // Two units rule out nearly every place, so the branch on them is predictable.
    let ends_match = (window[0] == needle[0]) & (window.last() == needle.last());
    ends_match && (needle.len() <= 2 || window == needle)
}

/// The first offset at which two slices of one length differ.
#[inline(always)]
fn mismatch<U: Lane>(a: &[U], b: &[U]) -> Option<usize> {
    let blocks = a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0);
    let same = blocks.take_while(|(a, b)| a == b).count() * 16;
    a[same..].iter().zip(&b[same..]).position(|(a, b)| a != b).map(|at| same + at)
}

/// Knuth-Morris-Pratt, on a text and a needle that are read through functions.
#[cold]
fn linear<U: Lane>(
    text_len: usize,
    needle_len: usize,
    text: impl Fn(usize) -> U,
    needle: impl Fn(usize) -> U,
) -> Option<usize> {
    // For each prefix, its longest proper prefix that is also its suffix.
    let mut borders = vec![0; needle_len + 1];
    let step = |borders: &[usize], mut matched: usize, unit: U| {
        while matched > 0 && needle(matched) != unit {
            matched = borders[matched];
        }
        matched + usize::from(needle(matched) == unit)
    };
    for len in 1..needle_len {
        borders[len + 1] = step(&borders, borders[len], needle(len));
    }
    let mut matched = 0;
    let end = (0..text_len).find(|&at| {
        matched = step(&borders, matched, text(at));
        matched == needle_len
    });
    end.map(|end| end + 1 - needle_len)
}

fn tally<U: Lane>(level: Level, text: &[U], needle: &[U], enough: usize) -> Tally {
    let mut tally = Tally { first: None, count: 0, enough };
    search(level, text, needle, 0, &mut tally);
    tally
}

#[inline]
pub(crate) fn find<U: Lane>(level: Level, text: &[U], needle: &[U]) -> Option<usize> {
    tally(level, text, needle, 1).first
}

pub(crate) fn rfind<U: Lane>(level: Level, text: &[U], needle: &[U]) -> Option<usize> {
    if text.len() + 1 >= needle.len() + BLOCK {
        return dispatch!(level, simd => Filter::new(text, needle).backward(simd));
    }
    text.windows(needle.len()).rposition(|window| is_match(window, needle))
}

/// The number of matches that do not overlap.
#[inline]
pub(crate) fn count<U: Lane>(level: Level, text: &[U], needle: &[U]) -> usize {
    match needle {
        [unit] => count_copies(level, text, *unit),
        _ => tally(level, text, needle, usize::MAX).count,
    }
}

impl Scan {
    /// Finds the matches that do not overlap.
    pub(crate) fn matches<U: Lane>(&mut self, level: Level, text: &[U], needle: &[U]) {
        match needle {
            [unit] => self.copies(level, text, *unit),
            _ => self.resume = search(level, text, needle, self.resume, self),
        }
    }
}
