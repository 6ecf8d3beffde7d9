//! `serde` for [`Value`] and the strings, and a way into `Value` for any `Serialize` type.

mod bytes;
mod serializer;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{self, Serialize, Serializer};

use super::{Dict, Value};
use crate::{Error, ErrorKind, Result, UStr, UString, Utf8Str, Utf8String};

impl Value {
    /// Converts any `Serialize` type. Needs the `serde` feature.
    ///
    /// Structs and maps become dicts, and enums look as they do in JSON. Tuples
    /// become tuples, and so do arrays, which `serde` does not tell from them.
    ///
    /// # Errors
    ///
    /// The type's own as a `ValueError`; `RecursionError` past [`MAX_DEPTH`](crate::MAX_DEPTH);
    /// `OverflowError` above `i128::MAX`.
    ///
    /// ```
    /// let value = ustr::Value::from_serialize(&(vec![1.0], Some("a")))?;
    /// assert_eq!(ustr::repr(&value), "([1.0], 'a')");
    /// # Ok::<(), ustr::Error>(())
    /// ```
    pub fn from_serialize<T: Serialize + ?Sized>(value: &T) -> Result<Value> {
        let mut made = Value::None;
        value.serialize(serializer::ToValue { place: &mut made, depth: 0 }).map(|()| made)
    }
}

impl ser::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Error::new(ErrorKind::ValueError, message)
    }
}

/// Fails on a lone surrogate.
impl Serialize for UStr<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_utf8().map_err(ser::Error::custom)?)
    }
}

/// Fails on a lone surrogate.
impl Serialize for UString {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_ustr().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for UString {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(UString::from)
    }
}

impl Serialize for Utf8Str<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_str().serialize(serializer)
    }
}

impl Serialize for Utf8String {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_str().serialize(serializer)
    }
}

/// Borrows from the input, so it fails where a `&str` does, as on a JSON string with escapes.
impl<'de: 'a, 'a> Deserialize<'de> for Utf8Str<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&str>::deserialize(deserializer).map(Utf8Str::new)
    }
}

impl<'de> Deserialize<'de> for Utf8String {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Utf8String::from)
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::None => serializer.serialize_none(),
            Value::Bool(value) => value.serialize(serializer),
            Value::Int(value) if let Ok(small) = i64::try_from(*value) => {
                small.serialize(serializer)
            }
            Value::Int(value) => value.serialize(serializer),
            Value::Float(value) => value.serialize(serializer),
            Value::Str(text) => text.serialize(serializer),
            Value::List(items) | Value::Tuple(items) => items.serialize(serializer),
            Value::Dict(dict) => serializer.collect_map(dict.iter()),
        }
    }
}

/// A map keeps the order that it has in the input.
impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

macro_rules! visit_scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Value, E> {
            Ok(value.into())
        }
    )*};
}

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value that Python has a built-in type for")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_i128: i128);
    visit_scalars!(visit_f32: f32, visit_f64: f64, visit_str: &str, visit_string: String);

    fn visit_u128<E: de::Error>(self, value: u128) -> Result<Value, E> {
        i128::try_from(value).map(Value::Int).map_err(E::custom)
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::None)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::None)
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Value, D::Error> {
        Value::deserialize(inner)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Value, D::Error> {
        Value::deserialize(inner)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let items = core::iter::from_fn(|| items.next_element::<Value>().transpose());
        Ok(Value::List(items.collect::<Result<Vec<_>, _>>()?.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let entries = core::iter::from_fn(|| entries.next_entry::<Value, Value>().transpose());
        entries.collect::<Result<Dict, _>>().map(Value::Dict)
    }
}
