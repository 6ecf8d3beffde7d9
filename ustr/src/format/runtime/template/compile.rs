//! A template's text to a list of operations, in the form that a macro expansion has.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use ustr_syntax::name::Numbering;
use ustr_syntax::percent;
use ustr_syntax::spec::{Class, Options, check, parse, size_slots};
use ustr_syntax::step::{self, Lead, NO_LEAD, Step};
use ustr_syntax::template::{Piece, Pieces};

use super::field::{Argument, Entry};
use super::{Syntax, list};
use crate::Result;
use crate::format::runtime::source::Source;

#[derive(Clone)]
pub(super) enum Program {
    Braces(Vec<Operation<BraceField>>),
    Percent(Vec<Operation<(Lead, percent::Directive)>>),
    /// The template is valid, and is parsed on every call.
    Long,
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

/// Operations can take fifty times the room of their text. Past this length, reading them
/// back from memory is no faster than parsing again.
const MAX_COMPILED: usize = 1 << 18;

pub(super) fn compile(source: Source<'_>, syntax: Syntax) -> Result<Program> {
    list::entries(source.text, syntax).try_for_each(|entries| entries.map(drop))?;
    Ok(match syntax {
        _ if source.text.len() > MAX_COMPILED => Program::Long,
        Syntax::Braces => Program::Braces(braces(source)?),
        Syntax::Percent => Program::Percent(percents(source)),
    })
}

/// Takes the text off the end of `operations`, if it can be the next field's lead.
fn take_lead<F>(source: Source<'_>, operations: &mut Vec<Operation<F>>) -> Lead {
    let Some(Operation::Text(text)) = operations.last() else { return NO_LEAD };
    step::lead(&source.text[text.clone()]).inspect(|_| drop(operations.pop())).unwrap_or(NO_LEAD)
}

fn braces(source: Source<'_>) -> Result<Vec<Operation<BraceField>>> {
    let (mut operations, mut numbering) = (Vec::new(), Numbering::default());
    for piece in Pieces::new(source.text) {
        let field = match piece? {
            Piece::Text(text) => {
                operations.push(Operation::Text(text));
                continue;
            }
            Piece::Field(field) => field,
        };
        let numbering_before = numbering.clone();
        let entries = list::of_field(source.text, &field, &mut numbering, 1)?;
        let entry = &entries[0];
        let (options, sizes) = match field.nested {
            true => sized_spec(source.text, field.spec.clone(), &entries[1..]).unzip(),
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

fn percents(source: Source<'_>) -> Vec<Operation<(Lead, percent::Directive)>> {
    let mut operations = Vec::new();
    for piece in percent::Pieces::new(source.text) {
        let operation = match piece {
            percent::Piece::Text(text) => Operation::Text(text),
            percent::Piece::Directive(directive) => {
                Operation::Field((take_lead(source, &mut operations), directive))
            }
        };
        operations.push(operation);
    }
    operations
}
