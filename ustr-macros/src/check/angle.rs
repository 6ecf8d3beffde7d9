//! The spelling `"<> scored <:.1f>%"`.
//!
//! It applies only to a literal with no braces whose angle fields use up all of
//! its arguments, which would otherwise be an error.

use ustr_syntax::name::{Key, Numbering};
use ustr_syntax::spec;
use ustr_syntax::template::{Piece, Pieces};

use super::spec::is_standard;
use crate::parse::Arguments;

/// The same template with braces, and so the same offsets.
pub(super) fn to_braces(template: &str, arguments: &Arguments) -> Option<String> {
    if arguments.values.is_empty() || template.contains(['{', '}']) {
        return None;
    }
    let mut braced = template.to_owned();
    let (mut numbering, mut unused) = (Numbering::default(), vec![true; arguments.values.len()]);
    let mut at = 0;
    while let Some(open) = template[at..].find('<').map(|offset| at + offset) {
        at = open + 1;
        let Some(len) = field_len(&template[at..]) else { continue };
        let field = format!("{{{}}}", &template[at..at + len]);
        let Some(Ok(Piece::Field(parsed))) = Pieces::new(&field).next() else { continue };
        // Anything that names no argument, such as `<b>`, is text.
        let mut numbered = numbering.clone();
        let argument = match numbered.split(&field, parsed.name) {
            Ok((Key::Number(n), _)) if n < arguments.positional_count() as u64 => Some(n as usize),
            Ok((Key::Text(keyword), _)) => arguments.keyword(keyword),
            _ => None,
        };
        // But `<>` and `<:spec>` are fields even so, and lack their argument.
        if argument.is_some()
            || field == "{}"
            || field.strip_prefix("{:").is_some_and(|spec| is_standard(&spec[..spec.len() - 1]))
        {
            argument.into_iter().for_each(|argument| unused[argument] = false);
            (numbering, at) = (numbered, at + len + 1);
            braced.replace_range(open..at, &field);
        }
    }
    (!unused.contains(&true)).then_some(braced)
}

/// The length of the field that `text` starts with.
fn field_len(text: &str) -> Option<usize> {
    let mut closers = text.match_indices('>').map(|(at, _)| at);
    let first = closers.next()?;
    let Some((name, short)) = text[..first].split_once(':') else { return Some(first) };
    // A `>` is an alignment if more of a spec follows it. Where the spec makes
    // sense without, as in `<:d> x>`, that has to include a width.
    let is_complete = !short.is_empty() && is_standard(short);
    let is_aligned = |&len: &usize| {
        let long = &text[name.len() + 1..len];
        let has_width = spec::parse(long).is_ok_and(|options| options.width() > 0);
        is_standard(long) && !long.ends_with('>') && (has_width || !is_complete)
    };
    Some(closers.take(2).find(is_aligned).unwrap_or(first))
}
