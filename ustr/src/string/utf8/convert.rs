//! Conversion to and from Rust's strings and the flexible ones.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use super::index::Index;
use super::{Utf8Str, Utf8String};
use crate::string::{UStr, UString};
use crate::{Error, Result};

macro_rules! conversions {
    ($($($from:ty),* => $to:ty: |$text:ident| $converted:expr;)*) => {$($(
        impl<'a> From<$from> for $to {
            #[inline]
            fn from($text: $from) -> Self {
                $converted
            }
        }
    )*)*};
}

// Whatever owns UTF-8 hands over its buffer. A `UString` takes it if the text is ASCII.
conversions! {
    &'a str, &'a String => Utf8Str<'a>: |text| Utf8Str::new(text);
    &'a Utf8String => Utf8Str<'a>: |text| text.as_utf8_str();
    String => Utf8String: |text| Utf8String { text, index: Index::new() };
    &str, &String, char, Box<str>, Cow<'a, str> => Utf8String: |text| String::from(text).into();
    Utf8Str<'a>, &Utf8Str<'a> => Utf8String:
        |view| Utf8String { text: view.text.into(), index: view.lazy_index().clone() };
    Utf8Str<'a> => &'a str: |view| view.text;
    Utf8Str<'a>, Utf8String => Cow<'a, str>: |string| string.text.into();
    Utf8Str<'a>, &Utf8Str<'a>, &Utf8String => String: |string| string.as_str().into();
    Utf8String => String: |string| string.text;
    Utf8Str<'a>, &Utf8Str<'a>, &Utf8String => UString: |string| string.as_str().into();
    Utf8String => UString: |string| string.text.into();
}

macro_rules! from_flexible {
    ($($from:ty),*) => {$(
        /// Fails on a lone surrogate.
        impl TryFrom<$from> for Utf8String {
            type Error = Error;

            fn try_from(text: $from) -> Result<Self> {
                String::try_from(text).map(Utf8String::from)
            }
        }
    )*};
}
from_flexible!(UStr<'_>, UString, &UString);

impl FromStr for Utf8String {
    type Err = !;

    fn from_str(text: &str) -> Result<Self, !> {
        Ok(text.into())
    }
}

macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl AsRef<str> for $type {
            #[inline]
            fn as_ref(&self) -> &str {
                self.as_str()
            }
        }

        impl AsRef<[u8]> for $type {
            #[inline]
            fn as_ref(&self) -> &[u8] {
                self.as_str().as_bytes()
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self.as_str(), f)
            }
        }

        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Debug::fmt(self.as_str(), f)
            }
        }
    )*};
}
as_text!(Utf8Str<'_>, Utf8String);
