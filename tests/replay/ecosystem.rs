//! Values of the feature types.

use serde_json::Value as Json;
use ustr::Object;

use crate::values::Builder;

pub fn value(tag: &str, _: &Json, _: &mut Builder) -> Object<'static> {
    panic!("unknown tag {tag}")
}
