//! Slices with a step, and repetition.

use core::iter;

use super::Coding;
use super::rewrite::with_chunk;
use crate::Result;
use crate::kernels::stride::pick;
use crate::string::position::zero_step;
use crate::string::{CodePoint, INLINE_BYTES, Repr, UStr, UString};

#[inline(always)]
pub(crate) fn repeat<C: Coding>(out: &mut UString, raw: UStr<'_>, times: usize) -> Result<()> {
    // A few copies are quicker from the source, where no load waits for a store.
    let is_as_stored = || match C::MAKES_VEC {
        true => raw.len() * times > INLINE_BYTES,
        false => raw.sampled_kind() == raw.kind(),
    };
    if matches!(times, 1..=4) && is_as_stored() {
        out.0 = Repr::joined(iter::repeat_n(raw, times), raw.len() * times, raw.kind())?;
        return Ok(());
    }
    repeat_by_doubling::<C>(out, raw, times)
}

fn repeat_by_doubling<C: Coding>(out: &mut UString, raw: UStr<'_>, times: usize) -> Result<()> {
    let raw = raw.part(0..if times > 0 { raw.len() } else { 0 });
    C::begin(out, raw.len().checked_mul(times), raw.sampled_kind())?;
    out.0.push_ustr(raw)?;
    out.0.repeat(0, times)
}

/// Every `step`th code point, from the end if `step` is negative.
pub(crate) fn stepped<C: Coding>(out: &mut UString, raw: UStr<'_>, step: isize) -> Result<()> {
    if step == 0 {
        return Err(zero_step());
    }
    C::stepped(out, raw, step)
}

pub(super) fn stepped_units<C: Coding>(
    out: &mut UString,
    raw: UStr<'_>,
    step: isize,
) -> Result<()> {
    let raw = C::known(raw);
    let len = raw.len().div_ceil(step.unsigned_abs());
    C::begin(out, Some(len), raw.kind())?;
    out.0.push_repeated(CodePoint::default(), len)?;
    out.0.edit(0, |out| {
        with_chunk!(out, |out| pick(bytemuck::cast_slice(raw.raw_bytes()), step, out))
    });
    Ok(())
}
