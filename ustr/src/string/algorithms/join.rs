//! `join`

use super::{Coding, Slot};
use crate::Result;
use crate::string::{Appender, Glue, StrLike, Text, UStr, UString};

#[inline]
pub(crate) fn join<C: Coding>(
    separator: UStr<'_>,
    mut pieces: impl Iterator<Item: StrLike>,
) -> Result<UString> {
    let (mut out, expected) = (UString::new(), pieces.size_hint().0);
    let Some(first) = pieces.next() else { return Ok(out) };
    // Pieces tend to be like the first.
    let (kind, len) = match first.text() {
        Text::Flexible(view) => (view.kind(), view.len().clamp(6, 256)),
        Text::Utf8(text) => (out.kind(), text.len().clamp(6, 256)),
        Text::Single(_) => (out.kind(), 1),
    };
    // The separators alone may be too many to hold.
    let least = expected.saturating_sub(1).saturating_mul(separator.len());
    if expected > 4 || (expected > 1 && kind.width() > 1) {
        out.0
            .reserve(least.saturating_add(expected.saturating_mul(len).min(1 << 24) + 16), kind)?;
    }
    append::<C>(&mut out, first, separator, pieces)?;
    out.0.trim();
    Ok(out)
}

#[inline(always)]
fn append<C: Coding>(
    out: &mut UString,
    first: impl StrLike,
    separator: UStr<'_>,
    mut pieces: impl Iterator<Item: StrLike>,
) -> Result<()> {
    let mut end = Appender::new(&mut out.0);
    C::push(&mut end, first.text())?;
    // A separator of the result's own width is appended by a plain copy. The kind changes at most three times.
    loop {
        let (kind, slot) = (end.kind(), &mut Slot::default());
        let separator = slot.hold(Text::Flexible(separator), kind);
        let glue = Glue::new(separator, kind);
        loop {
            let Some(piece) = pieces.next() else { return Ok(()) };
            let piece = piece.text();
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
