//! Fields in braces. One that names an argument follows `str.format`, and any other is an f-string's.

use std::ops::Range;

use proc_macro2::Span;
use ustr_syntax::name::{self, Key, Numbering};
use ustr_syntax::template::{self, Conversion, MAX_DEPTH, Piece, Pieces};
use ustr_syntax::{Error, Fault};

use super::{Access, Context, Field, Part, Plan, Spec, expression, hints, push_text, spec};
use crate::diagnostic::Mistake;
use crate::parse::{Arguments, Literal};

pub(super) fn plan(
    template: &str,
    literal: &Literal,
    arguments: &Arguments,
    context: &Context,
) -> Result<Plan, Mistake> {
    let plan = Plan { used: vec![false; arguments.values.len()], ..Plan::default() };
    let numbering = Numbering::default();
    let mut reader = Reader { template, literal, arguments, context, numbering, fields: 0, plan };
    reader.plan.parts = reader.parts(0..template.len(), 1)?;
    Ok(reader.plan)
}

struct Reader<'a> {
    template: &'a str,
    literal: &'a Literal,
    arguments: &'a Arguments,
    context: &'a Context<'a>,
    numbering: Numbering,
    /// How many fields have been read, nested ones aside.
    fields: usize,
    plan: Plan,
}

impl From<Error> for Mistake {
    fn from(error: Error) -> Self {
        Mistake::new(error.fault, error.range, hints::for_template(error.fault))
    }
}

impl Reader<'_> {
    fn parts(&mut self, range: Range<usize>, depth: usize) -> Result<Vec<Part>, Mistake> {
        let (mut parts, mut pieces) = (Vec::new(), Pieces::within(self.template, range));
        while let Some(piece) = pieces.next_with(|text, start| self.name_end(text, start)) {
            match piece? {
                Piece::Text(text) => push_text(&mut parts, &self.template[text]),
                Piece::Field(field) => self.field(&field, depth, &mut parts)?,
            }
        }
        Ok(parts)
    }

    fn name_end(&self, text: &str, start: usize) -> Result<usize, Mistake> {
        if self.names_argument(&text[start..]) {
            Ok(template::name_end(text, start)?)
        } else {
            expression::end(text, start)
        }
    }

    /// Whether the field that `text` is the inside of is `str.format`'s.
    fn names_argument(&self, text: &str) -> bool {
        let (head, rest) =
            text.split_at(text.find(['.', '[', '!', ':', '{', '}']).unwrap_or(text.len()));
        let has_positional = self.arguments.positional_count() > 0;
        match name::read_key(head, 0..head.len()) {
            // With nothing to number, `{[1, 2]}`, `{!done}` and `{1.5}` are expressions.
            Ok(Key::Text("")) if rest.starts_with('[') => has_positional,
            Ok(Key::Text("")) if rest.starts_with('!') => {
                has_positional
                    || matches!(rest.as_bytes(), [_, b's' | b'r' | b'a', b':' | b'}', ..])
            }
            Ok(Key::Text(keyword)) => {
                keyword.is_empty() || self.arguments.keyword(keyword).is_some()
            }
            _ => has_positional || !matches!(rest.as_bytes(), [b'.', b'0'..=b'9', ..]),
        }
    }

    fn field(
        &mut self,
        field: &template::Field,
        depth: usize,
        parts: &mut Vec<Part>,
    ) -> Result<(), Mistake> {
        self.fields += usize::from(depth == 1);
        let mut max_depth = MAX_DEPTH;
        let mut default_conversion = None;
        let (value, path) = if self.names_argument(&self.template[field.name.start..]) {
            self.argument(field)?
        } else {
            // An f-string nests one level deeper than `str.format`.
            max_depth += 1;
            let name = &self.template[field.name.clone()];
            // As a spec, ` 1` would be a sign and a width, which no string takes.
            if let [b' ', next, ..] = self.template.as_bytes()[field.spec.clone()]
                && !b"<>^".contains(&next)
                && name.trim_start().starts_with(['"', '\''])
                && name.trim_end().ends_with(['"', '\''])
            {
                let (message, help) = (
                    "this looks like JSON, but braces make a field",
                    "write `{{` and `}}` for literal braces",
                );
                return Err(Mistake::new(message, field.range.start..field.spec.start, help));
            }
            let mut source = field.name.clone();
            if let Some(before_equals) = name.trim_end().strip_suffix('=') {
                push_text(parts, name);
                source.end = source.start + before_equals.len();
                let has_spec = self.template[field.name.end..].starts_with(':');
                default_conversion = (!has_spec).then_some(Conversion::Repr);
            }
            (self.capture(source, field)?, Vec::new())
        };
        let conversion = field.conversion()?.or(default_conversion);
        let spec = if field.nested {
            if depth >= max_depth {
                return Err(Fault::TooDeep.at(field.spec.clone()).into());
            }
            spec::nested(self.parts(field.spec.clone(), depth + 1)?, self.literal, field)
        } else {
            spec::constant(self.literal, field.spec.clone(), Some(field))
        };
        self.plan.allowance = self.plan.allowance.saturating_add(spec.allowance());
        let (range, number) = (field.range.clone(), self.fields);
        parts.push(Part::Field(Box::new(Field { range, number, value, path, conversion, spec })));
        Ok(())
    }

    fn argument(&mut self, field: &template::Field) -> Result<(usize, Vec<Access>), Mistake> {
        let (key, mut steps) = self.numbering.split(self.template, field.name.clone())?;
        let given = self.arguments.positional_count();
        let value = match key {
            Key::Text(keyword) => self.arguments.keyword(keyword).expect("the field names it"),
            Key::Number(index) if index < given as u64 => index as usize,
            Key::Number(index) => {
                return Err(Mistake::new(
                    format!("Replacement index {index} out of range for positional args tuple"),
                    field.range.clone(),
                    hints::for_missing_argument(index, self.arguments),
                ));
            }
        };
        self.plan.used[value] = true;
        let span = self.literal.span_at(field.range.start);
        let mut path = Vec::new();
        while let (start, Some(step)) = (steps.rest().start, steps.next()) {
            path.push(access(step?, start..steps.rest().start, span)?);
        }
        Ok((value, path))
    }

    fn capture(&mut self, source: Range<usize>, field: &template::Field) -> Result<usize, Mistake> {
        let scope = expression::Scope {
            context: self.context,
            span: self.literal.span_at(source.start),
            field: field.range.clone(),
            has_arguments: !self.arguments.values.is_empty(),
        };
        let (value, exits) = expression::read(self.template, source, &scope)?;
        self.plan.exits |= exits;
        self.plan.captures.push(value);
        Ok(self.arguments.values.len() + self.plan.captures.len() - 1)
    }
}

fn access(step: name::Access, range: Range<usize>, span: Span) -> Result<Access, Mistake> {
    match step {
        name::Access::Item(Key::Number(number)) => Ok(Access::Number(number as i64)),
        name::Access::Item(Key::Text(key)) => Ok(Access::Key(key.into())),
        name::Access::Attribute(name) => match expression::member(name, span) {
            Some(member) => Ok(Access::Member(member)),
            None => Err(Mistake::new(
                format!("object has no attribute '{name}'"),
                range,
                hints::for_attribute(name),
            )),
        },
    }
}

impl Spec {
    /// How much padding and how many zeros the constant part can ask for, if the budget would see it.
    pub(crate) fn allowance(&self) -> usize {
        let (Spec::Constant { options: Some(options), .. }
        | Spec::Sized { options, .. }
        | Spec::Percent { options, .. }) = self
        else {
            return 0;
        };
        let fill_len = char::from_u32(options.fill()).map_or(3, char::len_utf8);
        let bytes = options
            .width()
            .saturating_mul(fill_len)
            .saturating_add(options.precision().unwrap_or(0));
        if bytes > ustr_syntax::step::FREE_PADDING { bytes } else { 0 }
    }
}
