//! An argument that no field reads.

use std::ops::Range;

use super::Plan;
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
    Err(arguments.values[first].error(message))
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
