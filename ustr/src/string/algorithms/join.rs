//! `join`

use super::{Coding, Slot};
use crate::Result;
use crate::string::{Appender, Glue, INLINE_BYTES, StorageKind, Text, UStr, UString};

#[inline]
pub(crate) fn join<C: Coding, T>(
    out: &mut UString,
    separator: UStr<'_>,
    mut pieces: impl Iterator<Item = T>,
    text: impl Fn(&T) -> Text<'_>,
) -> Result<()> {
    let Some(first) = pieces.next() else { return Ok(()) };
    let Some(second) = pieces.next() else { return only::<C>(out, text(&first)) };
    let kind = match text(&first) {
        Text::Flexible(view) if !C::MAKES_VEC => view.kind(),
        _ => StorageKind::Ascii,
    };
    let size = text(&first).size().saturating_add(text(&second).size());
    let needed = estimate(size, pieces.size_hint().0, separator.len());
    // Pieces are copied quickest with some room after them, unless that costs the place inline.
    let slack = if C::MAKES_VEC || needed > INLINE_BYTES >> kind.shift() { 32 } else { 0 };
    C::begin(out, needed.checked_add(slack), kind)?;
    append::<C, T>(out, [first, second], separator, pieces, text)?;
    out.0.trim();
    Ok(())
}

#[inline(always)]
fn only<C: Coding>(out: &mut UString, piece: Text<'_>) -> Result<()> {
    match C::in_place(piece) {
        Some(raw) => C::copy(out, raw),
        None => {
            C::begin(out, Some(0), StorageKind::Ascii)?;
            C::push(&mut Appender::new(&mut out.0), piece)
        }
    }
}

/// The length of a result whose first two pieces have `size` units. The others tend to be like them.
#[inline(always)]
fn estimate(size: usize, others: usize, separator: usize) -> usize {
    let guess = others.saturating_mul((size / 2 + size / 4).clamp(7, 256)).min(1 << 24);
    // The separators alone may be too many to hold.
    others.saturating_add(1).saturating_mul(separator).saturating_add(size).saturating_add(guess)
}

#[inline(always)]
fn append<C: Coding, T>(
    out: &mut UString,
    [first, mut piece]: [T; 2],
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
        while end.kind() == kind {
            while C::in_place(text(&piece)).is_some_and(|raw| end.push_glued(&glue, raw)) {
                let Some(next) = pieces.next() else { return Ok(()) };
                piece = next;
            }
            end.push(separator)?;
            C::push(&mut end, text(&piece))?;
            let Some(next) = pieces.next() else { return Ok(()) };
            piece = next;
        }
    }
}
