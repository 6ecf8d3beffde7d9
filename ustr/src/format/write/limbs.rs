//! The decimal digits of a whole number of up to 1,088 bits, 16 at a time.

use super::digits::{Plain, Style};

pub(super) const CHUNK: usize = 16;
pub(super) const CHUNK_BASE: u64 = 10u64.pow(CHUNK as u32);
/// The most words that a number may have.
pub(crate) const LIMBS: usize = 17;
const MAX_CHUNKS: usize = 21;

/// Room for the digits of any such number.
#[cfg(any(feature = "num-bigint", feature = "rust_decimal"))]
pub(crate) type Digits = [u8; MAX_CHUNKS * CHUNK];

/// The digits of a number whose words start with the lowest. It uses the words up.
#[cfg(any(feature = "num-bigint", feature = "rust_decimal"))]
pub(crate) fn to_text<'a>(limbs: &mut [u64], storage: &'a mut Digits) -> &'a str {
    let len = write_whole(limbs, storage);
    let text = str::from_utf8(&storage[..len]).expect("digits are ASCII");
    let first = text.as_bytes().first_chunk().map(|&first| u128::from_le_bytes(first));
    first.map_or("0", |first| {
        &text[(first ^ u128::from_ne_bytes([b'0'; 16])).trailing_zeros() as usize / 8..]
    })
}

/// Writes it in full chunks at the start of `storage`, and gives their length.
pub(super) fn write_whole(mut limbs: &mut [u64], storage: &mut [u8]) -> usize {
    let (mut chunks, mut count) = ([0; MAX_CHUNKS], 0);
    loop {
        while let [rest @ .., 0] = limbs {
            limbs = rest;
        }
        if limbs.is_empty() {
            break;
        }
        let mut remainder = 0;
        for limb in limbs.iter_mut().rev() {
            (*limb, remainder) = divide(remainder, *limb);
        }
        (chunks[count], count) = (remainder, count + 1);
    }
    for (&chunk, out) in chunks[..count].iter().rev().zip(storage.chunks_mut(CHUNK)) {
        write_chunk(chunk, out);
    }
    count * CHUNK
}

/// The quotient and the remainder of two words, of which `high` is below the chunk base.
/// It multiplies by a reciprocal, after Möller and Granlund.
#[inline(always)]
fn divide(high: u64, low: u64) -> (u64, u64) {
    const SHIFT: u32 = CHUNK_BASE.leading_zeros();
    const DIVISOR: u64 = CHUNK_BASE << SHIFT;
    const RECIPROCAL: u64 = (u128::MAX / DIVISOR as u128) as u64;

    let dividend = (u128::from(high) << 64 | u128::from(low)) << SHIFT;
    let estimate = (u128::from(RECIPROCAL) * (dividend >> 64)).wrapping_add(dividend);
    let mut quotient = ((estimate >> 64) as u64).wrapping_add(1);
    let mut remainder = (dividend as u64).wrapping_sub(quotient.wrapping_mul(DIVISOR));
    let is_over = remainder > estimate as u64;
    quotient = quotient.wrapping_sub(is_over.into());
    remainder =
        core::hint::select_unpredictable(is_over, remainder.wrapping_add(DIVISOR), remainder);
    if remainder >= DIVISOR {
        core::hint::cold_path();
        (quotient, remainder) = (quotient + 1, remainder - DIVISOR);
    }
    (quotient, remainder >> SHIFT)
}

#[inline]
pub(super) fn write_chunk(chunk: u64, out: &mut [u8]) {
    out[..8].copy_from_slice(&Plain.word(chunk / 100_000_000).to_le_bytes());
    out[8..CHUNK].copy_from_slice(&Plain.word(chunk % 100_000_000).to_le_bytes());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reciprocal_divides_exactly() {
        let mut rng = fastrand::Rng::with_seed(16);
        for _ in 0..100_000 {
            let (quotient, near) = (rng.u64(..) >> rng.u32(..3).pow(5), rng.u64(..3));
            let remainder =
                rng.choice([near, CHUNK_BASE - 1 - near, rng.clone().u64(..CHUNK_BASE)]).unwrap();
            let number = u128::from(quotient) * u128::from(CHUNK_BASE) + u128::from(remainder);
            assert_eq!(divide((number >> 64) as u64, number as u64), (quotient, remainder));
        }
    }
}
