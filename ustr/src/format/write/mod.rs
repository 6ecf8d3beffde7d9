//! The writers: one for each built-in type, shared by literals and run-time templates.
//!
//! A writer takes a spec that is known to suit its type, and the text that
//! comes before the field. A short field is laid out in registers and stored
//! once. Any other is written bare and then goes through [`layout`].

pub(crate) mod bare;
pub(crate) mod bytes;
mod digits;
pub(crate) mod float;
pub(crate) mod int;
pub(crate) mod integers;
pub(crate) mod layout;
pub(crate) mod limbs;
mod pad;
pub(crate) mod repr;
mod route;
pub(crate) mod text;
