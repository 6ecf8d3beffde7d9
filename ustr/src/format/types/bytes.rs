//! `bytes` and `bytearray`.

use super::{Map, out_of_range};
use crate::format::scalar::Scalar;
use crate::format::{PyFormat, kind};
use crate::{ByteArray, ByteString, Bytes, Error, ErrorKind, Position, Result};

macro_rules! buffers {
    ($($type:ty: $variant:ident),*) => {$(
        #[diagnostic::do_not_recommend]
        impl PyFormat for $type {
            type Kind = kind::Object;

            #[inline]
            fn scalar(&self) -> Option<Scalar<'_>> {
                Some(Scalar::$variant(self.as_bytes()))
            }

            fn find_in<'m, M: Map<Key = Self>>(map: &'m M, key: Scalar<'_>) -> Option<&'m M::Value> {
                u8::find_as_buffer(map, key)
            }
        }
    )*};
}
buffers!(Bytes<'_>: Bytes, ByteString: Bytes, ByteArray: ByteArray);

/// `bytes[position]`
#[inline]
pub(crate) fn byte_item(bytes: &[u8], is_array: bool, position: impl Position) -> Result<u8> {
    Bytes::new(bytes).get(position).ok_or_else(|| match is_array {
        true => out_of_range("bytearray"),
        false => Error::new(ErrorKind::IndexError, "index out of range"),
    })
}
