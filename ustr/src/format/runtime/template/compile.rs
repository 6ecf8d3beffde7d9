//! A template's text to a list of operations, in the form that a macro expansion has.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use ustr_syntax::name::Numbering;
use ustr_syntax::spec::{Class, Options, check, parse, size_slots};
use ustr_syntax::step::{self, Lead, NO_LEAD, Step};
use ustr_syntax::template::{Conversion, MAX_DEPTH, Piece, Pieces};
use ustr_syntax::{Fault, percent};

use super::Syntax;
use super::field::{Argument, Entry};
use crate::Result;
use crate::format::runtime::percent::malformed;
use crate::format::runtime::source::Source;

#[derive(Clone)]
pub(super) enum Program {
    Braces(Vec<Operation<BraceField>>),
    Percent(Vec<Operation<(Lead, percent::Directive)>>),
}

#[derive(Clone)]
pub(super) enum Operation<F> {
    /// Text that cannot be a lead.
    Text(Range<usize>),
    /// A field with the text before it.
    Field(F),
}

#[derive(Clone)]
pub(super) struct BraceField {
    pub(super) step: Step,
    pub(super) argument: Argument,
    pub(super) shortcut: Shortcut,
    /// The arguments that are the step's width and precision, if any is.
    pub(super) sizes: Option<Box<[Option<Argument>; 2]>>,
    /// What the engine needs where the shortcut does not apply.
    pub(super) range: Range<usize>,
    pub(super) numbering: Numbering,
}

/// How a built-in value can be written straight from the step.
#[derive(Clone, Copy)]
pub(super) enum Shortcut {
    Plain,
    Repr,
    /// The spec suits these classes.
    Spec {
        int: bool,
        float: bool,
        str: bool,
    },
    /// The field has a path, or some other conversion.
    None,
}

pub(super) fn compile(source: Source<'_>, syntax: Syntax) -> Result<(Program, Vec<Entry>)> {
    let mut fields = Vec::new();
    let program = match syntax {
        Syntax::Braces => Program::Braces(braces(source, &mut fields)?),
        Syntax::Percent => Program::Percent(percents(source, &mut fields)?),
    };
    Ok((program, fields))
}

/// Takes the text off the end of `operations`, if it can be the next field's lead.
fn take_lead<F>(source: Source<'_>, operations: &mut Vec<Operation<F>>) -> Lead {
    let Some(Operation::Text(text)) = operations.last() else { return NO_LEAD };
    step::lead(&source.text[text.clone()]).inspect(|_| drop(operations.pop())).unwrap_or(NO_LEAD)
}

fn braces(source: Source<'_>, fields: &mut Vec<Entry>) -> Result<Vec<Operation<BraceField>>> {
    let (mut operations, mut numbering) = (Vec::new(), Numbering::default());
    for piece in Pieces::new(source.text) {
        let field = match piece? {
            Piece::Text(text) => {
                operations.push(Operation::Text(text));
                continue;
            }
            Piece::Field(field) => field,
        };
        let (numbering_before, index) = (numbering.clone(), fields.len());
        list_fields(source.text, &field, &mut numbering, 1, fields)?;
        let entry = &fields[index];
        let (options, sizes) = match field.nested {
            true => sized_spec(source.text, field.spec.clone(), &fields[index + 1..]).unzip(),
            false => (parse(&source.text[field.spec.clone()]).ok(), None),
        };
        let suits = |class| options.is_some_and(|options| check(options, class).is_ok());
        let shortcut = match entry.conversion {
            _ if !entry.path.is_empty() || source.has_surrogates() => Shortcut::None,
            None | Some('s') if field.spec.is_empty() => Shortcut::Plain,
            Some('r') if field.spec.is_empty() => Shortcut::Repr,
            None => Shortcut::Spec {
                int: suits(Class::Int),
                float: suits(Class::Float),
                str: suits(Class::Str),
            },
            Some(_) => Shortcut::None,
        };
        let lead = take_lead(source, &mut operations);
        operations.push(Operation::Field(BraceField {
            step: step::join(&lead, options.unwrap_or(Options::EMPTY)),
            argument: entry.argument.clone(),
            shortcut,
            sizes: sizes.map(Box::new),
            range: field.range,
            numbering: numbering_before,
        }));
    }
    Ok(operations)
}

/// A spec whose nested `fields` are bare arguments that give only its width and its precision.
fn sized_spec(
    text: &str,
    spec: Range<usize>,
    fields: &[Entry],
) -> Option<(Options, [Option<Argument>; 2])> {
    let is_bare = |it: &Entry| it.path.is_empty() && it.conversion.is_none() && it.spec.is_empty();
    let parts = Pieces::within(text, spec).flatten().map(|piece| match piece {
        Piece::Text(range) => Some(&text[range]),
        Piece::Field(_) => None,
    });
    let (options, slots) = size_slots(parts).filter(|_| fields.iter().all(is_bare))?;
    let mut sizes = [None, None];
    for (slot, field) in slots.into_iter().zip(fields) {
        sizes[slot] = Some(field.argument.clone());
    }
    Some((options, sizes))
}

/// Lists a field and those nested in it, and finds each fault that needs no arguments.
fn list_fields(
    text: &str,
    field: &ustr_syntax::template::Field,
    numbering: &mut Numbering,
    depth: usize,
    fields: &mut Vec<Entry>,
) -> Result<()> {
    let (key, mut steps) = numbering.split(text, field.name.clone())?;
    let path = steps.rest();
    steps.try_for_each(|step| step.map(drop))?;
    let conversion = field.conversion()?.map(|conversion| match conversion {
        Conversion::Str => 's',
        Conversion::Repr => 'r',
        Conversion::Ascii => 'a',
    });
    let (range, argument) = (field.range.clone(), Argument::new(key, field.name.start));
    fields.push(Entry { range, argument, path, conversion, spec: field.spec.clone() });
    if field.nested && depth == MAX_DEPTH {
        return Err(Fault::TooDeep.at(field.spec.clone()).into());
    }
    for piece in Pieces::within(text, field.spec.clone()) {
        if let Piece::Field(nested) = piece? {
            list_fields(text, &nested, numbering, depth + 1, fields)?;
        }
    }
    Ok(())
}

fn percents(
    source: Source<'_>,
    fields: &mut Vec<Entry>,
) -> Result<Vec<Operation<(Lead, percent::Directive)>>> {
    let (mut operations, mut taken) = (Vec::new(), 0);
    for piece in percent::Pieces::new(source.text) {
        let directive = match piece {
            percent::Piece::Text(text) => {
                operations.push(Operation::Text(text));
                continue;
            }
            percent::Piece::Directive(directive) => directive,
        };
        if let Some(fault) = directive.fault {
            return Err(malformed(source.text, &directive, fault));
        }
        let Range { start, end } = directive.range;
        let spec = directive.key.as_ref().map_or(start + 1, |key| key.end + 1)..end;
        let stars = directive.stars.iter().filter(|&&is_star| is_star).map(|_| end..end);
        for spec in stars.chain([spec]) {
            let argument = directive.key.clone().map_or(Argument::Number(taken), Argument::Keyword);
            fields.push(Entry {
                range: start..end,
                argument,
                path: end..end,
                conversion: None,
                spec,
            });
            taken += 1;
        }
        let lead = take_lead(source, &mut operations);
        operations.push(Operation::Field((lead, directive)));
    }
    Ok(operations)
}
