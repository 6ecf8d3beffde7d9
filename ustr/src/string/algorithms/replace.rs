//! `replace`

use super::search::{self, as_unit, can_occur, count};
use super::{Coding, Made, Slot};
use crate::Result;
use crate::kernels::map::Swap;
use crate::string::{Appender, Glue, INLINE_BYTES, Repr, StorageKind, Text, UStr, UString};

#[inline(always)]
pub(crate) fn replace<C: Coding, N: Made>(
    raw: UStr<'_>,
    old: Text<'_>,
    new: Text<'_>,
    limit: usize,
) -> Result<N> {
    if let (Some(old), Some(new)) = (as_unit::<C>(old), as_unit::<C>(new))
        && StorageKind::holding(old) <= raw.kind()
        && StorageKind::holding(new).shift() <= raw.kind().shift()
        && limit >= raw.len()
    {
        return swap::<C, N>(raw, Swap(old, new));
    }
    N::make(
        #[inline(always)]
        |out| replace_any::<C>(out, raw, old, new, limit),
    )
}

#[inline]
fn swap<C: Coding, N: Made>(raw: UStr<'_>, swap: Swap) -> Result<N> {
    Repr::mapped(C::known(raw), swap, C::MAKES_VEC).map(|(swapped, _)| N::from_repr(swapped))
}

fn replace_any<C: Coding>(
    out: &mut UString,
    raw: UStr<'_>,
    old: Text<'_>,
    new: Text<'_>,
    limit: usize,
) -> Result<()> {
    let (raw, slot) = (C::known(raw), &mut Slot::default());
    let old = C::needle(old, raw, slot);
    if limit == 0 || !can_occur(raw, old) {
        return C::copy(out, raw);
    }
    // A long text is converted only if it is used.
    let is_unused = || search::find::<true>(raw, old).is_none();
    if new.size() > raw.len() && is_unused() {
        return C::copy(out, raw);
    }
    let slot = &mut Slot::default();
    let new = match C::encode(new, raw, slot) {
        Err(_) if is_unused() => return C::copy(out, raw),
        new => new?,
    };
    if old.is_empty() {
        let (mut next, limit) = (Some(0), limit.min(C::len(raw) + 1));
        let mut places = core::iter::from_fn(|| {
            next.inspect(|&at| next = C::after(raw, at).map(|(_, end)| end))
        })
        .take(limit);
        return splice::<C>(out, raw, 0, new, Some(limit), || places.next());
    }
    // A result that could more than double is measured before any of it is made.
    let matches = (new.len() > 2 * old.len()).then(|| count::<C>(raw, old).min(limit));
    let (mut scan, mut left) = (search::scan(raw, old), limit);
    splice::<C>(
        out,
        raw,
        old.len(),
        new,
        matches,
        #[inline(always)]
        || {
            left = left.checked_sub(1)?;
            scan.next(
                |from| search::block_of_matches(raw, old, from),
                |from| search::matches(raw, old, from),
            )
        },
    )
}

/// Puts `new` in the place of `cut` units at each offset.
#[inline(always)]
fn splice<C: Coding>(
    out: &mut UString,
    raw: UStr<'_>,
    cut: usize,
    new: UStr<'_>,
    count: Option<usize>,
    mut next_place: impl FnMut() -> Option<usize>,
) -> Result<()> {
    let Some(first) = next_place() else { return C::copy(out, raw) };
    let growth = new.len().saturating_sub(cut);
    let guess = if growth > 0 { raw.len() / 8 + growth } else { 0 };
    let more = count.map_or(Some(guess), |count| growth.checked_mul(count));
    // The result widens only if `new` is used.
    let kind = if count > Some(0) { raw.kind().max(new.narrowest_kind()) } else { raw.kind() };
    // Pieces are copied quickest with some room after them, unless that costs the place inline.
    let slack = if C::MAKES_VEC || raw.len() > INLINE_BYTES { 24 } else { 0 };
    C::begin(out, more.and_then(|more| more.checked_add(raw.len() + slack)), kind)?;
    // Moving the appender into `drop` would wait for its stores.
    {
        let mut end = Appender::new(&mut out.0);
        let (glue, mut next) = (Glue::new(new, end.kind()), Some(first));
        end.push(raw.part(0..first))?;
        while let Some(at) = next {
            next = next_place();
            let rest = raw.part(at + cut..raw.len());
            let len = next.map_or(rest.len(), |next| next - (at + cut));
            if !end.push_glued_start(&glue, rest, len) {
                end.push(new)?;
                end.push(rest.part(0..len))?;
            }
        }
    }
    out.0.trim();
    Ok(())
}
