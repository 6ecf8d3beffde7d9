//! How far a text is ASCII of some ranges.

use fearless_simd::prelude::*;

use super::lanes::{Lane, Span, load, within};
use super::level::dispatch;

/// Up to four ranges of ASCII. One may be there twice.
pub(crate) type Ranges = [(u8, u8); 4];

/// The length of the whole vectors at the start that have only units of the ranges.
pub(crate) fn within_ranges<U: Lane>(units: &[U], ranges: Ranges) -> usize {
    dispatch!(simd => {
        let mut done = 0;
        while done + U::LANES <= units.len() {
            let vector = load(simd, units, done);
            let span = |index: usize| -> Span { (ranges[index].0.into(), ranges[index].1.into()) };
            let members = within(vector, span(0)) | within(vector, span(1)) | within(vector, span(2)) | within(vector, span(3));
            if !members.all_true() {
                break;
            }
            done += U::LANES;
        }
        done
    })
}
