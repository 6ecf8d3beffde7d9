use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;
use core::ops::Range;

/// A `Result` whose error is an [`Error`].
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// The exception that Python would raise. `Display` gives Python's message.
///
/// ```
/// use ustr::{ErrorKind, pyformat};
///
/// let template = String::from("id {:d}");
/// let error = pyformat!(template, "abc").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::ValueError);
/// assert_eq!(error.to_string(), "Unknown format code 'd' for object of type 'str'");
/// assert_eq!(error.position(), Some(3));
/// ```
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    range: Option<Range<usize>>,
    #[cfg(feature = "std")]
    source: Option<alloc::sync::Arc<std::io::Error>>,
}

/// Python's exception class. `Display` and `Debug` both give its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value has no attribute of that name.
    AttributeError,
    /// A position is out of range.
    IndexError,
    /// A keyword or a map's key is missing.
    KeyError,
    /// An encoding or an error handler is unknown.
    LookupError,
    /// The result would pass the [output limit](crate::set_output_limit), or cannot be allocated.
    MemoryError,
    /// A reader failed, or the destination refused the text.
    OSError,
    /// A number is too large for its use.
    OverflowError,
    /// A value is nested too deeply.
    RecursionError,
    /// A `Display` or `Debug` implementation failed.
    RuntimeError,
    /// An operation does not apply to a value's type.
    TypeError,
    /// Bytes are not valid in their encoding.
    UnicodeDecodeError,
    /// Text cannot be encoded.
    UnicodeEncodeError,
    /// A template or a spec is malformed, or a spec does not suit its value.
    ValueError,
    /// A divisor is zero.
    ZeroDivisionError,
}

impl Error {
    /// Makes an error, as a [`PyFormat`](crate::PyFormat) implementation may need to.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Error::with_message(kind, message.to_string())
    }

    fn with_message(kind: ErrorKind, message: String) -> Self {
        Error(Box::new(Details {
            kind,
            message,
            range: None,
            #[cfg(feature = "std")]
            source: None,
        }))
    }

    /// Python's exception class.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Where [`range`](Self::range) starts.
    pub fn position(&self) -> Option<usize> {
        self.0.range.as_ref().map(|range| range.start)
    }

    /// What is at fault.
    ///
    /// For a template these are byte offsets into its UTF-8 form. For a Unicode
    /// error they are Python's `start` and `end`.
    pub fn range(&self) -> Option<Range<usize>> {
        self.0.range.clone()
    }

    #[cold]
    pub(crate) fn at(mut self, range: Range<usize>) -> Self {
        self.0.range = Some(range);
        self
    }

    #[cold]
    pub(crate) fn without_range(mut self) -> Self {
        self.0.range = None;
        self
    }

    #[cold]
    pub(crate) fn out_of_memory() -> Self {
        Error::new(ErrorKind::MemoryError, "the string is too large to allocate")
    }

    /// Python's error for the bytes in `range`, which start with `first`.
    #[cold]
    pub(crate) fn cannot_decode(codec: &str, first: u8, range: Range<usize>, reason: &str) -> Self {
        let place = place("byte", format_args!("{first:#04x}"), &range);
        let message = format!("'{codec}' codec can't decode {place}: {reason}");
        Error::with_message(ErrorKind::UnicodeDecodeError, message).at(range)
    }

    /// Python's error for the code points in `range`, which start with `first`.
    #[cold]
    pub(crate) fn cannot_encode(
        codec: &str,
        first: u32,
        range: Range<usize>,
        reason: &str,
    ) -> Self {
        let place = place("character", format_args!("'{}'", Escape(first)), &range);
        let message = format!("'{codec}' codec can't encode {place}: {reason}");
        Error::with_message(ErrorKind::UnicodeEncodeError, message).at(range)
    }

    /// Panics as an uncaught exception ends a Python program.
    #[cold]
    #[track_caller]
    pub(crate) fn raise(self) -> ! {
        panic!("{}: {self}", self.kind())
    }
}

fn place(noun: &str, first: fmt::Arguments<'_>, range: &Range<usize>) -> String {
    match range.len() {
        1 => format!("{noun} {first} in position {}", range.start),
        _ => format!("{noun}s in position {}-{}", range.start, range.end - 1),
    }
}

/// Shows a code point or a byte as Python's hexadecimal escape.
pub(crate) struct Escape(pub(crate) u32);

impl Escape {
    /// The escape's ASCII characters.
    #[inline]
    pub(crate) fn bytes(&self) -> impl Iterator<Item = u8> {
        let (letter, digits) = match self.0 {
            ..0x100 => (b'x', 2),
            0x100..0x1_0000 => (b'u', 4),
            _ => (b'U', 8),
        };
        let digit = |place: u32| b"0123456789abcdef"[(self.0 >> (4 * place) & 15) as usize];
        [b'\\', letter].into_iter().chain((0..digits).rev().map(digit))
    }
}

impl fmt::Display for Escape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.bytes().try_for_each(|byte| fmt::Write::write_char(f, byte.into()))
    }
}

/// Unwraps by panicking as an uncaught exception does.
#[inline]
#[track_caller]
pub fn or_raise<T>(result: Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => error.raise(),
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({:?})", self.0.kind, self.0.message)?;
        self.0.range.iter().try_for_each(|range| write!(f, " at {range:?}"))
    }
}

/// Errors are equal if their kinds, messages and ranges are.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&self.0, &other.0);
        a.kind == b.kind && a.message == b.message && a.range == b.range
    }
}

impl Eq for Error {}

impl core::error::Error for Error {
    #[cfg(feature = "std")]
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        Some(self.0.source.as_deref()?)
    }
}

impl ErrorKind {
    /// The name of Python's class.
    pub const fn name(self) -> &'static str {
        match self {
            ErrorKind::AttributeError => "AttributeError",
            ErrorKind::IndexError => "IndexError",
            ErrorKind::KeyError => "KeyError",
            ErrorKind::LookupError => "LookupError",
            ErrorKind::MemoryError => "MemoryError",
            ErrorKind::OSError => "OSError",
            ErrorKind::OverflowError => "OverflowError",
            ErrorKind::RecursionError => "RecursionError",
            ErrorKind::RuntimeError => "RuntimeError",
            ErrorKind::TypeError => "TypeError",
            ErrorKind::UnicodeDecodeError => "UnicodeDecodeError",
            ErrorKind::UnicodeEncodeError => "UnicodeEncodeError",
            ErrorKind::ValueError => "ValueError",
            ErrorKind::ZeroDivisionError => "ZeroDivisionError",
        }
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[doc(hidden)]
impl From<ustr_syntax::Error> for Error {
    #[cold]
    fn from(error: ustr_syntax::Error) -> Self {
        Error::new(ErrorKind::ValueError, error.fault).at(error.range)
    }
}

/// Lets `?` follow a run-time `pywrite!` in a `Display` implementation. The message is lost.
impl From<Error> for fmt::Error {
    fn from(_: Error) -> Self {
        fmt::Error
    }
}

impl From<fmt::Error> for Error {
    fn from(error: fmt::Error) -> Self {
        Error::new(ErrorKind::OSError, error)
    }
}

/// Gives an `OSError` whose `source` is the I/O error.
#[cfg(feature = "std")]
impl From<std::io::Error> for Error {
    fn from(source: std::io::Error) -> Self {
        let mut error = Error::new(ErrorKind::OSError, &source);
        error.0.source = Some(source.into());
        error
    }
}

/// Keeps the kind of an I/O error that was the cause; any other error is `InvalidData`.
#[cfg(feature = "std")]
impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        let kind = error.0.source.as_ref().map_or(std::io::ErrorKind::InvalidData, |io| io.kind());
        std::io::Error::new(kind, error)
    }
}

/// Python has this message for an `IndexError` and for an `OverflowError`.
pub(crate) const TOO_LARGE_AN_INDEX: &str = "cannot fit 'int' into an index-sized integer";
