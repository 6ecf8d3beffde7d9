//! Errors that point into a literal.
//!
//! Stable Rust cannot underline a part of a literal, so the message quotes it and draws the caret.

use std::fmt::Display;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::parse::Literal;

/// How many characters of the template are shown on each side of the fault, and of the fault.
const CONTEXT: usize = 32;

/// A fault in a template, and what to do about it.
pub(crate) struct Mistake {
    pub(crate) message: String,
    pub(crate) range: Range<usize>,
    pub(crate) help: String,
}

impl Mistake {
    pub(crate) fn new(message: impl Display, range: Range<usize>, help: impl Display) -> Self {
        Mistake { message: message.to_string(), range, help: help.to_string() }
    }

    pub(crate) fn into_error(self, literal: &Literal) -> syn::Error {
        let picture = caret(&literal.text, self.range.clone());
        let text = format!("{}\n{picture}\nhelp: {}", self.message, self.help);
        syn::Error::new(literal.span_at(self.range.start), text)
    }
}

/// Two lines: the template as a Rust literal, and carets under `range`.
pub(crate) fn caret(template: &str, range: Range<usize>) -> String {
    let before = &template[..range.start];
    let before = match before.char_indices().nth_back(CONTEXT) {
        Some((at, _)) => format!("...{}", escaped(&before[at..])),
        None => format!("\"{}", escaped(before)),
    };
    let (fault, after) =
        (clipped(&template[range.clone()], ""), clipped(&template[range.end..], "\""));
    let (indent, carets) = (" ".repeat(before.width()), "^".repeat(fault.width().max(1)));
    format!("  {before}{fault}{after}\n  {indent}{carets}")
}

fn clipped(text: &str, end: &str) -> String {
    match text.char_indices().nth(CONTEXT) {
        Some((at, _)) => escaped(&text[..at]) + "...",
        None => escaped(text) + end,
    }
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '"' | '\\' => escaped.extend(['\\', c]),
            _ if c.is_control() => escaped.extend(c.escape_debug()),
            _ => escaped.push(c),
        }
    }
    escaped
}
