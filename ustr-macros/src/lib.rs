//! The procedural macros behind `ustr`; depend on that instead.
//!
//! A call goes through three stages: `parse` reads its tokens, `check` reads
//! the template and finds every fault that needs no types, and `expand` writes
//! the calls into the runtime.

#![forbid(unsafe_code)]

mod check;
mod derive;
mod diagnostic;
mod expand;
mod parse;

use proc_macro::TokenStream;

/// Takes `$crate`, the name of one of `ustr`'s macros, and that macro's input.
#[doc(hidden)]
#[proc_macro]
pub fn expand(input: TokenStream) -> TokenStream {
    let expansion = parse::call(input.into()).and_then(expand::call);
    // An expression that is only an error has every type, so nothing else is reported.
    expansion.unwrap_or_else(syn::Error::into_compile_error).into()
}
