//! Which specs a [`PyFormat`](crate::PyFormat) type takes, as far as the compiler can check.
//!
//! The checks go by kind and not by type, so they do not disturb the inference of `let x = 5`.

use super::protocol::Category;

mod sealed {
    pub trait Sealed {}
}

/// One of the kinds in [this module](self).
pub trait Kind: sealed::Sealed {
    /// This kind's entry, out of a spec's verdicts on all kinds.
    #[doc(hidden)]
    type Verdict<Int, Float, Str, Opaque, Object>;

    /// `Then` if the kind prints as a bare integer.
    #[doc(hidden)]
    type IfInt<Then, Else>;

    /// Whether a spec that compiles is known to suit every built-in value of the kind.
    #[doc(hidden)]
    const IS_CHECKED: bool;

    #[doc(hidden)]
    const CATEGORY: Category;
}

/// The verdict that lets a spec compile.
#[doc(hidden)]
#[derive(Debug)]
pub enum Suits {}

macro_rules! kinds {
    ($($(#[$doc:meta])* $name:ident: $verdict:ty, $if_int:ty, $is_checked:expr, $category:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub enum $name {}

        impl sealed::Sealed for $name {}

        impl Kind for $name {
            type Verdict<I, F, S, D, O> = $verdict;
            type IfInt<Then, Else> = $if_int;
            const IS_CHECKED: bool = $is_checked;
            const CATEGORY: Category = Category::$category;
        }
    )*};
}

kinds! {
    /// Takes the specs of Python's `int`.
    Int: I, Then, true, Int;
    /// Takes the specs of Python's `int`, but prints as a word without one.
    Bool: I, Else, true, Int;
    /// Takes the specs of Python's `float`.
    Float: F, Else, true, Float;
    /// Takes the specs of Python's `str`.
    Str: S, Else, true, Other;
    /// Takes no spec, like a `list` or a class with no `__format__`.
    Object: O, Else, false, Other;
    /// Takes any spec, and judges it in [`py_format`](crate::PyFormat::py_format).
    Custom: Suits, Else, false, Other;
    /// A type of which only the `Display` text is known.
    #[doc(hidden)]
    Opaque: D, Else, false, Other;
}
