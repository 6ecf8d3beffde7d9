//! How far the units of a text are of some ranges.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::lanes::{Lane, Span, load, short_bits, within};
use super::level::{baseline, dispatch};

/// How many bytes at the start are ASCII.
#[inline]
pub(crate) fn ascii_len(bytes: &[u8]) -> usize {
    let mut done = 0;
    for block in bytes.as_chunks::<16>().0 {
        match u8x16::from_slice(baseline(), block).cast_signed().simd_lt(0).to_bitmask() {
            0 => done += block.len(),
            high_bits => return done + high_bits.trailing_zeros() as usize,
        }
    }
    done + bytes[done..].iter().take_while(|byte| byte.is_ascii()).count()
}

/// Up to four ranges of bytes. One may be there twice.
pub(crate) type Ranges = [(u8, u8); 4];

#[inline(always)]
fn members<S: Simd, V: SimdInt<S, Element: Lane>>(units: V, ranges: Ranges) -> V::Mask {
    let span = |index: usize| -> Span { (ranges[index].0.into(), ranges[index].1.into()) };
    within(units, span(0))
        | within(units, span(1))
        | within(units, span(2))
        | within(units, span(3))
}

/// How many of the first 16 units are of the ranges, before any that is not.
#[inline(always)]
pub(crate) fn head_within<U: Lane>(units: &[U], ranges: Ranges) -> usize {
    let head = &units[..units.len().min(16)];
    short_bits(
        baseline(),
        head,
        #[inline(always)]
        |units| members(units, ranges),
    )
    .trailing_ones() as usize
}

/// The length of the whole vectors at the start that have only units of the ranges.
pub(crate) fn within_ranges<U: Lane>(units: &[U], ranges: Ranges) -> usize {
    dispatch!(simd => {
        let mut done = 0;
        while done + U::LANES <= units.len() {
            if !members(load(simd, units, done), ranges).all_true() {
                break;
            }
            done += U::LANES;
        }
        done
    })
}
