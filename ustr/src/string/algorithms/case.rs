//! `lower`, `upper`, `title` and the other case mappings.

use super::coding::with_room;
use super::operand::widen;
use super::rewrite::{Edited, rewrite, with_chunk};
use super::{Coding, Fixed};
use crate::Result;
use crate::error::or_raise;
use crate::kernels::case;
use crate::kernels::lanes::Lane;
use crate::string::{CodePoint, StorageKind, UStr, UString};
use crate::unicode::case::{Mapping, expansion, map_to_one};
use crate::unicode::properties::{CASE_IGNORABLE, CASED};

/// Whether a sigma between two texts ends a word.
fn is_final<C: Coding>(before: UStr<'_>, after: UStr<'_>) -> bool {
    let mut nearest = [0; 2];
    let mut stops = |side: usize, code_point| {
        let properties = C::properties(code_point);
        nearest[side] = if properties & CASE_IGNORABLE == 0 { properties } else { 0 };
        properties & CASE_IGNORABLE == 0
    };
    C::skip_back(before, |code_point| stops(0, code_point));
    C::skip(after, |code_point| stops(1, code_point));
    nearest[0] & CASED != 0 && nearest[1] & CASED == 0
}

/// Appends the full mapping of the code point at an offset.
fn push_mapped<C: Coding>(
    out: &mut UString,
    raw: UStr<'_>,
    at: usize,
    mapping: Mapping,
) -> Result<()> {
    let (code_point, end) = C::after(raw, at).expect("it is within the text");
    let mut push = |code_point: u32| out.0.push(CodePoint::from_unit(code_point));
    match map_to_one(code_point, mapping) {
        Some(mapped) => push(mapped),
        None if let Some(several) = expansion(code_point, mapping) => {
            several.iter().try_for_each(|&unit| push(unit.into()))
        }
        None if is_final::<C>(raw.part(0..at), raw.part(end..raw.len())) => push('ς'.into()),
        None => push('σ'.into()),
    }
}

/// Maps the first code point in one way, and the others in another.
#[inline]
pub(crate) fn map(raw: UStr<'_>, first: Mapping, others: Mapping) -> UString {
    if raw.kind() == StorageKind::Ascii && first == others {
        return map_ascii(raw, others);
    }
    map_any(raw, first, others)
}

fn map_ascii(raw: UStr<'_>, mapping: Mapping) -> UString {
    let mut out = or_raise(with_room(Some(raw.len()), raw.kind()));
    or_raise(out.0.push_mapping_ascii(raw, mapping));
    out
}

fn map_any(raw: UStr<'_>, first: Mapping, others: Mapping) -> UString {
    let mapping_at = |at| if at == 0 { first } else { others };
    or_raise(rewrite(
        raw,
        |chunk, at| {
            let read = with_chunk!(chunk, |units| match mapping_at(at) == others {
                true => case::map(units, others),
                false if case::map_unit(&mut units[0], first) =>
                    1 + case::map(&mut units[1..], others),
                false => 0,
            });
            Edited { read, written: read }
        },
        |out, at| push_mapped::<Fixed>(out, raw, at, mapping_at(at)),
    ))
}

pub(crate) fn title(raw: UStr<'_>) -> UString {
    /// Maps the units that come next, for as long as each result fits.
    fn edit<U: Lane>(units: &mut [U], mut follows_cased: bool) -> usize {
        let mut done = 0;
        while done < units.len() {
            if units.len() - done >= U::LANES {
                done += case::title_ascii(&mut units[done..], &mut follows_cased);
            }
            for unit in units[done..].iter_mut().take(U::LANES) {
                let mapping = after(core::mem::replace(&mut follows_cased, is_cased(widen(*unit))));
                if !case::map_unit(unit, mapping) {
                    return done;
                }
                done += 1;
            }
        }
        done
    }
    fn is_cased(code_point: u32) -> bool {
        Fixed::properties(code_point) & CASED != 0
    }
    fn after(follows_cased: bool) -> Mapping {
        if follows_cased { Mapping::Lower } else { Mapping::Title }
    }
    let follows_cased = |at: usize| raw.part(0..at).get(-1).is_some_and(|c| is_cased(c.into()));
    or_raise(rewrite(
        raw,
        |chunk, at| {
            let read = with_chunk!(chunk, |units| edit(units, follows_cased(at)));
            Edited { read, written: read }
        },
        |out, at| push_mapped::<Fixed>(out, raw, at, after(follows_cased(at))),
    ))
}
