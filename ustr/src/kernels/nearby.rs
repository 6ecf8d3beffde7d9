//! Reaches a code point from a known place in UTF-8, if it is within two blocks of there.
//!
//! This is all of a lookup in an index, so every instruction counts. Lookups overlap in the
//! processor as long as their branches are predictable, and the direction of the steps takes none.

use core::hint::cold_path;

use fearless_simd::Level;
use fearless_simd::prelude::*;

use super::lanes::BLOCK;
use super::level::baseline;
use super::starts::{self, select};

/// A block, and the rest of any code point that starts in it.
type Window = [u8; BLOCK + 4];

/// An offset, and the code points to step from it.
#[derive(Clone, Copy)]
pub(crate) enum Way {
    /// Through text that is mostly ASCII. These steps need not wait for a count of the block.
    Ahead(usize, usize),
    /// Back if the steps are negative.
    Either(usize, isize),
}

/// A code point that is sought. Its methods are compiled with the vector level's instructions too.
pub(crate) trait Aim: Copy {
    /// Whether to try a second block. Without it the kernel has no registers to save.
    const IS_THOROUGH: bool;

    fn way(self) -> Option<Way>;

    /// The character, if the way does not lead to it. The kernel's caller then has nothing to keep.
    fn missed(self, text: &str) -> Option<char>;
}

/// Calls `$kernel` at the level. For AVX2 the arguments stay in registers, unlike in a dispatch.
macro_rules! at_level {
    ($kernel:ident($level:ident, $text:ident, $aim:ident) -> $found:ty) => {{
        #[cfg(target_arch = "x86_64")]
        fearless_simd::kernel!(
            #[inline]
            fn with_avx2(avx2: Avx2, text: &str, aim: impl Aim) -> $found {
                $kernel(avx2, text, aim)
            }
        );

        #[cfg_attr(target_arch = "x86_64", cold, inline(never))]
        fn with_baseline(text: &str, aim: impl Aim) -> $found {
            $kernel(baseline(), text, aim)
        }

        match $level {
            #[cfg(target_arch = "x86_64")]
            level if let Some(avx2) = level.as_avx2() => with_avx2(avx2, $text, $aim),
            _ => with_baseline($text, $aim),
        }
    }};
}

/// The offset of the code point that the steps lead to. It gives up near the ends of the text too.
#[inline(always)]
pub(crate) fn offset(level: Level, text: &str, aim: impl Aim) -> Option<usize> {
    at_level!(offset_with(level, text, aim) -> Option<usize>)
}

/// The character at [`offset`].
#[inline(always)]
pub(crate) fn character(level: Level, text: &str, aim: impl Aim) -> Option<char> {
    at_level!(character_with(level, text, aim) -> Option<char>)
}

#[inline(always)]
fn offset_with<S: Simd, A: Aim>(simd: S, text: &str, aim: A) -> Option<usize> {
    in_window::<S, A>(simd, text.as_bytes(), aim.way()?).map(|(start, _, at)| start + at)
}

#[inline(always)]
fn character_with<S: Simd, A: Aim>(simd: S, text: &str, aim: A) -> Option<char> {
    if let Some(way) = aim.way()
        && let Some((_, window, at)) = in_window::<S, A>(simd, text.as_bytes(), way)
        && let Some(word) = window[at..].first_chunk::<4>()
    {
        if let Way::Ahead(..) = way {
            if word[0].is_ascii() {
                return Some(word[0].into());
            }
            cold_path();
        }
        if let Some(found) = char::from_u32(decode(simd, u32::from_be_bytes(*word))) {
            return Some(found);
        }
    }
    cold_path();
    aim.missed(text)
}

/// The block that the steps end in: its offset, its bytes and where in them.
#[inline(always)]
fn in_window<S: Simd, A: Aim>(simd: S, bytes: &[u8], way: Way) -> Option<(usize, &Window, usize)> {
    let (from, steps, if_backward) = match way {
        Way::Ahead(from, steps) => (from, steps, 0),
        Way::Either(from, steps) => (from, steps as usize, (steps >> (isize::BITS - 1)) as usize),
    };
    let start = from.wrapping_add(if_backward.wrapping_mul(BLOCK));
    let (window, bits, count) = read(simd, bytes, start)?;
    let rank = (count & if_backward).wrapping_add(steps);
    if rank < count {
        return Some((start, window, select(simd, bits, rank)));
    }
    if !A::IS_THOROUGH {
        return None;
    }
    // Of a loop, the compiler would make one copy for each direction, and branch between them.
    cold_path();
    let start = (start + BLOCK).wrapping_add(if_backward.wrapping_mul(2 * BLOCK));
    let (window, bits, next_count) = read(simd, bytes, start)?;
    let rank = rank.wrapping_add(next_count & if_backward).wrapping_sub(count & !if_backward);
    if rank < next_count { Some((start, window, select(simd, bits, rank))) } else { None }
}

/// A window, the starts of code points in its block, and their number.
#[inline(always)]
fn read<S: Simd>(simd: S, bytes: &[u8], start: usize) -> Option<(&Window, u64, usize)> {
    // Only one comparison waits for the offset.
    if start > bytes.len().checked_sub(size_of::<Window>())? {
        return None;
    }
    let window: &Window = bytes[start..].first_chunk()?;
    let bits = starts::of_block(simd, window.first_chunk()?);
    Some((window, bits, bits.count_ones() as usize))
}

/// The code point at the top of a word.
#[inline(always)]
fn decode<S: Simd>(simd: S, word: u32) -> u32 {
    /// Which bits belong to the code point, by the first four.
    const PAYLOADS: [u32; 16] = {
        let mut payloads = [0x7f00_0000; 16];
        [payloads[0xc], payloads[0xd]] = [0x1f3f_0000; 2];
        [payloads[0xe], payloads[0xf]] = [0x0f3f_3f00, 0x073f_3f3f];
        payloads
    };
    let payload = PAYLOADS[(word >> 28) as usize];
    match simd.level() {
        #[cfg(target_arch = "x86_64")]
        level if let Some(avx2) = level.as_avx2() => extract(avx2, word, payload),
        _ => {
            let sixes = (word & payload) >> payload.trailing_zeros();
            let twelves = (sixes & 0x00ff_00ff) | (sixes & 0xff00_ff00) >> 2;
            (twelves & 0xffff) | (twelves >> 16) << 12
        }
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn extract(avx2: Avx2, source: u32, mask: u32) -> u32 {
        core::arch::x86_64::_pext_u32(source, mask)
    }
);
