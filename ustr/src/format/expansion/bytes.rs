//! `%` with a template of bytes, and a `bytearray`'s slice in a field.

use alloc::vec::Vec;
use core::ops::Deref;

use ustr_syntax::step::Lead;

use super::Site;
use super::arg::{Arg, Concrete, Fifth, Fourth, Last, Second, Third, Unchecked, method};
use super::item::{Container, Made};
use super::percent::{MayBeMapping, Member, Name, Record};
use crate::error::or_raise;
use crate::format::runtime::TemplateRef;
use crate::format::scalar::Scalar;
use crate::format::subscript::Map;
use crate::format::types::{Foreign, find, for_each_pointer};
use crate::format::{AnyTemplate, Formatter, Len, Object, PyFormat, kind, percent};
use crate::{ByteArray, ByteString, Bytes, Result, UString};

impl Site {
    /// A part of a literal that is not ASCII.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.0.push_bytes(bytes);
    }

    #[inline(never)]
    #[track_caller]
    pub fn byte_string(&mut self, tail: &Lead) -> ByteString {
        or_raise(self.finish(tail, Formatter::take_bytes)).into()
    }

    #[inline(never)]
    pub fn try_byte_string(&mut self, tail: &Lead) -> Result<ByteString> {
        self.finish(tail, Formatter::take_bytes).map(ByteString::from)
    }
}

/// A run-time template of bytes, or a pointer to one.
pub trait ByteTemplate {
    type Output: From<ByteString>;

    fn template(&self) -> &[u8];
}

macro_rules! templates {
    ($([$($params:tt)*] $type:ty => $output:ty;)*) => {$(
        impl<$($params)*> ByteTemplate for $type {
            type Output = $output;

            #[inline]
            fn template(&self) -> &[u8] {
                self.as_ref()
            }
        }
    )*};
}
templates! {
    [] Bytes<'_> => ByteString;
    [] ByteString => ByteString;
    [] ByteArray => ByteArray;
    [] [u8] => ByteString;
    [const N: usize] [u8; N] => ByteString;
    [] Vec<u8> => ByteString;
}

macro_rules! pointer {
    ([$($bound:tt)*] $role:ident $type:ty) => {
        impl<T: ByteTemplate + ?Sized $($bound)*> ByteTemplate for $type {
            type Output = T::Output;

            #[inline]
            fn template(&self) -> &[u8] {
                T::template(self)
            }
        }
    };
}
for_each_pointer!(pointer);

/// Lets bytes pass for a template. Only `%` makes one, since bytes have no `format`.
pub struct Binary<'a>(&'a [u8]);

#[diagnostic::do_not_recommend]
impl AnyTemplate for Binary<'_> {
    #[inline]
    fn as_template(&self) -> TemplateRef<'_> {
        TemplateRef::Bytes(self.0)
    }
}

// For a template that is not a literal, `left` is the left side of `%`, and `result` the last call.

impl<'a, T: ByteTemplate + ?Sized> Arg<'a, T> {
    #[inline]
    pub fn left(&self) -> Made<Binary<'a>> {
        Made(Binary(self.0.template()))
    }

    #[inline]
    pub fn result(&self, site: &mut Site, tail: &Lead) -> Result<T::Output> {
        site.try_byte_string(tail).map(Into::into)
    }
}

impl<'a, T: ?Sized> Last<'a, T> {
    #[inline]
    pub fn left(&self) -> &'a T {
        self.arg().0
    }

    #[inline(always)]
    pub fn result(&self, site: &mut Site, tail: &Lead) -> Result<UString> {
        site.try_ustring(tail)
    }
}

/// The items of a list that is also a buffer.
#[diagnostic::on_unimplemented(
    message = "a list of `{Self}` is not a bytes-like object",
    note = "in a template of bytes, `%s`, `%b` and `%c` take slices of `u8`; write `%a` for a repr"
)]
pub trait IsByte: Sized {
    fn bytes(items: &[Self]) -> Bytes<'_>;
}

#[diagnostic::do_not_recommend]
impl IsByte for u8 {
    #[inline]
    fn bytes(items: &[u8]) -> Bytes<'_> {
        Bytes::new(items)
    }
}

// `buffer` is the value of `%s`, `%b` or `%c` in a literal. The kind of what it gives is checked next.

impl<'a, Item: 'a, T: Container<Base = [Item]> + ?Sized> Arg<'a, T> {
    #[inline]
    pub fn buffer(&self) -> Bytes<'a>
    where
        Item: IsByte,
    {
        Item::bytes(self.0.base())
    }
}

method! {
    Second::buffer if [T: PyFormat<Kind: Concrete>] -> &'a T: |value| value;
    Third::buffer if [T: PyFormat] -> Unchecked<'a, T>: |value| Unchecked(value);
    Fourth::buffer if [T: AsRef<[u8]>] -> Bytes<'a>: |value| Bytes::new(value);
    Fifth::buffer if [] -> Foreign<'a, T>: |value| Foreign { value, display: None, debug: None };
}

impl super::arg::Operand for Bytes<'_> {
    type Name = Self;
}

/// The kinds of a map's key that bytes can equal.
#[diagnostic::on_unimplemented(
    message = "the keys of a template of bytes are bytes, but those of this map are `{Key}`",
    note = "use `ByteString`, `Bytes`, `Vec<u8>` or `&[u8]` as the key"
)]
pub trait MayBeBytes<Key> {}

#[diagnostic::do_not_recommend]
impl<Key> MayBeBytes<Key> for kind::Object {}
#[diagnostic::do_not_recommend]
impl<Key> MayBeBytes<Key> for kind::Custom {}

type KeyOf<T> = <<T as Container>::Base as Map>::Key;

// `byte_entry` is `entry` for a literal of bytes.

impl<'a, T: Container<Base: Map<Key: PyFormat> + Sized> + ?Sized> Arg<'a, T> {
    #[inline]
    pub fn byte_entry<const HASH: u64>(
        &self,
        name: Name<HASH, [u8]>,
    ) -> Result<&'a <T::Base as Map>::Value>
    where
        <KeyOf<T> as PyFormat>::Kind: MayBeBytes<KeyOf<T>>,
    {
        find(self.0.base(), Scalar::Bytes(name.0))
    }
}

impl<'a, T: Record + ?Sized> Second<'a, T> {
    #[inline]
    pub fn byte_entry<const HASH: u64, V: ?Sized>(&self, _: Name<HASH, [u8]>) -> Result<&'a V>
    where
        T::Base: Member<HASH, V>,
    {
        Ok(self.arg().0.record().member())
    }
}

impl<T: PyFormat + ?Sized> Third<'_, T> {
    pub fn byte_entry<const HASH: u64>(&self, name: Name<HASH, [u8]>) -> Result<Made<Object<'_>>>
    where
        T::Kind: MayBeMapping<T>,
    {
        percent::byte_entry(Object::new(&self.arg().0), Some(name.0)).map(Made)
    }
}

impl<T: ?Sized> Last<'_, T> {
    pub fn byte_entry<const HASH: u64>(&self, _: Name<HASH, [u8]>) -> Result<Made<Object<'_>>>
    where
        kind::Opaque: MayBeMapping<T>,
    {
        unreachable!("the bound never holds")
    }
}

/// A view that prints as the `bytearray` that Python's slice would be.
pub struct ArraySlice<'a>(Bytes<'a>);

impl<'a> From<Bytes<'a>> for ArraySlice<'a> {
    fn from(bytes: Bytes<'a>) -> Self {
        ArraySlice(bytes)
    }
}

impl<'a> Deref for ArraySlice<'a> {
    type Target = Bytes<'a>;

    fn deref(&self) -> &Bytes<'a> {
        &self.0
    }
}

#[diagnostic::do_not_recommend]
impl Len for ArraySlice<'_> {
    fn py_len(&self) -> usize {
        self.len()
    }
}

#[diagnostic::do_not_recommend]
impl PyFormat for ArraySlice<'_> {
    type Kind = kind::Object;

    #[inline]
    fn scalar(&self) -> Option<Scalar<'_>> {
        Some(Scalar::ByteArray(self.as_bytes()))
    }
}
