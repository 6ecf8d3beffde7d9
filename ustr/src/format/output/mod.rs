//! Where formatted text collects: a stack buffer that overflows to the heap.
//!
//! The text is UTF-8, in which a lone surrogate has its usual three-byte
//! pattern. It becomes a flexible string, or goes to its destination, only when
//! the whole call has succeeded.
//!
//! A write cannot fail. The first error is stored, and reported at the end.

mod budget;
mod buffer;
mod formatter;
mod overflow;
mod storage;
mod window;

#[cfg(feature = "serde")]
pub(crate) use budget::deeper;
pub use budget::{DEFAULT_OUTPUT_LIMIT, MAX_DEPTH, output_limit, set_output_limit};
pub use formatter::Formatter;
pub(crate) use window::{MAX_SHORT_TEXT, Window};
