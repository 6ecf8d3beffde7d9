//! Interning: one copy of each text, which is also its UTF-8 bytes.
//!
//! From the bottom up: `record` lays a text out in an `arena`, `table` finds records with no
//! lock, `shard` adds them under one, and `interner` and `handle` are the public types.

mod arena;
mod handle;
mod interner;
mod record;
mod seeds;
mod shard;
mod table;

pub use handle::Interned;
pub use interner::Interner;
