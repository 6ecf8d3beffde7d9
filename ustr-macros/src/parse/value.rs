use std::fmt::Display;

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use syn::buffer::Cursor;
use syn::parse::ParseStream;
use syn::{Error, Expr, Result};

/// An expression, as the user's own tokens.
pub(crate) struct Value {
    pub(crate) tokens: TokenStream,
    /// Stable Rust cannot join spans, but it underlines an expression from its first token to its last.
    pub(crate) first: Span,
    pub(crate) last: Span,
    pub(crate) keyword_span: Option<Span>,
    /// Whether it starts with `*`, which to Python would spread it.
    pub(crate) is_starred: bool,
}

impl Value {
    pub(crate) fn at(tokens: TokenStream, span: Span) -> Self {
        Value { tokens, first: span, last: span, keyword_span: None, is_starred: false }
    }

    pub(crate) fn from_trees(trees: Vec<TokenTree>) -> Self {
        let first = trees.first().map_or_else(Span::call_site, |tree| edge(tree, Iterator::next));
        let last = trees.last().map_or(first, |tree| edge(tree, |trees| trees.last()));
        let is_starred =
            matches!(trees.first(), Some(TokenTree::Punct(punct)) if punct.as_char() == '*');
        Value { tokens: trees.into_iter().collect(), first, last, keyword_span: None, is_starred }
    }

    /// Reads one expression.
    pub(super) fn read(input: ParseStream) -> Result<Self> {
        let mut cursor = input.cursor();
        // Most arguments are one token, and need no parser.
        match cursor.token_tree() {
            Some((TokenTree::Punct(_), _)) | None => drop(input.parse::<Expr>()?),
            Some((_, rest)) if is_at_comma(rest) => drop(input.parse::<TokenTree>()?),
            Some(_) => drop(input.parse::<Expr>()?),
        }
        let mut trees = Vec::new();
        while let Some((tree, rest)) = cursor.token_tree().filter(|_| cursor < input.cursor()) {
            trees.push(tree);
            cursor = rest;
        }
        Ok(Value::from_trees(trees))
    }

    /// An error that underlines the expression and its keyword.
    pub(crate) fn error(&self, message: impl Display) -> Error {
        let ends = [self.keyword_span.unwrap_or(self.first), self.last];
        let ends: TokenStream =
            ends.into_iter().map(|span| TokenTree::from(Ident::new("_", span))).collect();
        Error::new_spanned(ends, message)
    }
}

/// Whether a comma or the end comes next.
pub(super) fn is_at_comma(cursor: Cursor) -> bool {
    cursor.eof() || cursor.punct().is_some_and(|(punct, _)| punct.as_char() == ',')
}

/// The span of a token, or of the one that `pick` takes from the invisible group that `macro_rules!` makes.
fn edge(
    tree: &TokenTree,
    pick: fn(&mut proc_macro2::token_stream::IntoIter) -> Option<TokenTree>,
) -> Span {
    match tree {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            pick(&mut group.stream().into_iter()).map_or(group.span(), |inner| edge(&inner, pick))
        }
        _ => tree.span(),
    }
}
