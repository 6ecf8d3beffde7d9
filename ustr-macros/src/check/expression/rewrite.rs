//! Gives indexing Python's meaning, and has the compiler check `/` and `%`.

use proc_macro2::{Delimiter, Group, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote_spanned};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, ExprClosure, ExprIndex, ExprLit, ExprUnary, Lit, Macro, Token, UnOp};

use super::Scope;
use crate::diagnostic::Mistake;

impl Scope<'_> {
    /// For our own tokens: errors show the literal, but lints and names are the macro's.
    fn own_span(&self) -> Span {
        Span::mixed_site().located_at(self.span)
    }
}

/// Turns each `[start:end]` into an index by a range.
pub(super) fn slices(tokens: TokenStream, scope: &Scope) -> TokenStream {
    let rewrite = |tree| {
        let TokenTree::Group(group) = tree else { return tree };
        let mut inside = slices(group.stream(), scope);
        let trees: Vec<_> = inside.clone().into_iter().collect();
        if let (Delimiter::Bracket, Some(colon)) = (group.delimiter(), lone_colon(&trees)) {
            let (private, span) = (scope.context.private, scope.own_span());
            let bound = |trees: &[TokenTree], default: TokenStream| match trees {
                [] => default,
                _ => trees.iter().cloned().collect(),
            };
            let start = bound(&trees[..colon], quote_spanned!(span=> 0));
            let end = bound(&trees[colon + 1..], quote_spanned!(span=> !0u64));
            inside = quote_spanned!(span=> #private::slice(#start, #end));
        }
        let mut rewritten = Group::new(group.delimiter(), inside);
        rewritten.set_span(group.span());
        rewritten.into()
    };
    tokens.into_iter().map(rewrite).collect()
}

/// The position of a colon that is not half of `::`.
fn lone_colon(trees: &[TokenTree]) -> Option<usize> {
    let colon = |at: usize| match trees.get(at) {
        Some(TokenTree::Punct(punct)) if punct.as_char() == ':' => Some(punct.spacing()),
        _ => None,
    };
    let starts_pair = |at: usize| colon(at) == Some(Spacing::Joint) && colon(at + 1).is_some();
    (0..trees.len())
        .find(|&at| colon(at).is_some() && !starts_pair(at) && !starts_pair(at.wrapping_sub(1)))
}

/// Says whether the result may leave by the context's exit.
pub(super) fn to_python_rules(expression: &mut Expr, scope: &Scope) -> Result<bool, Mistake> {
    if let Some(name) = bare_key(expression).filter(|_| scope.has_arguments) {
        return Err(Mistake::new(
            format!(
                "`[{name}]` is the key '{name}' to str.format, but the variable to an f-string"
            ),
            scope.field.clone(),
            format!("write `['{name}']` for the key, or `[({name})]` for the variable"),
        ));
    }
    let mut rewriter = Rewriter { scope, in_closure: false, exits: false };
    rewriter.visit_expr_mut(expression);
    Ok(rewriter.exits)
}

/// The first `[name]` of an expression that `str.format` could also read.
fn bare_key(mut expression: &Expr) -> Option<String> {
    let mut key = None;
    loop {
        match expression {
            Expr::Field(field) => expression = &field.base,
            Expr::Index(ExprIndex { expr, index, .. }) => {
                if let Expr::Path(path) = &**index {
                    key = path.path.get_ident().map(ToString::to_string).or(key);
                }
                expression = expr;
            }
            Expr::Path(_) => return key,
            _ => return None,
        }
    }
}

struct Rewriter<'a> {
    scope: &'a Scope<'a>,
    in_closure: bool,
    exits: bool,
}

impl VisitMut for Rewriter<'_> {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        visit_mut::visit_expr_mut(self, expression);
        let (private, span) = (self.scope.context.private, self.scope.own_span());
        let checked = |method: TokenStream| {
            quote_spanned! {span=>
                ({ use #private::OtherOutcome as _; #private::Outcome(#expression).#method() })
            }
        };
        *expression = Expr::Verbatim(match &*expression {
            Expr::Index(index) => self.item(index),
            Expr::Binary(binary) => match binary.op {
                BinOp::Div(_) => checked(quote_spanned!(span=> quotient)),
                BinOp::Rem(_) => checked(quote_spanned!(span=> remainder)),
                BinOp::Mul(_) if is_string(&binary.left) || is_string(&binary.right) => {
                    let (text, count) = match is_string(&binary.left) {
                        true => (&binary.left, &binary.right),
                        false => (&binary.right, &binary.left),
                    };
                    quote_spanned!(span=> #private::UString::from(#text).repeat(#count))
                }
                _ => return,
            },
            Expr::MethodCall(call)
                if call.method == "join" && call.args.len() == 1 && is_string(&call.receiver) =>
            {
                let (separator, pieces) = (&call.receiver, &call.args[0]);
                quote_spanned!(span=> #private::UString::from(#separator).join((#pieces).iter()))
            }
            _ => return,
        });
    }

    /// Only `vec!` is known to hold expressions.
    fn visit_macro_mut(&mut self, call: &mut Macro) {
        let items = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        if let (true, Ok(mut items)) = (call.path.is_ident("vec"), items) {
            items.iter_mut().for_each(|item| self.visit_expr_mut(item));
            call.tokens = items.into_token_stream();
        }
    }

    fn visit_expr_closure_mut(&mut self, closure: &mut ExprClosure) {
        let was_in_closure = std::mem::replace(&mut self.in_closure, true);
        visit_mut::visit_expr_closure_mut(self, closure);
        self.in_closure = was_in_closure;
    }
}

impl Rewriter<'_> {
    fn item(&mut self, ExprIndex { expr: container, index, .. }: &ExprIndex) -> TokenStream {
        let (private, span) = (self.scope.context.private, self.scope.own_span());
        let mut index = &**index;
        while let Expr::Paren(inner) = index {
            index = &inner.expr;
        }
        let key = match written_number(index) {
            Some(number) => quote_spanned!(span=> #private::Number::<{ #number }>),
            None => quote_spanned!(span=> #private::Arg(&(#index)).key()),
        };
        // The key comes before the method is sought, so that an `.await` in it holds no trait object.
        let item = quote_spanned! {span=>
            match (#private::Arg(&(#container)), #key) {
                (__container, __key) => __container.item(__key),
            }
        };
        let Some(exit) = self.scope.context.exit.filter(|_| !self.in_closure) else {
            return quote_spanned!(span=> (*#private::or_raise(#item)));
        };
        self.exits = true;
        let (start, end) = (self.scope.field.start, self.scope.field.end);
        quote_spanned! {span=>
            (*match #item {
                ::core::result::Result::Ok(item) => item,
                ::core::result::Result::Err(error) => {
                    break #exit ::core::result::Result::Err(#private::located(error, #start..#end))
                }
            })
        }
    }
}

fn is_string(expression: &Expr) -> bool {
    matches!(expression, Expr::Lit(ExprLit { lit: Lit::Str(_), .. }))
}

fn written_number(index: &Expr) -> Option<TokenStream> {
    let number = match index {
        Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) => number.base10_parse::<i64>().ok()?,
        Expr::Unary(ExprUnary { op: UnOp::Neg(_), expr, .. }) => match &**expr {
            Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) => {
                -number.base10_parse::<i64>().ok()?
            }
            _ => return None,
        },
        _ => return None,
    };
    Some(number.into_token_stream())
}
