//! Type errors for specs.
//!
//! The macro knows a field's spec but not its type. So it checks the spec
//! against every kind, and names each verdict by a type. The value's kind picks
//! one, and only [`Suits`] passes. The others need a trait that nothing
//! implements, whose diagnostic is Python's message.

use core::marker::PhantomData;

use super::arg::Operand;
use crate::format::PyFormat;
use crate::format::kind::{Kind, Suits};

/// A spec's verdict on each kind.
pub struct Verdicts<Int, Float, Str, Opaque = OnlyPadding, Object = Unsupported>(
    PhantomData<(Int, Float, Str, Opaque, Object)>,
);

/// The verdicts of the empty spec.
pub type AnyKind = Verdicts<Suits, Suits, Suits, Suits, Suits>;

/// The verdicts on a nested precision.
pub type AsPrecision = Verdicts<Suits, FloatPrecision, Suits, Suits, Suits>;

pub trait Judge {
    type On<K: Kind>;
}

impl<I, F, S, D, O> Judge for Verdicts<I, F, S, D, O> {
    type On<K: Kind> = K::Verdict<I, F, S, D, O>;
}

/// Whether a verdict lets a `T` be formatted in field number `N`, counted from one.
#[diagnostic::on_unimplemented(
    message = "a spec cannot be checked against the generic type `{T}`",
    note = "name its kind, as in `T: PyFormat<Kind = ustr::kind::Float>`"
)]
pub trait Passes<T: ?Sized, const N: usize> {}

impl<T: ?Sized, const N: usize> Passes<T, N> for Suits {}

/// Checks a value against a field's verdicts.
///
/// Calling the trait's own method makes the compiler blame the value, and quote none of this file.
pub trait Takes<J, const N: usize>: Sized {
    #[inline]
    fn checked(self) -> Self {
        self
    }

    #[inline]
    fn checked_by(self, _: PhantomData<J>) -> Self {
        self
    }
}

impl<V: Operand, J: Judge, const N: usize> Takes<J, N> for V where J::On<V::Kind>: Passes<V::Name, N>
{}

/// [`Passes`] for a spec alone. Were the verdict its `Self`, rustc would not show the verdict's message.
pub trait Allows<V, T: ?Sized> {}

impl<Any, V: Passes<T, 1>, T: ?Sized> Allows<V, T> for Any {}

type IfInt<T, Then, Else> = <<T as PyFormat>::Kind as Kind>::IfInt<Then, Else>;

/// The verdicts that hold with this nested width and precision.
#[inline]
pub fn by_sizes<Ints, Others, W: PyFormat, P: PyFormat>(
    _: &(W, P),
) -> PhantomData<IfInt<W, IfInt<P, Ints, Others>, Others>> {
    PhantomData
}

/// A value's kind and name, for a trait that the expansion defines to carry its own message.
#[inline]
pub fn describe<V: Operand>(_: &V) -> PhantomData<(V::Kind, V::Name)> {
    PhantomData
}

macro_rules! refusals {
    ($($verdict:ident $(<$($param:ident),*>)? as $trait:ident: $message:tt, $note:tt;)*) => {$(
        pub struct $verdict $(<$(const $param: char),*>)?;

        #[diagnostic::on_unimplemented(
            message = $message,
            label = "field {N} gets a value of type `{T}`",
            note = $note,
        )]
        pub trait $trait<T: ?Sized, const N: usize $($(, const $param: char)*)?> {}

        impl<T: ?Sized, const N: usize $($(, const $param: char)*)?> Passes<T, N>
            for $verdict $(<$($param),*>)?
        where
            Self: $trait<T, N $($(, $param)*)?>,
        {
        }
    )*};
}

refusals! {
    IntCode<CODE> as IntTakesCode:
        "Unknown format code {CODE} for object of type '{T}'",
        "integers take `d b o x X c n` and the float codes; for its text, write `!s` before the colon";
    FloatCode<CODE> as FloatTakesCode:
        "Unknown format code {CODE} for object of type '{T}'",
        "floats take `f F e E g G n %`; `.0f` rounds to a whole number, and `as i64` truncates";
    StrCode<CODE> as StrTakesCode:
        "Unknown format code {CODE} for object of type '{T}'",
        "strings take only `s`; remove the code, or parse the text into a number first";
    NulCode as TakesNul:
        "Unknown format code '\\x0' for object of type '{T}'",
        "remove the NUL character from the spec";
    Separator<SEPARATOR, CODE> as TakesSeparator:
        "Cannot specify {SEPARATOR} with {CODE}.",
        "only numbers are grouped; remove the separator, or parse the text into a number first";
    IntPrecision as TakesPrecision:
        "Precision not allowed in integer format specifier",
        "add `f` for decimal places, as in `.2f`, or pad with zeros, as in `02`";
    IntNegativeZero as IntTakesZ:
        "Negative zero coercion (z) not allowed in integer format specifier",
        "remove the `z`, or add a float code such as `f`";
    StrSpace as TakesSpace:
        "Space not allowed in string format specifier",
        "a space there is a sign; remove it, or put an alignment after it, as in ` >8`";
    StrSign as TakesSign:
        "Sign not allowed in string format specifier",
        "remove the sign, or put an alignment after it to make it the fill, as in `->8`";
    StrNegativeZero as StrTakesZ:
        "Negative zero coercion (z) not allowed in string format specifier",
        "remove the `z`";
    StrAlternate as TakesAlternate:
        "Alternate form (#) not allowed in string format specifier",
        "remove the `#`, or put an alignment after it to make it the fill, as in `#>8`";
    StrAlign as TakesEqualsAlign:
        "'=' alignment not allowed in string format specifier",
        "strings have no sign to pad after; write `>`, `<` or `^`";
    FloatPrecision as IsPrecision:
        "Invalid format specifier: a precision is an integer, not {T}",
        "convert it, as in `places as usize`";
    PrecisionTooBig as TakesHugePrecision:
        "precision too big",
        "a float's precision is at most 2147482623";
    OnlyPadding as TakesMoreThanPadding:
        "'{T}' is known only as Display, so it takes only a fill, an explicit alignment and a width",
        "write `!s` before the colon to format its text as a string, or implement `PyFormat` for it";
    Unsupported as TakesSpec:
        "unsupported format string passed to {T}.__format__",
        "write `!s` before the colon to format its text as a string, as in `{{!s:>10}}`";
    PercentD as TakesPercentD:
        "%d requires a real number, not {T}",
        "write `%s` for its text, or parse it into a number first";
    PercentI as TakesPercentI:
        "%i requires a real number, not {T}",
        "write `%s` for its text, or parse it into a number first";
    PercentU as TakesPercentU:
        "%u requires a real number, not {T}",
        "write `%s` for its text, or parse it into a number first";
    PercentO as TakesPercentO:
        "%o requires an integer, not {T}",
        "convert it to an integer first, or write `%s` for its text";
    PercentX as TakesPercentX:
        "%x requires an integer, not {T}",
        "convert it to an integer first, or write `%s` for its text";
    PercentUpperX as TakesPercentUpperX:
        "%X requires an integer, not {T}",
        "convert it to an integer first, or write `%s` for its text";
    PercentE as TakesPercentE:
        "%e requires a real number, not {T}",
        "write `%s` for its text, or parse it into a number first";
    PercentUpperE as TakesPercentUpperE:
        "%E requires a real number, not {T}",
        "write `%s` for its text, or parse it into a number first";
    PercentF as TakesPercentF:
        "%f requires a real number, not {T}",
        "write `%s` for its text, or parse it into a number first";
    PercentUpperF as TakesPercentUpperF:
        "%F requires a real number, not {T}",
        "write `%s` for its text, or parse it into a number first";
    PercentG as TakesPercentG:
        "%g requires a real number, not {T}",
        "write `%s` for its text, or parse it into a number first";
    PercentUpperG as TakesPercentUpperG:
        "%G requires a real number, not {T}",
        "write `%s` for its text, or parse it into a number first";
    PercentC as TakesPercentC:
        "%c requires an integer or a unicode character, not {T}",
        "write `%s` for its text";
    PercentBuffer as TakesPercentB:
        "%b requires a bytes-like object, or an object that implements __bytes__, not {T}",
        "in a template of bytes, `%s` takes only bytes: encode text first, and write `%d` for a number or `%a` for a repr";
    PercentByte as TakesPercentByte:
        "%c requires an integer in range(256) or a single byte, not {T}",
        "pass a `u8`, as in `b'x'`";
    PercentStar as TakesStar:
        "* requires int, not {T}",
        "a `*` takes its width or precision from an argument before the value";
}
