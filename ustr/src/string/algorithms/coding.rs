use core::ops::Range;

use super::operand::{Slot, widen};
use crate::kernels::class::Class;
use crate::kernels::lanes::Lane;
use crate::kernels::scan::{self, Batch, Scan};
use crate::kernels::search;
use crate::string::{Appender, Repr, StorageKind, Text, UStr, UString, with_units};
use crate::unicode::properties;

/// How the units of raw text make code points.
pub(crate) trait Coding {
    /// The number of code points.
    fn len(raw: UStr<'_>) -> usize;

    /// The offset of a code point, or of the end.
    fn offset_of(raw: UStr<'_>, position: usize) -> usize;

    /// The code point that starts at an offset, and the offset of its end.
    fn after(raw: UStr<'_>, offset: usize) -> Option<(u32, usize)>;

    /// The first offset whose code point `stops` picks, or the end.
    fn skip(raw: UStr<'_>, stops: impl FnMut(u32) -> bool) -> usize;

    /// The offset after the last code point that `stops` picks, or zero.
    fn skip_back(raw: UStr<'_>, stops: impl FnMut(u32) -> bool) -> usize;

    /// Whether the text has a code point.
    fn has(raw: UStr<'_>, code_point: u32) -> bool;

    /// Starts a scan for the members of a class.
    fn scan<K: Class>(raw: UStr<'_>) -> Scan;

    /// Where the next member of a class starts and ends.
    fn next_member<K: Class>(raw: UStr<'_>, scan: &mut Scan) -> Option<Range<usize>>;

    /// Any text as raw text, in the units of `like` if they can hold it.
    fn encode<'a>(text: Text<'a>, like: UStr<'_>, slot: &'a mut Slot) -> UStr<'a>;

    /// As `encode`, but a text that is far too long to occur in `raw` is not read.
    #[inline(always)]
    fn needle<'a>(text: Text<'a>, raw: UStr<'_>, slot: &'a mut Slot) -> UStr<'a> {
        match text {
            Text::Flexible(view) if view.len() > raw.len() => view,
            Text::Utf8(text) if text.len() / 4 > raw.len() => UStr::from_latin1(text.as_bytes()),
            _ => Self::encode(text, raw, slot),
        }
    }

    /// Any text as raw text, if it is stored as that.
    fn in_place(text: Text<'_>) -> Option<UStr<'_>>;

    /// Appends any text to raw text.
    fn push(out: &mut Appender<'_>, text: Text<'_>) -> crate::Result<()>;

    fn properties(code_point: u32) -> u16;
}

/// One unit for each code point.
#[derive(Clone, Debug)]
pub(crate) enum Fixed {}

impl Coding for Fixed {
    #[inline]
    fn len(raw: UStr<'_>) -> usize {
        raw.len()
    }

    #[inline]
    fn offset_of(_: UStr<'_>, position: usize) -> usize {
        position
    }

    #[inline]
    fn after(raw: UStr<'_>, offset: usize) -> Option<(u32, usize)> {
        raw.get(offset).map(|code_point| (code_point.into(), offset + 1))
    }

    #[inline(always)]
    fn skip(raw: UStr<'_>, mut stops: impl FnMut(u32) -> bool) -> usize {
        with_units!(raw, |units| units.iter().position(|&unit| stops(widen(unit))))
            .unwrap_or(raw.len())
    }

    #[inline(always)]
    fn skip_back(raw: UStr<'_>, mut stops: impl FnMut(u32) -> bool) -> usize {
        with_units!(raw, |units| units.iter().rposition(|&unit| stops(widen(unit))))
            .map_or(0, |at| at + 1)
    }

    #[inline]
    fn has(raw: UStr<'_>, code_point: u32) -> bool {
        fn has<U: Lane>(units: &[U], code_point: u32) -> bool {
            code_point <= U::LARGEST && search::find(units, &[U::truncate(code_point)]).is_some()
        }
        !raw.is_empty() && with_units!(raw, |units| has(units, code_point))
    }

    #[inline(always)]
    fn scan<K: Class>(raw: UStr<'_>) -> Scan {
        #[inline(never)]
        fn short<K: Class>(raw: UStr<'_>) -> u64 {
            with_units!(raw, |units| scan::short_members::<K, _>(units))
        }
        Scan::new(raw.len(), || short::<K>(raw))
    }

    #[inline(always)]
    fn next_member<K: Class>(raw: UStr<'_>, scan: &mut Scan) -> Option<Range<usize>> {
        #[inline(never)]
        fn long<K: Class>(raw: UStr<'_>, from: usize) -> Batch {
            with_units!(raw, |units| scan::members::<K, _>(units, from))
        }
        let at = scan.next(|from| long::<K>(raw, from))?;
        Some(at..at + 1)
    }

    #[inline(always)]
    fn encode<'a>(text: Text<'a>, like: UStr<'_>, slot: &'a mut Slot) -> UStr<'a> {
        slot.hold(text, like.kind())
    }

    #[inline(always)]
    fn in_place(text: Text<'_>) -> Option<UStr<'_>> {
        match text {
            Text::Flexible(view) => Some(view),
            Text::Utf8(text) => UStr::from_ascii(text),
            Text::Single(_) => None,
        }
    }

    #[inline(always)]
    fn push(out: &mut Appender<'_>, text: Text<'_>) -> crate::Result<()> {
        match text {
            Text::Flexible(view) => out.push(view),
            Text::Utf8(text) if let Some(view) = UStr::from_ascii(text) => out.push(view),
            Text::Utf8(text) => out.with_repr(|out| out.push_utf8(text.as_bytes())),
            Text::Single(code_point) => out.with_repr(|out| out.push(code_point)),
        }
    }

    #[inline(always)]
    fn properties(code_point: u32) -> u16 {
        properties::of(code_point)
    }
}

/// An empty string with room for `len` units, which is `None` if counting them overflowed.
#[inline(always)]
pub(super) fn with_room(len: Option<usize>, kind: StorageKind) -> crate::Result<UString> {
    Repr::with_room(len.unwrap_or(usize::MAX), kind, 0).map(UString)
}

#[inline(always)]
pub(super) fn copy(raw: UStr<'_>) -> crate::Result<UString> {
    let mut out = with_room(Some(raw.len()), raw.kind())?;
    out.0.push_ustr(raw).map(|()| out)
}
