//! One `%` directive applied to one value, for literals and run-time templates alike.

mod operand;

use core::fmt;
use core::str::FromStr;

use ustr_syntax::percent::{BUFFER, BYTE, Need};
use ustr_syntax::spec::{Class, Options, check};
use ustr_syntax::step::{self, Lead, NO_LEAD, Step};
use ustr_syntax::template::Conversion;

pub(super) use operand::{
    IndexedKeywords, Keyword, Keywords, byte_entry, entry, is_mapping, may_be_mapping, spread,
};

use super::conversion::Converted;
use super::protocol::Category;
use super::scalar::Scalar;
use super::write::bytes;
use super::write::layout::{self, Shape};
use super::{Formatter, Object, PyFormat, Spec};
use crate::{CodePoint, Error, ErrorKind, Result};

/// CPython keeps an integer's precision this far below `INT_MAX`, to leave room for a prefix.
const MAX_INT_PRECISION: usize = i32::MAX as usize - 3;

/// Which argument a message is about.
#[derive(Clone, Copy)]
pub enum Label<'a> {
    /// The one value after `%`.
    Only,
    /// An item of the tuple, counted from one.
    Number(usize),
    /// An entry of the mapping.
    Key(&'a str),
    /// The same, for a template of bytes.
    ByteKey(&'a [u8]),
}

impl Label<'_> {
    #[cold]
    fn error(self, kind: ErrorKind, message: fmt::Arguments<'_>) -> Error {
        let name = match self {
            Label::Only => return Error::new(kind, format_args!("format argument: {message}")),
            Label::Number(number) => crate::repr(&number),
            Label::Key(key) => crate::repr(key),
            Label::ByteKey(key) => crate::repr(&crate::Bytes::new(key)),
        };
        Error::new(kind, format_args!("format argument {name}: {message}"))
    }
}

/// Whether a value needs no coercion for the code, so that the options are all there is to apply.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn suits(options: Options, code: u8, scalar: Scalar<'_>) -> bool {
    match Need::of(code) {
        Some(Need::Text) => code == b's' && scalar.as_text().is_some(),
        Some(Need::Whole | Need::Integer) => {
            scalar.as_int().is_some() && options.precision().is_none()
        }
        Some(Need::Real) => {
            scalar.category_of() != Category::Other && check(options, Class::Float).is_ok()
        }
        Some(Need::Character | Need::Buffer | Need::Byte) | None => false,
    }
}

/// Writes a value that needs no coercion, and says whether it was one.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn write_directly(f: &mut Formatter, step: &Step, code: u8, scalar: Scalar<'_>) -> bool {
    let (lead, options) = step::split(step);
    let is_bare = options.width() == 0 && options.precision().is_none();
    match code {
        b's' if is_bare => scalar.write_plain(f, lead),
        b'r' if is_bare => scalar.write_repr(f, lead),
        BUFFER if let Some(value) = scalar.as_bytes() => bytes::raw(f, step, value),
        _ if suits(options, code, scalar) => scalar.write(f, step),
        _ => return false,
    }
    true
}

/// [`write_directly`], for a directive and a type that are not constants.
#[inline(never)]
pub(super) fn write_any_directly(
    f: &mut Formatter,
    step: &Step,
    code: u8,
    scalar: &Scalar<'_>,
) -> bool {
    // In each arm the type is known, so most of the choices fold away.
    match *scalar {
        Scalar::Signed(value) => write_directly(f, step, code, Scalar::Signed(value)),
        Scalar::Unsigned(value) => write_directly(f, step, code, Scalar::Unsigned(value)),
        Scalar::Double(value) => write_directly(f, step, code, Scalar::Double(value)),
        Scalar::Utf8(value) => write_directly(f, step, code, Scalar::Utf8(value)),
        Scalar::Bytes(value) => write_directly(f, step, code, Scalar::Bytes(value)),
        _ => false,
    }
}

/// Writes `lead`, and then any value by any valid code.
#[inline(never)]
pub(super) fn write(
    f: &mut Formatter,
    lead: &Lead,
    options: Options,
    code: u8,
    value: Object<'_>,
    label: Label<'_>,
) -> Result<()> {
    f.push_lead(lead);
    let need = Need::of(code).expect("the parser checked the code");
    let refuse = |given: fmt::Arguments<'_>| {
        let letter = if code == BYTE { 'c' } else { char::from(code) };
        let message = format_args!("%{letter} requires {}, not {given}", need.description());
        label.error(ErrorKind::TypeError, message)
    };
    let wrong_type = || refuse(format_args!("{}", value.py_type_name()));
    let is_int = value.category() == Category::Int;
    match need {
        Need::Text => {
            let conversion = match code {
                b's' => Conversion::Str,
                b'r' => Conversion::Repr,
                _ => Conversion::Ascii,
            };
            match options.width() == 0 && options.precision().is_none() {
                true => Converted(value, conversion).py_str(f),
                false => {
                    Converted(value, conversion).py_format(f, &Spec::compiled("s", Some(options)))
                }
            }
        }
        Need::Whole | Need::Integer if is_int => write_int(f, options, value),
        Need::Whole => write_int(f, options, value.truncated().ok_or_else(wrong_type)??.into()),
        Need::Integer => Err(wrong_type()),
        Need::Real if is_int || value.category() == Category::Float => format(f, options, value),
        Need::Real => {
            format(f, options, Scalar::Double(value.py_float().ok_or_else(wrong_type)?).into())
        }
        Need::Character => {
            let scalar = match value.builtin() {
                Some(scalar) if let Some(text) = scalar.as_text() => match text.len() {
                    1 => scalar,
                    len => return Err(refuse(format_args!("a string of length {len}"))),
                },
                _ if is_int => {
                    let code_point = as_index(value).and_then(CodePoint::new);
                    let message = format_args!("%c argument not in range(0x110000)");
                    Scalar::Character(
                        code_point.ok_or_else(|| label.error(ErrorKind::OverflowError, message))?,
                    )
                }
                _ => return Err(wrong_type()),
            };
            scalar.write_any(f, &step::join(&NO_LEAD, options.with_precision(1)));
            f.status()
        }
        Need::Buffer => {
            bytes::raw(f, &step::join(&NO_LEAD, options), value.py_bytes().ok_or_else(wrong_type)?);
            f.status()
        }
        Need::Byte => {
            let byte = match value.py_bytes() {
                Some(&[byte]) => byte,
                Some(bytes) => {
                    let name = value.builtin().map_or("bytes", Scalar::type_name);
                    return Err(refuse(format_args!("a {name} object of length {}", bytes.len())));
                }
                None if is_int => as_index(value).ok_or_else(|| {
                    let message = format_args!("%c argument not in range(256)");
                    label.error(ErrorKind::OverflowError, message)
                })?,
                None => return Err(wrong_type()),
            };
            bytes::raw(f, &step::join(&NO_LEAD, options.with_precision(1)), &[byte]);
            f.status()
        }
    }
}

/// Formats by the equivalent spec. A type that is not built in may want its text.
fn format(f: &mut Formatter, options: Options, value: Object<'_>) -> Result<()> {
    match value.scalar() {
        Some(scalar) if check(options, Class::Int).is_ok() => {
            scalar.write_any(f, &step::join(&NO_LEAD, options));
            f.status()
        }
        _ => value.py_format(f, &Spec::compiled(&alloc::format!("{options}"), Some(options))),
    }
}

/// An integer, or a float that is too large to have a fraction.
fn write_int(f: &mut Formatter, options: Options, value: Object<'_>) -> Result<()> {
    if options.precision() > Some(MAX_INT_PRECISION) {
        return Err(Error::new(ErrorKind::OverflowError, "precision too large"));
    }
    let is_float = value.category() == Category::Float;
    layout::number(f, options, Shape::Int, |f, bare| {
        format(f, if is_float { bare.with_code(b'f').with_precision(0) } else { bare }, value)
    })
}

/// A value of the integer category, if `T` can hold it. A type that is not built in gives its digits.
fn as_index<T: TryFrom<u128> + TryFrom<i128> + FromStr>(value: Object<'_>) -> Option<T> {
    match value.builtin() {
        Some(scalar) => scalar.to_int(),
        None => crate::format(&value, "d").ok()?.to_utf8().ok()?.parse().ok(),
    }
}

/// Puts the argument of a `*` into the options: the width if `index` is 0, else the precision.
pub(super) fn with_star(
    options: Options,
    index: usize,
    size: Object<'_>,
    label: Label<'_>,
) -> Result<Options> {
    if size.category() != Category::Int {
        let message = format_args!("* requires int, not {}", size.py_type_name());
        return Err(label.error(ErrorKind::TypeError, message));
    }
    let size = as_index::<i64>(size);
    let options = match index {
        0 => size.filter(|&width| width > i64::MIN).map(|width| {
            let options = if width < 0 { options.left_justified() } else { options };
            options.with_width(width.unsigned_abs())
        }),
        _ => size
            .filter(|&size| i32::try_from(size).is_ok())
            .map(|size| options.with_precision(size.max(0) as u64)),
    };
    let what = ["width", "precision"][index];
    options.ok_or_else(|| label.error(ErrorKind::OverflowError, format_args!("too big for {what}")))
}
