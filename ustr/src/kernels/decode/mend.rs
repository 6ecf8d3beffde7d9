//! Locates the faults of invalid UTF-8 as Python delimits them, and replaces them.
//!
//! A stride's faults are found together as bits, so their number and mixture cost no branches.

use alloc::vec::Vec;
use core::ops::ControlFlow::{self, Break, Continue};
use core::ops::Range;

use fearless_simd::prelude::*;

use super::blocks::{STRIDE, high_bits};
use super::faults::wrong_pairs;
use crate::kernels::encode::encode_one;
use crate::kernels::level::dispatch;

/// The sequences and faults that start in a stride, except at its very end.
struct Stride<'a> {
    /// It is longer than `len`, so that copies can have a fixed size.
    bytes: &'a [u8; 2 * STRIDE],
    len: usize,
    /// The bytes that are in no whole sequence.
    invalid: u64,
    /// The bytes that belong with the one before them, in a sequence or in a fault.
    joined: u64,
}

impl<'a> Stride<'a> {
    #[inline(always)]
    fn new<S: Simd>(simd: S, bytes: &'a [u8; 2 * STRIDE]) -> Self {
        if high_bits(simd, &bytes[..STRIDE]) == 0 {
            return Stride { bytes, len: STRIDE, invalid: 0, joined: 0 };
        }
        let [mut high, mut from_c0, mut from_e0, mut from_f0, mut fits_next] = [0; 5];
        for at in (0..STRIDE).step_by(S::u8s::LEN) {
            let this = S::u8s::from_slice(simd, &bytes[at..][..S::u8s::LEN]);
            let next = S::u8s::from_slice(simd, &bytes[at + 1..][..S::u8s::LEN]);
            high |= this.cast_signed().simd_lt(0).to_bitmask() << at;
            from_c0 |= this.simd_ge(0xc0).to_bitmask() << at;
            from_e0 |= this.simd_ge(0xe0).to_bitmask() << at;
            from_f0 |= this.simd_ge(0xf0).to_bitmask() << at;
            fits_next |= wrong_pairs(this, next).simd_eq(0).to_bitmask() << at;
        }
        // The leads whose first two, three and four bytes are right.
        let continuations = high & !from_c0;
        let two = from_c0 & fits_next;
        let three = two & from_e0 & continuations >> 2;
        let four = three & from_f0 & continuations >> 3;
        // The leads of whole sequences of three bytes or more, and of any length.
        let long = three & !from_f0 | four;
        let whole = two & !from_e0 | long;

        let joined = two << 1 | three << 2 | four << 3;
        let len = STRIDE - 3 + (joined >> (STRIDE - 3)).trailing_ones() as usize;
        let invalid = high & !(whole | whole << 1 | long << 2 | four << 3);
        Stride { bytes, len, invalid: invalid & u64::MAX >> (STRIDE - len), joined }
    }
}

/// Visits the strides, each with its offset.
#[inline(always)]
fn each_stride<S: Simd, T>(
    simd: S,
    bytes: &[u8],
    mut visit: impl FnMut(usize, Stride<'_>) -> ControlFlow<T>,
) -> ControlFlow<T> {
    let mut at = 0;
    while at < bytes.len() {
        let mut padded;
        let input = match bytes[at..].first_chunk() {
            Some(input) => input,
            None => {
                padded = [0; 2 * STRIDE];
                padded[..bytes.len() - at].copy_from_slice(&bytes[at..]);
                &padded
            }
        };
        let stride = Stride::new(simd, input);
        let len = stride.len.min(bytes.len() - at);
        visit(at, Stride { len, ..stride })?;
        at += len;
    }
    Continue(())
}

/// The first fault. A surrogate's lead is one, and so is a sequence that the end cuts.
pub(crate) fn first_fault(bytes: &[u8]) -> Option<Range<usize>> {
    dispatch!(simd => first_fault_with(simd, bytes))
}

#[inline(always)]
pub(super) fn first_fault_with<S: Simd>(simd: S, bytes: &[u8]) -> Option<Range<usize>> {
    each_stride(
        simd,
        bytes,
        #[inline(always)]
        |at, Stride { invalid, joined, .. }| {
            if invalid == 0 {
                return Continue(());
            }
            let lane = invalid.trailing_zeros() as usize;
            Break(at + lane..at + lane + 1 + (joined >> lane >> 1).trailing_ones() as usize)
        },
    )
    .break_value()
}

/// What takes the place of invalid bytes.
#[derive(Clone, Copy)]
pub(crate) enum StandIn {
    Nothing,
    EachFault(u16),
    /// The byte is added to this code point, whose low byte is zero.
    EachByte(u16),
}

/// A copy of `bytes` with `stand_in` for its faults.
pub(crate) fn mend(bytes: &[u8], stand_in: StandIn) -> Vec<u8> {
    dispatch!(simd => mend_with(simd, bytes, stand_in))
}

#[inline(always)]
pub(super) fn mend_with<S: Simd>(simd: S, bytes: &[u8], stand_in: StandIn) -> Vec<u8> {
    /// Three bytes for each byte, and what a copy may write after them.
    const ROOM: usize = 4 * STRIDE;
    let (base, kept_bits, all, if_first) = match stand_in {
        StandIn::Nothing => (0, 0, 0, 0),
        StandIn::EachFault(code_point) => (code_point, 0, 0, u64::MAX),
        StandIn::EachByte(base) => (base, 0xff, u64::MAX, 0),
    };
    let mut out = Vec::with_capacity(bytes.len() + bytes.len() / 8 + ROOM);
    _ = each_stride::<S, ()>(
        simd,
        bytes,
        #[inline(always)]
        |_, Stride { bytes, len, mut invalid, joined }| {
            out.reserve(ROOM);
            let room = &mut out.spare_capacity_mut()[..ROOM];
            let replaced = all | if_first & !joined;
            let (mut read, mut written) = (0, 0);
            loop {
                room[written..][..STRIDE].write_copy_of_slice(&bytes[read..][..STRIDE]);
                if invalid == 0 {
                    break;
                }
                let lane = invalid.trailing_zeros() as usize;
                let (pattern, width) =
                    encode_one((base | u16::from(bytes[lane] & kept_bits)).into());
                written += lane - read;
                room[written..][..4].write_copy_of_slice(&pattern);
                written += width * (replaced >> lane & 1) as usize;
                (read, invalid) = (lane + 1, invalid & (invalid - 1));
            }
            // SAFETY: each write starts where the counted bytes end, and no more is counted than it
            // covers. Zeros pad the input, so no invalid byte lies beyond `len`.
            unsafe { out.set_len(out.len() + written + len - read) };
            Continue(())
        },
    );
    out
}
