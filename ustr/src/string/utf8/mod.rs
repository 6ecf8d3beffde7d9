//! Rust's own strings, with positions that count code points or grapheme clusters.
//!
//! `pages` stores where every so many items start, and `memo` keeps that and the length once they
//! are known. `table` has the pages of code points, and `index` decides when to build them.

mod access;
mod borrowed;
mod compare;
mod convert;
mod cursor;
#[cfg(feature = "graphemes")]
mod graphemes;
mod index;
mod iter;
mod memo;
mod once;
mod operators;
mod owned;
mod pages;
mod table;
#[cfg(test)]
mod tests;

pub use borrowed::Utf8Str;
pub use cursor::Utf8Cursor;
#[cfg(feature = "graphemes")]
pub use graphemes::{Clusters, Graphemes};
pub use iter::IntoChars;
pub use owned::Utf8String;
