//! The search of a long text.
//!
//! Two rare units of the needle pick out blocks of 64 places, several at a time and with no branch.
//! A third unit sifts those, and the places that pass are verified. A failure moves the third probe
//! to the unit that differed, which defeats most periodic texts. If verifying still costs more than
//! scanning, Knuth-Morris-Pratt takes over.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::linear::linear;
use super::{apart, outermost, places, sift, spread};
use crate::kernels::lanes::{BLOCK, Lane, block_has, load};
use crate::kernels::scan::{BATCH, Batch, reach, take_lowest};

/// A search in a text that has at least a block of places.
pub(super) struct Filter<'a, U> {
    text: &'a [U],
    needle: &'a [U],
    /// Offsets in the needle. One of up to three units has them all here.
    probes: [usize; 3],
    /// The units that failed verifications have read.
    wasted: usize,
    /// Where a forward search began.
    origin: usize,
}

impl<'a, U: Lane> Filter<'a, U> {
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, text: &'a [U], needle: &'a [U], origin: usize) -> Self {
        let probes = if text.len() > 4096 && needle.len() > 2 {
            rarest(simd, needle)
        } else {
            spread(needle)
        };
        Filter { text, needle, probes, wasted: 0, origin }
    }

    #[inline(always)]
    fn places(&self) -> usize {
        places(self.text, self.needle)
    }

    /// What a probe sees at each place, and what it seeks.
    #[inline(always)]
    fn probe(&self, probe: usize) -> (&'a [U], U) {
        (&self.text[self.probes[probe]..][..self.places()], self.needle[self.probes[probe]])
    }

    /// The units from a place back to where the first probe's loads are aligned.
    #[inline(always)]
    fn skew(&self, place: usize) -> usize {
        self.probe(0).0[place..].as_ptr().addr() % 32 / size_of::<U>()
    }

    /// A bit for each of `count` blocks from `start` on that passes two probes.
    #[inline(always)]
    fn shortlist<S: Simd, const FORWARD: bool>(&self, simd: S, start: usize, count: usize) -> u64 {
        let ((a, x), (b, y)) = (self.probe(0), self.probe(1));
        let [a, b] = [a, b].map(|units| &units[start..].as_chunks::<BLOCK>().0[..count]);
        let (mut blocks, mut listed) = (a.iter().zip(b), 0u64);
        while let Some((a, b)) = if FORWARD { blocks.next() } else { blocks.next_back() } {
            let passes = u64::from(block_has::<S, U>(
                #[inline(always)]
                |at| load(simd, a, at).simd_eq(x) & load(simd, b, at).simd_eq(y),
            ));
            listed = listed * 2 + passes;
        }
        if FORWARD { listed.reverse_bits() >> (64 - count) } else { listed }
    }

    /// The places of a block that pass all three probes. It may reach past the last place.
    #[inline(always)]
    fn sift<S: Simd>(&self, simd: S, start: usize) -> u64 {
        let within = start.min(self.places() - BLOCK);
        sift(simd, &self.text[within..], self.needle, self.probes) >> (start - within)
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

    /// Moves the batch on to the next matches, which overlap no earlier one. It has none only at the end.
    #[inline(always)]
    pub(super) fn forward<S: Simd>(&mut self, simd: S, batch: &mut Batch) {
        let (places, len) = (self.places(), self.needle.len());
        let mut next = batch.resume;
        batch.blocks = 0;
        while next < places && batch.blocks == 0 {
            if self.is_wasteful(next - self.origin) {
                let rest = &self.text[next..];
                let found = linear(rest.len(), len, |at| rest[at], |at| self.needle[at]);
                found.inspect(|at| batch.set(next + at, 0, 1));
                next = found.map_or(places, |at| next + at + len);
                break;
            }
            // Near the ends, sifting each block is quicker than listing them.
            let (start, mut count, mut listed) = if next < BLOCK || places - next < 2 * BLOCK {
                let count = (places - next).div_ceil(BLOCK).min(2);
                (next, count, (1 << count) - 1)
            } else {
                let start = next - self.skew(next);
                let count = ((places - start) / BLOCK).min(reach(next));
                (start, count, self.shortlist::<S, true>(simd, start, count))
            };
            while listed != 0 {
                let index = take_lowest(&mut listed) % BATCH;
                batch.set(start, index, self.sift(simd, start + index * BLOCK));
            }
            let mut sifted = core::mem::take(&mut batch.blocks);
            while sifted != 0 {
                let index = take_lowest(&mut sifted) % BATCH;
                let at = start + index * BLOCK;
                let unseen = u64::MAX.unbounded_shl(next.saturating_sub(at).min(BLOCK) as u32);
                let matches = apart(
                    batch.bits[index] & unseen,
                    len,
                    #[inline(always)]
                    |bit| self.verify(at + bit),
                );
                batch.set(start, index, matches);
                next = next.max(matches.highest_one().map_or(0, |bit| at + bit as usize + len));
                if self.is_wasteful(at + BLOCK - self.origin) {
                    (count, sifted) = (index + 1, 0);
                }
            }
            next = next.max(start + count * BLOCK);
        }
        batch.resume = if next < places { next } else { self.text.len() };
    }

    #[inline(always)]
    pub(super) fn backward<S: Simd>(&mut self, simd: S) -> Option<usize> {
        let (places, len) = (self.places(), self.needle.len());
        let mut end = places;
        while end > 0 && !self.is_wasteful(places - end) {
            let (start, mut listed) = if end == places || end < 2 * BLOCK {
                (end.saturating_sub(BLOCK), 1)
            } else {
                let aligned = end + 32 / size_of::<U>() - 1;
                let aligned = aligned - self.skew(aligned);
                let count = (aligned / BLOCK).min(reach(places - end));
                let start = aligned - count * BLOCK;
                (start, self.shortlist::<S, false>(simd, start, count))
            };
            end = start;
            while let Some(index) = listed.highest_one() {
                let at = start + index as usize * BLOCK;
                let candidates = self.sift(simd, at);
                if let Some(bit) = outermost::<false>(
                    candidates,
                    #[inline(always)]
                    |bit| self.verify(at + bit),
                ) {
                    return Some(at + bit);
                }
                listed ^= 1 << index;
                if self.is_wasteful(places - at) {
                    (end, listed) = (at, 0);
                }
            }
        }
        let (text, needle) = (&self.text[..end + len - 1], self.needle);
        let backward = |units: &[U], at: usize| units[units.len() - 1 - at];
        let rest = || linear(text.len(), len, |at| backward(text, at), |at| backward(needle, at));
        if end == 0 { None } else { rest().map(|at| end - 1 - at) }
    }
}

/// The offsets of the three units, among the first few, that are least common in prose.
#[inline(always)]
fn rarest<S: Simd, U: Lane>(simd: S, needle: &[U]) -> [usize; 3] {
    const UNUSED: u16 = 0x4000;
    static COMMONNESS: [u8; 128] = {
        let (rising, mut table, mut at) = (b"zqjxkv.,\nbpygfwmucldrhsnioate ", [0; 128], 0);
        while at < rising.len() {
            table[rising[at] as usize] = at as u8 + 1;
            at += 1;
        }
        table
    };
    // A key is a score above an offset.
    let mut keys = [UNUSED; 16];
    for (key, (at, &unit)) in keys.iter_mut().zip((0..).zip(needle)) {
        // Any other letter is likely to be of the text's own alphabet.
        let score = COMMONNESS.get(Into::<u32>::into(unit) as usize).copied().unwrap_or(12);
        // In UTF-8, the bytes before the last of a sequence are those of a whole alphabet.
        let next = needle.get(usize::from(at) + 1).map_or(0, |&next| next.into());
        let is_inner = size_of::<U>() == 1 && (0x80..0xc0u32).contains(&next);
        *key = u16::from(if is_inner { 30 } else { score }) << 4 | at;
    }
    let (mut keys, mut probes) = (u16x16::from_slice(simd, &keys), [0; 3]);
    let offsets = keys & 15;
    for probe in &mut probes {
        let best = keys.reduce_min() & 15;
        // Neighbours tend to come together, as in "qu", so they tell less.
        keys = (offsets + 1 - best).simd_le(2).select(keys + (12 << 4), keys);
        keys = offsets.simd_eq(best).select(keys | UNUSED, keys);
        *probe = best.into();
    }
    probes
}

/// The first offset at which two slices of one length differ.
#[inline(always)]
fn mismatch<U: Lane>(a: &[U], b: &[U]) -> Option<usize> {
    let blocks = a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0);
    let same = blocks.take_while(|(a, b)| a == b).count() * 16;
    a[same..].iter().zip(&b[same..]).position(|(a, b)| a != b).map(|at| same + at)
}
