//! `decode` as a method of the byte types.

use crate::{ByteArray, ByteString, Bytes, Result, UString};

macro_rules! methods {
    ($($type:ty),*) => {$(
        impl $type {
            /// `b.decode()`: decodes UTF-8.
            ///
            /// # Errors
            ///
            /// As for [`decode`](crate::decode).
            #[inline]
            pub fn decode(&self) -> Result<UString> {
                super::decode(self.as_bytes())
            }

            /// `b.decode(encoding, errors)`
            ///
            /// # Errors
            ///
            /// As for [`decode_with`](crate::decode_with).
            #[inline]
            pub fn decode_with(&self, encoding: &str, errors: &str) -> Result<UString> {
                super::decode_with(self.as_bytes(), encoding, errors)
            }
        }
    )*};
}
methods!(Bytes<'_>, ByteString, ByteArray);
