//! The loops for long UTF-8, on the machine's widest vectors.

use core::mem::MaybeUninit;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32, u8x64};

use super::store::Store;
use super::{BLOCK, Lanes, Spare, Target, decode_blocks, fill, measure_blocks, starts_code_point};
use crate::kernels::level;

/// How many bytes are tested for ASCII at once.
const STRIDE: usize = 64;

/// How many bytes are validated at once.
const SEGMENT: usize = 8192;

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
pub(super) fn copy_ascii_with<S: Simd, U: Store>(
    simd: S,
    bytes: &[u8],
    out: &mut [MaybeUninit<U>],
) -> usize {
    let mut len = 0;
    for (block, window) in bytes.as_chunks::<MIN_LEN>().0.iter().zip(out.as_chunks_mut().0) {
        if !is_ascii(simd, block) {
            break;
        }
        widen(simd, block, window);
        len += MIN_LEN;
    }
    for &byte in bytes[len..].iter().take_while(|byte| byte.is_ascii()) {
        out[len].write(U::truncate(byte.into()));
        len += 1;
    }
    len
}

#[inline(always)]
fn widen<S: Simd, U: Store, const N: usize>(
    simd: S,
    bytes: &[u8; N],
    out: &mut [MaybeUninit<U>; N],
) {
    for at in (0..N).step_by(32) {
        U::store_ascii(u8x32::from_slice(simd, &bytes[at..][..32]), &mut out[at..]);
    }
}

/// [`measure`] for bytes that may not be UTF-8. Surrogates are invalid here.
pub(super) fn validate(bytes: &[u8]) -> Option<(usize, u8)> {
    dispatch!(level(), simd => validate_with(simd, bytes))
}

#[inline(always)]
pub(super) fn validate_with<S: Simd>(simd: S, mut bytes: &[u8]) -> Option<(usize, u8)> {
    let mut room = Gathered([[0; STRIDE]; _]);
    let (mut count, mut max, mut is_dense) = (bytes.len(), 0, false);
    while !bytes.is_empty() {
        let is_boundary = |&at: &usize| bytes.get(at).is_none_or(|&byte| starts_code_point(byte));
        let end = (SEGMENT - 3..=SEGMENT).rfind(is_boundary)?;
        let mut segment;
        (segment, bytes) = bytes.split_at(end.min(bytes.len()));
        if !is_dense || bytes.is_empty() {
            segment = gather(simd, segment, &mut room);
        }
        simdutf8::basic::from_utf8(segment).ok()?;
        let (starts, largest) = measure_with(simd, segment);
        let continuations = segment.len() - starts;
        (count, max, is_dense) =
            (count - continuations, max.max(largest), continuations > SEGMENT / 8);
    }
    Some((count, max))
}

#[repr(align(64))]
struct Gathered([[u8; STRIDE]; SEGMENT / STRIDE + 1]);

/// Copies a segment without the ASCII that has no bearing on its validity, and pads it.
///
/// In most text, whether a stride is ASCII cannot be predicted. This has no such branch.
#[inline(always)]
fn gather<'a, S: Simd>(simd: S, segment: &[u8], Gathered(room): &'a mut Gathered) -> &'a [u8] {
    let (strides, rest) = segment.as_chunks::<STRIDE>();
    let (mut kept, mut open) = (0, 0);
    for stride in strides {
        let stride = u8x64::from_slice(simd, stride);
        let high_bits = stride.cast_signed().simd_lt(0).to_bitmask();
        stride.store_slice(&mut room[kept % (SEGMENT / STRIDE)]);
        // ASCII stays where it might cut a sequence short.
        kept += usize::from(high_bits | open != 0);
        open = high_bits >> (STRIDE - 1);
    }
    room[kept] = [0; STRIDE];
    room[kept][..rest.len()].copy_from_slice(rest);
    room[..=kept].as_flattened()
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

pub(super) fn decode<U: Store>(bytes: &[u8], out: &mut [MaybeUninit<U>]) -> usize {
    dispatch!(level(), simd => decode_with(simd, bytes, out))
}

#[inline(always)]
pub(super) fn decode_with<S: Simd, U: Store>(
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
            widen(simd, stride, window);
            count += STRIDE;
            continue;
        }
        let mut kept = 0;
        for start in (0..STRIDE).step_by(S::u8s::LEN) {
            let lanes = Lanes::decode::<U>(
                #[inline(always)]
                |back| S::u8s::from_slice(simd, &input[start + 3 - back..][..S::u8s::LEN]),
            );
            U::store_lanes::<S>(lanes, &mut window[kept..]);
            kept += lanes.count();
        }
        count += kept;
    }
    count + decode_blocks(simd, bytes, at, &mut out[count..])
}
