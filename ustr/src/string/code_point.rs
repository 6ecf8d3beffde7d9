use core::fmt;

use super::{Position, StrLike, Text};
use crate::error::or_raise;
use crate::{Error, ErrorKind};

/// One item of a Python string: a `char`, or a lone surrogate.
///
/// ```
/// use ustr::UString;
///
/// let last = UString::from("héllo 🙂").get(-1).unwrap();
/// assert_eq!(last, '🙂');
/// assert_eq!(u32::from(last), 0x1f642);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CodePoint(u32);

impl CodePoint {
    /// The code point with this number, if it is at most `0x10FFFF`.
    #[inline]
    pub const fn new(number: u32) -> Option<Self> {
        if number <= char::MAX as u32 { Some(CodePoint(number)) } else { None }
    }

    /// The same as a `char`, unless it is a surrogate.
    #[inline]
    pub const fn to_char(self) -> Option<char> {
        char::from_u32(self.0)
    }

    /// A unit of a string, which is in range already.
    #[inline]
    pub(crate) fn from_unit(unit: impl Into<u32>) -> Self {
        CodePoint(unit.into().min(char::MAX as u32))
    }

    /// Writes it as Rust would inside a literal delimited by `quote`.
    pub(super) fn escape(self, quote: char, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_char() {
            Some(c @ ('"' | '\'')) if c != quote => write!(f, "{c}"),
            Some(c) => write!(f, "{}", c.escape_debug()),
            None => write!(f, "\\u{{{:x}}}", self.0),
        }
    }
}

/// Python's `ord`.
///
/// # Panics
///
/// If the text is not one code point; see [`try_ord`].
///
/// ```
/// assert_eq!(ustr::ord("€"), 0x20ac);
/// ```
#[inline]
#[track_caller]
pub fn ord(text: impl StrLike) -> u32 {
    or_raise(try_ord(text))
}

/// Python's `ord`.
///
/// # Errors
///
/// `TypeError` if the text is not one code point.
#[inline]
pub fn try_ord(text: impl StrLike) -> Result<u32, Error> {
    let only = match text.text() {
        Text::Single(code_point) => Some(code_point),
        Text::Flexible(view) => view.get(0).filter(|_| view.len() == 1),
        Text::Utf8(text) => text.parse::<char>().ok().map(CodePoint::from),
    };
    only.map(u32::from).ok_or_else(|| {
        let len = text.text().len();
        let message = format_args!("ord() expected a character, but string of length {len} found");
        Error::new(ErrorKind::TypeError, message)
    })
}

/// Python's `chr`.
///
/// # Panics
///
/// If the number is no code point; see [`try_chr`].
///
/// ```
/// assert_eq!(ustr::chr(0x20ac), '€');
/// ```
#[inline]
#[track_caller]
pub fn chr(number: impl Position) -> CodePoint {
    or_raise(try_chr(number))
}

/// Python's `chr`.
///
/// # Errors
///
/// `ValueError` if the number is no code point.
#[inline]
pub fn try_chr(number: impl Position) -> Result<CodePoint, Error> {
    u32::try_from(number.saturate()).unwrap_or(u32::MAX).try_into()
}

impl From<char> for CodePoint {
    #[inline]
    fn from(c: char) -> Self {
        CodePoint(c.into())
    }
}

impl From<CodePoint> for u32 {
    #[inline]
    fn from(code_point: CodePoint) -> u32 {
        code_point.0
    }
}

impl TryFrom<u32> for CodePoint {
    type Error = Error;

    fn try_from(number: u32) -> Result<Self, Error> {
        CodePoint::new(number)
            .ok_or_else(|| Error::new(ErrorKind::ValueError, "chr() arg not in range(0x110000)"))
    }
}

impl PartialEq<char> for CodePoint {
    #[inline]
    fn eq(&self, other: &char) -> bool {
        self.0 == u32::from(*other)
    }
}

impl PartialEq<CodePoint> for char {
    #[inline]
    fn eq(&self, other: &CodePoint) -> bool {
        other == self
    }
}

/// Writes U+FFFD for a surrogate.
impl fmt::Display for CodePoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_char().unwrap_or(char::REPLACEMENT_CHARACTER).fmt(f)
    }
}

impl fmt::Debug for CodePoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("'")?;
        self.escape('\'', f)?;
        f.write_str("'")
    }
}
