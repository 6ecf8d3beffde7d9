//! A literal before `%`.

use std::ops::Range;

use ustr_syntax::percent::{Dialect, Directive, Fault, Piece, Pieces, too_few, too_many};
use ustr_syntax::template::Conversion;

use super::{Access, Field, Label, Part, Plan, Spec, push_text};
use crate::diagnostic::Mistake;
use crate::parse::{Arguments, Literal, Operand, narrow, widen};

pub(crate) fn plan(
    literal: &Literal,
    arguments: &Arguments,
    operand: Operand,
) -> syn::Result<Plan> {
    let (dialect, used) = (literal.dialect, vec![false; arguments.values.len()]);
    let plan = Plan { dialect, used, ..Plan::default() };
    let bytes = narrow(&literal.text);
    let pieces = match dialect {
        Dialect::Text => Pieces::new(&literal.text),
        Dialect::Bytes => Pieces::of_bytes(&bytes),
    };
    let mut reader = Reader {
        template: &literal.text,
        bytes: &bytes,
        arguments,
        operand,
        taken: 0,
        fields: 0,
        has_keys: false,
        plan,
    };
    for piece in pieces {
        match piece {
            Piece::Text(text) => {
                let text = reader.text(text);
                push_text(&mut reader.plan.parts, &text);
            }
            Piece::Directive(directive) => {
                reader.directive(&directive).map_err(|mistake| mistake.into_error(literal))?
            }
        }
    }
    reader.finish()
}

struct Reader<'a> {
    template: &'a str,
    /// The template, if it is bytes.
    bytes: &'a [u8],
    arguments: &'a Arguments,
    operand: Operand,
    /// How many positional arguments the directives have taken.
    taken: usize,
    fields: usize,
    has_keys: bool,
    plan: Plan,
}

impl Reader<'_> {
    fn text(&self, range: Range<usize>) -> String {
        match self.plan.dialect {
            Dialect::Text => self.template[range].into(),
            Dialect::Bytes => widen(&self.bytes[range]),
        }
    }

    fn directive(&mut self, directive: &Directive) -> Result<(), Mistake> {
        let range = directive.range.clone();
        self.fields += 1;
        // A malformed directive is the likelier mistake than a count that it has upset.
        if let Some(fault) = directive.fault {
            let is_printable = |c: char| !c.is_control() && !c.is_whitespace();
            let message = match self.plan.dialect {
                Dialect::Text => fault.message(self.template, range.clone(), is_printable),
                Dialect::Bytes => fault.message_for_bytes(self.bytes, range.clone()),
            };
            return Err(Mistake::new(message, range, help(fault, self.plan.dialect)));
        }
        let mut stars = Box::new([None, None]);
        for (star, _) in stars.iter_mut().zip(directive.stars).filter(|&(_, is_star)| is_star) {
            *star = Some(self.take(range.clone())?);
        }
        let (label, mut field) = match &directive.key {
            Some(key) => self.keyed(&self.text(key.clone()), range)?,
            None => self.take(range)?,
        };
        let Directive { options, code, .. } = *directive;
        field.conversion = match code {
            b's' => Some(Conversion::Str),
            b'r' => Some(Conversion::Repr),
            b'a' => Some(Conversion::Ascii),
            _ => None,
        };
        let is_bare =
            options.width() == 0 && options.precision().is_none() && directive.stars == [false; 2];
        if field.conversion.is_none() || !is_bare {
            field.spec = Spec::Percent { options, code, label, stars };
        }
        self.plan.allowance = self.plan.allowance.saturating_add(field.spec.allowance());
        self.plan.parts.push(Part::Field(Box::new(field)));
        Ok(())
    }

    fn field(&mut self, value: usize, path: Vec<Access>, range: Range<usize>) -> Field {
        self.plan.used[value] = true;
        Field { range, number: self.fields, value, path, conversion: None, spec: Spec::Empty }
    }

    fn take(&mut self, range: Range<usize>) -> Result<(Label, Field), Mistake> {
        let (index, given) = (self.taken, self.arguments.values.len());
        self.taken += 1;
        let label = Label::Number(self.taken);
        match self.operand {
            Operand::Tuple if index < given => Ok((label, self.field(index, Vec::new(), range))),
            Operand::Tuple => Err(Mistake::new(
                too_few(given),
                range,
                "add an argument to the tuple, or write `%%` for a percent sign",
            )),
            Operand::Value => Ok((label, self.field(0, vec![Access::Number(index as i64)], range))),
            Operand::Dict => Err(Mistake::new(
                "format requires a parenthesised mapping key",
                range,
                "name one of the dict's keys, as in `%(key)s`",
            )),
        }
    }

    fn keyed(&mut self, key: &str, range: Range<usize>) -> Result<(Label, Field), Mistake> {
        self.has_keys = true;
        let (prefix, shown) = match self.plan.dialect {
            Dialect::Text => ("", key.into()),
            Dialect::Bytes => ("b", narrow(key).escape_ascii().to_string()),
        };
        let written = if prefix.is_empty() { format!("{key:?}") } else { format!("b\"{shown}\"") };
        let given =
            self.arguments.keyword(key).filter(|_| self.arguments.keys == self.plan.dialect);
        let field = match (self.operand, given) {
            (Operand::Value, _) if self.taken > 1 => {
                return Err(Mistake::new(too_few(1), range, "give every directive a key, or none"));
            }
            (Operand::Value, _) => self.field(0, vec![Access::Entry(key.into())], range),
            (Operand::Dict, Some(value)) => self.field(value, Vec::new(), range),
            (Operand::Dict, None) => {
                return Err(Mistake::new(
                    format!("KeyError: {prefix}'{shown}'"),
                    range,
                    format!("add `{written}: value` to the dict"),
                ));
            }
            (Operand::Tuple, _) => {
                let help =
                    format!("pass a map or a derived struct, or write `% {{{written}: value}}`");
                return Err(Mistake::new("format requires a mapping, not tuple", range, help));
            }
        };
        Ok((Label::Key(key.into()), field))
    }

    fn finish(mut self) -> syn::Result<Plan> {
        if let Some(unused) = self.plan.used.iter().position(|&used| !used) {
            let message = match self.operand {
                Operand::Dict => {
                    "this entry is never used\nhelp: add a `%(key)s` for it, or remove it".into()
                }
                _ if self.template.contains('{')
                    && self.fields == 0
                    && self.plan.dialect == Dialect::Text =>
                {
                    format!(
                        "{}\nhelp: fields in braces take their arguments after a comma",
                        too_many(0, self.plan.used.len(), self.plan.dialect)
                    )
                }
                _ => format!(
                    "{}\nhelp: add a directive for it, or remove it",
                    too_many(self.taken, self.plan.used.len(), self.plan.dialect)
                ),
            };
            return Err(self.arguments.values[unused].error(message));
        }
        if self.operand == Operand::Value && !self.has_keys {
            self.plan.spread = Some(self.taken);
        }
        // The only argument is the operand itself, or what `spread` leaves of it.
        let first = self
            .plan
            .parts
            .iter_mut()
            .find_map(|part| if let Part::Field(field) = part { Some(field) } else { None });
        if let Some(field) = first.filter(|_| self.operand == Operand::Value && self.taken == 1) {
            field.path.clear();
            if let Spec::Percent { label, .. } = &mut field.spec {
                *label = Label::Only;
            }
        }
        Ok(self.plan)
    }
}

fn help(fault: Fault, dialect: Dialect) -> &'static str {
    match fault {
        Fault::UnclosedKey => "close the key with `)`, or write `%%` for a percent sign",
        Fault::MissingKey => "give every directive a key, or none",
        Fault::StarWithKey => "write the size as a number, or pass a tuple",
        Fault::WidthTooBig | Fault::PrecisionTooBig => "use a smaller number",
        Fault::Stray => "write `%%` for a percent sign",
        Fault::UnknownCode if dialect == Dialect::Bytes => {
            "the codes are `b s r a d i u o x X e E f F g G c`; write `%%` for a percent sign"
        }
        Fault::UnknownCode => {
            "the codes are `s r a d i u o x X e E f F g G c`; write `%%` for a percent sign"
        }
    }
}
