//! A [`Call`] to the code that runs it. `ustr`'s `format::expansion` module shows the shape.
//!
//! Every token here is compiled once per call site, so there are few of them.

mod fields;
mod runtime;
mod verdicts;

use proc_macro2::{Ident, Literal as Token, Span, TokenStream};
use quote::quote_spanned;
use syn::{Error, Lifetime, Result};
use ustr_syntax::percent::Dialect;

use self::fields::Writer;
use crate::check::{self, Context, Spec, push_text};
use crate::parse::{Call, Literal, Operand, Output, Role, Template, Value};

/// Quotes with hygiene, so that our locals and the caller's never meet.
macro_rules! own {
    ($($tokens:tt)*) => { quote::quote_spanned!(proc_macro2::Span::mixed_site()=> $($tokens)*) };
}
pub(crate) use own;

/// What differs between a literal and a run-time template.
struct Body<'a> {
    /// All that is borrowed, in the order of evaluation. It is `args` to the statements.
    values: Vec<&'a Value>,
    /// They write to `site`.
    statements: TokenStream,
    /// The lead that ends the text.
    tail: Token,
    returns_errors: bool,
    destination: Option<&'a Value>,
    /// The last call, where it is not the one that the macro's name says.
    last: Option<TokenStream>,
}

pub(crate) fn call(call: Call) -> Result<TokenStream> {
    let krate = &call.krate;
    let private = own!(#krate::__private);
    match &call.template {
        Template::Literal(literal) if call.output == Output::Spec => spec(&call, literal, &private),
        Template::Literal(literal) if call.arguments.roles.contains(&Role::Spread) => {
            let text = &literal.text;
            Ok(runtime::template(&call, &Value::at(own!(#text), literal.span_at(0)), &private))
        }
        Template::Literal(literal) => compiled(&call, literal, &private),
        Template::Joined => runtime::print(&call, &private),
        Template::Runtime(value) if call.output == Output::Spec => Err(value.error(
            "`spec!` takes a string literal\nhelp: for a run-time spec, call `ustr::format(&value, spec)`",
        )),
        Template::Runtime(template) => Ok(runtime::template(&call, template, &private)),
    }
}

fn compiled(call: &Call, literal: &Literal, private: &TokenStream) -> Result<TokenStream> {
    let returns_errors = call.output == Output::TryUString;
    let exit = returns_errors.then(|| Lifetime::new("'call", Span::mixed_site()));
    let mut plan = match call.operand {
        Some(operand) => check::percent_plan(literal, &call.arguments, operand)?,
        None => check::plan(literal, &call.arguments, &Context { private, exit: exit.as_ref() })?,
    };
    if call.newline {
        push_text(&mut plan.parts, "\n");
    }
    // A block that can be left must not enclose the arguments, whose `continue` would not compile there.
    let given = call.arguments.values.iter().enumerate().map(|(index, value)| {
        let index = syn::Index::from(index);
        Value { tokens: own!(*given.#index), is_starred: false, ..*value }
    });
    let given: Vec<_> = given.filter(|_| plan.exits).collect();
    let arguments = if plan.exits { &given } else { &call.arguments.values };
    let values: Vec<_> = arguments.iter().chain(&plan.captures).collect();
    let writer =
        Writer { private, values: &values, locates_errors: returns_errors, dialect: plan.dialect };
    let (statements, tail) = writer.template(&plan, call.output != Output::Lazy);
    let expansion = finish(
        call,
        Body {
            values,
            statements,
            tail,
            returns_errors,
            destination: call.destination.as_ref(),
            last: None,
        },
        private,
    );
    let given = call.arguments.values.iter().map(|value| &value.tokens);
    Ok(match plan.exits {
        true => {
            own!({ let result = match (#(&(#given),)*) { given => #exit: { #expansion } }; result })
        }
        false => expansion,
    })
}

/// Borrows the values, runs the statements, and delivers the text as the macro's name says.
fn finish(call: &Call, body: Body, private: &TokenStream) -> TokenStream {
    let Body { values, mut statements, tail, returns_errors, destination, last } = body;
    let starred = values
        .iter()
        .enumerate()
        .filter(|(_, value)| value.is_starred && value.keyword_span.is_none());
    for (index, value) in starred.filter(|_| call.operand != Some(Operand::Value)) {
        let check = fields::method_on(fields::argument(index, value), "starred", value);
        statements = own!(#check; #statements);
    }
    let values = values.iter().map(|value| {
        let tokens = &value.tokens;
        own!(#private::Arg(&(#tokens)),)
    });
    let args = own!((#(#values)*));
    let method = match call.output {
        Output::Lazy if !returns_errors => {
            let krate = &call.krate;
            return own!((#krate::Arguments { args: #args, write: |args, site| { #statements } }));
        }
        _ if matches!(&call.template, Template::Literal(literal) if literal.dialect == Dialect::Bytes) => {
            "byte_string"
        }
        Output::UString | Output::TryUString | Output::Lazy | Output::Spec => "ustring",
        Output::String => "string",
        Output::Write => "write",
        Output::Print if destination.is_some() => "write",
        Output::Print => "print",
        Output::Eprint => "eprint",
    };
    let new = if method == "ustring" { own!(for_ustring) } else { own!(new) };
    let prefix = if returns_errors { "try_" } else { "" };
    let method = Ident::new(&format!("{prefix}{method}"), Span::mixed_site());
    let (imports, scrutinee, pattern, last) = match destination {
        None => (None, args, own!(args), last.unwrap_or(own!(site.#method(#tail)))),
        Some(destination) => {
            let tokens = &destination.tokens;
            let span = fields::own_at(destination.last);
            (
                Some(own!(use #private::destinations::*;)),
                quote_spanned!(span=> (#tokens).pywrite_destination(#args)),
                own!((destination, args)),
                own!(destination.#method(&mut site, #tail)),
            )
        }
    };
    let result =
        if call.output == Output::String { own!(#private::must_use(result)) } else { own!(result) };
    // The site is made inside the arm, so that no `.await` in an argument holds it. The `let`
    // drops the arguments' temporaries before the value of the block is used.
    own!({
        #imports
        let result = match #scrutinee {
            #pattern => {
                let mut site = #private::Site::#new();
                #statements
                #last
            }
        };
        #result
    })
}

fn spec(call: &Call, literal: &Literal, private: &TokenStream) -> Result<TokenStream> {
    if let Some(extra) = call.arguments.values.first() {
        let help = format!("help: write `spec!({:?}).format(&value)`", literal.text);
        return Err(extra.error(format!("`{}!` takes only the spec\n{help}", call.name)));
    }
    if let Some(inside) = literal.text.strip_prefix("{:").and_then(|rest| rest.strip_suffix('}')) {
        let message = format!("a spec has no braces or colon\nhelp: write `spec!({inside:?})`");
        return Err(Error::new(literal.span_at(0), message));
    }
    let spec = check::constant_spec(literal, 0..literal.text.len(), None);
    let (text, allowance) = (&literal.text, spec.allowance());
    let (options, (items, judge)) = match &spec {
        Spec::Constant { options, verdicts, .. } => {
            (*options, verdicts::judge(verdicts, 0, private))
        }
        _ => {
            (Some(ustr_syntax::spec::Options::EMPTY), (TokenStream::new(), own!(#private::AnyKind)))
        }
    };
    let options = match options.map(|options| Token::byte_string(&options.to_bytes())) {
        Some(bytes) => own!(::core::option::Option::Some(#bytes)),
        None => own!(::core::option::Option::None),
    };
    Ok(own!(({ #items #private::typed_spec::<#judge>(#text, #options, #allowance) })))
}
