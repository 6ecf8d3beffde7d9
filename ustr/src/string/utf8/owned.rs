use alloc::string::String;
use core::fmt;

use super::Utf8Str;
use super::index::Index;
use crate::error::or_raise;
use crate::string::{StrLike, Text, surrogate_error};
use crate::{Error, Result};

/// A `String` with the methods of Python's `str`: the owned form of [`Utf8Str`].
///
/// It takes over a `String`'s buffer and gives it back, with no copy either way.
///
/// ```
/// use ustr::Utf8String;
///
/// let mut s = Utf8String::from(String::from("price: "));
/// s.push('€');
/// s += "12";
/// assert_eq!((s.len(), s.get(-3)), (10, Some('€')));
/// assert_eq!(s.into_string(), "price: €12");
/// ```
///
/// It does not dereference to `str`, so no method can have Rust's meaning by accident:
///
/// ```compile_fail,E0599
/// ustr::Utf8String::from("héllo").split_at(2);
/// ```
#[derive(Clone)]
#[must_use]
pub struct Utf8String {
    pub(super) text: String,
    pub(super) index: Index,
}

impl Utf8String {
    /// The empty string.
    #[inline]
    pub const fn new() -> Self {
        Utf8String { text: String::new(), index: Index::new() }
    }

    /// An empty string with room for `capacity` bytes.
    #[track_caller]
    pub fn with_capacity(capacity: usize) -> Self {
        let mut string = Utf8String::new();
        string.reserve(capacity);
        string
    }

    /// Makes room for `more` bytes.
    #[track_caller]
    pub fn reserve(&mut self, more: usize) {
        or_raise(self.try_reserve(more));
    }

    /// The text, for Rust's own methods.
    #[inline]
    pub const fn as_str(&self) -> &str {
        self.text.as_str()
    }

    /// A view of the whole string. It shares the index.
    #[inline]
    pub fn as_utf8_str(&self) -> Utf8Str<'_> {
        Utf8Str::sharing(&self.text, &self.index)
    }

    #[inline(always)]
    pub(super) fn lazy_index(&self) -> &Index {
        &self.index
    }

    /// Gives the buffer back.
    #[inline]
    pub fn into_string(self) -> String {
        self.text
    }

    /// Appends a character.
    #[inline]
    #[track_caller]
    pub fn push(&mut self, character: char) {
        or_raise(self.append(Text::Single(character.into())));
    }

    /// Appends any string. A length or an index that is there already is extended, not made again.
    ///
    /// # Panics
    ///
    /// Where [`try_push_str`](Self::try_push_str) fails.
    #[inline]
    #[track_caller]
    pub fn push_str(&mut self, text: impl StrLike) {
        or_raise(self.try_push_str(text));
    }

    /// Appends any string, or nothing if it fails.
    ///
    /// # Errors
    ///
    /// `UnicodeEncodeError` if `text` has a lone surrogate, and `MemoryError` if there is no room.
    #[inline]
    pub fn try_push_str(&mut self, text: impl StrLike) -> Result<()> {
        self.append(text.text())
    }

    /// Makes room for `more` bytes.
    #[inline]
    pub(super) fn try_reserve(&mut self, more: usize) -> Result<()> {
        // This test is not inlined from `String`.
        if more <= self.text.capacity() - self.text.len() {
            return Ok(());
        }
        self.text.try_reserve(more).map_err(|_| Error::out_of_memory())
    }

    #[inline(always)]
    fn append(&mut self, more: Text<'_>) -> Result<()> {
        let old_size = self.text.len();
        match more {
            Text::Single(code_point) => {
                let character = char::try_from(code_point)?;
                self.try_reserve(character.len_utf8())?;
                self.text.push(character);
            }
            _ if let Some(more) = more.as_str() => {
                self.try_reserve(more.len())?;
                self.text.push_str(more);
            }
            _ => self.append_encoded(more)?,
        }
        self.index.grow(&self.text, old_size, self.text.capacity());
        Ok(())
    }

    #[inline(never)]
    fn append_encoded(&mut self, more: Text<'_>) -> Result<()> {
        let appended =
            more.with_utf8(|more| self.try_reserve(more.len()).map(|()| self.text.push_str(more)));
        appended.unwrap_or_else(|| Err(surrogate_error(more.to_ustring())))
    }

    /// Removes the last character.
    pub fn pop(&mut self) -> Option<char> {
        let last = self.text.pop()?;
        if let Some(len) = self.index.known_len() {
            self.index.truncate(&self.text, len - 1);
        }
        Some(last)
    }

    /// Keeps the first `len` code points.
    pub fn truncate(&mut self, len: usize) {
        if let Some(offset) = self.offset_of(len) {
            self.text.truncate(offset);
            self.index.truncate(&self.text, len);
        }
    }

    /// Empties the string and keeps its buffer.
    pub fn clear(&mut self) {
        self.text.clear();
        self.index = Index::new();
    }
}

impl Default for Utf8String {
    #[inline]
    fn default() -> Self {
        Utf8String::new()
    }
}

/// Panics on a lone surrogate.
impl<T: StrLike> Extend<T> for Utf8String {
    fn extend<I: IntoIterator<Item = T>>(&mut self, pieces: I) {
        pieces.into_iter().for_each(|piece| self.push_str(piece));
    }
}

/// Panics on a lone surrogate.
impl<T: StrLike> FromIterator<T> for Utf8String {
    fn from_iter<I: IntoIterator<Item = T>>(pieces: I) -> Self {
        Utf8Str::new("").join(pieces).into()
    }
}

impl fmt::Write for Utf8String {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.append(Text::Utf8(text)).map_err(|_| fmt::Error)
    }
}
