//! The grammar of Python's format templates.
//!
//! This crate is a part of `ustr`; depend on that instead. The macros call it
//! while a program compiles and the run-time engine calls it while the program
//! runs, so the two cannot read a template differently.
//!
//! - [`template`] splits a template into text and fields.
//! - [`name`] reads the part of a field that selects a value.
//! - [`spec`] reads the part after the colon, and says which types it suits.
//! - [`percent`] reads the other syntax, that of the `%` operator.
//! - [`step`] packs the result into the constants of a macro expansion.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod digits;
mod error;
pub mod name;
pub mod percent;
mod scan;
pub mod spec;
pub mod step;
pub mod template;

pub use digits::decimal_value;
pub use error::{Error, Fault};
