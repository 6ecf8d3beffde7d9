//! `template % operand`, for text and for bytes.

use super::spec::{in_base, pad};
use super::value::Py;
use super::{Outcome, Reader, float, is_printable, lossy, modest, raise, text};
use crate::OUTPUT_LIMIT;

pub fn format(template: &[u32], operand: &Py, is_bytes: bool) -> Outcome {
    let reader = Reader(template);
    let mut call =
        Call { len: template.len(), reader, operand, is_bytes, taken: 0, has_key: false };
    let (mut out, mut made) = (Vec::new(), 0);
    loop {
        out.extend(call.reader.until("%"));
        let start = call.position();
        if call.reader.next().is_none() {
            break;
        } else if call.reader.eat("%").is_some() {
            out.push('%'.into());
            continue;
        }
        let (directive, value) = call.directive(start)?;
        let piece = directive.apply(&value, is_bytes)?;
        made += piece.len() + value.ascii().len();
        if made > OUTPUT_LIMIT / 16 {
            raise!(MemoryError, "too large to model");
        }
        out.extend(piece);
    }
    let (taken, given) = (call.taken, call.arguments().len());
    if taken < given && !call.is_mapping() {
        let kind = if is_bytes { "bytes" } else { "string" };
        raise!(
            TypeError,
            "not all arguments converted during {kind} formatting (required {taken}, got {given})"
        );
    }
    Ok(out)
}

struct Call<'a> {
    len: usize,
    reader: Reader<'a>,
    operand: &'a Py,
    is_bytes: bool,
    taken: usize,
    has_key: bool,
}

struct Directive {
    /// How a message starts.
    label: String,
    flags: String,
    width: u64,
    precision: Option<u64>,
    code: char,
}

impl Call<'_> {
    fn position(&self) -> usize {
        self.len - self.reader.0.len()
    }

    fn arguments(&self) -> &[Py] {
        if let Py::Tuple(items) = self.operand { items } else { std::slice::from_ref(self.operand) }
    }

    fn is_mapping(&self) -> bool {
        match self.operand {
            Py::Bytes(_) => !self.is_bytes,
            operand => matches!(operand, Py::Dict(_) | Py::List(_)),
        }
    }

    fn take(&mut self, is_size: bool) -> Outcome<(String, Py)> {
        let is_tuple = matches!(self.operand, Py::Tuple(_));
        let Some(value) =
            self.arguments().get(self.taken).filter(|_| is_tuple || !is_size).cloned()
        else {
            raise!(
                TypeError,
                "not enough arguments for format string (got {})",
                self.arguments().len()
            );
        };
        self.taken += 1;
        let number = if is_tuple { format!(" {}", self.taken) } else { String::new() };
        Ok((format!("format argument{number}"), value))
    }

    fn entry(&mut self, start: usize) -> Outcome<(String, Py)> {
        if !self.is_mapping() {
            raise!(TypeError, "format requires a mapping, not {}", self.operand.type_name());
        }
        let (rest, mut open) = (self.reader.0, 1);
        while open > 0 {
            match self.reader.next() {
                None => raise!(ValueError, "stray % or incomplete format key at position {start}"),
                Some('(') => open += 1,
                Some(')') => open -= 1,
                _ => {}
            }
        }
        let key = &rest[..rest.len() - self.reader.0.len() - 1];
        let key = match self.is_bytes {
            true => Py::Bytes(key.iter().map(|&c| c as u8).collect()),
            false => Py::from(&*lossy(key)),
        };
        self.has_key = true;
        Ok((format!("format argument {}", lossy(&key.repr())), self.operand.item(&key)?))
    }

    /// A width or a precision, up to `max` either way.
    fn size(&mut self, what: &str, max: i128, start: usize) -> Outcome<i128> {
        if self.reader.eat("*").is_none() {
            let mut size = 0;
            while let Some(digit) = self.reader.eat("0123456789") {
                size = size * 10 + i128::from(digit as u8 - b'0');
                if size > max {
                    raise!(ValueError, "{what} too big at position {start}");
                }
            }
            return Ok(size);
        } else if self.has_key {
            raise!(
                ValueError,
                "* cannot be used with a parenthesised mapping key at position {start}"
            );
        }
        let (label, value) = self.take(true)?;
        match value.as_int() {
            None => raise!(TypeError, "{label}: * requires int, not {}", value.type_name()),
            Some(size) if (-max - i128::from(what == "precision")..=max).contains(&size) => {
                Ok(size)
            }
            _ => raise!(OverflowError, "{label}: too big for {what}"),
        }
    }

    fn directive(&mut self, start: usize) -> Outcome<(Directive, Py)> {
        let entry = self.reader.eat("(").map(|_| self.entry(start)).transpose()?;
        if entry.is_none() && self.has_key {
            raise!(ValueError, "format requires a parenthesised mapping key at position {start}");
        }
        let mut flags = String::from_iter(std::iter::from_fn(|| self.reader.eat("-+ #0")));
        let width = self.size("width", i64::MAX.into(), start)?;
        flags.extend((width < 0).then_some('-'));
        let precision =
            self.reader.eat(".").map(|_| self.size("precision", i32::MAX.into(), start));
        let precision = precision.transpose()?.map(|size| size.max(0) as u64);
        self.reader.eat("hlL");
        let at = self.position();
        let Some(code) = self.reader.next() else {
            raise!(ValueError, "stray % at position {start}")
        };
        let (label, value) = entry.map_or_else(|| self.take(false), Ok)?;
        if "sradiuoxXeEfFgGc".contains(code) || self.is_bytes && code == 'b' {
            return Ok((
                Directive { label, flags, width: width.unsigned_abs() as u64, precision, code },
                value,
            ));
        }
        let number = u32::from(code);
        let shown = match code {
            'a'..='z' | 'A'..='Z' => {
                raise!(ValueError, "unsupported format %{code} at position {start}")
            }
            '\'' => "\"'\"".into(),
            ' '..='~' => format!("'{code}'"),
            _ if self.is_bytes => format!("with code {number:#04x}"),
            _ if is_printable(number) => format!("'{code}' (U+{number:04X})"),
            _ => format!("U+{number:04X}"),
        };
        raise!(
            ValueError,
            "stray % at position {start} or unexpected format character {shown} at position {at}"
        )
    }
}

impl Directive {
    fn apply(&self, value: &Py, is_bytes: bool) -> Outcome {
        let mut body = match (self.code, value) {
            ('c', _) => return self.pad("", &[self.character(value, is_bytes)?], false),
            ('s' | 'b', Py::Bytes(bytes)) if is_bytes => {
                bytes.iter().map(|&byte| byte.into()).collect()
            }
            ('s' | 'b', _) if is_bytes => {
                let (label, name) = (&self.label, value.type_name());
                raise!(
                    TypeError,
                    "{label}: %b requires a bytes-like object, or an object that implements __bytes__, not {name}"
                )
            }
            ('s', _) => value.str(),
            ('r', _) if !is_bytes => value.repr(),
            ('r' | 'a', _) => value.ascii(),
            _ => return self.number(value),
        };
        body.truncate(self.precision.unwrap_or(u64::MAX) as usize);
        self.pad("", &body, false)
    }

    fn character(&self, value: &Py, is_bytes: bool) -> Outcome<u32> {
        let (label, (end, range, need)) = (
            &self.label,
            match is_bytes {
                true => (256, "256", "an integer in range(256) or a single byte"),
                false => (0x11_0000, "0x110000", "an integer or a unicode character"),
            },
        );
        let given = match (value, value.as_int(), is_bytes) {
            (_, Some(c), _) if (0..end).contains(&c) => return Ok(c as u32),
            (_, Some(_), _) => raise!(OverflowError, "{label}: %c argument not in range({range})"),
            (Py::Str(text), _, false) if text.len() == 1 => return Ok(text[0]),
            (Py::Bytes(bytes), _, true) if bytes.len() == 1 => return Ok(bytes[0].into()),
            (Py::Str(text), _, false) => format!("a string of length {}", text.len()),
            (Py::Bytes(bytes), _, true) => format!("a bytes object of length {}", bytes.len()),
            _ => value.type_name().into(),
        };
        raise!(TypeError, "{label}: %c requires {need}, not {given}")
    }

    fn number(&self, value: &Py) -> Outcome {
        let Directive { label, code, .. } = self;
        let (alternate, is_in_base) = (self.flags.contains('#'), "oxX".contains(*code));
        let Some(real) = value.as_float().filter(|_| !is_in_base || value.as_int().is_some())
        else {
            let need = if is_in_base { "an integer" } else { "a real number" };
            raise!(TypeError, "{label}: %{code} requires {need}, not {}", value.type_name());
        };
        let precision = || self.precision.map(modest).transpose();
        let (is_negative, prefix, body) = if "eEfFgG".contains(*code) {
            let body = float::unsigned(real, code.to_ascii_lowercase(), precision()?, alternate);
            let body = if code.is_uppercase() { body.to_uppercase() } else { body };
            (real.is_sign_negative() && !real.is_nan(), "", body)
        } else {
            let (prefix, digits) = match value.as_int() {
                Some(value) => in_base(value, *code),
                None if real.is_nan() => raise!(ValueError, "cannot convert float NaN to integer"),
                None if real.is_infinite() => {
                    raise!(OverflowError, "cannot convert float infinity to integer")
                }
                None => ("", format!("{:.0}", real.trunc().abs())),
            };
            let count = precision()?.unwrap_or(0);
            (real <= -1.0, if alternate { prefix } else { "" }, format!("{digits:0>count$}"))
        };
        let sign =
            if is_negative { Some('-') } else { "+ ".chars().find(|&c| self.flags.contains(c)) };
        self.pad(&(String::from_iter(sign) + prefix), &text(&body), self.flags.contains('0'))
    }

    fn pad(&self, head: &str, body: &[u32], has_zeros: bool) -> Outcome {
        let (fill, align) = match (self.flags.contains('-'), has_zeros) {
            (true, _) => (' ', '<'),
            (_, true) => ('0', '='),
            _ => (' ', '>'),
        };
        Ok(pad(head, body, modest(self.width)?, fill.into(), align))
    }
}
