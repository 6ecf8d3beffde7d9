//! The logic of Python's string methods, each written once.
//!
//! It works on raw text: a [`UStr`](super::UStr) that is taken as mere units, with offsets that
//! count units. Only a [`Coding`] knows how units make code points, so what needs no more than
//! equal units, such as splitting at a separator, serves any storage as it stands.
//!
//! A needle comes from [`Coding::needle`], so its units are as wide as the text's unless it cannot occur there.

pub(super) mod case;
mod coding;
pub(super) mod join;
mod operand;
pub(super) mod pad;
pub(super) mod predicates;
pub(super) mod replace;
mod rewrite;
pub(super) mod search;
pub(super) mod split;
mod step;
pub(super) mod strip;
mod translate;

pub(super) use coding::{Coding, Fixed};
pub(super) use operand::Slot;
pub use split::{Split, SplitLines, SplitWhitespace};
pub(super) use step::stepped;
pub use translate::Translation;
pub(super) use translate::translate;
