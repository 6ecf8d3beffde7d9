//! Conversions and iterators. Each that takes an owned buffer moves it.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::vec::{self, Vec};
use core::borrow::Borrow;

use super::{ByteArray, ByteString, Bytes, Iter};

impl ByteString {
    /// Gives up the buffer.
    #[inline]
    pub fn into_vec(self) -> Vec<u8> {
        self.0
    }
}

impl ByteArray {
    /// Gives up the buffer.
    #[inline]
    pub fn into_vec(self) -> Vec<u8> {
        self.0.into_vec()
    }

    /// The bytes as a slice that can be changed.
    #[inline]
    pub fn as_mut_bytes(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

impl AsMut<[u8]> for ByteArray {
    #[inline]
    fn as_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

macro_rules! from {
    ($([$($params:tt)*] $from:ty => $to:ty: |$value:ident| $body:expr;)*) => {$(
        impl<$($params)*> From<$from> for $to {
            #[inline]
            fn from($value: $from) -> Self {
                $body
            }
        }
    )*};
}
from! {
    ['a, T: AsRef<[u8]> + ?Sized] &'a T => Bytes<'a>: |buffer| Bytes::new(buffer);
    ['a] Bytes<'a> => &'a [u8]: |view| view.0;
    [] Bytes<'_> => Vec<u8>: |view| view.0.to_vec();
    [] Vec<u8> => ByteString: |bytes| ByteString(bytes);
    [] Vec<u8> => ByteArray: |bytes| ByteArray(bytes.into());
    [] ByteArray => ByteString: |array| array.into_vec().into();
    [] ByteString => ByteArray: |string| string.into_vec().into();
}

macro_rules! owned {
    ($($type:ty),*) => {$(
        impl $type {
            /// No bytes. It does not allocate.
            #[inline]
            pub fn new() -> Self {
                Self::default()
            }
        }

        from! {
            [T: AsRef<[u8]> + ?Sized] &T => $type: |buffer| buffer.as_ref().to_vec().into();
            [const N: usize] [u8; N] => $type: |bytes| bytes.to_vec().into();
            [] Bytes<'_> => $type: |view| view.0.into();
            [] Box<[u8]> => $type: |bytes| bytes.into_vec().into();
            [] Cow<'_, [u8]> => $type: |bytes| bytes.into_owned().into();
            [] $type => Vec<u8>: |owned| owned.into_vec();
        }

        impl FromIterator<u8> for $type {
            fn from_iter<I: IntoIterator<Item = u8>>(bytes: I) -> Self {
                Vec::from_iter(bytes).into()
            }
        }

        impl IntoIterator for $type {
            type Item = u8;
            type IntoIter = vec::IntoIter<u8>;

            #[inline]
            fn into_iter(self) -> Self::IntoIter {
                self.into_vec().into_iter()
            }
        }
    )*};
}
owned!(ByteString, ByteArray);

macro_rules! borrowed {
    ($($type:ty),*) => {$(
        impl<'a> IntoIterator for $type {
            type Item = u8;
            type IntoIter = Iter<'a>;

            #[inline]
            fn into_iter(self) -> Iter<'a> {
                self.iter()
            }
        }
    )*};
}
borrowed!(Bytes<'a>, &Bytes<'a>, &'a ByteString, &'a ByteArray);

macro_rules! as_slice {
    ($($type:ty),*) => {$(
        impl AsRef<[u8]> for $type {
            #[inline]
            fn as_ref(&self) -> &[u8] {
                self.as_bytes()
            }
        }

        impl Borrow<[u8]> for $type {
            #[inline]
            fn borrow(&self) -> &[u8] {
                self.as_bytes()
            }
        }
    )*};
}
as_slice!(Bytes<'_>, ByteString, ByteArray);
