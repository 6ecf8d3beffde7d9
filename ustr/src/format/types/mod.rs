//! How Rust's own types print.

mod bytes;
mod cells;
mod errors;
mod foreign;
mod maps;
#[cfg(feature = "std")]
mod paths;
mod pointers;
mod recognise;
mod scalars;
mod sequences;

pub(crate) use foreign::Foreign;
pub use foreign::write_display;
pub(crate) use maps::{find, missing_key, write_entries};
pub(crate) use pointers::for_each_pointer;
pub(crate) use recognise::downcast_mut;
pub(crate) use sequences::{for_each_tuple, write_items, write_repr, write_separated, write_tuple};
