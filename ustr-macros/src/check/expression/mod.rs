//! The expression in an f-string field.
//!
//! It is Rust, with Python's quotes and Python's indexing. `scan` works on its
//! text, and `rewrite` on its syntax tree.

mod rewrite;
mod scan;

use std::ops::Range;

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote_spanned};
use syn::ext::IdentExt;
use syn::parse::Parser;
use syn::{Expr, Member};

pub(super) use scan::end;

use super::Context;
use crate::diagnostic::Mistake;
use crate::parse::Value;

/// Where an expression stands.
pub(super) struct Scope<'a> {
    pub(super) context: &'a Context<'a>,
    /// The literal's, which makes names resolve in the caller's scope.
    pub(super) span: Span,
    pub(super) field: Range<usize>,
    pub(super) has_arguments: bool,
}

/// Gives the expression at `range`, and whether it may leave by the context's exit.
pub(super) fn read(
    template: &str,
    range: Range<usize>,
    scope: &Scope,
) -> Result<(Value, bool), Mistake> {
    let source = template[range.clone()].trim();
    if let Some(tokens) = dotted_name(source, scope.span) {
        return Ok((Value::at(tokens, scope.span), false));
    }
    let invalid = |reason: &dyn std::fmt::Display| {
        let message =
            format!("this field names no argument, and is not a Rust expression: {reason}");
        Mistake::new(message, range.clone(), help_for_python(source))
    };
    let tokens: TokenStream =
        scan::to_rust(template, range.clone())?.parse().map_err(|e| invalid(&e))?;
    let tokens = rewrite::slices(respan(tokens, scope.span), scope);
    let mut expression: Expr = syn::parse2(tokens).map_err(|error| invalid(&error))?;
    let exits = rewrite::to_python_rules(&mut expression, scope)?;
    Ok((Value::at(expression.into_token_stream(), scope.span), exits))
}

/// `name` or `name.a.b`, as most fields are. A keyword there is a raw identifier.
fn dotted_name(source: &str, span: Span) -> Option<TokenStream> {
    let mut words = source.split('.');
    let mut tokens = match words.next()? {
        "None" if source == "None" => quote_spanned!(span=> ::core::option::Option::None::<()>),
        word @ ("self" | "true" | "false") => Ident::new(word, span).into_token_stream(),
        word => identifier(word, span)?.into_token_stream(),
    };
    for word in words {
        let member = member(word, span).filter(|_| word != "await")?;
        tokens.extend(quote_spanned!(span=> .#member));
    }
    Some(tokens)
}

/// The name or number of a struct's field.
pub(super) fn member(word: &str, span: Span) -> Option<Member> {
    match word.parse() {
        Ok(index) if word.starts_with(|c: char| c.is_ascii_digit()) => {
            Some(Member::Unnamed(syn::Index { index, span }))
        }
        _ => identifier(word, span).map(Member::Named),
    }
}

fn identifier(word: &str, span: Span) -> Option<Ident> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let is_word = if word.is_ascii() {
        word.chars().all(is_plain) && word.starts_with(|c: char| !c.is_ascii_digit())
    } else {
        Ident::parse_any.parse_str(word).is_ok_and(|ident| ident == word)
    };
    let can_be_raw = !matches!(word, "_" | "self" | "Self" | "super" | "crate");
    (is_word && can_be_raw).then(|| Ident::new_raw(word, span))
}

fn respan(tokens: TokenStream, span: Span) -> TokenStream {
    let respan_tree = |mut tree| {
        if let TokenTree::Group(group) = &tree {
            tree = Group::new(group.delimiter(), respan(group.stream(), span)).into();
        }
        tree.set_span(span);
        tree
    };
    tokens.into_iter().map(respan_tree).collect()
}

fn help_for_python(source: &str) -> &'static str {
    let has = |word| source.split_whitespace().any(|found| found == word);
    if source.contains("[::") || source.contains("::-") {
        "a slice has no step here; write `.iter().rev()` or `.iter().step_by(n)`, and collect it"
    } else if has("for") {
        "write a comprehension with iterators, outside the template"
    } else if has("if") {
        "write `a if c else b` as `(if c { a } else { b })`"
    } else if has("and") || has("or") || has("not") {
        "write `and`, `or` and `not` as `&&`, `||` and `!`, or use `unwrap_or`"
    } else {
        "compute the value outside the template, or write `{{` and `}}` for literal braces"
    }
}
