//! Python's `str`, `repr`, `ascii` and `len`, and a type's name.

use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;

use super::Scalar;
use super::types::{for_each_pointer, for_each_tuple};
use super::write::repr::only_quoted;
use crate::{PyFormat, StorageKind, StrLike, UStr, UString, pyformat};

/// Python's `str(value)`. For a type that has only `Display`, use `pyformat!("{}", value)`.
///
/// # Panics
///
/// If the value's own [`PyFormat`] fails. `try_pyformat!("{!s}", value)` returns the error.
///
/// ```
/// assert_eq!(ustr::str(&[Some(1.0), None]), "[1.0, None]");
/// ```
#[track_caller]
pub fn str<T: PyFormat + ?Sized>(value: &T) -> UString {
    match value.scalar() {
        Some(Scalar::Flexible(view)) => view.into(),
        _ => pyformat!("{!s}", value),
    }
}

/// Python's `repr(value)`.
///
/// # Panics
///
/// As [`str()`] does.
///
/// ```
/// assert_eq!(ustr::repr(&("it's", true)), r#"("it's", True)"#);
/// ```
#[track_caller]
pub fn repr<T: PyFormat + ?Sized>(value: &T) -> UString {
    if let Some(Scalar::Flexible(view)) = value.scalar()
        && view.kind() != StorageKind::Ascii
        && let Some(quoted) = only_quoted(view)
    {
        return quoted;
    }
    pyformat!("{!r}", value)
}

/// Python's `ascii(value)`.
///
/// # Panics
///
/// As [`str()`] does.
///
/// ```
/// assert_eq!(ustr::ascii("naïve"), r"'na\xefve'");
/// ```
#[track_caller]
pub fn ascii<T: PyFormat + ?Sized>(value: &T) -> UString {
    pyformat!("{!a}", value)
}

/// Python's `type(value).__name__`.
///
/// ```
/// assert_eq!(ustr::type_name(&vec![1]), "list");
/// assert_eq!(ustr::type_name(&None::<u8>), "NoneType");
/// ```
pub fn type_name<T: PyFormat + ?Sized>(value: &T) -> &'static str {
    let qualified = value.py_type_name();
    qualified.rsplit('.').next().unwrap_or(qualified)
}

/// Python's `len(value)`: a string's code points, or a container's items.
///
/// ```
/// assert_eq!(ustr::len("naïve"), 5);
/// assert_eq!("naïve".len(), 6);
/// ```
pub fn len<T: Len + ?Sized>(value: &T) -> usize {
    value.py_len()
}

/// What has a [`len`].
#[diagnostic::on_unimplemented(message = "object of type '{Self}' has no len()")]
pub trait Len {
    /// `__len__`
    fn py_len(&self) -> usize;
}

macro_rules! lengths {
    ($(|$value:ident| $len:expr => $([$($params:tt)*] $type:ty),*;)*) => {$($(
        #[diagnostic::do_not_recommend]
        impl<$($params)*> Len for $type {
            #[inline]
            fn py_len(&self) -> usize {
                let $value = self;
                $len
            }
        }
    )*)*};
}
lengths! {
    |text| text.text().len() => [] str, [] String, [] char, [] UStr<'_>, [] UString;
    |text| text.len() => [] crate::Utf8Str<'_>, [] crate::Utf8String;
    |items| items.len() => [T] [T], [T, const N: usize] [T; N], [T] Vec<T>, [T] VecDeque<T>, [T] BTreeSet<T>,
        [K, V] BTreeMap<K, V>;
    |bytes| bytes.len() => [] crate::Bytes<'_>, [] crate::ByteString, [] crate::ByteArray;
}
#[cfg(feature = "std")]
lengths! {
    |items| items.len() => [T, S] std::collections::HashSet<T, S>, [K, V, S] std::collections::HashMap<K, V, S>;
}
#[cfg(feature = "graphemes")]
lengths! { |text| text.len() => [] crate::Graphemes<'_>; }
#[cfg(feature = "indexmap")]
lengths! {
    |items| items.len() => [T, S] indexmap::IndexSet<T, S>, [K, V, S] indexmap::IndexMap<K, V, S>;
}

macro_rules! pointer {
    ([$($bound:tt)*] $role:ident $type:ty) => {
        lengths! { |pointer| T::py_len(pointer) => [T: Len + ?Sized $($bound)*] $type; }
    };
}
for_each_pointer!(pointer);

macro_rules! tuple {
    ($len:literal: $($type:ident $index:tt)*) => {
        lengths! { |_tuple| $len => [$($type),*] ($($type,)*); }
    };
}
for_each_tuple!(tuple);
