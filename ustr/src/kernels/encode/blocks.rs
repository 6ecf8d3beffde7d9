//! The vector loop of the UTF-8 encoder.
//!
//! Each lane gets the bytes of its code point, aligned to the lane's end. A
//! shuffle, looked up by the lanes' lengths, then drops the unused bytes.

use core::mem::MaybeUninit;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u16x16, u32x8};

use crate::kernels::Unit;
use crate::kernels::lanes::padded_wide;

/// How many units are encoded at once.
pub(super) const BLOCK: usize = 16;

/// The room that a block needs.
pub(crate) const WINDOW: usize = 4 * BLOCK;

/// A unit that the encoder can load.
pub(crate) trait Source: Unit {
    /// The low and the high 16 bits of each code point.
    fn halves<S: Simd>(simd: S, block: &[Self; BLOCK]) -> [u16x16<S>; 2];
}

impl Source for u8 {
    #[inline(always)]
    fn halves<S: Simd>(simd: S, block: &[u8; BLOCK]) -> [u16x16<S>; 2] {
        let bytes = u8x16::from_slice(simd, block);
        [bytes.combine(bytes).widen().0, u16x16::splat(simd, 0)]
    }
}

impl Source for u16 {
    #[inline(always)]
    fn halves<S: Simd>(simd: S, block: &[u16; BLOCK]) -> [u16x16<S>; 2] {
        [u16x16::from_slice(simd, block), u16x16::splat(simd, 0)]
    }
}

impl Source for u32 {
    #[inline(always)]
    fn halves<S: Simd>(simd: S, block: &[u32; BLOCK]) -> [u16x16<S>; 2] {
        let (a, b) = (u32x8::from_slice(simd, &block[..8]), u32x8::from_slice(simd, &block[8..]));
        [a.narrow(b), (a >> 16).relaxed_narrow(b >> 16)]
    }
}

/// For each set of lane lengths, the shuffle that packs 16 bytes, and how many it keeps.
#[repr(align(16))]
struct Packing {
    shuffles: [[u8; 16]; 256],
    lens: [u8; 256],
}

static TWO_BYTE_LANES: Packing = Packing::new(2);
static FOUR_BYTE_LANES: Packing = Packing::new(4);

impl Packing {
    /// An index holds each lane's length less one, in `width / 2` bits.
    const fn new(width: usize) -> Self {
        let mut table = Packing { shuffles: [[0; 16]; 256], lens: [0; 256] };
        let mut step = 0;
        while step < 256 * 16 {
            let (index, byte) = (step / 16, step % 16);
            let len = 1 + (index >> (byte / width * width / 2)) % width;
            if byte % width >= width - len {
                // Lanes are made of 16-bit words, whose low byte is meant to come first.
                let source = byte ^ cfg!(target_endian = "big") as usize;
                table.shuffles[index][table.lens[index] as usize] = source as u8;
                table.lens[index] += 1;
            }
            step += 1;
        }
        table
    }

    /// Packs both halves of `lanes` into `out` from `at` on, and gives the new end.
    #[inline(always)]
    fn store<S: Simd>(
        &self,
        lanes: u16x16<S>,
        indices: u16,
        out: &mut [MaybeUninit<u8>; WINDOW],
        mut at: usize,
    ) -> usize {
        let (first, second) = lanes.bitcast::<u8x32<S>>().split();
        for (bytes, index) in [(first, indices as u8), (second, (indices >> 8) as u8)] {
            let shuffle = u8x16::from_slice(bytes.token(), &self.shuffles[usize::from(index)]);
            out[at..at + 16].write_copy_of_slice(bytes.swizzle_dyn(shuffle).as_slice());
            at += usize::from(self.lens[usize::from(index)]);
        }
        at
    }
}

/// Encodes blocks, until one has a surrogate or `out` is nearly full.
/// Gives the number of units read, and of bytes written.
#[inline(always)]
pub(super) fn write<S: Simd, U: Source>(
    simd: S,
    units: &[U],
    out: &mut [MaybeUninit<u8>],
) -> (usize, usize) {
    let (mut used, mut len) = (0, 0);
    let (pairs, _) = units.as_chunks::<BLOCK>().0.as_chunks::<2>();
    for [first, second] in pairs {
        let Some(window) = out[len..].first_chunk_mut::<{ 2 * WINDOW }>() else { break };
        let (first, second) = (U::halves(simd, first), U::halves(simd, second));
        if ((first[0] | second[0]) & 0xff80 | first[1] | second[1]).simd_eq(0).all_true() {
            window[..2 * BLOCK].write_copy_of_slice(first[0].relaxed_narrow(second[0]).as_slice());
            (used, len) = (used + 2 * BLOCK, len + 2 * BLOCK);
            continue;
        }
        let Some(middle) = write_block::<S, U>(first, window) else { break };
        let Some(more) = write_block::<S, U>(second, &mut window[middle..]) else { break };
        (used, len) = (used + 2 * BLOCK, len + middle + more);
    }
    while units.len() - used >= 5 && units.len() >= BLOCK {
        let (left, mut start) = (BLOCK.min(units.len() - used), len);
        let block = units[..used + left].last_chunk().expect("there is a block");
        let halves @ [low, high] = U::halves(simd, block);
        // The last block overlaps the one before it, and writes some of its bytes again.
        if left < BLOCK {
            start -= BLOCK - left;
            for bits in [low & 0xff80 | high, low & 0xf800 | high, high] {
                start -= ((!bits.simd_eq(0).to_bitmask() as u16) << left).count_ones() as usize;
            }
        }
        let Some(more) = write_block::<S, U>(halves, &mut out[start..]) else { break };
        (used, len) = (used + left, start + more);
    }
    (used, len)
}

/// As [`write_block`], for fewer units than a block has.
#[inline(always)]
pub(super) fn write_word<S: Simd, U: Source>(
    simd: S,
    units: &[U],
    out: &mut [MaybeUninit<u8>],
) -> Option<usize> {
    let bytes: &[u8] = bytemuck::cast_slice(units);
    let (front, back) = bytes.split_at(bytes.len().min(32));
    let vectors: [[u8; 32]; 2] = [padded_wide(simd, front).into(), padded_wide(simd, back).into()];
    let block = bytemuck::pod_read_unaligned(&vectors.as_flattened()[..size_of::<[U; BLOCK]>()]);
    // Each zero after the text has made one byte.
    Some(write_block::<S, U>(U::halves(simd, &block), out)? - (BLOCK - units.len()))
}

/// Gives the number of bytes, or `None` if there is a surrogate or too little room.
#[inline(always)]
fn write_block<S: Simd, U: Source>(
    [low, high]: [u16x16<S>; 2],
    out: &mut [MaybeUninit<u8>],
) -> Option<usize> {
    let out = out.first_chunk_mut()?;
    let word = |value: u16| u16x16::splat(low.token(), value);
    let up_to_1 = (low & 0xff80 | high).simd_eq(0);
    let up_to_2 = (low & 0xf800 | high).simd_eq(0);
    let up_to_3 = high.simd_eq(0);

    let payload = low >> 6 & 0x3f | low << 8 & 0x3f00;
    if size_of::<U>() == 1 || up_to_2.all_true() {
        let lanes = up_to_1.select(low << 8, payload | 0x80c0);
        return Some(TWO_BYTE_LANES.store(lanes, !up_to_1.to_bitmask() as u16, out, 0));
    }
    if (low & 0xf800 ^ 0xd800 | high).simd_eq(0).any_true() {
        return None;
    }
    let tails = up_to_1.select(low << 8, payload | up_to_2.select(word(0x80c0), word(0x8080)));
    let heads =
        low >> 4 & 0x0f00 | up_to_3.select(word(0xe000), high >> 2 | (high & 3) << 12 | 0x80f0);

    // The top bits of a lane's two bytes, in memory order, are its length less one.
    let bits = |bytes| word(u16::from_ne_bytes(bytes));
    let long = up_to_3.select(bits([0, 0x80]), bits([0x80, 0x80]));
    let lens = up_to_1.select(word(0), up_to_2.select(bits([0x80, 0]), long));
    let indices = lens.bitcast::<u8x32<S>>().cast_signed().simd_lt(0).to_bitmask();

    let (first, second) = heads.interleave(tails);
    let middle = FOUR_BYTE_LANES.store(first, indices as u16, out, 0);
    Some(FOUR_BYTE_LANES.store(second, (indices >> 16) as u16, out, middle))
}
