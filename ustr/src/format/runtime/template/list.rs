//! Lists the fields of a template, and finds each fault that needs no arguments.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use ustr_syntax::name::Numbering;
use ustr_syntax::template::{self, Conversion, MAX_DEPTH, Piece, Pieces};
use ustr_syntax::{Fault, percent};

use super::Syntax;
use super::field::{Argument, Entry};
use crate::Result;
use crate::format::runtime::percent::malformed;

/// For each piece of the template, its uses of arguments or its fault.
pub(super) fn entries(
    text: &str,
    syntax: Syntax,
) -> Box<dyn Iterator<Item = Result<Vec<Entry>>> + Send + '_> {
    let (mut numbering, mut taken) = (Numbering::default(), 0);
    match syntax {
        Syntax::Braces => Box::new(Pieces::new(text).map(move |piece| match piece? {
            Piece::Text(_) => Ok(Vec::new()),
            Piece::Field(field) => of_field(text, &field, &mut numbering, 1),
        })),
        Syntax::Percent => Box::new(percent::Pieces::new(text).map(move |piece| match piece {
            percent::Piece::Text(_) => Ok(Vec::new()),
            percent::Piece::Directive(directive) => of_directive(text, &directive, &mut taken),
        })),
    }
}

/// A field, and then those that are nested in it.
pub(super) fn of_field(
    text: &str,
    field: &template::Field,
    numbering: &mut Numbering,
    depth: usize,
) -> Result<Vec<Entry>> {
    let (key, mut steps) = numbering.split(text, field.name.clone())?;
    let path = steps.rest();
    steps.try_for_each(|step| step.map(drop))?;
    let conversion = field.conversion()?.map(|conversion| match conversion {
        Conversion::Str => 's',
        Conversion::Repr => 'r',
        Conversion::Ascii => 'a',
    });
    if field.nested && depth == MAX_DEPTH {
        return Err(Fault::TooDeep.at(field.spec.clone()).into());
    }
    let (range, argument) = (field.range.clone(), Argument::new(key, field.name.start));
    let mut entries =
        alloc::vec![Entry { range, argument, path, conversion, spec: field.spec.clone() }];
    for piece in Pieces::within(text, field.spec.clone()) {
        if let Piece::Field(nested) = piece? {
            entries.extend(of_field(text, &nested, numbering, depth + 1)?);
        }
    }
    Ok(entries)
}

/// Each `*` of a directive, and then its value.
fn of_directive(text: &str, directive: &percent::Directive, taken: &mut u64) -> Result<Vec<Entry>> {
    if let Some(fault) = directive.fault {
        return Err(malformed(text, directive, fault));
    }
    let Range { start, end } = directive.range;
    let spec = directive.key.as_ref().map_or(start + 1, |key| key.end + 1)..end;
    let stars = directive.stars.iter().filter(|&&is_star| is_star).map(|_| end..end);
    let entry = |spec| {
        let argument = directive.key.clone().map_or(Argument::Number(*taken), Argument::Keyword);
        *taken += 1;
        Entry { range: start..end, argument, path: end..end, conversion: None, spec }
    };
    Ok(stars.chain([spec]).map(entry).collect())
}
