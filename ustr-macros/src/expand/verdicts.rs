//! A spec's verdicts as a type, which the value's kind picks from.

use proc_macro2::{Ident, Span, TokenStream};
use ustr_syntax::spec::SpecFault;

use super::own;
use crate::check::{KindFaults, Verdicts};

/// The items that the type needs, and the type. `id` tells apart two in one block.
pub(super) fn judge(
    verdicts: &Verdicts,
    id: usize,
    private: &TokenStream,
) -> (TokenStream, TokenStream) {
    match verdicts {
        Verdicts::Standard { code, faults } => {
            (TokenStream::new(), standard(*code, faults, private))
        }
        Verdicts::Custom { messages, picture, help } => {
            custom(messages, picture, help, id, private)
        }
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

/// Defines a verdict for each message. These carry the caret and the fix for this very field.
fn custom(
    messages: &[String; 5],
    picture: &str,
    help: &str,
    id: usize,
    private: &TokenStream,
) -> (TokenStream, TokenStream) {
    let literally = |text: &str| text.replace('{', "{{").replace('}', "}}");
    let mut items = TokenStream::new();
    let verdicts = (0..messages.len()).map(|kind| {
        let first = messages.iter().position(|message| *message == messages[kind]).unwrap_or(kind);
        let name = |stem: &str| Ident::new(&format!("{stem}{}", id * 5 + first), Span::mixed_site());
        let (verdict, bound) = (name("RefusedSpec"), name("TakesThisSpec"));
        if first == kind {
            let message = format!("{}\n{}\nhelp: {}", messages[kind], literally(picture), literally(help));
            items.extend(own! {
                struct #verdict;
                #[diagnostic::on_unimplemented(message = #message, label = "this has type `{Self}`")]
                trait #bound {}
                #[diagnostic::do_not_recommend]
                impl #bound for #verdict {}
                impl<T: ?::core::marker::Sized + #bound, const N: ::core::primitive::usize>
                    #private::Passes<T, N> for #verdict {}
            });
        }
        verdict
    });
    let judge = own!(#private::Verdicts<#(#verdicts),*>);
    (items, judge)
}
