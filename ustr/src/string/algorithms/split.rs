//! The `split` family and `partition`.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::iter::FusedIterator;

use super::coding::copy;
use super::search::{self, find, rfind};
use super::{Coding, Fixed, strip};
use crate::error::or_raise;
use crate::kernels::class::{Class, LineBreak, Space};
use crate::kernels::cover_short;
use crate::kernels::lanes::BLOCK;
use crate::kernels::scan::{Batch, Scan};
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
struct Progress<'a> {
    raw: UStr<'a>,
    /// Where the next piece starts. After the last piece it is past the end.
    start: usize,
    splits: usize,
    scan: Scan,
}

impl<'a> Progress<'a> {
    #[inline(always)]
    fn new(raw: UStr<'a>, splits: usize, scan: Scan) -> Self {
        Progress { raw, start: 0, splits, scan }
    }

    #[inline(always)]
    fn take(&mut self, end: usize, next: usize) -> UStr<'a> {
        self.raw.part(core::mem::replace(&mut self.start, next)..end)
    }

    #[inline(always)]
    fn take_rest(&mut self) -> Option<UStr<'a>> {
        self.splits = 0;
        (self.start <= self.raw.len()).then(|| self.take(self.raw.len(), usize::MAX))
    }

    #[inline(always)]
    fn next_piece(&mut self, separator: &Separator) -> Option<UStr<'a>> {
        let raw = self.raw;
        if self.splits > 0
            && let Some(at) = self.scan.next(|from| separator.matches(raw, from))
        {
            self.splits -= 1;
            return Some(self.take(at, at + separator.len));
        }
        self.take_rest()
    }

    #[inline(always)]
    fn next_word<C: Coding>(&mut self) -> Option<UStr<'a>> {
        while self.splits > 0
            && let Some(space) = C::next_member::<Space>(self.raw, &mut self.scan)
        {
            if space.start > self.start {
                self.splits -= 1;
                return Some(self.take(space.start, space.end));
            }
            self.start = space.end;
        }
        let is_cut_short = self.splits == 0;
        let rest = self.take_rest()?;
        let rest = if is_cut_short { strip::start::<C>(rest, Space::contains) } else { rest };
        Some(rest).filter(|rest| !rest.is_empty())
    }

    #[inline(always)]
    fn next_line<C: Coding>(&mut self, keeps_ends: bool) -> Option<UStr<'a>> {
        let raw = self.raw;
        let Some(mut found) = C::next_member::<LineBreak>(raw, &mut self.scan) else {
            return self.take_rest().filter(|rest| !rest.is_empty());
        };
        let is = |at: usize, unit: char| raw.get(at).is_some_and(|found| found == unit);
        if is(found.start, '\r') && is(found.end, '\n') {
            found.end += 1;
            C::next_member::<LineBreak>(raw, &mut self.scan);
        }
        Some(self.take(if keeps_ends { found.end } else { found.start }, found.end))
    }
}

/// The pieces of [`UStr::split`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Split<'a> {
    progress: Progress<'a>,
    separator: Separator,
}

/// A separator's length, and its units if the scan will need them.
#[derive(Clone, Debug)]
struct Separator {
    len: usize,
    short: [u32; 4],
    long: Option<Box<UString>>,
}

impl Separator {
    #[inline(always)]
    fn new(raw: UStr<'_>, separator: UStr<'_>) -> Self {
        #[inline(never)]
        fn keep(separator: UStr<'_>) -> ([u32; 4], Option<Box<UString>>) {
            let (mut short, bytes) = ([0; 4], separator.raw_bytes());
            let room: &mut [u8] = bytemuck::cast_slice_mut(&mut short);
            if bytes.len() > room.len() {
                return (short, Some(Box::new(or_raise(copy(separator)))));
            }
            cover_short(bytes, |at, part| room[at..][..part.len()].copy_from_slice(part));
            (short, None)
        }
        let (short, long) = if raw.len() > BLOCK { keep(separator) } else { ([0; 4], None) };
        Separator { len: separator.len(), short, long }
    }

    /// It lends a copy, since a reference to the iterator would keep that out of the registers.
    #[inline(always)]
    fn matches(&self, raw: UStr<'_>, from: usize) -> Batch {
        #[inline(never)]
        fn of_short(raw: UStr<'_>, short: &[u32; 4], len: usize, from: usize) -> Batch {
            let separator = match raw.kind().width() {
                1 => UStr::from_latin1(bytemuck::cast_slice(short)),
                2 => UStr::from_ucs2(bytemuck::cast_slice(short)),
                _ => UStr::from_ucs4(short).expect("they are code points"),
            };
            search::matches(raw, separator.part(0..len), from)
        }
        match &self.long {
            Some(long) => search::matches(raw, long.as_ustr(), from),
            None => of_short(raw, &{ self.short }, self.len, from),
        }
    }
}

impl<'a> Split<'a> {
    /// The separator is not empty.
    #[inline(always)]
    pub(crate) fn new(raw: UStr<'a>, separator: UStr<'_>, splits: usize) -> Self {
        Split {
            separator: Separator::new(raw, separator),
            progress: Progress::new(raw, splits, search::scan(raw, separator)),
        }
    }
}

/// The words of [`UStr::split_whitespace`].
#[derive(Clone, Debug)]
#[must_use]
pub struct SplitWhitespace<'a>(Progress<'a>);

impl<'a> SplitWhitespace<'a> {
    #[inline(always)]
    pub(crate) fn new(raw: UStr<'a>, splits: usize) -> Self {
        SplitWhitespace(Progress::new(raw, splits, Fixed::scan::<Space>(raw)))
    }
}

/// The lines of [`UStr::splitlines`].
#[derive(Clone, Debug)]
#[must_use]
pub struct SplitLines<'a> {
    progress: Progress<'a>,
    keeps_ends: bool,
}

impl<'a> SplitLines<'a> {
    #[inline(always)]
    pub(crate) fn new(raw: UStr<'a>, keeps_ends: bool) -> Self {
        SplitLines { progress: Progress::new(raw, 0, Fixed::scan::<LineBreak>(raw)), keeps_ends }
    }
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
    Split: |it| it.progress.next_piece(&it.separator);
    SplitWhitespace: |it| it.0.next_word::<Fixed>();
    SplitLines: |it| it.progress.next_line::<Fixed>(it.keeps_ends);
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
