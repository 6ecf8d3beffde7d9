//! The names of the error handlers.

use super::encoding::refuse_null;
use crate::{Error, ErrorKind, Result};

/// What to do with text or bytes that an encoding refuses.
#[derive(Clone, Copy)]
pub(super) enum Handler<'a> {
    Strict,
    Ignore,
    Replace,
    BackslashReplace,
    XmlCharRefReplace,
    NameReplace,
    SurrogateEscape,
    SurrogatePass,
    /// As in Python, it is an error only once it is needed.
    Unknown(&'a str),
}

impl<'a> Handler<'a> {
    #[inline]
    pub(super) fn named(name: &'a str) -> Result<Self> {
        Ok(match name {
            "strict" => Handler::Strict,
            "ignore" => Handler::Ignore,
            "replace" => Handler::Replace,
            "backslashreplace" => Handler::BackslashReplace,
            "xmlcharrefreplace" => Handler::XmlCharRefReplace,
            "namereplace" => Handler::NameReplace,
            "surrogateescape" => Handler::SurrogateEscape,
            "surrogatepass" => Handler::SurrogatePass,
            _ => refuse_null(name).map(|()| Handler::Unknown(name))?,
        })
    }

    /// What is raised when this handler does not mend `error`.
    #[cold]
    pub(super) fn fail(self, error: Error) -> Error {
        match (self, error.kind()) {
            (Handler::Unknown(name), _) => {
                let name = &name[..name.floor_char_boundary(400)];
                Error::new(
                    ErrorKind::LookupError,
                    format_args!("unknown error handler name '{name}'"),
                )
            }
            (Handler::XmlCharRefReplace | Handler::NameReplace, ErrorKind::UnicodeDecodeError) => {
                let message = "don't know how to handle UnicodeDecodeError in error callback";
                Error::new(ErrorKind::TypeError, message)
            }
            (Handler::NameReplace, _) => Error::new(
                ErrorKind::LookupError,
                "the error handler 'namereplace' is not supported, because ustr has no table of \
                 character names; use 'backslashreplace'",
            ),
            _ => error,
        }
    }
}
