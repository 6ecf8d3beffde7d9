use ustr_syntax::spec::{Class, Options, SpecFault, check};
use ustr_syntax::step::{self, Lead, NO_LEAD, Step};

use super::protocol::Category;
use super::subscript::not_subscriptable;
use super::subscript::{byte_item, out_of_range, str_item, wrong_key};
use super::write::{bytes, float, int, repr, text};
use super::{Formatter, ItemKey, Object, Spec};
use crate::string::Text;
use crate::{CodePoint, Error, ErrorKind, Result, UStr};

/// A value of one of Python's built-in scalar types.
///
/// Where the Rust type is known, a `match` on this folds into one direct call of a writer.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum Scalar<'a> {
    None,
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    /// The magnitude is split so that it does not raise the enum's alignment.
    Wide {
        negative: bool,
        high: u64,
        low: u64,
    },
    Double(f64),
    Single(f32),
    Utf8(&'a str),
    Flexible(UStr<'a>),
    Character(CodePoint),
    Bytes(&'a [u8]),
    ByteArray(&'a [u8]),
}

impl<'a> Scalar<'a> {
    #[inline]
    pub(crate) fn wide(negative: bool, magnitude: u128) -> Self {
        Scalar::Wide { negative, high: (magnitude >> 64) as u64, low: magnitude as u64 }
    }

    /// The sign and magnitude of an `int` or a `bool`.
    #[inline]
    pub(crate) fn as_int(self) -> Option<(bool, u128)> {
        match self {
            Scalar::Bool(value) => Some((false, value.into())),
            Scalar::Signed(value) => Some((value < 0, value.unsigned_abs().into())),
            Scalar::Unsigned(value) => Some((false, value.into())),
            Scalar::Wide { negative, high, low } => {
                Some((negative, u128::from(high) << 64 | u128::from(low)))
            }
            _ => None,
        }
    }

    /// An `int` or a `bool`, if `T` can hold it.
    #[inline]
    pub(crate) fn to_int<T: TryFrom<u128> + TryFrom<i128>>(self) -> Option<T> {
        match self.as_int()? {
            (true, magnitude) => 0i128.checked_sub_unsigned(magnitude)?.try_into().ok(),
            (false, magnitude) => magnitude.try_into().ok(),
        }
    }

    /// An integer that is valid as any width or precision.
    #[inline]
    pub(crate) fn small_size(self) -> Option<u64> {
        let size = match self {
            Scalar::Signed(size) => size as u64,
            Scalar::Unsigned(size) => size,
            _ => return None,
        };
        (size <= 1 << 30).then_some(size)
    }

    #[inline]
    pub(crate) fn as_text(self) -> Option<Text<'a>> {
        match self {
            Scalar::Utf8(text) => Some(Text::Utf8(text)),
            Scalar::Flexible(view) => Some(Text::Flexible(view)),
            Scalar::Character(code_point) => Some(Text::Single(code_point)),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn as_bytes(self) -> Option<&'a [u8]> {
        if let Scalar::Bytes(bytes) | Scalar::ByteArray(bytes) = self { Some(bytes) } else { None }
    }

    /// Whether it is no text, or ASCII.
    #[inline]
    pub(crate) fn is_plainly_ascii(self) -> bool {
        self.as_text().is_none_or(|text| text.as_str().is_some_and(str::is_ascii))
    }

    /// `float(self)` of a number.
    pub(crate) fn as_float(self) -> Option<f64> {
        match self {
            Scalar::Double(value) => Some(value),
            Scalar::Single(value) => Some(value.into()),
            _ => self
                .as_int()
                .map(|(negative, size)| if negative { -(size as f64) } else { size as f64 }),
        }
    }

    /// `int(value)`. One that is too large for an `i64` is whole already, and stays a float.
    pub(crate) fn truncate(value: f64) -> Result<Scalar<'static>> {
        match value {
            _ if value.is_nan() => {
                Err(Error::new(ErrorKind::ValueError, "cannot convert float NaN to integer"))
            }
            _ if value.is_infinite() => Err(Error::new(
                ErrorKind::OverflowError,
                "cannot convert float infinity to integer",
            )),
            _ if value.abs() < i64::MAX as f64 => Ok(Scalar::Signed(value as i64)),
            _ => Ok(Scalar::Double(value)),
        }
    }

    pub(crate) fn to_builtin(self) -> Option<Self> {
        Some(self)
    }

    pub(crate) fn truncated_scalar(self) -> Option<Result<Scalar<'static>>> {
        self.as_float().map(Scalar::truncate)
    }

    #[inline]
    pub(crate) fn category_of(self) -> Category {
        match self {
            Scalar::Double(_) | Scalar::Single(_) => Category::Float,
            _ if self.as_int().is_some() => Category::Int,
            _ => Category::Other,
        }
    }

    /// Python's `==`, between a map's key and an integer or a string.
    pub(crate) fn equals(self, key: Scalar<'_>) -> bool {
        match (self.as_text(), key.as_text()) {
            (Some(a), Some(b)) => a.to_ustring() == b.to_ustring(),
            _ => self.as_int().is_some() && self.as_int() == key.as_int(),
        }
    }

    pub(crate) fn type_name(self) -> &'static str {
        match self {
            Scalar::None => "NoneType",
            Scalar::Bool(_) => "bool",
            Scalar::Signed(_) | Scalar::Unsigned(_) | Scalar::Wide { .. } => "int",
            Scalar::Double(_) | Scalar::Single(_) => "float",
            Scalar::Utf8(_) | Scalar::Flexible(_) | Scalar::Character(_) => "str",
            Scalar::Bytes(_) => "bytes",
            Scalar::ByteArray(_) => "bytearray",
        }
    }

    /// Writes `lead` and the value's `str`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn write_plain(self, f: &mut Formatter, lead: &Lead) {
        match self {
            Scalar::None => text::plain_str(f, lead, "None"),
            Scalar::Bool(value) => text::plain_bool(f, lead, value),
            Scalar::Signed(value) => int::plain_signed(f, lead, value),
            Scalar::Unsigned(value) => int::plain_unsigned(f, lead, value),
            Scalar::Wide { .. } => self.write_any(f, &step::join(lead, Options::EMPTY)),
            Scalar::Double(value) => float::plain_double(f, lead, value),
            Scalar::Single(value) => float::plain_single(f, lead, value),
            Scalar::Utf8(value) => text::plain_str(f, lead, value),
            Scalar::Flexible(view) => text::plain(f, lead, Text::Flexible(view)),
            Scalar::Character(code_point) => text::plain(f, lead, Text::Single(code_point)),
            Scalar::Bytes(value) => bytes::quoted(f, lead, value, false),
            Scalar::ByteArray(value) => bytes::quoted(f, lead, value, true),
        }
    }

    /// [`write_plain`](Self::write_plain), for a value whose type is not a constant.
    ///
    /// It takes a reference, because a wide copy of a value that was just stored stalls.
    #[inline(never)]
    pub(crate) fn write_any_plain(&self, f: &mut Formatter, lead: &Lead) {
        self.write_plain(f, lead);
    }

    /// Writes the step's lead and the value, by a spec that is not empty and suits the value's class.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn write(self, f: &mut Formatter, step: &Step) {
        match self {
            Scalar::None | Scalar::Bytes(_) | Scalar::ByteArray(_) => {
                refuse_spec(f, self.type_name())
            }
            Scalar::Bool(value) => int::write(f, step, false, value.into()),
            Scalar::Signed(value) => int::write(f, step, value < 0, value.unsigned_abs()),
            Scalar::Unsigned(value) => int::write(f, step, false, value),
            Scalar::Wide { negative, high, low } => {
                int::wide(f, step, negative, u128::from(high) << 64 | u128::from(low));
            }
            Scalar::Double(value) => float::double(f, step, value),
            Scalar::Single(value) => float::single(f, step, value),
            Scalar::Utf8(value) => text::str(f, step, value),
            Scalar::Flexible(view) => text::any(f, step, Text::Flexible(view)),
            Scalar::Character(code_point) => text::any(f, step, Text::Single(code_point)),
        }
    }

    /// [`write`](Self::write), for a step that is not a constant.
    #[inline(never)]
    pub(crate) fn write_any(&self, f: &mut Formatter, step: &Step) {
        self.write(f, step);
    }

    /// Writes `lead` and the value's `repr`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn write_repr(self, f: &mut Formatter, lead: &Lead) {
        match (self, self.as_text()) {
            (Scalar::Utf8(text), _) => repr::quoted_str(f, lead, text),
            (_, Some(text)) => repr::quoted(f, lead, text),
            _ => self.write_plain(f, lead),
        }
    }

    /// `__format__`
    pub(crate) fn format(self, f: &mut Formatter, spec: &Spec<'_>) -> Result<()> {
        let class = match self {
            _ if spec.is_empty() => return self.str(f),
            Scalar::None | Scalar::Bytes(_) | Scalar::ByteArray(_) => {
                return Err(spec.error(SpecFault::Unsupported, self.type_name()));
            }
            Scalar::Double(_) | Scalar::Single(_) => Class::Float,
            _ if self.as_text().is_some() => Class::Str,
            _ => Class::Int,
        };
        self.write_any(f, &step::join(&NO_LEAD, spec.options_for(class, || self.type_name())?));
        f.status()
    }

    /// A shortcut of [`format`](Self::format) for the commonest types. It says whether it applied.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn write_if_suited(&self, f: &mut Formatter, options: Options) -> bool {
        let step = &step::join(&NO_LEAD, options);
        match *self {
            Scalar::Signed(_) | Scalar::Unsigned(_) if check(options, Class::Int).is_ok() => {
                let (negative, magnitude) = self.as_int().unwrap_or_default();
                int::write(f, step, negative, magnitude as u64);
            }
            Scalar::Double(value) if check(options, Class::Float).is_ok() => {
                float::double(f, step, value)
            }
            Scalar::Utf8(value) if check(options, Class::Str).is_ok() => text::str(f, step, value),
            _ => return false,
        }
        true
    }

    pub(crate) fn str(self, f: &mut Formatter) -> Result<()> {
        self.write_plain(f, &NO_LEAD);
        f.status()
    }

    pub(crate) fn repr(self, f: &mut Formatter) -> Result<()> {
        self.write_repr(f, &NO_LEAD);
        f.status()
    }

    /// The data attributes of Python's numbers. Methods are not exposed.
    pub(crate) fn attribute(self, name: &str) -> Option<Object<'a>> {
        let is_float = matches!(self, Scalar::Double(_) | Scalar::Single(_));
        let scalar = match (name, self.as_int()) {
            ("real" | "numerator", Some((negative, magnitude))) => {
                Scalar::wide(negative, magnitude)
            }
            ("imag", Some(_)) => Scalar::Unsigned(0),
            ("denominator", Some(_)) => Scalar::Unsigned(1),
            ("real", None) if is_float => self,
            ("imag", None) if is_float => Scalar::Double(0.0),
            _ => return None,
        };
        Some(scalar.into())
    }

    pub(crate) fn item(self, key: ItemKey<'_>) -> Result<Object<'a>> {
        if let Some(bytes) = self.as_bytes() {
            let is_array = matches!(self, Scalar::ByteArray(_));
            let ItemKey::Int(position) = key else {
                return Err(wrong_key(if is_array { "bytearray" } else { "byte" }, key));
            };
            return Ok(Scalar::Unsigned(byte_item(bytes, is_array, position)?.into()).into());
        }
        let text = self.as_text().ok_or_else(|| not_subscriptable(self.type_name()))?;
        let ItemKey::Int(position) = key else {
            let given = Scalar::from(key).type_name();
            let message = format_args!("string indices must be integers, not '{given}'");
            return Err(Error::new(ErrorKind::TypeError, message));
        };
        let code_point = str_item(text, position).ok_or_else(|| out_of_range("string"))?;
        Ok(Scalar::Character(code_point).into())
    }
}

impl<'a> From<Text<'a>> for Scalar<'a> {
    #[inline]
    fn from(text: Text<'a>) -> Self {
        match text {
            Text::Utf8(text) => Scalar::Utf8(text),
            Text::Flexible(view) => Scalar::Flexible(view),
            Text::Single(code_point) => Scalar::Character(code_point),
        }
    }
}

#[cold]
fn refuse_spec(f: &mut Formatter, type_name: &'static str) {
    f.fail(Spec::EMPTY.error(SpecFault::Unsupported, type_name));
}
