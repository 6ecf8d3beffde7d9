//! Testing for a prefix or a suffix, and removing it.

use super::search::can_occur;
use super::{Coding, Flexible, Piece, Slot, Utf8};
use crate::kernels::same;
use crate::string::{StorageKind, Text, UStr};

/// The units that an affix takes at the start of a text if `PREFIX`, and otherwise at its end.
#[inline(always)]
fn affix_len<C: Coding, const PREFIX: bool>(raw: UStr<'_>, affix: Text<'_>) -> Option<usize> {
    // A `Text` would be passed in memory, and stored there before any test.
    #[inline(never)]
    fn of_str<C: Coding, const PREFIX: bool>(raw: UStr<'_>, affix: &str) -> Option<usize> {
        compare::<C, PREFIX>(raw, Text::Utf8(affix))
    }
    #[inline(never)]
    fn of_view<C: Coding, const PREFIX: bool>(raw: UStr<'_>, affix: UStr<'_>) -> Option<usize> {
        compare::<C, PREFIX>(raw, Text::Flexible(affix))
    }
    let is_ready = match affix {
        Text::Utf8(_) => C::MAKES_VEC || raw.kind() == StorageKind::Ascii,
        Text::Flexible(view) => C::takes_in_place(view, raw),
        Text::Single(_) => false,
    };
    if is_ready {
        return compare::<C, PREFIX>(raw, affix);
    }
    // Mostly the outer code points differ, and then the affix need not be converted.
    let theirs = match affix {
        Text::Utf8(text) => Utf8::outer::<PREFIX>(text.raw()),
        Text::Flexible(view) => Flexible::outer::<PREFIX>(view),
        Text::Single(only) => Some(only.into()),
    };
    match affix {
        _ if theirs.is_none() => Some(0),
        _ if C::outer::<PREFIX>(raw) != theirs => None,
        Text::Single(only) => Some(C::size(only).0),
        Text::Utf8(text) => of_str::<C, PREFIX>(raw, text),
        Text::Flexible(view) => of_view::<C, PREFIX>(raw, view),
    }
}

#[inline(always)]
fn compare<C: Coding, const PREFIX: bool>(raw: UStr<'_>, affix: Text<'_>) -> Option<usize> {
    let slot = &mut Slot::default();
    let affix = C::needle(affix, raw, slot);
    if !can_occur(raw, affix) {
        return None;
    }
    let start = if PREFIX { 0 } else { raw.len() - affix.len() };
    let (ours, theirs) = (raw.part(start..start + affix.len()).raw_bytes(), affix.raw_bytes());
    // Most letters of an alphabet start with the same byte of UTF-8, so it takes two to tell.
    (ours.first_chunk::<2>() == theirs.first_chunk() && same(ours, theirs)).then_some(affix.len())
}

#[inline(always)]
pub(crate) fn without_prefix<'a, P: Piece<'a>>(text: P, prefix: Text<'_>) -> Option<P> {
    affix_len::<P::Coding, true>(text.raw(), prefix).map(|len| text.part(len..text.size()))
}

#[inline(always)]
pub(crate) fn without_suffix<'a, P: Piece<'a>>(text: P, suffix: Text<'_>) -> Option<P> {
    affix_len::<P::Coding, false>(text.raw(), suffix).map(|len| text.part(0..text.size() - len))
}
