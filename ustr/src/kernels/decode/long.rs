//! The loops for long UTF-8, on the machine's widest vectors.

use core::mem::MaybeUninit;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::blocks::{self, BLOCK, STRIDE, high_bits};
use super::store::Store;
use super::{Lanes, Spare, Target, decode_block, decode_blocks, fill};
use crate::kernels::level::{dispatch, widest};

/// The length from which these loops pay.
pub(super) const MIN_LEN: usize = 2 * STRIDE;

/// Copies ASCII while checking it, up to the first other byte. Also gives that byte's offset.
pub(crate) fn copy_while_ascii<T: Target>(bytes: &[u8], target: T) -> (T::Output, usize) {
    let mut len = 0;
    let output = fill!(target, (bytes.len(), 0), |out| {
        len = dispatch!(simd => copy_ascii_with(simd, bytes, out));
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
        if high_bits(simd, block) != 0 {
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

pub(super) fn decode<U: Store>(simd: impl Simd, bytes: &[u8], out: &mut [MaybeUninit<U>]) -> usize {
    widest!(simd, simd => decode_with(simd, bytes, out))
}

#[inline(always)]
pub(super) fn decode_with<S: Simd, U: Store>(
    simd: S,
    bytes: &[u8],
    out: &mut [MaybeUninit<U>],
) -> usize {
    let (mut at, mut count) = (BLOCK, decode_block(blocks::first(simd, bytes), 0, out));
    while let (Some(input), Some(window)) =
        (bytes[at - 3..].first_chunk::<{ 3 + STRIDE }>(), out[count..].first_chunk_mut::<STRIDE>())
    {
        at += STRIDE;
        let stride = input.last_chunk().expect("it is longer");
        if high_bits(simd, stride) == 0 {
            widen(simd, stride, window);
            count += STRIDE;
            continue;
        }
        let mut kept = 0;
        for start in (0..STRIDE).step_by(S::u8s::LEN) {
            let lanes = Lanes::decode::<U>(blocks::window(simd, &input[start..]));
            U::store_lanes::<S>(lanes, &mut window[kept..]);
            kept += lanes.count();
        }
        count += kept;
    }
    count + decode_blocks(simd, bytes, at, &mut out[count..])
}
