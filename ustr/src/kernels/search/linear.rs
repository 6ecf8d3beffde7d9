//! The search that is linear whatever the text.

use alloc::vec;

use crate::kernels::lanes::Lane;

/// Knuth-Morris-Pratt, on a text and a needle that are read through functions.
#[cold]
pub(super) fn linear<U: Lane>(
    text_len: usize,
    needle_len: usize,
    text: impl Fn(usize) -> U,
    needle: impl Fn(usize) -> U,
) -> Option<usize> {
    // For each prefix, its longest proper prefix that is also its suffix.
    let mut borders = vec![0; needle_len + 1];
    let step = |borders: &[usize], mut matched: usize, unit: U| {
        while matched > 0 && needle(matched) != unit {
            matched = borders[matched];
        }
        matched + usize::from(needle(matched) == unit)
    };
    for len in 1..needle_len {
        borders[len + 1] = step(&borders, borders[len], needle(len));
    }
    let mut matched = 0;
    let end = (0..text_len).find(|&at| {
        matched = step(&borders, matched, text(at));
        matched == needle_len
    });
    end.map(|end| end + 1 - needle_len)
}
