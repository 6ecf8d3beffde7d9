//! Splitting from the right. Python gives the pieces from the left, so they are collected.

use core::iter::FusedIterator;

use smallvec::SmallVec;

use super::search::find;
use super::split::{Split, refuse_empty, split};
use super::{Coding, Piece, Slot, strip};
use crate::Result;
use crate::kernels::class::Class;
use crate::kernels::lanes::BLOCK;
use crate::string::{Text, UStr};

/// The pieces of [`UStr::rsplit`], from left to right: each a [`UStr`], a `&str` or
/// [`Bytes`](crate::Bytes). Up to four need no allocation.
#[derive(Clone, Debug)]
#[must_use]
pub struct RSplit<P> {
    /// From right to left.
    pieces: SmallVec<P, 4>,
    /// How many have been taken from the right.
    taken: usize,
}

impl<P> RSplit<P> {
    #[inline(always)]
    fn new() -> Self {
        RSplit { pieces: SmallVec::new(), taken: 0 }
    }
}

impl<P: Copy> Iterator for RSplit<P> {
    type Item = P;

    #[inline]
    fn next(&mut self) -> Option<P> {
        if self.len() > 0 { self.pieces.pop() } else { None }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.pieces.len() - self.taken;
        (len, Some(len))
    }
}

impl<P: Copy> DoubleEndedIterator for RSplit<P> {
    #[inline]
    fn next_back(&mut self) -> Option<P> {
        self.pieces.get(self.taken).copied().inspect(|_| self.taken += 1)
    }
}

impl<P: Copy> ExactSizeIterator for RSplit<P> {}
impl<P: Copy> FusedIterator for RSplit<P> {}

#[inline(always)]
pub(crate) fn rsplit<'a, P: Piece<'a>>(
    mut text: P,
    given: Text<'_>,
    splits: usize,
) -> Result<RSplit<P>>
where
    Split<P>: Iterator<Item = P>,
{
    /// With no limit the direction matters only if matches can overlap, and then the first unit recurs.
    #[inline(never)]
    fn forward<'a, P: Piece<'a>>(
        text: P,
        given: Text<'_>,
        separator: UStr<'_>,
    ) -> Option<SmallVec<P, 4>>
    where
        Split<P>: Iterator<Item = P>,
    {
        let (first, others) = (separator.part(0..1), separator.part(1..separator.len()));
        (separator.len() > text.size() || find::<true>(others, first).is_none()).then(|| {
            let mut pieces = alloc::vec::Vec::from_iter(split(text, given, usize::MAX));
            pieces.reverse();
            pieces.into()
        })
    }
    let slot = &mut Slot::default();
    let separator = P::Coding::needle(given, text.raw(), slot);
    refuse_empty(separator)?;
    let mut all = RSplit::new();
    if (4 * BLOCK..=splits).contains(&text.size())
        && let Some(pieces) = forward(text, given, separator)
    {
        return Ok(RSplit { pieces, taken: 0 });
    }
    while all.pieces.len() < splits
        && let Some(at) = find::<false>(text.raw(), separator)
    {
        all.pieces.push(text.part(at + separator.len()..text.size()));
        text = text.part(0..at);
    }
    all.pieces.push(text);
    Ok(all)
}

#[inline]
pub(crate) fn words<'a, P: Piece<'a>>(text: P, splits: usize) -> RSplit<P> {
    let is_space = <P::Coding as Coding>::Space::contains;
    let (mut all, mut rest) = (RSplit::new(), strip::whitespace(text, [false, true]));
    while rest.size() > 0 {
        let is_last = all.pieces.len() == splits;
        let start = if is_last { 0 } else { P::Coding::skip_back(rest.raw(), is_space) };
        all.pieces.push(rest.part(start..rest.size()));
        rest = strip::whitespace(rest.part(0..start), [false, true]);
    }
    all
}
