//! Reading by position, which the borrowed and the owned string do alike.

use alloc::borrow::Cow;
use core::str::Chars;

use super::{Utf8Cursor, Utf8Str, Utf8String};
use crate::Result;
use crate::string::Position;

/// `$text` is how long a piece of the text lives.
macro_rules! access {
    ($([$($params:tt)*] $type:ty, $text:lifetime;)*) => {$(
        impl<$($params)*> $type {
            /// The number of code points. The first call counts them, and builds no index.
            #[inline]
            pub fn len(&self) -> usize {
                self.lazy_index().len(self.as_str())
            }

            /// `s[position]`, or `None` where Python raises `IndexError`.
            ///
            /// ```
            /// let s = ustr::Utf8Str::new("añb");
            /// assert_eq!([s.get(1), s.get(-1), s.get(3)], [Some('ñ'), Some('b'), None]);
            /// ```
            #[inline(always)]
            pub fn get(&self, position: impl Position) -> Option<char> {
                self.lazy_index().get(self.as_str(), position.saturate())
            }

            /// The byte offset of a position, which counts from the end if it is negative.
            /// The length is a position too, and any beyond it gives `None`.
            ///
            /// ```
            /// let s = ustr::Utf8Str::new("añb");
            /// assert_eq!([2, -1, 3, 4].map(|at| s.offset_of(at)), [Some(3), Some(3), Some(4), None]);
            /// ```
            #[inline(always)]
            pub fn offset_of(&self, position: impl Position) -> Option<usize> {
                self.locate(position.saturate()).ok()
            }

            /// The position of the code point that starts at a byte offset, or of the end.
            /// An offset inside a code point or beyond the end gives `None`.
            ///
            /// With an index it takes a binary search.
            ///
            /// ```
            /// let s = ustr::Utf8Str::new("añb");
            /// assert_eq!([2, 3, 4, 5].map(|at| s.position_of(at)), [None, Some(2), Some(3), None]);
            /// ```
            pub fn position_of(&self, offset: usize) -> Option<usize> {
                self.text.is_char_boundary(offset).then(|| {
                    self.lazy_index().prepare_for(self.as_str(), offset);
                    self.position_at(offset)
                })
            }

            /// The bytes that the index takes on the heap: none until it is built.
            pub fn index_size(&self) -> usize {
                self.lazy_index().size()
            }

            /// The characters, from either end.
            #[inline]
            pub fn iter(&self) -> Chars<$text> {
                self.as_str().chars()
            }

            /// A cursor at the start of the text.
            #[inline]
            pub fn cursor(&self) -> Utf8Cursor<$text> {
                Utf8Cursor::with_len(self.as_str(), self.lazy_index().known_len())
            }

            /// The text as grapheme clusters. Needs the `graphemes` feature.
            #[cfg(feature = "graphemes")]
            #[inline]
            pub fn graphemes(&self) -> super::Graphemes<$text> {
                super::Graphemes::new(self.as_str())
            }

            /// What finds this text among the `String` or [`Utf8String`] keys of a map or a set.
            #[inline]
            pub fn key(&self) -> &$text str {
                self.as_str()
            }

            /// The text, borrowed. It has the form of [`UStr::to_utf8`](crate::UStr::to_utf8).
            ///
            /// # Errors
            ///
            /// None: UTF-8 has no lone surrogates.
            #[inline]
            pub fn to_utf8(&self) -> Result<Cow<$text, str>> {
                Ok(Cow::Borrowed(self.as_str()))
            }

            /// The byte offset of a position, which counts from the end if it is negative.
            /// The length is a position too. One beyond either end gives that end's offset as an error.
            #[inline(always)]
            pub(crate) fn locate(&self, position: isize) -> Result<usize, usize> {
                self.lazy_index().locate(self.as_str(), position)
            }

            /// The position of the code point that starts at a byte offset, or of the end.
            /// It builds no index.
            #[inline]
            pub(crate) fn position_at(&self, offset: usize) -> usize {
                self.lazy_index().position_at(self.as_str(), offset)
            }
        }
    )*};
}
access! {
    ['a] Utf8Str<'a>, 'a;
    [] Utf8String, '_;
}
