use core::iter::FusedIterator;
use core::ops::Range;

use super::{CodePoint, UStr, UString, with_units};

/// An iterator over the code points of a view.
#[derive(Clone, Debug)]
pub struct CodePoints<'a> {
    /// It does not change, so that the compiler can take the test of its kind out of a loop.
    whole: UStr<'a>,
    left: Range<usize>,
}

impl<'a> CodePoints<'a> {
    /// What has not been visited yet.
    #[inline]
    pub fn as_ustr(&self) -> UStr<'a> {
        self.whole.part(self.left.clone())
    }
}

impl Iterator for CodePoints<'_> {
    type Item = CodePoint;

    #[inline]
    fn next(&mut self) -> Option<CodePoint> {
        self.whole.get(self.left.next()?)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.left.size_hint()
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<CodePoint> {
        self.whole.get(self.left.nth(skipped)?)
    }

    #[inline]
    fn count(self) -> usize {
        self.left.len()
    }

    /// Looks at the kind once, not for each code point.
    #[inline]
    fn fold<B, F: FnMut(B, CodePoint) -> B>(self, start: B, step: F) -> B {
        with_units!(self.as_ustr(), |units| units
            .iter()
            .map(|&u| CodePoint::from_unit(u))
            .fold(start, step))
    }
}

impl DoubleEndedIterator for CodePoints<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<CodePoint> {
        self.whole.get(self.left.next_back()?)
    }
}

impl ExactSizeIterator for CodePoints<'_> {}
impl FusedIterator for CodePoints<'_> {}

/// An iterator that owns a string and gives its code points.
#[derive(Clone, Debug)]
pub struct IntoCodePoints {
    string: UString,
    left: Range<usize>,
}

impl Iterator for IntoCodePoints {
    type Item = CodePoint;

    #[inline]
    fn next(&mut self) -> Option<CodePoint> {
        self.string.get(self.left.next()?)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.left.size_hint()
    }
}

impl DoubleEndedIterator for IntoCodePoints {
    #[inline]
    fn next_back(&mut self) -> Option<CodePoint> {
        self.string.get(self.left.next_back()?)
    }
}

impl ExactSizeIterator for IntoCodePoints {}
impl FusedIterator for IntoCodePoints {}

impl<'a> IntoIterator for UStr<'a> {
    type Item = CodePoint;
    type IntoIter = CodePoints<'a>;

    #[inline]
    fn into_iter(self) -> CodePoints<'a> {
        CodePoints { whole: self, left: 0..self.len() }
    }
}

impl<'a> IntoIterator for &UStr<'a> {
    type Item = CodePoint;
    type IntoIter = CodePoints<'a>;

    #[inline]
    fn into_iter(self) -> CodePoints<'a> {
        self.iter()
    }
}

impl<'a> IntoIterator for &'a UString {
    type Item = CodePoint;
    type IntoIter = CodePoints<'a>;

    #[inline]
    fn into_iter(self) -> CodePoints<'a> {
        self.iter()
    }
}

impl IntoIterator for UString {
    type Item = CodePoint;
    type IntoIter = IntoCodePoints;

    #[inline]
    fn into_iter(self) -> IntoCodePoints {
        IntoCodePoints { left: 0..self.len(), string: self }
    }
}
