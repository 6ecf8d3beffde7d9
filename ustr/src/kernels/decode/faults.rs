//! Finds what is not UTF-8, by Keiser and Lemire's three look-ups. Surrogates are faults here.

use fearless_simd::prelude::*;

use super::blocks::{Vector, Window};

/// The wrong pairs of bytes, as sets of nibbles: the first byte's high and low one, and the
/// second byte's high one. Each has a bit in the tables.
const WRONG_PAIRS: [[u16; 3]; 8] = {
    const fn span(first: u32, last: u32) -> u16 {
        ((2u32 << last) - (1 << first)) as u16
    }
    let (any, continuation) = (span(0, 0xf), span(8, 0xb));
    [
        // A sequence that is too short, and a continuation after ASCII.
        [span(0xc, 0xf), any, !continuation],
        [span(0, 7), any, continuation],
        // Overlong forms of two and of three bytes, and surrogates.
        [1 << 0xc, span(0, 1), continuation],
        [1 << 0xe, 1 << 0, span(8, 9)],
        [1 << 0xe, 1 << 0xd, span(0xa, 0xb)],
        // Overlong forms of four bytes, and what is above U+10FFFF.
        [1 << 0xf, 1 << 0 | span(5, 0xf), 1 << 8],
        [1 << 0xf, span(4, 0xf), span(9, 0xb)],
        // Two continuations, which are right only where an earlier byte asks for them.
        [continuation, any, continuation],
    ]
};

/// Each table is repeated to fill the widest vector.
const TABLES: [[u8; 64]; 3] = {
    let (mut tables, mut step) = ([[0; 64]; 3], 0);
    while step < 3 * 64 * 8 {
        let (table, lane, bit) = (step / 512, step / 8 % 64, step % 8);
        tables[table][lane] |= ((WRONG_PAIRS[bit][table] >> (lane % 16) & 1) as u8) << bit;
        step += 1;
    }
    tables
};

#[inline(always)]
fn look_up<S: Simd, V: Vector<S>>(table: &[u8; 64], nibbles: V) -> V {
    V::from_slice(nibbles.token(), &table[..V::LEN]).swizzle_dyn_within_blocks(nibbles.to_bytes())
}

/// The bits of the wrong pairs that each lane's two bytes are.
#[inline(always)]
pub(super) fn wrong_pairs<S: Simd, V: Vector<S>>(first: V, second: V) -> V {
    look_up(&TABLES[0], first >> 4)
        & look_up(&TABLES[1], first & 0xf)
        & look_up(&TABLES[2], second >> 4)
}

/// A lane is not zero if its byte cannot follow those before it.
/// A byte that can start nothing shows in the next lane.
#[inline(always)]
pub(super) fn faults<S: Simd, V: Vector<S>>([block, back1, back2, back3]: Window<V>) -> V {
    let is_asked_for = back2.saturating_sub(0xe0 - 0x80) | back3.saturating_sub(0xf0 - 0x80);
    wrong_pairs(back1, block) ^ is_asked_for & 0x80
}
