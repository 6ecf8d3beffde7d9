//! Counts the code points of UTF-8 and finds its largest byte, which bounds the largest of them.
//! With `CHECK` the same pass validates it, and gives `None` for a fault or a surrogate.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::blocks::{self, BLOCK, STRIDE, Vector, Window};
use super::faults::faults;
use crate::kernels::level::widest;

/// How many strides are sorted at once.
const BATCH: usize = 128;

/// What has been seen so far.
struct Tally<V> {
    continuations: usize,
    max: V,
    faults: V,
}

impl<V> Tally<V> {
    #[inline(always)]
    fn new<S: Simd>(simd: S) -> Self
    where
        V: Vector<S>,
    {
        Tally { continuations: 0, max: V::splat(simd, 0), faults: V::splat(simd, 0) }
    }

    #[inline(always)]
    fn add<S: Simd, const CHECK: bool>(&mut self, window: Window<V>)
    where
        V: Vector<S>,
    {
        self.continuations += (window[0] & 0xc0).simd_eq(0x80).to_bitmask().count_ones() as usize;
        self.max = self.max.max(window[0]);
        if CHECK {
            self.faults |= faults(window);
        }
    }

    #[inline(always)]
    fn is_valid<S: Simd>(&self) -> bool
    where
        V: Vector<S>,
    {
        self.faults.simd_eq(0).all_true()
    }
}

/// Measures `bytes` a block at a time.
#[inline(always)]
pub(super) fn short<S: Simd, const CHECK: bool>(simd: S, bytes: &[u8]) -> Option<(usize, u8)> {
    finish::<S, CHECK>(Tally::new(simd), bytes, 0)
}

/// Adds the bytes from `start` on.
#[inline(always)]
fn finish<S: Simd, const CHECK: bool>(
    mut tally: Tally<u8x16<S>>,
    bytes: &[u8],
    start: usize,
) -> Option<(usize, u8)> {
    blocks::each(
        tally.max.token(),
        bytes,
        start,
        #[inline(always)]
        |window, _| tally.add::<S, CHECK>(window),
    );
    tally.is_valid().then_some((bytes.len() - tally.continuations, tally.max.reduce_max()))
}

/// Measures a block or more. For ASCII, the largest byte may come out too small.
pub(super) fn long<const CHECK: bool>(simd: impl Simd, bytes: &[u8]) -> Option<(usize, u8)> {
    widest!(simd, simd => long_with::<_, CHECK>(simd, bytes))
}

#[inline(always)]
pub(super) fn long_with<S: Simd, const CHECK: bool>(simd: S, bytes: &[u8]) -> Option<(usize, u8)> {
    let (mut body, mut at) = (Tally::<S::u8s>::new(simd), BLOCK);
    let mut places = [0; BATCH];
    while bytes.len() - at >= STRIDE {
        let strides = bytes[at..].as_chunks::<STRIDE>().0;
        let strides = &strides[..strides.len().min(BATCH)];
        // In most text, whether a stride is ASCII cannot be predicted. So the others are listed
        // without a branch, and with them any ASCII that might cut a sequence short.
        let (mut listed, mut before) = (0, bytes[at - 1]);
        for (index, stride) in strides.iter().enumerate() {
            places[listed % BATCH] = index as u8;
            listed += usize::from(blocks::high_bits(simd, stride) | u64::from(before >> 7) != 0);
            before = stride[STRIDE - 1];
        }
        for &index in &places[..listed] {
            let input = &bytes[at + usize::from(index) * STRIDE - 3..][..3 + STRIDE];
            for start in (0..STRIDE).step_by(S::u8s::LEN) {
                body.add::<S, CHECK>(blocks::window(simd, &input[start..]));
            }
        }
        if !body.is_valid() {
            return None;
        }
        at += strides.len() * STRIDE;
    }
    let mut ends = Tally::new(simd);
    (ends.continuations, ends.max) =
        (body.continuations, u8x16::splat(simd, body.max.reduce_max()));
    ends.add::<S, CHECK>(blocks::first(simd, bytes));
    finish::<S, CHECK>(ends, bytes, at)
}
