//! Methods that mostly map one unit to one: copy a chunk, and change it while it is in the cache.

use super::coding::with_room;
use crate::Result;
use crate::string::{UStr, UString, UnitsMut};

/// How far an edit got.
pub(super) struct Edited {
    /// The units that it dealt with.
    pub(super) read: usize,
    /// The units that they became, which stand at the start of the chunk.
    pub(super) written: usize,
}

/// What becomes of a text.
///
/// `edit` gets each chunk with its offset. Where it stops short, `exception` appends the result of that unit.
#[inline(always)]
pub(super) fn rewrite(
    raw: UStr<'_>,
    mut edit: impl FnMut(UnitsMut<'_>, usize) -> Edited,
    mut exception: impl FnMut(&mut UString, usize) -> Result<()>,
) -> Result<UString> {
    const LARGEST: usize = 4096;
    // The spare room saves a long text from being copied again for a few expansions.
    let mut out = with_room(Some(raw.len() + raw.len() / 64), raw.kind())?;
    let (mut at, mut size) = (0, 256);
    while at < raw.len() {
        let (chunk, start) = (raw.part(at..raw.len().min(at + size)), out.len());
        out.0.push_ustr(chunk)?;
        let Edited { read, written } = out.0.edit(start, |units| edit(units, at));
        out.truncate(start + written);
        at += read;
        // The rest of a chunk is copied in vain, so the size follows the distance between exceptions.
        size = (2 * read).next_multiple_of(64).clamp(8, LARGEST);
        if read < chunk.len() {
            exception(&mut out, at)?;
            at += 1;
        }
    }
    out.0.trim();
    Ok(out)
}

/// Runs one expression on a chunk, whatever its width.
macro_rules! with_chunk {
    ($chunk:expr, |$units:ident| $body:expr) => {
        match $chunk {
            $crate::string::UnitsMut::One($units) => $body,
            $crate::string::UnitsMut::Two($units) => $body,
            $crate::string::UnitsMut::Four($units) => $body,
        }
    };
}
pub(super) use with_chunk;
