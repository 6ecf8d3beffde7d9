//! Calls whose text is put together at run time: a template that is not a literal, and `print`.

use proc_macro2::{Literal as Token, TokenStream};
use quote::quote_spanned;
use syn::Result;
use ustr_syntax::percent::Dialect;
use ustr_syntax::step::{self, NO_LEAD};

use super::fields::{argument, byte_string, method_on, own_at};
use super::{Body, finish, own};
use crate::parse::{Call, Operand, Output, Role, Value};

/// The reference inside the `Arg` of a value.
fn borrowed(index: usize, value: &Value) -> TokenStream {
    let arg = argument(index, value);
    quote_spanned!(own_at(value.last)=> #arg.0)
}

pub(super) fn template(call: &Call, template: &Value, private: &TokenStream) -> TokenStream {
    let values: Vec<_> = [template].into_iter().chain(&call.arguments.values).collect();
    // Only these calls can give bytes, so only they let the template's type choose.
    let may_be_bytes =
        call.operand.is_some() && matches!(call.output, Output::UString | Output::TryUString);
    let text = match may_be_bytes {
        true => {
            let left = method_on(argument(0, template), "left", template);
            quote_spanned!(own_at(template.first)=> &*#left)
        }
        false => borrowed(0, template),
    };
    let (mut positional, mut keywords, mut builder) =
        (Vec::new(), Vec::new(), own!(#private::Args::new()));
    for (index, role) in (1..).zip(&call.arguments.roles) {
        let method = if *role == Role::Spread { "spreadable" } else { "any" };
        let any = method_on(argument(index, values[index]), method, values[index]);
        builder.extend(match role {
            Role::Positional => own!(.arg(&#any)),
            Role::Keyword(name) => own!(.kwarg(#name, &#any)),
            Role::Spread => own!(.spread(&#any)),
        });
        match role {
            Role::Keyword(name) if call.arguments.keys == Dialect::Bytes => {
                let name = byte_string(name);
                keywords.push(own!((#name.as_slice(), #private::Object::new(&#any))));
            }
            Role::Keyword(name) => keywords.push(own!((#name, #private::Object::new(&#any)))),
            _ => positional.push(own!(#private::Object::new(&#any))),
        }
    }
    let statements = match call.operand {
        None if call.arguments.roles.contains(&Role::Spread) => {
            own!(site.render_args(#text, &#builder);)
        }
        None => own!(site.render(#text, &[#(#positional),*], &[#(#keywords),*]);),
        Some(Operand::Tuple) => own!(site.render_tuple(#text, &[#(#positional),*]);),
        Some(Operand::Dict) if keywords.is_empty() => {
            own!(site.render_dict::<_, ::core::primitive::str>(#text, &[]);)
        }
        Some(Operand::Dict) => own!(site.render_dict(#text, &[#(#keywords),*]);),
        Some(Operand::Value) => own!(site.render_value(#text, #(#positional)*);),
    };
    let tail =
        Token::byte_string(&step::lead(if call.newline { "\n" } else { "" }).expect("it is short"));
    let destination = call.destination.as_ref();
    let last = may_be_bytes.then(|| own!(args.0.result(&mut site, #tail)));
    finish(
        call,
        Body { values, statements, tail, returns_errors: true, destination, last },
        private,
    )
}

pub(super) fn print(call: &Call, private: &TokenStream) -> Result<TokenStream> {
    let (mut values, mut printed) = (Vec::new(), Vec::new());
    let (mut separator, mut end, mut flush, mut destination) = (own!(" "), own!("\n"), None, None);
    for (value, role) in call.arguments.values.iter().zip(&call.arguments.roles) {
        let method = if *role == Role::Spread { "spreadable" } else { "value" };
        let (index, operand) =
            (values.len(), method_on(argument(values.len(), value), method, value));
        match role {
            Role::Positional => {
                printed.push(own!(#private::Printed::One(#private::Object::new(&#operand))))
            }
            Role::Spread => {
                printed.push(own!(#private::Printed::Spread(#private::Object::new(&#operand))))
            }
            Role::Keyword(name) if name == "sep" => separator = borrowed(index, value),
            Role::Keyword(name) if name == "end" => end = borrowed(index, value),
            Role::Keyword(name) if name == "flush" => flush = Some((borrowed(index, value), value)),
            Role::Keyword(name) if name == "file" => {
                destination = Some(value);
                continue;
            }
            Role::Keyword(name) => {
                let help = "help: the keywords are `sep`, `end`, `file` and `flush`";
                return Err(value.error(format!(
                    "print() got an unexpected keyword argument '{name}'\n{help}"
                )));
            }
        }
        values.push(value);
    }
    if let (Some((_, flush)), Some(_)) = (&flush, destination) {
        return Err(flush
            .error("`flush` applies only to standard output\nhelp: call the file's own `flush`"));
    }
    let statements = own!(site.join(&[#(#printed),*], #separator, #end););
    let (tail, last) =
        (Token::byte_string(&NO_LEAD), flush.map(|(flush, _)| own!(site.print_and_flush(*#flush))));
    Ok(finish(
        call,
        Body { values, statements, tail, returns_errors: false, destination, last },
        private,
    ))
}
