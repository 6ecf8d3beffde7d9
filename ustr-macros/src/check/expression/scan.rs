//! An expression as text: where it ends, and the spellings that the Rust lexer would misread.

use std::ops::Range;

use ustr_syntax::Fault;

use crate::diagnostic::Mistake;

/// A quoted string, or any one character outside of one.
struct Unit<'a> {
    start: usize,
    text: &'a str,
    /// Whether what came before could end an operand, which makes an operator here binary.
    after_operand: bool,
}

fn units(template: &str, mut at: usize) -> impl Iterator<Item = Result<Unit<'_>, Mistake>> {
    let mut after_operand = false;
    std::iter::from_fn(move || {
        let (start, first) = (at, template[at..].chars().next()?);
        let len = match first {
            '\'' | '"' => quoted_len(&template[start..], first),
            _ => Some(first.len_utf8()),
        };
        at = len.map_or(template.len(), |len| start + len);
        if len.is_none() {
            let help = "close the quote, or write `{{` for a literal brace";
            return Some(Err(Mistake::new("unterminated string literal", start..at, help)));
        }
        let unit = Unit { start, text: &template[start..at], after_operand };
        if !first.is_whitespace() {
            after_operand = first.is_alphanumeric() || "_)]}?'\"".contains(first);
        }
        Some(Ok(unit))
    })
}

fn quoted_len(text: &str, quote: char) -> Option<usize> {
    let mut escaped = false;
    let closes = |&(_, c): &(usize, char)| {
        let closes = c == quote && !escaped;
        escaped = c == '\\' && !escaped;
        closes
    };
    text.char_indices().skip(1).find(closes).map(|(at, _)| at + 1)
}

/// Finds the `!`, `:` or `}` that ends the expression at `start`.
pub(in crate::check) fn end(template: &str, start: usize) -> Result<usize, Mistake> {
    let (mut depth, mut path_end) = (0usize, 0);
    for unit in units(template, start) {
        let Unit { start: at, text, after_operand } = unit?;
        let (before, after) = (template[..at].trim_end(), &template[at + text.len()..]);
        match text {
            "}" if depth == 0 => return Ok(at),
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            _ if depth > 0 || at < path_end => {}
            ":" if after.strip_prefix(':').is_some_and(continues_path) => path_end = at + 2,
            ":" => return Ok(at),
            // Otherwise it is `!=`, a macro call or a negation.
            "!" if after_operand && !after.starts_with(['=', '(', '[', '{']) => return Ok(at),
            "!" if before.ends_with('=')
                && !before[..before.len() - 1].ends_with(['=', '!', '<', '>']) =>
            {
                return Ok(at);
            }
            _ => {}
        }
    }
    Err(Fault::UnclosedField.at(start - 1..template.len()).into())
}

/// Whether `::` before `text` is Rust's, and not a colon and then a spec whose fill is a colon.
fn continues_path(text: &str) -> bool {
    let starts_name = |text: &str| text.starts_with(|c: char| c.is_alphabetic() || c == '_');
    match text.strip_prefix('<') {
        Some(rest) => rest.split('}').next().is_some_and(|spec| spec.contains('>')),
        None => starts_name(text),
    }
}

/// The expression with Rust's quotes. It refuses the operators that Rust would read as something else.
pub(super) fn to_rust(template: &str, range: Range<usize>) -> Result<String, Mistake> {
    let mut rust = String::new();
    for unit in units(&template[..range.end], range.start) {
        let Unit { start, text, after_operand } = unit?;
        let refusal = match template.as_bytes()[start..range.end] {
            [b'/', b'/', ..] => Some((
                "`//` is floor division in Python, but starts a comment in Rust",
                "write `ustr::divmod(a, b).0`",
            )),
            [b'*', b'*', ..] if after_operand => Some((
                "`**` is a power in Python, but a product with a dereference in Rust",
                "write `a.pow(b)` for integers, and `a.powi(b)` or `a.powf(b)` for floats",
            )),
            _ => None,
        };
        if let Some((message, help)) = refusal {
            return Err(Mistake::new(message, start..start + 2, help));
        }
        match text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
            Some(inside) => push_double_quoted(&mut rust, inside),
            None => rust += text,
        }
    }
    Ok(rust)
}

fn push_double_quoted(rust: &mut String, inside: &str) {
    rust.push('"');
    let mut chars = inside.chars();
    while let Some(c) = chars.next() {
        match c {
            '\\' => rust.extend(std::iter::once(c).chain(chars.next())),
            '"' | '\r' => rust.extend(c.escape_default()),
            _ => rust.push(c),
        }
    }
    rust.push('"');
}
