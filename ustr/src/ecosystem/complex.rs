//! `Complex` as `complex`.

use num_complex::Complex;
use ustr_syntax::spec::{Align, Class, Options, SpecFault, code};
use ustr_syntax::step::{self, NO_LEAD};

use crate::format::Scalar;
use crate::format::write::layout::{self, Shape};
use crate::{Error, ErrorKind, Formatter, Object, PyFormat, Result, Spec, kind};

const TYPE_NAME: &str = "complex";

macro_rules! complexes {
    ($($float:ty: $scalar:path;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl PyFormat for Complex<$float> {
            type Kind = kind::Custom;

            fn py_format(&self, f: &mut Formatter, spec: &Spec<'_>) -> Result<()> {
                write(f, options_of(spec)?, $scalar(self.re), $scalar(self.im))
            }

            fn py_repr(&self, f: &mut Formatter) -> Result<()> {
                self.py_format(f, &Spec::EMPTY)
            }

            fn py_type_name(&self) -> &'static str {
                TYPE_NAME
            }

            fn py_attribute(&self, name: &str) -> Option<Object<'_>> {
                match name {
                    "real" => Some(Object::new(&self.re)),
                    "imag" => Some(Object::new(&self.im)),
                    _ => None,
                }
            }
        }
    )*};
}
complexes! {
    f32: Scalar::Single;
    f64: Scalar::Double;
}

/// A float's specs, less `%` and the padding that would go inside the number.
fn options_of(spec: &Spec<'_>) -> Result<Options> {
    if spec.options().is_some_and(|options| options.code() == b'%') {
        return Err(spec.error(SpecFault::UnknownCode, TYPE_NAME));
    }
    let refused = match spec.options_for(Class::Float, || TYPE_NAME)? {
        options if options.fill() == u32::from(b'0') => "Zero padding",
        options if options.number_align() == Align::AfterSign => "'=' alignment flag",
        options => return Ok(options),
    };
    let message = format_args!("{refused} is not allowed in complex format specifier");
    Err(Error::new(ErrorKind::ValueError, message))
}

fn write(f: &mut Formatter, options: Options, real: Scalar<'_>, imag: Scalar<'_>) -> Result<()> {
    let has_code = !matches!(options.code(), code::NONE | code::NUL);
    let each = match options.precision() {
        Some(_) if !has_code => options.with_width(0).with_code(b'g'),
        _ => options.with_width(0),
    };
    let padding = options.without_layout().with_width(options.width() as u64);
    layout::number(f, padding, Shape::Float, |f, _| {
        if !has_code && real.as_float().map(f64::to_bits) == Some(0) {
            write_part(f, each, imag, false)?;
            return f.write_str("j");
        }
        f.push_str(if has_code { "" } else { "(" });
        write_part(f, each, real, false)?;
        write_part(f, each, imag, true)?;
        f.write_str(if has_code { "j" } else { "j)" })
    })
}

/// Writes a float, without the `.0` that its repr would have.
fn write_part(
    f: &mut Formatter,
    options: Options,
    part: Scalar<'_>,
    is_second: bool,
) -> Result<()> {
    f.with_scratch(
        |scratch| {
            part.write_any(scratch, &step::join(&NO_LEAD, options));
            scratch.status()
        },
        |f, text| {
            let mut text = &*text.to_lossy();
            if matches!(options.code(), code::NONE | code::NUL) && text.ends_with(".0") {
                text = &text[..text.len() - if options.alternate() { 1 } else { 2 }];
            }
            if is_second && !text.starts_with(['+', '-']) {
                f.push_str("+");
                text = text.trim_start();
            }
            f.write_str(text)
        },
    )
}
