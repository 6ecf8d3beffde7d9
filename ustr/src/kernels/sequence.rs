//! Single sequences of valid UTF-8.

use super::decode::starts_code_point;

/// The code point that starts at an offset, and the offset of its end, unless the bytes end first.
#[inline(always)]
pub(crate) fn read(bytes: &[u8], at: usize) -> Option<(u32, usize)> {
    let lead = u32::from(*bytes.get(at)?);
    let tail = |index: usize| bytes.get(at + index).map(|&byte| u32::from(byte & 0x3f));
    Some(match lead {
        ..0x80 => (lead, at + 1),
        0x80..0xe0 => ((lead & 0x1f) << 6 | tail(1)?, at + 2),
        0xe0..0xf0 => ((lead & 0xf) << 12 | tail(1)? << 6 | tail(2)?, at + 3),
        _ => ((lead & 7) << 18 | tail(1)? << 12 | tail(2)? << 6 | tail(3)?, at + 4),
    })
}

/// The code points, one at a time.
#[inline]
pub(crate) fn all(bytes: &[u8]) -> impl Iterator<Item = u32> {
    core::iter::successors(read(bytes, 0), |&(_, end)| read(bytes, end))
        .map(|(code_point, _)| code_point)
}

/// Where the last sequence starts, be it whole or not.
#[inline(always)]
pub(crate) fn last_start(bytes: &[u8]) -> Option<usize> {
    bytes.iter().rposition(|&byte| starts_code_point(byte))
}

/// The last code point, and the offset of its start.
#[inline(always)]
pub(crate) fn read_last(bytes: &[u8]) -> Option<(u32, usize)> {
    let tail = |byte: u8| u32::from(byte & 0x3f);
    let (code_point, before) = match *bytes {
        [ref before @ .., a @ 0..0x80] => (a.into(), before),
        [ref before @ .., a @ 0xc0..=0xff, b] => (tail(a) << 6 | tail(b), before),
        [ref before @ .., a @ 0xe0..=0xff, b, c] => {
            (tail(a & 0xf) << 12 | tail(b) << 6 | tail(c), before)
        }
        [ref before @ .., a, b, c, d] => {
            (tail(a & 7) << 18 | tail(b) << 12 | tail(c) << 6 | tail(d), before)
        }
        _ => return None,
    };
    Some((code_point, before.len()))
}

/// Puts a code point at the start of `room` if it fits and is no surrogate. Gives its length.
#[inline(always)]
pub(crate) fn write(room: &mut [u8], code_point: u32) -> Option<usize> {
    let c = char::from_u32(code_point)?;
    Some(c.encode_utf8(room.get_mut(..c.len_utf8())?).len())
}
