//! The flexible strings: every code point of a string has the same width.
//!
//! `raw` owns the two memory layouts and all the `unsafe` that they need. The
//! other modules build on its safe front. `algorithms` has the logic of Python's
//! methods, and `methods` their public names.

mod algorithms;
mod bytes;
mod code_point;
mod compare;
mod convert;
mod hash;
mod iter;
mod kind;
mod methods;
mod operators;
mod owned;
mod position;
mod raw;
mod text;
mod utf8;

pub use algorithms::{RSplit, Split, SplitLines, SplitWhitespace, Translation};
pub use bytes::{ByteArray, ByteString, Bytes, StrOrBytes};
pub use code_point::{CodePoint, chr, ord, try_chr, try_ord};
pub use iter::{CodePoints, IntoCodePoints};
pub use kind::StorageKind;
pub use owned::UString;
pub use position::{Position, SliceRange};
pub use raw::{Key, UStr};
pub use text::{BytesLike, StrLike};
#[cfg(feature = "graphemes")]
pub use utf8::{Clusters, Graphemes};
pub use utf8::{IntoChars, Utf8Cursor, Utf8Str, Utf8String};

pub(crate) use convert::surrogate_error;
pub(crate) use position::{resolve_index, resolve_slice};
pub(crate) use raw::{Appender, Glue, INLINE_BYTES, Repr, Stage, Units, UnitsMut, with_units};
pub(crate) use text::{Text, slice_utf8};
