//! Python's `bytes` and `bytearray`.
//!
//! The methods that they share with `str` are in `string::methods`. Here are the types, and what
//! only they have.

mod array;
mod compare;
mod convert;
mod hex;
mod operators;
mod queue;
mod translate;

use alloc::vec::Vec;

pub use hex::StrOrBytes;
use queue::Queue;

use super::{Position, resolve_index};

/// Any buffer with the methods of Python's `bytes`, as a `Copy` view.
///
/// It does not deref to `[u8]`, so a method never has Rust's meaning by accident.
///
/// ```
/// use ustr::{Bytes, pyformat};
///
/// let packet = vec![0xca, 0xfe, b'\n'];
/// let bytes = Bytes::new(&packet);
/// assert_eq!(bytes.get(-1), Some(10));
/// assert_eq!(bytes.hex(), "cafe0a");
/// assert_eq!(pyformat!("{bytes}"), r"b'\xca\xfe\n'");
/// ```
#[derive(Clone, Copy, Default)]
pub struct Bytes<'a>(pub(crate) &'a [u8]);

/// Python's `bytes`, owned. It takes over a `Vec<u8>` and gives it back with no copy.
///
/// ```
/// use ustr::{ByteString, pyformat};
///
/// let line: ByteString = pyformat!(b"%s %d\r\n" % (b"LEN", 12));
/// assert_eq!(line.into_vec(), b"LEN 12\r\n");
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct ByteString(pub(crate) Vec<u8>);

/// Python's `bytearray`. As there, removing bytes from the front takes amortised constant time.
///
/// ```
/// let mut buffer = ustr::ByteArray::from(b"PING\nPO");
/// buffer.extend(b"NG\n");
/// assert_eq!(buffer.take_bytes_n(5), b"PING\n");
/// buffer.set_slice(-1.., b"!!");
/// assert_eq!(buffer, b"PONG!!");
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct ByteArray(pub(crate) Queue);

/// An iterator over borrowed bytes, from either end.
type Iter<'a> = core::iter::Copied<core::slice::Iter<'a, u8>>;

impl<'a> Bytes<'a> {
    /// Views a buffer in place.
    #[inline]
    pub fn new(buffer: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Bytes(buffer.as_ref())
    }
}

/// `$life` is how long a borrow of the bytes lasts.
macro_rules! buffers {
    ($($type:ty: $life:lifetime),*) => {$(
        #[allow(clippy::extra_unused_lifetimes, clippy::borrow_deref_ref)]
        impl<'a> $type {
            /// The number of bytes.
            #[inline]
            pub fn len(&self) -> usize {
                self.0.len()
            }

            /// The bytes as a slice, for Rust's own methods.
            #[inline]
            pub fn as_bytes(&self) -> &$life [u8] {
                &*self.0
            }

            /// A view of all of the bytes.
            #[inline]
            pub fn view(&self) -> Bytes<$life> {
                Bytes(self.as_bytes())
            }

            /// `b[position]`, or `None` where Python raises `IndexError`.
            #[inline]
            pub fn get(&self, position: impl Position) -> Option<u8> {
                resolve_index(position, self.len()).map(|offset| self.0[offset])
            }

            /// The bytes, from either end.
            #[inline]
            pub fn iter(&self) -> Iter<$life> {
                self.as_bytes().iter().copied()
            }
        }
    )*};
}
buffers!(Bytes<'a>: 'a, ByteString: '_, ByteArray: '_);
