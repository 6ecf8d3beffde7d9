//! A literal and its arguments to a [`Plan`], or to the first mistake from the left.

mod angle;
mod braces;
mod expression;
mod hints;
mod percent;
mod plan;
mod spec;
mod unused;

pub(crate) use percent::plan as percent_plan;
pub(crate) use plan::*;
pub(crate) use spec::constant as constant_spec;

use crate::parse::{Arguments, Literal};

/// What the expansion of a captured expression depends on.
pub(crate) struct Context<'a> {
    /// The path of the runtime's hidden module.
    pub(crate) private: &'a proc_macro2::TokenStream,
    /// The block to leave with an error, in a macro that returns errors.
    pub(crate) exit: Option<&'a syn::Lifetime>,
}

pub(crate) fn plan(
    literal: &Literal,
    arguments: &Arguments,
    context: &Context,
) -> syn::Result<Plan> {
    let braced = angle::to_braces(&literal.text, arguments);
    let template = braced.as_deref().unwrap_or(&literal.text);
    let plan = braces::plan(template, literal, arguments, context)
        .map_err(|mistake| mistake.into_error(literal))?;
    unused::refuse(&plan, literal, arguments)?;
    Ok(plan)
}
