//! Judges a field's spec against every kind, since the macro cannot see the value's type.

use std::ops::Range;

use ustr_syntax::spec::{Class, Options, SpecFault, check, parse};
use ustr_syntax::template;

use super::{KindFaults, Part, Refusal, Spec, Verdicts, hints};
use crate::diagnostic::caret;
use crate::parse::Literal;

/// A spec with no nested fields. `spec!` has no `field` around it.
pub(crate) fn constant(
    literal: &Literal,
    range: Range<usize>,
    field: Option<&template::Field>,
) -> Spec {
    let text = &literal.text[range.clone()];
    if text.is_empty() {
        return Spec::Empty;
    }
    let parsed = parse(text);
    let verdicts = verdicts(parsed, text, literal, range, field);
    Spec::Constant { text: text.into(), options: parsed.ok(), verdicts }
}

/// A spec that holds fields or doubled braces.
pub(super) fn nested(parts: Vec<Part>, literal: &Literal, field: &template::Field) -> Spec {
    let source = &literal.text[field.spec.clone()];
    let judge = |parsed| verdicts(parsed, source, literal, field.spec.clone(), Some(field));
    if let [Part::Text(text)] = &parts[..] {
        return Spec::Constant {
            text: text.clone(),
            options: parse(text).ok(),
            verdicts: judge(parse(text)),
        };
    }
    let otherwise = match certain_fault(&parts) {
        Some(fault) => judge(Err(fault)),
        None => certain_verdicts(&parts),
    };
    let Some((options, slots)) = size_slots(&parts) else {
        return Spec::Nested { parts, verdicts: otherwise };
    };
    let if_ints = judge(Ok(options));
    let (mut text, mut sizes) = (<[String; 3]>::default(), Box::new([None, None]));
    let (mut slots, mut next_text) = (slots.into_iter(), 0);
    for part in parts {
        match part {
            Part::Text(piece) => text[next_text] = piece,
            Part::Field(size) => {
                let slot = slots.next().expect("each field has a slot");
                (sizes[slot], next_text) = (Some(*size), slot + 1);
            }
        }
    }
    let options = if sizes[0].is_some() { options.with_width(0) } else { options };
    let options = if sizes[1].is_some() { options.with_precision(0) } else { options };
    Spec::Sized { text, options, sizes, if_ints, otherwise }
}

fn size_slots(parts: &[Part]) -> Option<(Options, Vec<usize>)> {
    let parts = parts.iter().map(|part| match part {
        Part::Text(piece) => Some(Some(&piece[..])),
        Part::Field(field) => matches!(field.spec, Spec::Empty).then_some(None),
    });
    ustr_syntax::spec::size_slots(parts.collect::<Option<Vec<_>>>()?)
}

/// A fault of the text at either end, which no value of the nested fields can mend.
fn certain_fault(parts: &[Part]) -> Option<SpecFault> {
    let always_fails = |specs: [String; 3]| specs.iter().all(|spec| parse(spec).is_err());
    let at_start = matches!(parts.first(), Some(Part::Text(text))
        if always_fails(["", "<", "1"].map(|after| format!("{text}{after}"))));
    let at_end = matches!(parts.last(), Some(Part::Text(text))
        if always_fails(["", " ", "."].map(|before| format!("{before}{text}"))));
    (at_start || at_end).then_some(SpecFault::Invalid { from: 0 })
}

/// What is known of a spec whose nested fields may print anything: its code, and that it is not empty.
fn certain_verdicts(parts: &[Part]) -> Verdicts {
    let code = match parts.last() {
        Some(Part::Text(text)) => text.chars().next_back().filter(|&c| hints::CODES.contains(c)),
        _ => None,
    };
    let faults = match code.map(|code| parse(code.encode_utf8(&mut [0; 4]))) {
        Some(parsed) => kind_faults(parsed),
        None => {
            let has_text = parts.iter().any(|part| matches!(part, Part::Text(_)));
            [None, None, None, None, has_text.then_some(SpecFault::Unsupported)]
        }
    };
    Verdicts::Standard { code: code.unwrap_or('s'), faults }
}

fn kind_faults(parsed: Result<Options, SpecFault>) -> KindFaults {
    let [int, float, str, opaque] = [Class::Int, Class::Float, Class::Str, Class::Opaque]
        .map(|class| parsed.and_then(|options| check(options, class)).err());
    [int, float, str, opaque, Some(SpecFault::Unsupported)]
}

/// Whether any built-in type takes the spec, if its nested fields are numbers.
pub(super) fn is_standard(spec: &str) -> bool {
    let sized: String = hints::units(spec)
        .map(|unit| if unit.len() > 1 && unit.starts_with('{') { "1" } else { unit })
        .collect();
    kind_faults(parse(&sized))[..3].contains(&None)
}

fn verdicts(
    parsed: Result<Options, SpecFault>,
    text: &str,
    literal: &Literal,
    range: Range<usize>,
    field: Option<&template::Field>,
) -> Verdicts {
    let faults = kind_faults(parsed);
    let [Some(int), Some(float), Some(str), _, Some(object)] = faults else {
        return Verdicts::Standard { code: text.chars().next_back().unwrap_or('s'), faults };
    };
    // The caret goes under what the parser could not read, or else under the whole spec.
    let start = match int {
        SpecFault::Invalid { from } if literal.text[range.clone()] == *text => range.start + from,
        _ => range.start,
    };
    let name = field.map(|field| &literal.text[field.name.clone()]);
    let (picture, help) = (caret(literal, start..range.end), hints::for_spec(text, name, int));
    let messages = [int, float, str, str, object].map(|fault| {
        const TYPE: &str = "\0type\0";
        let message = format!("{}\n{picture}\nhelp: {help}", fault.message(text, TYPE));
        message.replace('{', "{{").replace('}', "}}").replace(TYPE, "{T}")
    });
    Verdicts::Custom(Refusal { messages })
}
