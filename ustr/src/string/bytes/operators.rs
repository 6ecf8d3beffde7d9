//! `+` and `*`. As in Python, the result has the type of the bytes on the left.

use alloc::vec::Vec;
use core::ops::{Add, AddAssign, MulAssign};

use super::{ByteArray, ByteString, Bytes};
use crate::error::or_raise;
use crate::kernels::bytes::with_capacity;
use crate::string::operators::mul;
use crate::{Error, Position, Result};

#[inline]
fn concatenate(left: &[u8], right: &[u8]) -> Result<Vec<u8>> {
    let mut sum = with_capacity(left.len() + right.len()).ok_or_else(Error::out_of_memory)?;
    sum.extend_from_slice(left);
    sum.extend_from_slice(right);
    Ok(sum)
}

impl<T: AsRef<[u8]>> AddAssign<T> for ByteString {
    #[inline]
    #[track_caller]
    fn add_assign(&mut self, bytes: T) {
        let bytes = bytes.as_ref();
        or_raise(self.0.try_reserve(bytes.len()).map_err(|_| Error::out_of_memory()));
        self.0.extend_from_slice(bytes);
    }
}

impl<T: AsRef<[u8]>> AddAssign<T> for ByteArray {
    #[inline]
    #[track_caller]
    fn add_assign(&mut self, bytes: T) {
        self.extend(bytes);
    }
}

macro_rules! owned {
    ($($type:ty),*) => {$(
        impl<T: AsRef<[u8]>> Add<T> for $type {
            type Output = Self;

            #[inline]
            #[track_caller]
            fn add(mut self, bytes: T) -> Self {
                self += bytes;
                self
            }
        }

        impl<N: Position> MulAssign<N> for $type {
            #[track_caller]
            fn mul_assign(&mut self, times: N) {
                if times.widen() != 1 {
                    *self = &*self * times;
                }
            }
        }
    )*};
}
owned!(ByteString, ByteArray);

macro_rules! borrowed {
    ($($type:ty => $sum:ty),*) => {$(
        impl<T: AsRef<[u8]>> Add<T> for $type {
            type Output = $sum;

            #[inline]
            #[track_caller]
            fn add(self, bytes: T) -> $sum {
                or_raise(concatenate(self.as_bytes(), bytes.as_ref())).into()
            }
        }
    )*};
}
borrowed!(Bytes<'_> => ByteString, &ByteString => ByteString, &ByteArray => ByteArray);

mul!(ByteString: Bytes<'_>, ByteString, &ByteString);
mul!(ByteArray: ByteArray, &ByteArray);
