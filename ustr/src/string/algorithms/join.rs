//! `join`

use super::{Coding, Slot};
use crate::Result;
use crate::string::{Appender, StrLike, Text, UStr, UString};

#[inline]
pub(crate) fn join<C: Coding>(
    separator: UStr<'_>,
    mut pieces: impl Iterator<Item: StrLike>,
) -> Result<UString> {
    let (mut out, expected) = (UString::new(), pieces.size_hint().0);
    let Some(first) = pieces.next() else { return Ok(out) };
    if expected > 4 {
        // Pieces tend to be like the first.
        let (kind, len) = match first.text() {
            Text::Flexible(view) => (view.kind(), view.len()),
            _ => (out.kind(), 0),
        };
        let guess = expected.saturating_mul(len.clamp(6, 256) + separator.len());
        out.0.reserve(guess.min(1 << 24), kind)?;
    }
    append::<C>(&mut out, first, separator, pieces).map(|()| out)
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
        while end.kind() == kind {
            let Some(piece) = pieces.next() else { return Ok(()) };
            end.push_steady(separator)?;
            C::push(&mut end, piece.text())?;
        }
    }
}
