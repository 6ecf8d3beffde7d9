//! Loops over raw storage. They know units and bytes, but no string type.

pub(crate) mod decode;
pub(crate) mod encode;
mod unit;

pub(crate) use unit::{Unit, convert, union_of_bits};
