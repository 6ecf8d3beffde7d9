//! Splitting. Every piece is a view.

use crate::error::or_raise;
use crate::string::algorithms::{Coding, Slot, rsplit, split};
use crate::string::position::resolve_limit;
use crate::{Position, RSplit, Result, Split, SplitLines, SplitWhitespace};

shared_methods! { all:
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
    pub fn split(s, sep: operand!()) -> Split<Part<'a>> {
        s.split_n(sep, -1)
    }

    /// `s.split(sep, maxsplit)`. A negative `maxsplit` is no limit.
    ///
    /// # Panics
    ///
    /// If the separator is empty.
    #[inline(always)]
    pub fn split_n(s, sep: operand!(), maxsplit: impl Position) -> Split<Part<'a>> {
        split::split(s.whole(), Like::text(&sep), resolve_limit(maxsplit))
    }

    /// `s.split(sep, maxsplit)`
    ///
    /// # Errors
    ///
    /// `ValueError` if the separator is empty.
    pub fn try_split_n(s, sep: operand!(), maxsplit: impl Position) -> Result<Split<Part<'a>>> {
        split::refuse_empty(needle!(s, sep))?;
        Ok(s.split_n(sep, maxsplit))
    }

    /// Python's `s.split()`: the runs of what is not whitespace.
    ///
    /// ```
    /// let s = ustr::UString::from(" a\u{a0} b\n");
    /// assert!(s.split_whitespace().eq(["a", "b"]));
    /// ```
    #[inline(always)]
    pub fn split_whitespace(s) -> SplitWhitespace<Part<'a>> {
        s.split_whitespace_n(-1)
    }

    /// `s.split(None, maxsplit)`
    #[inline(always)]
    pub fn split_whitespace_n(s, maxsplit: impl Position) -> SplitWhitespace<Part<'a>> {
        split::words(s.whole(), resolve_limit(maxsplit))
    }

    /// The pieces between the separators, which are sought from the right.
    /// As in Python, the pieces come from left to right.
    ///
    /// # Panics
    ///
    /// If the separator is empty.
    pub fn rsplit(s, sep: operand!()) -> RSplit<Part<'a>> {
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
    pub fn rsplit_n(s, sep: operand!(), maxsplit: impl Position) -> RSplit<Part<'a>> {
        or_raise(s.try_rsplit_n(sep, maxsplit))
    }

    /// `s.rsplit(sep, maxsplit)`
    ///
    /// # Errors
    ///
    /// `ValueError` if the separator is empty.
    pub fn try_rsplit_n(s, sep: operand!(), maxsplit: impl Position) -> Result<RSplit<Part<'a>>> {
        rsplit::rsplit(s.whole(), Like::text(&sep), resolve_limit(maxsplit))
    }

    /// Python's `s.rsplit()`, which is its `s.split()`.
    pub fn rsplit_whitespace(s) -> SplitWhitespace<Part<'a>> {
        s.split_whitespace()
    }

    /// `s.rsplit(None, maxsplit)`
    pub fn rsplit_whitespace_n(s, maxsplit: impl Position) -> RSplit<Part<'a>> {
        rsplit::words(s.whole(), resolve_limit(maxsplit))
    }

    /// The lines, at each of Python's line breaks.
    ///
    /// ```
    /// let s = ustr::UString::from("a\r\nb\u{2028}\n");
    /// assert!(s.splitlines().eq(["a", "b", ""]));
    /// ```
    #[inline(always)]
    pub fn splitlines(s) -> SplitLines<Part<'a>> {
        split::lines(s.whole(), false)
    }

    /// `s.splitlines(keepends=True)`
    #[inline(always)]
    pub fn splitlines_keepends(s) -> SplitLines<Part<'a>> {
        split::lines(s.whole(), true)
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
    pub fn partition(s, sep: operand!()) -> (Part<'a>, Part<'a>, Part<'a>) {
        or_raise(s.try_partition(sep))
    }

    /// `s.partition(sep)`
    ///
    /// # Errors
    ///
    /// `ValueError` if the separator is empty.
    pub fn try_partition(s, sep: operand!()) -> Result<(Part<'a>, Part<'a>, Part<'a>)> {
        split::partition::<_, true>(s.whole(), Like::text(&sep))
    }

    /// What is before the last separator, the separator, and what is after it.
    ///
    /// # Panics
    ///
    /// If the separator is empty.
    pub fn rpartition(s, sep: operand!()) -> (Part<'a>, Part<'a>, Part<'a>) {
        or_raise(s.try_rpartition(sep))
    }

    /// `s.rpartition(sep)`
    ///
    /// # Errors
    ///
    /// `ValueError` if the separator is empty.
    pub fn try_rpartition(s, sep: operand!()) -> Result<(Part<'a>, Part<'a>, Part<'a>)> {
        split::partition::<_, false>(s.whole(), Like::text(&sep))
    }
}
