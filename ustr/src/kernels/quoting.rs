//! What a piece of UTF-8 holds that `repr` has to look at.
//!
//! A block is tested with no branch and no early exit, which compiles to vector code.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x16, u8x16};

use super::lanes::{Span, within};
use super::level::baseline;
use super::{cover_wide, covering_words};

pub(crate) const BLOCK: usize = 16;

/// An ASCII control character, or a backslash.
pub(crate) const ESCAPED: u8 = 1;
pub(crate) const SINGLE_QUOTE: u8 = 2;
pub(crate) const DOUBLE_QUOTE: u8 = 4;
pub(crate) const NOT_ASCII: u8 = 0x80;

/// The bytes that start no character that could be unprintable, but for ASCII.
const PLAINLY_PRINTABLE: [Span; 5] =
    [(0, 0xbf), (0xc3, 0xcc), (0xcf, 0xd3), (0xe4, 0xe9), (0xeb, 0xec)];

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
    union(text, |byte| u8::from(!is_among(byte, PLAINLY_PRINTABLE))) == 0
}

/// Whether Rust's `Debug` plainly leaves a text as it is. Unlike `repr`, that escapes combining marks.
pub(crate) fn is_plain_to_debug(text: &[u8]) -> bool {
    const PLAIN: [Span; 5] = [(0x20, 0x7e), (0x80, 0xbf), (0xc3, 0xcb), (0xd0, 0xd1), (0xe5, 0xe9)];

    let doubt = |byte| u8::from(!is_among(byte, PLAIN) | (byte == b'"') | (byte == b'\\'));
    text.chunks(256).all(|chunk| union(chunk, doubt) == 0)
}

#[inline(always)]
fn is_among(byte: u8, spans: [Span; 5]) -> bool {
    let is_within = |(first, last): Span| byte.wrapping_sub(first as u8) <= (last - first) as u8;
    spans.iter().fold(false, |is_known, &span| is_known | is_within(span))
}

/// Whether a text has 4 to 32 bytes, no quote, and nothing that could need an escape.
/// That is most words, and they are read once.
#[inline(always)]
pub(crate) fn is_plain_word(text: &[u8]) -> bool {
    let [first, last] = match (text.first_chunk(), text.last_chunk(), text.len()) {
        (Some(&first), Some(&last), 17..=32) => [first, last],
        (_, _, 4..=16) => [bytemuck::cast(covering_words(text)); 2],
        _ => return false,
    };
    let [first, last] = [u8x16::simd_from(baseline(), first), u8x16::simd_from(baseline(), last)];
    if !(marked(first) | marked(last)).any_true() {
        return (first | last).simd_lt(0x80).all_true() || (known(first) & known(last)).all_true();
    }
    false
}

/// The same for 8 to 32 bytes, with no branch among those lengths.
#[inline(always)]
pub(crate) fn is_plain_wide_word(text: &[u8]) -> bool {
    let (mut words, mut count) = ([[0; 8]; 4], 0);
    (8..=32).contains(&text.len()) && {
        cover_wide(text, |_, word| {
            words[count].copy_from_slice(word);
            count += 1;
        });
        is_plain_word(words.as_flattened())
    }
}

#[inline(always)]
fn marked<S: Simd>(bytes: u8x16<S>) -> mask8x16<S> {
    let is = |byte: u8| bytes.simd_eq(byte);
    within(bytes, (0, 0x1f)) | is(0x7f) | is(b'\\') | is(b'\'') | is(b'"')
}

#[inline(always)]
fn known<S: Simd>(bytes: u8x16<S>) -> mask8x16<S> {
    let [a, b, c, d, e] = PLAINLY_PRINTABLE;
    within(bytes, a) | within(bytes, b) | within(bytes, c) | within(bytes, d) | within(bytes, e)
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
        (None, 4..) => visit(&bytemuck::cast(covering_words(text))),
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
    fn what_is_plain_to_debug_is_not_escaped() {
        for text in ('\0'..=char::MAX).map(alloc::string::String::from) {
            let is_plain = is_plain_to_debug(text.as_bytes());
            assert!(
                !is_plain || alloc::format!("{text:?}") == alloc::format!("\"{text}\""),
                "{text:?}"
            );
        }
    }

    #[test]
    fn every_position_is_seen() {
        for (len, at) in (1..50).flat_map(|len| (0..len).map(move |at| (len, at))) {
            let mut text = [b'a'; 50];
            text[at] = b'"';
            assert_eq!(marks(&text[..len]), DOUBLE_QUOTE, "{at} of {len}");
            for byte in 0..=u8::MAX {
                text[at] = byte;
                let is_plain =
                    marks(&text[..len]) & !NOT_ASCII == 0 && is_plainly_printable(&text[..len]);
                assert_eq!(is_plain_word(&text[..len]), is_plain && (4..=32).contains(&len));
            }
        }
    }
}
