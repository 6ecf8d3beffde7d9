//! What the macros expand to.
//!
//! `pyformat!("{} scored {:.1f}%", name, score)` becomes, in outline:
//!
//! ```text
//! match (Arg(&name), Arg(&score)) {
//!     args => {
//!         let mut site = Site::for_ustring();
//!         site.plain(LEAD_0, args.0.value());
//!         site.spec::<Verdicts>(LEAD_AND_SPEC_1, ".1f", args.1.value());
//!         site.ustring(TAIL)
//!     }
//! }
//! ```
//!
//! Nothing here is for users to name, and all of it is safe to call.

#![allow(missing_docs)]

mod arg;
mod arguments;
mod bytes;
mod derived;
mod destination;
mod finish;
mod item;
mod operators;
mod percent;
mod site;
mod spread;
mod typed_spec;
mod verdict;

pub use super::Args;
pub use super::percent::Label;
pub use super::protocol::{Category, FieldVisitor};
pub use super::scalar::Scalar;
pub use super::types::write_display;
pub use arg::{Arg, ascii, repr, str};
pub use arguments::Arguments;
pub use derived::{
    enum_attribute, enum_builtin, enum_format, enum_repr, enum_str, record_attribute, record_name,
    record_repr,
};
pub(crate) use item::dynamic;
pub(crate) use item::{Container, Dynamic, Sliceable};
pub use item::{Number, located, slice};
pub use operators::{OtherOutcome, Outcome};
pub use percent::{Member, Name, Record};
pub use site::{Absent, Guard, Site};
pub use spread::Printed;
pub use typed_spec::{TypedSpec, typed_spec};
pub use ustr_macros::expand;
pub use ustr_syntax::percent::Dialect;
pub use verdict::*;

pub use super::Object;
pub use super::kind::{self, Suits};
pub use crate::UString;
pub use crate::error::or_raise;

/// Makes an unused `pystring!` a warning.
#[inline]
#[must_use]
pub fn must_use<T>(text: T) -> T {
    text
}

pub mod destinations {
    pub use super::destination::FmtDestination as _;
    #[cfg(feature = "std")]
    pub use super::destination::IoDestination as _;
}
