//! The `split` family and `partition`.

use core::iter::FusedIterator;

use super::search::{self, find};
use super::separator::Separator;
use super::{Coding, Piece, Slot, strip};
use crate::error::or_raise;
use crate::kernels::scan::Scan;
use crate::string::{Bytes, Text, UStr, with_units};
use crate::{Error, ErrorKind, Result};

type Space<'a, P> = <<P as Piece<'a>>::Coding as Coding>::Space;
type LineBreak<'a, P> = <<P as Piece<'a>>::Coding as Coding>::LineBreak;

#[inline]
pub(crate) fn refuse_empty(separator: UStr<'_>) -> Result<()> {
    match separator.is_empty() {
        true => Err(Error::new(ErrorKind::ValueError, "empty separator")),
        false => Ok(()),
    }
}

/// What a split has left to do.
#[derive(Clone, Debug)]
struct Progress<P> {
    text: P,
    /// Where the next piece starts. After the last piece it is past the end.
    start: usize,
    splits: usize,
    scan: Scan,
}

impl<'a, P: Piece<'a>> Progress<P> {
    #[inline(always)]
    fn new(text: P, splits: usize, scan: Scan) -> Self {
        Progress { text, start: 0, splits, scan }
    }

    #[inline(always)]
    fn take(&mut self, end: usize, next: usize) -> P {
        self.text.part(core::mem::replace(&mut self.start, next)..end)
    }

    #[inline(always)]
    fn take_rest(&mut self) -> Option<P> {
        self.splits = 0;
        (self.start <= self.text.size()).then(|| self.take(self.text.size(), usize::MAX))
    }

    #[inline(always)]
    fn next_piece(&mut self, separator: &Separator) -> Option<P> {
        let text = self.text;
        if self.splits > 0
            && let Some(at) = separator.next(text.raw(), &mut self.scan)
        {
            self.splits -= 1;
            return Some(self.take(at, at + separator.len));
        }
        self.take_rest()
    }

    #[inline(always)]
    fn next_word(&mut self) -> Option<P> {
        while self.splits > 0
            && let Some(space) = P::Coding::next_member::<Space<P>>(self.text.raw(), &mut self.scan)
        {
            if space.start > self.start {
                self.splits -= 1;
                return Some(self.take(space.start, space.end));
            }
            self.start = space.end;
        }
        let is_cut_short = self.splits == 0;
        let rest = self.take_rest()?;
        let rest = if is_cut_short { strip::whitespace(rest, [true, false]) } else { rest };
        Some(rest).filter(|rest| rest.size() > 0)
    }

    #[inline(always)]
    fn next_line(&mut self, keeps_ends: bool) -> Option<P> {
        let raw = self.text.raw();
        let is_crlf = |at: usize| with_units!(raw, |units| matches!(units[at..], [0xd, 0xa, ..]));
        while let Some(mut found) = P::Coding::next_member::<LineBreak<P>>(raw, &mut self.scan) {
            // The second half of a CRLF has been taken with the first, but may start a block.
            if found.start >= self.start {
                if is_crlf(found.start) {
                    found.end += 1;
                    self.scan.pass_one();
                }
                return Some(
                    self.take(if keeps_ends { found.end } else { found.start }, found.end),
                );
            }
        }
        self.take_rest().filter(|rest| rest.size() > 0)
    }
}

/// The pieces of [`UStr::split`]: each a [`UStr`], a `&str` or [`Bytes`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Split<P> {
    progress: Progress<P>,
    separator: Separator,
}

/// The words of [`UStr::split_whitespace`]: each a [`UStr`], a `&str` or [`Bytes`].
#[derive(Clone, Debug)]
#[must_use]
pub struct SplitWhitespace<P>(Progress<P>);

/// The lines of [`UStr::splitlines`]: each a [`UStr`], a `&str` or [`Bytes`].
#[derive(Clone, Debug)]
#[must_use]
pub struct SplitLines<P> {
    progress: Progress<P>,
    keeps_ends: bool,
}

/// Panics if the separator is empty.
#[inline(always)]
#[track_caller]
pub(crate) fn split<'a, P: Piece<'a>>(text: P, separator: Text<'_>, splits: usize) -> Split<P> {
    let raw = text.raw();
    let (separator, scan) = match search::as_unit::<P::Coding>(separator) {
        Some(unit) => (Separator::unit(unit), search::scan_for_unit(raw, unit)),
        None => {
            let slot = &mut Slot::default();
            let needle = P::Coding::needle(separator, raw, slot);
            or_raise(refuse_empty(needle));
            (Separator::new(raw, needle), search::scan(raw, needle))
        }
    };
    Split { separator, progress: Progress::new(text, splits, scan) }
}

#[inline(always)]
pub(crate) fn words<'a, P: Piece<'a>>(text: P, splits: usize) -> SplitWhitespace<P> {
    SplitWhitespace(Progress::new(text, splits, P::Coding::scan::<Space<P>>(text.raw())))
}

#[inline(always)]
pub(crate) fn lines<'a, P: Piece<'a>>(text: P, keeps_ends: bool) -> SplitLines<P> {
    let scan = P::Coding::scan::<LineBreak<P>>(text.raw());
    SplitLines { progress: Progress::new(text, 0, scan), keeps_ends }
}

macro_rules! iterators {
    ($($name:ident: |$this:ident| $next:expr;)*) => {$(
        iterators!($name, $this, $next, UStr<'a>, &'a str, Bytes<'a>);
    )*};
    ($name:ident, $this:ident, $next:expr, $($piece:ty),*) => {$(
        impl<'a> Iterator for $name<$piece> {
            type Item = $piece;

            #[inline(always)]
            fn next(&mut self) -> Option<$piece> {
                let $this = self;
                $next
            }
        }

        impl<'a> FusedIterator for $name<$piece> {}
    )*};
}
iterators! {
    Split: |it| it.progress.next_piece(&it.separator);
    SplitWhitespace: |it| it.0.next_word();
    SplitLines: |it| it.progress.next_line(it.keeps_ends);
}

#[inline(always)]
pub(crate) fn partition<'a, P: Piece<'a>, const FIRST: bool>(
    text: P,
    separator: Text<'_>,
) -> Result<(P, P, P)> {
    let raw = text.raw();
    let (found, len) = match search::as_unit::<P::Coding>(separator) {
        Some(unit) => (search::find_unit::<FIRST>(raw, unit), 1),
        None => {
            let slot = &mut Slot::default();
            let needle = P::Coding::needle(separator, raw, slot);
            refuse_empty(needle)?;
            (find::<FIRST>(raw, needle), needle.len())
        }
    };
    let missing = if FIRST { raw.len() } else { 0 };
    let (start, end) = found.map_or((missing, missing), |at| (at, at + len));
    Ok((text.part(0..start), text.part(start..end), text.part(end..raw.len())))
}
