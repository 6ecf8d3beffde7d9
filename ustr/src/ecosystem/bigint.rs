//! `BigInt` and `BigUint` as `int`.
//!
//! A value of up to 128 bits is a [`Scalar`], and goes through the usual writers.

use num_bigint::{BigInt, BigUint, Sign};
use ustr_syntax::spec::{Class, Options, code};
use ustr_syntax::step::{self, NO_LEAD};

use crate::format::Scalar;
use crate::format::write::layout::{self, Shape};
use crate::format::write::{bare, limbs};
use crate::numbers::{MAX_DIGITS, too_many_digits};
use crate::{Error, ErrorKind, Formatter, Object, PyFormat, Result, Spec, kind, pywrite};

#[derive(Clone, Copy)]
struct Int<'a> {
    negative: bool,
    magnitude: &'a BigUint,
}

macro_rules! ints {
    ($($type:ty: |$this:ident| $int:expr;)*) => {$(
        impl<'a> From<&'a $type> for Int<'a> {
            fn from($this: &'a $type) -> Self {
                $int
            }
        }

        #[diagnostic::do_not_recommend]
        impl PyFormat for $type {
            type Kind = kind::Int;

            fn py_format(&self, f: &mut Formatter, spec: &Spec<'_>) -> Result<()> {
                Int::from(self).format(f, spec)
            }

            fn py_repr(&self, f: &mut Formatter) -> Result<()> {
                self.py_format(f, &Spec::EMPTY)
            }

            fn py_type_name(&self) -> &'static str {
                "int"
            }

            fn py_attribute(&self, name: &str) -> Option<Object<'_>> {
                match name {
                    "real" | "numerator" => Some(Object::new(self)),
                    // The others are the same for every integer.
                    _ => Scalar::Unsigned(0).attribute(name),
                }
            }

            fn py_float(&self) -> Option<f64> {
                Int::from(self).to_float().ok()
            }

            fn scalar(&self) -> Option<Scalar<'_>> {
                Int::from(self).to_scalar()
            }
        }
    )*};
}
ints! {
    BigInt: |value| Int { negative: value.sign() == Sign::Minus, magnitude: value.magnitude() };
    BigUint: |magnitude| Int { negative: false, magnitude };
}

impl Int<'_> {
    fn to_scalar(self) -> Option<Scalar<'static>> {
        Some(Scalar::wide(self.negative, self.magnitude.try_into().ok()?))
    }

    fn format(self, f: &mut Formatter, spec: &Spec<'_>) -> Result<()> {
        if let Some(scalar) = self.to_scalar() {
            return scalar.format(f, spec);
        }
        let options = spec.options_for(Class::Int, || "int")?;
        let stand_in = match options.code() {
            code::NONE | b'd' | b'n' | b'x' | b'X' | b'o' | b'b' => {
                return layout::number(f, options, Shape::Int, |f, bare| self.write(f, bare));
            }
            // Every value this large is refused in the same words.
            b'c' => Scalar::wide(self.negative, u128::MAX),
            _ => Scalar::Double(self.to_float()?),
        };
        stand_in.write_any(f, &step::join(&NO_LEAD, options));
        f.status()
    }

    /// Writes it with no padding or grouping.
    fn write(self, f: &mut Formatter, options: Options) -> Result<()> {
        let radix = match options.code() {
            b'x' | b'X' => 16,
            b'o' => 8,
            b'b' => 2,
            _ if self.magnitude.bits() <= 64 * limbs::LIMBS as u64 => {
                let mut words = [0; limbs::LIMBS];
                words
                    .iter_mut()
                    .zip(self.magnitude.iter_u64_digits())
                    .for_each(|(to, from)| *to = from);
                bare::sign(f, options, self.negative);
                return f.write_str(limbs::to_text(&mut words, &mut [0; _]));
            }
            // A digit is worth less than four bits, so this one need not be converted to tell.
            _ if self.magnitude.bits() > 4 * MAX_DIGITS as u64 => {
                return Err(too_many_digits(None));
            }
            _ => 10,
        };
        let mut digits = self.magnitude.to_str_radix(radix);
        if radix == 10 && digits.len() > MAX_DIGITS {
            return Err(too_many_digits(None));
        }
        if options.code() == b'X' {
            digits.make_ascii_uppercase();
        }
        bare::sign(f, options, self.negative);
        if radix != 10 && options.alternate() {
            pywrite!(f, "0{}", char::from(options.code()))?;
        }
        f.write_str(digits)
    }

    /// `float(self)`
    fn to_float(self) -> Result<f64> {
        let too_large =
            || Error::new(ErrorKind::OverflowError, "int too large to convert to float");
        if self.magnitude.bits() > f64::MAX_EXP as u64 {
            return Err(too_large());
        }
        // The top 64 bits round as the whole does, if the last of them tells of any below.
        let shift = self.magnitude.bits().saturating_sub(64);
        let top = (self.magnitude >> shift).iter_u64_digits().next().unwrap_or(0);
        let is_inexact = self.magnitude.trailing_zeros().is_some_and(|zeros| zeros < shift);
        let two_to_the_shift = f64::from_bits((1023 + shift) << 52);
        match (top | u64::from(is_inexact)) as f64 * two_to_the_shift {
            f64::INFINITY => Err(too_large()),
            size => Ok(if self.negative { -size } else { size }),
        }
    }
}
