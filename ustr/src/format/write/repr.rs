//! `repr` of a string, and `ascii`.

use ustr_syntax::step::Lead;

use super::digits::put_radix;
use super::pad::Word;
use crate::format::output::{Formatter, MAX_SHORT_TEXT};
use crate::string::Text;
use crate::unicode::is_printable;

#[inline(never)]
pub(crate) fn quoted_str(f: &mut Formatter, lead: &Lead, text: &str) {
    if text.len() > MAX_SHORT_TEXT || !is_plain(text.as_bytes()) {
        return quoted(f, lead, Text::Utf8(text));
    }
    f.short_field(lead, |window| {
        window.put(b'\''.into(), 1);
        window.put_str(text);
        window.put(b'\''.into(), 1);
    });
}

/// Whether the text is printable ASCII with no backslash and no single quote.
#[inline(always)]
fn is_plain(text: &[u8]) -> bool {
    // With no early exit inside a block, the compiler tests its bytes at once.
    let is_special =
        |byte: u8| (byte.wrapping_sub(b' ') >= 0x5f) | (byte == b'\'') | (byte == b'\\');
    let is_plain =
        |block: &[u8; 16]| !block.iter().fold(false, |any, &byte| any | is_special(byte));
    match (text.last_chunk(), text.len()) {
        (Some(last), _) => text.as_chunks().0.iter().all(is_plain) && is_plain(last),
        (None, len @ 4..) => {
            let words = [0, len / 8 * 4, len - 4 - len / 8 * 4, len - 4]
                .map(|at| *text[at..].first_chunk::<4>().unwrap_or(&[0; 4]));
            is_plain(words.as_flattened().try_into().expect("four words make a block"))
        }
        _ => !text.iter().any(|&byte| is_special(byte)),
    }
}

#[inline(never)]
pub(crate) fn quoted(f: &mut Formatter, lead: &Lead, text: Text<'_>) {
    let (mut has_single, mut has_double) = (false, false);
    text.for_each_run(&mut |run| {
        let bytes = run.unwrap_or("").as_bytes();
        has_single = has_single || memchr::memchr(b'\'', bytes).is_some();
        has_double = has_double || memchr::memchr(b'"', bytes).is_some();
    });
    let quote = if has_single && !has_double { '"' } else { '\'' };
    f.short_field(lead, |window| window.put(quote.into(), 1));
    match text.as_str() {
        Some(text) if is_plain(text.as_bytes()) => f.push_str(text),
        _ => escape_where(f, text, |c| match c {
            ' '..='~' => c == quote || c == '\\',
            _ => !is_printable(c.into()),
        }),
    }
    f.push_words(|window| window.put(quote.into(), 1));
}

/// Writes `text` with all that is not ASCII escaped.
pub(crate) fn ascii_only(f: &mut Formatter, text: Text<'_>) {
    escape_where(f, text, |c| !c.is_ascii());
}

/// Escapes surrogates, and the characters that `needs_escape` picks.
fn escape_where(f: &mut Formatter, text: Text<'_>, needs_escape: impl Fn(char) -> bool) {
    text.for_each_run(&mut |run| match run {
        Ok(run) => {
            let mut copied = 0;
            for (at, c) in run.char_indices().filter(|&(_, c)| needs_escape(c)) {
                f.push_str(&run[copied..at]);
                escape(f, c.into());
                copied = at + c.len_utf8();
            }
            f.push_str(&run[copied..]);
        }
        Err(surrogate) => escape(f, surrogate),
    });
}

fn escape(f: &mut Formatter, code_point: u32) {
    let (letter, digits) = match u8::try_from(code_point) {
        Ok(b'\t') => (b't', 0),
        Ok(b'\n') => (b'n', 0),
        Ok(b'\r') => (b'r', 0),
        Ok(byte @ (b'\\' | b'\'' | b'"')) => (byte, 0),
        Ok(_) => (b'x', 2),
        Err(_) if code_point <= 0xffff => (b'u', 4),
        Err(_) => (b'U', 8),
    };
    f.push_words(|window| {
        Word::new([b'\\', letter]).put(window);
        if digits > 0 {
            put_radix::<4>(window, code_point.into(), digits, false);
        }
    });
}
