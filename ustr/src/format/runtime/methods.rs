//! `format` and `format_map` as methods of the strings.

use alloc::string::String;

use super::{Args, TemplateRef, render_args, render_map};
use crate::format::Formatter;
use crate::string::Text;
use crate::{PyFormat, Result, UStr, UString, Utf8Str, Utf8String};

macro_rules! methods {
    ($($($type:ty),*: |$this:ident| $text:expr, $take:ident -> $new:ty;)*) => {$($(
        impl $type {
            /// `s.format(*args, **kwargs)`. [`pyformat!`](crate::pyformat) takes the arguments one by one.
            ///
            /// # Errors
            ///
            /// As for [`vformat`](crate::vformat).
            pub fn format(&self, args: &Args<'_>) -> Result<$new> {
                let (mut f, $this) = (Formatter::new(), self);
                render_args(&mut f, TemplateRef::Text($text), args)?;
                f.$take()
            }

            /// `s.format_map(mapping)`
            ///
            /// # Errors
            ///
            /// As for [`vformat`](crate::vformat).
            pub fn format_map(&self, mapping: &(impl PyFormat + ?Sized)) -> Result<$new> {
                let (mut f, $this) = (Formatter::new(), self);
                render_map(&mut f, TemplateRef::Text($text), mapping)?;
                f.$take()
            }
        }
    )*)*};
}
methods! {
    UStr<'_>, UString: |s| Text::Flexible(s.slice(..)), take_ustring -> UString;
    Utf8Str<'_>, Utf8String: |s| Text::Utf8(s.as_str()), take_string -> String;
}
