//! Testing for a prefix or a suffix, and removing it.

use super::operand::widen;
use super::search::can_occur;
use super::{Coding, Piece, Slot};
use crate::kernels::{same, sequence};
use crate::string::{StorageKind, Text, UStr, with_units};

/// The units that an affix takes at the start of a text if `PREFIX`, and otherwise at its end.
#[inline(always)]
fn affix_len<C: Coding, const PREFIX: bool>(raw: UStr<'_>, affix: Text<'_>) -> Option<usize> {
    #[inline(never)]
    fn apart<C: Coding, const PREFIX: bool>(raw: UStr<'_>, affix: &str) -> Option<usize> {
        compare::<C, PREFIX>(raw, Text::Utf8(affix))
    }
    match affix {
        // Mostly the outer code points differ, and then the affix need not be converted.
        Text::Utf8(affix) if !C::MAKES_VEC && raw.kind() != StorageKind::Ascii => {
            let bytes = affix.as_bytes();
            let outer = if PREFIX { sequence::read(bytes, 0) } else { sequence::read_last(bytes) };
            let Some((theirs, _)) = outer else { return Some(0) };
            let ours = with_units!(raw, |units| widen(*if PREFIX {
                units.first()?
            } else {
                units.last()?
            }));
            if ours == theirs { apart::<C, PREFIX>(raw, affix) } else { None }
        }
        _ => compare::<C, PREFIX>(raw, affix),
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
