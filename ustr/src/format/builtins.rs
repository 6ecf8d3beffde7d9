//! Python's `str`, `repr` and `ascii`, and a type's name.

use crate::{PyFormat, UString, pyformat};

/// Python's `str(value)`. For a type that has only `Display`, use `pyformat!("{}", value)`.
///
/// # Panics
///
/// If the value's own [`PyFormat`] fails. `try_pyformat!("{!s}", value)` returns the error.
///
/// ```
/// assert_eq!(ustr::str(&[Some(1.0), None]), "[1.0, None]");
/// ```
#[track_caller]
pub fn str<T: PyFormat + ?Sized>(value: &T) -> UString {
    pyformat!("{!s}", value)
}

/// Python's `repr(value)`.
///
/// # Panics
///
/// As [`str()`] does.
///
/// ```
/// assert_eq!(ustr::repr(&("it's", true)), r#"("it's", True)"#);
/// ```
#[track_caller]
pub fn repr<T: PyFormat + ?Sized>(value: &T) -> UString {
    pyformat!("{!r}", value)
}

/// Python's `ascii(value)`.
///
/// # Panics
///
/// As [`str()`] does.
///
/// ```
/// assert_eq!(ustr::ascii("naïve"), r"'na\xefve'");
/// ```
#[track_caller]
pub fn ascii<T: PyFormat + ?Sized>(value: &T) -> UString {
    pyformat!("{!a}", value)
}

/// Python's `type(value).__name__`.
///
/// ```
/// assert_eq!(ustr::type_name(&vec![1]), "list");
/// assert_eq!(ustr::type_name(&None::<u8>), "NoneType");
/// ```
pub fn type_name<T: PyFormat + ?Sized>(value: &T) -> &'static str {
    let qualified = value.py_type_name();
    qualified.rsplit('.').next().unwrap_or(qualified)
}
