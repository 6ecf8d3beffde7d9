//! The C library's part of `strftime`, as glibc has it in the C locale.
//!
//! ```text
//! directive = "%" {"_" | "-" | "0" | "^" | "#"} [width] ["E" | "O"] code
//! ```

use alloc::string::String;

use super::{Date, Time};
use crate::format::write::int::fixed_widths;
use crate::{Error, ErrorKind, Formatter, Result, pystring};

const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
];

/// The codes that may follow each modifier. In the C locale a modifier changes nothing else.
const AFTER_E: &[u8] = b"cnprstuxyzCPRTXYZ%";
const AFTER_O: &[u8] = b"bdeghjklmnprstuwyzBCGHIMPRSTUVWZ%";

/// What Python puts in a `struct tm`.
pub(super) struct Clock {
    pub(super) date: Date,
    pub(super) time: Time,
    /// Whether `tm_isdst` is set, which makes glibc report the zone of the process.
    pub(super) knows_dst: bool,
}

/// Where the text goes: to the result, or into a count of its bytes.
pub(super) trait Sink {
    /// Takes a text, with `fill` before it up to `width`.
    fn text(&mut self, text: &str, width: usize, fill: u8) -> Result<()>;

    fn number(&mut self, value: u32, width: usize, fill: u8) -> Result<()> {
        self.text(&pystring!("{}", value), width, fill)
    }
}

impl Sink for Formatter {
    #[inline(always)]
    fn text(&mut self, text: &str, width: usize, fill: u8) -> Result<()> {
        if width > text.len() {
            self.push_repeated(fill.into(), width - text.len());
        }
        match *text.as_bytes() {
            [] => {}
            [byte] => self.push_words(|window| window.put(byte.into(), 1)),
            _ => self.push_str(text),
        }
        self.status()
    }

    #[inline(always)]
    fn number(&mut self, value: u32, width: usize, fill: u8) -> Result<()> {
        let len = match (value, width, fill) {
            (..100, 2, b'0') => 2,
            _ => value.checked_ilog10().unwrap_or(0) as usize + 1,
        };
        self.text("", width.saturating_sub(len), fill)?;
        fixed_widths(self, [(0, value, len)]);
        Ok(())
    }
}

impl Sink for String {
    fn text(&mut self, text: &str, width: usize, fill: u8) -> Result<()> {
        self.extend(core::iter::repeat_n(char::from(fill), width.saturating_sub(text.len())));
        self.push_str(text);
        Ok(())
    }
}

impl Sink for u64 {
    fn text(&mut self, text: &str, width: usize, _: u8) -> Result<()> {
        *self = self.saturating_add(width.max(text.len()) as u64);
        Ok(())
    }
}

struct Directive<'a> {
    source: &'a str,
    /// The last of `_`, `-` and `0`.
    pad: Option<u8>,
    /// `^`
    upper: bool,
    /// `#`
    other_case: bool,
    width: usize,
    modifier: Option<u8>,
    /// Zero if the format ends first.
    code: u8,
}

enum Field {
    /// A value, its least width, and the fill that it has with no flag.
    Number(i32, usize, u8),
    Text(&'static str),
    /// Short for another format.
    Format(&'static str),
    /// Not even padding is written.
    Nothing,
    /// The directive is written as it stands.
    Unknown,
}

/// Hands the text of a format to `sink`, piece by piece. Its directives must be ASCII.
pub(super) fn expand(mut format: &str, clock: &Clock, sink: &mut impl Sink) -> Result<()> {
    while let Some(at) = format.bytes().position(|byte| byte == b'%') {
        sink.text(&format[..at], 0, b' ')?;
        let len = match format.as_bytes().get(at + 1) {
            Some(&code) if is_bare_code(code) => expand_bare(&format[at..], code, clock, sink)?,
            _ => expand_any(&format[at..], clock, sink)?,
        };
        format = &format[at + len..];
    }
    sink.text(format, 0, b' ')
}

/// In line, every call of [`expand`] would work out the calendar for all codes before its loop.
#[inline(never)]
fn expand_bare(format: &str, code: u8, clock: &Clock, sink: &mut impl Sink) -> Result<usize> {
    let (source, upper, other_case) = (&format[..2], false, false);
    Directive { source, pad: None, upper, other_case, width: 0, modifier: None, code }
        .write(clock, sink)
        .map(|()| source.len())
}

/// Writes the directive that `format` starts with, and gives its length.
#[inline(never)]
fn expand_any(format: &str, clock: &Clock, sink: &mut impl Sink) -> Result<usize> {
    let directive = Directive::parse(format);
    directive.write(clock, sink).map(|()| directive.source.len())
}

/// Whether a `%` and this byte are a whole directive.
pub(super) fn is_bare_code(byte: u8) -> bool {
    byte.is_ascii_alphabetic() && byte != b'E' && byte != b'O'
}

impl<'a> Directive<'a> {
    fn parse(format: &'a str) -> Self {
        let rest = format[1..].trim_start_matches(['_', '-', '0', '^', '#']);
        let flags = &format.as_bytes()[1..format.len() - rest.len()];
        let (width, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let width = width.bytes().fold(0i32, |width, digit| {
            width.saturating_mul(10).saturating_add((digit - b'0').into())
        });
        let (modifier, code, rest) = match *rest.as_bytes() {
            [modifier @ (b'E' | b'O'), code, ref rest @ ..] => (Some(modifier), code, rest),
            [code, ref rest @ ..] => (None, code, rest),
            [] => (None, 0, &[][..]),
        };
        Directive {
            source: &format[..format.len() - rest.len()],
            pad: flags.iter().copied().rfind(|flag| matches!(flag, b'_' | b'-' | b'0')),
            upper: flags.contains(&b'^'),
            other_case: flags.contains(&b'#'),
            width: width as usize,
            modifier,
            code,
        }
    }

    #[inline(always)]
    fn write(&self, clock: &Clock, sink: &mut impl Sink) -> Result<()> {
        let fill = |usual| self.pad.map_or(usual, |pad| if pad == b'0' { b'0' } else { b' ' });
        let keeps_case = !(self.upper || self.other_case || self.code == b'P');
        let mut text = match self.field(clock)? {
            Field::Number(value, least, usual) => {
                let least = if self.pad == Some(b'-') { 0 } else { least };
                return sink.number(value as u32, self.width.max(least), fill(usual));
            }
            Field::Text(name) if keeps_case => return sink.text(name, self.width, fill(b' ')),
            Field::Format(format) if keeps_case && self.width == 0 => {
                return expand(format, clock, sink);
            }
            Field::Nothing => return Ok(()),
            Field::Text(name) => name.into(),
            Field::Format(format) => {
                let mut text = String::new();
                expand(format, clock, &mut text).map(|()| text)?
            }
            Field::Unknown => self.source.into(),
        };
        self.set_case(&mut text);
        sink.text(&text, self.width, fill(b' '))
    }

    #[inline(always)]
    fn field(&self, clock: &Clock) -> Result<Field> {
        let Clock { date, time, knows_dst } = *clock;
        let zeros = |value, least| Field::Number(value, least, b'0');
        let spaces = |value| Field::Number(value, 2, b' ');
        let weekday = || WEEKDAYS[date.days_since_monday() as usize];
        let month = MONTHS[date.month as usize - 1];
        let week = |days_into_week| zeros((date.days_into_year() + 7 - days_into_week) / 7, 2);
        let dial_hour = (time.hour + 11) % 12 + 1;
        Ok(match self.code {
            code if self.modifier == Some(b'E') && !AFTER_E.contains(&code) => Field::Unknown,
            code if self.modifier == Some(b'O') && !AFTER_O.contains(&code) => Field::Unknown,

            b'Y' => zeros(date.year, 1),
            b'C' => zeros(date.year / 100, 1),
            b'y' => zeros(date.year % 100, 2),
            b'm' => zeros(date.month, 2),
            b'B' => Field::Text(month),
            b'b' | b'h' => Field::Text(&month[..3]),
            b'd' => zeros(date.day, 2),
            b'e' => spaces(date.day),
            b'j' => zeros(date.days_into_year() + 1, 3),

            b'G' => zeros(date.iso_week().0, 1),
            b'g' => zeros(date.iso_week().0 % 100, 2),
            b'V' => zeros(date.iso_week().1, 2),
            b'U' => week(date.days_since_sunday()),
            b'W' => week(date.days_since_monday()),
            b'A' => Field::Text(weekday()),
            b'a' => Field::Text(&weekday()[..3]),
            b'u' => zeros(date.days_since_monday() + 1, 1),
            b'w' => zeros(date.days_since_sunday(), 1),

            b'H' => zeros(time.hour, 2),
            b'k' => spaces(time.hour),
            b'I' => zeros(dial_hour, 2),
            b'l' => spaces(dial_hour),
            b'p' | b'P' => Field::Text(if time.hour < 12 { "AM" } else { "PM" }),
            b'M' => zeros(time.minute, 2),
            b'S' => zeros(time.second, 2),

            b'c' => Field::Format("%a %b %e %H:%M:%S %Y"),
            b'D' | b'x' => Field::Format("%m/%d/%y"),
            b'F' => Field::Format("%Y-%m-%d"),
            b'R' => Field::Format("%H:%M"),
            b'r' => Field::Format("%I:%M:%S %p"),
            b'T' | b'X' => Field::Format("%H:%M:%S"),

            b's' => return Err(self.not_of_the_value("format the timestamp as a number")),
            // Python has replaced these unless they have a flag, a width or a modifier.
            b'z' | b'Z' if knows_dst => return Err(self.not_of_the_value("write a bare %z or %Z")),
            b'z' => Field::Nothing,
            b'Z' => Field::Text(""),

            b'n' => Field::Text("\n"),
            b't' => Field::Text("\t"),
            b'%' => Field::Text("%"),
            _ => Field::Unknown,
        })
    }

    fn set_case(&self, text: &mut str) {
        match (self.code, self.other_case) {
            (b'P', _) | (b'p', true) => text.make_ascii_lowercase(),
            (b'a' | b'A', true) if self.modifier.is_none() => text.make_ascii_uppercase(),
            (b'b' | b'B' | b'h', true) => text.make_ascii_uppercase(),
            _ if self.upper => text.make_ascii_uppercase(),
            _ => {}
        }
    }

    #[cold]
    fn not_of_the_value(&self, advice: &str) -> Error {
        let message = format_args!(
            "'{}' is not supported, because in Python it ignores the value's time zone; {advice}",
            self.source
        );
        Error::new(ErrorKind::ValueError, message)
    }
}
