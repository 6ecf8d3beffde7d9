//! The `split` family and `partition`.

use alloc::vec::Vec;
use core::iter::FusedIterator;

use super::coding::copy;
use super::search::{can_occur, find, next_copy, next_match, rfind};
use super::{Coding, Fixed, strip};
use crate::error::or_raise;
use crate::kernels::lanes::{LineBreak, Space};
use crate::kernels::scan::Scan;
use crate::string::{UStr, UString};
use crate::unicode::properties::SPACE;
use crate::{Error, ErrorKind, Result};

#[inline]
pub(crate) fn refuse_empty(separator: UStr<'_>) -> Result<()> {
    match separator.is_empty() {
        true => Err(Error::new(ErrorKind::ValueError, "empty separator")),
        false => Ok(()),
    }
}

/// What a split has left to do.
#[derive(Clone, Debug)]
pub(crate) struct Cursor<'a> {
    raw: UStr<'a>,
    /// Where the next piece starts. After the last piece it is past the end.
    start: usize,
    splits: usize,
    scan: Scan,
}

impl<'a> Cursor<'a> {
    #[inline]
    pub(crate) fn new(raw: UStr<'a>, splits: usize) -> Self {
        Cursor { raw, start: 0, splits, scan: Scan::new() }
    }

    #[inline(always)]
    fn take(&mut self, end: usize, next: usize) -> UStr<'a> {
        self.raw.part(core::mem::replace(&mut self.start, next)..end)
    }

    #[inline]
    fn take_rest(&mut self) -> Option<UStr<'a>> {
        self.splits = 0;
        (self.start <= self.raw.len()).then(|| self.take(self.raw.len(), usize::MAX))
    }

    #[inline(always)]
    fn next_piece(&mut self, separator: &Separator) -> Option<UStr<'a>> {
        let (scan, raw) = (&mut self.scan, self.raw);
        let found = match separator {
            _ if self.splits == 0 => None,
            Separator::Unit(unit) => next_copy(scan, raw, *unit).zip(Some(1)),
            Separator::Longer(text) => {
                next_match(scan, raw, || text.as_ustr()).zip(Some(text.len()))
            }
        };
        let Some((at, len)) = found else { return self.take_rest() };
        self.splits -= 1;
        Some(self.take(at, at + len))
    }

    #[inline(always)]
    fn next_word<C: Coding>(&mut self) -> Option<UStr<'a>> {
        let raw = self.raw;
        let mut next_edge = || self.scan.next(raw.len(), |scan| C::edges::<Space>(raw, scan));
        if self.start > raw.len() {
            return None;
        }
        self.start = next_edge()?;
        if self.splits > 0
            && let Some(end) = next_edge()
        {
            self.splits -= 1;
            return Some(self.take(end, end));
        }
        self.take_rest()
    }

    #[inline(always)]
    fn next_line<C: Coding>(&mut self, keeps_ends: bool) -> Option<UStr<'a>> {
        let raw = self.raw;
        let mut next_break =
            || self.scan.next(raw.len(), |scan| C::members::<LineBreak>(raw, scan));
        let Some(at) = next_break() else {
            return self.take_rest().filter(|rest| !rest.is_empty());
        };
        let (first, mut end) = C::after(raw, at)?;
        if first == u32::from('\r')
            && let Some((0x0a, after)) = C::after(raw, end)
        {
            end = after;
            next_break();
        }
        Some(self.take(if keeps_ends { end } else { at }, end))
    }
}

/// The pieces of [`UStr::split`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Split<'a> {
    cursor: Cursor<'a>,
    separator: Separator,
}

#[derive(Clone, Debug)]
enum Separator {
    Unit(u32),
    Longer(UString),
}

impl<'a> Split<'a> {
    /// The separator is not empty.
    #[inline(always)]
    pub(crate) fn new(raw: UStr<'a>, separator: UStr<'_>, splits: usize) -> Self {
        let splits = if can_occur(raw, separator) { splits } else { 0 };
        let separator = match separator.len() {
            2.. if splits > 0 => Separator::Longer(or_raise(copy(separator))),
            _ => Separator::Unit(separator.get(0).map_or(0, u32::from)),
        };
        Split { cursor: Cursor::new(raw, splits), separator }
    }
}

/// The words of [`UStr::split_whitespace`].
#[derive(Clone, Debug)]
#[must_use]
pub struct SplitWhitespace<'a>(pub(crate) Cursor<'a>);

/// The lines of [`UStr::splitlines`].
#[derive(Clone, Debug)]
#[must_use]
pub struct SplitLines<'a> {
    pub(crate) cursor: Cursor<'a>,
    pub(crate) keeps_ends: bool,
}

macro_rules! iterators {
    ($($name:ident: |$this:ident| $next:expr;)*) => {$(
        impl<'a> Iterator for $name<'a> {
            type Item = UStr<'a>;

            #[inline(always)]
            fn next(&mut self) -> Option<UStr<'a>> {
                let $this = self;
                $next
            }
        }

        impl FusedIterator for $name<'_> {}
    )*};
}
iterators! {
    Split: |it| it.cursor.next_piece(&it.separator);
    SplitWhitespace: |it| it.0.next_word::<Fixed>();
    SplitLines: |it| it.cursor.next_line::<Fixed>(it.keeps_ends);
}

/// The pieces from left to right, as Python gives them.
pub(crate) fn rsplit<'a>(
    mut raw: UStr<'a>,
    separator: UStr<'_>,
    splits: usize,
) -> Result<Vec<UStr<'a>>> {
    // One unit cannot overlap itself, so with no limit the direction does not matter.
    if separator.len() == 1 && splits >= raw.len() {
        return Ok(Split::new(raw, separator, splits).collect());
    }
    refuse_empty(separator)?;
    let mut pieces = Vec::new();
    while pieces.len() < splits
        && let Some(at) = rfind(raw, separator)
    {
        pieces.push(raw.part(at + separator.len()..raw.len()));
        raw = raw.part(0..at);
    }
    pieces.push(raw);
    pieces.reverse();
    Ok(pieces)
}

pub(crate) fn rsplit_whitespace<C: Coding>(raw: UStr<'_>, splits: usize) -> Vec<UStr<'_>> {
    let is_space = |code_point| C::properties(code_point) & SPACE != 0;
    let (mut words, mut rest) = (Vec::new(), strip::end::<C>(raw, is_space));
    while !rest.is_empty() {
        let start = if words.len() < splits { C::skip_back(rest, is_space) } else { 0 };
        words.push(rest.part(start..rest.len()));
        rest = strip::end::<C>(rest.part(0..start), is_space);
    }
    words.reverse();
    words
}

pub(crate) type Parts<'a> = (UStr<'a>, UStr<'a>, UStr<'a>);

#[inline]
pub(crate) fn partition<'a>(
    raw: UStr<'a>,
    separator: UStr<'_>,
    from_right: bool,
) -> Result<Parts<'a>> {
    refuse_empty(separator)?;
    let found = if from_right { rfind(raw, separator) } else { find(raw, separator) };
    let missing = if from_right { 0 } else { raw.len() };
    let (start, end) = found.map_or((missing, missing), |at| (at, at + separator.len()));
    Ok((raw.part(0..start), raw.part(start..end), raw.part(end..raw.len())))
}
