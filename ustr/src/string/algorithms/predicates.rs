//! `isalpha` and its like.

use super::Coding;
use super::operand::widen;
use crate::kernels::lanes::BLOCK;
use crate::kernels::runs::{Ranges, head_within, within_ranges};
use crate::string::{UStr, with_units};
use crate::unicode::properties::{
    ALPHA, CONTINUES_IDENTIFIER, LOWER, PRINTABLE, SPACE, STARTS_IDENTIFIER, TITLE, UPPER,
};

/// Most texts stop early, and one that is not ASCII should seldom try vectors in vain.
const SINGLY: usize = 32;

/// The first offset whose code point `stops` picks, or the end. It need not be asked about `harmless` ASCII.
#[inline(always)]
fn skip<C: Coding>(raw: UStr<'_>, harmless: Ranges, mut stops: impl FnMut(u32) -> bool) -> usize {
    let (mut at, mut stretch) = (0, SINGLY);
    loop {
        let (rest, mut left) = (raw.part(at..raw.len()), stretch);
        if rest.len() < 2 * stretch + BLOCK {
            return at + C::skip(rest, stops);
        }
        at += C::skip(rest, |code_point| {
            left == 0 || stops(code_point) || {
                left -= 1;
                false
            }
        });
        if left > 0 {
            return at;
        }
        let skipped = with_units!(raw.part(at..raw.len()), |units| within_ranges(units, harmless));
        (at, stretch) = (at + skipped, if skipped > 0 { SINGLY } else { 2 * stretch });
    }
}

/// Ranges of ASCII that have one of some properties.
#[inline(always)]
fn ranges_of(properties: u16) -> Ranges {
    let (upper, lower, digits) = ((b'A', b'Z'), (b'a', b'z'), (b'0', b'9'));
    match properties {
        PRINTABLE => [(b' ', b'~'); 4],
        SPACE => [(b'\t', b'\r'), (b' ', b' '), (b' ', b' '), (b' ', b' ')],
        CONTINUES_IDENTIFIER => [upper, lower, digits, (b'_', b'_')],
        ALPHA => [upper, lower, lower, lower],
        _ if properties & ALPHA != 0 => [upper, lower, digits, digits],
        _ => [digits; 4],
    }
}

/// Whether each code point has one of the properties that one of the methods asks for.
#[inline(always)]
pub(crate) fn all<C: Coding>(raw: UStr<'_>, properties: u16) -> bool {
    #[inline(never)]
    fn long<C: Coding>(raw: UStr<'_>, properties: u16) -> bool {
        skip::<C>(C::known(raw), ranges_of(properties), lacks::<C>(properties)) == raw.len()
    }
    #[inline(always)]
    fn lacks<C: Coding>(properties: u16) -> impl Fn(u32) -> bool {
        move |code_point| C::properties(code_point) & properties == 0
    }
    // Most texts stop or end before they would repay the set-up of the vectors.
    let head = C::known(raw).part(0..raw.len().min(2 * SINGLY + BLOCK));
    // Where a word of ASCII ends cannot be predicted, so no branch looks for that.
    let start = with_units!(head, |units| match units.first().map(|&unit| widen(unit)) {
        Some(first @ ..0x80) if lacks::<C>(properties)(first) => return false,
        Some(..0x80) => head_within(units, ranges_of(properties)),
        _ => 0,
    });
    let end = start + C::skip(head.part(start..head.len()), lacks::<C>(properties));
    // A sequence of UTF-8 may have been cut short.
    end == raw.len()
        || (end + 4 > 2 * SINGLY + BLOCK && long::<C>(raw.part(end..raw.len()), properties))
}

const CASES: u16 = LOWER | UPPER | TITLE;

/// The last of the units after `z` that surely have no case.
#[inline(always)]
fn last_caseless<C: Coding>(raw: UStr<'_>) -> u8 {
    if C::has_ascii_case(raw) { 0xff } else { 0x7f }
}

/// The text from its first letter that has a case.
#[inline(always)]
fn cased_on<C: Coding>(raw: UStr<'_>) -> UStr<'_> {
    let caseless = [(0, b'@'), (b'[', b'`'), (b'{', last_caseless::<C>(raw)), (0, 0)];
    raw.part(skip::<C>(raw, caseless, has::<C>(CASES))..raw.len())
}

#[inline(always)]
fn has<C: Coding>(properties: u16) -> impl Fn(u32) -> bool {
    move |code_point| C::properties(code_point) & properties != 0
}

/// Whether there is a letter of one case, and none of another.
pub(crate) fn only_case<C: Coding>(raw: UStr<'_>, case: u16) -> bool {
    let (cased, other) = (cased_on::<C>(C::known(raw)), if case == LOWER { b'A' } else { b'a' });
    let harmless = [(0, other - 1), (other + 26, last_caseless::<C>(raw)), (0, 0), (0, 0)];
    !cased.is_empty() && skip::<C>(cased, harmless, has::<C>(CASES & !case)) == cased.len()
}

pub(crate) fn is_title<C: Coding>(raw: UStr<'_>) -> bool {
    let (cased, mut wrong) = (cased_on::<C>(C::known(raw)), LOWER);
    let end = C::skip(cased, |code_point| {
        let properties = C::properties(code_point);
        let next = if properties & CASES != 0 { UPPER | TITLE } else { LOWER };
        properties & core::mem::replace(&mut wrong, next) != 0
    });
    !cased.is_empty() && end == cased.len()
}

pub(crate) fn is_identifier<C: Coding>(raw: UStr<'_>) -> bool {
    C::after(raw, 0).is_some_and(|(first, end)| {
        C::properties(first) & STARTS_IDENTIFIER != 0
            && all::<C>(raw.part(end..raw.len()), CONTINUES_IDENTIFIER)
    })
}
