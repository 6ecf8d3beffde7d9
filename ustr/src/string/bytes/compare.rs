//! Equality, order and hash, which are those of `[u8]`, and `Debug`.
//!
//! The other side is not any `AsRef<[u8]>`, because `str` is one, and to Python `b"a" != "a"`.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::{ByteArray, ByteString, Bytes};
use crate::string::compare::comparisons;

macro_rules! compare {
    ([$($params:tt)*] $left:ty, $right:ty) => {
        comparisons! {
            @[$($params)*] $left, $right:
                |a, b| Bytes::new(a).0 == Bytes::new(b).0, Bytes::new(a).0.cmp(b.as_ref());
        }
    };
    ($ours:ty: $($params:tt $plain:ty),*) => {$(
        compare!($params $ours, $plain);
        compare!($params $plain, $ours);
    )*};
}

macro_rules! buffers {
    ($($type:ty),*) => {$(
        compare!([] $type, Bytes<'_>);
        compare!([] $type, ByteString);
        compare!([] $type, ByteArray);
        compare!($type: [] [u8], [] &[u8], [] Vec<u8>, [const N: usize] [u8; N], [const N: usize] &[u8; N]);

        impl Eq for $type {}

        impl Ord for $type {
            #[inline]
            fn cmp(&self, other: &Self) -> Ordering {
                self.as_bytes().cmp(other.as_bytes())
            }
        }

        impl Hash for $type {
            #[inline]
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.as_bytes().hash(state);
            }
        }

        /// Shows a Rust literal. [`repr`](crate::repr) shows Python's.
        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "b\"{}\"", self.as_bytes().escape_ascii())
            }
        }
    )*};
}
buffers!(Bytes<'_>, ByteString, ByteArray);
