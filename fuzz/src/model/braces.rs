//! `template.format(*positional, **keywords)`.

use super::value::Py;
use super::{Outcome, Reader, lossy, raise, spec};
use crate::OUTPUT_LIMIT;

pub fn format(template: &[u32], positional: &[Py], keywords: &Py) -> Outcome {
    Call { positional, keywords, automatic: 0, is_manual: false, made: 0 }.render(template, 2)
}

struct Call<'a> {
    positional: &'a [Py],
    keywords: &'a Py,
    automatic: i128,
    is_manual: bool,
    /// The code points so far, those of conversions and nested specs included.
    made: usize,
}

impl Call<'_> {
    fn render(&mut self, template: &[u32], depth: usize) -> Outcome {
        if depth == 0 {
            raise!(ValueError, "Max string recursion exceeded");
        }
        let (mut reader, mut out) = (Reader(template), Vec::new());
        loop {
            out.extend(reader.until("{}"));
            match (reader.next(), reader.peek()) {
                (None, _) => return Ok(out),
                (brace, next) if brace == next => out.extend(reader.next().map(u32::from)),
                (Some('{'), Some(_)) => out.extend(self.field(&mut reader, depth)?),
                (Some(brace), _) => {
                    raise!(ValueError, "Single '{brace}' encountered in format string")
                }
            }
        }
    }

    fn field(&mut self, reader: &mut Reader, depth: usize) -> Outcome {
        let (name, conversion, spec) = read_field(reader)?;
        let value = self.find(name)?;
        let value = match conversion {
            '\0' => value,
            's' => Py::Str(value.str()),
            'r' => Py::Str(value.repr()),
            'a' => Py::Str(value.ascii()),
            c @ '!'..='~' => raise!(ValueError, "Unknown conversion specifier {c}"),
            c => raise!(ValueError, "Unknown conversion specifier \\x{:x}", u32::from(c)),
        };
        let out = match spec.contains(&'{'.into()) {
            true => spec::format(&value, &self.render(spec, depth - 1)?),
            false => spec::format(&value, spec),
        }?;
        self.made += out.len() + if let Py::Str(text) = &value { text.len() } else { 0 };
        if self.made > OUTPUT_LIMIT / 16 {
            raise!(MemoryError, "too large to model");
        }
        Ok(out)
    }

    fn find(&mut self, name: &[u32]) -> Outcome<Py> {
        let mut reader = Reader(name);
        let key = match reader.until(".[") {
            [] if self.is_manual => {
                raise!(
                    ValueError,
                    "cannot switch from manual field specification to automatic field numbering"
                )
            }
            [] => {
                self.automatic += 1;
                Py::Int(self.automatic - 1)
            }
            word => {
                let key = read_key(word)?;
                self.is_manual |= key.as_int().is_some();
                if self.is_manual && self.automatic > 0 {
                    raise!(
                        ValueError,
                        "cannot switch from automatic field numbering to manual field specification"
                    );
                }
                key
            }
        };
        let mut value = match key {
            Py::Int(index) => match self.positional.get(index as usize) {
                Some(value) => value.clone(),
                None => raise!(
                    IndexError,
                    "Replacement index {index} out of range for positional args tuple"
                ),
            },
            _ => self.keywords.item(&key)?,
        };
        while let Some(step) = reader.next() {
            let word = match step {
                '.' => reader.until(".["),
                '[' => reader.until("]"),
                _ => raise!(ValueError, "Only '.' or '[' may follow ']' in format field specifier"),
            };
            if step == '[' && reader.next().is_none() {
                raise!(ValueError, "Missing ']' in format string");
            } else if word.is_empty() {
                raise!(ValueError, "Empty attribute in format string");
            }
            value = if step == '.' {
                value.attribute(&lossy(word))
            } else {
                value.item(&read_key(word)?)
            }?;
        }
        Ok(value)
    }
}

fn read_key(word: &[u32]) -> Outcome<Py> {
    let mut reader = Reader(word);
    Ok(match reader.number()? {
        Some(number) if reader.0.is_empty() => Py::Int(number.into()),
        _ => Py::from(&*lossy(word)),
    })
}

/// The name, the conversion and the spec of a field whose `{` has been read.
fn read_field<'a>(reader: &mut Reader<'a>) -> Outcome<(&'a [u32], char, &'a [u32])> {
    let start = reader.0;
    let mut end = loop {
        match reader.next() {
            None => raise!(ValueError, "expected '}}' before end of string"),
            Some('{') => raise!(ValueError, "unexpected '{{' in field name"),
            Some('[') => _ = reader.until("]"),
            Some(end @ ('}' | ':' | '!')) => break end,
            _ => {}
        }
    };
    let (name, mut conversion) = (&start[..start.len() - reader.0.len() - 1], '\0');
    if end == '!' {
        let Some(c) = reader.next() else {
            raise!(ValueError, "end of string while looking for conversion specifier");
        };
        (conversion, end) = (c, reader.next().unwrap_or(':'));
        if end != '}' && end != ':' {
            raise!(ValueError, "expected ':' after conversion specifier");
        }
    }
    if end == '}' {
        return Ok((name, conversion, &[]));
    }
    let (start, mut open) = (reader.0, 1);
    while open > 0 {
        match reader.next() {
            None => raise!(ValueError, "unmatched '{{' in format spec"),
            Some('{') => open += 1,
            Some('}') => open -= 1,
            _ => {}
        }
    }
    Ok((name, conversion, &start[..start.len() - reader.0.len() - 1]))
}
