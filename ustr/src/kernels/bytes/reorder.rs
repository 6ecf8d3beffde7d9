//! Moves bytes within a buffer.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use crate::kernels::level::dispatch;

#[inline]
pub(crate) fn reverse(bytes: &mut [u8]) {
    if bytes.len() < 64 { reverse_short(bytes) } else { reverse_long(bytes) }
}

fn reverse_long(bytes: &mut [u8]) {
    dispatch!(simd => {
        let mut bytes = bytes;
        while bytes.len() >= 64 {
            let (first, rest) = bytes.split_at_mut(32);
            let (rest, last) = rest.split_at_mut(rest.len() - 32);
            let (low, high) = (u8x32::from_slice(simd, first), u8x32::from_slice(simd, last));
            high.reverse().store_slice(first);
            low.reverse().store_slice(last);
            bytes = rest;
        }
        reverse_short(bytes);
    });
}

#[inline(always)]
fn reverse_short(mut bytes: &mut [u8]) {
    while let (Some(&first), Some(&last)) = (bytes.first_chunk::<8>(), bytes.last_chunk::<8>()) {
        // Where the two words overlap, they agree.
        let len = bytes.len();
        bytes[..8].copy_from_slice(&u64::from_le_bytes(last).to_be_bytes());
        bytes[len - 8..].copy_from_slice(&u64::from_le_bytes(first).to_be_bytes());
        bytes = bytes.get_mut(8..len - 8).unwrap_or_default();
    }
    bytes.reverse();
}

/// Packs at the start all bytes but the first and every `stride`th after it.
pub(crate) fn drop_every(bytes: &mut [u8], stride: usize) {
    let (kept, mut from, mut to) = (stride - 1, 1, 0);
    while from < bytes.len() {
        let count = kept.min(bytes.len() - from);
        match bytes[from..].first_chunk::<16>() {
            _ if kept == 1 => bytes[to] = bytes[from],
            // A copy of a fixed size needs no call. Its excess must not reach what is yet to be read.
            Some(&block) if kept <= 16 && to + 16 <= from + stride => {
                bytes[to..][..16].copy_from_slice(&block);
            }
            _ => bytes.copy_within(from..from + count, to),
        }
        (from, to) = (from.saturating_add(stride), to + count);
    }
}
