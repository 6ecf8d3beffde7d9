use core::fmt;

use super::algorithms::{Coding, Flexible};
use super::{Appender, CodePoint, Repr, StorageKind, StrLike, Text, UStr};
use crate::Result;
use crate::error::or_raise;

/// An owned flexible string: Python's `str`, and what [`pyformat!`](crate::pyformat) returns.
///
/// It is stored as ASCII, Latin-1, UCS-2 or UCS-4, and widens when it has to.
/// Up to 31 bytes of text need no allocation. A method that cannot allocate
/// panics with a `MemoryError`; it does not abort.
///
/// ```
/// use ustr::{StorageKind, UString};
///
/// let mut s = UString::from("price: ");
/// s.push('€');
/// s += "12";
/// assert_eq!(s, "price: €12");
/// assert_eq!((s.len(), s.kind()), (10, StorageKind::Ucs2));
/// ```
#[derive(Clone)]
#[must_use]
pub struct UString(pub(crate) Repr);

impl UString {
    /// The empty string.
    #[inline]
    pub const fn new() -> Self {
        UString(Repr::empty(StorageKind::Ascii))
    }

    /// An empty string with room for `capacity` ASCII characters.
    pub fn with_capacity(capacity: usize) -> Self {
        let mut string = UString::new();
        string.reserve(capacity);
        string
    }

    /// A view of the whole string.
    #[inline]
    pub fn as_ustr(&self) -> UStr<'_> {
        self.0.view()
    }

    /// The number of code points.
    #[inline]
    pub fn len(&self) -> usize {
        self.as_ustr().len()
    }

    /// How the code points are stored.
    #[inline]
    pub fn kind(&self) -> StorageKind {
        self.as_ustr().kind()
    }

    /// How many code points of the current kind fit without allocating.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.0.capacity()
    }

    /// Makes room for `more` code points of the current kind.
    #[track_caller]
    pub fn reserve(&mut self, more: usize) {
        or_raise(self.0.reserve(more, StorageKind::Ascii));
    }

    /// Appends a `char` or a [`CodePoint`].
    #[inline]
    #[track_caller]
    pub fn push(&mut self, code_point: impl Into<CodePoint>) {
        or_raise(self.0.push(code_point.into()));
    }

    /// Appends any string.
    #[inline]
    #[track_caller]
    pub fn push_str(&mut self, text: impl StrLike) {
        or_raise(self.try_push(text.text()));
    }

    #[inline(always)]
    pub(crate) fn try_push(&mut self, text: Text<'_>) -> Result<()> {
        match text {
            Text::Utf8(text) => self.0.push_utf8(text.as_bytes()),
            Text::Flexible(view) => self.0.push_word(view),
            Text::Single(code_point) => self.0.push(code_point),
        }
    }

    /// Removes the last code point.
    pub fn pop(&mut self) -> Option<CodePoint> {
        let last = self.get(-1)?;
        self.truncate(self.len() - 1);
        Some(last)
    }

    /// Keeps the first `len` code points.
    pub fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    /// Empties the string and keeps its memory.
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl Default for UString {
    #[inline]
    fn default() -> Self {
        UString::new()
    }
}

impl Default for UStr<'_> {
    #[inline]
    fn default() -> Self {
        const { UStr::from_ascii("").unwrap() }
    }
}

impl<T: StrLike> Extend<T> for UString {
    fn extend<I: IntoIterator<Item = T>>(&mut self, pieces: I) {
        let mut end = Appender::new(&mut self.0);
        for piece in pieces {
            or_raise(Flexible::push(&mut end, piece.text()));
        }
    }
}

impl<T: StrLike> FromIterator<T> for UString {
    fn from_iter<I: IntoIterator<Item = T>>(pieces: I) -> Self {
        let all = UStr::default().join(pieces);
        // Views may be wider than their text.
        if all.as_ustr().sampled_kind() == all.kind() { all } else { all.as_ustr().into() }
    }
}

impl fmt::Write for UString {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.try_push(Text::Utf8(text)).map_err(|_| fmt::Error)
    }
}
