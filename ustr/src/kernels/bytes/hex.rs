//! Bytes to hexadecimal digits, and back.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x16, u8x32, u16x16};

use super::sink::{Sink, collect};
use super::{first_16, first_32};
use crate::kernels::level::{baseline, dispatch};

/// The digits of the first half of the bytes, and those of the second. They are all ASCII.
#[inline(always)]
fn digits<S: Simd, V: SimdInt<S, Element = u8>>(bytes: V) -> (V, V) {
    let [zero, gap] = [b'0', b'a' - 10].map(|base| V::splat(bytes.token(), base));
    let (high, low) = (bytes >> 4, bytes & 15);
    (high + high.simd_le(9).select(zero, gap)).interleave(low + low.simd_le(9).select(zero, gap))
}

/// The digits of up to 16 bytes, and then zero digits.
#[inline(always)]
pub(crate) fn encode_short(bytes: &[u8]) -> [u8; 32] {
    let (first, second) = digits(first_16(baseline(), bytes));
    first.combine(second).into()
}

/// Puts the digits of the first `len` bytes. It may read the others.
#[inline(always)]
fn put_digits<S: Simd>(simd: S, bytes: &[u8], len: usize, out: &mut Sink<'_>) {
    for block in bytes[..len].as_chunks::<32>().0 {
        let (first, second) = digits(u8x32::from_slice(simd, block));
        out.put(first.as_slice(), 32);
        out.put(second.as_slice(), 32);
    }
    let mut at = len / 32 * 32;
    while at < len {
        let (first, second) = digits(first_16(simd, &bytes[at..]));
        out.put(first.combine(second).as_slice(), 2 * (len - at));
        at += 16;
    }
}

/// Two digits for each byte, or `None` if there is no memory.
pub(crate) fn encode(bytes: &[u8]) -> Option<Vec<u8>> {
    dispatch!(simd => collect(
        2 * bytes.len(),
        #[inline(always)]
        |out| put_digits(simd, bytes, bytes.len(), out),
    ))
}

/// In a layout, the place of a separator. It picks nothing from either vector of digits.
const GAP: u8 = 0x80;

/// For each size of group up to 16: how many bytes the whole groups of a block have, and how long
/// their text is with a separator before each group. Then which digit stands at each place of such text.
const LAYOUTS: [(u8, u8, [u8; 64]); 16] = {
    let mut layouts = [(0, 0, [GAP; 64]); 16];
    let mut group = 1;
    while group <= 16 {
        let (mut places, mut place, period) = ([GAP; 64], 0, 2 * group + 1);
        while place < 64 {
            if place % period != 0 {
                places[place] = (place - place / period - 1) as u8;
            }
            place += 1;
        }
        layouts[group - 1] = ((16 / group * group) as u8, (16 / group * period) as u8, places);
        group += 1;
    }
    layouts
};

/// How digits are separated.
#[derive(Clone, Copy)]
pub(crate) struct Groups {
    /// Only its low seven bits count.
    pub(crate) separator: u8,
    /// The bytes of the first group, which are at most those of any other.
    pub(crate) head: usize,
    pub(crate) size: usize,
}

impl Groups {
    /// The length of the text of `len` bytes.
    #[inline(always)]
    pub(crate) fn text_len(self, len: usize) -> usize {
        (2 * len).saturating_add((len - self.head).div_ceil(self.size))
    }
}

/// The start of [`encode_in_groups`], for fewer than 16 bytes. All of the array is ASCII.
#[inline]
pub(crate) fn encode_short_in_groups(bytes: &[u8], groups: Groups) -> [u8; 32] {
    // A short first group is the end of a whole one.
    let missing = 2 * (groups.size - groups.head);
    let places = &LAYOUTS[groups.size - 1].2[1 + missing..][..32];
    dispatch!(simd => {
        let (places, (first, second)) = (u8x32::from_slice(simd, places), digits(first_16(simd, bytes)));
        let picked = first.combine(second).swizzle_dyn_precise(places - missing as u8);
        places.simd_eq(GAP).select(u8x32::splat(simd, groups.separator & 0x7f), picked).into()
    })
}

/// The digits with separators between their groups, or `None` if there is no memory.
#[inline]
pub(crate) fn encode_in_groups(bytes: &[u8], groups: Groups) -> Option<Vec<u8>> {
    let (Groups { separator, head, size: group }, len) = (groups, groups.text_len(bytes.len()));
    let mut text = dispatch!(simd => collect(
        len,
        #[inline(always)]
        |out| {
            put_digits(simd, bytes, head, out);
            put_groups(simd, &bytes[head..], separator & 0x7f, group, out);
        },
    ))?;
    text.truncate(len);
    Some(text)
}

#[inline(always)]
fn thirds<S: Simd>(simd: S, bytes: &[u8; 48]) -> [u8x16<S>; 3] {
    let (first, second, third) = (&bytes[..16], &bytes[16..32], &bytes[32..]);
    [
        u8x16::from_slice(simd, first),
        u8x16::from_slice(simd, second),
        u8x16::from_slice(simd, third),
    ]
}

/// The last block may put more than its bytes need.
#[inline(always)]
fn put_groups<S: Simd>(simd: S, mut bytes: &[u8], separator: u8, group: usize, out: &mut Sink<'_>) {
    let Some(&(taken, len, ref places)) = LAYOUTS.get(group - 1) else {
        while !bytes.is_empty() {
            out.put(&[separator], 1);
            put_digits(simd, bytes, group.min(bytes.len()), out);
            bytes = bytes.get(group..).unwrap_or_default();
        }
        return;
    };
    let (separators, zeros) = (u8x16::splat(simd, separator), u8x16::splat(simd, 0));
    let places = thirds(simd, places.first_chunk().expect("it is longer"));
    while !bytes.is_empty() {
        let (first, second) = digits(first_16(simd, bytes));
        for (part, places) in places.into_iter().enumerate() {
            let picked =
                first.swizzle_dyn_precise(places) | second.swizzle_dyn_precise(places - 16);
            let text = picked | places.simd_eq(GAP).select(separators, zeros);
            out.put(text.as_slice(), usize::from(len).saturating_sub(16 * part));
        }
        bytes = bytes.get(usize::from(taken)..).unwrap_or_default();
    }
}

/// Why text is not hexadecimal.
#[derive(Debug, PartialEq)]
pub(crate) enum Fault {
    /// The byte at this offset should be a digit.
    NotADigit(usize),
    /// The text ends between the digits of a pair.
    Odd,
    NoMemory,
}

/// Reads pairs of digits, which may have ASCII whitespace between them.
pub(crate) fn decode(text: &[u8]) -> Result<Vec<u8>, Fault> {
    let mut read = 0;
    let bytes = dispatch!(simd => collect(
        text.len() / 2,
        #[inline(always)]
        |out| read = put_pairs(simd, text, out),
    ));
    let bytes = bytes.ok_or(Fault::NoMemory)?;
    if read < text.len() { Err(first_fault(text, read)) } else { Ok(bytes) }
}

/// Gives the offset of the first block with a fault, which is not inside a pair, or else the length.
#[inline(always)]
fn put_pairs<S: Simd>(simd: S, text: &[u8], out: &mut Sink<'_>) -> usize {
    // The blocks are at fixed places, so that no load waits for the block before it. A pair
    // belongs to the block of its first digit, which reads one byte further.
    let (mut at, mut is_inside_pair) = (put_spaced_pairs(simd, text, out), 0);
    while at < text.len() {
        let (block, present) = first_32(simd, &text[at..]);
        let (values, is_digit) = values_of(block);
        let digit_bits = is_digit.to_bitmask() as u32;
        if digit_bits == present && is_inside_pair == 0 && digit_bits.count_ones().is_multiple_of(2)
        {
            let words: u16x16<S> = values.bitcast();
            let (first, second) = match cfg!(target_endian = "little") {
                true => (words << 4 | words >> 8) & 0xff,
                false => (words >> 4 | words) & 0xff,
            }
            .split();
            out.put(first.narrow(second).as_slice(), digit_bits.count_ones() as usize / 2);
        } else {
            let spaces = (block.simd_eq(b' ') | (block - b'\t').simd_le(4)).to_bitmask() as u32;
            let (next, is_next_digit) = values_of(first_32(simd, &text[at + 1..]).0);
            let odd = running_parity(digit_bits) ^ 0u32.wrapping_sub(is_inside_pair);
            let firsts = digit_bits & odd;
            if digit_bits | spaces != present || firsts & !is_next_digit.to_bitmask() as u32 != 0 {
                return at - is_inside_pair as usize;
            }
            let picked = (values << 4 | next).compress(SimdMask::from_bitmask(simd, firsts.into()));
            let count = digit_bits.count_ones() + 1 - is_inside_pair;
            out.put(picked.split().0.as_slice(), count as usize / 2);
            is_inside_pair = !count & 1;
        }
        at += 32;
    }
    text.len()
}

/// Reads for as long as each pair has one space after it, which is the usual form. Says how far.
#[inline(always)]
fn put_spaced_pairs<S: Simd>(simd: S, text: &[u8], out: &mut Sink<'_>) -> usize {
    let lanes =
        u8x16::from_slice(simd, &[0, 3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33, 36, 39, 42, 45]);
    let mut read = 0;
    for block in text.as_chunks().0.iter().take_while(|block| block[2] == b' ') {
        let parts = thirds(simd, block);
        let (values, is_digit) = values_of(gather(parts, lanes).combine(gather(parts, lanes + 1)));
        if !(is_digit.all_true() && gather(parts, lanes + 2).simd_eq(b' ').all_true()) {
            break;
        }
        let (high, low) = values.split();
        out.put((high << 4 | low).as_slice(), 16);
        read += block.len();
    }
    read
}

#[inline(always)]
fn gather<S: Simd>([first, second, third]: [u8x16<S>; 3], places: u8x16<S>) -> u8x16<S> {
    first.swizzle_dyn_precise(places)
        | second.swizzle_dyn_precise(places - 16)
        | third.swizzle_dyn_precise(places - 32)
}

/// The value of each digit, and which lanes are digits.
#[inline(always)]
fn values_of<S: Simd>(text: u8x32<S>) -> (u8x32<S>, mask8x32<S>) {
    let (number, letter) = (text - b'0', (text | 0x20) - b'a');
    let is_number = number.simd_le(9);
    (is_number.select(number, letter + 10), is_number | letter.simd_le(5))
}

/// Each bit says whether an odd number of the bits up to it are set.
#[inline(always)]
fn running_parity(bits: u32) -> u32 {
    [1, 2, 4, 8, 16].into_iter().fold(bits, |parity, shift| parity ^ parity << shift)
}

#[cold]
fn first_fault(text: &[u8], from: usize) -> Fault {
    let mut is_inside_pair = false;
    for (at, byte) in text.iter().enumerate().skip(from) {
        match byte {
            _ if byte.is_ascii_hexdigit() => is_inside_pair ^= true,
            b' ' | b'\t'..=b'\r' if !is_inside_pair => {}
            _ => return Fault::NotADigit(at),
        }
    }
    Fault::Odd
}
