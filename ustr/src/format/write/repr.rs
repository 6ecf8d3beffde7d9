//! `repr` of a string, and `ascii`.

use ustr_syntax::step::Lead;

use super::digits::put_radix;
use super::pad::Word;
use crate::error::or_raise;
use crate::format::output::{Formatter, MAX_SHORT_TEXT, Window};
use crate::kernels::quoting::{
    BLOCK, DOUBLE_QUOTE, ESCAPED, NOT_ASCII, SINGLE_QUOTE, is_plain_wide_word, is_plain_word,
    is_plainly_printable, marks,
};
use crate::string::{Repr, StorageKind, Text, UStr, UString, with_units};
use crate::unicode::is_printable;

/// Python's choice of quote, and the mark of it.
#[inline(always)]
pub(super) fn quote_for(marks: u8) -> (u8, u8) {
    match marks & (SINGLE_QUOTE | DOUBLE_QUOTE) {
        SINGLE_QUOTE => (b'"', DOUBLE_QUOTE),
        _ => (b'\'', SINGLE_QUOTE),
    }
}

#[inline(never)]
pub(crate) fn quoted_str(f: &mut Formatter, lead: &Lead, text: &str) {
    match text.as_bytes().first() {
        Some(0x80..) => quoted_wide_word(f, lead, text),
        _ => quoted_word(f, lead, text),
    }
}

/// Words of other scripts have twice the bytes or more, so their one branch covers other lengths.
#[inline(never)]
fn quoted_wide_word(f: &mut Formatter, lead: &Lead, text: &str) {
    match is_plain_wide_word(text.as_bytes()) {
        true => put_quoted(f, lead, b'\'', |window| window.put_wide_words(text)),
        false => quoted_word(f, lead, text),
    }
}

#[inline(never)]
fn quoted_word(f: &mut Formatter, lead: &Lead, text: &str) {
    match is_plain_word(text.as_bytes()) {
        true => put_quoted(f, lead, b'\'', |window| window.put_str(text)),
        false => quoted_any(f, lead, text),
    }
}

#[inline(always)]
fn put_quoted(f: &mut Formatter, lead: &Lead, quote: u8, put: impl FnOnce(&mut Window<'_>)) {
    f.short_field(
        lead,
        #[inline(always)]
        |window| {
            window.put(quote.into(), 1);
            put(window);
            window.put(quote.into(), 1);
        },
    );
}

#[inline(always)]
fn is_verbatim(text: &[u8], marks: u8, quote_mark: u8) -> bool {
    marks & (ESCAPED | quote_mark) == 0 && (marks & NOT_ASCII == 0 || is_plainly_printable(text))
}

#[inline(never)]
fn quoted_any(f: &mut Formatter, lead: &Lead, text: &str) {
    let marks = marks(text.as_bytes());
    let (quote, quote_mark) = quote_for(marks);
    // A short text that is only in doubt is settled by the table.
    let is_cleared = || {
        marks & (ESCAPED | quote_mark) == 0
            && text.len() <= 4 * BLOCK
            && text.chars().all(|c| c.is_ascii() || is_printable(c.into()))
    };
    match text.len() {
        _ if !is_verbatim(text.as_bytes(), marks, quote_mark) && !is_cleared() => {
            escaped(f, lead, Text::Utf8(text), marks)
        }
        ..=MAX_SHORT_TEXT => put_quoted(f, lead, quote, |window| window.put_str(text)),
        _ => {
            f.short_field(lead, |window| window.put(quote.into(), 1));
            f.push_str(text);
            f.push_words(|window| window.put(quote.into(), 1));
        }
    }
}

#[inline(never)]
pub(crate) fn quoted(f: &mut Formatter, lead: &Lead, text: Text<'_>) {
    if text.with_utf8(|text| quoted_str(f, lead, text)).is_some() {
        return;
    }
    let mut found = 0;
    text.for_each_run(&mut |run| found |= marks(run.unwrap_or("").as_bytes()));
    escaped(f, lead, text, found);
}

/// The repr of a short text beyond ASCII that needs only quotes, which then need not be encoded.
#[inline(never)]
pub(crate) fn only_quoted(view: UStr<'_>) -> Option<UString> {
    let quote = match view.kind() {
        kind if view.len() > 2 * BLOCK || view.sampled_kind() != kind => return None,
        StorageKind::Ucs4 => UStr::from_ucs4(&[b'\'' as u32])?,
        StorageKind::Ucs2 => UStr::from_ucs2(&[b'\'' as u16]),
        _ => UStr::from_latin1(b"'"),
    };
    let is_plain = |c: u32| is_printable(c) & (c != u32::from(b'\'')) & (c != u32::from(b'\\'));
    with_units!(view, |units| units
        .iter()
        .fold(true, |all, &unit| all & is_plain(Into::<u32>::into(unit))))
    .then(|| UString(or_raise(Repr::joined([quote, view, quote], view.len() + 2, view.kind()))))
}

#[inline(never)]
fn escaped(f: &mut Formatter, lead: &Lead, text: Text<'_>, marks: u8) {
    let (quote, quote_mark) = quote_for(marks);
    f.short_field(lead, |window| window.put(quote.into(), 1));
    escape_where(
        f,
        text,
        |block| !is_verbatim(block, self::marks(block), quote_mark),
        |c| match c {
            ' '..='~' => c == char::from(quote) || c == '\\',
            _ => !is_printable(c.into()),
        },
    );
    f.push_words(|window| window.put(quote.into(), 1));
}

/// Writes `text` with all that is not ASCII escaped.
pub(crate) fn ascii_only(f: &mut Formatter, text: Text<'_>) {
    match text.as_str() {
        Some(text) if text.is_ascii() => f.push_str(text),
        _ => escape_where(f, text, |block| !block.is_ascii(), |c| !c.is_ascii()),
    }
}

/// Escapes surrogates, and the characters that `needs_escape` picks. It sees only the blocks that are suspect.
fn escape_where(
    f: &mut Formatter,
    text: Text<'_>,
    is_suspect: impl Fn(&[u8]) -> bool,
    needs_escape: impl Fn(char) -> bool,
) {
    text.for_each_run(&mut |run| match run {
        Ok(run) => {
            let (mut copied, mut start) = (0, 0);
            while start < run.len() {
                let block = &run[start..run.ceil_char_boundary(start + BLOCK)];
                if is_suspect(block.as_bytes()) {
                    f.push_str(&run[copied..start]);
                    f.push_words(|window| put_escaped(window, block, &needs_escape));
                    copied = start + block.len();
                }
                start += block.len();
            }
            f.push_str(&run[copied..]);
        }
        Err(surrogate) => f.push_words(|window| put_escape(window, surrogate)),
    });
}

#[inline(always)]
fn put_escaped(window: &mut Window<'_>, block: &str, needs_escape: impl Fn(char) -> bool) {
    let mut copied = 0;
    for (at, c) in block.char_indices().filter(|&(_, c)| needs_escape(c)) {
        window.put_str(&block[copied..at]);
        put_escape(window, c.into());
        copied = at + c.len_utf8();
    }
    window.put_str(&block[copied..]);
}

/// What follows the backslash of an escape: a letter, and that many hexadecimal digits.
#[inline(always)]
pub(super) const fn escape_form(code_point: u32) -> (u8, usize) {
    match code_point {
        0x1_0000.. => (b'U', 8),
        0x100.. => (b'u', 4),
        _ => match code_point as u8 {
            b'\t' => (b't', 0),
            b'\n' => (b'n', 0),
            b'\r' => (b'r', 0),
            byte @ (b'\\' | b'\'' | b'"') => (byte, 0),
            _ => (b'x', 2),
        },
    }
}

#[inline(always)]
fn put_escape(window: &mut Window<'_>, code_point: u32) {
    let (letter, digits) = escape_form(code_point);
    Word::new([b'\\', letter]).put(window);
    if digits > 0 {
        put_radix::<4>(window, code_point.into(), digits, false);
    }
}
