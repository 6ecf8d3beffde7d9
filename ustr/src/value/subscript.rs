//! `[key]` and `len` of a dynamic value in a literal's field. The item has the value's own type.

use alloc::borrow::Cow;
use core::ops::Range;

use super::{Dict, Value};
use crate::format::expansion::{Category, Scalar, Sliceable, dynamic};
use crate::format::subscript::offset;
use crate::format::types::missing_key;
use crate::string::resolve_slice;
use crate::{Error, ErrorKind, ItemKey, Len, PyFormat, Result, UString};

/// What `Value` and JSON have in common.
trait Data: PyFormat + Clone {
    fn items(&self) -> Option<&[Self]>;

    /// The number of entries and the value of `key`, if it is a dict.
    fn entry(&self, key: ItemKey<'_>) -> Option<(usize, Option<&Self>)>;

    /// A sequence of its own type.
    fn with_items(&self, items: &[Self]) -> Self;

    fn of_text(text: UString) -> Self;
}

pub(super) fn found<'a, T>(value: Option<&'a T>, key: ItemKey<'_>) -> Result<&'a T> {
    value.ok_or_else(|| missing_key(Scalar::from(key).into()))
}

fn item<'a, D: Data>(data: &'a D, key: ItemKey<'_>) -> Result<Cow<'a, D>> {
    match (data.items(), data.entry(key)) {
        (Some(items), _) => {
            Ok(Cow::Borrowed(&items[offset(key, items.len(), data.py_type_name())?]))
        }
        (_, Some((_, value))) => found(value, key).map(Cow::Borrowed),
        _ => Ok(Cow::Owned(D::of_text(crate::str(&data.py_item(key)?)))),
    }
}

fn slice<D: Data>(data: &D, range: Range<isize>) -> Result<D> {
    match (data.items(), data.scalar().and_then(Scalar::as_text)) {
        (Some(items), _) => Ok(data.with_items(&items[resolve_slice(range, items.len())])),
        (_, Some(text)) => Ok(D::of_text(text.to_ustring().slice(range).into())),
        _ if data.category() == Category::Mapping => Err(Error::new(
            ErrorKind::KeyError,
            format_args!("slice({}, {}, None)", range.start, range.end),
        )),
        _ => Err(data.py_item(ItemKey::Int(0)).expect_err("a number has no items")),
    }
}

#[track_caller]
fn len(data: &impl Data) -> usize {
    let len = data.items().map(<[_]>::len).or(data.entry(ItemKey::Int(0)).map(|entry| entry.0));
    len.or_else(|| Some(data.scalar()?.as_text()?.len())).unwrap_or_else(|| {
        let message = format_args!("object of type '{}' has no len()", data.py_type_name());
        Error::new(ErrorKind::TypeError, message).raise()
    })
}

macro_rules! data {
    ($value:ty, $dict:ty) => {
        dynamic!($value, Cow<'a, $value>: |data, key| item(data, key));
        dynamic!($dict, &'a $value: |dict, key| found(dict.lookup(key), key));

        impl Sliceable for $value {
            fn sliced(&self, range: Range<isize>) -> Result<Self> {
                slice(self, range)
            }
        }

        /// Panics if the value is None or a number.
        impl Len for $value {
            fn py_len(&self) -> usize {
                len(self)
            }
        }
    };
}

pub(super) trait Lookup {
    type Value;

    fn lookup(&self, key: ItemKey<'_>) -> Option<&Self::Value>;
}

data!(Value, Dict);

impl Lookup for Dict {
    type Value = Value;

    fn lookup(&self, key: ItemKey<'_>) -> Option<&Value> {
        self.get(key)
    }
}

impl Data for Value {
    fn items(&self) -> Option<&[Self]> {
        if let Value::List(items) | Value::Tuple(items) = self { Some(items) } else { None }
    }

    fn entry(&self, key: ItemKey<'_>) -> Option<(usize, Option<&Self>)> {
        if let Value::Dict(dict) = self { Some((dict.len(), dict.lookup(key))) } else { None }
    }

    fn with_items(&self, items: &[Self]) -> Self {
        let items = items.iter().cloned().collect();
        if let Value::Tuple(_) = self { Value::Tuple(items) } else { Value::List(items) }
    }

    fn of_text(text: UString) -> Self {
        Value::Str(text)
    }
}

#[cfg(feature = "serde_json")]
mod json {
    use alloc::string::{String, ToString};

    use serde_json::{Map, Value};

    use super::*;

    data!(Value, Map<String, Value>);

    impl Lookup for Map<String, Value> {
        type Value = Value;

        fn lookup(&self, key: ItemKey<'_>) -> Option<&Value> {
            if let ItemKey::Str(name) = key { self.get(name) } else { None }
        }
    }

    impl Len for Map<String, Value> {
        fn py_len(&self) -> usize {
            self.len()
        }
    }

    impl Data for Value {
        fn items(&self) -> Option<&[Self]> {
            self.as_array().map(|items| &items[..])
        }

        fn entry(&self, key: ItemKey<'_>) -> Option<(usize, Option<&Self>)> {
            self.as_object().map(|map| (map.len(), map.lookup(key)))
        }

        fn with_items(&self, items: &[Self]) -> Self {
            items.into()
        }

        fn of_text(text: UString) -> Self {
            text.to_string().into()
        }
    }
}
