//! The two sides of `%`.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::buffer::Cursor;
use syn::parse::{ParseStream, Parser};
use syn::{Error, Expr, LitByteStr, LitStr, Result, Token};
use ustr_syntax::percent::Dialect;

use super::value::is_at_comma;
use super::{Arguments, Role, Value, comma, widen};

/// What stands after `%`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operand {
    /// `(a, b)`: the positional arguments.
    Tuple,
    /// `{"key": a}`: the keyword arguments.
    Dict,
    /// Any other expression: the one argument.
    Value,
}

/// How many tokens come before a `%` that is in no brackets and before any comma.
fn tokens_before_percent(mut cursor: Cursor) -> Option<usize> {
    for count in 0.. {
        match cursor.token_tree()? {
            (TokenTree::Punct(punct), _) if punct.as_char() == ',' => break,
            (TokenTree::Punct(punct), _) if punct.as_char() == '%' => return Some(count),
            (_, rest) => cursor = rest,
        }
    }
    None
}

/// Takes `template % operand` out of the invisible group that `macro_rules!` puts around an `expr`.
pub(super) fn take_wrapped(input: ParseStream) -> Result<Option<TokenStream>> {
    input.step(|cursor| match cursor.group(Delimiter::None) {
        Some((inside, _, rest)) if rest.eof() && tokens_before_percent(inside).is_some() => {
            Ok((Some(inside.token_stream()), rest))
        }
        _ => Ok((None, *cursor)),
    })
}

/// Reads a template that is not a literal, up to a comma or a `%`.
pub(super) fn read_left(input: ParseStream) -> Result<Value> {
    let Some(count) = tokens_before_percent(input.cursor()) else { return Value::read(input) };
    let trees = (0..count).map(|_| input.parse()).collect::<Result<_>>()?;
    without_operator(Value::from_trees(trees))
}

pub(super) fn read_right(input: ParseStream, arguments: &mut Arguments) -> Result<Operand> {
    let group = input.cursor().any_group().filter(|&(_, _, _, rest)| is_at_comma(rest));
    let operand = match group.map(|(inside, delimiter, ..)| (delimiter, inside)) {
        Some((Delimiter::Parenthesis, inside)) => {
            input.parse::<TokenTree>()?;
            (|inside: ParseStream| read_tuple(inside, arguments)).parse2(inside.token_stream())?
        }
        Some((Delimiter::Brace, inside))
            if inside.eof()
                || inside.literal().is_some_and(|(_, rest)| {
                    rest.punct().is_some_and(|(p, _)| p.as_char() == ':')
                }) =>
        {
            input.parse::<TokenTree>()?;
            (|inside: ParseStream| read_dict(inside, arguments)).parse2(inside.token_stream())?
        }
        _ => arguments
            .push(without_operator(Value::read(input)?)?, Role::Positional)
            .map(|()| Operand::Value)?,
    };
    comma(input)?;
    if !input.is_empty() {
        let help = "help: put all of the arguments in one tuple: `% (a, b)`";
        return Err(Error::new(
            input.span(),
            format!("nothing may follow the operand of `%`\n{help}"),
        ));
    }
    Ok(operand)
}

fn read_tuple(input: ParseStream, arguments: &mut Arguments) -> Result<Operand> {
    while !input.is_empty() {
        arguments.push(Value::read(input)?, Role::Positional)?;
        if input.is_empty() && arguments.values.len() == 1 {
            return Ok(Operand::Value);
        }
        comma(input)?;
    }
    Ok(Operand::Tuple)
}

fn read_dict(input: ParseStream, arguments: &mut Arguments) -> Result<Operand> {
    while !input.is_empty() {
        let is_first = arguments.values.is_empty();
        if is_first && input.peek(LitByteStr) {
            arguments.keys = Dialect::Bytes;
        }
        let (key, span) = match arguments.keys {
            Dialect::Text => input.parse().map(|key: LitStr| (key.value(), key.span()))?,
            Dialect::Bytes => {
                input.parse().map(|key: LitByteStr| (widen(&key.value()), key.span()))?
            }
        };
        input.parse::<Token![:]>()?;
        let value = Value { keyword_span: Some(span), ..Value::read(input)? };
        arguments.push(value, Role::Keyword(key))?;
        comma(input)?;
    }
    Ok(Operand::Dict)
}

/// Python's `%` binds as tightly as `*`, so an operator beside it would apply to the formatted text.
fn without_operator(value: Value) -> Result<Value> {
    match syn::parse2(value.tokens.clone())? {
        Expr::Binary(_) | Expr::Range(_) | Expr::Assign(_) => Err(value.error(
            "an operator beside `%` needs parentheses, because Python would apply `%` first\n\
             help: put this side in parentheses",
        )),
        _ => Ok(value),
    }
}
