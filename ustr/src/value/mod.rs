//! Data whose type is known only at run time.

mod convert;
mod dict;
mod format;
mod items;
#[cfg(feature = "serde_json")]
mod json;
#[cfg(feature = "serde")]
mod serde;
mod subscript;

pub use dict::Dict;
pub use items::Items;

use crate::UString;

/// A Python value, for data whose type is known only at run time.
///
/// It prints and takes specs as that value does: whether it is `3` or `3.0` depends on the data.
///
/// ```
/// use ustr::{Dict, Value, pyformat};
///
/// let row = Value::from(Dict::from_iter([("n", Value::from(3)), ("xs", vec![3.0, 0.5].into())]));
/// assert_eq!(pyformat!("{row}"), "{'n': 3, 'xs': [3.0, 0.5]}");
/// assert_eq!(pyformat!("{row['n']:03} {row['xs'][-1]:.0%}"), "003 50%");
/// ```
///
/// Printing a value nested deeper than [`MAX_DEPTH`](crate::MAX_DEPTH) is a `RecursionError`.
/// Dropping one is safe at any depth, but `Clone`, `Debug`, `==` and `Serialize` recurse.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    /// `None`
    #[default]
    None,
    /// `bool`
    Bool(bool),
    /// `int`
    Int(i128),
    /// `float`
    Float(f64),
    /// `str`
    Str(UString),
    /// `list`
    List(Items),
    /// `tuple`
    Tuple(Items),
    /// `dict`
    Dict(Dict),
}
