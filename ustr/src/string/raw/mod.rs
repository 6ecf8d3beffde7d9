//! The memory layouts of the view and of the owned string.
//!
//! Both keep one invariant that others rely on for safety: storage of the
//! ASCII kind holds only bytes below `0x80`, and so is valid UTF-8.

mod appender;
mod key;
mod repr;
mod room;
mod view;

pub(crate) use appender::{Appender, Stage};
pub use key::Key;
pub(crate) use repr::{INLINE_BYTES, Repr, UnitsMut};
pub(crate) use room::Glue;
use room::Room;
pub use view::UStr;
pub(crate) use view::{Units, with_units};
