use crate::error::or_raise;
use crate::kernels::lanes::Class;
use crate::kernels::level;
use crate::kernels::scan::Scan;
use crate::string::{StorageKind, Text, UStr, UString, with_units};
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

    /// Finds where the members of a class start.
    fn members<K: Class>(raw: UStr<'_>, scan: &mut Scan);

    /// Finds where the runs between the members of a class start and end.
    fn edges<K: Class>(raw: UStr<'_>, scan: &mut Scan);

    /// Any text as raw text of this coding.
    fn encode(text: Text<'_>) -> Operand<'_>;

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

    #[inline(never)]
    fn members<K: Class>(raw: UStr<'_>, scan: &mut Scan) {
        with_units!(raw, |units| scan.members::<K, _>(level(), units));
    }

    #[inline(never)]
    fn edges<K: Class>(raw: UStr<'_>, scan: &mut Scan) {
        with_units!(raw, |units| scan.edges::<K, _>(level(), units));
    }

    #[inline(always)]
    fn encode(text: Text<'_>) -> Operand<'_> {
        match text {
            Text::Flexible(view) => Operand::Borrowed(view),
            Text::Utf8(text) if let Some(view) = UStr::from_ascii(text) => Operand::Borrowed(view),
            _ => Operand::Owned(text.to_ustring()),
        }
    }

    #[inline(always)]
    fn properties(code_point: u32) -> u16 {
        properties::of(code_point)
    }
}

#[inline(always)]
pub(super) fn widen(unit: impl Into<u32>) -> u32 {
    unit.into()
}

/// An argument as raw text.
#[derive(Clone, Debug)]
pub(crate) enum Operand<'a> {
    Borrowed(UStr<'a>),
    Owned(UString),
}

impl Operand<'_> {
    #[inline]
    pub(crate) fn raw(&self) -> UStr<'_> {
        match self {
            Operand::Borrowed(view) => *view,
            Operand::Owned(owned) => owned.as_ustr(),
        }
    }

    /// The same in units of the width of `kind`, if they can hold it.
    #[inline(always)]
    pub(super) fn of_width(raw: UStr<'_>, kind: StorageKind) -> Option<Operand<'_>> {
        match raw.kind().width() == kind.width() {
            true => Some(Operand::Borrowed(raw)),
            false => copy_as(raw, kind).map(Operand::Owned),
        }
    }
}

/// A copy in units of the width of `kind`, if they can hold it.
#[inline]
pub(super) fn copy_as(raw: UStr<'_>, kind: StorageKind) -> Option<UString> {
    let mut copy = UString::new();
    or_raise(copy.0.reserve(raw.len(), kind).and_then(|_| copy.0.push_ustr(raw)));
    (copy.kind().width() == kind.width()).then_some(copy)
}

/// An empty string with room for `len` units, which is `None` if counting them overflowed.
#[inline]
pub(super) fn with_room(len: Option<usize>, kind: StorageKind) -> crate::Result<UString> {
    let mut out = UString::new();
    out.0.reserve(len.unwrap_or(usize::MAX), kind)?;
    Ok(out)
}
