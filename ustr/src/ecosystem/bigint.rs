//! `BigInt` and `BigUint` as `int`.
//!
//! A value of up to 128 bits is a [`Scalar`], and goes through the usual writers.

use num_bigint::{BigInt, BigUint, Sign};
use ustr_syntax::spec::{Class, Options, code};
use ustr_syntax::step::{self, NO_LEAD};

use crate::format::Scalar;
use crate::format::write::int::{self, PIECE_BITS};
use crate::format::write::layout::{self, Shape};
use crate::format::write::{bare, limbs};
use crate::numbers::{MAX_DIGITS, too_many_digits};
use crate::{Error, ErrorKind, Formatter, Object, PyFormat, Result, Spec, kind};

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
        let bits = self.magnitude.bits();
        if matches!(options.code(), b'x' | b'X' | b'o' | b'b') {
            let mut pieces = self.pieces();
            let first = pieces.next().unwrap_or(0);
            int::wide(f, &step::join(&NO_LEAD, options), self.negative, first.into());
            pieces.for_each(|piece| int::later_piece(f, options.code(), piece));
            return f.status();
        }
        if bits <= 64 * limbs::LIMBS as u64 {
            let mut words = [0; limbs::LIMBS];
            words
                .iter_mut()
                .zip(self.magnitude.iter_u64_digits())
                .for_each(|(to, from)| *to = from);
            bare::sign(f, options, self.negative);
            return f.write_str(limbs::to_text(&mut words, &mut [0; _]));
        }
        // A digit is worth less than four bits, so a longer number need not be converted to tell.
        let digits = (bits <= 4 * MAX_DIGITS as u64).then(|| self.magnitude.to_str_radix(10));
        let digits = digits.filter(|digits| digits.len() <= MAX_DIGITS);
        let digits = digits.ok_or_else(|| too_many_digits(None))?;
        bare::sign(f, options, self.negative);
        f.write_str(digits)
    }

    /// The magnitude as digits of [`PIECE_BITS`] bits, from the highest.
    fn pieces(self) -> impl Iterator<Item = u64> {
        let count = self.magnitude.bits().div_ceil(PIECE_BITS);
        let mut words = self.magnitude.iter_u64_digits();
        let mut held = 0u128;
        (0..count).rev().map(move |index| {
            let start = index * PIECE_BITS;
            while 64 * words.len() as u64 > start {
                held = held << 64 | u128::from(words.next_back().unwrap_or(0));
            }
            (held >> (start % 64)) as u64 & ((1 << PIECE_BITS) - 1)
        })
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
