//! What the macros expand to.
//!
//! `pyformat!("{} scored {:.1f}%", name, score)` becomes, in outline:
//!
//! ```text
//! match (Arg(&name), Arg(&score)) {
//!     args => {
//!         let mut site = Site::new();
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
pub use arg::{Arg, ascii, repr, str};
pub use arguments::Arguments;
pub use item::{Number, located, slice};
pub use operators::{OtherOutcome, Outcome};
pub use percent::{Member, Name, Record};
pub use site::{Absent, Guard, Site};
pub use spread::Printed;
pub use typed_spec::{TypedSpec, typed_spec};
pub use ustr_macros::expand;
pub use verdict::*;

pub use super::Object;
pub use super::kind::{self, Suits};
pub use crate::error::or_raise;

pub mod destinations {
    pub use super::destination::FmtDestination as _;
    #[cfg(feature = "std")]
    pub use super::destination::IoDestination as _;
}
