//! What a piece of UTF-8 holds that `repr` has to look at.
//!
//! A block is tested with no branch and no early exit, which compiles to vector code.

pub(crate) const BLOCK: usize = 16;

/// An ASCII control character, or a backslash.
pub(crate) const ESCAPED: u8 = 1;
pub(crate) const SINGLE_QUOTE: u8 = 2;
pub(crate) const DOUBLE_QUOTE: u8 = 4;
pub(crate) const NOT_ASCII: u8 = 0x80;

/// The marks of all of the bytes.
#[inline(always)]
pub(crate) fn marks(text: &[u8]) -> u8 {
    union(text, |byte| {
        let is_escaped = (byte < b' ') | (byte == 0x7f) | (byte == b'\\');
        (u8::from(is_escaped) * ESCAPED)
            | (u8::from(byte == b'\'') * SINGLE_QUOTE)
            | (u8::from(byte == b'"') * DOUBLE_QUOTE)
            | (byte & NOT_ASCII)
    })
}

/// Whether the first byte of each character that is not ASCII shows it to be printable.
///
/// That is so for accented Latin, Cyrillic, and most of Han and Hangul.
#[inline]
pub(crate) fn is_plainly_printable(text: &[u8]) -> bool {
    let is_within = |byte: u8, first: u8, last: u8| byte.wrapping_sub(first) <= last - first;
    let doubts = union(text, |byte| {
        let is_known = (byte < 0xc0)
            | is_within(byte, 0xc3, 0xcc)
            | is_within(byte, 0xcf, 0xd3)
            | is_within(byte, 0xe4, 0xe9)
            | is_within(byte, 0xeb, 0xec);
        u8::from(!is_known)
    });
    doubts == 0
}

/// The OR of `class` over the bytes. It may see a byte more than once.
#[inline(always)]
fn union(text: &[u8], class: impl Fn(u8) -> u8) -> u8 {
    let mut lanes = [0; BLOCK];
    let mut visit = |block: &[u8; BLOCK]| {
        for at in 0..BLOCK {
            lanes[at] |= class(block[at]);
        }
    };
    match (text.last_chunk(), text.len()) {
        (Some(last), _) => {
            text.as_chunks().0.iter().for_each(&mut visit);
            visit(last);
        }
        (None, len @ 4..) => {
            let word = |at: usize| text[at..].first_chunk().map_or(0, |w| u32::from_ne_bytes(*w));
            let inner = len / 8 * 4;
            let words = [word(0), word(inner), word(len - 4 - inner), word(len - 4)];
            let mut block = [0; BLOCK];
            for (part, word) in block.as_chunks_mut().0.iter_mut().zip(words) {
                *part = word.to_ne_bytes();
            }
            visit(&block);
        }
        _ => return text.iter().fold(0, |union, &byte| union | class(byte)),
    }
    lanes.iter().fold(0, |union, lane| union | lane)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::unicode::is_printable;

    #[test]
    fn what_is_plainly_printable_is_printable() {
        for c in '\u{80}'..=char::MAX {
            let is_plain = is_plainly_printable(c.encode_utf8(&mut [0; 4]).as_bytes());
            assert!(!is_plain || is_printable(c.into()), "{c:?}");
        }
    }

    #[test]
    fn every_position_is_seen() {
        for (len, at) in (1..50).flat_map(|len| (0..len).map(move |at| (len, at))) {
            let mut text = [b'a'; 50];
            text[at] = b'"';
            assert_eq!(marks(&text[..len]), DOUBLE_QUOTE, "{at} of {len}");
        }
    }
}
