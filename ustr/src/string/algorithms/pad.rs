//! `center`, `ljust`, `rjust`, `zfill` and `expandtabs`.

use super::Coding;
use super::search::find_text;
use crate::kernels::class::TabOrNewline;
use crate::string::{CodePoint, Text, UStr, UString};
use crate::{Error, ErrorKind, Result};

/// Where the text stands among the fill.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Left,
    Right,
    Center,
    /// On the right, but for a sign.
    AfterSign,
}

pub(crate) fn pad<C: Coding>(
    out: &mut UString,
    raw: UStr<'_>,
    width: usize,
    len: impl FnOnce() -> usize,
    fill: CodePoint,
    place: Place,
) -> Result<()> {
    let raw = C::known(raw);
    // No code point takes more than four units, so a long text need not be counted.
    let padding = if raw.len() / 4 >= width { 0 } else { width.saturating_sub(len()) };
    let has_sign = || raw.get(0).is_some_and(|first| first == '+' || first == '-');
    let (sign, before) = match place {
        Place::Left => (0, 0),
        Place::Right => (0, padding),
        // CPython puts the odd one on the left only if the width is odd too.
        Place::Center => (0, padding / 2 + (padding & width & 1)),
        Place::AfterSign => (usize::from(has_sign()), padding),
    };
    let fill = if padding > 0 { fill } else { CodePoint::default() };
    let (size, kind) = C::size(fill);
    let len = padding.checked_mul(size).and_then(|more| more.checked_add(raw.len()));
    C::begin(out, len, kind.max(raw.kind()))?;
    if sign > 0 {
        out.0.push_ustr(raw.part(0..sign))?;
    }
    C::push_repeated(out, fill, before)?;
    out.0.push_ustr(raw.part(sign..raw.len()))?;
    C::push_repeated(out, fill, padding - before)
}

/// Each tab's offset, and the spaces that it becomes.
fn tabs<C: Coding>(raw: UStr<'_>, size: usize) -> impl Iterator<Item = (usize, usize)> {
    let (mut scan, mut start) = (C::scan::<TabOrNewline>(raw), 0);
    let places =
        core::iter::from_fn(move || Some(C::next_member::<TabOrNewline>(raw, &mut scan)?.start));
    // After a tab, as after a newline, the column is a multiple of the size.
    places.filter_map(move |at| {
        let column = C::len(raw.part(core::mem::replace(&mut start, at + 1)..at));
        (raw.get(at)? == '\t').then(|| (at, size - column.checked_rem(size).unwrap_or(0)))
    })
}

pub(crate) fn expand_tabs<C: Coding>(out: &mut UString, raw: UStr<'_>, size: i128) -> Result<()> {
    let raw = C::known(raw);
    let too_large =
        |_| Error::new(ErrorKind::OverflowError, "Python int too large to convert to C int");
    let size = i32::try_from(size).map_err(too_large)?.max(0) as usize;
    if find_text::<C, true>(raw, Text::Single('\t'.into())).is_none() {
        return C::copy(out, raw);
    }
    // A result that could be large is measured before any of it is made.
    let len = match raw.len().saturating_mul(size) {
        ..=1024 => Some(raw.len()),
        _ => tabs::<C>(raw, size)
            .try_fold(raw.len(), |len, (_, spaces)| (len - 1).checked_add(spaces)),
    };
    C::begin(out, len, raw.kind())?;
    let mut start = 0;
    for (at, spaces) in tabs::<C>(raw, size) {
        out.0.push_ustr(raw.part(start..at))?;
        out.0.push_repeated(' '.into(), spaces)?;
        start = at + 1;
    }
    out.0.push_ustr(raw.part(start..raw.len()))
}
