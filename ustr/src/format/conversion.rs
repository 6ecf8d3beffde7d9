use ustr_syntax::template::Conversion;

use super::scalar::Scalar;
use super::write::repr::ascii_only;
use super::{Formatter, PyFormat, Spec, kind};
use crate::Result;

/// A value under `!s`, `!r` or `!a`, which makes it a string.
pub struct Converted<T>(pub(crate) T, pub(crate) Conversion);

impl<T: PyFormat> PyFormat for Converted<T> {
    type Kind = kind::Str;

    fn py_format(&self, f: &mut Formatter, spec: &Spec<'_>) -> Result<()> {
        match self.scalar() {
            Some(text) => text.format(f, spec),
            None => format_as_str(f, spec, &|f| self.py_str(f)),
        }
    }

    fn py_str(&self, f: &mut Formatter) -> Result<()> {
        match self.1 {
            Conversion::Str => self.0.py_str(f),
            Conversion::Repr => self.0.py_repr(f),
            Conversion::Ascii if self.0.scalar().is_some_and(Scalar::is_plainly_ascii) => {
                self.0.py_repr(f)
            }
            Conversion::Ascii => escape_non_ascii(f, &|f| self.0.py_repr(f)),
        }
    }

    fn py_repr(&self, f: &mut Formatter) -> Result<()> {
        repr_as_str(f, &|f| self.py_str(f))
    }

    fn py_type_name(&self) -> &'static str {
        "str"
    }

    #[inline]
    fn scalar(&self) -> Option<Scalar<'_>> {
        self.0.scalar().filter(|scalar| self.1 == Conversion::Str && scalar.as_text().is_some())
    }
}

/// Something that writes text.
pub(super) type Produce<'a> = &'a dyn Fn(&mut Formatter) -> Result<()>;

/// Applies a string's spec to the text that `produce` writes.
pub(super) fn format_as_str(
    f: &mut Formatter,
    spec: &Spec<'_>,
    produce: Produce<'_>,
) -> Result<()> {
    if spec.is_empty() {
        return produce(f);
    }
    f.with_scratch(produce, |f, text| Scalar::from(text).format(f, spec))
}

/// Quotes the text that `produce` writes.
pub(super) fn repr_as_str(f: &mut Formatter, produce: Produce<'_>) -> Result<()> {
    f.with_scratch(produce, |f, text| Scalar::from(text).repr(f))
}

fn escape_non_ascii(f: &mut Formatter, produce: Produce<'_>) -> Result<()> {
    f.with_scratch(produce, |f, text| {
        ascii_only(f, text);
        f.status()
    })
}
