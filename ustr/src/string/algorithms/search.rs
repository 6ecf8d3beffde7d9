//! `find`, `rfind` and `count`.

use super::{Coding, Slot};
use crate::kernels::lanes::{BLOCK, Lane};
use crate::kernels::scan::{self, Batch, Block, Scan, short_copies};
use crate::kernels::{Unit, search};
use crate::string::{StorageKind, Text, UStr, Units, with_units};

/// Runs one expression on a text and a needle whose units have one width.
macro_rules! with_both {
    ($raw:expr, $needle:expr, |$text:ident, $sought:ident| $body:expr) => {
        match ($raw.units(), $needle.units()) {
            (Units::One($text), Units::One($sought)) => $body,
            (Units::Two($text), Units::Two($sought)) => $body,
            (Units::Four($text), Units::Four($sought)) => $body,
            _ => unreachable!("the needle can occur"),
        }
    };
}

#[inline(always)]
pub(super) fn can_occur(raw: UStr<'_>, needle: UStr<'_>) -> bool {
    needle.len() <= raw.len() && needle.kind().shift() == raw.kind().shift()
}

/// The places of a unit in a short text. Only bytes are searched at the call site.
#[inline(always)]
fn short_places(raw: UStr<'_>, unit: u32) -> u64 {
    #[inline]
    fn in_bytes(text: &[u8], byte: u8) -> u64 {
        short_copies(text, byte)
    }
    #[inline(never)]
    fn in_wide(raw: UStr<'_>, unit: u32) -> u64 {
        with_units!(raw, |text| narrow(unit).map_or(0, |unit| short_copies(text, unit)))
    }
    match raw.units() {
        Units::One(text) => narrow(unit).map_or(0, |byte| in_bytes(text, byte)),
        _ => in_wide(raw, unit),
    }
}

/// The offset of the first match if `FIRST`, and otherwise of the last.
#[inline(always)]
pub(crate) fn find<const FIRST: bool>(raw: UStr<'_>, needle: UStr<'_>) -> Option<usize> {
    match (raw.units(), needle.units()) {
        (Units::One(text), Units::One(&[byte])) => find_byte::<FIRST>(text, byte),
        _ => find_several::<FIRST>(raw, needle),
    }
}

#[inline]
fn find_byte<const FIRST: bool>(text: &[u8], byte: u8) -> Option<usize> {
    search::find_unit::<_, FIRST>(text, byte)
}

/// For any needle, with one call at the call site.
#[inline(always)]
fn find_several<const FIRST: bool>(raw: UStr<'_>, needle: UStr<'_>) -> Option<usize> {
    match (raw.units(), needle.units()) {
        (Units::One(text), Units::One(needle)) if FIRST => first::in_bytes(text, needle),
        (Units::One(text), Units::One(needle)) => last::in_bytes(text, needle),
        _ if FIRST => first::in_wide(raw, needle),
        _ => last::in_wide(raw, needle),
    }
}

/// These are compiled with the crate, as generic functions would not be.
macro_rules! finders {
    ($($end:ident: $is_first:literal),*) => {$(
        mod $end {
            use super::*;

            #[inline(never)]
            pub(super) fn in_bytes(text: &[u8], needle: &[u8]) -> Option<usize> {
                search::find::<_, $is_first>(text, needle)
            }

            #[inline(never)]
            pub(super) fn in_wide(raw: UStr<'_>, needle: UStr<'_>) -> Option<usize> {
                match (raw.units(), needle.units()) {
                    (Units::Two(text), Units::Two(it)) => search::find::<_, $is_first>(text, it),
                    (Units::Four(text), Units::Four(it)) => search::find::<_, $is_first>(text, it),
                    _ => needle.is_empty().then_some(if $is_first { 0 } else { raw.len() }),
                }
            }

            #[inline(never)]
            pub(super) fn unit(raw: UStr<'_>, unit: u32) -> Option<usize> {
                with_units!(raw, |text| search::find_unit::<_, $is_first>(text, narrow(unit)?))
            }
        }
    )*};
}
finders!(first: true, last: false);

/// The unit that is all of a needle, where that is plain to see. Then it need not be converted.
#[inline(always)]
pub(super) fn as_unit<C: Coding>(needle: Text<'_>) -> Option<u32> {
    match needle {
        Text::Single(c) => Some(c),
        Text::Utf8(text) if let &[byte] = text.as_bytes() => return Some(byte.into()),
        Text::Utf8(text)
            if !C::MAKES_VEC && matches!(text.as_bytes(), [0x80..=0xff, ..]) && text.len() <= 4 =>
        {
            text.parse::<char>().ok().map(Into::into)
        }
        Text::Flexible(view) if view.len() == 1 => view.get(0),
        _ => None,
    }
    .filter(|&c| C::size(c).0 == 1)
    .map(u32::from)
}

/// [`find`] for an argument.
#[inline(always)]
pub(crate) fn find_text<C: Coding, const FIRST: bool>(
    raw: UStr<'_>,
    needle: Text<'_>,
) -> Option<usize> {
    match as_unit::<C>(needle) {
        Some(unit) => find_unit::<FIRST>(raw, unit),
        None => find_several::<FIRST>(raw, C::needle(needle, raw, &mut Slot::default())),
    }
}

#[inline(always)]
pub(super) fn find_unit<const FIRST: bool>(raw: UStr<'_>, unit: u32) -> Option<usize> {
    match raw.units() {
        Units::One(text) => find_byte::<FIRST>(text, narrow(unit)?),
        _ if FIRST => first::unit(raw, unit),
        _ => last::unit(raw, unit),
    }
}

#[inline]
pub(super) fn count<C: Coding>(raw: UStr<'_>, needle: UStr<'_>) -> usize {
    fn several(raw: UStr<'_>, needle: UStr<'_>) -> usize {
        with_both!(raw, needle, |text, needle| search::count(text, needle))
    }
    match needle.len() {
        0 => C::len(raw) + 1,
        _ if !can_occur(raw, needle) => 0,
        1 => needle.get(0).map_or(0, |unit| count_unit(raw, unit.into())),
        _ => several(raw, needle),
    }
}

/// [`count`] for an argument.
#[inline(always)]
pub(crate) fn count_text<C: Coding>(raw: UStr<'_>, needle: Text<'_>) -> usize {
    match as_unit::<C>(needle) {
        Some(unit) => count_unit(raw, unit),
        None => count::<C>(raw, C::needle(needle, raw, &mut Slot::default())),
    }
}

#[inline(always)]
fn count_unit(raw: UStr<'_>, unit: u32) -> usize {
    #[inline(never)]
    fn long(raw: UStr<'_>, unit: u32) -> usize {
        with_units!(raw, |text| narrow(unit).map_or(0, |unit| scan::count_copies(text, unit)))
    }
    match raw.len() {
        ..=BLOCK => short_places(raw, unit).count_ones() as usize,
        _ => long(raw, unit),
    }
}

#[inline(always)]
fn narrow<U: Lane>(unit: u32) -> Option<U> {
    (unit <= U::LARGEST).then(|| U::truncate(unit))
}

/// Starts a scan for a needle that is not empty.
#[inline(always)]
pub(super) fn scan(raw: UStr<'_>, needle: UStr<'_>) -> Scan {
    #[inline(never)]
    fn short(raw: UStr<'_>, needle: UStr<'_>) -> u64 {
        with_both!(raw, needle, |text, needle| search::short_matches(text, needle))
    }
    match can_occur(raw, needle) {
        true => Scan::new(raw.len(), || short(raw, needle)),
        false => Scan::new(0, || 0),
    }
}

/// The same for one unit, which need not be converted.
#[inline(always)]
pub(super) fn scan_for_unit(raw: UStr<'_>, unit: u32) -> Scan {
    let fits = StorageKind::holding(unit).shift() <= raw.kind().shift();
    Scan::new(if fits { raw.len() } else { 0 }, || if fits { short_places(raw, unit) } else { 0 })
}

/// The next block of a scan for a unit that fits the text's.
#[inline(never)]
pub(super) fn block_of_copies(raw: UStr<'_>, unit: u32, from: usize) -> Block {
    with_units!(raw, |text| scan::copies(text, Unit::truncate(unit), from))
}

/// The next batch of such a scan.
#[inline(never)]
pub(super) fn copies(raw: UStr<'_>, unit: u32, from: usize) -> Batch {
    // A stretch with none is passed over at the speed of a search.
    let from = find_unit::<true>(raw.part(from..raw.len()), unit).map_or(raw.len(), |at| from + at);
    with_units!(raw, |text| scan::copies(text, Unit::truncate(unit), from))
}

/// The next block of a scan for a needle.
#[inline(never)]
pub(super) fn block_of_matches(raw: UStr<'_>, needle: UStr<'_>, from: usize) -> Block {
    if let (1, Some(unit)) = (needle.len(), needle.get(0)) {
        return block_of_copies(raw, unit.into(), from);
    }
    with_both!(raw, needle, |text, needle| search::block_of_matches(text, needle, from))
}

/// The next batch of such a scan.
#[inline(never)]
pub(super) fn matches(raw: UStr<'_>, needle: UStr<'_>, from: usize) -> Batch {
    if let (1, Some(unit)) = (needle.len(), needle.get(0)) {
        return copies(raw, unit.into(), from);
    }
    with_both!(raw, needle, |text, needle| search::matches(text, needle, from))
}
