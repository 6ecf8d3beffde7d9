//! Python's rules as plain loops over code points. They share no logic with ustr.
//!
//! Only the tables behind `isprintable` and `isdecimal` are ustr's. The tests compare those with
//! CPython for every code point.

pub mod braces;
pub mod codecs;
pub mod float;
pub mod percent;
pub mod sequence;
pub mod spec;
pub mod value;

use ustr::{ErrorKind, UString};

/// Code points, or bytes.
pub type Text = Vec<u32>;

/// An exception's class and message. `MemoryError` means that the answer is too large to model.
#[derive(Clone, Debug, PartialEq)]
pub struct Raised(pub ErrorKind, pub String);

pub type Outcome<T = Text> = Result<T, Raised>;

macro_rules! raise {
    ($kind:ident, $($message:tt)*) => {
        return Err($crate::model::Raised(ustr::ErrorKind::$kind, format!($($message)*)))
    };
}
use raise;

/// Refuses a size that is not worth the time. It is above the 1,074 decimals that a float can have.
fn modest(size: u64) -> Outcome<usize> {
    if size > 1500 {
        raise!(MemoryError, "too large to model");
    }
    Ok(size as usize)
}

pub fn is_surrogate(c: u32) -> bool {
    (0xd800..0xe000).contains(&c)
}

pub fn text(text: &str) -> Text {
    text.chars().map(u32::from).collect()
}

pub fn utf8(text: &[u32]) -> Option<String> {
    text.iter().map(|&c| char::from_u32(c)).collect()
}

/// As ustr documents, a surrogate in a name, a code or a message reads as U+FFFD.
fn as_char(c: u32) -> char {
    char::from_u32(c).unwrap_or('\u{fffd}')
}

pub fn lossy(text: &[u32]) -> String {
    text.iter().map(|&c| as_char(c)).collect()
}

fn is_printable(c: u32) -> bool {
    if c < 0x80 { (0x20..0x7f).contains(&c) } else { UString::from(ustr::chr(c)).isprintable() }
}

fn escape(c: u32) -> String {
    match c {
        ..0x100 => format!("\\x{c:02x}"),
        0x100..0x1_0000 => format!("\\u{c:04x}"),
        _ => format!("\\U{c:08x}"),
    }
}

/// The part of a template or a spec that is still to read.
struct Reader<'a>(&'a [u32]);

impl<'a> Reader<'a> {
    fn peek(&self) -> Option<char> {
        self.0.first().map(|&c| as_char(c))
    }

    fn next(&mut self) -> Option<char> {
        self.0.split_off_first().map(|&c| as_char(c))
    }

    /// Takes the next character if it is one of these.
    fn eat(&mut self, choices: &str) -> Option<char> {
        self.peek().filter(|&c| choices.contains(c)).and_then(|_| self.next())
    }

    /// Takes all that comes before the first of these.
    fn until(&mut self, stops: &str) -> &'a [u32] {
        let len = self.0.iter().take_while(|&&c| !stops.contains(as_char(c))).count();
        self.0.split_off(..len).unwrap()
    }

    /// Takes the digits of any script.
    fn number(&mut self) -> Outcome<Option<u64>> {
        let is_decimal = |c: u32| UString::from(ustr::chr(c)).isdecimal();
        let mut number = None;
        while let Some(&c) = self.0.first().filter(|&&c| is_decimal(c)) {
            // Unicode keeps each script's digits together, from zero to nine.
            let digit = (0..c).rev().take_while(|&c| is_decimal(c)).count() % 10;
            let next = u128::from(number.unwrap_or(0)) * 10 + digit as u128;
            if next > i64::MAX as u128 {
                raise!(ValueError, "Too many decimal digits in format string");
            }
            number = Some(next as u64);
            self.next();
        }
        Ok(number)
    }
}
