//! Runs a parsed template. What has no shortcut goes to the engine that parses as it goes.

use ustr_syntax::step;

use super::Template;
use super::compile::{BraceField, Operation, Program, Shortcut};
use crate::format::percent::Keywords;
use crate::format::runtime::{Lookup, Operand, braces, percent};
use crate::format::scalar::Scalar;
use crate::format::{Formatter, Object, PyFormat};
use crate::{Error, ErrorKind, Result};

impl Template {
    /// A `%` template takes the positional arguments as its tuple, or the others as its mapping.
    #[inline(never)]
    pub(in crate::format) fn render(&self, f: &mut Formatter, lookup: Lookup<'_>) -> Result<()> {
        let Program::Braces(operations) = &self.program else {
            return self.render_as_percent(f, lookup);
        };
        let mut engine = None;
        self.run(
            f,
            operations,
            #[inline(always)]
            |f, field| {
                let value = lookup.explicit(field.argument.key(&self.text));
                if value
                    .and_then(Object::scalar)
                    .is_some_and(|scalar| write_directly(f, field, scalar))
                {
                    return f.status().map_err(|error| error.at(field.range.clone()));
                }
                let engine = engine.get_or_insert_with(|| braces::Call::new(self.source(), lookup));
                f.push_lead(step::split(&field.step).0);
                engine.render_field(f, field.range.clone(), field.numbering.clone())
            },
        )
    }

    fn render_as_percent(&self, f: &mut Formatter, lookup: Lookup<'_>) -> Result<()> {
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
        self.render_percent(f, operand)
    }

    #[inline(never)]
    pub(in crate::format) fn render_percent(
        &self,
        f: &mut Formatter,
        operand: Operand<'_>,
    ) -> Result<()> {
        let Program::Percent(operations) = &self.program else {
            let message = "this template has braces; pass its arguments after a comma, not after %";
            return Err(Error::new(ErrorKind::TypeError, message));
        };
        let mut call = percent::Call::new(&self.text, operand);
        self.run(
            f,
            operations,
            #[inline(always)]
            |f, (lead, directive)| call.directive(f, lead, directive),
        )?;
        call.finish()
    }

    #[inline(always)]
    fn run<F>(
        &self,
        f: &mut Formatter,
        operations: &[Operation<F>],
        mut write_field: impl FnMut(&mut Formatter, &F) -> Result<()>,
    ) -> Result<()> {
        if let Some(limit) = self.output_limit {
            f.set_limit(limit);
        }
        f.metered(
            #[inline(always)]
            |f| {
                for operation in operations {
                    match operation {
                        Operation::Text(text) => self.source().copy(f, text.clone()),
                        Operation::Field(field) => write_field(f, field)?,
                    }
                }
                Ok(())
            },
        )
    }
}

#[inline(always)]
fn write_directly(f: &mut Formatter, field: &BraceField, scalar: Scalar<'_>) -> bool {
    let lead = step::split(&field.step).0;
    match (field.shortcut, scalar) {
        (Shortcut::Plain, _) => scalar.write_plain(f, lead),
        (Shortcut::Repr, _) => scalar.write_repr(f, lead),
        (Shortcut::Spec { int: true, .. }, Scalar::Signed(_) | Scalar::Unsigned(_))
        | (Shortcut::Spec { float: true, .. }, Scalar::Double(_))
        | (Shortcut::Spec { str: true, .. }, Scalar::Utf8(_) | Scalar::Flexible(_)) => {
            scalar.write(f, &field.step)
        }
        _ => return false,
    }
    true
}
