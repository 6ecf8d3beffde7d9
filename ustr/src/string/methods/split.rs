//! Splitting. Every piece is a view.

use alloc::vec::{IntoIter, Vec};

use crate::error::or_raise;
use crate::string::algorithms::split;
use crate::string::algorithms::{Coding, Fixed, Slot};
use crate::string::position::resolve_limit;
use crate::{Position, Result, Split, SplitLines, SplitWhitespace, StrLike, UStr, UString};

shared_methods! {
    /// The pieces between the separators.
    ///
    /// # Panics
    ///
    /// If the separator is empty.
    ///
    /// ```
    /// let s = ustr::UString::from("a,,b");
    /// assert!(s.split(',').eq(["a", "", "b"]));
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn split(s, sep: impl StrLike) -> Split<'a> {
        s.split_n(sep, -1)
    }

    /// `s.split(sep, maxsplit)`. A negative `maxsplit` is no limit.
    ///
    /// # Panics
    ///
    /// If the separator is empty.
    #[inline(always)]
    #[track_caller]
    pub fn split_n(s, sep: impl StrLike, maxsplit: impl Position) -> Split<'a> {
        let slot = &mut Slot::default();
        let sep = Fixed::needle(sep.text(), s, slot);
        or_raise(split::refuse_empty(sep));
        Split::new(s, sep, resolve_limit(maxsplit))
    }

    /// `s.split(sep, maxsplit)`
    ///
    /// # Errors
    ///
    /// `ValueError` if the separator is empty.
    #[inline]
    pub fn try_split_n(s, sep: impl StrLike, maxsplit: impl Position) -> Result<Split<'a>> {
        split::refuse_empty(operand!(s, sep))?;
        Ok(s.split_n(sep, maxsplit))
    }

    /// Python's `s.split()`: the runs of what is not whitespace.
    ///
    /// ```
    /// let s = ustr::UString::from(" a\u{a0} b\n");
    /// assert!(s.split_whitespace().eq(["a", "b"]));
    /// ```
    #[inline(always)]
    pub fn split_whitespace(s) -> SplitWhitespace<'a> {
        s.split_whitespace_n(-1)
    }

    /// `s.split(None, maxsplit)`
    #[inline(always)]
    pub fn split_whitespace_n(s, maxsplit: impl Position) -> SplitWhitespace<'a> {
        SplitWhitespace::new(s, resolve_limit(maxsplit))
    }

    /// The pieces between the separators, which are sought from the right.
    /// As in Python, the pieces come from left to right.
    ///
    /// # Panics
    ///
    /// If the separator is empty.
    #[inline]
    #[track_caller]
    pub fn rsplit(s, sep: impl StrLike) -> IntoIter<UStr<'a>> {
        s.rsplit_n(sep, -1)
    }

    /// `s.rsplit(sep, maxsplit)`
    ///
    /// # Panics
    ///
    /// If the separator is empty.
    ///
    /// ```
    /// let s = ustr::UString::from("a.tar.gz");
    /// assert!(s.rsplit_n('.', 1).eq(["a.tar", "gz"]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn rsplit_n(s, sep: impl StrLike, maxsplit: impl Position) -> IntoIter<UStr<'a>> {
        or_raise(s.try_rsplit_n(sep, maxsplit))
    }

    /// `s.rsplit(sep, maxsplit)`
    ///
    /// # Errors
    ///
    /// `ValueError` if the separator is empty.
    #[inline]
    pub fn try_rsplit_n(s, sep: impl StrLike, maxsplit: impl Position) -> Result<IntoIter<UStr<'a>>> {
        split::rsplit(s, operand!(s, sep), resolve_limit(maxsplit)).map(Vec::into_iter)
    }

    /// Python's `s.rsplit()`, which is its `s.split()`.
    #[inline]
    pub fn rsplit_whitespace(s) -> SplitWhitespace<'a> {
        s.split_whitespace()
    }

    /// `s.rsplit(None, maxsplit)`
    #[inline]
    pub fn rsplit_whitespace_n(s, maxsplit: impl Position) -> IntoIter<UStr<'a>> {
        split::rsplit_whitespace::<Fixed>(s, resolve_limit(maxsplit)).into_iter()
    }

    /// The lines, at each of Python's line breaks.
    ///
    /// ```
    /// let s = ustr::UString::from("a\r\nb\u{2028}\n");
    /// assert!(s.splitlines().eq(["a", "b", ""]));
    /// ```
    #[inline(always)]
    pub fn splitlines(s) -> SplitLines<'a> {
        SplitLines::new(s, false)
    }

    /// `s.splitlines(keepends=True)`
    #[inline(always)]
    pub fn splitlines_keepends(s) -> SplitLines<'a> {
        SplitLines::new(s, true)
    }

    /// What is before the first separator, the separator, and what is after it.
    ///
    /// # Panics
    ///
    /// If the separator is empty.
    ///
    /// ```
    /// let s = ustr::UString::from("k=v=w");
    /// let (key, _, value) = s.partition('=');
    /// assert!(key == "k" && value == "v=w");
    /// ```
    #[inline]
    #[track_caller]
    pub fn partition(s, sep: impl StrLike) -> (UStr<'a>, UStr<'a>, UStr<'a>) {
        or_raise(s.try_partition(sep))
    }

    /// `s.partition(sep)`
    ///
    /// # Errors
    ///
    /// `ValueError` if the separator is empty.
    #[inline]
    pub fn try_partition(s, sep: impl StrLike) -> Result<(UStr<'a>, UStr<'a>, UStr<'a>)> {
        split::partition(s, operand!(s, sep), false)
    }

    /// What is before the last separator, the separator, and what is after it.
    ///
    /// # Panics
    ///
    /// If the separator is empty.
    #[inline]
    #[track_caller]
    pub fn rpartition(s, sep: impl StrLike) -> (UStr<'a>, UStr<'a>, UStr<'a>) {
        or_raise(s.try_rpartition(sep))
    }

    /// `s.rpartition(sep)`
    ///
    /// # Errors
    ///
    /// `ValueError` if the separator is empty.
    #[inline]
    pub fn try_rpartition(s, sep: impl StrLike) -> Result<(UStr<'a>, UStr<'a>, UStr<'a>)> {
        split::partition(s, operand!(s, sep), true)
    }
}
