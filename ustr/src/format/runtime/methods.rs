//! `format` and `format_map` as methods of the strings.

use super::{Args, format_map, vformat};
use crate::{PyFormat, Result, UStr, UString};

macro_rules! methods {
    ($($type:ty),*) => {$(
        impl $type {
            /// `s.format(*args, **kwargs)`. [`pyformat!`](crate::pyformat) takes the arguments one by one.
            ///
            /// # Errors
            ///
            /// As for [`vformat`].
            pub fn format(&self, args: &Args<'_>) -> Result<UString> {
                vformat(self, args)
            }

            /// `s.format_map(mapping)`
            ///
            /// # Errors
            ///
            /// As for [`vformat`].
            pub fn format_map(&self, mapping: &(impl PyFormat + ?Sized)) -> Result<UString> {
                format_map(self, mapping)
            }
        }
    )*};
}
methods!(UStr<'_>, UString);
