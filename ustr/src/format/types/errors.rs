//! Errors, as Python's exceptions.

// `pywrite!` imports traits that a `Formatter` does not need, and within this crate that is reported.
#![allow(unused_imports)]

use alloc::string::ToString;
use core::error::Error as StdError;

use super::foreign::write_display;
use super::recognise::downcast_error;
use crate::format::{Formatter, PyFormat, kind};
use crate::{Error, ErrorKind, Result, pywrite};

#[diagnostic::do_not_recommend]
impl PyFormat for Error {
    type Kind = kind::Object;

    fn py_str(&self, f: &mut Formatter) -> Result<()> {
        write_display(f, self)
    }

    fn py_repr(&self, f: &mut Formatter) -> Result<()> {
        match self.kind() {
            // Its message is the key's repr already.
            ErrorKind::KeyError => pywrite!(f, "KeyError({})", self),
            kind => pywrite!(f, "{}({!r})", kind.name(), self.to_string()),
        }
    }

    fn py_type_name(&self) -> &'static str {
        self.kind().name()
    }
}

#[cfg(feature = "std")]
mod io {
    use alloc::string::{String, ToString};
    use std::io::{Error, ErrorKind};

    use crate::format::{Formatter, PyFormat, kind};
    use crate::{Result, pywrite};

    /// The system's number and text for the error, if it came from there.
    fn os_error(error: &Error) -> Option<(i32, String)> {
        let (number, text) = (error.raw_os_error()?, error.to_string());
        Some((number, text.rsplit_once(" (os error ").map_or(&text[..], |(text, _)| text).into()))
    }

    #[diagnostic::do_not_recommend]
    impl PyFormat for Error {
        type Kind = kind::Object;

        fn py_str(&self, f: &mut Formatter) -> Result<()> {
            match os_error(self) {
                Some((number, text)) => pywrite!(f, "[Errno {number}] {text}"),
                None => super::write_display(f, self),
            }
        }

        fn py_repr(&self, f: &mut Formatter) -> Result<()> {
            match os_error(self) {
                Some(arguments) => pywrite!(f, "{}{!r}", self.py_type_name(), arguments),
                None => pywrite!(f, "{}({!r})", self.py_type_name(), self.to_string()),
            }
        }

        fn py_type_name(&self) -> &'static str {
            match self.kind() {
                ErrorKind::AlreadyExists => "FileExistsError",
                ErrorKind::BrokenPipe => "BrokenPipeError",
                ErrorKind::ConnectionAborted => "ConnectionAbortedError",
                ErrorKind::ConnectionRefused => "ConnectionRefusedError",
                ErrorKind::ConnectionReset => "ConnectionResetError",
                ErrorKind::Interrupted => "InterruptedError",
                ErrorKind::IsADirectory => "IsADirectoryError",
                ErrorKind::NotADirectory => "NotADirectoryError",
                ErrorKind::NotFound => "FileNotFoundError",
                ErrorKind::PermissionDenied => "PermissionError",
                ErrorKind::TimedOut => "TimeoutError",
                ErrorKind::WouldBlock => "BlockingIOError",
                _ => "OSError",
            }
        }
    }
}

/// An error of a type that has a Python counterpart.
fn known<'a>(error: &'a dyn StdError) -> Option<crate::Object<'a>> {
    let ours = downcast_error::<Error>(error).map(crate::Object::new);
    #[cfg(feature = "std")]
    let ours = ours.or(downcast_error::<std::io::Error>(error).map(crate::Object::new));
    ours
}

/// Any other error is a plain `Exception`.
macro_rules! trait_objects {
    ($($type:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl PyFormat for $type {
            type Kind = kind::Object;

            fn py_str(&self, f: &mut Formatter) -> Result<()> {
                match known(self) {
                    Some(known) => known.py_str(f),
                    None => write_display(f, &self),
                }
            }

            fn py_repr(&self, f: &mut Formatter) -> Result<()> {
                match known(self) {
                    Some(known) => known.py_repr(f),
                    None => pywrite!(f, "Exception({!r})", self.to_string()),
                }
            }

            fn py_type_name(&self) -> &'static str {
                known(self).map_or("Exception", |known| known.py_type_name())
            }
        }
    )*};
}
trait_objects!(dyn StdError + '_, dyn StdError + Send + '_, dyn StdError + Send + Sync + '_);
