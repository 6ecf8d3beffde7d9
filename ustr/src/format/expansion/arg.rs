//! Picks the best way to print an argument, by method resolution.
//!
//! [`Arg`] derefs down a chain of wrappers. A method exists on a wrapper only if
//! the argument's type has the traits that it needs, so a call lands on the
//! first that applies. The last wrapper has every method, with a bound that
//! fails and explains.

use core::fmt::{Debug, Display};
use core::ops::Deref;

use ustr_syntax::template::Conversion;

use crate::format::conversion::Converted;
use crate::format::types::Foreign;
use crate::format::{Object, PyFormat, kind};

pub struct Arg<'a, T: ?Sized>(pub &'a T);

/// What every wrapper has.
pub trait Wrapper<A> {
    fn arg(&self) -> &A;
}

impl<T: ?Sized> Wrapper<Self> for Arg<'_, T> {
    #[inline(always)]
    fn arg(&self) -> &Self {
        self
    }
}

// The other wrappers are trait objects. Were they structs, then after a bound has failed rustc
// would advise the user to call the methods of that name further down.
macro_rules! chain {
    ($before:ident $wrapper:ident: $trait:ident $(, $next:ident: $next_trait:ident $($rest:tt)*)?) => {
        pub(super) type $wrapper<'a, T> = dyn $trait<Arg<'a, T>> + 'a;

        pub trait $trait<A>: Wrapper<A> $(+ $next_trait<A>)? {}

        impl<T: ?Sized> $trait<Self> for Arg<'_, T> {}

        impl<'a, T: ?Sized> Deref for $before<'a, T> {
            type Target = $wrapper<'a, T>;

            #[inline(always)]
            fn deref(&self) -> &$wrapper<'a, T> {
                self
            }
        }

        $(chain!($wrapper $next: $next_trait $($rest)*);)?
    };
}
chain!(Arg Second: Arg2, Third: Arg3, Fourth: Arg4, Fifth: Arg5, Sixth: Arg6, Seventh: Arg7, Last: Arg8);

impl<T: ?Sized> Clone for Arg<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Arg<'_, T> {}

/// What a field prints, with the type that error messages should name.
pub trait Operand: PyFormat {
    type Name: ?Sized;
}

impl<T: PyFormat + ?Sized> Operand for &T {
    type Name = T;
}

impl<T: ?Sized> Operand for Foreign<'_, T> {
    type Name = T;
}

impl<T: ?Sized> Operand for Option<Foreign<'_, T>> {
    type Name = T;
}

impl<T: PyFormat> Operand for Converted<T> {
    type Name = str;
}

impl<T: PyFormat + ?Sized> Operand for Unchecked<'_, T> {
    type Name = T;
}

/// Holds of every kind, but the compiler cannot see that of a generic `T::Kind`.
pub trait Concrete {}

macro_rules! concrete {
    ($($kind:ident)*) => {$(impl Concrete for kind::$kind {})*};
}
concrete!(Int Bool Float Str Object Custom Opaque);

/// A generic `T: PyFormat`, whose specs can be checked only at run time.
pub struct Unchecked<'a, T: ?Sized>(pub(super) &'a T);

impl<T: PyFormat + ?Sized> PyFormat for Unchecked<'_, T> {
    type Kind = kind::Custom;

    crate::__forward_methods!(|unchecked, call| call!(unchecked.0));
}

/// An `Option`, or a reference to one.
pub trait Optional {
    type Inner;

    fn option(&self) -> Option<&Self::Inner>;
}

impl<T> Optional for Option<T> {
    type Inner = T;

    fn option(&self) -> Option<&T> {
        self.as_ref()
    }
}

macro_rules! pointer {
    ([$($bound:tt)*] $role:ident $type:ty) => {
        impl<T: Optional $($bound)*> Optional for $type {
            type Inner = T::Inner;

            fn option(&self) -> Option<&T::Inner> {
                T::option(self)
            }
        }
    };
}
crate::format::types::for_each_pointer!(pointer);

fn displayed<T: Display + ?Sized>(value: &T) -> Foreign<'_, T> {
    Foreign { value, display: Some(T::fmt), debug: None }
}

pub(super) fn debugged<T: Debug + ?Sized>(value: &T) -> Foreign<'_, T> {
    Foreign { value, display: None, debug: Some(T::fmt) }
}

pub(super) fn both<T: Display + Debug + ?Sized>(value: &T) -> Foreign<'_, T> {
    Foreign { debug: Some(Debug::fmt), ..displayed(value) }
}

/// Gives a wrapper a method where the bounds hold.
macro_rules! method {
    ($($wrapper:ident::$method:ident if [$($bounds:tt)*] -> $result:ty: |$value:ident| $body:expr;)*) => {$(
        impl<'a, T: ?Sized> $wrapper<'a, T> where $($bounds)* {
            #[inline]
            pub fn $method(&self) -> $result {
                let $value = $crate::format::expansion::arg::Wrapper::arg(self).0;
                $body
            }
        }
    )*};
}
pub(super) use method;

type OptionalForeign<'a, T> = Option<Foreign<'a, <T as Optional>::Inner>>;

// `value` is for a field with no conversion or with `!s`, `repr` for `!r` and
// `!a`, and `any` for a run-time template, which may ask for either.
method! {
    Arg::value if [T: PyFormat<Kind: Concrete>] -> &'a T: |value| value;
    Second::value if [T: PyFormat] -> Unchecked<'a, T>: |value| Unchecked(value);
    Third::value if [T: Display] -> Foreign<'a, T>: |value| displayed(value);
    Fourth::value if [T: Optional<Inner: Display>] -> OptionalForeign<'a, T>:
        |value| value.option().map(displayed);

    Arg::repr if [T: PyFormat] -> &'a T: |value| value;
    Second::repr if [T: Optional<Inner: Debug>] -> OptionalForeign<'a, T>:
        |value| value.option().map(debugged);
    Third::repr if [T: Debug] -> Foreign<'a, T>: |value| debugged(value);

    Arg::any if [T: PyFormat<Kind: Concrete>] -> &'a T: |value| value;
    Second::any if [T: PyFormat] -> Unchecked<'a, T>: |value| Unchecked(value);
    Third::any if [T: Display + Debug] -> Foreign<'a, T>: |value| both(value);
    Fourth::any if [T: Display] -> Foreign<'a, T>: |value| displayed(value);
    Fifth::any if [T: Optional<Inner: Display + Debug>] -> OptionalForeign<'a, T>:
        |value| value.option().map(both);
    Sixth::any if [T: Optional<Inner: Display>] -> OptionalForeign<'a, T>:
        |value| value.option().map(displayed);
    Seventh::any if [T: Debug] -> Foreign<'a, T>: |value| debugged(value);
}

// No call can satisfy the methods below. Their result suits any spec, so there is one error.

impl<T: Debug + ?Sized> Fifth<'_, T> {
    pub fn value(&self) -> Refused
    where
        T: HasStr,
    {
        unreachable!()
    }
}

impl<T: ?Sized> Last<'_, T> {
    pub fn value(&self) -> Refused
    where
        T: HasText,
    {
        unreachable!()
    }

    pub fn repr(&self) -> Refused
    where
        T: HasRepr,
    {
        unreachable!()
    }

    pub fn any(&self) -> Refused
    where
        T: HasText,
    {
        unreachable!()
    }
}

pub(super) type Refused = &'static Object<'static>;

#[diagnostic::on_unimplemented(
    message = "`{Self}` has only `Debug`, which is its repr",
    label = "this has no `str`",
    note = "write `!r` in the field, as in `{{!r}}`, or implement `Display` or `PyFormat`"
)]
pub trait HasStr {}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be formatted",
    label = "this has none of `PyFormat`, `Display` and `Debug`",
    note = "implement `ustr::PyFormat` or `Display` for it"
)]
pub trait HasText {}

#[diagnostic::on_unimplemented(
    message = "`{Self}` has no repr",
    label = "`!r` and `!a` need `PyFormat` or `Debug`",
    note = "add `#[derive(Debug)]` to it, or write `!s` if it has `Display`"
)]
pub trait HasRepr {}

#[inline]
pub fn str<T>(value: T) -> Converted<T> {
    Converted(value, Conversion::Str)
}

#[inline]
pub fn repr<T>(value: T) -> Converted<T> {
    Converted(value, Conversion::Repr)
}

#[inline]
pub fn ascii<T>(value: T) -> Converted<T> {
    Converted(value, Conversion::Ascii)
}
