//! UTF-16 (`N` is 2) and UTF-32 (`N` is 4) to fixed-width units.
//!
//! The loops have no branches, so the compiler vectorises them for each level.

use core::mem::MaybeUninit;

use fearless_simd::dispatch;

use super::{Spare, Target};
use crate::kernels::encode::{encode_one, is_surrogate};
use crate::kernels::{Unit, level};

const BLOCK: usize = 64;

/// The value of one unit of the encoding.
#[inline(always)]
pub(crate) fn from_bytes<const N: usize, const BIG: bool>(bytes: &[u8; N]) -> u32 {
    match (&bytes[..], BIG) {
        (&[a, b], false) => u16::from_le_bytes([a, b]).into(),
        (&[a, b], true) => u16::from_be_bytes([a, b]).into(),
        (&[a, b, c, d], false) => u32::from_le_bytes([a, b, c, d]),
        (&[a, b, c, d], true) => u32::from_be_bytes([a, b, c, d]),
        _ => unreachable!("a unit has two or four bytes"),
    }
}

/// Whether a unit is the first of a UTF-16 pair.
#[inline(always)]
pub(crate) fn is_high(unit: u32) -> bool {
    unit as u16 & 0xfc00 == 0xd800
}

#[inline(always)]
fn is_low(unit: u32) -> bool {
    unit as u16 & 0xfc00 == 0xdc00
}

/// Decodes up to the first invalid unit. Also gives the number of units before that.
#[inline]
pub(crate) fn decode<T: Target, const N: usize, const BIG: bool>(
    units: &[[u8; N]],
    target: T,
) -> (T::Output, usize) {
    dispatch!(level(), _ => {
        let Valid { len, pairs, bits } = measure::<N, BIG>(units);
        let units = &units[..len];
        let max_byte = encode_one(if pairs > 0 { 0x1_0000 } else { bits.min(0x1_0000) }).0[0];
        let output = target.fill(len - pairs, max_byte, #[inline(always)] |room| match room {
            Spare::One(out) => copy::<_, N, BIG>(units, out),
            Spare::Two(out) => copy::<_, N, BIG>(units, out),
            Spare::Four(out) if pairs == 0 => copy::<_, N, BIG>(units, out),
            Spare::Four(out) => join_pairs::<N, BIG>(units, out),
        });
        (output, len)
    })
}

/// The valid units at the start: their number, the pairs among them, and their OR.
#[derive(Default)]
struct Valid {
    len: usize,
    pairs: usize,
    bits: u32,
}

#[inline(always)]
fn measure<const N: usize, const BIG: bool>(units: &[[u8; N]]) -> Valid {
    let value = from_bytes::<N, BIG>;
    let mut valid = Valid::default();
    while valid.len < units.len() {
        let rest = &units[valid.len..];
        let block = match rest.first_chunk::<{ 2 * BLOCK }>() {
            Some(block) => measure_block::<N, BIG>(block),
            None => measure_block::<N, BIG>(rest),
        };
        let Some(block) = block else { break };
        valid.len += block.len;
        valid.pairs += block.pairs;
        valid.bits |= block.bits;
    }
    loop {
        match &units[valid.len..] {
            [unit, ..] if char::from_u32(value(unit)).is_some() => valid.bits |= value(unit),
            [high, low, ..] if N == 2 && is_high(value(high)) && is_low(value(low)) => {
                (valid.len, valid.pairs) = (valid.len + 1, valid.pairs + 1);
            }
            _ => return valid,
        }
        valid.len += 1;
    }
}

/// Gives `None` if a unit is invalid. A pair that the end cuts is left for the next block.
#[inline(always)]
fn measure_block<const N: usize, const BIG: bool>(block: &[[u8; N]]) -> Option<Valid> {
    let value = from_bytes::<N, BIG>;
    if N == 4 {
        let (mut bits, mut max, mut nearest) = (0, 0, u32::MAX);
        for unit in block {
            let unit = value(unit);
            (bits, max, nearest) = (bits | unit, max.max(unit), nearest.min(unit ^ 0xd800));
        }
        let is_valid = max <= 0x10_ffff && nearest >= 0x800;
        return is_valid.then_some(Valid { len: block.len(), pairs: 0, bits });
    }
    let (mut bits, mut nearest) = (0, u16::MAX);
    for unit in block {
        let unit = value(unit) as u16;
        (bits, nearest) = (bits | unit, nearest.min(unit ^ 0xd800));
    }
    if nearest >= 0x800 {
        return Some(Valid { len: block.len(), pairs: 0, bits: bits.into() });
    }
    let (mut pairs, mut lone) = (0, u16::from(is_low(value(&block[0]))));
    for (unit, next) in block.iter().zip(&block[1..]) {
        pairs += u16::from(is_high(value(unit)));
        lone += u16::from(is_high(value(unit)) != is_low(value(next)));
    }
    let len = block.len() - usize::from(is_high(value(&block[block.len() - 1])));
    // The bits of a cut pair would widen the text even if the pair proves to be broken.
    (lone == 0 && pairs > 0).then_some(Valid { len, pairs: pairs.into(), bits: 0 }).or_else(|| {
        let bits = block[..len].iter().fold(0, |bits, unit| bits | value(unit));
        (lone == 0 && len > 0).then_some(Valid { len, pairs: 0, bits })
    })
}

#[inline(always)]
fn copy<U: Unit, const N: usize, const BIG: bool>(
    units: &[[u8; N]],
    out: &mut [MaybeUninit<U>],
) -> usize {
    for (slot, unit) in out[..units.len()].iter_mut().zip(units) {
        slot.write(U::truncate(from_bytes::<N, BIG>(unit)));
    }
    units.len()
}

#[inline(always)]
fn join_pairs<const N: usize, const BIG: bool>(
    mut units: &[[u8; N]],
    out: &mut [MaybeUninit<u32>],
) -> usize {
    let value = from_bytes::<N, BIG>;
    let join = |unit, next| if is_high(unit) { (unit - 0xd7c0) << 10 | next & 0x3ff } else { unit };
    let mut count = 0;
    while let (Some(block), Some(window)) =
        (units.first_chunk::<{ BLOCK + 1 }>(), out[count..].first_chunk_mut::<BLOCK>())
    {
        units = &units[BLOCK..];
        // Loading them all first shows the compiler that no store changes them.
        let block = *block;
        let mut surrogates = 0;
        for unit in &block[..BLOCK] {
            surrogates += u16::from(is_surrogate(value(unit)));
        }
        if surrogates == 0 {
            count += copy::<_, N, BIG>(&block[..BLOCK], window);
            continue;
        }
        let (mut joined, mut steps) = ([0; BLOCK], [0u8; BLOCK]);
        for at in 0..BLOCK {
            joined[at] = join(value(&block[at]), value(&block[at + 1]));
            steps[at] = u8::from(!is_low(value(&block[at])));
        }
        // The second half of a pair is written too, and then written over.
        let mut kept = 0;
        for at in 0..BLOCK {
            window[kept % BLOCK].write(joined[at]);
            kept += usize::from(steps[at]);
        }
        count += kept;
    }
    let mut at = usize::from(units.first().is_some_and(|unit| is_low(value(unit))));
    while let Some(unit) = units.get(at).map(value) {
        at += 1;
        if is_high(unit) {
            out[count].write(join(unit, value(&units[at])));
            at += 1;
        } else {
            out[count].write(unit);
        }
        count += 1;
    }
    count
}
