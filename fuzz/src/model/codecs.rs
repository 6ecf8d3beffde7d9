//! `encode` and `decode`, one code point at a time. Which UTF-8 is valid is for `core::str` to say.

use ustr::ErrorKind;

use super::{Outcome, Raised, Text, escape, is_surrogate, raise, text};

pub const ENCODINGS: [&str; 10] = [
    "utf-8",
    "ascii",
    "latin-1",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
];

pub const HANDLERS: [&str; 8] = [
    "strict",
    "ignore",
    "replace",
    "backslashreplace",
    "xmlcharrefreplace",
    "surrogateescape",
    "surrogatepass",
    "unknown",
];

/// The bytes in a unit.
fn width(encoding: &str) -> usize {
    match encoding.get(..6) {
        Some("utf-16") => 2,
        Some("utf-32") => 4,
        _ => 1,
    }
}

/// Any code point, even a surrogate. An encoding with a mark is taken to be little-endian.
fn put(c: u32, encoding: &str, out: &mut Vec<u8>) {
    let width = width(encoding);
    let mut unit = |unit: u32| match encoding.ends_with("be") {
        true => out.extend(&unit.to_be_bytes()[4 - width..]),
        false => out.extend(&unit.to_le_bytes()[..width]),
    };
    match (char::from_u32(c), width, encoding.starts_with("utf")) {
        (Some(c), 1, true) => c.encode_utf8(&mut [0; 4]).bytes().for_each(|byte| unit(byte.into())),
        (None, 1, true) => [0xed, 0x80 | c >> 6 & 0x3f, 0x80 | c & 0x3f].into_iter().for_each(unit),
        (Some(c), 2, _) => c.encode_utf16(&mut [0; 2]).iter().for_each(|&half| unit(half.into())),
        _ => unit(c),
    }
}

fn place(noun: &str, first: &str, start: usize, len: usize) -> String {
    match len {
        1 => format!("{noun} {first} in position {start}"),
        _ => format!("{noun}s in position {start}-{}", start + len - 1),
    }
}

pub fn encode(string: &[u32], encoding: &str, handler: &str) -> Outcome<Vec<u8>> {
    let (is_refused, reason): (fn(u32) -> bool, _) = match encoding {
        "ascii" => (|c| c > 0x7f, "ordinal not in range(128)"),
        "latin-1" => (|c| c > 0xff, "ordinal not in range(256)"),
        _ => (is_surrogate, "surrogates not allowed"),
    };
    let (mut out, is_narrow) = (Vec::new(), width(encoding) == 1);
    if matches!(encoding, "utf-8-sig" | "utf-16" | "utf-32") {
        put(0xfeff, encoding, &mut out);
    }
    for (at, &c) in string.iter().enumerate() {
        let mut put_text =
            |text: &str| text.chars().for_each(|c| put(c.into(), encoding, &mut out));
        match handler {
            _ if !is_refused(c) => put(c, encoding, &mut out),
            "ignore" => {}
            "replace" => put_text("?"),
            "backslashreplace" => put_text(&escape(c)),
            "xmlcharrefreplace" => put_text(&format!("&#{c};")),
            "surrogateescape" if is_narrow && (0xdc80..0xdd00).contains(&c) => out.push(c as u8),
            "surrogatepass" if encoding.starts_with("utf") => put(c, encoding, &mut out),
            "unknown" => raise!(LookupError, "unknown error handler name 'unknown'"),
            _ => {
                let len = if is_narrow {
                    string[at..].iter().take_while(|&&c| is_refused(c)).count()
                } else {
                    1
                };
                let place = place("character", &format!("'{}'", escape(c)), at, len);
                raise!(
                    UnicodeEncodeError,
                    "'{}' codec can't encode {place}: {reason}",
                    encoding.trim_end_matches("-sig")
                );
            }
        }
    }
    Ok(out)
}

/// What stands at the start of some bytes, and its length.
enum Sequence {
    Valid(u32, usize),
    Invalid(&'static str, usize),
}
use Sequence::{Invalid, Valid};

fn unit(bytes: &[u8], encoding: &str) -> Option<u32> {
    let (bytes, shift) =
        (bytes.get(..width(encoding))?.iter(), |unit, &byte| unit << 8 | u32::from(byte));
    Some(if encoding.ends_with("be") { bytes.fold(0, shift) } else { bytes.rfold(0, shift) })
}

fn first_sequence(bytes: &[u8], encoding: &str) -> Sequence {
    match (unit(bytes, encoding), width(encoding)) {
        (None, _) => Invalid("truncated data", bytes.len()),
        (Some(0x80..), _) if encoding == "ascii" => Invalid("ordinal not in range(128)", 1),
        (Some(lead @ 0x80..), _) if encoding == "utf-8" => {
            let chunk = bytes[..bytes.len().min(4)].utf8_chunks().next().unwrap();
            match (chunk.valid().chars().next(), chunk.invalid().len()) {
                (Some(c), _) => Valid(c.into(), c.len_utf8()),
                _ if !(0xc2..0xf5).contains(&lead) => Invalid("invalid start byte", 1),
                (_, len) if len == bytes.len() => Invalid("unexpected end of data", len),
                (_, len) => Invalid("invalid continuation byte", len),
            }
        }
        (Some(0xdc00..0xe000), 2) => Invalid("illegal encoding", 2),
        (Some(high @ 0xd800..0xdc00), 2) => match unit(&bytes[2..], encoding) {
            Some(low @ 0xdc00..0xe000) => {
                Valid(0x1_0000 + (high - 0xd800) * 0x400 + low - 0xdc00, 4)
            }
            Some(_) => Invalid("illegal UTF-16 surrogate", 2),
            None => Invalid("unexpected end of data", bytes.len()),
        },
        (Some(0xd800..0xe000), _) => {
            Invalid("code point in surrogate code point range(0xd800, 0xe000)", 4)
        }
        (Some(0x11_0000..), _) => Invalid("code point not in range(0x110000)", 4),
        (Some(c), width) => Valid(c, width),
    }
}

fn surrogate(bytes: &[u8], encoding: &str) -> Option<(u32, usize)> {
    match (encoding, bytes) {
        ("utf-8", &[0xed, a @ 0xa0..0xc0, b @ 0x80..0xc0, ..]) => {
            Some((0xd000 | u32::from(a & 0x3f) << 6 | u32::from(b & 0x3f), 3))
        }
        _ => unit(bytes, encoding)
            .filter(|&unit| is_surrogate(unit))
            .map(|unit| (unit, width(encoding))),
    }
}

/// The encoding that a mark selects, and the mark's length.
fn read_mark<'a>(bytes: &[u8], encoding: &'a str) -> (&'a str, usize) {
    match (encoding, bytes) {
        ("utf-8-sig", [0xef, 0xbb, 0xbf, ..]) => ("utf-8", 3),
        ("utf-16", [0xff, 0xfe, ..]) => ("utf-16-le", 2),
        ("utf-16", [0xfe, 0xff, ..]) => ("utf-16-be", 2),
        ("utf-32", [0xff, 0xfe, 0, 0, ..]) => ("utf-32-le", 4),
        ("utf-32", [0, 0, 0xfe, 0xff, ..]) => ("utf-32-be", 4),
        ("utf-8-sig", _) => ("utf-8", 0),
        ("utf-16", _) => ("utf-16-le", 0),
        ("utf-32", _) => ("utf-32-le", 0),
        _ => (encoding, 0),
    }
}

/// The text up to the first error, and that error.
pub fn decode(bytes: &[u8], encoding: &str, handler: &str) -> (Text, Outcome<()>) {
    let mut out = Vec::new();
    let result = match read_mark(bytes, encoding) {
        // Python's positions count the mark, except in UTF-8.
        ("utf-8", len) => decode_from(&bytes[len..], 0, "utf-8", handler, &mut out),
        (encoding, len) => decode_from(bytes, len, encoding, handler, &mut out),
    };
    (out, result)
}

fn decode_from(
    bytes: &[u8],
    mut at: usize,
    encoding: &str,
    handler: &str,
    out: &mut Text,
) -> Outcome<()> {
    while let rest @ [first, ..] = &bytes[at..] {
        let (reason, mut len) = match first_sequence(rest, encoding) {
            Valid(c, len) => {
                out.push(c);
                at += len;
                continue;
            }
            Invalid(reason, len) => (reason, len),
        };
        match (handler, surrogate(rest, encoding)) {
            ("ignore", _) => {}
            ("replace", _) => out.push(0xfffd),
            ("backslashreplace", _) => {
                out.extend(rest[..len].iter().flat_map(|&byte| text(&escape(byte.into()))))
            }
            ("surrogateescape", _) if *first > 0x7f => {
                len = rest[..len].iter().take_while(|&&byte| byte > 0x7f).count();
                out.extend(rest[..len].iter().map(|&byte| 0xdc00 + u32::from(byte)));
            }
            ("surrogatepass", Some((c, size))) => {
                out.push(c);
                len = size;
            }
            ("xmlcharrefreplace", _) => {
                raise!(TypeError, "don't know how to handle UnicodeDecodeError in error callback")
            }
            ("unknown", _) => raise!(LookupError, "unknown error handler name 'unknown'"),
            _ => {
                let place = place("byte", &format!("{first:#04x}"), at, len);
                raise!(UnicodeDecodeError, "'{encoding}' codec can't decode {place}: {reason}");
            }
        }
        at += len;
    }
    Ok(())
}

/// The lines of a file: the whole ones before any error, and then that error.
pub fn lines(bytes: &[u8], encoding: &str, handler: &str) -> Vec<Outcome> {
    let (width, has_mark) = (width(encoding), read_mark(bytes, encoding).1 > 0);
    if encoding == "utf-8-sig" && b"\xef\xbb\xbf".starts_with(bytes) {
        return Vec::new();
    } else if matches!(encoding, "utf-16" | "utf-32") && !has_mark && bytes.len() >= width {
        let place = place("byte", "", 0, width);
        let message =
            format!("'{encoding}' codec can't decode {place}: Stream does not start with BOM");
        return vec![Err(Raised(ErrorKind::UnicodeDecodeError, message))];
    }
    let (string, result) = decode(bytes, encoding, handler);
    let (mut lines, mut line) = (Vec::new(), Vec::new());
    for (at, &c) in string.iter().enumerate() {
        match c {
            10 if string[..at].ends_with(&[13]) => {}
            10 | 13 => lines.push(Ok([std::mem::take(&mut line), vec![10]].concat())),
            _ => line.push(c),
        }
    }
    lines.extend(result.map(|()| (!line.is_empty()).then_some(line)).transpose());
    lines
}
