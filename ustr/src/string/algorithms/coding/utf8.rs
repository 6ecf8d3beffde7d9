use core::ops::Range;

use super::{Coding, Edited, Flexible, Slot};
use crate::kernels::bytes::step;
use crate::kernels::class::{Class, LineBreak, Space};
use crate::kernels::encode::encode_one;
use crate::kernels::lanes::{BLOCK, Lane};
use crate::kernels::scan::{self, Places, Scan};
use crate::kernels::{case, decode, is_ascii, seek, sequence};
use crate::string::algorithms::rewrite::edit;
use crate::string::algorithms::sequence::stepped_units;
use crate::string::{
    Appender, CodePoint, Repr, StorageKind, Text, UStr, UString, UnitsMut, surrogate_error,
};
use crate::unicode::case::Mapping;
use crate::{Error, Result};

/// Unicode as valid UTF-8, in a view of the Latin-1 kind.
///
/// All that it appends is whole sequences, and a needle matches only at their edges. So every
/// algorithm turns UTF-8 into UTF-8, which making a `String` relies on.
pub(crate) enum Utf8 {}

impl Coding for Utf8 {
    type Space = Space;
    type LineBreak = LineBreak;

    const MAKES_VEC: bool = true;
    const MAPPED_AT_ONCE: usize = 16 * BLOCK;

    #[inline(always)]
    fn encode<'a>(text: Text<'a>, _: UStr<'_>, slot: &'a mut Slot) -> Result<UStr<'a>> {
        slot.hold_utf8(text).ok_or_else(|| surrogate_error(text.to_ustring().as_ustr()))
    }

    #[inline(always)]
    fn needle<'a>(text: Text<'a>, raw: UStr<'_>, slot: &'a mut Slot) -> UStr<'a> {
        const NEVER: UStr<'_> = UStr::from_latin1(&[0xff]);
        match text {
            Text::Flexible(view) if view.len() > raw.len() => NEVER,
            _ => slot.hold_utf8(text).unwrap_or(NEVER),
        }
    }

    #[inline(always)]
    fn takes_in_place(view: UStr<'_>, _: UStr<'_>) -> bool {
        view.kind() == StorageKind::Ascii
    }

    #[inline(always)]
    fn push(out: &mut Appender<'_>, text: Text<'_>) -> Result<()> {
        out.push(Self::encode(text, UStr::default(), &mut Slot::default())?)
    }

    #[inline(always)]
    fn has_ascii_case(_: UStr<'_>) -> bool {
        false
    }

    #[inline]
    fn len(raw: UStr<'_>) -> usize {
        decode::count(raw.raw_bytes())
    }

    #[inline]
    fn size(code_point: CodePoint) -> (usize, StorageKind) {
        (code_point.to_char().map_or(3, char::len_utf8), StorageKind::Latin1)
    }

    #[inline(always)]
    fn read<U: Lane>(units: &[U], offset: usize) -> Option<(u32, usize)> {
        assert!(size_of::<U>() == 1);
        sequence::read(bytemuck::cast_slice(units), offset)
    }

    #[inline(always)]
    fn write<U: Lane>(room: &mut [U], code_point: u32) -> Option<usize> {
        assert!(size_of::<U>() == 1);
        sequence::write(bytemuck::cast_slice_mut(room), code_point)
    }

    #[inline(always)]
    fn outer<const FIRST: bool>(raw: UStr<'_>) -> Option<u32> {
        let bytes = raw.raw_bytes();
        if FIRST { sequence::read(bytes, 0) } else { sequence::read_last(bytes) }.map(|it| it.0)
    }

    #[inline(always)]
    fn skip(raw: UStr<'_>, mut stops: impl FnMut(u32) -> bool) -> usize {
        let (bytes, mut at) = (raw.raw_bytes(), 0);
        // With a test of its own, ASCII is spared what only other code points need.
        loop {
            at = match bytes.get(at) {
                Some(&byte @ ..0x80) if stops(byte.into()) => return at,
                Some(..0x80) => at + 1,
                _ => match sequence::read(bytes, at) {
                    Some((code_point, end)) if !stops(code_point) => end,
                    _ => return at,
                },
            };
        }
    }

    #[inline(always)]
    fn skip_back(raw: UStr<'_>, mut stops: impl FnMut(u32) -> bool) -> usize {
        let mut bytes = raw.raw_bytes();
        loop {
            bytes = match *bytes {
                [.., byte @ 0..0x80] if stops(byte.into()) => return bytes.len(),
                [ref before @ .., 0..0x80] => before,
                _ => match sequence::read_last(bytes) {
                    Some((code_point, start)) if !stops(code_point) => &bytes[..start],
                    _ => return bytes.len(),
                },
            };
        }
    }

    #[inline(always)]
    fn scan<K: Class>(raw: UStr<'_>) -> Scan {
        #[inline]
        fn short<K: Class>(bytes: &[u8]) -> u64 {
            scan::short_utf8_candidates::<K>(bytes)
        }
        Scan::new(raw.len(), || short::<K>(raw.raw_bytes()))
    }

    #[inline(always)]
    fn next_member<K: Class>(raw: UStr<'_>, scan: &mut Scan) -> Option<Range<usize>> {
        #[inline(never)]
        fn long<K: Class, P: Places>(bytes: &[u8], from: usize) -> P {
            scan::utf8_candidates::<K, P>(bytes, from)
        }
        #[inline(never)]
        fn end_of_member<K: Class>(bytes: &[u8], at: usize) -> Option<usize> {
            sequence::read(bytes, at).filter(|found| K::contains(found.0)).map(|found| found.1)
        }
        let bytes = raw.raw_bytes();
        loop {
            let at =
                scan.next(|from| long::<K, _>(bytes, from), |from| long::<K, _>(bytes, from))?;
            if bytes[at].is_ascii() {
                return Some(at..at + 1);
            }
            if let Some(end) = end_of_member::<K>(bytes, at) {
                return Some(at..end);
            }
        }
    }

    #[inline]
    fn push_repeated(out: &mut UString, code_point: CodePoint, count: usize) -> Result<()> {
        /// Up to this many are quicker to write than to double.
        const FEW: usize = 32;

        if u32::from(code_point) < 0x80 {
            return out.0.push_repeated(code_point, count);
        }
        let (slot, start) = (&mut Slot::default(), out.len());
        if count == 0 {
            return Ok(());
        }
        let one = Self::encode(Text::Single(code_point), UStr::default(), slot)?;
        if count > FEW {
            out.0.push_ustr(one)?;
            return out.0.repeat(start, count);
        }
        let (mut run, (pattern, size)) = ([0; 4 * FEW], encode_one(code_point.into()));
        for index in 0..count {
            run[index * size..][..4].copy_from_slice(&pattern);
        }
        out.0.push_ustr(UStr::from_latin1(&run[..count * size]))
    }

    #[inline(always)]
    fn push_mapped(out: &mut UString, raw: UStr<'_>, mapping: Mapping) -> Result<usize> {
        if raw.len() > BLOCK && case::is_dense(raw.raw_bytes(), mapping) {
            return push_mapped_decoding(out, raw.raw_bytes(), mapping);
        }
        let start = out.len();
        if out.0.push_mapped(raw, mapping)? {
            return Ok(raw.len());
        }
        Ok(edit(out, start, |copy| Edited::in_place(Self::map_beyond_ascii(raw, copy, mapping))))
    }

    #[inline(always)]
    fn map_beyond_ascii(raw: UStr<'_>, copy: UnitsMut<'_>, mapping: Mapping) -> usize {
        let UnitsMut::One(bytes) = copy else { unreachable!("the units are bytes") };
        case::map_beyond_ascii(raw.raw_bytes(), bytes, mapping)
    }

    fn stepped(out: &mut UString, raw: UStr<'_>, step: isize) -> Result<()> {
        let bytes = raw.raw_bytes();
        if step.unsigned_abs() >= BLOCK {
            return stepped_by_seeking(out, bytes, step);
        }
        if is_ascii(bytes) {
            return stepped_units::<Self>(out, raw, step);
        }
        let picked = match step {
            -1 => step::reversed(bytes),
            ..0 => step::reversed(bytes).and_then(|all| step::every(&all, step.unsigned_abs())),
            _ => step::every(bytes, step.unsigned_abs()),
        };
        out.0 = Repr::from_vec(picked.ok_or_else(Error::out_of_memory)?);
        Ok(())
    }
}

fn stepped_by_seeking(out: &mut UString, bytes: &[u8], step: isize) -> Result<()> {
    let most = bytes.len().div_ceil(step.unsigned_abs()).saturating_mul(4).min(bytes.len());
    Utf8::begin(out, Some(most + 4), StorageKind::Latin1)?;
    let mut next = if step > 0 { Some(0) } else { seek::backward(bytes, 1) };
    let mut end = Appender::new(&mut out.0);
    while let Some(at) = next
        && let Some((_, after)) = sequence::read(bytes, at)
    {
        end.push(UStr::from_latin1(&bytes[at..after]))?;
        next = seek::by(bytes, at, step);
    }
    Ok(())
}

/// `push_mapped` by way of fixed-width units, on which the common alphabets map by vectors.
#[inline(never)]
fn push_mapped_decoding(out: &mut UString, chunk: &[u8], mapping: Mapping) -> Result<usize> {
    // The last sequence may be cut short.
    let last = sequence::last_start(chunk).unwrap_or(0);
    let end = sequence::read(chunk, last).map_or(last, |(_, end)| end);
    let (old, mut new) = (UString(Repr::from_utf8(&chunk[..end])), UString::new());
    let count = Flexible::push_mapped(&mut new, old.as_ustr(), mapping)?;
    out.0.push_ustr(UStr::from_latin1(new.to_utf8()?.as_bytes()))?;
    Ok(if count == old.len() { end } else { decode::offset_of(chunk, count) })
}
