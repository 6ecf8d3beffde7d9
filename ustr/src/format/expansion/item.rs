//! `[key]` in a literal, by Python's rules.
//!
//! It expands to `Arg(&container).item(Arg(&key).key())`. `key` sorts the key by
//! its type; `item` reaches the container behind any pointers, or else uses Rust's `Index`.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;
use core::any::type_name;
use core::borrow::Borrow;
use core::ops::{Deref, Index, Range};

use super::arg::{Arg, Fifth, Fourth, Last, Second, Third, method};
use super::bytes::ArraySlice;
use crate::error::TOO_LARGE_AN_INDEX;
use crate::format::scalar::Scalar;
use crate::format::subscript::{byte_item, out_of_range, str_item};
use crate::format::types::{find, for_each_pointer, for_each_tuple, missing_key};
use crate::format::{ItemKey, Object, PyFormat, kind};
use crate::string::{resolve_index, resolve_slice};
use crate::{
    ByteArray, ByteString, Bytes, CodePoint, Error, ErrorKind, Position, Result, SliceRange,
    StrLike, UStr, UString, Utf8Str, Utf8String,
};

/// An integer that is written out, and so can pick from a tuple.
pub struct Number<const N: i64>;
/// A value of an integer type.
pub struct IntKey<'a, T: ?Sized>(&'a T);
/// A value of a string type.
pub struct StrKey<'a, T: ?Sized>(pub(super) &'a T);
/// A range.
pub struct SliceKey<'a, T>(&'a T);
/// Any other value, with what makes its `KeyError`.
pub struct OtherKey<'a, T: ?Sized>(&'a T, fn(&T) -> Error);

method! {
    Arg::key if [T: Integer] -> IntKey<'a, T>: |key| IntKey(key);
    Second::key if [T: StrLike] -> StrKey<'a, T>: |key| StrKey(key);
    Third::key if [T: Sized + IsRange] -> SliceKey<'a, T>: |key| SliceKey(key);
    Fourth::key if [T: PyFormat] -> OtherKey<'a, T>:
        |key| OtherKey(key, |key| missing_key(Object::new(&key)));
    Fifth::key if [] -> OtherKey<'a, T>:
        |key| OtherKey(key, |_| Error::new(ErrorKind::KeyError, type_name::<T>()));
}

/// One of Rust's integers, or a reference to one.
pub trait Integer: PyFormat {}

impl<T: Integer> Integer for &T {}

macro_rules! integers {
    ($($type:ty)*) => {$(impl Integer for $type {})*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

/// A range proper. A pair is a slice to `UStr::slice`, but here it is a map's key.
pub trait IsRange: SliceRange + Clone {}
impl IsRange for core::ops::RangeFull {}
impl<P: Position> IsRange for Range<P> {}
impl<P: Position> IsRange for core::ops::RangeFrom<P> {}
impl<P: Position> IsRange for core::ops::RangeTo<P> {}
impl<P: Position> IsRange for core::ops::RangeInclusive<P> {}
impl<P: Position> IsRange for core::ops::RangeToInclusive<P> {}
impl<P: Position> IsRange for core::range::Range<P> {}
impl<P: Position> IsRange for core::range::RangeFrom<P> {}
impl<P: Position> IsRange for core::range::RangeInclusive<P> {}
impl<P: Position> IsRange for core::range::RangeToInclusive<P> {}

/// Python's `start:end`.
#[inline]
pub fn slice(start: impl Position, end: impl Position) -> Range<isize> {
    start.saturate()..end.saturate()
}

/// Places an error of the item in the field at `range`.
#[cold]
pub fn located(error: Error, range: Range<usize>) -> Error {
    error.at(range)
}

/// An item that is made, not found. It derefs as a reference to one would.
pub struct Made<T>(pub(super) T);

impl<T> Deref for Made<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// A container that follows Python's rules, or a pointer to one.
pub trait Container {
    type Base: ?Sized;

    fn base(&self) -> &Self::Base;
}

/// A key that can pick from `Base`.
#[diagnostic::on_unimplemented(
    message = "`{Base}` has no such item",
    label = "the index or key in this field does not suit `{Base}`",
    note = "lists and strings take integers, maps take their key type, and tuples take a number that is written out and in range",
    note = "`str.format` reads `[-1]` and `[i]` as string keys; capture the value to index it so: `{{xs[-1]}}`"
)]
pub trait Picks<'a, Base: ?Sized> {
    type Item: Deref;

    fn pick(self, base: &'a Base) -> Result<Self::Item>;
}

impl<'a, T: Container + ?Sized> Arg<'a, T> {
    #[inline]
    pub fn item<K: Picks<'a, T::Base>>(&self, key: K) -> Result<K::Item> {
        key.pick(self.0.base())
    }
}

/// A key as Rust's `Index` takes it.
#[diagnostic::on_unimplemented(
    message = "'{T}' object is not subscriptable",
    label = "this is no sequence, map or string, and has no `Index` for the key"
)]
pub trait Indexes<T: ?Sized> {
    type Item: ?Sized;

    fn index(self, container: &T) -> &Self::Item;
}

impl<'a, T: ?Sized> Last<'a, T> {
    #[inline]
    #[track_caller]
    pub fn item<K: Indexes<T>>(&self, key: K) -> Result<&'a K::Item> {
        Ok(key.index(self.arg().0))
    }
}

#[diagnostic::do_not_recommend]
impl<T: Index<usize> + ?Sized, const N: i64> Indexes<T> for Number<N> {
    type Item = T::Output;

    #[track_caller]
    fn index(self, container: &T) -> &T::Output {
        &container[const {
            assert!(N >= 0, "only Python's own containers count from the end");
            N as usize
        }]
    }
}

macro_rules! indexes {
    ($($key:ident)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: Index<K> + ?Sized, K: Clone> Indexes<T> for $key<'_, K> {
            type Item = T::Output;

            #[track_caller]
            fn index(self, container: &T) -> &T::Output {
                &container[self.0.clone()]
            }
        }
    )*};
}
indexes!(IntKey StrKey SliceKey OtherKey);

macro_rules! containers {
    ($([$($params:tt)*] $type:ty => $base:ty;)*) => {$(
        impl<$($params)*> Container for $type {
            type Base = $base;

            #[inline]
            fn base(&self) -> &$base {
                self
            }
        }
    )*};
}
containers! {
    [T] [T] => [T];
    [T, const N: usize] [T; N] => [T];
    [T] Vec<T> => [T];
    [T] VecDeque<T> => Self;
    [] str => str;
    [] String => str;
    [] UStr<'_> => Self;
    [] UString => Self;
    [] Utf8Str<'_> => Self;
    [] Utf8String => Self;
    [] char => Self;
    [] CodePoint => Self;
    [] Bytes<'_> => Self;
    [] ByteString => Self;
    [] ByteArray => Self;
    [] ArraySlice<'_> => Self;
}

macro_rules! pointer {
    ([$($bound:tt)*] $role:ident $type:ty) => {
        impl<T: Container + ?Sized $($bound)*> Container for $type {
            type Base = T::Base;

            #[inline]
            fn base(&self) -> &T::Base {
                T::base(self)
            }
        }
    };
}
for_each_pointer!(pointer);

macro_rules! picks {
    ($([$($params:tt)*] $key:ty, $base:ty => $item:ty: |$k:pat_param, $b:ident| $body:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<'a, $($params)*> Picks<'a, $base> for $key {
            type Item = $item;

            #[inline]
            fn pick(self, $b: &'a $base) -> Result<$item> {
                let $k = self;
                $body
            }
        }
    )*};
}

impl<const N: i64> Number<N> {
    fn scalar(self) -> Scalar<'static> {
        Scalar::Signed(N)
    }
}

impl<'a, T: PyFormat + ?Sized> IntKey<'a, T> {
    #[inline]
    fn scalar(self) -> Scalar<'a> {
        self.0.scalar().unwrap_or(Scalar::None)
    }
}

#[inline]
fn position(key: Scalar<'_>) -> Result<isize> {
    key.to_int().ok_or_else(|| Error::new(ErrorKind::IndexError, TOO_LARGE_AN_INDEX))
}

#[inline]
fn offset(key: Scalar<'_>, len: usize) -> Result<usize> {
    resolve_index(position(key)?, len).ok_or_else(|| out_of_range("list"))
}

fn character(key: Scalar<'_>, text: &(impl StrLike + ?Sized)) -> Result<Made<CodePoint>> {
    found(str_item(text.text(), position(key)?))
}

fn found(character: Option<impl Into<CodePoint>>) -> Result<Made<CodePoint>> {
    character.map(|it| Made(it.into())).ok_or_else(|| out_of_range("string"))
}

macro_rules! picks_by_int {
    ($([$($params:tt)*] $key:ty;)*) => {$(picks! {
        [T: 'a, $($params)*] $key, [T] => &'a T: |key, list| Ok(&list[offset(key.scalar(), list.len())?]);
        [T: 'a, $($params)*] $key, VecDeque<T> => &'a T:
            |key, list| Ok(&list[offset(key.scalar(), list.len())?]);
        [$($params)*] $key, str => Made<CodePoint>: |key, text| character(key.scalar(), text);
        [$($params)*] $key, UStr<'_> => Made<CodePoint>: |key, text| character(key.scalar(), text);
        [$($params)*] $key, char => Made<CodePoint>: |key, text| character(key.scalar(), text);
        [$($params)*] $key, CodePoint => Made<CodePoint>: |key, text| character(key.scalar(), text);
        [$($params)*] $key, UString => Made<CodePoint>: |key, text| character(key.scalar(), text);
        [$($params)*] $key, Utf8Str<'_> => Made<CodePoint>:
            |key, text| found(text.get(position(key.scalar())?));
        [$($params)*] $key, Utf8String => Made<CodePoint>:
            |key, text| found(text.get(position(key.scalar())?));
    })*};
}
picks_by_int! {
    [const N: i64] Number<N>;
    [I: PyFormat + ?Sized] IntKey<'_, I>;
}

picks! {
    [T: 'a, R: IsRange] SliceKey<'_, R>, [T] => &'a [T]:
        |key, list| Ok(&list[resolve_slice(key.0.clone(), list.len())]);
    [R: IsRange] SliceKey<'_, R>, str => &'a str: |key, text| Ok(crate::string::slice_utf8(text, key.0.clone()));
    ['s, R: IsRange] SliceKey<'_, R>, UStr<'s> => Made<UStr<'s>>:
        |key, text| Ok(Made(text.slice(key.0.clone())));
    [R: IsRange] SliceKey<'_, R>, UString => Made<UStr<'a>>:
        |key, text| Ok(Made(text.slice(key.0.clone())));
    [R: IsRange] SliceKey<'_, R>, Utf8Str<'_> => &'a str: |key, text| Ok(text.slice(key.0.clone()));
    [R: IsRange] SliceKey<'_, R>, Utf8String => &'a str: |key, text| Ok(text.slice(key.0.clone()));
}

macro_rules! buffers {
    ($($type:ty, $is_array:literal => $slice:ident;)*) => {$(picks! {
        [const N: i64] Number<N>, $type => Made<u8>:
            |_, bytes| byte_item(bytes.as_bytes(), $is_array, N).map(Made);
        [I: PyFormat + ?Sized] IntKey<'_, I>, $type => Made<u8>:
            |key, bytes| byte_item(bytes.as_bytes(), $is_array, position(key.scalar())?).map(Made);
        [R: IsRange] SliceKey<'_, R>, $type => Made<$slice<'a>>: |key, bytes| {
            let range = resolve_slice(key.0.clone(), bytes.len());
            #[allow(clippy::useless_conversion)]
            Ok(Made(Bytes::new(&bytes.as_bytes()[range]).into()))
        };
    })*};
}
buffers! {
    Bytes<'_>, false => Bytes;
    ByteString, false => Bytes;
    ByteArray, true => ArraySlice;
    ArraySlice<'_>, true => ArraySlice;
}

/// A value whose type is known only at run time.
pub trait Dynamic: PyFormat + Sized {
    type Item<'a>: Deref
    where
        Self: 'a;

    fn pick(&self, key: ItemKey<'_>) -> Result<Self::Item<'_>>;
}

/// A dynamic value whose slices have its own type.
pub trait Sliceable: Dynamic {
    fn sliced(&self, range: Range<isize>) -> Result<Self>;
}

macro_rules! dynamic {
    ($type:ty, $item:ty: |$value:ident, $key:ident| $pick:expr) => {
        impl $crate::format::expansion::Dynamic for $type {
            type Item<'a>
                = $item
            where
                Self: 'a;

            fn pick(&self, $key: ItemKey<'_>) -> Result<Self::Item<'_>> {
                let $value = self;
                $pick
            }
        }

        impl $crate::format::expansion::Container for $type {
            type Base = Self;

            fn base(&self) -> &Self {
                self
            }
        }
    };
}
pub(crate) use dynamic;
dynamic!(Object<'_>, Made<Object<'a>>: |value, key| value.py_item(key).map(Made));

picks! {
    [D: Dynamic + 'a, const N: i64] Number<N>, D => D::Item<'a>: |_, value| value.pick(ItemKey::Int(N));
    [D: Dynamic + 'a, I: PyFormat + ?Sized] IntKey<'_, I>, D => D::Item<'a>:
        |key, value| value.pick(ItemKey::Int(position(key.scalar())? as i64));
    [D: Dynamic + 'a, S: StrLike + ?Sized] StrKey<'_, S>, D => D::Item<'a>:
        |key, value| value.pick(ItemKey::Str(&key.0.text().to_lossy()));
    [D: Sliceable, R: IsRange] SliceKey<'_, R>, D => Made<D>: |key, value| {
        let (start, end) = key.0.clone().bounds();
        value.sliced(start..end).map(Made)
    };
}

/// The kinds of a map's key that a key of kind `K` can equal.
pub trait Matches<K> {}
impl Matches<kind::Int> for kind::Int {}
impl Matches<kind::Int> for kind::Bool {}
impl Matches<kind::Str> for kind::Str {}
impl<K> Matches<K> for kind::Custom {}

macro_rules! map {
    ([$($key_bounds:tt)*] [$($params:tt)*] $map:ty) => {
        containers! { [K, V, $($params)*] $map => Self; }
        picks! {
            [K: PyFormat<Kind: Matches<kind::Int>> + $($key_bounds)*, V: 'a, const N: i64, $($params)*]
                Number<N>, $map => &'a V: |key, map| find(map, key.scalar());
            [K: PyFormat<Kind: Matches<kind::Int>> + $($key_bounds)*, V: 'a, Q: PyFormat, $($params)*]
                IntKey<'_, Q>, $map => &'a V: |key, map| find(map, key.scalar());
            [K: PyFormat<Kind: Matches<kind::Str>> + $($key_bounds)*, V: 'a, Q: StrLike + ?Sized, $($params)*]
                StrKey<'_, Q>, $map => &'a V: |key, map| find(map, key.0.text().into());
            [K: $($key_bounds)*, V: 'a, Q: Borrow<K>, $($params)*]
                OtherKey<'_, Q>, $map => &'a V:
                |OtherKey(key, missing), map| map.get(key.borrow()).ok_or_else(|| missing(key));
        }
    };
}
map!([Ord] [] BTreeMap<K, V>);
#[cfg(feature = "std")]
map!([Eq + core::hash::Hash] [S: core::hash::BuildHasher] std::collections::HashMap<K, V, S>);
#[cfg(feature = "indexmap")]
map!([Eq + core::hash::Hash] [S: core::hash::BuildHasher] indexmap::IndexMap<K, V, S>);

macro_rules! tuple {
    ($len:literal: $($type:ident $index:tt)*) => {
        containers! { [$($type),*] ($($type,)*) => Self; }
        tuple!(@ $len [$($type: 'a),*] ($($type,)*); $($type $index)*);
    };
    (@ $len:literal $params:tt $tuple:ty; $($type:ident $index:tt)*) => {$(picks! {
        $params Number<$index>, $tuple => &'a $type: |_, tuple| Ok(&tuple.$index);
        $params Number<{ $index - $len }>, $tuple => &'a $type: |_, tuple| Ok(&tuple.$index);
    })*};
}
for_each_tuple!(tuple);
