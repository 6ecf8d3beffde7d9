//! Reads and writes every so many units, from either end.

use fearless_simd::prelude::*;

use super::lanes::Lane;
use super::level::dispatch;

/// Fills `out` with every `step`th unit, from the end if `step` is negative. It has room for just those.
#[inline(always)]
pub(crate) fn pick<U: Lane>(units: &[U], step: isize, out: &mut [U]) {
    let stride = step.unsigned_abs();
    if matches!(step, -1 | 2) && units.len() >= stride * 16 / size_of::<U>() {
        return dispatch!(simd => by_vectors::<_, U::Narrow<_>>(simd, units, step, out));
    }
    offsets(units.len(), step).zip(out).for_each(|(at, slot)| *slot = units[at]);
}

/// The reverse of [`pick`]. The first and the last byte of `out` are among those that it sets.
pub(crate) fn place(bytes: &[u8], step: isize, out: &mut [u8]) {
    match step {
        -1 => pick(bytes, step, out),
        2 => {
            let (pairs, last) = out.as_chunks_mut::<2>();
            // Whole pairs are stored, so that the loop is one of vectors.
            for (pair, &byte) in pairs.iter_mut().zip(bytes) {
                *pair = (u16::from_le_bytes(*pair) & 0xff00 | u16::from(byte)).to_le_bytes();
            }
            last.copy_from_slice(&bytes[pairs.len()..]);
        }
        _ => offsets(out.len(), step).zip(bytes).for_each(|(at, &byte)| out[at] = byte),
    }
}

/// It goes on past the other end.
#[inline(always)]
fn offsets(len: usize, step: isize) -> impl Iterator<Item = usize> {
    let first = if step < 0 { len.wrapping_sub(1) } else { 0 };
    core::iter::successors(Some(first), move |at| Some(at.wrapping_add_signed(step)))
}

/// The step is -1 or 2, and there are units enough for one vector of results.
#[inline(always)]
fn by_vectors<S: Simd, V: SimdInt<S, Element: Lane>>(
    simd: S,
    units: &[V::Element],
    step: isize,
    out: &mut [V::Element],
) {
    // The last vector overlaps the one before it.
    if step < 0 {
        for (old, new) in units.rchunks_exact(V::LEN).zip(out.chunks_exact_mut(V::LEN)) {
            V::from_slice(simd, old).reverse().store_slice(new);
        }
        return V::from_slice(simd, &units[..V::LEN])
            .reverse()
            .store_slice(&mut out[units.len() - V::LEN..]);
    }
    for (old, new) in units.chunks_exact(2 * V::LEN).zip(out.chunks_exact_mut(V::LEN)) {
        halved::<S, V>(simd, old).store_slice(new);
    }
    let last = units.len() / 2 - V::LEN;
    halved::<S, V>(simd, &units[2 * last..][..2 * V::LEN]).store_slice(&mut out[last..][..V::LEN]);
    out[out.len() - 1] = units[(units.len() - 1) & !1];
}

/// The even units of two vectors.
#[inline(always)]
fn halved<S: Simd, V: SimdInt<S, Element: Lane>>(simd: S, units: &[V::Element]) -> V {
    let (low, high) = units.split_at(V::LEN);
    V::from_slice(simd, low).deinterleave(V::from_slice(simd, high)).0
}
