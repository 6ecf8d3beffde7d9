//! `find`, `rfind`, `count` and the affix tests.

use core::ops::Range;

use super::Coding;
use crate::kernels::scan::Scan;
use crate::kernels::{Unit, level, search};
use crate::string::{UStr, Units, with_units};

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
    /// From here on, `memmem` repays the study of the needle.
    const LONG: usize = 2048;
    if needle.is_empty() {
        return Some(0);
    }
    if !can_occur(raw, needle) {
        return None;
    }
    match (raw.units(), needle.units()) {
        (Units::One(text), Units::One(&[byte])) => memchr::memchr(byte, text),
        (Units::One(text), Units::One(needle)) if text.len() > LONG + needle.len() => {
            let near = search::find(level(), &text[..LONG + needle.len()], needle);
            near.or_else(|| memchr::memmem::find(&text[LONG..], needle).map(|at| LONG + at))
        }
        _ => with_both!(raw, needle, |text, needle| search::find(level(), text, needle)),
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
        (Units::One(text), Units::One(&[byte])) => memchr::memrchr(byte, text),
        _ => with_both!(raw, needle, |text, needle| search::rfind(level(), text, needle)),
    }
}

pub(crate) fn count<C: Coding>(raw: UStr<'_>, needle: UStr<'_>) -> usize {
    if needle.is_empty() {
        return C::len(raw) + 1;
    }
    if !can_occur(raw, needle) {
        return 0;
    }
    with_both!(raw, needle, |text, needle| search::count(level(), text, needle))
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

/// The offset of the next copy of a unit that the text's own can hold.
#[inline(always)]
pub(super) fn next_copy(scan: &mut Scan, raw: UStr<'_>, unit: u32) -> Option<usize> {
    #[inline(never)]
    fn refill(scan: &mut Scan, raw: UStr<'_>, unit: u32) {
        with_units!(raw, |units| scan.copies(level(), units, Unit::truncate(unit)));
    }
    scan.next(raw.len(), |scan| refill(scan, raw, unit))
}

#[inline(always)]
fn is_at(raw: UStr<'_>, at: usize, needle: UStr<'_>) -> bool {
    // Most differ at once, and then need no call.
    let (found, sought) = (raw.part(at..at + needle.len()).raw_bytes(), needle.raw_bytes());
    found.first() == sought.first() && found == sought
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
