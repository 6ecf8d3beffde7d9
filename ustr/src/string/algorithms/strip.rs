//! The `strip` family.

use alloc::vec::Vec;

use super::{Coding, Flexible, Piece, Utf8};
use crate::kernels::class::Class;
use crate::kernels::lanes::Lane;
use crate::kernels::scan::ShortSet;
use crate::kernels::search;
use crate::string::{Text, UStr, with_units};

/// Whether to strip the start, and whether the end.
pub(crate) type Sides = [bool; 2];

#[inline(always)]
fn strip<'a, P: Piece<'a>>(text: P, sides: Sides, mut is_stripped: impl FnMut(u32) -> bool) -> P {
    let (raw, mut stops) = (text.raw(), |code_point| !is_stripped(code_point));
    let start = if sides[0] { P::Coding::skip(raw, &mut stops) } else { 0 };
    let rest = raw.part(start..raw.len());
    text.part(start..start + if sides[1] { P::Coding::skip_back(rest, stops) } else { rest.len() })
}

#[inline(always)]
pub(crate) fn whitespace<'a, P: Piece<'a>>(text: P, sides: Sides) -> P {
    strip(text, sides, <P::Coding as Coding>::Space::contains)
}

/// Strips the code points of `chars`, in time linear in both lengths.
#[inline(always)]
pub(crate) fn chars<'a, P: Piece<'a>>(text: P, chars: Text<'_>, sides: Sides) -> P {
    let bytes = match chars {
        Text::Utf8(chars) if chars.len() < 16 => UStr::from_ascii_bytes(chars.as_bytes()),
        Text::Flexible(chars) if chars.len() < 16 && chars.kind().width() == 1 => Some(chars),
        _ => None,
    };
    match bytes.map(|few| ShortSet::new(few.raw_bytes())) {
        Some(set) => strip(text, sides, |sought| set.contains(sought)),
        None => any_chars(text, chars, sides),
    }
}

fn any_chars<'a, P: Piece<'a>>(text: P, chars: Text<'_>, sides: Sides) -> P {
    /// For this many code points, searching `chars` beats building a set.
    const FEW: usize = 32;
    let (mut searches, mut set) = (0, Vec::new());
    strip(text, sides, |sought| {
        searches += 1;
        if searches <= FEW {
            return has(chars, sought);
        }
        if set.is_empty() {
            set = as_bits(chars);
        }
        set.get(sought as usize / 64).is_some_and(|word| word >> (sought % 64) & 1 == 1)
    })
}

#[inline(always)]
fn has(chars: Text<'_>, sought: u32) -> bool {
    #[inline(always)]
    fn among<U: Lane>(units: &[U], sought: u32) -> bool {
        sought <= U::LARGEST && search::find_unit::<_, true>(units, U::truncate(sought)).is_some()
    }
    match chars {
        Text::Utf8(chars) if sought < 0x80 => among(chars.as_bytes(), sought),
        Text::Utf8(chars) => chars.chars().any(|c| u32::from(c) == sought),
        Text::Flexible(chars) => with_units!(chars, |units| among(units, sought)),
        Text::Single(only) => u32::from(only) == sought,
    }
}

#[cold]
fn as_bits(chars: Text<'_>) -> Vec<u64> {
    let mut bits = Vec::new();
    let mut insert = |code_point: u32| {
        let word = code_point as usize / 64;
        bits.resize(bits.len().max(word + 1), 0);
        bits[word] |= 1 << (code_point % 64);
        false
    };
    match chars {
        Text::Utf8(chars) => _ = Utf8::skip(chars.raw(), insert),
        Text::Flexible(chars) => _ = Flexible::skip(chars, insert),
        Text::Single(only) => _ = insert(only.into()),
    }
    bits
}
