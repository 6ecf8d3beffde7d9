//! `replace`

use super::Coding;
use super::coding::{copy, with_room};
use super::rewrite::{Edited, rewrite, with_chunk};
use super::search::{can_occur, count, next_copy, next_match};
use crate::Result;
use crate::kernels::Unit;
use crate::kernels::scan::Scan;
use crate::string::{Appender, UStr, UString, UnitsMut};

pub(crate) fn replace<C: Coding>(
    raw: UStr<'_>,
    old: UStr<'_>,
    new: UStr<'_>,
    limit: usize,
) -> Result<UString> {
    if limit == 0 || !can_occur(raw, old) {
        return copy(raw);
    }
    if old.is_empty() {
        let (mut next, limit) = (Some(0), limit.min(C::len(raw) + 1));
        let places = core::iter::from_fn(|| {
            next.inspect(|&at| next = C::after(raw, at).map(|(_, end)| end))
        });
        return splice(raw, places.take(limit), 0, new, Some(limit));
    }
    if let (1, 1, true) =
        (old.len(), new.len(), limit >= raw.len() && new.kind().width() == raw.kind().width())
    {
        return swap_units(raw, [old, new].map(|text| text.get(0).map_or(0, u32::from)));
    }
    let (mut scan, unit) = (Scan::new(), old.get(0).filter(|_| old.len() == 1));
    let next = || match unit {
        Some(unit) => next_copy(&mut scan, raw, unit.into()),
        None => next_match(&mut scan, raw, || old),
    };
    let places = core::iter::from_fn(next).take(limit);
    // A result that could more than double is measured before any of it is made.
    let matches = (new.len() > 2 * old.len()).then(|| count::<C>(raw, old).min(limit));
    splice(raw, places, old.len(), new, matches)
}

/// Puts `new` in the place of `cut` units at each offset.
#[inline(always)]
fn splice(
    raw: UStr<'_>,
    places: impl Iterator<Item = usize>,
    cut: usize,
    new: UStr<'_>,
    count: Option<usize>,
) -> Result<UString> {
    let growth = new.len().saturating_sub(cut);
    let guess = if growth > 0 { raw.len() / 8 + growth } else { 0 };
    let more = count.map_or(Some(guess), |count| growth.checked_mul(count));
    // The result widens only if `new` is used.
    let kind = if count > Some(0) { raw.kind().max(new.narrowest_kind()) } else { raw.kind() };
    let mut out = with_room(more.and_then(|more| more.checked_add(raw.len())), kind)?;
    let (mut end, mut start) = (Appender::new(&mut out.0), 0);
    for at in places {
        end.push(raw.part(start..at))?;
        end.push_steady(new)?;
        start = at + cut;
    }
    end.push(raw.part(start..raw.len()))?;
    drop(end);
    Ok(out)
}

/// Both units fit the text's own.
fn swap_units(raw: UStr<'_>, [old, new]: [u32; 2]) -> Result<UString> {
    fn swap<U: Unit>(units: &mut [U], old: U, new: U) -> usize {
        units.iter_mut().for_each(|unit| *unit = if *unit == old { new } else { *unit });
        units.len()
    }
    let edit = |chunk: UnitsMut<'_>, _| {
        let read =
            with_chunk!(chunk, |units| swap(units, Unit::truncate(old), Unit::truncate(new)));
        Edited { read, written: read }
    };
    rewrite(raw, edit, |_, _| unreachable!("each unit is swapped"))
}
