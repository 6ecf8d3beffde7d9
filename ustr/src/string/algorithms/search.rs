//! `find`, `rfind` and `count`.

use super::{Coding, Slot};
use crate::kernels::lanes::{BLOCK, Lane};
use crate::kernels::scan::{Batch, Scan, short_copies};
use crate::kernels::search;
use crate::string::{Text, UStr, Units, with_units};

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

/// The places of a needle of one byte in a short text. With a constant needle the test folds away.
#[inline(always)]
fn of_byte_in_short(raw: UStr<'_>, needle: UStr<'_>) -> Option<u64> {
    #[inline]
    fn places(text: &[u8], byte: u8) -> u64 {
        short_copies(text, byte)
    }
    match (raw.units(), needle.units()) {
        (Units::One(text), Units::One(&[byte])) if text.len() <= BLOCK => Some(places(text, byte)),
        _ => None,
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
    match (as_unit::<C>(needle), raw.units()) {
        (Some(unit), Units::One(text)) => find_byte::<FIRST>(text, narrow(unit)?),
        (Some(unit), _) if FIRST => first::unit(raw, unit),
        (Some(unit), _) => last::unit(raw, unit),
        (None, _) => find_several::<FIRST>(raw, C::needle(needle, raw, &mut Slot::default())),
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
        Some(unit) => narrow(unit)
            .and_then(|byte| of_byte_in_short(raw, UStr::from_latin1(&[byte])))
            .map_or_else(|| count_unit(raw, unit), |places| places.count_ones() as usize),
        None => count::<C>(raw, C::needle(needle, raw, &mut Slot::default())),
    }
}

#[inline(never)]
fn count_unit(raw: UStr<'_>, unit: u32) -> usize {
    with_units!(raw, |text| narrow(unit).map_or(0, |unit| search::count_unit(text, unit)))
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
    match of_byte_in_short(raw, needle) {
        Some(places) => Scan::new(0, || places),
        None if can_occur(raw, needle) => Scan::new(raw.len(), || short(raw, needle)),
        None => Scan::new(0, || 0),
    }
}

/// The next batch of that scan.
#[inline(never)]
pub(super) fn matches(raw: UStr<'_>, needle: UStr<'_>, from: usize) -> Batch {
    with_both!(raw, needle, |text, needle| search::matches(text, needle, from))
}
