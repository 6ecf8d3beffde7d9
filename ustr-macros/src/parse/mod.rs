//! Tokens to a [`Call`].
//!
//! ```text
//! call = [destination ","] template ("," [keyword "="] expression)* [","]
//! ```

mod literal;
mod value;

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Error, Ident, Result, Token};

pub(crate) use literal::Literal;
pub(crate) use value::Value;

/// What a macro does with the text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Output {
    UString,
    TryUString,
    String,
    Write,
    Print,
    Eprint,
    Lazy,
    Spec,
}

pub(crate) struct Call {
    /// The `$crate` of `ustr`.
    pub(crate) krate: TokenTree,
    pub(crate) name: String,
    pub(crate) output: Output,
    pub(crate) newline: bool,
    pub(crate) destination: Option<Value>,
    pub(crate) template: Template,
    pub(crate) arguments: Arguments,
}

pub(crate) enum Template {
    Literal(Literal),
    Runtime(Value),
}

/// The values after the template: the positional ones, then one for each keyword.
#[derive(Default)]
pub(crate) struct Arguments {
    pub(crate) values: Vec<Value>,
    pub(crate) keywords: Vec<String>,
}

impl Arguments {
    pub(crate) fn positional_count(&self) -> usize {
        self.values.len() - self.keywords.len()
    }

    /// The index among the values of the argument with this keyword.
    pub(crate) fn keyword(&self, name: &str) -> Option<usize> {
        Some(self.positional_count() + self.keywords.iter().position(|keyword| keyword == name)?)
    }
}

pub(crate) fn call(tokens: TokenStream) -> Result<Call> {
    read_call.parse2(tokens)
}

fn read_call(input: ParseStream) -> Result<Call> {
    let krate = input.parse()?;
    let name = input.parse::<TokenTree>()?.to_string();
    let newline = name.ends_with("ln");
    let output = match name.trim_end_matches("ln") {
        "pyformat" => Output::UString,
        "try_pyformat" => Output::TryUString,
        "pystring" => Output::String,
        "pywrite" => Output::Write,
        "pyprint" => Output::Print,
        "pyeprint" => Output::Eprint,
        "pyformat_args" => Output::Lazy,
        "spec" => Output::Spec,
        _ => return Err(input.error("not one of ustr's macros")),
    };
    let destination = (output == Output::Write).then(|| destination(input, &name)).transpose()?;
    let template = match Literal::read(input)? {
        Some(literal) => Template::Literal(literal),
        None if input.is_empty() && newline => Template::Literal(Literal::empty()),
        None if input.is_empty() => {
            let first = if output == Output::Write { "out, " } else { "" };
            let example = if output == Output::Spec { "\">10.2f\"" } else { "\"{}\", value" };
            let message =
                format!("the template is missing\nhelp: write `{name}!({first}{example})`");
            return Err(Error::new(Span::call_site(), message));
        }
        None => Template::Runtime(Value::read(input)?),
    };
    let arguments = arguments(input)?;
    Ok(Call { krate, name, output, newline, destination, template, arguments })
}

fn destination(input: ParseStream, name: &str) -> Result<Value> {
    if input.is_empty() || input.peek(syn::LitStr) {
        let help = format!("help: write `{name}!(out, \"{{}}\", value)`, or use `pyprint!`");
        return Err(Error::new(input.span(), format!("the destination is missing\n{help}")));
    }
    let destination = Value::read(input)?;
    comma(input)?;
    Ok(destination)
}

fn comma(input: ParseStream) -> Result<()> {
    if input.is_empty() || input.parse::<Option<Token![,]>>()?.is_some() {
        return Ok(());
    }
    Err(input.error("expected `,` before this"))
}

fn arguments(input: ParseStream) -> Result<Arguments> {
    let mut arguments = Arguments::default();
    comma(input)?;
    while !input.is_empty() {
        let keyword = keyword(input)?;
        let mut value = Value::read(input)?;
        if let Some(keyword) = keyword {
            let name = keyword.unraw().to_string();
            if arguments.keywords.contains(&name) {
                let help = "help: remove one of the two, or rename it";
                return Err(Error::new(
                    keyword.span(),
                    format!("keyword argument repeated: {name}\n{help}"),
                ));
            }
            value.keyword_span = Some(keyword.span());
            arguments.keywords.push(name);
        } else if !arguments.keywords.is_empty() {
            let help = "help: move it before the keyword arguments, or give it a name";
            return Err(
                value.error(format!("positional argument follows keyword argument\n{help}"))
            );
        }
        arguments.values.push(value);
        comma(input)?;
    }
    Ok(arguments)
}

/// Reads `name =`, if it is there.
fn keyword(input: ParseStream) -> Result<Option<Ident>> {
    let Some((_, rest)) = input.cursor().ident() else { return Ok(None) };
    let Some((equals, rest)) = rest.punct() else { return Ok(None) };
    if equals.as_char() != '=' || rest.punct().is_some_and(|(next, _)| next.as_char() == '=') {
        return Ok(None);
    }
    let name = Ident::parse_any(input)?;
    input.parse::<Token![=]>()?;
    Ok(Some(name))
}
