//! Fixed-width units to UTF-8.

use super::Unit;

/// How many units are encoded between two calls of the sink.
const BATCH: usize = 32;

/// Whether a code point is one half of a UTF-16 pair.
#[inline]
pub(crate) fn is_surrogate(code_point: u32) -> bool {
    code_point & !0x7ff == 0xd800
}

/// The UTF-8 pattern of any code point, surrogates included, and its length.
#[inline]
pub(crate) fn encode_one(code_point: u32) -> ([u8; 4], usize) {
    let tail = |shift: u32| 0x80 | (code_point >> shift & 0x3f) as u8;
    match code_point {
        ..0x80 => ([code_point as u8, 0, 0, 0], 1),
        0x80..0x800 => ([0xc0 | (code_point >> 6) as u8, tail(0), 0, 0], 2),
        0x800..0x1_0000 => ([0xe0 | (code_point >> 12) as u8, tail(6), tail(0), 0], 3),
        _ => ([0xf0 | (code_point >> 18) as u8, tail(12), tail(6), tail(0)], 4),
    }
}

/// Hands `units` to `sink` in order, as runs of UTF-8 and as the lone surrogates between them.
pub(crate) fn encode<U: Unit>(units: &[U], mut sink: impl FnMut(Result<&str, u32>)) {
    let mut bytes = [0; BATCH * 4];
    for batch in units.chunks(BATCH) {
        let mut rest = batch;
        while let Some(&first) = rest.first() {
            let (text, used) = encode_batch(rest, &mut bytes);
            sink(if used == 0 { Err(first.into()) } else { Ok(text) });
            rest = &rest[used.max(1)..];
        }
    }
}

/// Encodes units until one is no `char`. Gives the text and the number of units in it.
#[inline]
fn encode_batch<'a, U: Unit>(units: &[U], bytes: &'a mut [u8; BATCH * 4]) -> (&'a str, usize) {
    let (mut len, mut used) = (0, 0);
    if super::union_of_bits(units, 0x7f) < 0x80 {
        bytes.iter_mut().zip(units).for_each(|(byte, &unit)| *byte = unit.into() as u8);
        (len, used) = (units.len(), units.len());
    }
    for c in units[used..].iter().map_while(|&unit| char::from_u32(unit.into())) {
        let (pattern, width) = encode_one(c.into());
        bytes[len..][..4].copy_from_slice(&pattern);
        (len, used) = (len + width, used + 1);
    }
    // SAFETY: the first `len` bytes are either ASCII or the encodings of whole `char`s.
    (unsafe { str::from_utf8_unchecked(&bytes[..len]) }, used)
}
