//! Runs a parsed template. What has no shortcut goes to the engine that parses as it goes.

use ustr_syntax::spec::Options;
use ustr_syntax::step::{self, Step};

use super::compile::{BraceField, Operation, Program, Shortcut};
use super::field::Argument;
use super::{Syntax, Template};
use crate::format::percent::Keywords;
use crate::format::runtime::{Lookup, Operand, braces, percent};
use crate::format::scalar::Scalar;
use crate::format::{Formatter, Object};
use crate::{Error, ErrorKind, Result};

impl Template {
    /// A `%` template takes the positional arguments as its tuple, or the others as its mapping.
    #[inline(always)]
    pub(in crate::format) fn render(&self, f: &mut Formatter, lookup: &Lookup<'_>) -> Result<()> {
        let Program::Braces(operations) = &self.program else {
            return self.render_otherwise(f, lookup);
        };
        self.metered(
            f,
            #[inline(always)]
            |f| match self.take_shortcuts(f, operations, lookup) {
                [] => Ok(()),
                rest => self.render_rest(f, rest, lookup),
            },
        )
    }

    /// Runs operations until one needs the engine or has failed, and gives that one and the rest.
    #[inline(always)]
    fn take_shortcuts<'a>(
        &self,
        f: &mut Formatter,
        mut operations: &'a [Operation<BraceField>],
        lookup: &Lookup<'_>,
    ) -> &'a [Operation<BraceField>] {
        while let [operation, rest @ ..] = operations {
            match operation {
                Operation::Text(text) => self.source().copy(f, text.clone()),
                Operation::Field(field) if self.write_directly(f, field, lookup) => {
                    if f.has_failed() {
                        break;
                    }
                }
                Operation::Field(_) => break,
            }
            operations = rest;
        }
        operations
    }

    #[inline(never)]
    fn render_rest(
        &self,
        f: &mut Formatter,
        mut operations: &[Operation<BraceField>],
        lookup: &Lookup<'_>,
    ) -> Result<()> {
        let source = self.source();
        let mut engine = braces::Call::new(&source, lookup);
        while let [Operation::Field(field), rest @ ..] = operations {
            f.status().map_err(|error| error.at(field.range.clone()))?;
            f.push_lead(step::split(&field.step).0);
            engine.render_field(f, field.range.clone(), field.numbering.clone())?;
            operations = self.take_shortcuts(f, rest, lookup);
        }
        Ok(())
    }

    #[inline(always)]
    fn write_directly(&self, f: &mut Formatter, field: &BraceField, lookup: &Lookup<'_>) -> bool {
        let Some(scalar) = self.scalar(&field.argument, lookup) else { return false };
        let lead = step::split(&field.step).0;
        match field.shortcut {
            Shortcut::Plain => scalar.write_any_plain(f, lead),
            Shortcut::Repr => scalar.write_repr(f, lead),
            Shortcut::Spec { int, float, str } => {
                let suits = match scalar {
                    Scalar::Signed(_) | Scalar::Unsigned(_) => int,
                    Scalar::Double(_) => float,
                    Scalar::Utf8(_) | Scalar::Flexible(_) => str,
                    _ => false,
                };
                match &field.sizes {
                    _ if !suits => return false,
                    Some(sizes) => return self.write_sized(f, &field.step, scalar, sizes, lookup),
                    None => scalar.write_any(f, &field.step),
                }
            }
            Shortcut::None => return false,
        }
        true
    }

    #[inline(never)]
    fn write_sized(
        &self,
        f: &mut Formatter,
        step: &Step,
        scalar: &Scalar<'_>,
        sizes: &[Option<Argument>; 2],
        lookup: &Lookup<'_>,
    ) -> bool {
        let (lead, mut options) = step::split(step);
        for (argument, set) in sizes.iter().zip([Options::with_width, Options::with_precision]) {
            let Some(argument) = argument else { continue };
            match self.scalar(argument, lookup).and_then(|size| size.small_size()) {
                Some(size) => options = set(options, size),
                None => return false,
            }
        }
        scalar.write_any(f, &step::join(lead, options));
        true
    }

    #[inline(always)]
    fn scalar<'a>(&self, argument: &Argument, lookup: &Lookup<'a>) -> Option<&'a Scalar<'a>> {
        lookup.explicit(argument.key(&self.text))?.as_scalar()
    }

    #[inline(never)]
    fn render_otherwise(&self, f: &mut Formatter, lookup: &Lookup<'_>) -> Result<()> {
        if self.syntax == Syntax::Braces {
            return self.metered(f, |f| braces::render(f, &self.source(), lookup));
        }
        let keywords = Keywords(lookup.keywords);
        let operand = match (lookup.positional.unwrap_or(&[]), lookup.keywords, lookup.mappings) {
            (positional, [], []) => Operand::Tuple(positional),
            ([], _, []) => Operand::Value(Object::new(&keywords)),
            ([], [], [mapping]) => Operand::Value(*mapping),
            _ => {
                let message = "a % template takes positional arguments, keywords or one mapping, but no mixture";
                return Err(Error::new(ErrorKind::TypeError, message));
            }
        };
        self.render_percent(f, &operand)
    }

    #[inline(never)]
    pub(in crate::format) fn render_percent(
        &self,
        f: &mut Formatter,
        operand: &Operand<'_>,
    ) -> Result<()> {
        let Program::Percent(operations) = &self.program else {
            if self.syntax == Syntax::Percent {
                return self.metered(f, |f| percent::render(f, &self.source(), operand));
            }
            let message = "this template has braces; pass its arguments after a comma, not after %";
            return Err(Error::new(ErrorKind::TypeError, message));
        };
        let mut call = percent::Call::new(&*self.text, operand);
        self.metered(f, |f| {
            operations.iter().try_for_each(|operation| match operation {
                Operation::Text(text) => {
                    self.source().copy(f, text.clone());
                    Ok(())
                }
                Operation::Field((lead, directive)) => call.directive(f, lead, directive),
            })
        })?;
        call.finish()
    }

    #[inline(always)]
    fn metered(
        &self,
        f: &mut Formatter,
        write: impl FnOnce(&mut Formatter) -> Result<()>,
    ) -> Result<()> {
        if let Some(limit) = self.output_limit {
            f.set_limit(limit);
        }
        f.metered(write)
    }
}
