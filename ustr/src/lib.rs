//! Python's string formatting and Python's strings, for Rust.
//!
//! [`pyformat!`] gives byte for byte what CPython 3.15 gives. A literal template
//! is parsed and checked against its arguments' types at compile time:
//!
//! ```
//! use ustr::pyformat;
//!
//! let (name, score) = ("Ada", 93.456);
//! assert_eq!(pyformat!("{} scored {:.1f}%", name, score), "Ada scored 93.5%");
//! assert_eq!(pyformat!("{name=} {score * 1000.0:,.0f}"), "name='Ada' 93,456");
//! assert_eq!(pyformat!("%-5s%r" % (name, [Some(1.0), None])), "Ada  [1.0, None]");
//! ```
//!
//! Any other template is parsed at run time, and gives a `Result`:
//!
//! ```
//! # use ustr::pyformat;
//! let template = String::from("{0:_b} {key}");
//! assert_eq!(pyformat!(template, 613, key = true)?, "10_0110_0101 True");
//! # Ok::<(), ustr::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | make a string | [`pyformat!`], [`try_pyformat!`], [`pystring!`] |
//! | write or print | [`pywrite!`], [`pywriteln!`], [`pyprintln!`] and its siblings |
//! | log, panic or fill an error message | [`pyformat_args!`] |
//! | format one value | [`spec!`], [`format()`] |
//! | parse a template once | [`Template`] |
//! | format your own type | [`PyFormat`](trait@PyFormat), which can be derived |
//! | hold data of any type | [`Value`] |
//! | call Python's built-ins | [`repr`], [`str()`], [`len`], [`round`], [`int`], [`float`], [`divmod`], [`pyprint_all!`] |
//! | use the methods of Python's `str` | [`UStr`], [`UString`]; on `&str` and `String`, [`Utf8Str`] and [`Utf8String`] |
//! | use those of `bytes` and `bytearray` | [`Bytes`], [`ByteString`], [`ByteArray`] |
//! | encode, decode and read text files | [`UStr::encode_with`], [`decode_with`], `read_lines` |
//!
//! The features `std`, `derive` and `graphemes` are on by default. Without `std` the crate needs
//! only `alloc`, and has no print macros and no `io::Write` destinations.
//!
//! The feature `intern` adds `Interner`, which keeps one copy of each text.
//!
//! Each of `chrono`, `indexmap`, `jiff`, `num-bigint`, `num-complex`, `rust_decimal`,
//! `serde` and `serde_json` adds the types of the crate that it is named after.

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod codec;
mod ecosystem;
mod error;
mod format;
#[cfg(feature = "intern")]
mod intern;
mod kernels;
mod macros;
mod numbers;
mod string;
mod unicode;
mod value;

#[cfg(feature = "std")]
pub use codec::{ReadLines, read_lines, read_lines_with};
pub use codec::{decode, decode_with};
pub use error::{Error, ErrorKind, Result};
pub use format::{
    AnyTemplate, Args, Arguments, DEFAULT_OUTPUT_LIMIT, Field, Formatter, ItemKey, Len, MAX_DEPTH,
    Object, PyFormat, Spec, Syntax, Template, TypedSpec, ascii, format, format_map, kind, len,
    output_limit, repr, set_output_limit, str, type_name, vformat,
};
#[cfg(feature = "intern")]
pub use intern::{Interned, Interner};
pub use numbers::{
    Integer, Number, divmod, float, int, int_with_base, round, round_to, try_divmod, try_round,
    try_round_to,
};
pub use string::{ByteArray, ByteString, Bytes, BytesLike, StrOrBytes};
#[cfg(feature = "graphemes")]
pub use string::{Clusters, Graphemes};
pub use string::{
    CodePoint, CodePoints, IntoCodePoints, Key, Position, RSplit, SliceRange, Split, SplitLines,
    SplitWhitespace, StorageKind, StrLike, Translation, UStr, UString, chr, ord, try_chr, try_ord,
};
pub use string::{IntoChars, Utf8Cursor, Utf8Str, Utf8String};

#[cfg(feature = "derive")]
pub use ustr_macros::PyFormat;
pub use value::{Dict, Items, Value};

/// What the macros expand to. It may change in any release.
#[doc(hidden)]
pub use format::expansion as __private;
