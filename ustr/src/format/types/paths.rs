//! `pathlib.Path`, and the system's strings as `os.fsdecode` gives them.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::Result;
use crate::format::conversion::{format_as_str, repr_as_str};
use crate::format::{Formatter, PyFormat, Spec, kind};

/// Writes each byte that is not UTF-8 as a surrogate, as Python's `surrogateescape` does.
fn write_bytes(f: &mut Formatter, bytes: &[u8]) {
    for chunk in bytes.utf8_chunks() {
        f.push_str(chunk.valid());
        chunk.invalid().iter().for_each(|&byte| f.push_run(Err(0xdc00 + u32::from(byte))));
    }
}

/// `pathlib` drops empty and `.` parts, and keeps exactly two leading separators as they are.
fn write_path(f: &mut Formatter, path: &Path, separator: &str) -> Result<()> {
    let is_separator = |byte: &u8| std::path::is_separator((*byte).into());
    let bytes = path.as_os_str().as_encoded_bytes();
    let root = match bytes.iter().take_while(|byte| is_separator(byte)).count() {
        leading @ ..=2 => leading,
        _ => 1,
    };
    (0..root).for_each(|_| f.push_str(separator));
    let mut parts = bytes.split(is_separator).filter(|&part| part != b"" && part != b".");
    write_bytes(f, parts.next().unwrap_or(if root == 0 { b"." } else { b"" }));
    for part in parts {
        f.push_str(separator);
        write_bytes(f, part);
    }
    f.status()
}

macro_rules! paths {
    ($($path:ty, $text:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl PyFormat for $path {
            type Kind = kind::Object;

            fn py_str(&self, f: &mut Formatter) -> Result<()> {
                write_path(f, self, std::path::MAIN_SEPARATOR_STR)
            }

            fn py_repr(&self, f: &mut Formatter) -> Result<()> {
                f.push_str(self.py_type_name());
                f.push_str("(");
                repr_as_str(f, &|f| write_path(f, self, "/"))?;
                f.write_str(")")
            }

            fn py_type_name(&self) -> &'static str {
                if cfg!(windows) { "WindowsPath" } else { "PosixPath" }
            }
        }

        #[diagnostic::do_not_recommend]
        impl PyFormat for $text {
            type Kind = kind::Str;

            fn py_format(&self, f: &mut Formatter, spec: &Spec<'_>) -> Result<()> {
                format_as_str(f, spec, &|f| self.py_str(f))
            }

            fn py_str(&self, f: &mut Formatter) -> Result<()> {
                write_bytes(f, self.as_encoded_bytes());
                f.status()
            }

            fn py_repr(&self, f: &mut Formatter) -> Result<()> {
                repr_as_str(f, &|f| self.py_str(f))
            }

            fn py_type_name(&self) -> &'static str {
                "str"
            }
        }
    )*};
}
paths! {
    Path, OsStr;
    PathBuf, OsString;
}
