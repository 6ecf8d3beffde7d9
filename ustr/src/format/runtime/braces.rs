//! `str.format` at run time. It parses as it goes, so errors come in Python's order.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use core::ops::Range;

use ustr_syntax::Fault;
use ustr_syntax::name::{Access, Key, Numbering, Path};
use ustr_syntax::template::{
    Conversion, Field, MAX_DEPTH, Piece, Pieces, find_brace, simple_field,
};

use super::Lookup;
use super::source::Source;
use crate::format::conversion::Converted;
use crate::format::scalar::Scalar;
use crate::format::subscript::out_of_range;
use crate::format::{Formatter, ItemKey, Object, PyFormat, Spec};
use crate::{Error, ErrorKind, Result, UString};

/// Positions from here on are not found by walking UTF-8.
const FAR: u64 = 64;

#[inline(never)]
pub(super) fn render(f: &mut Formatter, source: &Source<'_>, lookup: &Lookup<'_>) -> Result<()> {
    Call::new(source, lookup).render(f, 0..source.text.len(), 1)
}

/// By address and length.
#[derive(Default)]
struct Copies(BTreeMap<(usize, usize), UString>);

pub(super) struct Call<'a> {
    source: &'a Source<'a>,
    lookup: &'a Lookup<'a>,
    numbering: Numbering,
    /// Flexible copies of the strings that were indexed far in, so that many
    /// such fields do not take quadratic time.
    indexed: Option<Box<Copies>>,
}

impl<'a> Call<'a> {
    #[inline]
    pub(super) fn new(source: &'a Source<'a>, lookup: &'a Lookup<'a>) -> Self {
        Call { source, lookup, numbering: Numbering::default(), indexed: None }
    }

    /// Writes the one field at `range`, given how the fields before it were numbered.
    pub(super) fn render_field(
        &mut self,
        f: &mut Formatter,
        range: Range<usize>,
        numbering: Numbering,
    ) -> Result<()> {
        self.numbering = numbering;
        self.any_piece(f, range, 1).map(drop)
    }

    fn follow(
        &mut self,
        mut value: Object<'a>,
        path: Path<'_>,
        field: &Field,
    ) -> Result<Object<'a>> {
        for access in path {
            let found = match access? {
                Access::Attribute(name) => value.attribute(name).ok_or_else(|| {
                    let message =
                        format_args!("'{}' object has no attribute '{name}'", value.py_type_name());
                    Error::new(ErrorKind::AttributeError, message)
                }),
                Access::Item(Key::Number(position @ FAR..))
                    if let Some(Scalar::Utf8(text)) = value.scalar() =>
                {
                    let copies = &mut self.indexed.get_or_insert_default().0;
                    let copy = copies
                        .entry((text.as_ptr().addr(), text.len()))
                        .or_insert_with(|| text.into());
                    copy.get(position)
                        .map(|c| Scalar::Character(c).into())
                        .ok_or_else(|| out_of_range("string"))
                }
                Access::Item(Key::Number(number)) => value.item(ItemKey::Int(number as i64)),
                Access::Item(Key::Text(text)) => value.item(ItemKey::Str(text)),
            };
            value = found.map_err(|error| error.at(field.range.clone()))?;
        }
        Ok(value)
    }

    #[inline(always)]
    fn render(&mut self, f: &mut Formatter, range: Range<usize>, depth: usize) -> Result<()> {
        let (text, mut at) = (&self.source.text[..range.end], range.start);
        // Text with surrogates takes the long way throughout.
        let simple = if self.source.has_surrogates() { "" } else { text };
        while at < text.len() {
            let open = find_brace(simple.as_bytes(), at);
            if open > at {
                f.push_short_str(&simple[at..open]);
            }
            at = match simple_field(simple.as_bytes(), open) {
                Some(field) => self.simple_field(f, simple, &field).map(|()| field.range.end)?,
                None if open == text.len() => break,
                None => self.any_piece(f, open..text.len(), depth)?,
            };
        }
        Ok(())
    }

    #[inline(never)]
    fn render_spec(&mut self, f: &mut Formatter, range: Range<usize>, depth: usize) -> Result<()> {
        self.render(f, range, depth)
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
        let spec = &text[field.spec.clone()];
        let found;
        let value = match self.lookup.explicit(key) {
            Some(value) => value,
            None => {
                found = self.lookup.find(key).map_err(|error| error.at(field.range.clone()))?;
                &found
            }
        };
        let written = match field.conversion()? {
            None if spec.is_empty() => value.write_plain(f),
            None => value.write_with(f, spec),
            Some(_) => value.write_repr(f),
        };
        written.map_err(|error| error.at(field.range.clone()))
    }

    fn field(&mut self, f: &mut Formatter, field: &Field, depth: usize) -> Result<()> {
        let locate = |error: Error| error.at(field.range.clone());
        let (key, path) = self.numbering.split(self.source.text, field.name.clone())?;
        let value = &self.follow(self.lookup.find(key).map_err(locate)?, path, field)?;
        let conversion = field.conversion()?;
        if field.nested || self.source.has_surrogates() {
            return self.nested_field(f, field, depth, value, conversion);
        }
        match (conversion, &self.source.text[field.spec.clone()]) {
            (None, "") => value.write_plain(f),
            (None, spec) => value.write_with(f, spec),
            (_, spec) => write(f, value, conversion, &Spec::new(spec)),
        }
        .map_err(locate)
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
            |scratch| self.render_spec(scratch, field.spec.clone(), depth + 1),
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
