//! The spelling `"<> scored <:.1f>%"`.
//!
//! It applies only to a literal with no braces whose angle fields use up all of
//! its arguments, which would otherwise be an error.

use ustr_syntax::name::{Key, Numbering};
use ustr_syntax::spec;
use ustr_syntax::template::{Piece, Pieces};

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
        if let Some(argument) = argument {
            (unused[argument], numbering, at) = (false, numbered, at + len + 1);
            braced.replace_range(open..at, &field);
        }
    }
    (!unused.contains(&true)).then_some(braced)
}

/// The length of the field that `text` starts with. A `>` with a width after it is an alignment.
fn field_len(text: &str) -> Option<usize> {
    let has_width = |len: usize| {
        let spec = text[..len].split_once(':').map(|(_, spec)| spec::parse(spec));
        matches!(spec, Some(Ok(options)) if options.width() > 0)
    };
    let mut closers = text.match_indices('>').map(|(at, _)| at);
    let first = closers.next()?;
    let in_spec = text[..first].contains(':');
    Some(closers.take(2).find(|&len| in_spec && has_width(len)).unwrap_or(first))
}
