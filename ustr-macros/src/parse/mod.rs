//! Tokens to a [`Call`].
//!
//! ```text
//! call     = [destination ","] template (("," argument)* | "%" operand) [","]
//! argument = [keyword "=" | ".."] expression
//! ```

mod literal;
mod operand;
mod value;

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Error, Ident, Result, Token};
use ustr_syntax::percent::Dialect;

pub(crate) use literal::{Literal, narrow, widen};
pub(crate) use operand::Operand;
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
    /// The form in which the arguments followed a `%`.
    pub(crate) operand: Option<Operand>,
}

pub(crate) enum Template {
    Literal(Literal),
    Runtime(Value),
    /// `print` has none.
    Joined,
}

/// The values after the template, in their order.
#[derive(Default)]
pub(crate) struct Arguments {
    pub(crate) values: Vec<Value>,
    /// One for each value.
    pub(crate) roles: Vec<Role>,
    /// The type of the keywords. Only a dict that is written out can have bytes.
    pub(crate) keys: Dialect,
}

#[derive(PartialEq)]
pub(crate) enum Role {
    Positional,
    Keyword(String),
    Spread,
}

impl Arguments {
    pub(crate) fn positional_count(&self) -> usize {
        self.roles.iter().filter(|&role| *role == Role::Positional).count()
    }

    pub(crate) fn keywords(&self) -> impl Iterator<Item = &str> {
        self.roles
            .iter()
            .filter_map(|role| if let Role::Keyword(name) = role { Some(&name[..]) } else { None })
    }

    /// The index among the values of the argument with this keyword.
    pub(crate) fn keyword(&self, name: &str) -> Option<usize> {
        self.roles.iter().position(|role| matches!(role, Role::Keyword(keyword) if keyword == name))
    }

    fn push(&mut self, value: Value, role: Role) -> Result<()> {
        let refusal = match &role {
            Role::Keyword(name) if self.keyword(name).is_some() => {
                format!("keyword argument repeated: {name}\nhelp: remove one of the two, or rename it")
            }
            Role::Positional if self.keywords().next().is_some() => {
                "positional argument follows keyword argument\nhelp: move it before the keyword arguments, or give it a name".into()
            }
            _ => {
                self.values.push(value);
                self.roles.push(role);
                return Ok(());
            }
        };
        Err(value.error(refusal))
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
        "pyprint" | "pyprint_all" => Output::Print,
        "pyeprint" => Output::Eprint,
        "pyformat_args" => Output::Lazy,
        "spec" => Output::Spec,
        _ => return Err(input.error("not one of ustr's macros")),
    };
    let destination = (output == Output::Write).then(|| destination(input, &name)).transpose()?;
    let mut call = Call {
        krate,
        name,
        output,
        newline,
        destination,
        template: Template::Joined,
        arguments: Arguments::default(),
        operand: None,
    };
    if call.name == "pyprint_all" {
        call.arguments = arguments(input)?;
    } else {
        read_template(input, &mut call)?;
    }
    Ok(call)
}

/// Reads the template and all that follows it.
fn read_template(input: ParseStream, call: &mut Call) -> Result<()> {
    if let Some(inside) = operand::take_wrapped(input)? {
        return (|inside: ParseStream| read_template(inside, call)).parse2(inside);
    }
    call.template = match Literal::read(input)? {
        Some(literal) => Template::Literal(literal),
        None if input.is_empty() && call.newline => Template::Literal(Literal::empty()),
        None if input.is_empty() => {
            let first = if call.output == Output::Write { "out, " } else { "" };
            let example = if call.output == Output::Spec { "\">10.2f\"" } else { "\"{}\", value" };
            let help = format!("help: write `{}!({first}{example})`", call.name);
            return Err(Error::new(Span::call_site(), format!("the template is missing\n{help}")));
        }
        None => Template::Runtime(operand::read_left(input)?),
    };
    if input.parse::<Option<Token![%]>>()?.is_some() {
        call.operand = Some(operand::read_right(input, &mut call.arguments)?);
    } else {
        comma(input)?;
        call.arguments = arguments(input)?;
    }
    refuse_misplaced_bytes(call)
}

/// Bytes have only `%`, and make no text.
fn refuse_misplaced_bytes(call: &Call) -> Result<()> {
    let Template::Literal(literal @ Literal { dialect: Dialect::Bytes, .. }) = &call.template
    else {
        return Ok(());
    };
    let message = match call.output {
        _ if call.operand.is_none() => "the template must be a string\n\
            help: remove the prefix, or format bytes with `%`, as in `b\"%d\" % n`"
            .into(),
        Output::UString | Output::TryUString => return Ok(()),
        _ => format!(
            "`{}!` makes text, but this template is bytes\n\
             help: remove the prefix, or call `pyformat!`, which gives a `ByteString`",
            call.name
        ),
    };
    Err(Error::new(literal.span_at(0), message))
}

fn destination(input: ParseStream, name: &str) -> Result<Value> {
    if input.is_empty() || input.peek(syn::LitStr) || input.peek(syn::LitByteStr) {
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
    while !input.is_empty() {
        let keyword = keyword(input)?;
        let is_spread = keyword.is_none() && input.parse::<Option<Token![..]>>()?.is_some();
        let mut value = Value::read(input)?;
        value.keyword_span = keyword.as_ref().map(Ident::span);
        let role = match keyword {
            Some(keyword) => Role::Keyword(keyword.unraw().to_string()),
            None if is_spread => Role::Spread,
            None => Role::Positional,
        };
        arguments.push(value, role)?;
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
