//! `format(value, spec)`.

use super::value::Py;
use super::{Outcome, Reader, Text, as_char, float, lossy, modest, raise, text};

struct Spec {
    fill: u32,
    align: char,
    sign: Option<char>,
    no_negative_zero: bool,
    alternate: bool,
    width: u64,
    separator: Option<char>,
    precision: Option<u64>,
    fraction_separator: Option<char>,
    code: char,
}

pub fn format(value: &Py, spec: &[u32]) -> Outcome {
    if spec.is_empty() {
        return Ok(value.str());
    }
    let name = value.type_name();
    let spec = match value {
        Py::Str(_) => parse(spec, name, 's', '<'),
        Py::Int(_) | Py::Bool(_) => parse(spec, name, 'd', '>'),
        Py::Float(_) => parse(spec, name, '\0', '>'),
        _ => raise!(TypeError, "unsupported format string passed to {name}.__format__"),
    }?;
    match (value, spec.code) {
        (Py::Str(string), 's') => spec.string(string),
        (Py::Int(_) | Py::Bool(_), 'b' | 'c' | 'd' | 'n' | 'o' | 'x' | 'X') => {
            spec.int(value.as_int().unwrap())
        }
        (Py::Int(_) | Py::Bool(_) | Py::Float(_), 'e' | 'E' | 'f' | 'F' | 'g' | 'G' | '%')
        | (Py::Float(_), '\0' | 'n') => spec.float(value.as_float().unwrap()),
        (_, code) => {
            raise!(ValueError, "Unknown format code '{}' for object of type '{name}'", shown(code))
        }
    }
}

fn shown(code: char) -> String {
    if code > ' ' && code.is_ascii() { code.into() } else { format!("\\x{:x}", u32::from(code)) }
}

fn separator(reader: &mut Reader) -> Outcome<Option<char>> {
    let separator = reader.eat(",_");
    if matches!((separator, reader.peek()), (Some(','), Some('_')) | (Some('_'), Some(','))) {
        raise!(ValueError, "Cannot specify both ',' and '_'.");
    }
    Ok(separator)
}

fn parse(spec: &[u32], name: &str, default_code: char, default_align: char) -> Outcome<Spec> {
    let mut reader = Reader(spec);
    let mut fill = spec.get(1).filter(|&&c| "<>=^".contains(as_char(c))).map(|_| spec[0]);
    reader.0 = &spec[usize::from(fill.is_some())..];
    let mut align = reader.eat("<>=^");
    let sign = reader.eat("+- ");
    let (no_negative_zero, alternate) = (reader.eat("z").is_some(), reader.eat("#").is_some());
    if fill.is_none() && reader.eat("0").is_some() {
        fill = Some('0'.into());
        align = align.or((default_align == '>').then_some('='));
    }
    let (width, separator) = (reader.number()?.unwrap_or(0), self::separator(&mut reader)?);
    let (mut precision, mut fraction_separator) = (None, None);
    if reader.eat(".").is_some() {
        (precision, fraction_separator) = (reader.number()?, self::separator(&mut reader)?);
        if precision.is_none() && fraction_separator.is_none() {
            raise!(ValueError, "Format specifier missing precision");
        }
    }
    if reader.0.len() > 1 {
        raise!(
            ValueError,
            "Invalid format specifier '{}' for object of type '{name}'",
            lossy(spec)
        );
    }
    let code = reader.next().unwrap_or(default_code);
    let is_grouped = |c| "deEfFgG%\0".contains(code) || c == '_' && "boxX".contains(code);
    if let Some(c) =
        separator.filter(|&c| !is_grouped(c)).or(fraction_separator.filter(|_| code == 'n'))
    {
        raise!(ValueError, "Cannot specify '{c}' with '{}'.", shown(code));
    }
    let (fill, align) = (fill.unwrap_or(' '.into()), align.unwrap_or(default_align));
    Ok(Spec {
        fill,
        align,
        sign,
        no_negative_zero,
        alternate,
        width,
        separator,
        precision,
        fraction_separator,
        code,
    })
}

fn refuse(faults: &[(bool, &str)], suffix: &str) -> Outcome<()> {
    match faults.iter().find(|fault| fault.0) {
        Some((_, message)) => raise!(ValueError, "{message} {suffix}"),
        None => Ok(()),
    }
}

impl Spec {
    fn string(&self, string: &[u32]) -> Outcome {
        let faults = [
            (self.sign == Some(' '), "Space"),
            (self.sign.is_some(), "Sign"),
            (self.no_negative_zero, "Negative zero coercion (z)"),
            (self.alternate, "Alternate form (#)"),
            (self.align == '=', "'=' alignment"),
        ];
        refuse(&faults, "not allowed in string format specifier")?;
        self.pad("", &string[..string.len().min(self.precision.unwrap_or(u64::MAX) as usize)])
    }

    fn int(&self, value: i128) -> Outcome {
        let faults = [
            (self.precision.is_some(), "Precision"),
            (self.no_negative_zero, "Negative zero coercion (z)"),
        ];
        refuse(&faults, "not allowed in integer format specifier")?;
        if self.code != 'c' {
            let (prefix, digits) = in_base(value, self.code);
            let group = if prefix.is_empty() { 3 } else { 4 };
            return self.number(
                value < 0,
                if self.alternate { prefix } else { "" },
                &digits,
                group,
                "",
            );
        }
        let faults = [(self.sign.is_some(), "Sign"), (self.alternate, "Alternate form (#)")];
        refuse(&faults, "not allowed with integer format specifier 'c'")?;
        match i64::try_from(value) {
            Ok(c @ 0..0x11_0000) => self.pad("", &[c as u32]),
            Ok(_) => raise!(OverflowError, "%c arg not in range(0x110000)"),
            Err(_) => raise!(OverflowError, "Python int too large to convert to C long"),
        }
    }

    fn float(&self, value: f64) -> Outcome {
        if self.precision > Some(i32::MAX as u64) {
            raise!(ValueError, "precision too big");
        }
        let (value, code, suffix) = match self.code {
            '%' => (value * 100.0, 'f', "%"),
            'n' => (value, 'g', ""),
            code => (value, code.to_ascii_lowercase(), ""),
        };
        let precision = self.precision.map(modest).transpose()?;
        let mut body = float::unsigned(value, code, precision, self.alternate);
        let is_hidden = self.no_negative_zero && body.parse() == Ok(0.0);
        if self.code.is_uppercase() {
            body.make_ascii_uppercase();
        }
        let (whole, rest) = split_digits(&body);
        let rest = match (self.fraction_separator, rest.strip_prefix('.').map(split_digits)) {
            (Some(separator), Some((fraction, exponent))) => {
                format!(".{}{exponent}", join(fraction.as_bytes().chunks(3), separator))
            }
            _ => rest.into(),
        };
        self.number(
            value.is_sign_negative() && !value.is_nan() && !is_hidden,
            "",
            whole,
            3,
            &(rest + suffix),
        )
    }

    fn number(
        &self,
        is_negative: bool,
        prefix: &str,
        digits: &str,
        group: usize,
        rest: &str,
    ) -> Outcome {
        let sign = if is_negative { Some('-') } else { self.sign.filter(|&sign| sign != '-') };
        let (head, mut digits) = (String::from_iter(sign) + prefix, digits.to_owned());
        if let Some(separator) = self.separator.filter(|_| !digits.is_empty()) {
            // Zeros that pad are digits, and are grouped with the others.
            if (self.fill, self.align) == ('0'.into(), '=') {
                let wanted = modest(self.width)?.saturating_sub(head.len() + rest.len());
                let count = (1..).find(|count| count + (count - 1) / group >= wanted).unwrap();
                digits = format!("{digits:0>count$}");
            }
            digits = join(digits.as_bytes().rchunks(group).rev(), separator);
        }
        self.pad(&head, &text(&(digits + rest)))
    }

    fn pad(&self, head: &str, body: &[u32]) -> Outcome {
        Ok(pad(head, body, modest(self.width)?, self.fill, self.align))
    }
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn join<'a>(groups: impl Iterator<Item = &'a [u8]>, separator: char) -> String {
    String::from_utf8(Vec::from_iter(groups).join(&(separator as u8))).unwrap()
}

/// The prefix that `#` asks for, and the digits.
pub(super) fn in_base(value: i128, code: char) -> (&'static str, String) {
    let magnitude = value.unsigned_abs();
    match code {
        'b' => ("0b", format!("{magnitude:b}")),
        'o' => ("0o", format!("{magnitude:o}")),
        'x' => ("0x", format!("{magnitude:x}")),
        'X' => ("0X", format!("{magnitude:X}")),
        _ => ("", magnitude.to_string()),
    }
}

pub(super) fn pad(head: &str, body: &[u32], width: usize, fill: u32, align: char) -> Text {
    let room = width.saturating_sub(head.len() + body.len());
    let (before, between) = match align {
        '<' => (0, 0),
        '^' => (room / 2, 0),
        '=' => (0, room),
        _ => (room, 0),
    };
    let [before, between, after] =
        [before, between, room - before - between].map(|count| vec![fill; count]);
    [before, text(head), between, body.to_vec(), after].concat()
}
