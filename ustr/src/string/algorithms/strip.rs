//! The `strip` family.

use alloc::vec::Vec;

use super::Coding;
use crate::string::UStr;

#[inline(always)]
pub(crate) fn start<C: Coding>(
    raw: UStr<'_>,
    mut is_stripped: impl FnMut(u32) -> bool,
) -> UStr<'_> {
    raw.part(C::skip(raw, |code_point| !is_stripped(code_point))..raw.len())
}

#[inline(always)]
pub(crate) fn end<C: Coding>(raw: UStr<'_>, mut is_stripped: impl FnMut(u32) -> bool) -> UStr<'_> {
    raw.part(0..C::skip_back(raw, |code_point| !is_stripped(code_point)))
}

/// Strips the code points of `chars` from the start, the end or both, in time linear in both lengths.
pub(crate) fn chars<'a, C: Coding>(raw: UStr<'a>, chars: UStr<'_>, sides: [bool; 2]) -> UStr<'a> {
    /// Up to this many code points on either side, searching `chars` beats building a set.
    const FEW: usize = 32;
    let (mut searches, mut set) = (0, Vec::new());
    let mut has = |sought: u32| {
        searches += 1;
        if chars.len() <= FEW || searches <= FEW {
            return C::has(chars, sought);
        }
        if set.is_empty() {
            set = as_bits::<C>(chars);
        }
        set.get(sought as usize / 64).is_some_and(|word| word >> (sought % 64) & 1 == 1)
    };
    let raw = if sides[0] { start::<C>(raw, &mut has) } else { raw };
    if sides[1] { end::<C>(raw, has) } else { raw }
}

fn as_bits<C: Coding>(chars: UStr<'_>) -> Vec<u64> {
    let mut bits = Vec::new();
    C::skip(chars, |code_point| {
        let word = code_point as usize / 64;
        bits.resize(bits.len().max(word + 1), 0);
        bits[word] |= 1 << (code_point % 64);
        false
    });
    bits
}
