//! Finds places in a text as bits, so that taking one costs a few instructions.
//!
//! A text of up to one block has one word of bits. A longer one is read in batches of blocks,
//! with no branch on what they hold, and a further word says which of them have places.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::class::Class;
use super::lanes::{
    BLOCK, Lane, block_bits, block_has, load, padded_block, padded_vector, short_bits,
};
use super::level::{baseline, dispatch};

/// The most blocks in a batch.
pub(super) const BATCH: usize = 64;

/// The places in some adjacent blocks.
#[derive(Clone, Debug)]
pub(crate) struct Batch {
    start: usize,
    /// The places of each block that `blocks` names.
    pub(super) bits: [u64; BATCH],
    /// A bit for each block that has places.
    pub(super) blocks: u64,
    /// Where the scan goes on.
    pub(super) resume: usize,
}

impl Batch {
    #[inline(always)]
    pub(crate) fn new(resume: usize) -> Self {
        Batch { start: 0, bits: [0; BATCH], blocks: 0, resume }
    }

    /// The start of a block, and its places.
    #[inline(always)]
    pub(super) fn block(&self, index: usize) -> (usize, u64) {
        (self.start + index * BLOCK, self.bits[index % BATCH])
    }

    /// Sets the places of a block, which is `index` blocks after `start`.
    #[inline(always)]
    pub(super) fn set(&mut self, start: usize, index: usize, bits: u64) {
        (self.start, self.bits[index]) = (start, bits);
        self.blocks |= u64::from(bits != 0) << index;
    }
}

/// How many blocks to read ahead at an offset. It starts low, since only the first place may be wanted.
#[inline(always)]
pub(super) fn reach(offset: usize) -> usize {
    (offset / BLOCK / 2).clamp(4, BATCH)
}

/// Clears the lowest bit, and gives its index.
#[inline(always)]
pub(super) fn take_lowest(bits: &mut u64) -> usize {
    core::mem::replace(bits, *bits & (*bits - 1)).trailing_zeros() as usize
}

/// The places that have been found and not yet taken.
///
/// The kernels give it values. A reference to it would keep it out of the registers.
#[derive(Clone, Debug)]
pub(crate) struct Scan {
    start: usize,
    bits: u64,
    /// The blocks of the batch that are left.
    blocks: u64,
    /// The units that are left.
    unread: Range<usize>,
    batch: Option<Batch>,
}

impl Scan {
    /// Starts on a text of `len` units. If that is short, it takes all of its places now.
    #[inline(always)]
    pub(crate) fn new(len: usize, short: impl FnOnce() -> u64) -> Self {
        let (bits, unread) = if len <= BLOCK { (short(), 0..0) } else { (0, 0..len) };
        Scan { start: 0, bits, blocks: 0, unread, batch: None }
    }

    /// Drops the next place, if it is in the block of the last.
    #[inline(always)]
    pub(crate) fn pass_one(&mut self) {
        self.bits &= self.bits.wrapping_sub(1);
    }

    /// The next place. The last few blocks would not repay making a batch, so `block` is asked first.
    #[inline(always)]
    pub(crate) fn next(
        &mut self,
        mut block: impl FnMut(usize) -> Block,
        mut batch: impl FnMut(usize) -> Batch,
    ) -> Option<usize> {
        while self.bits == 0 {
            if let (1.., Some(batch)) = (self.blocks, &self.batch) {
                (self.start, self.bits) = batch.block(take_lowest(&mut self.blocks));
            } else if self.unread.is_empty() {
                return None;
            } else if self.unread.len() <= 8 * BLOCK {
                let Block { start, bits, resume } = block(self.unread.start);
                (self.start, self.bits, self.unread.start) = (start, bits, resume);
            } else {
                let batch = self.batch.insert(batch(self.unread.start));
                (self.blocks, self.unread.start) = (batch.blocks, batch.resume);
            }
        }
        Some(self.start + take_lowest(&mut self.bits))
    }
}

/// What a kernel finds in a text that is longer than a block.
pub(crate) trait Places {
    /// The next places from an offset on. `test` gets each block with what follows it.
    fn gather<U>(units: &[U], from: usize, test: impl Fn(&[U]) -> u64) -> Self;
}

/// The places of the block at an offset. The last block overlaps the one before it.
#[inline(always)]
fn places_at<U>(units: &[U], at: usize, test: &impl Fn(&[U]) -> u64) -> u64 {
    let last = units.len() - BLOCK;
    test(&units[at.min(last)..]) >> at.saturating_sub(last)
}

impl Places for Batch {
    #[inline(always)]
    fn gather<U>(units: &[U], from: usize, test: impl Fn(&[U]) -> u64) -> Self {
        let mut batch = Batch::new(from);
        let count = (units.len() - from).div_ceil(BLOCK).min(reach(from));
        for index in 0..count {
            batch.set(from, index, places_at(units, from + index * BLOCK, &test));
        }
        batch.resume = from + count * BLOCK;
        batch
    }
}

/// The next block that has places, or else the last.
pub(crate) struct Block {
    pub(super) start: usize,
    pub(super) bits: u64,
    /// Where the scan goes on.
    pub(super) resume: usize,
}

impl Places for Block {
    #[inline(always)]
    fn gather<U>(units: &[U], mut start: usize, test: impl Fn(&[U]) -> u64) -> Self {
        loop {
            let bits = places_at(units, start, &test);
            if bits != 0 || start + BLOCK >= units.len() {
                return Block { start, bits, resume: start + BLOCK };
            }
            start += BLOCK;
        }
    }
}

/// The members of a class in a short text.
#[inline(always)]
pub(crate) fn short_members<C: Class, U: Lane>(units: &[U]) -> u64 {
    short_bits(baseline(), units, C::test)
}

#[inline(always)]
pub(crate) fn members<C: Class, U: Lane, P: Places>(units: &[U], from: usize) -> P {
    #[inline(always)]
    fn bits<S: Simd, C: Class, U: Lane>(simd: S, block: &[U]) -> u64 {
        let block = &block[..BLOCK];
        block_bits::<S, U>(
            #[inline(always)]
            |at| C::test(load(simd, block, at)),
        )
    }
    dispatch!(simd => P::gather(units, from, #[inline(always)] |block| bits::<_, C, U>(simd, block)))
}

/// Where the members of a class start in short UTF-8, and some sequences that are none.
#[inline(always)]
pub(crate) fn short_utf8_candidates<C: Class>(bytes: &[u8]) -> u64 {
    #[inline(never)]
    fn any<C: Class>(bytes: &[u8]) -> u64 {
        if bytes.len() >= 16 {
            return short_bits(
                baseline(),
                bytes,
                #[inline(always)]
                |bytes| C::test_utf8(bytes, None),
            );
        }
        let bytes = padded_vector(baseline(), bytes);
        let after = [bytes.shift_elements_left::<1>(0), bytes.shift_elements_left::<2>(0)];
        C::test_utf8(bytes, Some(after)).to_bitmask()
    }
    if bytes.len() < 16 && short_non_ascii(bytes) == 0 {
        return short_bits(
            baseline(),
            bytes,
            #[inline(always)]
            |bytes| C::test_ascii(bytes),
        );
    }
    any::<C>(bytes)
}

#[inline(always)]
pub(crate) fn short_non_ascii(bytes: &[u8]) -> u64 {
    short_bits(
        baseline(),
        bytes,
        #[inline(always)]
        |bytes| bytes.simd_ge(0x80),
    )
}

/// Where the members of a class start in UTF-8, and near its end some sequences that are none.
#[inline(always)]
pub(crate) fn utf8_candidates<C: Class, P: Places>(bytes: &[u8], from: usize) -> P {
    dispatch!(simd => P::gather(bytes, from, #[inline(always)] |block| match block.get(..BLOCK + 2) {
        Some(block) => C::test_utf8(load(simd, block, 0), Some([load(simd, block, 1), load(simd, block, 2)])),
        None => C::test_utf8(load(simd, block, 0), None),
    }.to_bitmask()))
}

/// Fewer than 16 bytes, ready to be searched again and again.
#[derive(Clone, Copy)]
pub(crate) struct ShortSet([u8; 16], u64);

impl ShortSet {
    #[inline(always)]
    pub(crate) fn new(members: &[u8]) -> Self {
        ShortSet(padded_block(members), (1 << members.len()) - 1)
    }

    #[inline(always)]
    pub(crate) fn contains(&self, code_point: u32) -> bool {
        u8::try_from(code_point).is_ok_and(|byte| short_copies(&self.0, byte) & self.1 != 0)
    }
}

/// The copies of a unit in a short text.
#[inline(always)]
pub(crate) fn short_copies<U: Lane>(units: &[U], unit: U) -> u64 {
    short_bits(
        baseline(),
        units,
        #[inline(always)]
        |units| units.simd_eq(unit),
    )
}

#[inline(always)]
pub(crate) fn copies<U: Lane, P: Places>(units: &[U], unit: U, from: usize) -> P {
    dispatch!(simd => P::gather(units, from, #[inline(always)] |block| unit_bits(simd, block, unit)))
}

#[inline(always)]
fn unit_bits<S: Simd, U: Lane>(simd: S, block: &[U], unit: U) -> u64 {
    let block = &block[..BLOCK];
    block_bits::<S, U>(
        #[inline(always)]
        |at| load(simd, block, at).simd_eq(unit),
    )
}

/// How often a unit occurs in a long text.
pub(crate) fn count_copies<U: Lane>(units: &[U], unit: U) -> usize {
    dispatch!(simd => {
        let (blocks, rest) = units.as_chunks::<BLOCK>();
        let last = unit_bits(simd, &units[units.len() - BLOCK..], unit);
        let mut count = last.unbounded_shr((BLOCK - rest.len()) as u32).count_ones() as usize;
        for block in blocks {
            count += unit_bits(simd, block, unit).count_ones() as usize;
        }
        count
    })
}

/// The first or the last copy of a unit in a long text.
pub(super) fn outer_copy<U: Lane, const FIRST: bool>(units: &[U], unit: U) -> Option<usize> {
    #[inline(always)]
    fn has<S: Simd, U: Lane>(simd: S, block: &[U], unit: U) -> bool {
        block_has::<S, U>(
            #[inline(always)]
            |at| load(simd, block, at).simd_eq(unit),
        )
    }
    dispatch!(simd => {
        // Between the two outer blocks the loads are aligned.
        let (last, skew) = (units.len() - BLOCK, units.as_ptr().addr().wrapping_neg() % 32 / size_of::<U>());
        let (outer, other) = if FIRST { (0, last) } else { (last, 0) };
        let mut at = outer;
        if !has(simd, &units[outer..], unit) {
            let between = if last > BLOCK { &units[skew..] } else { &[] };
            let mut blocks = between.as_chunks::<BLOCK>().0.iter();
            let found = match FIRST {
                true => blocks.position(#[inline(always)] |block| has(simd, block, unit)),
                false => blocks.rposition(#[inline(always)] |block| has(simd, block, unit)),
            };
            at = match found {
                Some(index) => skew + index * BLOCK,
                None => has(simd, &units[other..], unit).then_some(other)?,
            };
        }
        let bits = unit_bits(simd, &units[at..], unit);
        let last_bit = bits.highest_one()?;
        Some(at + if FIRST { bits.trailing_zeros() } else { last_bit } as usize)
    })
}
