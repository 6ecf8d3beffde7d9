//! Templates and specs that are known only at run time.

mod args;
mod braces;
mod methods;
mod percent;
mod source;
mod template;

pub use args::Args;
pub(super) use args::Lookup;
pub(super) use percent::Operand;
pub use template::{Field, Syntax, Template};

use super::{Formatter, Object, PyFormat, Spec};
use crate::string::Text;
use crate::{Error, ErrorKind, Result, StrLike, UString};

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

/// Python's `template.format(*args, **kwargs)`; see [`Args`].
///
/// # Errors
///
/// Python's first error from the left; `MemoryError` past the
/// [output limit](crate::set_output_limit).
pub fn vformat(template: impl AnyTemplate, args: &Args<'_>) -> Result<UString> {
    to_ustring(|f| render_args(f, template.as_template(), args))
}

fn render_args(f: &mut Formatter, template: TemplateRef<'_>, args: &Args<'_>) -> Result<()> {
    args.with_lookup(|lookup| render(f, template, lookup))
}

/// Python's `template.format_map(mapping)`, for a map or a derived struct.
///
/// # Errors
///
/// As for [`vformat`].
///
/// ```
/// let totals = std::collections::HashMap::from([("net", 1234.5)]);
/// assert_eq!(ustr::format_map("{net:,.2f}", &totals)?, "1,234.50");
/// # Ok::<(), ustr::Error>(())
/// ```
pub fn format_map<M: PyFormat + ?Sized>(
    template: impl AnyTemplate,
    mapping: &M,
) -> Result<UString> {
    to_ustring(|f| render_map(f, template.as_template(), mapping))
}

fn render_map<M: PyFormat + ?Sized>(
    f: &mut Formatter,
    template: TemplateRef<'_>,
    mapping: &M,
) -> Result<()> {
    render(
        f,
        template,
        &Lookup { positional: None, keywords: &[], mappings: &[Object::new(&mapping)] },
    )
}

fn to_ustring(write: impl FnOnce(&mut Formatter) -> Result<()>) -> Result<UString> {
    let mut f = Formatter::new();
    write(&mut f)?;
    f.take_ustring()
}

/// A run-time template: any string, or a parsed [`Template`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a template",
    label = "expected a string literal, another string or a `ustr::Template`"
)]
pub trait AnyTemplate {
    #[doc(hidden)]
    fn as_template(&self) -> TemplateRef<'_>;
}

#[derive(Clone, Copy)]
pub enum TemplateRef<'a> {
    Text(Text<'a>),
    Parsed(&'a Template),
    Bytes(&'a [u8]),
}

macro_rules! templates {
    ($($type:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl AnyTemplate for $type {
            #[inline]
            fn as_template(&self) -> TemplateRef<'_> {
                TemplateRef::Text(self.text())
            }
        }
    )*};
}
templates!(str, alloc::string::String, crate::UStr<'_>, UString);
templates!(crate::Utf8Str<'_>, crate::Utf8String);

impl AnyTemplate for Template {
    #[inline]
    fn as_template(&self) -> TemplateRef<'_> {
        TemplateRef::Parsed(self)
    }
}

macro_rules! pointer {
    ([$($bound:tt)*] $role:ident $type:ty) => {
        #[diagnostic::do_not_recommend]
        impl<T: AnyTemplate + ?Sized $($bound)*> AnyTemplate for $type {
            #[inline]
            fn as_template(&self) -> TemplateRef<'_> {
                T::as_template(self)
            }
        }
    };
}
super::types::for_each_pointer!(pointer);

#[cfg(feature = "std")]
#[diagnostic::do_not_recommend]
impl<T: AnyTemplate, F: FnOnce() -> T> AnyTemplate for std::sync::LazyLock<T, F> {
    #[inline]
    fn as_template(&self) -> TemplateRef<'_> {
        T::as_template(self)
    }
}

/// `template.format(...)`
#[inline(always)]
pub(super) fn render(
    f: &mut Formatter,
    template: TemplateRef<'_>,
    lookup: &Lookup<'_>,
) -> Result<()> {
    match template {
        TemplateRef::Text(text) => f.metered(
            #[inline(always)]
            |f| source::with_source(text, |source| braces::render(f, &source, lookup)),
        ),
        TemplateRef::Parsed(template) => template.render(f, lookup),
        TemplateRef::Bytes(_) => {
            Err(Error::new(ErrorKind::AttributeError, "'bytes' object has no attribute 'format'"))
        }
    }
}

/// `template % operand`
#[inline(always)]
pub(super) fn render_percent(
    f: &mut Formatter,
    template: &TemplateRef<'_>,
    operand: &Operand<'_>,
) -> Result<()> {
    match *template {
        TemplateRef::Text(Text::Utf8(text)) => {
            f.metered(|f| percent::render(f, &source::Source::new(text, &[]), operand))
        }
        TemplateRef::Text(text) => {
            f.metered(|f| source::with_source(text, |source| percent::render(f, &source, operand)))
        }
        TemplateRef::Parsed(template) => template.render_percent(f, operand),
        TemplateRef::Bytes(bytes) => f.metered(|f| percent::render_bytes(f, bytes, operand)),
    }
}
