//! The handle of an interned text.

use alloc::borrow::Cow;
use alloc::string::String;
use core::cmp::Ordering;
use core::fmt;

use super::record::Record;
use crate::format::expansion::Container;
use crate::format::{Scalar, TemplateRef};
use crate::string::Text;
use crate::{AnyTemplate, Len, PyFormat, StrLike, Utf8Str, kind};

/// A text in an [`Interner`](super::Interner): one pointer, and an `Option` of it is no larger.
///
/// Handles compare and hash by address, so those of two interners are never equal, even for
/// the empty text. They sort by text, and by address where only the interner differs.
/// Against a `str` the text is compared.
///
/// A handle cannot outlive its interner:
///
/// ```compile_fail,E0505
/// let names = ustr::Interner::new();
/// let name = names.intern("Ada");
/// drop(names);
/// println!("{name}");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Interned<'a>(pub(super) Record<'a>);

impl<'a> Interned<'a> {
    /// The text.
    #[inline]
    pub fn as_str(self) -> &'a str {
        self.0.text()
    }

    /// Python's `str.encode()`. The bytes are the text's own buffer, so it cannot fail.
    ///
    /// ```
    /// let names = ustr::Interner::new();
    /// let horse = names.intern("koń");
    /// assert_eq!(horse.encode().as_ptr(), horse.as_str().as_ptr());
    /// ```
    #[inline]
    pub fn encode(self) -> &'a [u8] {
        self.as_str().as_bytes()
    }

    /// The text with Python's methods, and positions that count code points.
    ///
    /// ```
    /// let names = ustr::Interner::new();
    /// assert_eq!(names.intern("koń").as_utf8_str().len(), 3);
    /// ```
    #[inline]
    pub fn as_utf8_str(self) -> Utf8Str<'a> {
        Utf8Str::new(self.as_str())
    }
}

impl Ord for Interned<'_> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other {
            return Ordering::Equal;
        }
        (self.as_str(), self.0).cmp(&(other.as_str(), other.0))
    }
}

impl PartialOrd for Interned<'_> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

macro_rules! comparisons_with_str {
    ($($text:ty),*) => {$(
        comparisons_with_str!(@ Interned<'_>, $text);
        comparisons_with_str!(@ $text, Interned<'_>);
    )*};
    (@ $left:ty, $right:ty) => {
        impl PartialEq<$right> for $left {
            #[inline]
            fn eq(&self, other: &$right) -> bool {
                <str as PartialEq>::eq(self.as_ref(), other.as_ref())
            }
        }

        impl PartialOrd<$right> for $left {
            #[inline]
            fn partial_cmp(&self, other: &$right) -> Option<Ordering> {
                Some(str::cmp(self.as_ref(), other.as_ref()))
            }
        }
    };
}
comparisons_with_str!(str, &str, String, Cow<'_, str>);

// There is no `Borrow<str>`: it would promise the hash of the text.
impl AsRef<str> for Interned<'_> {
    #[inline]
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<[u8]> for Interned<'_> {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        self.encode()
    }
}

impl From<Interned<'_>> for String {
    fn from(text: Interned<'_>) -> Self {
        text.as_str().into()
    }
}

impl From<Interned<'_>> for crate::UString {
    fn from(text: Interned<'_>) -> Self {
        text.as_str().into()
    }
}

impl fmt::Display for Interned<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.as_str(), f)
    }
}

impl fmt::Debug for Interned<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

#[diagnostic::do_not_recommend]
impl StrLike for Interned<'_> {
    #[inline]
    fn text(&self) -> Text<'_> {
        self.as_str().text()
    }
}

#[diagnostic::do_not_recommend]
impl PyFormat for Interned<'_> {
    type Kind = kind::Str;

    #[inline]
    fn scalar(&self) -> Option<Scalar<'_>> {
        self.as_str().scalar()
    }
}

#[diagnostic::do_not_recommend]
impl AnyTemplate for Interned<'_> {
    #[inline]
    fn as_template(&self) -> TemplateRef<'_> {
        self.as_str().as_template()
    }
}

#[diagnostic::do_not_recommend]
impl Len for Interned<'_> {
    #[inline]
    fn py_len(&self) -> usize {
        self.as_str().py_len()
    }
}

/// A field's `[0]` and `[1:]` work as on a `str`.
impl Container for Interned<'_> {
    type Base = str;

    #[inline]
    fn base(&self) -> &str {
        self.as_str()
    }
}
