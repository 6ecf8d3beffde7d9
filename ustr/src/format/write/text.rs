//! `str.__format__`

use ustr_syntax::spec::{Align, Options};
use ustr_syntax::step::{self, Lead, Step};

use super::pad::{Word, padded};
use crate::CodePoint;
use crate::format::output::{Formatter, MAX_SHORT_TEXT, Window};
use crate::kernels::decode::wide_word_starts;
use crate::kernels::is_ascii;
use crate::string::Text;

#[inline(never)]
pub(crate) fn plain_str(f: &mut Formatter, lead: &Lead, text: &str) {
    if text.len() > MAX_SHORT_TEXT {
        return plain_long(f, lead, text);
    }
    f.short_field(lead, |window| window.put_str(text));
}

#[inline(never)]
fn plain_long(f: &mut Formatter, lead: &Lead, text: &str) {
    f.push_lead(lead);
    f.push_str(text);
}

#[inline(never)]
pub(crate) fn plain_bool(f: &mut Formatter, lead: &Lead, value: bool) {
    let word = if value { Word::new(*b"True") } else { Word::new(*b"False") };
    f.short_field(lead, |window| word.put(window));
}

#[inline(never)]
pub(crate) fn plain(f: &mut Formatter, lead: &Lead, text: Text<'_>) {
    match text {
        Text::Single(code_point) if let ascii @ ..0x80 = u32::from(code_point) => {
            f.short_field(lead, |window| window.put(ascii.into(), 1));
        }
        _ if let Some(text) = text.as_str().filter(|text| text.len() <= MAX_SHORT_TEXT) => {
            plain_str(f, lead, text)
        }
        _ => {
            f.push_lead(lead);
            f.push_text(text);
        }
    }
}

#[inline(never)]
pub(crate) fn str(f: &mut Formatter, step: &Step, text: &str) {
    let options = step::split(step).1;
    if text.as_bytes().first().is_some_and(|first| !first.is_ascii()) {
        return wide_word(f, step, text);
    }
    let is_whole = options.precision().is_none_or(|precision| precision >= text.len());
    if options.is_short() && is_whole && text.len() <= MAX_SHORT_TEXT && is_ascii(text.as_bytes()) {
        return short(f, step, text, text.len());
    }
    measured_str(f, step, text);
}

/// The letters of most scripts take several bytes, so their words have other lengths to branch among.
#[inline(never)]
fn wide_word(f: &mut Formatter, step: &Step, text: &str) {
    let options = step::split(step).1;
    if !options.is_short() || !(8..=MAX_SHORT_TEXT).contains(&text.len()) {
        return measured_str(f, step, text);
    }
    let mut starts = wide_word_starts(text.as_bytes());
    let len = starts.count_ones() as usize;
    if let Some(precision) = options.precision() {
        for _ in 0..precision.min(MAX_SHORT_TEXT) {
            starts &= starts.wrapping_sub(1);
        }
        let end = text.len().min(starts.trailing_zeros() as usize);
        return short(f, step, &text[..end], len.min(precision));
    }
    short_by(
        f,
        step,
        len,
        #[inline(always)]
        |window| window.put_wide_words(text),
    );
}

#[inline(never)]
fn measured_str(f: &mut Formatter, step: &Step, text: &str) {
    let options = step::split(step).1;
    if options.is_short() && options.precision().is_none() && text.len() <= MAX_SHORT_TEXT {
        return short(f, step, text, Text::Utf8(text).len());
    }
    any(f, step, Text::Utf8(text));
}

#[inline(never)]
pub(crate) fn any(f: &mut Formatter, step: &Step, mut text: Text<'_>) {
    let (lead, options) = step::split(step);
    if let Some(precision) = options.precision() {
        text = text.prefix(precision);
    }
    match text.as_str() {
        Some(str) if options.is_short() && str.len() <= MAX_SHORT_TEXT => {
            short(f, step, str, if options.width() > 0 { text.len() } else { 0 });
        }
        _ => general(f, lead, options, options.text_align(), text),
    }
}

/// The code `c`, which pads as a number does.
pub(super) fn number_as_character(f: &mut Formatter, step: &Step, code_point: CodePoint) {
    let (lead, options) = step::split(step);
    general(f, lead, options, options.number_align(), Text::Single(code_point));
}

#[inline(always)]
fn short(f: &mut Formatter, step: &Step, text: &str, len: usize) {
    short_by(
        f,
        step,
        len,
        #[inline(always)]
        |window| window.put_str(text),
    );
}

#[inline(always)]
fn short_by(f: &mut Formatter, step: &Step, len: usize, put: impl FnOnce(&mut Window<'_>)) {
    let (lead, options) = step::split(step);
    f.short_field(
        lead,
        #[inline(always)]
        |window| padded(window, options, options.text_align(), len, |_| {}, put),
    );
}

fn general(f: &mut Formatter, lead: &Lead, options: Options, align: Align, text: Text<'_>) {
    f.push_lead(lead);
    // Counting stops at the width, so a long text is not read twice.
    let len = text.len_up_to(options.width());
    padded(f, options, align, len, |_| {}, |f| f.push_text(text));
}
