//! `%` at run time.

use alloc::string::String;
use core::ops::Range;

use ustr_syntax::percent::{Dialect, Directive, Fault, Piece, Pieces, too_few, too_many};
use ustr_syntax::step::{self, Lead, NO_LEAD};

use super::source::Source;
use crate::format::percent::{self, Label};
use crate::format::protocol::Category;
use crate::format::{Formatter, ItemKey, Object, PyFormat};
use crate::unicode::is_printable;
use crate::{Error, ErrorKind, Result};

/// The right side of `%`.
#[derive(Clone, Copy)]
pub(in crate::format) enum Operand<'a> {
    /// A tuple that is written out.
    Tuple(&'a [Object<'a>]),
    /// Any one value, which may turn out to be a tuple.
    Value(Object<'a>),
}

pub(super) fn render(f: &mut Formatter, source: &Source<'_>, operand: &Operand<'_>) -> Result<()> {
    let mut call = Call::new(source.text, operand);
    for piece in Pieces::new(source.text) {
        match piece {
            Piece::Text(text) => source.copy(f, text),
            Piece::Directive(directive) => call.directive(f, &NO_LEAD, &directive)?,
        }
    }
    call.finish()
}

pub(super) fn render_bytes(
    f: &mut Formatter,
    template: &[u8],
    operand: &Operand<'_>,
) -> Result<()> {
    let mut call = Call::new(template, operand);
    for piece in Pieces::of_bytes(template) {
        match piece {
            Piece::Text(text) => f.push_bytes(&template[text]),
            Piece::Directive(directive) => call.directive(f, &NO_LEAD, &directive)?,
        }
    }
    call.finish()
}

/// What differs between a template of text and one of bytes.
pub(super) trait Written {
    const DIALECT: Dialect;

    /// The entry whose key stands at a place, and its label. With no place, the mapping itself.
    fn entry<'a>(&'a self, mapping: Object<'a>, key: Option<Range<usize>>) -> Result<Argument<'a>>;

    fn message(&self, fault: Fault, range: Range<usize>) -> String;
}

type Argument<'a> = (Object<'a>, Label<'a>);

impl Written for str {
    const DIALECT: Dialect = Dialect::Text;

    #[inline]
    fn entry<'a>(&'a self, mapping: Object<'a>, key: Option<Range<usize>>) -> Result<Argument<'a>> {
        let key = key.map(|key| &self[key]);
        Ok((percent::entry(mapping, key)?, Label::Key(key.unwrap_or_default())))
    }

    fn message(&self, fault: Fault, range: Range<usize>) -> String {
        fault.message(self, range, |c| is_printable(c.into()))
    }
}

impl Written for [u8] {
    const DIALECT: Dialect = Dialect::Bytes;

    #[inline]
    fn entry<'a>(&'a self, mapping: Object<'a>, key: Option<Range<usize>>) -> Result<Argument<'a>> {
        let key = key.map(|key| &self[key]);
        Ok((percent::byte_entry(mapping, key)?, Label::ByteKey(key.unwrap_or_default())))
    }

    fn message(&self, fault: Fault, range: Range<usize>) -> String {
        fault.message_for_bytes(self, range)
    }
}

/// The arguments of one call, and how many are taken.
pub(super) struct Call<'a, T: ?Sized> {
    template: &'a T,
    operand: &'a Operand<'a>,
    is_tuple: bool,
    count: usize,
    taken: usize,
}

impl<'a, T: Written + ?Sized> Call<'a, T> {
    #[inline]
    pub(super) fn new(template: &'a T, operand: &'a Operand<'a>) -> Self {
        let (is_tuple, count) = match *operand {
            Operand::Tuple(items) => (true, items.len()),
            Operand::Value(value) if let Category::Tuple(len) = value.category() => (true, len),
            Operand::Value(_) => (false, 1),
        };
        Call { template, operand, is_tuple, count, taken: 0 }
    }

    #[inline(always)]
    pub(super) fn directive(
        &mut self,
        f: &mut Formatter,
        lead: &Lead,
        directive: &Directive,
    ) -> Result<()> {
        if let Directive { key: None, stars: [false, false], fault: None, options, code, .. } =
            *directive
            && let Operand::Tuple(items) = *self.operand
            && let Some(scalar) = items.get(self.taken).and_then(Object::as_scalar)
            && percent::write_any_directly(f, &step::join(lead, options), code, scalar)
            && !f.has_failed()
        {
            self.taken += 1;
            return Ok(());
        }
        self.any_directive(f, lead, directive).map_err(|error| error.at(directive.range.clone()))
    }

    #[inline(never)]
    fn any_directive(
        &mut self,
        f: &mut Formatter,
        lead: &Lead,
        directive: &Directive,
    ) -> Result<()> {
        f.status()?;
        let mut keyed = None;
        if let Some(key) = &directive.key {
            let key = (directive.fault != Some(Fault::UnclosedKey)).then(|| key.clone());
            let mapping = match *self.operand {
                Operand::Value(mapping) => mapping,
                Operand::Tuple(_) => Object::new(&()),
            };
            keyed = Some(self.template.entry(mapping, key)?);
            self.taken = self.count;
        }
        let mut options = directive.options;
        for index in (0..2).filter(|&index| directive.stars[index]) {
            // One value cannot be both a size and what is printed.
            let (size, label) =
                if self.is_tuple { self.take()? } else { return Err(self.too_few()) };
            options = percent::with_star(options, index, size, label)?;
        }
        if let Some(fault) = directive.fault.filter(|&fault| fault != Fault::UnknownCode) {
            return Err(malformed(self.template, directive, fault));
        }
        let (value, label) = keyed.map_or_else(|| self.take(), Ok)?;
        if let Some(fault) = directive.fault {
            return Err(malformed(self.template, directive, fault));
        }
        match value.as_scalar() {
            Some(scalar)
                if percent::write_any_directly(
                    f,
                    &step::join(lead, options),
                    directive.code,
                    scalar,
                ) =>
            {
                f.status()
            }
            _ => percent::write(f, lead, options, directive.code, value, label),
        }
    }

    fn take(&mut self) -> Result<Argument<'a>> {
        if self.taken == self.count {
            return Err(self.too_few());
        }
        self.taken += 1;
        Ok(match *self.operand {
            Operand::Tuple(items) => (items[self.taken - 1], Label::Number(self.taken)),
            Operand::Value(tuple) if self.is_tuple => {
                (tuple.item(ItemKey::Int(self.taken as i64 - 1))?, Label::Number(self.taken))
            }
            Operand::Value(value) => (value, Label::Only),
        })
    }

    #[cold]
    fn too_few(&self) -> Error {
        Error::new(ErrorKind::TypeError, too_few(self.count))
    }

    /// Checks that every argument was taken. What could be a mapping need not be.
    #[inline]
    pub(super) fn finish(&self) -> Result<()> {
        match *self.operand {
            _ if self.taken == self.count => Ok(()),
            Operand::Value(value) if percent::may_be_mapping(value, T::DIALECT) => Ok(()),
            _ => {
                Err(Error::new(ErrorKind::TypeError, too_many(self.taken, self.count, T::DIALECT)))
            }
        }
    }
}

#[cold]
pub(super) fn malformed(
    template: &(impl Written + ?Sized),
    directive: &Directive,
    fault: Fault,
) -> Error {
    let message = template.message(fault, directive.range.clone());
    Error::new(ErrorKind::ValueError, message).at(directive.range.clone())
}
