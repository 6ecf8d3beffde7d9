//! `isalpha` and its like.

use super::Coding;
use crate::string::UStr;
use crate::unicode::properties::{CONTINUES_IDENTIFIER, LOWER, STARTS_IDENTIFIER, TITLE, UPPER};

/// Whether each code point has one of some properties.
pub(crate) fn all<C: Coding>(raw: UStr<'_>, properties: u16) -> bool {
    let raw = C::known(raw);
    C::skip(raw, |code_point| C::properties(code_point) & properties == 0) == raw.len()
}

/// Whether there is a letter of one case, and none of another.
pub(crate) fn only_case<C: Coding>(raw: UStr<'_>, case: u16) -> bool {
    let raw = C::known(raw);
    let (others, mut seen) = ((LOWER | UPPER | TITLE) & !case, 0);
    C::skip(raw, |code_point| {
        seen |= C::properties(code_point);
        seen & others != 0
    });
    seen & (others | case) == case
}

pub(crate) fn is_title<C: Coding>(raw: UStr<'_>) -> bool {
    let raw = C::known(raw);
    let (mut follows_cased, mut has_cased) = (false, false);
    let end = C::skip(raw, |code_point| {
        let properties = C::properties(code_point);
        let (is_capital, is_lower) = (properties & (UPPER | TITLE) != 0, properties & LOWER != 0);
        let is_wrong = (is_capital & follows_cased) | (is_lower & !follows_cased);
        follows_cased = is_capital | is_lower;
        has_cased |= follows_cased;
        is_wrong
    });
    end == raw.len() && has_cased
}

pub(crate) fn is_identifier<C: Coding>(raw: UStr<'_>) -> bool {
    C::after(raw, 0).is_some_and(|(first, end)| {
        C::properties(first) & STARTS_IDENTIFIER != 0
            && all::<C>(raw.part(end..raw.len()), CONTINUES_IDENTIFIER)
    })
}
