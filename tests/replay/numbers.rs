//! Calls of `round`, `int`, `float` and `divmod`.

use serde_json::Value as Json;
use ustr::UString;

/// The repr of the result, or `None` for another operation.
pub fn run(_: &str, _: &Json) -> Option<ustr::Result<UString>> {
    None
}
