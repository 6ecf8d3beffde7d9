//! UTF-8 a code point at a time, for a machine that cannot shuffle bytes.

use core::mem::MaybeUninit;

use super::starts_code_point;
use crate::kernels::{Unit, sequence};

/// The number of code points, and the largest byte.
#[inline(never)]
pub(super) fn measure(bytes: &[u8]) -> (usize, u8) {
    let count = bytes.iter().filter(|&&byte| starts_code_point(byte)).count();
    (count, bytes.iter().copied().fold(0, u8::max))
}

#[inline(never)]
pub(super) fn decode<U: Unit>(bytes: &[u8], out: &mut [MaybeUninit<U>]) -> usize {
    let pairs = sequence::all(bytes).zip(out);
    pairs.map(|(code_point, slot)| slot.write(U::truncate(code_point))).count()
}
