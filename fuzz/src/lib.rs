//! What the targets share: a reader of the fuzzer's bytes, plain models, and conversions to ustr's types.

pub mod input;
pub mod model;
pub mod stored;

use model::{Outcome, Raised};
use stored::Points;
use ustr::ErrorKind;

/// Keeps a huge width from costing time. No answer that a model gives comes near it.
pub const OUTPUT_LIMIT: usize = 1 << 20;

/// A result of ustr in the model's terms.
pub fn outcome(result: ustr::Result<impl Points>) -> Outcome {
    result.map(|text| text.points()).map_err(|error| Raised(error.kind(), error.to_string()))
}

/// Compares with the model, unless the answer was too large for it.
#[track_caller]
pub fn check(found: ustr::Result<impl Points>, expected: &Outcome, case: &dyn std::fmt::Debug) {
    let found = outcome(found);
    if found != *expected && !matches!(expected, Err(Raised(ErrorKind::MemoryError, _))) {
        let [found, expected] =
            [found, expected.clone()].map(|it| it.map(|text| model::lossy(&text)));
        panic!("{case:?}\n ustr: {found:?}\nmodel: {expected:?}");
    }
}
