//! `join`

use super::coding::copy_as;
use super::{Coding, Operand};
use crate::Result;
use crate::string::{StrLike, UStr, UString};

#[inline]
pub(crate) fn join<C: Coding>(
    separator: UStr<'_>,
    pieces: impl Iterator<Item: StrLike>,
) -> Result<UString> {
    let (mut out, mut glue) = (UString::new(), Operand::Borrowed(separator));
    let (expected, mut pieces) = (pieces.size_hint().0, pieces);
    let Some(first) = pieces.next() else { return Ok(out) };
    let first = C::encode(first.text());
    if expected > 8 {
        // Pieces tend to have one kind, and this is a low guess at their length.
        out.0.reserve(expected.saturating_mul(6).min(1 << 24), first.raw().kind())?;
    }
    out.0.push_ustr(first.raw())?;
    let mut kind = None;
    for piece in pieces {
        out.0.push_ustr(glue.raw())?;
        out.0.push_ustr(C::encode(piece.text()).raw())?;
        // A separator of the result's own kind is appended by a plain copy.
        if kind != Some(out.kind()) && expected > 2 {
            kind = Some(out.kind());
            glue = Operand::Owned(copy_as(separator, out.kind()).expect("the result holds it"));
        }
    }
    Ok(out)
}
