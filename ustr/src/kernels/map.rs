//! Copying units through a function of each, in one pass.

use core::mem::MaybeUninit;

use fearless_simd::prelude::*;

use super::Unit;
use super::lanes::{Lane, padded_vector};
use super::level::{baseline, dispatch};
use super::short::unpadded;

/// A function of one unit. It gives ASCII for ASCII, or else [`widest`](Self::widest).
pub(crate) trait UnitMap: Copy {
    fn apply<S: Simd, V: SimdInt<S, Element: Lane>>(self, units: V) -> V;

    fn widest(self) -> u32 {
        0
    }
}

/// Turns one unit into another. Both fit the units that it is used on.
#[derive(Clone, Copy)]
pub(crate) struct Swap(pub(crate) u32, pub(crate) u32);

impl UnitMap for Swap {
    #[inline(always)]
    fn apply<S: Simd, V: SimdInt<S, Element: Lane>>(self, units: V) -> V {
        let new = V::splat(units.token(), Unit::truncate(self.1));
        units.simd_eq(V::Element::truncate(self.0)).select(new, units)
    }

    fn widest(self) -> u32 {
        self.1
    }
}

/// Fills `out` with the bytes of the mapped units. Says whether all of `units` are ASCII.
#[inline(always)]
pub(crate) fn copy<U: Lane>(units: &[U], out: &mut [MaybeUninit<u8>], map: impl UnitMap) -> bool {
    #[inline(never)]
    fn long<U: Lane>(units: &[U], out: &mut [MaybeUninit<u8>], map: impl UnitMap) -> bool {
        dispatch!(simd => by_vectors::<_, U::Vector<_>>(simd, units, out, map))
    }
    assert_eq!(size_of_val(units), out.len());
    match out.len() {
        128.. => long(units, out, map),
        16.. => by_vectors::<_, U::Narrow<_>>(baseline(), units, out, map),
        _ => {
            let ([new, _], is_ascii) = short(units, map);
            unpadded(bytemuck::cast::<_, [u64; 2]>(new).map(u64::from_le), out);
            is_ascii
        }
    }
}

/// As [`copy`], for fewer than 32 bytes. What follows them in the result is garbage.
#[inline(always)]
pub(crate) fn short<U: Lane>(units: &[U], map: impl UnitMap) -> ([[u8; 16]; 2], bool) {
    let simd = baseline();
    let [first, second] = match units.split_at_checked(16 / size_of::<U>()) {
        Some((first, rest)) => [U::Narrow::from_slice(simd, first), padded_vector(simd, rest)],
        None => [padded_vector(simd, units), padded_vector::<_, U>(simd, &[])],
    };
    let halves = [map.apply(first).to_bytes().into(), map.apply(second).to_bytes().into()];
    (halves, (first | second).simd_lt(U::truncate(0x80)).all_true())
}

/// There is at least one vector of units.
#[inline(always)]
fn by_vectors<S: Simd, V: SimdInt<S, Element: Lane>>(
    simd: S,
    units: &[V::Element],
    out: &mut [MaybeUninit<u8>],
    map: impl UnitMap,
) -> bool {
    let size = V::LEN * size_of::<V::Element>();
    let (mut union, last) = (V::from_slice(simd, &units[units.len() - V::LEN..]), out.len() - size);
    out[last..].write_copy_of_slice(map.apply(union).to_bytes().as_slice());
    for (old, new) in units.chunks_exact(V::LEN).zip(out.chunks_exact_mut(size)) {
        let old = V::from_slice(simd, old);
        new.write_copy_of_slice(map.apply(old).to_bytes().as_slice());
        union |= old;
    }
    union.simd_lt(V::Element::truncate(0x80)).all_true()
}
