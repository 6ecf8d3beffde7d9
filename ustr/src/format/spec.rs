use core::fmt;

use ustr_syntax::spec::{self, Class, Options, SpecFault};

use super::{Formatter, Object, PyFormat};
use crate::string::Text;
use crate::{Error, ErrorKind, Result, UString};

/// What follows the colon in a field, as [`PyFormat::py_format`](crate::PyFormat::py_format) gets it.
///
/// It has the raw text for custom types, and is already parsed for the built-in
/// ones, so a wrapper can pass it on at no cost.
///
/// ```
/// use ustr::{Formatter, PyFormat, Spec, kind, pyformat};
///
/// struct Meters(f64);
///
/// impl PyFormat for Meters {
///     type Kind = kind::Float;
///
///     fn py_format(&self, f: &mut Formatter, spec: &Spec) -> ustr::Result<()> {
///         self.0.py_format(f, spec)?;
///         f.write_str(" m")
///     }
/// }
///
/// assert_eq!(pyformat!("{:,.1f}", Meters(8848.86)), "8,848.9 m");
/// ```
#[derive(Clone, Copy)]
pub struct Spec<'a> {
    text: &'a str,
    /// `None` if the text is not in the mini-language.
    options: Option<Options>,
}

impl<'a> Spec<'a> {
    /// The spec of `{}`.
    pub const EMPTY: Spec<'static> = Spec { text: "", options: Some(Options::EMPTY) };

    /// Takes any text. Whether it is valid depends on the value that it is used with.
    pub fn new(text: &'a str) -> Self {
        Spec { text, options: spec::parse(text).ok() }
    }

    #[inline]
    pub(crate) const fn compiled(text: &'a str, options: Option<Options>) -> Self {
        Spec { text, options }
    }

    /// Parses text of any kind for `consume`.
    pub(crate) fn with_text<T>(text: Text<'_>, consume: impl FnOnce(&Spec<'_>) -> T) -> T {
        let lossy = text.to_lossy();
        let mut spec = Spec::new(&lossy);
        // Only the fill can be a surrogate in a valid spec, and it comes first.
        if let (Text::Flexible(view), true) = (text, lossy.starts_with('\u{fffd}')) {
            spec.options = spec.options.zip(view.get(0)).map(|(o, fill)| o.with_fill(fill.into()));
        }
        consume(&spec)
    }

    /// The raw text.
    #[inline]
    pub fn as_str(&self) -> &'a str {
        self.text
    }

    /// Whether the text is empty.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Python's `format(value, spec)`.
    ///
    /// # Errors
    ///
    /// As for [`format()`](crate::format()).
    pub fn format<T: PyFormat + ?Sized>(&self, value: &T) -> Result<UString> {
        self.format_object(Object::new(&value))
    }

    pub(crate) fn format_object(&self, value: Object<'_>) -> Result<UString> {
        let mut f = Formatter::new();
        f.metered(|f| value.py_format(f, self))?;
        f.take_ustring()
    }

    #[inline]
    pub(crate) fn options(&self) -> Option<Options> {
        self.options
    }

    /// The parsed spec, if it suits the class.
    #[inline(always)]
    pub(crate) fn options_for(
        self,
        class: Class,
        type_name: impl FnOnce() -> &'static str,
    ) -> Result<Options> {
        match self.options {
            Some(options) if spec::check(options, class).is_ok() => Ok(options),
            _ => Err(refusal(self.text, class, type_name())),
        }
    }

    #[cold]
    pub(crate) fn error(&self, fault: SpecFault, type_name: &str) -> Error {
        let kind = match fault {
            SpecFault::Unsupported | SpecFault::Opaque => ErrorKind::TypeError,
            _ => ErrorKind::ValueError,
        };
        Error::new(kind, fault.message(self.text, type_name))
    }
}

#[cold]
fn refusal(text: &str, class: Class, type_name: &str) -> Error {
    let fault = spec::parse(text).and_then(|options| spec::check(options, class)).err();
    Spec::compiled(text, None).error(fault.unwrap_or(SpecFault::Unsupported), type_name)
}

impl fmt::Debug for Spec<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Spec").field(&self.text).finish()
    }
}
