//! The loops that only text stored as bytes needs.

pub(crate) mod hex;
pub(crate) mod reorder;
mod sink;
pub(crate) mod step;
#[cfg(test)]
mod tests;
pub(crate) mod translate;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

pub(crate) use sink::with_capacity;

use super::lanes::padded_vector;

/// The first 16 bytes, with zeros for any that are missing.
#[inline(always)]
fn first_16<S: Simd>(simd: S, bytes: &[u8]) -> u8x16<S> {
    match bytes.first_chunk::<16>() {
        Some(block) => u8x16::from_slice(simd, block),
        None => padded_vector(simd, bytes),
    }
}

/// The first 32 bytes, with zeros for any that are missing, and a bit for each that is there.
#[inline(always)]
fn first_32<S: Simd>(simd: S, bytes: &[u8]) -> (u8x32<S>, u32) {
    if let Some(block) = bytes.first_chunk::<32>() {
        return (u8x32::from_slice(simd, block), u32::MAX);
    }
    let high = bytes.get(16..).unwrap_or_default();
    (first_16(simd, bytes).combine(first_16(simd, high)), (1 << bytes.len()) - 1)
}

/// `table[index]` for each index below 16.
#[inline(always)]
fn look_up<S: Simd>(table: &[u8; 16], indices: u8x32<S>) -> u8x32<S> {
    u8x32::block_splat(u8x16::from_slice(indices.token(), table)).swizzle_dyn_within_blocks(indices)
}
