//! `find`, `rfind`, `count` and the affix tests.

use core::ops::Range;

use super::Coding;
use crate::kernels::lanes::BLOCK;
use crate::kernels::scan::{Batch, Scan};
use crate::kernels::{same, search};
use crate::string::{UStr, Units};

/// Runs one expression on a text and a needle whose units have one width.
macro_rules! with_both {
    ($raw:expr, $needle:expr, |$text:ident, $sought:ident| $body:expr) => {
        match ($raw.units(), $needle.units()) {
            (Units::One($text), Units::One($sought)) => $body,
            (Units::Two($text), Units::Two($sought)) => $body,
            (Units::Four($text), Units::Four($sought)) => $body,
            _ => unreachable!("the needle can occur"),
        }
    };
}

#[inline(always)]
pub(super) fn can_occur(raw: UStr<'_>, needle: UStr<'_>) -> bool {
    needle.len() <= raw.len() && needle.kind().width() == raw.kind().width()
}

/// The part of the text between two positions.
#[inline]
pub(crate) fn between<C: Coding>(raw: UStr<'_>, range: Range<usize>) -> UStr<'_> {
    raw.part(C::offset_of(raw, range.start)..C::offset_of(raw, range.end))
}

/// The offset of the first match.
pub(crate) fn find(raw: UStr<'_>, needle: UStr<'_>) -> Option<usize> {
    if needle.is_empty() {
        return Some(0);
    }
    if !can_occur(raw, needle) {
        return None;
    }
    match (raw.units(), needle.units()) {
        (Units::One(text), Units::One(&[byte])) if text.len() > BLOCK => memchr::memchr(byte, text),
        _ => with_both!(raw, needle, |text, needle| search::find(text, needle)),
    }
}

/// The offset of the last match.
pub(crate) fn rfind(raw: UStr<'_>, needle: UStr<'_>) -> Option<usize> {
    if needle.is_empty() {
        return Some(raw.len());
    }
    if !can_occur(raw, needle) {
        return None;
    }
    match (raw.units(), needle.units()) {
        (Units::One(text), Units::One(&[byte])) if text.len() > BLOCK => {
            memchr::memrchr(byte, text)
        }
        _ => with_both!(raw, needle, |text, needle| search::rfind(text, needle)),
    }
}

pub(crate) fn count<C: Coding>(raw: UStr<'_>, needle: UStr<'_>) -> usize {
    if needle.is_empty() {
        return C::len(raw) + 1;
    }
    if !can_occur(raw, needle) {
        return 0;
    }
    with_both!(raw, needle, |text, needle| search::count(text, needle))
}

/// Starts a scan for a needle that is not empty.
#[inline(always)]
pub(super) fn scan(raw: UStr<'_>, needle: UStr<'_>) -> Scan {
    #[inline(never)]
    fn short(raw: UStr<'_>, needle: UStr<'_>) -> u64 {
        with_both!(raw, needle, |text, needle| search::short_matches(text, needle))
    }
    let is_possible = can_occur(raw, needle);
    Scan::new(if is_possible { raw.len() } else { 0 }, || {
        if is_possible { short(raw, needle) } else { 0 }
    })
}

/// The next batch of that scan.
#[inline(never)]
pub(super) fn matches(raw: UStr<'_>, needle: UStr<'_>, from: usize) -> Batch {
    with_both!(raw, needle, |text, needle| search::matches(text, needle, from))
}

#[inline(always)]
fn is_at(raw: UStr<'_>, at: usize, needle: UStr<'_>) -> bool {
    same(raw.part(at..at + needle.len()).raw_bytes(), needle.raw_bytes())
}

#[inline(always)]
pub(crate) fn without_prefix<'a>(raw: UStr<'a>, prefix: UStr<'_>) -> Option<UStr<'a>> {
    (can_occur(raw, prefix) && is_at(raw, 0, prefix)).then(|| raw.part(prefix.len()..raw.len()))
}

#[inline(always)]
pub(crate) fn without_suffix<'a>(raw: UStr<'a>, suffix: UStr<'_>) -> Option<UStr<'a>> {
    let start = raw.len().checked_sub(suffix.len())?;
    (can_occur(raw, suffix) && is_at(raw, start, suffix)).then(|| raw.part(0..start))
}
