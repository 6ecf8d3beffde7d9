//! Dates, times and numbers of other crates, printed as their Python counterparts.
//!
//! `datetime` and `timedelta` know Python's classes and no crate. `chrono` and
//! `jiff` only convert to them.

#![allow(unused_imports, reason = "the lint sees into `pywrite!` only in this crate")]

#[cfg(feature = "num-bigint")]
mod bigint;
#[cfg(feature = "chrono")]
mod chrono;
#[cfg(feature = "num-complex")]
mod complex;
#[cfg(any(feature = "chrono", feature = "jiff"))]
mod datetime;
#[cfg(feature = "rust_decimal")]
mod decimal;
#[cfg(feature = "jiff")]
mod jiff;
mod timedelta;

/// Implements `PyFormat` by converting to a value that has it, and that has an `attribute` method.
macro_rules! format_as {
    ($kind:ident: $([$($params:tt)*] $type:ty: |$this:ident| $counterpart:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($params)*> $crate::PyFormat for $type {
            type Kind = $crate::kind::$kind;

            format_as! { @ |$this| $counterpart;
                fn py_format(f: &mut $crate::Formatter, spec: &$crate::Spec<'_>) -> $crate::Result<()>;
                fn py_str(f: &mut $crate::Formatter) -> $crate::Result<()>;
                fn py_repr(f: &mut $crate::Formatter) -> $crate::Result<()>;
                fn py_type_name() -> &'static str;
            }

            fn py_attribute(&self, name: &str) -> Option<$crate::Object<'_>> {
                let $this = self;
                Some($crate::format::Scalar::Signed($counterpart.attribute(name)?).into())
            }
        }
    )*};
    (@ |$this:ident| $counterpart:expr;
     $(fn $method:ident($($arg:ident: $type:ty),*) -> $result:ty;)*) => {$(
        fn $method(&self, $($arg: $type),*) -> $result {
            let $this = self;
            $counterpart.$method($($arg),*)
        }
    )*};
}
use format_as;
