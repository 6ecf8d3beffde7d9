//! The `strip` family.

use alloc::vec::Vec;

use super::Coding;
use crate::string::UStr;

#[inline(always)]
pub(crate) fn start<C: Coding>(raw: UStr<'_>, is_stripped: impl Fn(u32) -> bool) -> UStr<'_> {
    raw.part(C::skip(raw, |code_point| !is_stripped(code_point))..raw.len())
}

#[inline(always)]
pub(crate) fn end<C: Coding>(raw: UStr<'_>, is_stripped: impl Fn(u32) -> bool) -> UStr<'_> {
    raw.part(0..C::skip_back(raw, |code_point| !is_stripped(code_point)))
}

/// Strips the code points of `chars` from the start, the end or both, in time linear in both lengths.
pub(crate) fn chars<'a, C: Coding>(raw: UStr<'a>, chars: UStr<'_>, sides: [bool; 2]) -> UStr<'a> {
    #[inline(always)]
    fn strip<C: Coding>(raw: UStr<'_>, sides: [bool; 2], has: impl Fn(u32) -> bool) -> UStr<'_> {
        let raw = if sides[0] { start::<C>(raw, &has) } else { raw };
        if sides[1] { end::<C>(raw, &has) } else { raw }
    }
    const MOST_TO_SCAN: usize = 32;
    if chars.len() <= MOST_TO_SCAN {
        return strip::<C>(raw, sides, |sought| {
            C::skip(chars, |found| found == sought) < chars.len()
        });
    }
    let mut bits = Vec::<u64>::new();
    C::skip(chars, |code_point| {
        let word = code_point as usize / 64;
        bits.resize(bits.len().max(word + 1), 0);
        bits[word] |= 1 << (code_point % 64);
        false
    });
    strip::<C>(raw, sides, |c| {
        bits.get(c as usize / 64).is_some_and(|word| word >> (c % 64) & 1 == 1)
    })
}
