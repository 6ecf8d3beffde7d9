//! One call for each field, which also writes the text before it.

use std::ops::Range;

use proc_macro2::{Ident, Literal as Token, Span, TokenStream};
use quote::quote_spanned;
use ustr_syntax::percent::{BUFFER, BYTE, Dialect};
use ustr_syntax::step::{self, Lead, NO_LEAD};
use ustr_syntax::template::Conversion;

use super::{own, verdicts};
use crate::check::{Access, Field, Label, Part, Plan, Spec, Verdicts};
use crate::parse::{Value, narrow};

pub(super) struct Writer<'a> {
    pub(super) private: &'a TokenStream,
    pub(super) values: &'a [&'a Value],
    /// Whether an error must know its field, because the caller will see it.
    pub(super) locates_errors: bool,
    pub(super) dialect: Dialect,
}

/// A span with our hygiene, at which errors show the user's token.
pub(super) fn own_at(span: Span) -> Span {
    Span::mixed_site().located_at(span)
}

/// The literal of bytes that are held as a character each.
pub(super) fn byte_string(text: &str) -> Token {
    Token::byte_string(&narrow(text))
}

/// The `Arg` of a value.
pub(super) fn argument(index: usize, value: &Value) -> TokenStream {
    let index = syn::Index { index: index as u32, span: own_at(value.first) };
    quote_spanned!(index.span=> args.#index)
}

/// A call that errors underline as they would the value, if `receiver` starts at its first token.
pub(super) fn method_on(receiver: TokenStream, method: &str, value: &Value) -> TokenStream {
    let method = Ident::new(method, own_at(value.last));
    quote_spanned!(method.span()=> #receiver.#method())
}

/// Statements, and whether any may `break 'fields`.
#[derive(Default)]
struct Code {
    tokens: TokenStream,
    breaks: bool,
    /// Whether any may panic outside of the site's own methods.
    needs_guard: bool,
    /// How many locals have been named.
    locals: usize,
}

impl Code {
    fn local(&mut self, span: Span) -> Ident {
        self.locals += 1;
        Ident::new(&format!("local{}", self.locals), own_at(span))
    }
}

impl Writer<'_> {
    /// The statements, and the text that is left for the last call if `leave_tail` is set.
    pub(super) fn template(&self, plan: &Plan, leave_tail: bool) -> (TokenStream, Token) {
        let (mut code, site) = (Code::default(), Ident::new("site", Span::mixed_site()));
        if let allowance @ 1.. = plan.allowance {
            code.tokens.extend(own!(site.allow(#allowance);));
        }
        if let Some(count) = plan.spread {
            let private = self.private;
            let dialect = match self.dialect {
                Dialect::Text => own!(#private::Dialect::Text),
                Dialect::Bytes => own!(#private::Dialect::Bytes),
            };
            let operand = match (count as i64, own_at(self.values[0].last)) {
                (1, last) => self.found(
                    &mut code,
                    self.values[0],
                    quote_spanned!(last=> args.0.only(#dialect)),
                    &(0..0),
                ),
                (count, last) => self.found(
                    &mut code,
                    self.values[0],
                    quote_spanned!(last=> args.0.spread::<#count>(#dialect)),
                    &(0..0),
                ),
            };
            if count == 1 {
                code.tokens.extend(own!(let _label = args.0.label();));
            }
            code.tokens.extend(own!(let args = (#operand,);));
        }
        let tail = self.parts(&mut code, &site, &plan.parts, leave_tail);
        let (private, mut tokens) = (self.private, code.tokens);
        if code.breaks {
            tokens = own!('fields: { #tokens });
        }
        if code.needs_guard {
            tokens = own! {
                let guard = #private::Guard(site.by_ref());
                { let site = &mut *guard.0; #tokens }
                ::core::mem::forget(guard);
            };
        }
        (tokens, Token::byte_string(&tail))
    }

    fn parts(&self, code: &mut Code, site: &Ident, parts: &[Part], leave_tail: bool) -> Lead {
        let mut lead = NO_LEAD;
        for (index, part) in parts.iter().enumerate() {
            match part {
                Part::Text(text) => match step::lead(text) {
                    Some(short) if leave_tail || index + 1 < parts.len() => lead = short,
                    _ if self.dialect == Dialect::Bytes && !text.is_ascii() => {
                        let bytes = byte_string(text);
                        code.tokens.extend(own!(#site.bytes(#bytes);));
                    }
                    _ => code.tokens.extend(own!(#site.text(#text);)),
                },
                Part::Field(field) => self.field(code, site, &std::mem::take(&mut lead), field),
            }
        }
        lead
    }

    fn field(&self, code: &mut Code, site: &Ident, lead: &Lead, field: &Field) {
        let private = self.private;
        let lead_token = Token::byte_string(lead);
        let bare = match (field.conversion, &field.spec) {
            (_, Spec::Percent { .. }) => Some(self.percent(code, site, lead, field)),
            (Some(Conversion::Str), Spec::Empty) => {
                let value = self.resolved(code, field, "value");
                Some(own!(#site.str(#lead_token, #value);))
            }
            (Some(Conversion::Repr), Spec::Empty) => {
                let value = self.resolved(code, field, "repr");
                Some(own!(#site.repr(#lead_token, #value);))
            }
            _ => None,
        };
        if let Some(call) = bare {
            code.tokens.extend(call);
            return self.locate(code, field);
        }
        let value = self.operand(code, field);
        let checked = |verdicts| verdicts::checked(value.clone(), verdicts, field.number, private);
        let step = |options| Token::byte_string(&step::join(lead, options));
        let call = match &field.spec {
            Spec::Empty | Spec::Percent { .. } => own!(#site.plain(#lead_token, #value);),
            Spec::Constant { text, options, verdicts } => {
                match (options.map(step), checked(verdicts)) {
                    (Some(step), value) => own!(#site.spec(#step, #text, #value);),
                    (None, value) => own!(#site.raw(#lead_token, #text, #value);),
                }
            }
            Spec::Sized { text, options, sizes, if_ints, otherwise } => {
                let (first_items, if_ints) = verdicts::judge(if_ints, 0, private);
                let (more_items, otherwise) = verdicts::judge(otherwise, 1, private);
                let (step, number) = (step(*options), Token::usize_unsuffixed(field.number));
                let has_precision = sizes[1].is_some();
                let mut sizes = sizes.each_ref().map(|size| match size {
                    Some(size) => self.operand(code, size),
                    None => own!(#private::Absent),
                });
                if has_precision {
                    sizes[1] = verdicts::checked_by(
                        sizes[1].clone(),
                        own!(#private::AsPrecision),
                        field.number,
                        private,
                    );
                }
                let value = quote_spanned!(verdicts::first_span(&value)=> <_ as #private::Takes<_, #number>>::checked_by(#value, judge));
                own!({
                    #first_items #more_items
                    let sizes = (#(#sizes),*);
                    let judge = #private::by_sizes::<#if_ints, #otherwise, _, _>(&sizes);
                    #site.sized(#step, &[#(#text),*], #value, sizes);
                })
            }
            Spec::Nested { parts, verdicts } => {
                let (value, spec) = (checked(verdicts), code.local(Span::call_site()));
                code.needs_guard = true;
                code.tokens.extend(own! {
                    let mut #spec = #private::Site::new();
                    let #spec = #private::Guard(&mut #spec);
                    let #spec = &mut *#spec.0;
                });
                self.parts(code, &spec, parts, false);
                own!(#site.nested(#lead_token, #spec, #value);)
            }
        };
        code.tokens.extend(call);
        self.locate(code, field);
    }

    fn percent(&self, code: &mut Code, site: &Ident, lead: &Lead, field: &Field) -> TokenStream {
        let Spec::Percent { options, code: letter, label, stars } = &field.spec else {
            unreachable!()
        };
        let private = self.private;
        let label_of = |label: &Label| match label {
            Label::Only => own!(_label),
            Label::Number(number) => own!(#private::Label::Number(#number)),
            Label::Key(key) if self.dialect == Dialect::Bytes => {
                let key = byte_string(key);
                own!(#private::Label::ByteKey(#key))
            }
            Label::Key(key) => own!(#private::Label::Key(#key)),
        };
        let sizes = stars.each_ref().map(|star| {
            let Some((label, size)) = star else { return own!(::core::option::Option::None) };
            let (label, size) = (label_of(label), self.resolved(code, size, "value"));
            let size = verdicts::checked_for_percent(size, b'*', field.number, private);
            own!(::core::option::Option::Some((#label, #private::Object::new(&#size))))
        });
        let method = match *letter {
            b'r' | b'a' => "repr",
            BUFFER | BYTE => "buffer",
            _ => "value",
        };
        // The user's `AsRef` or `Deref` runs before the site's method does.
        code.needs_guard |= method == "buffer" || stars.iter().any(Option::is_some);
        let value = self.resolved(code, field, method);
        let value = verdicts::checked_for_percent(value, *letter, field.number, private);
        let (step, label) = (Token::byte_string(&step::join(lead, *options)), label_of(label));
        match **stars {
            [None, None] => own!(#site.percent(#step, #letter, #label, #value);),
            _ => {
                own!(#site.starred_percent(#step, #letter, #label, #private::Object::new(&#value), [#(#sizes),*]);)
            }
        }
    }

    /// The field's value, by one of `Arg`'s methods.
    fn resolved(&self, code: &mut Code, field: &Field, method: &str) -> TokenStream {
        method_on(self.lookup(code, field), method, self.values[field.value])
    }

    fn locate(&self, code: &mut Code, field: &Field) {
        if self.locates_errors {
            let (start, end) = (field.range.start, field.range.end);
            code.tokens.extend(own!(site.locate(#start..#end);));
        }
    }

    /// The `Arg` that a field's name reaches. Its steps go into `code`.
    fn lookup(&self, code: &mut Code, field: &Field) -> TokenStream {
        let (private, value) = (self.private, self.values[field.value]);
        let (first, last) = (own_at(value.first), own_at(value.last));
        let mut arg = argument(field.value, value);
        code.needs_guard |= !field.path.is_empty();
        for access in &field.path {
            let local = code.local(value.first);
            let (method, key) = match access {
                Access::Member(member) => {
                    code.tokens.extend(
                        quote_spanned!(last=> let #local = #private::Arg(&#arg.0.#member);),
                    );
                    arg = quote_spanned!(first=> #local);
                    continue;
                }
                Access::Number(number) => {
                    ("item", quote_spanned!(last=> #private::Number::<#number>))
                }
                Access::Key(key) => ("item", quote_spanned!(last=> #private::Arg(#key).key())),
                Access::Entry(key) if self.dialect == Dialect::Bytes => {
                    let hash = crate::derive::name_hash(&String::from_utf8_lossy(&narrow(key)));
                    let key = byte_string(key);
                    ("byte_entry", quote_spanned!(last=> #private::Name::<#hash, [_]>(#key)))
                }
                Access::Entry(key) => {
                    let hash = crate::derive::name_hash(key);
                    ("entry", quote_spanned!(last=> #private::Name::<#hash>(#key)))
                }
            };
            // The key has a name so that an error about it can point at the argument.
            code.tokens.extend(quote_spanned!(last=> let #local = #key;));
            let method = Ident::new(method, last);
            arg =
                self.found(code, value, quote_spanned!(last=> #arg.#method(#local)), &field.range);
        }
        arg
    }

    /// The `Arg` of what a fallible step gives. If it fails, no more fields are written.
    fn found(
        &self,
        code: &mut Code,
        value: &Value,
        step: TokenStream,
        field: &Range<usize>,
    ) -> TokenStream {
        let (private, local, Range { start, end }) = (self.private, code.local(value.first), field);
        code.tokens.extend(quote_spanned! {own_at(value.last)=>
            let ::core::option::Option::Some(#local) = site.found(#step, #start..#end) else {
                break 'fields;
            };
            let #local = #private::Arg(&*#local);
        });
        code.breaks = true;
        quote_spanned!(local.span()=> #local)
    }

    /// The expression that a field prints.
    fn operand(&self, code: &mut Code, field: &Field) -> TokenStream {
        let (private, value, arg) =
            (self.private, self.values[field.value], self.lookup(code, field));
        let (first, last) = (own_at(value.first), own_at(value.last));
        let (method, function) = match field.conversion {
            // A spec that no built-in type takes is the one mistake, whatever traits the type lacks.
            None if matches!(field.spec, Spec::Constant { verdicts: Verdicts::Custom(_), .. }) => {
                return method_on(arg, "any", value);
            }
            None => return method_on(arg, "value", value),
            Some(Conversion::Str) => ("value", "str"),
            Some(Conversion::Repr) => ("repr", "repr"),
            Some(Conversion::Ascii) => ("repr", "ascii"),
        };
        let (operand, function) = (method_on(arg, method, value), Ident::new(function, last));
        let local = code.local(value.first);
        code.tokens.extend(own!(let #local = #private::#function(#operand);));
        quote_spanned!(first=> #local)
    }
}
