//! Templates and specs that are known only at run time.

mod braces;
mod source;

use super::{Formatter, Object, PyFormat, Spec};
use crate::string::Text;
use crate::{Result, StrLike, UString};

/// Python's `format(value, spec)`. [`spec!`](crate::spec) is its compile-time twin.
///
/// # Errors
///
/// Python's, if the spec does not suit the value; `MemoryError` past the
/// [output limit](crate::set_output_limit).
///
/// ```
/// assert_eq!(ustr::format(&1234.5, ">10,.2f")?, "  1,234.50");
/// assert!(ustr::format("text", ".2f").is_err());
/// # Ok::<(), ustr::Error>(())
/// ```
pub fn format<T: PyFormat + ?Sized>(value: &T, spec: impl StrLike) -> Result<UString> {
    format_object(Object::new(&value), spec.text())
}

fn format_object(value: Object<'_>, spec: Text<'_>) -> Result<UString> {
    Spec::with_text(spec, |spec| spec.format_object(value))
}

/// Python's `template.format(*positional, **keywords)`, for arguments that are counted at run time.
///
/// # Errors
///
/// Python's first error from the left; `MemoryError` past the
/// [output limit](crate::set_output_limit).
///
/// ```
/// use ustr::{Object, vformat};
///
/// let sizes = [3, 14];
/// let positional: Vec<_> = sizes.iter().map(Object::new).collect();
/// assert_eq!(vformat("{}x{} {unit}", &positional, &[("unit", Object::new(&"cm"))])?, "3x14 cm");
/// # Ok::<(), ustr::Error>(())
/// ```
pub fn vformat(
    template: impl StrLike,
    positional: &[Object<'_>],
    keywords: &[(&str, Object<'_>)],
) -> Result<UString> {
    let mut f = Formatter::new();
    render(&mut f, template.text(), positional, keywords)?;
    f.take_ustring()
}

#[inline(always)]
pub(super) fn render(
    f: &mut Formatter,
    template: Text<'_>,
    positional: &[Object<'_>],
    keywords: &[(&str, Object<'_>)],
) -> Result<()> {
    f.metered(|f| {
        source::with_source(template, |source| braces::render(f, source, positional, keywords))
    })
}
