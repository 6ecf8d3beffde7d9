//! Testing for a prefix or a suffix, and removing it.

use super::search::can_occur;
use super::{Coding, Piece, Slot};
use crate::kernels::{same, sequence};
use crate::string::{Text, UStr};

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
