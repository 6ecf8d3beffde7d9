//! The loops for long UTF-8, on the machine's widest vectors.

use core::mem::MaybeUninit;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x16};

use super::{BLOCK, Spare, Target, decode_blocks, fill, measure_blocks, planes, starts_code_point};
use crate::kernels::{Unit, level};

/// How many bytes are tested for ASCII at once.
const STRIDE: usize = 64;

/// The length from which these loops pay.
pub(super) const MIN_LEN: usize = 2 * STRIDE;

#[inline(always)]
fn is_ascii<S: Simd>(simd: S, bytes: &[u8]) -> bool {
    let mut bits = S::u8s::splat(simd, 0);
    for vector in bytes.chunks_exact(S::u8s::LEN) {
        bits |= S::u8s::from_slice(simd, vector);
    }
    !bits.cast_signed().simd_lt(0).any_true()
}

/// Copies ASCII while checking it, up to the first other byte. Also gives that byte's offset.
pub(crate) fn copy_while_ascii<T: Target>(bytes: &[u8], target: T) -> (T::Output, usize) {
    let mut len = 0;
    let output = fill!(target, (bytes.len(), 0), |out| {
        len = dispatch!(level(), simd => copy_ascii_with(simd, bytes, out));
        len
    });
    (output, len)
}

#[inline(always)]
pub(super) fn copy_ascii_with<S: Simd, U: Unit>(
    simd: S,
    bytes: &[u8],
    out: &mut [MaybeUninit<U>],
) -> usize {
    let mut len = 0;
    for (block, window) in bytes.as_chunks::<MIN_LEN>().0.iter().zip(out.as_chunks_mut().0) {
        if !is_ascii(simd, block) {
            break;
        }
        widen(block, window);
        len += MIN_LEN;
    }
    for &byte in bytes[len..].iter().take_while(|byte| byte.is_ascii()) {
        out[len].write(U::truncate(byte.into()));
        len += 1;
    }
    len
}

#[inline(always)]
fn widen<U: Unit, const N: usize>(bytes: &[u8; N], out: &mut [MaybeUninit<U>; N]) {
    // Loading them all first shows the compiler that no store changes them.
    for (slot, byte) in out.iter_mut().zip(&{ *bytes }) {
        slot.write(U::truncate((*byte).into()));
    }
}

/// [`measure`] for bytes that may not be UTF-8. Surrogates are invalid here.
pub(super) fn validate(bytes: &[u8]) -> Option<(usize, u8)> {
    dispatch!(level(), simd => validate_with(simd, bytes))
}

/// In most text, whether a stride is ASCII is a branch that cannot be predicted. So the other
/// strides are gathered without one, and only they are validated and measured.
#[inline(always)]
pub(super) fn validate_with<S: Simd>(simd: S, mut bytes: &[u8]) -> Option<(usize, u8)> {
    const STRIDES: usize = 128;
    let mut gathered = [[0; STRIDE]; STRIDES + 1];
    let (mut count, mut max) = (bytes.len(), 0);
    while !bytes.is_empty() {
        let is_boundary = |&at: &usize| bytes.get(at).is_none_or(|&byte| starts_code_point(byte));
        let end = (STRIDES * STRIDE - 3..=STRIDES * STRIDE).rfind(is_boundary)?;
        let (strides, rest) = bytes[..end.min(bytes.len())].as_chunks::<STRIDE>();
        bytes = bytes.get(end..).unwrap_or_default();

        let (mut kept, mut is_open) = (0, false);
        for stride in strides {
            gathered[kept % STRIDES] = *stride;
            // ASCII stays where it might cut a sequence short.
            kept += usize::from(is_open | !is_ascii(simd, stride));
            is_open = !stride[STRIDE - 1].is_ascii();
        }
        gathered[kept] = [0; STRIDE];
        gathered[kept][..rest.len()].copy_from_slice(rest);
        let gathered = gathered[..=kept].as_flattened();
        simdutf8::basic::from_utf8(gathered).ok()?;
        let (starts, largest) = measure_with(simd, gathered);
        (count, max) = (count - (gathered.len() - starts), max.max(largest));
    }
    Some((count, max))
}

/// The number of code points, and the largest byte.
pub(super) fn measure(bytes: &[u8]) -> (usize, u8) {
    dispatch!(level(), simd => measure_with(simd, bytes))
}

#[inline(always)]
pub(super) fn measure_with<S: Simd>(simd: S, bytes: &[u8]) -> (usize, u8) {
    let (body, rest) = bytes.split_at((bytes.len() - BLOCK) / STRIDE * STRIDE);
    let (mut count, max_of_rest) = measure_blocks(simd, rest);
    let mut max = S::u8s::splat(simd, max_of_rest);
    for stride in body.as_chunks::<STRIDE>().0 {
        let mut starts = 0;
        for (index, vector) in stride.chunks_exact(S::u8s::LEN).enumerate() {
            let vector = S::u8s::from_slice(simd, vector);
            starts |= vector.cast_signed().simd_gt(-0x41).to_bitmask() << (index * S::u8s::LEN);
            max = max.max(vector);
        }
        count += starts.count_ones() as usize;
    }
    (count, max.reduce_max())
}

pub(super) fn decode<U: Unit>(bytes: &[u8], out: &mut [MaybeUninit<U>]) -> usize {
    dispatch!(level(), simd => decode_with(simd, bytes, out))
}

#[inline(always)]
pub(super) fn decode_with<S: Simd, U: Unit>(
    simd: S,
    bytes: &[u8],
    out: &mut [MaybeUninit<U>],
) -> usize {
    let (mut at, mut count) = (BLOCK, decode_blocks(simd, &bytes[..BLOCK], 0, out));
    while let (Some(input), Some(window)) =
        (bytes[at - 3..].first_chunk::<{ 3 + STRIDE }>(), out[count..].first_chunk_mut::<STRIDE>())
    {
        at += STRIDE;
        let stride = input.last_chunk().expect("it is longer");
        if is_ascii(simd, stride) {
            widen(stride, window);
            count += STRIDE;
            continue;
        }
        let mut kept = 0;
        for start in (0..STRIDE).step_by(S::u8s::LEN) {
            let (more, planes) = planes::<S, S::u8s, U>(
                #[inline(always)]
                |back| S::u8s::from_slice(simd, &input[start + 3 - back..][..S::u8s::LEN]),
            );
            let slots = window[kept..][..S::u8s::LEN].as_chunks_mut().0;
            for (part, slot) in slots.iter_mut().enumerate() {
                U::store_planes(
                    #[inline(always)]
                    |plane| u8x16::from_slice(simd, &planes[plane].as_slice()[16 * part..][..16]),
                    slot,
                );
            }
            kept += more;
        }
        count += kept;
    }
    count + decode_blocks(simd, bytes, at, &mut out[count..])
}
