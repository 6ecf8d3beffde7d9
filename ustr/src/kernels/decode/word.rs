//! Decodes a word in one vector, with no branch on a length that cannot be predicted.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::padded::{pack, window};
use crate::kernels::lanes::padded_wide;
use crate::kernels::level::dispatch;

/// The most bytes of a word.
pub(crate) const MAX_LEN: usize = 32;

/// Gives the number of code points, and whether they are all Latin-1. `store` gets eight units at a
/// time, with their offset, and those after the text are garbage.
///
/// It refuses a longer text and one beyond UCS-2, and so does a machine that cannot shuffle.
#[inline(always)]
pub(crate) fn decode(
    bytes: &[u8],
    mut store: impl FnMut(usize, &[u16; 8]),
) -> Option<(usize, bool)> {
    if bytes.len() > MAX_LEN {
        return None;
    }
    dispatch!(simd => {
        let text = padded_wide(simd, bytes);
        if text.simd_ge(0xf0).any_true() {
            return None;
        }
        let count = pack::<_, u16>(
            window(u8x32::splat(simd, 0), text),
            bytes.len(),
            #[inline(always)]
            |at, words, _| store(at, &words.into()),
        );
        Some((count, text.simd_lt(0xc4).all_true()))
    }, else None)
}
