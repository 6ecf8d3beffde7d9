//! Splits a `%` template into text and directives.
//!
//! ```text
//! template  = (text | "%%" | directive)*
//! directive = "%" ["(" key ")"] flag* [width] ["." [precision]] ["h" | "l" | "L"] code
//! ```
//!
//! Python takes arguments while it reads a directive, so a missing argument can
//! come before a fault further right. A malformed directive is therefore given
//! as far as it was read, with its fault.

use alloc::format;
use alloc::string::String;
use core::ops::Range;

use crate::spec::{Align, Options};

/// The type of a template, which is that of its result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// `str`
    #[default]
    Text,
    /// `bytes` or `bytearray`, as PEP 461 has them.
    Bytes,
}

/// The code that `%s` and `%b` have in a template of bytes.
pub const BUFFER: u8 = b'b';
/// The code that `%c` has in a template of bytes.
pub const BYTE: u8 = b'C';

impl Dialect {
    /// The code that a written one stands for, and what it needs.
    #[inline(always)]
    fn code(self, written: u8) -> Option<(u8, Need)> {
        let code = match (self, written) {
            (Dialect::Text, BUFFER) | (_, BYTE) => return None,
            (Dialect::Bytes, b's') => BUFFER,
            (Dialect::Bytes, b'c') => BYTE,
            (Dialect::Bytes, b'r') => b'a',
            _ => written,
        };
        Some((code, Need::of(code)?))
    }
}

/// A run of text or a directive. Ranges are byte offsets into the template.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    /// Text to copy. `%%` ends the run, and counts once.
    Text(Range<usize>),
    /// A conversion.
    Directive(Directive),
}

/// One `%...`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Directive {
    /// From the `%` to where reading stopped.
    pub range: Range<usize>,
    /// What stands between the parentheses.
    pub key: Option<Range<usize>>,
    /// Whether the width and the precision are `*`.
    pub stars: [bool; 2],
    /// The code as it is written, but in a template of bytes [`BUFFER`], [`BYTE`], or `a` for `r`.
    pub code: u8,
    /// The same layout in the mini-language. The precision of an integer is its least number of digits.
    pub options: Options,
    /// What is wrong with it.
    pub fault: Option<Fault>,
}

/// The ways in which a directive can be malformed. Python raises `ValueError` for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// `%(a`
    UnclosedKey,
    /// `%(a)s %s`
    MissingKey,
    /// `%(a)*d`
    StarWithKey,
    /// A width above `i64::MAX`.
    WidthTooBig,
    /// A precision above `i32::MAX`.
    PrecisionTooBig,
    /// The template ends before the code.
    Stray,
    /// The last character is no code. Python finds that only after it has taken an argument.
    UnknownCode,
}

/// What a code needs of its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// `s`, `r` and `a` take anything.
    Text,
    /// `d`, `i` and `u` truncate a float.
    Whole,
    /// `o`, `x` and `X`.
    Integer,
    /// `e`, `f`, `g` and their capitals.
    Real,
    /// `c`
    Character,
    /// [`BUFFER`]
    Buffer,
    /// [`BYTE`]
    Byte,
}

impl Need {
    /// What a code needs, if it is one.
    #[inline]
    pub fn of(code: u8) -> Option<Need> {
        Some(match code {
            b's' | b'r' | b'a' => Need::Text,
            b'd' | b'i' | b'u' => Need::Whole,
            b'o' | b'x' | b'X' => Need::Integer,
            b'e' | b'E' | b'f' | b'F' | b'g' | b'G' => Need::Real,
            b'c' => Need::Character,
            BUFFER => Need::Buffer,
            BYTE => Need::Byte,
            _ => return None,
        })
    }

    /// How Python's messages say it.
    pub fn description(self) -> &'static str {
        match self {
            Need::Text => "an object",
            Need::Whole | Need::Real => "a real number",
            Need::Integer => "an integer",
            Need::Character => "an integer or a unicode character",
            Need::Buffer => "a bytes-like object, or an object that implements __bytes__",
            Need::Byte => "an integer in range(256) or a single byte",
        }
    }
}

impl Fault {
    /// Python's message for this fault in the directive at `range`. Its positions count code points.
    pub fn message(
        self,
        template: &str,
        range: Range<usize>,
        is_printable: fn(char) -> bool,
    ) -> String {
        let position = template[..range.start].chars().count();
        let what = match self {
            Fault::UnclosedKey => "stray % or incomplete format key",
            Fault::MissingKey => "format requires a parenthesised mapping key",
            Fault::StarWithKey => "* cannot be used with a parenthesised mapping key",
            Fault::WidthTooBig => "width too big",
            Fault::PrecisionTooBig => "precision too big",
            Fault::Stray => "stray %",
            Fault::UnknownCode => {
                let mut read = template[range].chars();
                let shown = match read.next_back().unwrap_or('%') {
                    c if c.is_ascii_alphabetic() => {
                        return format!("unsupported format %{c} at position {position}");
                    }
                    '\'' => "\"'\"".into(),
                    c @ ' '..='~' => format!("'{c}'"),
                    c if is_printable(c) => format!("'{c}' (U+{:04X})", u32::from(c)),
                    c => format!("U+{:04X}", u32::from(c)),
                };
                return unexpected(&shown, position, position + read.count());
            }
        };
        format!("{what} at position {position}")
    }

    /// [`message`](Self::message) for a template of bytes.
    pub fn message_for_bytes(self, template: &[u8], range: Range<usize>) -> String {
        let last = range.end - 1;
        if self == Fault::UnknownCode && !matches!(template[last], b' '..=b'~') {
            return unexpected(&format!("with code {:#04x}", template[last]), range.start, last);
        }
        let as_ascii = template[..range.end].iter().map(|&byte| char::from(byte & 0x7f));
        self.message(&String::from_iter(as_ascii), range, |_| true)
    }
}

fn unexpected(shown: &str, start: usize, last: usize) -> String {
    format!("stray % at position {start} or unexpected format character {shown} at position {last}")
}

/// Python's message for too few arguments.
pub fn too_few(given: usize) -> String {
    format!("not enough arguments for format string (got {given})")
}

/// Python's message for arguments that are left over.
pub fn too_many(required: usize, given: usize, dialect: Dialect) -> String {
    let kind = if dialect == Dialect::Text { "string" } else { "bytes" };
    format!(
        "not all arguments converted during {kind} formatting (required {required}, got {given})"
    )
}

/// An iterator over the pieces of a template. It ends after a directive with a fault.
///
/// ```
/// use ustr_syntax::percent::{Piece, Pieces};
///
/// let Some(Piece::Directive(directive)) = Pieces::new("%(cost)8.2f").next() else { panic!() };
/// assert_eq!((directive.key, directive.options.width()), (Some(2..6), 8));
/// ```
#[derive(Clone, Debug)]
pub struct Pieces<'a> {
    bytes: &'a [u8],
    at: usize,
    has_seen_key: bool,
    dialect: Dialect,
}

impl<'a> Pieces<'a> {
    /// Reads a whole template.
    #[inline]
    pub fn new(template: &'a str) -> Self {
        Pieces { bytes: template.as_bytes(), at: 0, has_seen_key: false, dialect: Dialect::Text }
    }

    /// Reads a whole template of bytes.
    #[inline]
    pub fn of_bytes(template: &'a [u8]) -> Self {
        Pieces { bytes: template, at: 0, has_seen_key: false, dialect: Dialect::Bytes }
    }

    #[inline(always)]
    fn peek(&self) -> Option<u8> {
        self.bytes.get(self.at).copied()
    }

    #[inline(always)]
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    /// Fills in a directive whose `%` has been read.
    #[inline(always)]
    fn read(&mut self, directive: &mut Directive) -> Result<(), Fault> {
        if self.eat(b'(') {
            self.has_seen_key = true;
            directive.key = Some(self.at..self.at);
            directive.key = Some(self.key()?);
        } else if self.has_seen_key {
            return Err(Fault::MissingKey);
        }
        let (mut left, mut zero, mut alternate, mut sign) = (false, false, false, 0);
        while let Some(flag) = self.peek() {
            match flag {
                b'-' => left = true,
                b'0' => zero = true,
                b'#' => alternate = true,
                b'+' | b' ' => sign = flag.max(sign),
                _ => break,
            }
            self.at += 1;
        }
        let width = self.size(&mut directive.stars[0], i64::MAX as u64, Fault::WidthTooBig)?;
        let precision = match self.eat(b'.') {
            true => {
                Some(self.size(&mut directive.stars[1], i32::MAX as u64, Fault::PrecisionTooBig)?)
            }
            false => None,
        };
        self.at += usize::from(matches!(self.peek(), Some(b'h' | b'l' | b'L')));
        directive.code = self.peek().ok_or(Fault::Stray)?;
        self.at += match self.dialect {
            Dialect::Text => (directive.code.leading_ones() as usize).max(1),
            Dialect::Bytes => 1,
        };
        let need;
        (directive.code, need) = self.dialect.code(directive.code).ok_or(Fault::UnknownCode)?;

        let is_number = matches!(need, Need::Whole | Need::Integer | Need::Real);
        let options = &mut directive.options;
        options.set_width(width);
        if is_number && zero && !left {
            options.set_fill(b'0'.into());
            options.set_align(Align::AfterSign, true);
        } else {
            options.set_align(if left { Align::Left } else { Align::Right }, true);
        }
        if is_number {
            options.set_sign(sign);
        }
        if is_number && alternate && need != Need::Whole {
            options.set_alternate();
        }
        if let Some(precision) = precision {
            *options = options.with_precision(precision);
        }
        let code = match need {
            Need::Text | Need::Character | Need::Buffer | Need::Byte => b's',
            Need::Whole => b'd',
            Need::Integer | Need::Real => directive.code,
        };
        *options = options.with_code(code).settle();
        Ok(())
    }

    /// Reads to the parenthesis that closes the one before. They nest.
    fn key(&mut self) -> Result<Range<usize>, Fault> {
        let (start, mut depth) = (self.at, 1);
        while depth > 0 {
            match self.peek().ok_or(Fault::UnclosedKey)? {
                b'(' => depth += 1usize,
                b')' => depth -= 1,
                _ => {}
            }
            self.at += 1;
        }
        Ok(start..self.at - 1)
    }

    /// Reads `*` or ASCII digits. No digits make zero.
    #[inline(always)]
    fn size(&mut self, is_star: &mut bool, max: u64, too_big: Fault) -> Result<u64, Fault> {
        if self.eat(b'*') {
            *is_star = !self.has_seen_key;
            return if *is_star { Ok(0) } else { Err(Fault::StarWithKey) };
        }
        let mut size = 0u64;
        while let Some(digit @ b'0'..=b'9') = self.peek() {
            size = size.saturating_mul(10).saturating_add((digit - b'0').into());
            self.at += 1;
        }
        if size <= max { Ok(size) } else { Err(too_big) }
    }
}

impl Iterator for Pieces<'_> {
    type Item = Piece;

    #[inline(always)]
    fn next(&mut self) -> Option<Piece> {
        let start = self.at;
        if self.peek()? != b'%' {
            self.at = crate::scan::find(self.bytes, start, *b"%%");
            return Some(Piece::Text(start..self.at));
        }
        self.at += 1;
        if self.eat(b'%') {
            return Some(Piece::Text(start..start + 1));
        }
        let mut directive = Directive {
            range: start..start,
            key: None,
            stars: [false; 2],
            code: 0,
            options: Options::EMPTY,
            fault: None,
        };
        directive.fault = self.read(&mut directive).err();
        directive.range.end = self.at;
        if directive.fault.is_some() {
            self.at = self.bytes.len();
        }
        Some(Piece::Directive(directive))
    }
}
