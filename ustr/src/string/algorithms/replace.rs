//! `replace`

use super::coding::{copy, with_room};
use super::rewrite::{Edited, rewrite, with_chunk};
use super::search::{self, can_occur, count};
use super::{Coding, Slot};
use crate::Result;
use crate::kernels::Unit;
use crate::string::{Appender, Glue, Text, UStr, UString, UnitsMut};

pub(crate) fn replace<C: Coding>(
    raw: UStr<'_>,
    old: UStr<'_>,
    new: Text<'_>,
    limit: usize,
) -> Result<UString> {
    if limit == 0 || !can_occur(raw, old) {
        return copy(raw);
    }
    // A long text is converted only if it is used.
    if new.size() > raw.len() && search::find(raw, old).is_none() {
        return copy(raw);
    }
    let slot = &mut Slot::default();
    let new = C::encode(new, raw, slot);
    if old.is_empty() {
        let (mut next, limit) = (Some(0), limit.min(C::len(raw) + 1));
        let mut places = core::iter::from_fn(|| {
            next.inspect(|&at| next = C::after(raw, at).map(|(_, end)| end))
        })
        .take(limit);
        return splice(raw, 0, new, Some(limit), || places.next());
    }
    if let (1, 1, true) =
        (old.len(), new.len(), limit >= raw.len() && new.kind().width() == raw.kind().width())
    {
        return swap_units(raw, [old, new].map(|text| text.get(0).map_or(0, u32::from)));
    }
    // A result that could more than double is measured before any of it is made.
    let matches = (new.len() > 2 * old.len()).then(|| count::<C>(raw, old).min(limit));
    let (mut scan, mut left) = (search::scan(raw, old), limit);
    splice(
        raw,
        old.len(),
        new,
        matches,
        #[inline(always)]
        || {
            left = left.checked_sub(1)?;
            scan.next(|from| search::matches(raw, old, from))
        },
    )
}

/// Puts `new` in the place of `cut` units at each offset.
#[inline(always)]
fn splice(
    raw: UStr<'_>,
    cut: usize,
    new: UStr<'_>,
    count: Option<usize>,
    mut next_place: impl FnMut() -> Option<usize>,
) -> Result<UString> {
    let growth = new.len().saturating_sub(cut);
    let guess = if growth > 0 { raw.len() / 8 + growth } else { 0 };
    let more = count.map_or(Some(guess), |count| growth.checked_mul(count));
    // The result widens only if `new` is used.
    let kind = if count > Some(0) { raw.kind().max(new.narrowest_kind()) } else { raw.kind() };
    let mut out = with_room(more.and_then(|more| more.checked_add(raw.len())), kind)?;
    let mut end = Appender::new(&mut out.0);
    let (glue, mut next) = (Glue::new(new, end.kind()), next_place());
    end.push(raw.part(0..next.unwrap_or(raw.len())))?;
    while let Some(at) = next {
        next = next_place();
        let piece = raw.part(at + cut..next.unwrap_or(raw.len()));
        if !end.push_glued(&glue, piece) {
            end.push(new)?;
            end.push(piece)?;
        }
    }
    drop(end);
    out.0.trim();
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
