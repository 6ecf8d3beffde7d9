//! Finds places in a text a batch at a time, so that each one costs only a load.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::lanes::{BLOCK, Class, Lane, block_bits, load, splat};

/// A batch ends once it has more places than this, or reaches this far past its first block.
const ENOUGH: usize = 64;
const REACH: usize = 4096;
/// Below this length, setting up vectors costs more than it saves.
const SHORT: usize = 16;

/// The places that have been found and not yet taken, and where the scan goes on.
#[derive(Clone, Debug)]
pub(crate) struct Scan {
    pub(super) resume: usize,
    base: usize,
    next: usize,
    len: usize,
    offsets: [u16; ENOUGH + BLOCK],
}

impl Scan {
    #[inline]
    pub(crate) fn new() -> Self {
        Scan { resume: 0, base: 0, next: 0, len: 0, offsets: [0; _] }
    }

    /// The next place in a text of `len` units. `refill` is one of the kernels.
    #[inline(always)]
    pub(crate) fn next(&mut self, len: usize, refill: impl FnOnce(&mut Self)) -> Option<usize> {
        if self.next == self.len {
            (self.next, self.len) = (0, 0);
            if self.resume < len {
                refill(self);
            }
            if self.len == 0 {
                return None;
            }
        }
        self.next += 1;
        Some(self.base + usize::from(self.offsets[self.next - 1]))
    }

    /// Adds the places of the block at `at`, and says whether the batch has room for another.
    #[inline(always)]
    pub(super) fn add(&mut self, at: usize, mut bits: u64) -> bool {
        self.base = if self.len == 0 { at } else { self.base };
        let (offset, count) = ((at - self.base) as u16, bits.count_ones() as usize);
        let room = &mut self.offsets[self.len..][..BLOCK];
        // Writing past the count, a fixed number at a time, keeps the branches predictable.
        let mut write = |slots: &mut [u16]| {
            for slot in slots {
                *slot = offset + bits.trailing_zeros() as u16;
                bits &= bits.wrapping_sub(1);
            }
        };
        write(&mut room[..3]);
        if count > 3 {
            write(&mut room[3..16]);
        }
        if count > 16 {
            write(&mut room[16..28]);
        }
        if count > 28 {
            write(&mut room[28..count]);
        }
        self.len += count;
        self.len <= ENOUGH && self.is_near(at + BLOCK)
    }

    /// Whether the batch can take places of the block at `at`.
    #[inline(always)]
    pub(super) fn is_near(&self, at: usize) -> bool {
        self.len == 0 || at - self.base < REACH
    }

    /// Adds each place of a short text that `is_place` picks.
    #[inline(always)]
    fn add_each(&mut self, len: usize, mut is_place: impl FnMut(usize) -> bool) {
        let mut count = 0;
        for at in 0..len {
            self.offsets[count] = at as u16;
            count += usize::from(is_place(at));
        }
        (self.len, self.resume) = (count, len);
    }

    /// Adds blocks, given the bits of each, until the batch is full.
    #[inline(always)]
    fn fill<U: Lane>(
        &mut self,
        units: &[U],
        test: impl Fn(&[U]) -> u64,
        mut refine: impl FnMut(u64) -> u64,
    ) {
        let mut at = self.resume;
        while at < units.len() {
            let left = units.len() - at;
            let bits = match left {
                BLOCK.. => refine(test(&units[at..][..BLOCK])),
                _ => refine(last_bits(units, left, &test)) & ((1 << left) - 1),
            };
            at += BLOCK;
            if !self.add(at - BLOCK, bits) {
                break;
            }
        }
        self.resume = at;
    }

    /// Finds the members of a class.
    pub(crate) fn members<C: Class, U: Lane>(&mut self, level: Level, units: &[U]) {
        if units.len() < SHORT {
            return self.add_each(units.len(), |at| C::contains(units[at].into()));
        }
        dispatch!(level, simd => self.fill(units, #[inline(always)] |block| class_bits::<_, C, U>(simd, block), |bits| bits));
    }

    /// Finds where each run of what is not in the class starts, and where it ends if the text goes on.
    pub(crate) fn edges<C: Class, U: Lane>(&mut self, level: Level, units: &[U]) {
        let mut before = self.resume.checked_sub(1).is_none_or(|at| C::contains(units[at].into()));
        if units.len() < SHORT {
            return self.add_each(units.len(), |at| {
                let is_member = C::contains(units[at].into());
                core::mem::replace(&mut before, is_member) != is_member
            });
        }
        let edges = |bits: u64| {
            bits ^ (bits << 1 | u64::from(core::mem::replace(&mut before, bits >> 63 == 1)))
        };
        dispatch!(level, simd => self.fill(units, #[inline(always)] |block| class_bits::<_, C, U>(simd, block), edges));
    }

    /// Finds one unit.
    pub(crate) fn copies<U: Lane>(&mut self, level: Level, units: &[U], unit: U) {
        if units.len() < SHORT {
            return self.add_each(units.len(), |at| units[at] == unit);
        }
        dispatch!(level, simd => self.fill(units, #[inline(always)] |block| unit_bits(simd, block, unit), |bits| bits));
    }
}

/// The bits of the last `left` units, which are less than a block. The bits above them mean nothing.
#[inline(always)]
fn last_bits<U: Lane>(units: &[U], left: usize, test: impl Fn(&[U]) -> u64) -> u64 {
    let mut padded;
    let block = match units.last_chunk::<BLOCK>() {
        Some(block) => block,
        None => {
            padded = [U::default(); BLOCK];
            padded[BLOCK - units.len()..].copy_from_slice(units);
            &padded
        }
    };
    test(block) >> (BLOCK - left)
}

#[inline(always)]
fn class_bits<S: Simd, C: Class, U: Lane>(simd: S, block: &[U]) -> u64 {
    block_bits::<S, U>(
        #[inline(always)]
        |at| C::test::<S, U>(load(simd, block, at)),
    )
}

#[inline(always)]
fn unit_bits<S: Simd, U: Lane>(simd: S, block: &[U], unit: U) -> u64 {
    block_bits::<S, U>(
        #[inline(always)]
        |at| load(simd, block, at).simd_eq(splat::<S, U>(simd, unit.into())),
    )
}

/// How often a unit occurs.
pub(super) fn count_copies<U: Lane>(level: Level, units: &[U], unit: U) -> usize {
    #[inline(always)]
    fn count<S: Simd, U: Lane>(simd: S, units: &[U], unit: U) -> usize {
        let (blocks, rest) = units.as_chunks::<BLOCK>();
        let mut count = 0;
        for block in blocks {
            count += unit_bits(simd, block, unit).count_ones() as usize;
        }
        if !rest.is_empty() {
            let bits = last_bits(
                units,
                rest.len(),
                #[inline(always)]
                |block| unit_bits(simd, block, unit),
            );
            count += bits.count_ones() as usize;
        }
        count
    }
    if units.len() < SHORT {
        return units.iter().filter(|&&other| other == unit).count();
    }
    dispatch!(level, simd => count(simd, units, unit))
}
