//! An argument that no field reads.

use std::ops::Range;

use super::{Part, Plan, Spec, hints};
use crate::diagnostic::Mistake;
use crate::parse::{Arguments, Literal, Role};

pub(super) fn refuse(plan: &Plan, literal: &Literal, arguments: &Arguments) -> syn::Result<()> {
    let Some(first) = plan.used.iter().position(|&used| !used) else { return Ok(()) };
    if let Some(directive) = printf_directive(&literal.text).filter(|_| !plan.used.contains(&true))
    {
        let values: Vec<_> =
            arguments.values.iter().map(|value| value.tokens.to_string()).collect();
        let operand = match &values[..] {
            [one] if !one.contains(' ') => one.clone(),
            _ => format!("({})", values.join(", ")),
        };
        let help = format!("for printf style, use the `%` form: `{:?} % {operand}`", literal.text);
        let message = "a `%` directive is not a field, so the arguments are never used";
        return Err(Mistake::new(message, directive, help).into_error(literal));
    }
    // Rust's `{:1$}` and `{:.*}` take arguments that Python's grammar does not see.
    let mut fields = plan
        .parts
        .iter()
        .filter_map(|part| if let Part::Field(field) = part { Some(field) } else { None });
    if let Some(field) = fields.find(|field| matches!(&field.spec, Spec::Constant { text, options: None, .. } if hints::has_rust_sizes(text))) {
        let nested = hints::nest_sizes(&literal.text[field.range.clone()]);
        let help = format!("Python nests a field for a width or precision, and numbers it after the value: `{nested}`");
        return Err(Mistake::new("Invalid format specifier", field.range.clone(), help).into_error(literal));
    }
    let angle = match ["<>", "<:"].iter().any(|open| literal.text.contains(open)) {
        true => {
            "\nnote: `<...>` are fields only if the template has no braces, and they use every argument"
        }
        false => "",
    };
    let others = match plan.used.iter().filter(|&&used| !used).count() - 1 {
        0 => String::new(),
        1 => ", and nor is one other".into(),
        count => format!(", and nor are {count} others"),
    };
    let message = match &arguments.roles[first] {
        Role::Keyword(name) => {
            format!(
                "keyword argument `{name}` is never used{others}\nhelp: add `{{{name}}}` to the template, or remove the argument"
            )
        }
        _ => format!(
            "argument {first} is never used{others}\nhelp: add a field for it to the template, or remove it"
        ),
    };
    Err(arguments.values[first].error(message + angle))
}

/// The first thing that looks like `%d` or `%-8.2f`.
fn printf_directive(template: &str) -> Option<Range<usize>> {
    template.match_indices('%').find_map(|(start, _)| {
        let mut rest = &template[start + 1..];
        if rest.starts_with('(') {
            rest = rest.split_once(')')?.1;
        }
        let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || "-+#.*l".contains(c));
        let rest = rest.strip_prefix(|c| "diouxXeEfFgGcrsa".contains(c))?;
        Some(start..template.len() - rest.len())
    })
}
