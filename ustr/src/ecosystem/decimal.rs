//! `rust_decimal::Decimal` as `decimal.Decimal`, in Python's default context.

use rust_decimal::Decimal;
use ustr_syntax::spec::{Options, code};

use crate::format::Scalar;
use crate::format::write::layout::{self, Shape};
use crate::format::write::{bare, limbs};
use crate::numbers::drop_digits;
use crate::{Error, ErrorKind, Formatter, Object, PyFormat, Result, Spec, kind, pywrite};

/// The least exponent that `str` and the code `g` print without one.
const MIN_POSITIONAL: i32 = -6;

#[diagnostic::do_not_recommend]
impl PyFormat for Decimal {
    type Kind = kind::Custom;

    fn py_format(&self, f: &mut Formatter, spec: &Spec<'_>) -> Result<()> {
        let options = options_of(spec)
            .ok_or_else(|| Error::new(ErrorKind::ValueError, "invalid format string"))?;
        let grouped = |f: &mut Formatter, options| {
            layout::number(f, options, Shape::Float, |f, bare| write(f, bare, self))
        };
        if options.has_align() && options.pads_with_digits() {
            // Unlike a float's, the zeros of `0=` are a mere fill, and are not grouped.
            let padding = options.without_layout().with_width(options.width() as u64);
            return layout::number(f, padding, Shape::Float, |f, _| {
                grouped(f, options.with_width(0))
            });
        }
        grouped(f, options)
    }

    fn py_str(&self, f: &mut Formatter) -> Result<()> {
        write(f, Options::EMPTY, self)
    }

    fn py_repr(&self, f: &mut Formatter) -> Result<()> {
        f.push_str("Decimal('");
        self.py_str(f)?;
        f.write_str("')")
    }

    fn py_type_name(&self) -> &'static str {
        "decimal.Decimal"
    }

    fn py_attribute(&self, name: &str) -> Option<Object<'_>> {
        match name {
            "real" => Some(Object::new(self)),
            "imag" => Some(Object::new(&Decimal::ZERO)),
            _ => None,
        }
    }

    fn py_float(&self) -> Option<f64> {
        // Through text, as in Python, which gives the nearest float.
        crate::float(crate::str(self)).ok()
    }

    fn truncated(&self) -> Option<Result<Scalar<'static>>> {
        let whole = self.mantissa() / 10i128.pow(self.scale());
        Some(Ok(Scalar::wide(whole < 0, whole.unsigned_abs())))
    }
}

/// The spec, if `Decimal` takes it. Its grammar is nearly a float's.
fn options_of(spec: &Spec<'_>) -> Option<Options> {
    let options = spec.options()?;
    let suits = match options.code() {
        code::NONE | b'e' | b'E' | b'f' | b'F' | b'g' | b'G' | b'%' => true,
        b'n' | b'N' => options.separator().is_none(),
        _ => false,
    };
    // `Options` does not keep a `0` flag that follows an alignment.
    let after_align = || spec.as_str().as_bytes().rsplit(|byte| b"<>^=".contains(byte)).next();
    let after_flags = || after_align()?.iter().find(|byte| !b"+- z#".contains(byte));
    let conflicts = options.has_align() && after_flags() == Some(&b'0');
    (suits && !conflicts).then_some(options)
}

/// Writes it with no padding or grouping.
fn write(f: &mut Formatter, options: Options, value: &Decimal) -> Result<()> {
    let is_percent = options.code() == b'%';
    let mut number = Digits {
        coefficient: value.mantissa().unsigned_abs(),
        exponent: if is_percent { 2 } else { 0 } - value.scale() as i32,
    };
    let precision = options.precision();
    let (scientific, places) = match options.code() {
        b'f' | b'F' | b'%' => {
            if let Some(places) = precision {
                number.keep_places(places);
            }
            if number.coefficient == 0 {
                number.exponent = number.exponent.min(0);
            }
            (false, precision)
        }
        b'e' | b'E' => {
            if let Some(places) = precision {
                number.keep_digits(places.saturating_add(1));
            }
            (true, precision)
        }
        _ => {
            if let Some(digits) = precision {
                number.keep_digits(digits.max(1));
            }
            let is_tiny = number.exponent < MIN_POSITIONAL && number.point() <= MIN_POSITIONAL;
            (number.exponent > 0 || is_tiny, None)
        }
    };
    let is_zero = number.coefficient == 0;
    let places = places.unwrap_or_else(|| {
        (if scientific { number.len() - 1 } else { -number.exponent }).max(0) as usize
    });

    bare::sign(f, options, value.is_sign_negative() && !(is_zero && options.no_negative_zero()));
    match u64::try_from(number.coefficient) {
        Ok(units) if !scientific && places < 20 && places as i32 == -number.exponent => {
            bare::scaled(f, options, units, places);
        }
        _ => {
            let point = if scientific { 1 } else { number.point() };
            let mut words = [number.coefficient as u64, (number.coefficient >> 64) as u64];
            bare::positional(f, options, limbs::to_text(&mut words, &mut [0; _]), point, places);
        }
    }
    if scientific {
        let letter = if options.code().is_ascii_lowercase() { "e" } else { "E" };
        // Zero has no first digit to go by, so its last place keeps its value.
        let exponent = i64::from(number.point() - 1) + if is_zero { places as i64 } else { 0 };
        return pywrite!(f, "{}{:+}", letter, exponent);
    }
    f.write_str(if is_percent { "%" } else { "" })
}

/// `coefficient * 10^exponent`. The coefficient's trailing zeros are significant.
struct Digits {
    coefficient: u128,
    exponent: i32,
}

impl Digits {
    fn len(&self) -> i32 {
        let log = u64::try_from(self.coefficient)
            .map_or_else(|_| self.coefficient.checked_ilog10(), u64::checked_ilog10);
        log.unwrap_or(0) as i32 + 1
    }

    /// How many digits stand before the point.
    fn point(&self) -> i32 {
        self.len() + self.exponent
    }

    fn keep_places(&mut self, places: usize) {
        self.shorten((self.exponent.min(0).unsigned_abs() as usize).saturating_sub(places));
    }

    fn keep_digits(&mut self, digits: usize) {
        // A carry adds a digit, and then a zero has to go.
        while self.len() as usize > digits {
            self.shorten(self.len() as usize - digits);
        }
    }

    fn shorten(&mut self, count: usize) {
        self.coefficient = drop_digits(self.coefficient, count as u32);
        self.exponent += count as i32;
    }
}
