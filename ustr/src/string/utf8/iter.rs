use alloc::string::String;
use core::iter::FusedIterator;
use core::ops::Range;
use core::str::Chars;

use super::{Utf8Str, Utf8String};

/// An iterator that owns a [`Utf8String`]'s buffer and gives its characters.
#[derive(Clone, Debug)]
pub struct IntoChars {
    text: String,
    left: Range<usize>,
}

impl IntoChars {
    /// What has not been visited yet.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.text[self.left.clone()]
    }
}

impl Iterator for IntoChars {
    type Item = char;

    #[inline]
    fn next(&mut self) -> Option<char> {
        self.as_str().chars().next().inspect(|first| self.left.start += first.len_utf8())
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.as_str().chars().size_hint()
    }
}

impl DoubleEndedIterator for IntoChars {
    #[inline]
    fn next_back(&mut self) -> Option<char> {
        self.as_str().chars().next_back().inspect(|last| self.left.end -= last.len_utf8())
    }
}

impl FusedIterator for IntoChars {}

impl IntoIterator for Utf8String {
    type Item = char;
    type IntoIter = IntoChars;

    #[inline]
    fn into_iter(self) -> IntoChars {
        IntoChars { left: 0..self.text.len(), text: self.text }
    }
}

macro_rules! borrowing {
    ($($type:ty),*) => {$(
        impl<'a> IntoIterator for $type {
            type Item = char;
            type IntoIter = Chars<'a>;

            #[inline]
            fn into_iter(self) -> Chars<'a> {
                self.iter()
            }
        }
    )*};
}
borrowing!(Utf8Str<'a>, &Utf8Str<'a>, &'a Utf8String);
