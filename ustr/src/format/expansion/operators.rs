//! Refuses `/` and `%` in a field where Python and Rust would compute different values.
//!
//! The expansion passes the operator's result through `Outcome(a / b).quotient()`.
//! That lands on the inherent method for integers and floats, and on the trait's for any other type.

pub struct Outcome<T>(pub T);

pub trait Primitive {
    type Class;
}

pub enum Signed {}
pub enum Unsigned {}
pub enum Float {}

macro_rules! primitives {
    ($($class:ident: $($type:ty)*;)*) => {$($(
        impl Primitive for $type {
            type Class = $class;
        }
    )*)*};
}
primitives! {
    Signed: i8 i16 i32 i64 i128 isize;
    Unsigned: u8 u16 u32 u64 u128 usize;
    Float: f32 f64;
}
#[cfg(feature = "num-bigint")]
primitives! {
    Signed: num_bigint::BigInt;
    Unsigned: num_bigint::BigUint;
}

#[diagnostic::on_unimplemented(
    message = "`/` on integers gives a float in Python, but truncates in Rust",
    label = "a field divides values of type `{T}`",
    note = "for Python's `/`, write `a as f64 / b as f64`; for its `//`, write `ustr::divmod(a, b).0`"
)]
pub trait DividesAsPython<T> {}

#[diagnostic::do_not_recommend]
impl<T> DividesAsPython<T> for Float {}

#[diagnostic::on_unimplemented(
    message = "`%` takes the divisor's sign in Python, but the dividend's in Rust",
    label = "a field takes a remainder of type `{T}`",
    note = "write `ustr::divmod(a, b).1`, or use an unsigned type"
)]
pub trait RemaindersAsPython<T> {}

#[diagnostic::do_not_recommend]
impl<T> RemaindersAsPython<T> for Unsigned {}

impl<T: Primitive> Outcome<T> {
    #[inline]
    pub fn quotient(self) -> T
    where
        T::Class: DividesAsPython<T>,
    {
        self.0
    }

    #[inline]
    pub fn remainder(self) -> T
    where
        T::Class: RemaindersAsPython<T>,
    {
        self.0
    }
}

pub trait OtherOutcome<T>: Sized {
    fn quotient(self) -> T;

    #[inline]
    fn remainder(self) -> T {
        self.quotient()
    }
}

impl<T> OtherOutcome<T> for Outcome<T> {
    #[inline]
    fn quotient(self) -> T {
        self.0
    }
}
