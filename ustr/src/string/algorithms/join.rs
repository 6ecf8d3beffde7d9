//! `join`

use super::{Coding, Slot};
use crate::Result;
use crate::string::{Appender, Glue, INLINE_BYTES, StorageKind, Text, UStr, UString};

/// How many pieces are measured before the result is begun.
const FEW: usize = 4;

#[inline]
pub(crate) fn join<C: Coding, T>(
    out: &mut UString,
    separator: UStr<'_>,
    mut pieces: impl Iterator<Item = T>,
    text: impl Fn(&T) -> Text<'_>,
) -> Result<()> {
    let expected = pieces.size_hint().0;
    let Some(first) = pieces.next() else { return Ok(()) };
    let kind = match text(&first) {
        Text::Flexible(view) if !C::MAKES_VEC => view.kind(),
        _ => StorageKind::Ascii,
    };
    let (mut few, mut count, mut size) = ([const { None }; FEW - 1], 1, text(&first).size());
    for (place, piece) in few.iter_mut().zip(&mut pieces) {
        (count, size) = (count + 1, size.saturating_add(text(&piece).size()));
        *place = Some(piece);
    }
    if count == 1
        && let Some(only) = C::in_place(text(&first))
    {
        return C::copy(out, only);
    }
    let needed = estimate(count, size, expected, separator.len());
    // Pieces are copied quickest with some room after them, unless that costs the place inline.
    let slack = if C::MAKES_VEC || needed > INLINE_BYTES >> kind.shift() { 24 } else { 0 };
    C::begin(out, needed.checked_add(slack), kind)?;
    let mut few = few.iter_mut();
    let others = core::iter::from_fn(|| few.next().map_or_else(|| pieces.next(), Option::take));
    append::<C, T>(out, first, separator, others, text)?;
    out.0.trim();
    Ok(())
}

/// The length of a result whose first `count` pieces have `size` units. The others tend to be like them.
#[inline(always)]
fn estimate(count: usize, size: usize, expected: usize, separator: usize) -> usize {
    let others = expected.saturating_sub(count);
    let guess = others.saturating_mul((size / (FEW - 1) + 2).clamp(6, 256)).min(1 << 24);
    // The separators alone may be too many to hold.
    (count + others - 1).saturating_mul(separator).saturating_add(size).saturating_add(guess)
}

#[inline(always)]
fn append<C: Coding, T>(
    out: &mut UString,
    first: T,
    separator: UStr<'_>,
    mut pieces: impl Iterator<Item = T>,
    text: impl Fn(&T) -> Text<'_>,
) -> Result<()> {
    let mut end = Appender::new(&mut out.0);
    C::push(&mut end, text(&first))?;
    // A separator of the result's own width is appended by a plain copy. The kind changes at most three times.
    loop {
        let (kind, slot) = (end.kind(), &mut Slot::default());
        let separator = slot.hold(Text::Flexible(separator), kind);
        let glue = Glue::new(separator, kind);
        loop {
            let Some(piece) = pieces.next() else { return Ok(()) };
            let piece = text(&piece);
            if C::in_place(piece).is_some_and(|raw| end.push_glued(&glue, raw)) {
                continue;
            }
            end.push(separator)?;
            C::push(&mut end, piece)?;
            if end.kind() != kind {
                break;
            }
        }
    }
}
