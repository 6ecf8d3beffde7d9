//! `serde_json`'s values print as what Python's `json.loads` gives.

use alloc::string::String;

use serde_json::{Map, Number, Value};

use super::format::dict;
use super::subscript::{Lookup, found};
use crate::format::expansion::{Category, Scalar};
use crate::format::subscript::offset;
use crate::format::types::{write_entries, write_items};
use crate::{Formatter, ItemKey, Object, PyFormat, Result, kind};

dict!(Map<String, Value>);

impl PyFormat for Value {
    type Kind = kind::Custom;

    fn py_repr(&self, f: &mut Formatter) -> Result<()> {
        match self {
            Value::Array(items) => f.nested(|f| write_items(f, ["[", "]"], items)),
            Value::Object(map) => map.py_repr(f),
            _ => Object::new(self).py_repr(f),
        }
    }

    fn py_type_name(&self) -> &'static str {
        self.scalar().map_or(if self.is_array() { "list" } else { "dict" }, Scalar::type_name)
    }

    fn py_item(&self, key: ItemKey<'_>) -> Result<Object<'_>> {
        match self {
            Value::Array(items) => Ok(Object::new(&items[offset(key, items.len(), "list")?])),
            Value::Object(map) => map.py_item(key),
            _ => Object::new(self).item(key),
        }
    }

    fn category(&self) -> Category {
        match self {
            Value::Array(items) => Category::List(items.len()),
            _ => self.scalar().map_or(Category::Mapping, Scalar::category_of),
        }
    }

    #[inline]
    fn scalar(&self) -> Option<Scalar<'_>> {
        match self {
            Value::Null => Some(Scalar::None),
            Value::Bool(value) => value.scalar(),
            Value::Number(number) => number.scalar(),
            Value::String(text) => text.scalar(),
            _ => None,
        }
    }
}

impl PyFormat for Number {
    type Kind = kind::Custom;

    fn scalar(&self) -> Option<Scalar<'_>> {
        let int = self.as_i64().map(Scalar::Signed);
        let int =
            int.or_else(|| self.as_i128().map(|int| Scalar::wide(int < 0, int.unsigned_abs())));
        // Only with `arbitrary_precision` can a number be too large for a float.
        let too_large = || {
            if alloc::format!("{self}").starts_with('-') {
                f64::NEG_INFINITY
            } else {
                f64::INFINITY
            }
        };
        Some(int.unwrap_or_else(|| Scalar::Double(self.as_f64().unwrap_or_else(too_large))))
    }
}
