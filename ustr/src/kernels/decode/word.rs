//! Decodes a word in one vector, with no branch on a length that cannot be predicted.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::Lanes;
use super::words::{keep, widened};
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
        let Lanes { planes: [low, high, _], ends } =
            Lanes::decode::<u16>(super::padded::window(u8x32::splat(simd, 0), text));
        let ends = ends.to_bitmask() & ((1 << bytes.len()) - 1);
        // All is packed before the first store, because a load would wait for that store's address.
        let mut packed = widened(low, high);
        for (group, words) in packed.iter_mut().enumerate() {
            *words = keep(*words, (ends >> (8 * group)) as u8);
        }
        for (group, words) in packed.into_iter().enumerate() {
            store((ends & ((1 << (8 * group)) - 1)).count_ones() as usize, &words.into());
        }
        Some((ends.count_ones() as usize, text.simd_lt(0xc4).all_true()))
    }, else None)
}
