//! How Rust's own types print.

mod foreign;
mod maps;
mod pointers;
mod recognise;
mod scalars;
mod sequences;

pub(super) use foreign::Foreign;
pub(super) use maps::Map;
pub(super) use maps::{find, missing_key, write_entries};
pub(super) use pointers::{for_each_pointer, forward_methods};
pub(super) use recognise::downcast_mut;
pub(super) use scalars::str_item;
pub(super) use sequences::{for_each_tuple, out_of_range};
