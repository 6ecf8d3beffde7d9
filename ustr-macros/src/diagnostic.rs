//! Errors that point into a literal.
//!
//! Stable Rust cannot underline a part of a literal, so the message quotes it and draws the caret.

use std::fmt::Display;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;
use ustr_syntax::percent::Dialect;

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
        let range = literal.text_offset(self.range.start)..literal.text_offset(self.range.end);
        let picture = caret(literal, range.clone());
        let text = format!("{}\n{picture}\nhelp: {}", self.message, self.help);
        syn::Error::new(literal.span_at(range.start), text)
    }
}

/// Two lines: the template as a Rust literal, and carets under `range`.
pub(crate) fn caret(literal: &Literal, range: Range<usize>) -> String {
    let (template, dialect) = (&literal.text, literal.dialect);
    let prefix = if dialect == Dialect::Bytes { "b" } else { "" };
    let before = &template[..range.start];
    let before = match before.char_indices().nth_back(CONTEXT) {
        Some((at, _)) => format!("...{}", escaped(&before[at..], dialect)),
        None => format!("{prefix}\"{}", escaped(before, dialect)),
    };
    let (fault, after) = (
        clipped(&template[range.clone()], "", dialect),
        clipped(&template[range.end..], "\"", dialect),
    );
    let (indent, carets) = (" ".repeat(before.width()), "^".repeat(fault.width().max(1)));
    format!("  {before}{fault}{after}\n  {indent}{carets}")
}

fn clipped(text: &str, end: &str, dialect: Dialect) -> String {
    match text.char_indices().nth(CONTEXT) {
        Some((at, _)) => escaped(&text[..at], dialect) + "...",
        None => escaped(text, dialect) + end,
    }
}

fn escaped(text: &str, dialect: Dialect) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '"' | '\\' => escaped.extend(['\\', c]),
            _ if dialect == Dialect::Bytes && c != '\'' => {
                escaped.extend((c as u8).escape_ascii().map(char::from));
            }
            _ if c.is_control() => escaped.extend(c.escape_debug()),
            _ => escaped.push(c),
        }
    }
    escaped
}
