//! Python's `bytes` and `bytearray`.

use alloc::vec::Vec;

/// Any buffer with the methods of Python's `bytes`, as a `Copy` view.
#[derive(Clone, Copy, Debug)]
pub struct Bytes<'a>(pub(crate) &'a [u8]);

/// Python's `bytes`, owned.
#[derive(Clone, Debug)]
#[must_use]
pub struct ByteString(pub(crate) Vec<u8>);

/// Python's `bytearray`.
#[derive(Clone, Debug)]
#[must_use]
pub struct ByteArray(pub(crate) Vec<u8>);

impl<'a> Bytes<'a> {
    /// Views a buffer in place.
    pub fn new(buffer: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Bytes(buffer.as_ref())
    }
}

macro_rules! buffers {
    ($($type:ty),*) => {$(
        impl $type {
            /// The number of bytes.
            pub fn len(&self) -> usize {
                self.0.len()
            }
        }

        impl AsRef<[u8]> for $type {
            fn as_ref(&self) -> &[u8] {
                &self.0
            }
        }
    )*};
}
buffers!(Bytes<'_>, ByteString, ByteArray);

impl From<Vec<u8>> for ByteString {
    fn from(bytes: Vec<u8>) -> Self {
        ByteString(bytes)
    }
}

impl From<Vec<u8>> for ByteArray {
    fn from(bytes: Vec<u8>) -> Self {
        ByteArray(bytes)
    }
}
