//! How the units of raw text make code points.

mod flexible;
mod octets;
mod utf8;

use core::ops::Range;

pub(crate) use flexible::Flexible;
pub(crate) use octets::Octets;
pub(crate) use utf8::Utf8;

use super::operand::{Slot, widen};
use super::rewrite::{Edited, push_edited, with_chunk};
use super::sequence::stepped_units;
use crate::Result;
use crate::kernels::case;
use crate::kernels::class::Class;
use crate::kernels::lanes::{BLOCK, Lane};
use crate::kernels::scan::{self, Places, Scan};
use crate::string::{
    Appender, CodePoint, Repr, StorageKind, Text, UStr, UString, Units, UnitsMut, with_units,
};
use crate::unicode::case::{Mapping, map_to_one};
use crate::unicode::properties;

/// What the methods need to know of a storage. The defaults are for Unicode, with one unit a code point.
pub(crate) trait Coding: Sized {
    type Space: Class;
    type LineBreak: Class;

    /// Whether results become a `Vec<u8>`. They are then made on the heap, and of the Latin-1 kind.
    const MAKES_VEC: bool;
    /// The most units whose case is mapped in the hope that they are ASCII.
    const MAPPED_AT_ONCE: usize = BLOCK;
    const NOT_FOUND: &str = "substring not found";

    /// A text that is to be stored, in the units of `like` if they can hold it.
    fn encode<'a>(text: Text<'a>, like: UStr<'_>, slot: &'a mut Slot) -> Result<UStr<'a>>;

    /// A text that is to be sought in `raw`. One that cannot occur may come out as any other that cannot.
    fn needle<'a>(text: Text<'a>, raw: UStr<'_>, slot: &'a mut Slot) -> UStr<'a>;

    /// Whether a view is a needle for `raw` as it is stored.
    #[inline(always)]
    fn takes_in_place(view: UStr<'_>, raw: UStr<'_>) -> bool {
        view.kind().width() == raw.kind().width()
    }

    /// Appends any text to raw text.
    fn push(out: &mut Appender<'_>, text: Text<'_>) -> Result<()>;

    /// Whether only ASCII letters have case in a text.
    fn has_ascii_case(raw: UStr<'_>) -> bool;

    #[inline(always)]
    fn properties(code_point: u32) -> u16 {
        properties::of(code_point)
    }

    /// A case mapping, unless that gives several code points or depends on the context.
    #[inline(always)]
    fn map_to_one(code_point: u32, mapping: Mapping) -> Option<u32> {
        map_to_one(code_point, mapping)
    }

    /// The same raw text. Where its kind is always one, this lets the compiler drop the others.
    #[inline(always)]
    fn known(raw: UStr<'_>) -> UStr<'_> {
        if Self::MAKES_VEC { raw.as_latin1() } else { raw }
    }

    /// The number of code points.
    #[inline]
    fn len(raw: UStr<'_>) -> usize {
        raw.len()
    }

    /// The units that a code point takes, and their kind.
    #[inline]
    fn size(code_point: CodePoint) -> (usize, StorageKind) {
        (1, StorageKind::holding(code_point.into()))
    }

    /// The code point that starts at an offset, and the offset of its end, unless the units end first.
    #[inline(always)]
    fn read<U: Lane>(units: &[U], offset: usize) -> Option<(u32, usize)> {
        units.get(offset).map(|&unit| (unit.into(), offset + 1))
    }

    /// Puts a code point at the start of `room` if it fits, and gives the units that it takes.
    #[inline(always)]
    fn write<U: Lane>(room: &mut [U], code_point: u32) -> Option<usize> {
        (code_point <= U::LARGEST).then(|| room[0] = U::truncate(code_point)).and(Some(1))
    }

    /// As `read`, on raw text.
    #[inline(always)]
    fn after(raw: UStr<'_>, offset: usize) -> Option<(u32, usize)> {
        with_units!(raw, |units| Self::read(units, offset))
    }

    /// The first code point if `FIRST`, and otherwise the last.
    #[inline(always)]
    fn outer<const FIRST: bool>(raw: UStr<'_>) -> Option<u32> {
        with_units!(raw, |units| if FIRST { units.first() } else { units.last() }
            .map(|&it| widen(it)))
    }

    /// The first offset whose code point `stops` picks, or the end.
    #[inline(always)]
    fn skip(raw: UStr<'_>, mut stops: impl FnMut(u32) -> bool) -> usize {
        with_units!(raw, |units| units.iter().position(|&unit| stops(widen(unit))))
            .unwrap_or(raw.len())
    }

    /// The offset after the last code point that `stops` picks, or zero.
    #[inline(always)]
    fn skip_back(raw: UStr<'_>, mut stops: impl FnMut(u32) -> bool) -> usize {
        with_units!(raw, |units| units.iter().rposition(|&unit| stops(widen(unit))))
            .map_or(0, |at| at + 1)
    }

    /// Starts a scan for the members of a class.
    #[inline(always)]
    fn scan<K: Class>(raw: UStr<'_>) -> Scan {
        #[inline(never)]
        fn short<K: Class>(raw: UStr<'_>) -> u64 {
            with_units!(raw, |units| scan::short_members::<K, _>(units))
        }
        Scan::new(raw.len(), || match raw.units() {
            Units::One(bytes) if bytes.len() < 16 => scan::short_members::<K, _>(bytes),
            _ => short::<K>(raw),
        })
    }

    /// Where the next member of a class starts and ends.
    #[inline(always)]
    fn next_member<K: Class>(raw: UStr<'_>, scan: &mut Scan) -> Option<Range<usize>> {
        #[inline(never)]
        fn long<K: Class, P: Places>(raw: UStr<'_>, from: usize) -> P {
            with_units!(raw, |units| scan::members::<K, _, P>(units, from))
        }
        let at = scan.next(|from| long::<K, _>(raw, from), |from| long::<K, _>(raw, from))?;
        Some(at..at + 1)
    }

    #[inline]
    fn push_repeated(out: &mut UString, code_point: CodePoint, count: usize) -> Result<()> {
        out.0.push_repeated(code_point, count)
    }

    /// Maps what is not ASCII in a copy of a text, for as long as each code point keeps its size. Gives the units that it read.
    #[inline(always)]
    fn map_beyond_ascii(raw: UStr<'_>, copy: UnitsMut<'_>, mapping: Mapping) -> usize {
        with_chunk!(copy, |out| case::map_short(
            bytemuck::cast_slice(raw.raw_bytes()),
            out,
            mapping
        ))
    }

    /// Appends a text in another case for as long as each code point keeps its size. Gives the units that it read.
    #[inline(always)]
    fn push_mapped(out: &mut UString, raw: UStr<'_>, mapping: Mapping) -> Result<usize> {
        push_edited(out, raw, |chunk| {
            Edited::in_place(with_chunk!(chunk, |units| case::map(units, mapping)))
        })
    }

    /// Every `step`th code point, from the end if `step` is negative. The step is not zero.
    #[inline(always)]
    fn stepped(out: &mut UString, raw: UStr<'_>, step: isize) -> Result<()> {
        stepped_units::<Self>(out, raw, step)
    }

    /// Starts a result with room for `len` units, which is `None` if counting them overflowed.
    #[inline(always)]
    fn begin(out: &mut UString, len: Option<usize>, kind: StorageKind) -> Result<()> {
        // The old value is an empty string, and owns nothing.
        core::mem::forget(core::mem::replace(
            &mut out.0,
            match len.unwrap_or(usize::MAX) {
                0 if Self::MAKES_VEC => Repr::empty(StorageKind::Latin1),
                len if Self::MAKES_VEC => Repr::on_heap(len, StorageKind::Latin1, 0)?,
                len => Repr::with_room(len, kind, 0)?,
            },
        ));
        Ok(())
    }

    #[inline(always)]
    fn copy(out: &mut UString, raw: UStr<'_>) -> Result<()> {
        Self::begin(out, Some(raw.len()), raw.kind())?;
        out.0.push_ustr(raw)
    }
}
