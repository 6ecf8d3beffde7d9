//! A spec's verdicts as a type, which the value's kind picks from.

use proc_macro2::{Ident, Literal as Token, Span, TokenStream};
use quote::quote_spanned;
use ustr_syntax::percent::Need;
use ustr_syntax::spec::SpecFault;

use super::own;
use crate::check::{KindFaults, Refusal, Verdicts};

/// The kinds, in the order of a spec's verdicts. `Bool` is judged as `Int`.
const KINDS: [&[&str]; 5] = [&["Int", "Bool"], &["Float"], &["Str"], &["Opaque"], &["Object"]];

/// `value`, in an expression that compiles only if the spec suits it.
pub(super) fn checked(
    value: TokenStream,
    verdicts: &Verdicts,
    field: usize,
    private: &TokenStream,
) -> TokenStream {
    match verdicts {
        Verdicts::Standard { code, faults } => {
            checked_by(value, standard(*code, faults, private), field, private)
        }
        Verdicts::Custom(refusal) => checked_directly(value, refusal, private),
    }
}

/// The same for a `%` code, or for `*`.
pub(super) fn checked_for_percent(
    value: TokenStream,
    code: u8,
    field: usize,
    private: &TokenStream,
) -> TokenStream {
    let (name, suits) = match (Need::of(code), char::from(code)) {
        (Some(Need::Text), _) => return value,
        (Some(Need::Buffer), _) => ("PercentBuffer".into(), [false, false, false, false, true]),
        (Some(Need::Byte), _) => ("PercentByte".into(), [true, false, false, false, true]),
        (None, _) => ("PercentStar".into(), [true, false, false, false, false]),
        (Some(need), letter) => {
            let case = if letter.is_uppercase() { "Upper" } else { "" };
            let name = format!("Percent{case}{}", letter.to_ascii_uppercase());
            let takes_float = matches!(need, Need::Whole | Need::Real);
            (name, [true, takes_float, need == Need::Character, false, false])
        }
    };
    let verdicts =
        suits.map(|suits| Ident::new(if suits { "Suits" } else { &name }, Span::mixed_site()));
    checked_by(value, own!(#private::Verdicts<#(#private::#verdicts),*>), field, private)
}

pub(super) fn checked_by(
    value: TokenStream,
    judge: TokenStream,
    field: usize,
    private: &TokenStream,
) -> TokenStream {
    let field = Token::usize_unsuffixed(field);
    // The path starts with a token of ours, or the error would cover the whole macro call.
    quote_spanned!(first_span(&value)=> <_ as #private::Takes<#judge, #field>>::checked(#value))
}

/// Defines a trait for each message, which every kind has but those that get the message.
/// So the error has the caret and the fix for this very field.
fn checked_directly(value: TokenStream, refusal: &Refusal, private: &TokenStream) -> TokenStream {
    let described = Ident::new("described", first_span(&value));
    let checks = refusal.distinct_messages().map(|(index, message)| {
        let name = Ident::new(&format!("TakesThisSpec{index}"), described.span());
        let others =
            (0..KINDS.len()).filter(|&kind| refusal.messages[kind] != refusal.messages[index]);
        let others = others
            .flat_map(|kind| KINDS[kind])
            .chain(&["Custom"])
            .map(|kind| Ident::new(kind, Span::mixed_site()));
        let call = quote_spanned!(described.span()=> #name::check(#described));
        own!({
            #[diagnostic::on_unimplemented(message = #message, label = "this has type `{T}`")]
            trait #name<T: ?::core::marker::Sized>: ::core::marker::Sized {
                fn check(_: ::core::marker::PhantomData<(Self, T)>) {}
            }
            #(
                #[diagnostic::do_not_recommend]
                impl<T: ?::core::marker::Sized> #name<T> for #private::kind::#others {}
            )*
            #call;
        })
    });
    own!(match #value {
        value => {
            let #described = #private::describe(&value);
            #(#checks)*
            value
        }
    })
}

pub(super) fn first_span(tokens: &TokenStream) -> Span {
    tokens.clone().into_iter().next().map_or_else(Span::call_site, |token| token.span())
}

/// The items that the verdicts need as a type, and that type. `id` tells apart two in one block.
pub(super) fn judge(
    verdicts: &Verdicts,
    id: usize,
    private: &TokenStream,
) -> (TokenStream, TokenStream) {
    match verdicts {
        Verdicts::Standard { code, faults } => {
            (TokenStream::new(), standard(*code, faults, private))
        }
        Verdicts::Custom(refusal) => custom(refusal, id, private),
    }
}

fn standard(code: char, faults: &KindFaults, private: &TokenStream) -> TokenStream {
    // The last two verdicts are the defaults, unless either kind takes the spec.
    let count = if faults[3..].contains(&None) { 5 } else { 3 };
    let verdicts = faults[..count].iter().enumerate().map(|(kind, fault)| {
        let verdict = match fault {
            None => own!(Suits),
            Some(SpecFault::UnknownCode) if code == '\0' => own!(NulCode),
            Some(SpecFault::UnknownCode) if kind == 0 => own!(IntCode<#code>),
            Some(SpecFault::UnknownCode) if kind == 1 => own!(FloatCode<#code>),
            Some(SpecFault::UnknownCode) => own!(StrCode<#code>),
            Some(SpecFault::Separator { separator, code }) => {
                let (separator, code) = (char::from(*separator), char::from(*code));
                own!(Separator<#separator, #code>)
            }
            Some(SpecFault::IntPrecision) => own!(IntPrecision),
            Some(SpecFault::IntNegativeZero) => own!(IntNegativeZero),
            Some(SpecFault::StrSpace) => own!(StrSpace),
            Some(SpecFault::StrSign) => own!(StrSign),
            Some(SpecFault::StrNegativeZero) => own!(StrNegativeZero),
            Some(SpecFault::StrAlternate) => own!(StrAlternate),
            Some(SpecFault::StrAlign) => own!(StrAlign),
            Some(SpecFault::PrecisionTooBig) => own!(PrecisionTooBig),
            Some(SpecFault::Opaque) => own!(OnlyPadding),
            Some(SpecFault::Unsupported) => own!(Unsupported),
            Some(fault) => unreachable!("no type takes a spec with {fault:?}"),
        };
        own!(#private::#verdict)
    });
    own!(#private::Verdicts<#(#verdicts),*>)
}

/// Defines a verdict for each message.
fn custom(refusal: &Refusal, id: usize, private: &TokenStream) -> (TokenStream, TokenStream) {
    let name = |stem: &str, kind: usize| {
        let first = refusal.messages.iter().position(|message| *message == refusal.messages[kind]);
        Ident::new(
            &format!("{stem}{}", id * KINDS.len() + first.unwrap_or(kind)),
            Span::mixed_site(),
        )
    };
    let items = refusal.distinct_messages().map(|(kind, message)| {
        let (verdict, bound) = (name("RefusedSpec", kind), name("TakesThisSpec", kind));
        own! {
            struct #verdict;
            #[diagnostic::on_unimplemented(message = #message, label = "this has type `{T}`")]
            trait #bound<T: ?::core::marker::Sized> {}
            #[diagnostic::do_not_recommend]
            impl #bound<#verdict> for #verdict {}
            impl<T: ?::core::marker::Sized, const FIELD_NUMBER: ::core::primitive::usize>
                #private::Passes<T, FIELD_NUMBER> for #verdict where Self: #bound<T> {}
        }
    });
    let verdicts = (0..KINDS.len()).map(|kind| name("RefusedSpec", kind));
    (items.collect(), own!(#private::Verdicts<#(#verdicts),*>))
}
