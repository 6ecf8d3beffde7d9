//! UTF-16 (`N` is 2) and UTF-32 (`N` is 4) to fixed-width units.
//!
//! The loops have no branches, so the compiler vectorises them for each level.

use core::mem::MaybeUninit;

use fearless_simd::Simd;

use super::{Spare, Target, pairs};
use crate::kernels::Unit;
use crate::kernels::encode::encode_one;
use crate::kernels::level::dispatch;

const BLOCK: usize = 128;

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
pub(super) fn is_low(unit: u32) -> bool {
    unit as u16 & 0xfc00 == 0xdc00
}

/// Decodes up to the first invalid unit. Also gives the number of units before that.
#[inline]
pub(crate) fn decode<T: Target, const N: usize, const BIG: bool>(
    units: &[[u8; N]],
    target: T,
) -> (T::Output, usize) {
    dispatch!(simd => {
        let Valid { len, pairs, bits } = measure::<_, N, BIG>(simd, units);
        let units = &units[..len];
        let max_byte = encode_one(if pairs > 0 { 0x1_0000 } else { bits.min(0x1_0000) }).0[0];
        let output = target.fill(len - pairs, max_byte, #[inline(always)] |room| match room {
            Spare::One(out) => copy::<_, N, BIG>(units, out),
            Spare::Two(out) => copy::<_, N, BIG>(units, out),
            Spare::Four(out) if pairs == 0 => copy::<_, N, BIG>(units, out),
            Spare::Four(out) => pairs::join::<_, N, BIG>(simd, units, out),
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
fn measure<S: Simd, const N: usize, const BIG: bool>(simd: S, units: &[[u8; N]]) -> Valid {
    let value = from_bytes::<N, BIG>;
    let mut valid = Valid::default();
    while valid.len < units.len() {
        let rest = &units[valid.len..];
        let block = match rest.first_chunk::<BLOCK>() {
            Some(block) => measure_block::<S, N, BIG>(simd, block),
            None if rest.len() > pairs::BLOCK => measure_block::<S, N, BIG>(simd, rest),
            None => None,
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
fn measure_block<S: Simd, const N: usize, const BIG: bool>(
    simd: S,
    block: &[[u8; N]],
) -> Option<Valid> {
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
    let pairs = pairs::count::<S, N, BIG>(simd, block)?;
    let len = block.len() - usize::from(is_high(value(&block[block.len() - 1])));
    // The bits of a cut pair would widen the text even if the pair proves to be broken.
    let bits =
        if pairs > 0 { 0 } else { block[..len].iter().fold(0, |bits, unit| bits | value(unit)) };
    Some(Valid { len, pairs, bits })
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
