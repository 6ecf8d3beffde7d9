//! `[key]` of Python's built-in types, and its errors.

use core::borrow::Borrow;
use core::hash::Hash;

use super::ItemKey;
use super::scalar::Scalar;
use crate::string::{Text, resolve_index};
use crate::{Bytes, CodePoint, Error, ErrorKind, Position, Result};

/// What a lookup needs of a map, whether it hashes or orders its keys.
pub trait Map {
    type Key;
    type Value;

    fn entries(&self) -> impl Iterator<Item = (&Self::Key, &Self::Value)>;

    fn find<Q: Hash + Ord + ?Sized>(&self, key: &Q) -> Option<&Self::Value>
    where
        Self::Key: Borrow<Q>;
}

/// The offset that a run-time key picks in a `list` or a `tuple`.
pub(crate) fn offset(key: ItemKey<'_>, len: usize, type_name: &str) -> Result<usize> {
    match key {
        ItemKey::Int(position) => {
            resolve_index(position, len).ok_or_else(|| out_of_range(type_name))
        }
        _ => Err(wrong_key(type_name, key)),
    }
}

#[cold]
pub(crate) fn wrong_key(type_name: &str, key: ItemKey<'_>) -> Error {
    let given = Scalar::from(key).type_name();
    let message = format_args!("{type_name} indices must be integers or slices, not {given}");
    Error::new(ErrorKind::TypeError, message)
}

#[cold]
pub(crate) fn out_of_range(type_name: &str) -> Error {
    Error::new(ErrorKind::IndexError, format_args!("{type_name} index out of range"))
}

#[cold]
pub(crate) fn not_subscriptable(type_name: &str) -> Error {
    Error::new(ErrorKind::TypeError, format_args!("'{type_name}' object is not subscriptable"))
}

/// `bytes[position]`
#[inline]
pub(crate) fn byte_item(bytes: &[u8], is_array: bool, position: impl Position) -> Result<u8> {
    Bytes::new(bytes).get(position).ok_or_else(|| match is_array {
        true => out_of_range("bytearray"),
        false => Error::new(ErrorKind::IndexError, "index out of range"),
    })
}

/// `text[position]`
pub(crate) fn str_item(text: Text<'_>, position: impl Position) -> Option<CodePoint> {
    match text {
        Text::Utf8(text) => match position.saturate() {
            from_start @ 0.. => text.chars().nth(from_start as usize),
            from_end => text.chars().nth_back(!from_end as usize),
        }
        .map(CodePoint::from),
        Text::Flexible(view) => view.get(position),
        Text::Single(code_point) => resolve_index(position, 1).map(|_| code_point),
    }
}
