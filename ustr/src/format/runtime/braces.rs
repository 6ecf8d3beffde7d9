//! `str.format` at run time. It parses as it goes, so errors come in Python's order.

use core::ops::Range;

use ustr_syntax::Fault;
use ustr_syntax::name::{Access, Key, Numbering, Path};
use ustr_syntax::template::{
    Conversion, Field, MAX_DEPTH, Piece, Pieces, find_brace, simple_field,
};

use super::source::Source;
use crate::format::conversion::Converted;
use crate::format::scalar::Scalar;
use crate::format::types::missing_key;
use crate::format::{Formatter, ItemKey, Object, PyFormat, Spec};
use crate::{Error, ErrorKind, Result};

#[inline]
pub(super) fn render(
    f: &mut Formatter,
    source: Source<'_>,
    positional: &[Object<'_>],
    keywords: &[(&str, Object<'_>)],
) -> Result<()> {
    let mut call = Call { source, positional, keywords, numbering: Numbering::default() };
    call.render(f, 0..source.text.len(), 1)
}

struct Call<'a> {
    source: Source<'a>,
    positional: &'a [Object<'a>],
    keywords: &'a [(&'a str, Object<'a>)],
    numbering: Numbering,
}

impl<'a> Call<'a> {
    fn render(&mut self, f: &mut Formatter, range: Range<usize>, depth: usize) -> Result<()> {
        let (text, mut at) = (&self.source.text[..range.end], range.start);
        // Text with surrogates takes the long way throughout.
        let simple = if self.source.has_surrogates() { "" } else { text };
        while at < text.len() {
            let open = find_brace(simple.as_bytes(), at);
            if open > at {
                f.push_str(&simple[at..open]);
            }
            at = match simple_field(simple.as_bytes(), open) {
                Some(field) => self.simple_field(f, simple, &field).map(|()| field.range.end)?,
                None if open == text.len() => break,
                None => self.any_piece(f, open..text.len(), depth)?,
            };
        }
        Ok(())
    }

    /// Writes the piece that `range` starts with, and gives its end.
    #[inline(never)]
    fn any_piece(&mut self, f: &mut Formatter, range: Range<usize>, depth: usize) -> Result<usize> {
        let mut pieces = Pieces::within(self.source.text, range);
        match pieces.next().transpose()? {
            Some(Piece::Text(text)) => self.source.copy(f, text),
            Some(Piece::Field(field)) => self.field(f, &field, depth)?,
            None => {}
        }
        Ok(pieces.position())
    }

    #[inline(always)]
    fn simple_field(&mut self, f: &mut Formatter, text: &str, field: &Field) -> Result<()> {
        let key = self.numbering.key(text, field.name.clone())?;
        let written = self.argument(key).and_then(|value| {
            if field.spec.is_empty() {
                value.write_plain(f)
            } else {
                value.write_with(f, &text[field.spec.clone()])
            }
        });
        written.map_err(|error| error.at(field.range.clone()))
    }

    fn field(&mut self, f: &mut Formatter, field: &Field, depth: usize) -> Result<()> {
        let locate = |error: Error| error.at(field.range.clone());
        let (key, path) = self.numbering.split(self.source.text, field.name.clone())?;
        let mut value = self.argument(key).map_err(locate)?;
        let found;
        if !path.rest().is_empty() {
            found = follow(*value, path, field)?;
            value = &found;
        }
        let conversion = field.conversion()?;
        if field.nested || self.source.has_surrogates() {
            return self.nested_field(f, field, depth, value, conversion);
        }
        write(f, value, conversion, &Spec::new(&self.source.text[field.spec.clone()]))
            .map_err(locate)
    }

    #[inline(always)]
    fn argument(&self, key: Key<'_>) -> Result<&'a Object<'a>> {
        let found = match key {
            Key::Number(index) => usize::try_from(index).ok().and_then(|i| self.positional.get(i)),
            Key::Text(name) => self.keywords.iter().find(|entry| entry.0 == name).map(|e| &e.1),
        };
        found.ok_or_else(|| missing_argument(key))
    }

    /// Writes a field whose spec has to be put together first.
    #[inline(never)]
    fn nested_field(
        &mut self,
        f: &mut Formatter,
        field: &Field,
        depth: usize,
        value: &Object<'_>,
        conversion: Option<Conversion>,
    ) -> Result<()> {
        if field.nested && depth == MAX_DEPTH {
            return Err(Fault::TooDeep.at(field.spec.clone()).into());
        }
        f.with_scratch(
            |scratch| self.render(scratch, field.spec.clone(), depth + 1),
            |f, spec| {
                let written = Spec::with_text(spec, |spec| write(f, value, conversion, spec));
                written.map_err(|error| error.at(field.range.clone()))
            },
        )
    }
}

#[inline(always)]
fn write(
    f: &mut Formatter,
    value: &Object<'_>,
    conversion: Option<Conversion>,
    spec: &Spec<'_>,
) -> Result<()> {
    match conversion {
        None => value.py_format(f, spec),
        Some(conversion) => Converted(value, conversion).py_format(f, spec),
    }
}

#[inline(never)]
fn follow<'a>(mut value: Object<'a>, path: Path<'_>, field: &Field) -> Result<Object<'a>> {
    for access in path {
        let found = match access? {
            Access::Attribute(name) => value.attribute(name).ok_or_else(|| {
                let message =
                    format_args!("'{}' object has no attribute '{name}'", value.py_type_name());
                Error::new(ErrorKind::AttributeError, message)
            }),
            Access::Item(Key::Number(number)) => value.item(ItemKey::Int(number as i64)),
            Access::Item(Key::Text(text)) => value.item(ItemKey::Str(text)),
        };
        value = found.map_err(|error| error.at(field.range.clone()))?;
    }
    Ok(value)
}

#[cold]
fn missing_argument(key: Key<'_>) -> Error {
    match key {
        Key::Number(index) => Error::new(
            ErrorKind::IndexError,
            format_args!("Replacement index {index} out of range for positional args tuple"),
        ),
        Key::Text(name) => missing_key(Scalar::Utf8(name).into()),
    }
}
