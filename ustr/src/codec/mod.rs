//! Python's `encode` and `decode`, and the lines of a text file.
//!
//! The kernels convert what is valid and stop. One loop for each direction then
//! asks the error handler, and starts them again.

mod bytes;
mod decoder;
mod encoder;
mod encoding;
mod handler;
#[cfg(feature = "std")]
mod lines;
#[cfg(feature = "std")]
mod stream;
#[cfg(test)]
mod tests;

use alloc::borrow::Cow;

use crate::string::Text;
use crate::{Result, UStr, UString, Utf8Str, Utf8String};
use encoding::Encoding;
use handler::Handler;
#[cfg(feature = "std")]
pub use lines::{ReadLines, read_lines, read_lines_with};

/// Python's `bytes.decode()`: decodes UTF-8.
///
/// # Errors
///
/// `UnicodeDecodeError`, with Python's reason and range.
///
/// ```
/// assert_eq!(ustr::decode(b"caf\xc3\xa9").unwrap(), "café");
/// assert_eq!(ustr::decode(b"caf\xe9!").unwrap_err().range(), Some(3..4));
/// ```
#[inline]
pub fn decode(bytes: impl AsRef<[u8]>) -> Result<UString> {
    UString::from_utf8(bytes.as_ref())
}

/// Python's `bytes.decode(encoding, errors)`. [`UStr::encode_with`] lists the names.
///
/// # Errors
///
/// `UnicodeDecodeError` for bytes that the handler does not take. `LookupError` for an
/// unknown encoding, or for an unknown handler once it is needed. `TypeError` if the
/// handler is needed and only encodes.
///
/// ```
/// assert_eq!(ustr::decode_with(b"caf\xe9", "latin-1", "strict")?, "café");
/// assert_eq!(ustr::decode_with(b"caf\xe9", "utf-8", "backslashreplace")?, r"caf\xe9");
/// # Ok::<(), ustr::Error>(())
/// ```
#[inline]
pub fn decode_with(bytes: impl AsRef<[u8]>, encoding: &str, errors: &str) -> Result<UString> {
    let (bytes, handler) = (bytes.as_ref(), Handler::named(errors)?);
    match Encoding::named(encoding) {
        Ok(encoding) => decoder::decode(bytes, encoding, handler),
        // Python does not look the encoding up for no bytes.
        Err(_) if bytes.is_empty() && !encoding.contains('\0') => Ok(UString::new()),
        Err(error) => Err(error),
    }
}

impl<'a> Text<'a> {
    #[inline]
    pub(crate) fn encode(self) -> Result<Cow<'a, [u8]>> {
        match self.as_str() {
            Some(text) => Ok(text.as_bytes().into()),
            None => encoder::encode_utf8(self, Handler::Strict),
        }
    }

    #[inline]
    pub(crate) fn encode_with(self, encoding: &str, errors: &str) -> Result<Cow<'a, [u8]>> {
        let handler = Handler::named(errors)?;
        encoder::encode(self, Encoding::named(encoding)?, handler)
    }
}

impl<'a> UStr<'a> {
    /// Python's `str.encode()`: the text as UTF-8. ASCII is borrowed.
    ///
    /// # Errors
    ///
    /// `UnicodeEncodeError` for a lone surrogate.
    ///
    /// ```
    /// let s = ustr::UString::from("café");
    /// assert_eq!(*s.encode().unwrap(), *b"caf\xc3\xa9");
    /// ```
    #[inline]
    pub fn encode(&self) -> Result<Cow<'a, [u8]>> {
        Text::Flexible(*self).encode()
    }

    /// Python's `str.encode(encoding, errors)`. It borrows if the storage already is the result.
    ///
    /// The encodings are `utf-8`, `utf-8-sig`, `utf-16`, `utf-16-le`, `utf-16-be`, `utf-32`,
    /// `utf-32-le`, `utf-32-be`, `latin-1` and `ascii`, under any of Python's names for them.
    /// The handlers are `strict`, `ignore`, `replace`, `backslashreplace`,
    /// `xmlcharrefreplace`, `surrogateescape` and `surrogatepass`.
    ///
    /// # Errors
    ///
    /// `UnicodeEncodeError` for text that the handler does not take. `LookupError` for any
    /// other encoding, or for any other handler once it is needed.
    ///
    /// ```
    /// let s = ustr::UString::from("5 €");
    /// assert_eq!(*s.encode_with("utf-16-be", "strict")?, *b"\x005\x00 \x20\xac");
    /// assert_eq!(*s.encode_with("ascii", "xmlcharrefreplace")?, *b"5 &#8364;");
    /// # Ok::<(), ustr::Error>(())
    /// ```
    #[inline]
    pub fn encode_with(&self, encoding: &str, errors: &str) -> Result<Cow<'a, [u8]>> {
        Text::Flexible(*self).encode_with(encoding, errors)
    }
}

impl UString {
    /// Decodes UTF-8, as [`decode`] does.
    ///
    /// # Errors
    ///
    /// `UnicodeDecodeError`, with Python's reason and range.
    ///
    /// ```
    /// use ustr::UString;
    ///
    /// assert_eq!(UString::from_utf8(b"caf\xc3\xa9").unwrap(), "café");
    /// assert_eq!(
    ///     UString::from_utf8(b"caf\xe9!").unwrap_err().to_string(),
    ///     "'utf-8' codec can't decode byte 0xe9 in position 3: invalid continuation byte",
    /// );
    /// ```
    #[inline]
    pub fn from_utf8(bytes: &[u8]) -> Result<Self> {
        decoder::decode_utf8(bytes, Handler::Strict)
    }
}

macro_rules! encoders {
    ($($type:ty [$($life:lifetime)?] $result:lifetime: |$this:ident| $text:expr;)*) => {$(
        impl<$($life)?> $type {
            /// See [`UStr::encode`].
            #[inline]
            pub fn encode(&self) -> Result<Cow<$result, [u8]>> {
                let $this = self;
                $text.encode()
            }

            /// See [`UStr::encode_with`].
            #[inline]
            pub fn encode_with(&self, encoding: &str, errors: &str) -> Result<Cow<$result, [u8]>> {
                let $this = self;
                $text.encode_with(encoding, errors)
            }
        }
    )*};
}
encoders! {
    UString [] '_: |owned| Text::Flexible(owned.as_ustr());
    Utf8Str<'a> ['a] 'a: |view| Text::Utf8(view.as_str());
    Utf8String [] '_: |owned| Text::Utf8(owned.as_str());
}
