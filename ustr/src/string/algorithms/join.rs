//! `join`

use super::{Coding, Slot};
use crate::Result;
use crate::string::{Appender, Glue, StorageKind, Text, UStr, UString};

#[inline]
pub(crate) fn join<C: Coding, T>(
    out: &mut UString,
    separator: UStr<'_>,
    mut pieces: impl Iterator<Item = T>,
    text: impl Fn(&T) -> Text<'_>,
) -> Result<()> {
    let expected = pieces.size_hint().0;
    let Some(first) = pieces.next() else { return Ok(()) };
    // Pieces tend to be like the first.
    let (kind, len) = match text(&first) {
        Text::Flexible(view) => (view.kind(), view.len().clamp(6, 256)),
        Text::Utf8(text) => (StorageKind::Ascii, text.len().clamp(6, 256)),
        Text::Single(_) => (StorageKind::Ascii, 1),
    };
    // The separators alone may be too many to hold.
    let least = expected.saturating_sub(1).saturating_mul(separator.len());
    let guess = least.saturating_add(expected.saturating_mul(len).min(1 << 24) + 16);
    // A few short pieces may well fit inline.
    let is_large = expected > 4 || C::MAKES_VEC || (expected > 1 && kind.width() > 1);
    C::begin(out, Some(if is_large { guess } else { 0 }), kind)?;
    append::<C, T>(out, first, separator, pieces, text)?;
    out.0.trim();
    Ok(())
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
