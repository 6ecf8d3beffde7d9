//! Loops over raw storage. They know units and bytes, but no string type.

pub(crate) mod bytes;
pub(crate) mod case;
pub(crate) mod class;
pub(crate) mod decode;
pub(crate) mod encode;
pub(crate) mod lanes;
pub(crate) mod level;
pub(crate) mod map;
pub(crate) mod nearby;
pub(crate) mod pages;
pub(crate) mod quoting;
pub(crate) mod runs;
pub(crate) mod scan;
pub(crate) mod search;
pub(crate) mod seek;
pub(crate) mod sequence;
mod short;
mod starts;
pub(crate) mod stride;
#[cfg(test)]
pub(crate) mod tests;
mod unit;

pub(crate) use lanes::with_last_byte;
pub(crate) use short::{
    ascii_word, copy_word, cover_any, cover_short, cover_tiny, cover_wide, covering_words,
    is_ascii, padded, padded_word, same,
};
pub(crate) use unit::{
    Unit, convert, copy_and_test, copy_by_vectors, is_plainly_wide, union_of_bits,
};
