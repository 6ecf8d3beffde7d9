//! `find`, `rfind`, `count` and the affix tests.

use super::{Coding, Piece, Slot};
use crate::kernels::lanes::BLOCK;
use crate::kernels::scan::{Batch, Scan, short_copies};
use crate::kernels::{same, search, sequence};
use crate::string::{Text, UStr, Units};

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

/// The places of a needle of one byte in a short text. With a constant needle the test folds away.
#[inline(always)]
fn of_byte_in_short(raw: UStr<'_>, needle: UStr<'_>) -> Option<u64> {
    #[inline]
    fn places(text: &[u8], byte: u8) -> u64 {
        short_copies(text, byte)
    }
    match (raw.units(), needle.units()) {
        (Units::One(text), Units::One(&[byte])) if text.len() <= BLOCK => Some(places(text, byte)),
        _ => None,
    }
}

/// The offset of the first match.
#[inline(always)]
pub(crate) fn find(raw: UStr<'_>, needle: UStr<'_>) -> Option<usize> {
    fn any(raw: UStr<'_>, needle: UStr<'_>) -> Option<usize> {
        match (raw.units(), needle.units()) {
            _ if needle.is_empty() => Some(0),
            _ if !can_occur(raw, needle) => None,
            (Units::One(text), Units::One(&[byte])) => memchr::memchr(byte, text),
            _ => with_both!(raw, needle, |text, needle| search::find(text, needle)),
        }
    }
    match of_byte_in_short(raw, needle) {
        Some(places) => (places != 0).then(|| places.trailing_zeros() as usize),
        None => any(raw, needle),
    }
}

/// The offset of the last match.
#[inline(always)]
pub(crate) fn rfind(raw: UStr<'_>, needle: UStr<'_>) -> Option<usize> {
    fn any(raw: UStr<'_>, needle: UStr<'_>) -> Option<usize> {
        match (raw.units(), needle.units()) {
            _ if needle.is_empty() => Some(raw.len()),
            _ if !can_occur(raw, needle) => None,
            (Units::One(text), Units::One(&[byte])) => memchr::memrchr(byte, text),
            _ => with_both!(raw, needle, |text, needle| search::rfind(text, needle)),
        }
    }
    match of_byte_in_short(raw, needle) {
        Some(places) => places.checked_ilog2().map(|at| at as usize),
        None => any(raw, needle),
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
    match of_byte_in_short(raw, needle) {
        Some(places) => Scan::new(0, || places),
        None if can_occur(raw, needle) => Scan::new(raw.len(), || short(raw, needle)),
        None => Scan::new(0, || 0),
    }
}

/// The next batch of that scan.
#[inline(never)]
pub(super) fn matches(raw: UStr<'_>, needle: UStr<'_>, from: usize) -> Batch {
    with_both!(raw, needle, |text, needle| search::matches(text, needle, from))
}

#[inline(always)]
fn is_at(raw: UStr<'_>, at: usize, needle: UStr<'_>) -> bool {
    let (ours, theirs) = (raw.part(at..at + needle.len()).raw_bytes(), needle.raw_bytes());
    ours.first() == theirs.first() && same(ours, theirs)
}

/// Whether an affix has a first or a last code point that the text has not.
/// Mostly it has, and then it need not be converted.
#[inline(always)]
fn differs_at_end<C: Coding>(raw: UStr<'_>, affix: Text<'_>, end: isize) -> bool {
    let bytes = match affix {
        Text::Utf8(affix) if !C::MAKES_VEC => affix.as_bytes(),
        _ => return false,
    };
    let theirs = if end == 0 { sequence::read(bytes, 0) } else { sequence::read_last(bytes) };
    theirs.is_some_and(|(theirs, _)| raw.get(end).map(u32::from) != Some(theirs))
}

#[inline(always)]
pub(crate) fn without_prefix<'a, P: Piece<'a>>(text: P, prefix: Text<'_>) -> Option<P> {
    let (raw, slot) = (text.raw(), &mut Slot::default());
    if differs_at_end::<P::Coding>(raw, prefix, 0) {
        return None;
    }
    let prefix = P::Coding::needle(prefix, raw, slot);
    (can_occur(raw, prefix) && is_at(raw, 0, prefix)).then(|| text.part(prefix.len()..raw.len()))
}

#[inline(always)]
pub(crate) fn without_suffix<'a, P: Piece<'a>>(text: P, suffix: Text<'_>) -> Option<P> {
    let (raw, slot) = (text.raw(), &mut Slot::default());
    if differs_at_end::<P::Coding>(raw, suffix, -1) {
        return None;
    }
    let suffix = P::Coding::needle(suffix, raw, slot);
    let start = raw.len().checked_sub(suffix.len())?;
    (can_occur(raw, suffix) && is_at(raw, start, suffix)).then(|| text.part(0..start))
}
