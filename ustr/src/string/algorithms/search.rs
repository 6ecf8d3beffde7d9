//! `find`, `rfind`, `count` and the affix tests.

use core::ops::Range;

use super::{Coding, Operand};
use crate::kernels::scan::Scan;
use crate::kernels::{level, search};
use crate::string::{UStr, Units};

/// Runs one expression on a text and a needle whose units have one width.
macro_rules! with_both {
    ($raw:expr, $needle:expr, |$text:ident, $sought:ident| $body:expr) => {
        match ($raw.units(), $needle.units()) {
            (Units::One($text), Units::One($sought)) => $body,
            (Units::Two($text), Units::Two($sought)) => $body,
            (Units::Four($text), Units::Four($sought)) => $body,
            _ => unreachable!("the needle was converted"),
        }
    };
}

/// The needle in the text's units, unless it cannot be in the text.
#[inline(always)]
pub(super) fn needle_for<'n>(raw: UStr<'_>, needle: UStr<'n>) -> Option<Operand<'n>> {
    if needle.len() > raw.len() { None } else { Operand::of_width(needle, raw.kind()) }
}

/// The part of the text between two positions.
#[inline]
pub(crate) fn between<C: Coding>(raw: UStr<'_>, range: Range<usize>) -> UStr<'_> {
    raw.part(C::offset_of(raw, range.start)..C::offset_of(raw, range.end))
}

/// The offset of the first match.
pub(crate) fn find(raw: UStr<'_>, needle: UStr<'_>) -> Option<usize> {
    /// From here on, `memmem` repays the study of the needle.
    const LONG: usize = 2048;
    if needle.is_empty() {
        return Some(0);
    }
    let needle = needle_for(raw, needle)?;
    match (raw.units(), needle.raw().units()) {
        (Units::One(text), Units::One(&[byte])) => memchr::memchr(byte, text),
        (Units::One(text), Units::One(needle)) if text.len() > LONG + needle.len() => {
            let near = search::find(level(), &text[..LONG + needle.len()], needle);
            near.or_else(|| memchr::memmem::find(&text[LONG..], needle).map(|at| LONG + at))
        }
        _ => with_both!(raw, needle.raw(), |text, needle| search::find(level(), text, needle)),
    }
}

/// The offset of the last match.
pub(crate) fn rfind(raw: UStr<'_>, needle: UStr<'_>) -> Option<usize> {
    if needle.is_empty() {
        return Some(raw.len());
    }
    let needle = needle_for(raw, needle)?;
    match (raw.units(), needle.raw().units()) {
        (Units::One(text), Units::One(&[byte])) => memchr::memrchr(byte, text),
        _ => with_both!(raw, needle.raw(), |text, needle| search::rfind(level(), text, needle)),
    }
}

pub(crate) fn count<C: Coding>(raw: UStr<'_>, needle: UStr<'_>) -> usize {
    if needle.is_empty() {
        return C::len(raw) + 1;
    }
    let Some(needle) = needle_for(raw, needle) else { return 0 };
    with_both!(raw, needle.raw(), |text, needle| search::count(level(), text, needle))
}

/// The offset of the next match of a needle that is not empty and has the text's width.
#[inline(always)]
pub(super) fn next_match<'n>(
    scan: &mut Scan,
    raw: UStr<'_>,
    needle: impl FnOnce() -> UStr<'n>,
) -> Option<usize> {
    #[inline(never)]
    fn refill(scan: &mut Scan, raw: UStr<'_>, needle: UStr<'_>) {
        with_both!(raw, needle, |text, needle| scan.matches(level(), text, needle));
    }
    scan.next(raw.len(), |scan| refill(scan, raw, needle()))
}

#[inline]
pub(crate) fn without_prefix<'a>(raw: UStr<'a>, prefix: UStr<'_>) -> Option<UStr<'a>> {
    let len = prefix.len();
    (len <= raw.len() && raw.part(0..len) == prefix).then(|| raw.part(len..raw.len()))
}

#[inline]
pub(crate) fn without_suffix<'a>(raw: UStr<'a>, suffix: UStr<'_>) -> Option<UStr<'a>> {
    let start = raw.len().checked_sub(suffix.len())?;
    (raw.part(start..raw.len()) == suffix).then(|| raw.part(0..start))
}
