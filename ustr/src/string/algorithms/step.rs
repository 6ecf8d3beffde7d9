//! Slices with a step.

use super::coding::with_room;
use super::rewrite::with_chunk;
use crate::kernels::Unit;
use crate::string::{CodePoint, UStr, UString, with_units};
use crate::{Error, ErrorKind, Result};

/// Every `step`th unit, from the end if `step` is negative.
pub(crate) fn stepped(raw: UStr<'_>, step: isize) -> Result<UString> {
    fn pick<From: Unit, To: Unit>(units: &[From], step: isize, out: &mut [To]) {
        let copy = |(slot, &unit): (&mut To, &From)| *slot = To::truncate(unit.into());
        match step {
            -1 => out.iter_mut().zip(units.iter().rev()).for_each(copy),
            ..0 => {
                out.iter_mut().zip(units.iter().rev().step_by(step.unsigned_abs())).for_each(copy)
            }
            _ => out.iter_mut().zip(units.iter().step_by(step.unsigned_abs())).for_each(copy),
        }
    }
    if step == 0 {
        return Err(Error::new(ErrorKind::ValueError, "slice step cannot be zero"));
    }
    let len = raw.len().div_ceil(step.unsigned_abs());
    let mut out = with_room(Some(len), raw.kind())?;
    out.0.push_repeated(CodePoint::default(), len)?;
    out.0.edit(0, |out| with_chunk!(out, |out| with_units!(raw, |units| pick(units, step, out))));
    Ok(out)
}
