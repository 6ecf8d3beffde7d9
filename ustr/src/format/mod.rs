//! The formatting runtime.
//!
//! From the bottom up: `output` collects text, `write` prints the built-in
//! types, `protocol` and `types` say how each Rust type is printed, and
//! `expansion` and `runtime` drive those for literal and run-time templates.

mod builtins;
mod conversion;
pub mod expansion;
pub mod kind;
mod object;
mod output;
mod percent;
mod protocol;
mod runtime;
mod scalar;
mod spec;
pub(crate) mod subscript;
pub(crate) mod types;
pub(crate) mod write;

pub use builtins::{Len, ascii, len, repr, str, type_name};
pub use expansion::{Arguments, TypedSpec};
pub use object::Object;
#[cfg(feature = "serde")]
pub(crate) use output::deeper;
pub use output::{DEFAULT_OUTPUT_LIMIT, Formatter, MAX_DEPTH, output_limit, set_output_limit};
pub use protocol::{ItemKey, PyFormat};
#[cfg(feature = "intern")]
pub(crate) use runtime::TemplateRef;
pub use runtime::{AnyTemplate, Args, Field, Syntax, Template, format, format_map, vformat};
pub use spec::Spec;
pub(crate) use {scalar::Scalar, write::float::round_exactly};
