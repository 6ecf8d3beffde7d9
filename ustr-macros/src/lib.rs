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

/// Implements `PyFormat` as Python would for a dataclass or an `Enum`.
///
/// A struct prints as a dataclass, and each variant of an enum with fields as
/// one of its own. Only exposed fields are in the repr, and only they can be
/// reached by a run-time template or by `%(name)s`: those that are `pub` or
/// marked `expose`. A field's type needs `PyFormat` or `Debug`.
///
/// An enum without fields prints as an `Enum`. Its values are its
/// discriminants if it has any, and otherwise count from one, as `auto()` does.
///
/// | `#[pyformat(...)]` | On | Effect |
/// |---|---|---|
/// | `rename = "name"` | type, variant, field | Its name in Python |
/// | `skip`, `expose` | field | Hides a `pub` field, or shows a private one |
/// | `transparent` | struct | It prints as its one field does |
/// | `display` | type | Its `Display` is its `__str__` |
/// | `upper` | enum | Names its members `LIKE_THIS` |
/// | `int_enum`, `str_enum` | enum | `IntEnum` or `StrEnum`: `str` and specs go to the value |
/// | `value = "x"` | variant | The member's value |
/// | `crate = path` | type | Where `ustr` is, if it is not a direct dependency |
#[cfg(feature = "derive")]
#[proc_macro_derive(PyFormat, attributes(pyformat))]
pub fn derive_py_format(input: TokenStream) -> TokenStream {
    derive::derive(&syn::parse_macro_input!(input)).into()
}
