//! Conversion to and from Rust's strings.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::{String, ToString};
use core::fmt::{self, Write};
use core::str::FromStr;

use super::{CodePoint, Key, Repr, StrLike, UStr, UString};
use crate::kernels::encode::is_surrogate;
use crate::kernels::quoting::is_plain_to_debug;
use crate::{Error, Result};

/// Python's error for the first run of surrogates among some code points.
#[cold]
pub(crate) fn surrogate_error(code_points: impl IntoIterator<Item: Into<u32>>) -> Error {
    let places = code_points.into_iter().map(Into::into).enumerate();
    let mut run =
        places.skip_while(|&(_, c)| !is_surrogate(c)).take_while(|&(_, c)| is_surrogate(c));
    let (start, first) = run.next().unwrap_or_default();
    Error::cannot_encode("utf-8", first, start..start + 1 + run.count(), "surrogates not allowed")
}

macro_rules! copied_from {
    ($($text:ty),*) => {$(
        impl From<$text> for UString {
            #[inline]
            fn from(text: $text) -> Self {
                text.text().to_ustring()
            }
        }
    )*};
}
copied_from!(&str, &mut str, &String, char, CodePoint, UStr<'_>, &UString);

/// Takes over the buffer if the text is ASCII.
impl From<String> for UString {
    fn from(text: String) -> Self {
        UString(Repr::from_string(text))
    }
}

impl From<Box<str>> for UString {
    fn from(text: Box<str>) -> Self {
        text.into_string().into()
    }
}

impl From<Cow<'_, str>> for UString {
    fn from(text: Cow<'_, str>) -> Self {
        match text {
            Cow::Borrowed(text) => text.into(),
            Cow::Owned(text) => text.into(),
        }
    }
}

impl FromStr for UString {
    type Err = !;

    fn from_str(text: &str) -> Result<Self, !> {
        Ok(text.into())
    }
}

impl<'a> From<&'a UString> for UStr<'a> {
    #[inline]
    fn from(owned: &'a UString) -> Self {
        owned.as_ustr()
    }
}

/// Fails on a lone surrogate. Gives up the buffer if the text is ASCII.
impl TryFrom<UString> for String {
    type Error = Error;

    fn try_from(owned: UString) -> Result<String> {
        owned.0.into_string().or_else(|repr| repr.view().try_into())
    }
}

/// Fails on a lone surrogate.
impl TryFrom<UStr<'_>> for String {
    type Error = Error;

    fn try_from(view: UStr<'_>) -> Result<String> {
        view.to_utf8().map(Cow::into_owned)
    }
}

/// Fails on a lone surrogate.
impl TryFrom<&UString> for String {
    type Error = Error;

    fn try_from(owned: &UString) -> Result<String> {
        owned.as_ustr().try_into()
    }
}

/// Fails on a surrogate.
impl TryFrom<CodePoint> for char {
    type Error = Error;

    fn try_from(code_point: CodePoint) -> Result<char> {
        code_point.to_char().ok_or_else(|| surrogate_error([code_point]))
    }
}

/// Makes `Err(pyformat!(...).into())` work.
impl From<UString> for Box<dyn core::error::Error> {
    fn from(message: UString) -> Self {
        message.to_string().into()
    }
}

/// Makes `Err(pyformat!(...).into())` work.
impl From<UString> for Box<dyn core::error::Error + Send + Sync> {
    fn from(message: UString) -> Self {
        message.to_string().into()
    }
}

/// Writes U+FFFD for each lone surrogate.
impl fmt::Display for UStr<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.width().is_some() || f.precision().is_some() {
            return f.pad(&fmt::from_fn(|f| self.write_lossy(f)).to_string());
        }
        self.write_lossy(f)
    }
}

impl UStr<'_> {
    fn write_lossy(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut result = Ok(());
        self.text().for_each_run(&mut |run| {
            result = result.and_then(|()| f.write_str(run.unwrap_or("\u{fffd}")));
        });
        result
    }
}

impl fmt::Debug for UStr<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Rust looks up each character that is not ASCII, which takes far longer than this test.
        let is_ascii = self.as_ascii().is_some();
        let write = |text: &str| match !is_ascii && is_plain_to_debug(text.as_bytes()) {
            true => {
                f.write_char('"').and_then(|()| f.write_str(text)).and_then(|()| f.write_char('"'))
            }
            false => fmt::Debug::fmt(text, f),
        };
        self.text().with_utf8(write).unwrap_or_else(|| {
            f.write_str("\"")?;
            self.iter().try_for_each(|code_point| code_point.escape('"', f))?;
            f.write_str("\"")
        })
    }
}

/// Writes U+FFFD for each lone surrogate.
impl fmt::Display for UString {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.as_ustr(), f)
    }
}

impl fmt::Debug for UString {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.as_ustr(), f)
    }
}

impl fmt::Debug for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.view(), f)
    }
}
