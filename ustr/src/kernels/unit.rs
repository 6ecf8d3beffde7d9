use core::hash::Hash;
use core::mem::MaybeUninit;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u16x8, u32x4, u64x2};

use super::level::{baseline, dispatch};
use super::short::padded;

/// What one code point is stored in: `u8`, `u16` or `u32`.
pub(crate) trait Unit: Copy + Default + Ord + Hash + Into<u32> + bytemuck::Pod {
    /// Keeps the low bits of a code point.
    fn truncate(code_point: u32) -> Self;

    /// Stores 16 code points, given as their low, middle and high bytes.
    /// A plane that the unit has no room for is never asked for.
    fn store_planes<S: Simd>(plane: impl Fn(usize) -> u8x16<S>, out: &mut [MaybeUninit<Self>; 16]);
}

impl Unit for u8 {
    #[inline(always)]
    fn truncate(code_point: u32) -> Self {
        code_point as u8
    }

    #[inline(always)]
    fn store_planes<S: Simd>(plane: impl Fn(usize) -> u8x16<S>, out: &mut [MaybeUninit<u8>; 16]) {
        out.write_copy_of_slice(plane(0).as_slice());
    }
}

impl Unit for u16 {
    #[inline(always)]
    fn truncate(code_point: u32) -> Self {
        code_point as u16
    }

    #[inline(always)]
    fn store_planes<S: Simd>(plane: impl Fn(usize) -> u8x16<S>, out: &mut [MaybeUninit<u16>; 16]) {
        let [first, second] = join_bytes(plane(0), plane(1));
        out[..8].write_copy_of_slice(first.as_slice());
        out[8..].write_copy_of_slice(second.as_slice());
    }
}

impl Unit for u32 {
    #[inline(always)]
    fn truncate(code_point: u32) -> Self {
        code_point
    }

    #[inline(always)]
    fn store_planes<S: Simd>(plane: impl Fn(usize) -> u8x16<S>, out: &mut [MaybeUninit<u32>; 16]) {
        let top = plane(2);
        let (low, high) =
            (join_bytes(plane(0), plane(1)), join_bytes(top, u8x16::splat(top.token(), 0)));
        for half in 0..2 {
            store_joined(low[half], high[half], &mut out[half * 8..]);
        }
    }
}

#[inline(always)]
pub(super) fn join_bytes<S: Simd>(low: u8x16<S>, high: u8x16<S>) -> [u16x8<S>; 2] {
    let (first, second) = in_memory_order(low, high);
    let (first, second) = first.interleave(second);
    [first.bitcast(), second.bitcast()]
}

/// Stores eight code points, given as their low and high words.
#[inline(always)]
pub(super) fn store_joined<S: Simd>(low: u16x8<S>, high: u16x8<S>, out: &mut [MaybeUninit<u32>]) {
    let (first, second) = in_memory_order(low, high);
    let (first, second) = first.interleave(second);
    out[..4].write_copy_of_slice(first.bitcast::<u32x4<S>>().as_slice());
    out[4..8].write_copy_of_slice(second.bitcast::<u32x4<S>>().as_slice());
}

#[inline(always)]
fn in_memory_order<T>(low: T, high: T) -> (T, T) {
    if cfg!(target_endian = "little") { (low, high) } else { (high, low) }
}

/// From this many units on, wider vectors repay the call that chooses them.
const LONG: usize = 256;

/// Fills `out` with `units`, widened or narrowed. The lengths must be equal.
#[inline]
pub(crate) fn convert<From: Unit, To: Unit>(units: &[From], out: &mut [MaybeUninit<To>]) {
    #[inline(always)]
    fn each<From: Unit, To: Unit>(units: &[From], out: &mut [MaybeUninit<To>]) {
        for (slot, &unit) in out.iter_mut().zip(units) {
            slot.write(To::truncate(unit.into()));
        }
    }
    assert_eq!(units.len(), out.len());
    match size_of::<From>() != size_of::<To>() && units.len() >= LONG {
        true => dispatch!(_ => each(units, out)),
        false => each(units, out),
    }
}

/// Copies 64 bytes or more to room of their length.
///
/// From 2 KiB on, glibc copies by `rep movsb`. Zen 3 takes several times as long for that where the
/// two addresses are nearly a whole number of pages apart, as those of two long texts are.
#[inline(never)]
pub(crate) fn copy_by_vectors(bytes: &[u8], out: &mut [MaybeUninit<u8>]) {
    assert_eq!(bytes.len(), out.len());
    dispatch!(simd => {
        let (last, skew) = (bytes.len() - 64, out.as_ptr().addr().wrapping_neg() % 64);
        for at in [0, last] {
            out[at..][..64].write_copy_of_slice(&bytes[at..][..64]);
        }
        // Between those the stores are aligned. Were it not for the OR, this would become `memcpy`.
        let zero = u8x32::splat(simd, core::hint::black_box(0));
        for (from, to) in bytes[skew..].as_chunks::<32>().0.iter().zip(out[skew..].as_chunks_mut::<32>().0) {
            to.write_copy_of_slice((u8x32::from_slice(simd, from) | zero).as_slice());
        }
    });
}

/// Copies 32 bytes or more to room of their length, and says whether they are ASCII.
#[inline(always)]
pub(crate) fn copy_and_test(bytes: &[u8], out: &mut [MaybeUninit<u8>]) -> bool {
    let mut bits = u8x16::splat(baseline(), 0);
    let mut copy = |bytes: &[u8], out: &mut [MaybeUninit<u8>]| {
        for (block, slots) in bytes.as_chunks::<16>().0.iter().zip(out.as_chunks_mut::<16>().0) {
            let block = u8x16::from_slice(baseline(), block);
            slots.write_copy_of_slice(block.as_slice());
            bits |= block;
        }
    };
    let len = bytes.len();
    let out = &mut out[..len];
    if len < 128 {
        for at in [0, 32.min(len - 32), 64.min(len - 32), len - 32] {
            copy(&bytes[at..][..32], &mut out[at..][..32]);
        }
    } else {
        for (step, slots) in bytes.as_chunks::<128>().0.iter().zip(out.as_chunks_mut::<128>().0) {
            copy(step, slots);
        }
        copy(&bytes[len - 128..], &mut out[len - 128..]);
    }
    bits.simd_lt(0x80).all_true()
}

/// Whether a few of the units show that half of their width would not hold them all.
#[inline(always)]
pub(crate) fn is_plainly_wide<U: Unit>(units: &[U]) -> bool {
    let Some((&first, &last)) = units.first().zip(units.last()) else { return false };
    let sample: u32 = first.into() | units[units.len() / 2].into() | last.into();
    sample >> (4 * size_of::<U>()) != 0
}

/// The OR of the units, which is below a power of two if they all are. It takes its caller's vectors.
#[inline(always)]
pub(super) fn union<U: Unit>(units: &[U]) -> u32 {
    units.iter().fold(U::default(), |a, &b| U::truncate(a.into() | b.into())).into()
}

/// [`union`] for a text of any length. It may stop early once it has passed `enough`.
#[inline]
pub(crate) fn union_of_bits<U: Unit>(units: &[U], enough: u32) -> u32 {
    #[inline(never)]
    fn long<U: Unit>(units: &[U], enough: u32) -> u32 {
        dispatch!(_ => {
            let mut bits = 0;
            for block in units.chunks(LONG) {
                bits |= union(block);
                if bits > enough {
                    break;
                }
            }
            bits
        })
    }
    if units.len() >= LONG {
        return long(units, enough);
    }
    // Words that overlap leave no tail to take a unit at a time.
    let bytes: &[u8] = bytemuck::cast_slice(units);
    let [low, high] = match bytes.last_chunk::<16>() {
        Some(last) => {
            let load = |bytes: &[u8; 16]| u8x16::from_slice(baseline(), bytes);
            let all = bytes.as_chunks().0.iter().fold(load(last), |all, next| all | load(next));
            all.bitcast::<u64x2<_>>().into()
        }
        None => padded(bytes).map(u64::to_le),
    };
    let halve =
        |word: u64, bits: usize| if bits < 8 * size_of::<U>() { word } else { word | word >> bits };
    U::truncate([32, 16, 8].into_iter().fold(low | high, halve) as u32).into()
}
