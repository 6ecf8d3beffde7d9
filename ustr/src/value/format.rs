use super::subscript::{Lookup, found};
use super::{Dict, Value};
use crate::format::expansion::{Category, Scalar};
use crate::format::types::{offset, write_entries, write_items};
use crate::{Error, ErrorKind, Formatter, ItemKey, Object, PyFormat, Result, kind};

/// How many containers may lie inside each other in a [`Value`] that is printed or made by `serde`.
pub const MAX_VALUE_DEPTH: usize = 200;

/// The depth inside one more container.
#[inline]
pub(super) fn deeper(depth: usize) -> Result<usize> {
    let message = format_args!(
        "maximum recursion depth exceeded: a value is nested more than {MAX_VALUE_DEPTH} deep"
    );
    if depth < MAX_VALUE_DEPTH {
        Ok(depth + 1)
    } else {
        Err(Error::new(ErrorKind::RecursionError, message))
    }
}

/// Data that can be nested as deeply as a stranger likes.
pub(super) trait Tree: PyFormat {
    /// The repr of a container, whose items lie at `depth`.
    fn write_container(&self, f: &mut Formatter, depth: usize) -> Result<()>;
}

/// An item that knows how many containers it is in.
pub(super) struct AtDepth<'a, T>(pub(super) &'a T, pub(super) usize);

impl<T: Tree> PyFormat for AtDepth<'_, T> {
    type Kind = kind::Object;

    fn py_repr(&self, f: &mut Formatter) -> Result<()> {
        match self.scalar() {
            Some(scalar) => scalar.repr(f),
            None => self.0.write_container(f, deeper(self.1)?),
        }
    }

    #[inline]
    fn scalar(&self) -> Option<Scalar<'_>> {
        self.0.scalar()
    }
}

impl Tree for Value {
    fn write_container(&self, f: &mut Formatter, depth: usize) -> Result<()> {
        let (brackets, items) = match self {
            Value::Dict(dict) => return dict.write_container(f, depth),
            Value::List(items) => (["[", "]"], items),
            Value::Tuple(items) => (["(", if items.len() == 1 { ",)" } else { ")" }], items),
            _ => unreachable!("the others are scalars"),
        };
        write_items(f, brackets, items.iter().map(|item| AtDepth(item, depth)))
    }
}

impl Tree for Dict {
    fn write_container(&self, f: &mut Formatter, depth: usize) -> Result<()> {
        write_entries(
            f,
            self.iter().map(|(key, value)| (AtDepth(key, depth), AtDepth(value, depth))),
        )
    }
}

impl PyFormat for Value {
    type Kind = kind::Custom;

    fn py_repr(&self, f: &mut Formatter) -> Result<()> {
        AtDepth(self, 0).py_repr(f)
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

impl PyFormat for Dict {
    type Kind = kind::Object;

    fn py_repr(&self, f: &mut Formatter) -> Result<()> {
        AtDepth(self, 0).py_repr(f)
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
