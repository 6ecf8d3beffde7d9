//! Methods that mostly map one unit to one: copy a chunk, and change it while it is in the cache.

use super::Coding;
use crate::Result;
use crate::string::{UStr, UString, UnitsMut};

/// How far an edit got.
pub(super) struct Edited {
    /// The units that it dealt with.
    pub(super) read: usize,
    /// The units that they became, which stand at the start of the chunk.
    pub(super) written: usize,
}

impl Edited {
    #[inline(always)]
    pub(super) fn in_place(len: usize) -> Self {
        Edited { read: len, written: len }
    }
}

/// Lets `change` rewrite the units from `start` on, and keeps what it wrote. Gives how many it read.
#[inline(always)]
pub(super) fn edit(
    out: &mut UString,
    start: usize,
    change: impl FnOnce(UnitsMut<'_>) -> Edited,
) -> usize {
    let Edited { read, written } = out.0.edit(start, change);
    out.truncate(start + written);
    read
}

/// Appends a copy of a chunk, and edits that.
#[inline(always)]
pub(super) fn push_edited(
    out: &mut UString,
    chunk: UStr<'_>,
    change: impl FnOnce(UnitsMut<'_>) -> Edited,
) -> Result<usize> {
    let start = out.len();
    out.0.push_ustr(chunk)?;
    Ok(edit(out, start, change))
}

/// What becomes of a text.
///
/// `push_run` appends the result of a chunk at an offset, and gives the units that it read. Where it
/// stops short, and for the first `exceptions`, `push_one` appends the result of the code point
/// between two offsets.
#[inline(always)]
pub(super) fn rewrite<C: Coding>(
    out: &mut UString,
    raw: UStr<'_>,
    mut exceptions: usize,
    mut push_run: impl FnMut(&mut UString, UStr<'_>, usize) -> Result<usize>,
    mut push_one: impl FnMut(&mut UString, u32, core::ops::Range<usize>) -> Result<()>,
) -> Result<()> {
    const LARGEST: usize = 4096;
    // The spare room saves a long text from being copied again for a few expansions.
    C::begin(out, Some(raw.len() + raw.len() / 64), raw.kind())?;
    let (mut at, mut size) = (0, 256);
    loop {
        for _ in 0..exceptions {
            let Some((code_point, end)) = C::after(raw, at) else { break };
            push_one(out, code_point, at..end)?;
            at = end;
        }
        if at >= raw.len() {
            break;
        }
        let chunk = raw.part(at..raw.len().min(at + size));
        let read = push_run(out, chunk, at)?;
        at += read;
        // The rest of a chunk is copied in vain, so the size follows the distance between exceptions.
        exceptions = if read == chunk.len() {
            0
        } else if size > 8 {
            1
        } else {
            16
        };
        size = (2 * read).next_multiple_of(64).clamp(8, LARGEST);
    }
    out.0.trim();
    Ok(())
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
