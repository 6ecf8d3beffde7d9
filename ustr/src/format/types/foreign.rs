//! Types that have no `PyFormat`, and are known only as `Display` or `Debug`.

use core::any::type_name;
use core::fmt::{self, Write};

use ustr_syntax::spec::Class;

use super::recognise;
use crate::format::conversion::format_as_str;
use crate::format::protocol::short_name;
use crate::format::scalar::Scalar;
use crate::format::{Formatter, PyFormat, Spec, kind};
use crate::{Error, ErrorKind, Result};

type Method<T> = fn(&T, &mut fmt::Formatter<'_>) -> fmt::Result;

/// A value whose `str` is its `Display` text, and whose `repr` is its `Debug` text.
pub struct Foreign<'a, T: ?Sized> {
    pub(crate) value: &'a T,
    pub(crate) display: Option<Method<T>>,
    pub(crate) debug: Option<Method<T>>,
}

impl<T: ?Sized> Foreign<'_, T> {
    fn write(&self, f: &mut Formatter, method: Option<Method<T>>, lack: &str) -> Result<()> {
        match method {
            Some(method) => write_display(f, &fmt::from_fn(|f| method(self.value, f))),
            None => Err(lacking(self.py_type_name(), lack)),
        }
    }
}

impl<T: ?Sized> PyFormat for Foreign<'_, T> {
    type Kind = kind::Opaque;

    fn py_format(&self, f: &mut Formatter, spec: &Spec<'_>) -> Result<()> {
        if !spec.is_empty() {
            spec.options_for(Class::Opaque, || self.py_type_name())?;
        }
        match self.scalar() {
            Some(scalar) => scalar.format(f, spec),
            None => format_as_str(f, spec, &|f| self.py_str(f)),
        }
    }

    fn py_str(&self, f: &mut Formatter) -> Result<()> {
        match self.scalar() {
            Some(scalar) => scalar.str(f),
            None => self.write(f, self.display, "Debug, so it prints only under !r"),
        }
    }

    fn py_repr(&self, f: &mut Formatter) -> Result<()> {
        match self.scalar() {
            Some(scalar) => scalar.repr(f),
            None => self.write(f, self.debug, "Display, so it has no repr"),
        }
    }

    fn py_type_name(&self) -> &'static str {
        short_name(type_name::<T>())
    }

    #[inline]
    fn scalar(&self) -> Option<Scalar<'_>> {
        recognise::scalar(self.value)
    }
}

/// Writes a value's `Display` text.
pub fn write_display(f: &mut Formatter, value: &dyn fmt::Display) -> Result<()> {
    let written = f.write_fmt(format_args!("{value}"));
    f.status()?;
    let message = "a Display or Debug implementation returned an error";
    written.map_err(|_| Error::new(ErrorKind::RuntimeError, message))
}

#[cold]
fn lacking(type_name: &str, lack: &str) -> Error {
    Error::new(ErrorKind::TypeError, format_args!("'{type_name}' is known only as {lack}"))
}
