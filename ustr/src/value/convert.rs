use alloc::string::String;
use alloc::vec::Vec;

use super::{Dict, Value};
use crate::{ItemKey, UStr, UString};

macro_rules! from {
    ($($variant:ident: $($type:ty),*;)*) => {$($(
        impl From<$type> for Value {
            #[inline]
            fn from(value: $type) -> Self {
                Value::$variant(value.into())
            }
        }
    )*)*};
}
from! {
    Bool: bool;
    Int: i8, i16, i32, i64, i128, u8, u16, u32, u64;
    Float: f64;
    Str: char, &str, String, UStr<'_>, UString, crate::Utf8Str<'_>, crate::Utf8String;
    Dict: Dict;
}

impl From<usize> for Value {
    #[inline]
    fn from(value: usize) -> Self {
        Value::Int(value as i128)
    }
}

impl From<isize> for Value {
    #[inline]
    fn from(value: isize) -> Self {
        Value::Int(value as i128)
    }
}

/// Gives the float that has the same shortest digits, so that `0.1` stays `0.1`.
impl From<f32> for Value {
    fn from(value: f32) -> Self {
        Value::Float(zmij::Buffer::new().format(value).parse().expect("a float's text reads back"))
    }
}

impl From<ItemKey<'_>> for Value {
    fn from(key: ItemKey<'_>) -> Self {
        match key {
            ItemKey::Int(number) => number.into(),
            ItemKey::Str(text) => text.into(),
            ItemKey::Bytes(bytes) => bytes.iter().copied().collect(),
        }
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Value::None, Into::into)
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

/// Makes a list.
impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Value::List(items.into_iter().collect())
    }
}
