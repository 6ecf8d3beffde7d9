//! `bytes` and `bytearray`.

use crate::format::scalar::Scalar;
use crate::format::subscript::Map;
use crate::format::{PyFormat, kind};
use crate::{ByteArray, ByteString, Bytes};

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
