//! The logic of Python's string methods, each written once.
//!
//! It works on raw text: a [`UStr`](super::UStr) that is taken as mere units, with offsets that
//! count units. Only a [`Coding`] knows how units make code points, so what needs no more than
//! equal units, such as splitting at a separator, serves any storage as it stands.
//!
//! A needle comes from [`Coding::needle`], so its units are as wide as the text's unless it cannot occur there.

pub(super) mod affix;
pub(super) mod case;
mod coding;
pub(super) mod join;
mod operand;
pub(super) mod pad;
mod piece;
pub(super) mod predicates;
pub(super) mod replace;
mod rewrite;
pub(super) mod rsplit;
pub(super) mod search;
mod separator;
pub(super) mod sequence;
pub(super) mod split;
pub(super) mod strip;
mod translate;

pub(super) use coding::{Coding, Flexible, Octets, Utf8};
pub(super) use operand::Slot;
pub(super) use piece::{Made, Piece};
pub use rsplit::RSplit;
pub use split::{Split, SplitLines, SplitWhitespace};
pub use translate::Translation;
pub(super) use translate::translate;
