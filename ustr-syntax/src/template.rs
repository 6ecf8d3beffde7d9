//! Splits a `str.format` template into text and fields.
//!
//! ```text
//! template = (text | "{{" | "}}" | field)*
//! field    = "{" name ["!" conversion] [":" spec] "}"
//! spec     = template, with balanced braces
//! ```
//!
//! The parser is lazy, because Python reports a fault only on reaching it:
//! `"{5}{"` is an `IndexError`, though its last brace is malformed.

use core::ops::Range;

use crate::{Error, Fault};

/// How many templates may lie inside each other: a field's spec may hold fields, and theirs may not.
pub const MAX_DEPTH: usize = 2;

/// A run of text or a field. Ranges are byte offsets into the whole template.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    /// Text to copy. A doubled brace ends the run, and counts once.
    Text(Range<usize>),
    /// A replacement field.
    Field(Field),
}

/// The parts of `{name!conversion:spec}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// The whole field with its braces.
    pub range: Range<usize>,
    /// What selects the value; see [`name`](crate::name).
    pub name: Range<usize>,
    /// What follows the colon. Empty if there is none.
    pub spec: Range<usize>,
    /// Whether the spec holds braces, and so is a template itself.
    pub nested: bool,
    /// The character after `!`, or NUL, which Python also takes for none.
    conversion: char,
}

/// `!s`, `!r` or `!a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    /// `str()`
    Str,
    /// `repr()`
    Repr,
    /// `ascii()`
    Ascii,
}

impl Field {
    /// The field's conversion. Python checks it only after it has found the value.
    #[inline]
    pub fn conversion(&self) -> Result<Option<Conversion>, Error> {
        match self.conversion {
            '\0' => Ok(None),
            's' => Ok(Some(Conversion::Str)),
            'r' => Ok(Some(Conversion::Repr)),
            'a' => Ok(Some(Conversion::Ascii)),
            c => {
                let at = self.name.end + 1;
                Err(Fault::UnknownConversion(c).at(at..at + c.len_utf8()))
            }
        }
    }
}

/// An iterator over the pieces of a template. It ends after an error.
///
/// ```
/// use ustr_syntax::template::{Piece, Pieces};
///
/// let mut pieces = Pieces::new("x = {0:>4}");
/// assert_eq!(pieces.next(), Some(Ok(Piece::Text(0..4))));
/// let Some(Ok(Piece::Field(field))) = pieces.next() else { panic!() };
/// assert_eq!((field.name, field.spec), (5..6, 7..9));
/// ```
#[derive(Clone, Debug)]
pub struct Pieces<'a> {
    /// The template, cut off where the part to read ends.
    text: &'a str,
    at: usize,
}

impl<'a> Pieces<'a> {
    /// Reads a whole template.
    #[inline]
    pub fn new(template: &'a str) -> Self {
        Pieces { text: template, at: 0 }
    }

    /// Reads a part of a template, such as a nested spec.
    #[inline]
    pub fn within(template: &'a str, range: Range<usize>) -> Self {
        Pieces { text: &template[..range.end], at: range.start }
    }

    /// The offset where the next piece starts.
    #[inline]
    pub fn position(&self) -> usize {
        self.at
    }

    /// The next piece, with the caller deciding where a field's name ends.
    ///
    /// `name_end` gets the template and the offset where the name starts. It
    /// returns the offset of the `!`, `:` or `}` that ends the name.
    #[inline(always)]
    pub fn next_with<E: From<Error>>(
        &mut self,
        name_end: impl FnOnce(&'a str, usize) -> Result<usize, E>,
    ) -> Option<Result<Piece, E>> {
        let (bytes, start) = (self.text.as_bytes(), self.at);
        let first = *bytes.get(start)?;
        let brace = find_brace(bytes, start);
        if brace + 1 < bytes.len() && bytes[brace + 1] == bytes[brace] {
            self.at = brace + 2;
            return Some(Ok(Piece::Text(start..brace + 1)));
        }
        if brace > start {
            self.at = brace;
            return Some(Ok(Piece::Text(start..brace)));
        }
        self.at = bytes.len();
        let field = if first == b'}' {
            Err(Fault::SingleClose.at(start..start + 1).into())
        } else if start + 1 == bytes.len() {
            Err(Fault::SingleOpen.at(start..start + 1).into())
        } else {
            name_end(self.text, start + 1).and_then(|end| Ok(read_field(self.text, start, end)?))
        };
        Some(field.map(|field| {
            self.at = field.range.end;
            Piece::Field(field)
        }))
    }
}

impl Iterator for Pieces<'_> {
    type Item = Result<Piece, Error>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.next_with(name_end)
    }
}

/// A shortcut for the field at `open`, if it is simple: a name with no `.` or
/// `[`, no nested field, and no conversion but a bare `!r`. [`Pieces`] reads it the same.
#[inline(always)]
pub fn simple_field(template: &[u8], open: usize) -> Option<Field> {
    let find = |mut at: usize, class: u8| loop {
        match *template.get(at)? {
            byte if CLASSES[usize::from(byte)] & class == 0 => at += 1,
            byte => return Some((at, byte)),
        }
    };
    if *template.get(open)? != b'{' {
        return None;
    }
    let (name_end, spec) = match find(open + 1, BRACE | ENDS_WORD)? {
        (close, b'}') => (close, close..close),
        (bang, b'!') if template[bang..].starts_with(b"!r}") => (bang, bang + 2..bang + 2),
        (colon, b':') => (colon, colon + 1..find(colon + 1, BRACE).filter(|&(_, b)| b == b'}')?.0),
        _ => return None,
    };
    let (range, name) = (open..spec.end + 1, open + 1..name_end);
    let conversion = if template[name_end] == b'!' { 'r' } else { '\0' };
    Some(Field { range, name, spec, nested: false, conversion })
}

/// Finds the `!`, `:` or `}` that ends the `str.format` name at `start`. Brackets hide all three.
#[inline(always)]
pub fn name_end(template: &str, start: usize) -> Result<usize, Error> {
    let mut in_brackets = false;
    for (at, &byte) in template.as_bytes().iter().enumerate().skip(start) {
        match byte {
            _ if in_brackets => in_brackets = byte != b']',
            b'}' | b':' | b'!' => return Ok(at),
            b'[' => in_brackets = true,
            b'{' => return Err(Fault::BraceInName.at(at..at + 1)),
            _ => {}
        }
    }
    Err(Fault::UnclosedField.at(start - 1..template.len()))
}

/// Reads what follows the name of the field that opens at `open`.
#[inline(always)]
fn read_field(text: &str, open: usize, name_end: usize) -> Result<Field, Error> {
    let bytes = text.as_bytes();
    let mut at = name_end;
    let mut conversion = '\0';
    if bytes[at] == b'!' {
        let mut rest = text[at + 1..].chars();
        conversion = rest.next().ok_or(Fault::MissingConversion.at(at..at + 1))?;
        at += 1 + conversion.len_utf8();
        if let Some(c) = rest.next().filter(|&c| c != ':' && c != '}') {
            return Err(Fault::LongConversion.at(at..at + c.len_utf8()));
        }
    }
    let spec_start = at + usize::from(bytes.get(at) == Some(&b':'));
    let (mut depth, mut nested) = (0usize, false);
    for (at, &byte) in bytes.iter().enumerate().skip(spec_start) {
        match byte {
            b'}' if depth == 0 => {
                let (range, name, spec) = (open..at + 1, open + 1..name_end, spec_start..at);
                return Ok(Field { range, name, spec, nested, conversion });
            }
            b'}' => depth -= 1,
            b'{' => (depth, nested) = (depth + 1, true),
            _ => {}
        }
    }
    Err(Fault::UnclosedSpec.at(open..text.len()))
}

const BRACE: u8 = 1;
const ENDS_WORD: u8 = 2;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    (classes[b'{' as usize], classes[b'}' as usize]) = (BRACE, BRACE);
    (classes[b':' as usize], classes[b'!' as usize]) = (ENDS_WORD, ENDS_WORD);
    (classes[b'.' as usize], classes[b'[' as usize]) = (ENDS_WORD, ENDS_WORD);
    classes
};

/// The offset of the first brace from `start` on, or the length.
#[inline(always)]
pub fn find_brace(bytes: &[u8], start: usize) -> usize {
    if bytes.get(start) == Some(&b'{') { start } else { crate::scan::find(bytes, start, *b"{}") }
}
