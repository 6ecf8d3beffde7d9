use super::subscript::{Lookup, found};
use super::{Dict, Value};
use crate::format::expansion::{Category, Scalar};
use crate::format::subscript::offset;
use crate::format::types::{write_entries, write_items, write_tuple};
use crate::{Formatter, ItemKey, Object, PyFormat, Result, kind};

/// Implements `PyFormat` for a map of dynamic values, which has `Lookup` and an `iter` of pairs.
macro_rules! dict {
    ($type:ty) => {
        impl PyFormat for $type {
            type Kind = kind::Object;

            fn py_repr(&self, f: &mut Formatter) -> Result<()> {
                f.nested(|f| write_entries(f, self.iter()))
            }

            fn py_type_name(&self) -> &'static str {
                "dict"
            }

            fn py_item(&self, key: ItemKey<'_>) -> Result<Object<'_>> {
                found(self.lookup(key), key).map(Object::new)
            }

            fn category(&self) -> Category {
                Category::Mapping
            }
        }
    };
}
#[cfg(feature = "serde_json")]
pub(super) use dict;

dict!(Dict);

impl PyFormat for Value {
    type Kind = kind::Custom;

    fn py_repr(&self, f: &mut Formatter) -> Result<()> {
        match self {
            Value::List(items) => f.nested(|f| write_items(f, ["[", "]"], items.iter())),
            Value::Tuple(items) => f.nested(|f| write_tuple(f, items)),
            Value::Dict(dict) => dict.py_repr(f),
            _ => Object::new(self).py_repr(f),
        }
    }

    fn py_type_name(&self) -> &'static str {
        match self {
            Value::List(_) => "list",
            Value::Tuple(_) => "tuple",
            _ => self.scalar().map_or("dict", Scalar::type_name),
        }
    }

    fn py_item(&self, key: ItemKey<'_>) -> Result<Object<'_>> {
        match self {
            Value::List(items) | Value::Tuple(items) => {
                Ok(Object::new(&items[offset(key, items.len(), self.py_type_name())?]))
            }
            Value::Dict(dict) => dict.py_item(key),
            _ => Object::new(self).item(key),
        }
    }

    fn category(&self) -> Category {
        match self {
            Value::List(items) => Category::List(items.len()),
            Value::Tuple(items) => Category::Tuple(items.len()),
            _ => self.scalar().map_or(Category::Mapping, Scalar::category_of),
        }
    }

    #[inline]
    fn scalar(&self) -> Option<Scalar<'_>> {
        Some(match *self {
            Value::None => Scalar::None,
            Value::Bool(value) => Scalar::Bool(value),
            Value::Int(value) => i64::try_from(value)
                .map_or(Scalar::wide(value < 0, value.unsigned_abs()), Scalar::Signed),
            Value::Float(value) => Scalar::Double(value),
            Value::Str(ref text) => Scalar::Flexible(text.as_ustr()),
            _ => return None,
        })
    }
}
