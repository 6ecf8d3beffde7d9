//! Finds where every 32nd or 64th code point of UTF-8 starts.

use fearless_simd::prelude::*;

use super::lanes::BLOCK;
use super::level::dispatch;
use super::starts::{self, select};

/// The code points of a page. A block has no more than that, so at most one page starts in it.
pub(crate) const PAGE: usize = BLOCK;
/// A page of which at most two start in a block.
pub(crate) const HALF_PAGE: usize = PAGE / 2;

/// How many blocks are read before anything is stored for them.
const GROUP: usize = 8;
/// Room for the pages of one batch, and for what is stored after the last of them.
const SLOTS: usize = 256;

/// Counts the code points, and hands over each page's surplus: the continuation bytes before it.
///
/// `LEN` is the length of a page. `sink` gets the surpluses in order and in batches, each as a base
/// and what to add to it.
pub(crate) fn survey<const LEN: usize>(bytes: &[u8], sink: &mut dyn FnMut(usize, &[u16])) -> usize {
    let (mut slots, mut count) = ([0; SLOTS], 0_usize);
    let size = (SLOTS - 2 * GROUP) * LEN;
    for (index, batch) in bytes.chunks(size).enumerate() {
        let skip = count.wrapping_neg() % LEN;
        let (found, pages) =
            dispatch!(simd => survey_batch::<_, LEN>(simd, batch, skip, &mut slots));
        sink(index * size - count, &slots[..pages]);
        count += found;
    }
    count
}

/// The numbers of code points and of pages. The first page starts after `skip` code points.
#[inline(always)]
fn survey_batch<S: Simd, const LEN: usize>(
    simd: S,
    bytes: &[u8],
    skip: usize,
    slots: &mut [u16; SLOTS],
) -> (usize, usize) {
    let lead = LEN - 1 - skip;
    let mut marks = Marks::<LEN> { ahead: lead, at: 0 };
    let (blocks, rest) = bytes.as_chunks();
    let (groups, blocks) = blocks.as_chunks::<GROUP>();
    for group in groups {
        // Where a store goes depends on the text, and some processors hold later loads back for it.
        let mut all = [0; GROUP];
        for (bits, block) in all.iter_mut().zip(group) {
            *bits = starts::of_block(simd, block);
        }
        for bits in all {
            marks.add(simd, bits, slots);
        }
    }
    for block in blocks {
        marks.add(simd, starts::of_block(simd, block), slots);
    }
    marks.add(simd, starts::of_short(simd, rest), slots);

    let mut position = skip as u16;
    for slot in slots {
        *slot = slot.wrapping_sub(position);
        position += LEN as u16;
    }
    (marks.ahead - lead, marks.ahead / LEN)
}

struct Marks<const LEN: usize> {
    /// It runs ahead of the count, so that dividing it gives the number of the next page.
    ahead: usize,
    at: usize,
}

impl<const LEN: usize> Marks<LEN> {
    /// Stores the next pages' offsets as if they were in this block. Later blocks mend those that are not.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, bits: u64, slots: &mut [u16; SLOTS]) {
        for page in 0..BLOCK / LEN {
            let offset = self.at + select(simd, bits, !self.ahead % LEN + page * LEN);
            slots[(self.ahead / LEN + page) % SLOTS] = offset as u16;
        }
        self.ahead += bits.count_ones() as usize;
        self.at += BLOCK;
    }
}
