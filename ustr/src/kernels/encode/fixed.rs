//! Units to encodings whose own units have `N` bytes: ASCII, Latin-1, UTF-16 and UTF-32.
//!
//! The loops have no branches, so the compiler vectorises them for each level.

use alloc::vec::Vec;

use super::{Source, WINDOW, estimate, is_surrogate, pairs};
use crate::kernels::level::dispatch;
use crate::kernels::unit::union;

const BLOCK: usize = 64;

/// The low `N` bytes of `value`.
#[inline(always)]
pub(crate) fn to_bytes<const N: usize, const BIG: bool>(value: u32) -> [u8; N] {
    let mut bytes = [0; N];
    match (N, BIG) {
        (2, true) => bytes.copy_from_slice(&(value as u16).to_be_bytes()),
        (4, true) => bytes.copy_from_slice(&value.to_be_bytes()),
        _ => bytes.copy_from_slice(&value.to_le_bytes()[..N]),
    }
    bytes
}

/// Whether any of the units is a surrogate.
pub(crate) fn has_surrogate<U: Source>(units: &[U]) -> bool {
    size_of::<U>() > 1 && dispatch!(_ => any(units, is_surrogate))
}

#[inline(always)]
fn any<U: Source>(units: &[U], test: impl Fn(u32) -> bool) -> bool {
    let mut found = U::default();
    for &unit in units {
        found = U::truncate(found.into() | if test(unit.into()) { !0 } else { 0 });
    }
    found != U::default()
}

/// Whether any unit is a surrogate, or above a `MAX` that is all ones.
#[inline(always)]
fn has_refused<U: Source, const MAX: u32>(units: &[U]) -> bool {
    if MAX < 0xd800 { union(units) > MAX } else { any(units, is_surrogate) }
}

/// Room that is likely to hold `units`, in an encoding whose own have `width` bytes.
#[inline]
pub(crate) fn room_for<U: Source>(units: &[U], width: usize) -> usize {
    let pairs = match (size_of::<U>(), width) {
        (4, 2) if units.len() < BLOCK => units.len() + WINDOW / 2,
        (4, 2) => WINDOW / 2 + dispatch!(_ => estimate(units, |c| u16::from(c > 0xffff))),
        _ => 0,
    };
    (units.len() + pairs) * width
}

/// Appends units up to the first that is a surrogate or above `MAX`, and gives their number.
pub(crate) fn append<U: Source, const N: usize, const BIG: bool, const MAX: u32>(
    units: &[U],
    out: &mut Vec<u8>,
) -> usize {
    if N == 2 && size_of::<U>() == 4 {
        return dispatch!(simd => pairs::append::<_, U, BIG>(simd, units, out));
    }
    let is_refused = |c: u32| if MAX < 0xd800 { c > MAX } else { is_surrogate(c) };
    dispatch!(_ => {
        if size_of::<U>() == 1 && MAX >= 0xff {
            append_block::<U, N, BIG>(units, out);
            return units.len();
        }
        let (blocks, rest) = units.as_chunks::<BLOCK>();
        let mut done = 0;
        for block in blocks {
            if has_refused::<U, MAX>(block) {
                break;
            }
            // Loading them all first shows the compiler that no store changes them.
            append_block::<U, N, BIG>(&{ *block }, out);
            done += BLOCK;
        }
        let mut last = &units[done..];
        if last.len() > rest.len() || has_refused::<U, MAX>(rest) {
            last = &last[..last.iter().take_while(|&&unit| !is_refused(unit.into())).count()];
        }
        append_block::<U, N, BIG>(last, out);
        done + last.len()
    })
}

#[inline(always)]
fn append_block<U: Source, const N: usize, const BIG: bool>(block: &[U], out: &mut Vec<u8>) {
    let len = block.len() * N;
    out.reserve(len);
    let slots = out.spare_capacity_mut()[..len].as_chunks_mut::<N>().0;
    for (slot, &unit) in slots.iter_mut().zip(block) {
        slot.write_copy_of_slice(&to_bytes::<N, BIG>(unit.into()));
    }
    // SAFETY: `len` more bytes have been initialised.
    unsafe { out.set_len(out.len() + len) };
}
