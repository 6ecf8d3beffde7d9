//! `maketrans` and `translate`.

use alloc::vec::Vec;

use super::{ByteArray, ByteString, Bytes};
use crate::error::or_raise;
use crate::kernels::bytes::translate::{self, IDENTITY};
use crate::{Error, ErrorKind, Result};

#[inline]
fn maketrans(from: &[u8], to: &[u8]) -> Result<[u8; 256]> {
    if from.len() != to.len() {
        return Err(Error::new(ErrorKind::ValueError, "maketrans arguments must have same length"));
    }
    let mut table = IDENTITY;
    from.iter().zip(to).for_each(|(&from, &to)| table[usize::from(from)] = to);
    Ok(table)
}

#[inline]
fn translate(bytes: &[u8], table: Option<&[u8]>, delete: &[u8]) -> Result<Vec<u8>> {
    let table = table.map_or(Ok(&IDENTITY), TryFrom::try_from).map_err(|_| {
        Error::new(ErrorKind::ValueError, "translation table must be 256 characters long")
    })?;
    let mut result = translate::translate(bytes, table, delete).ok_or_else(Error::out_of_memory)?;
    if result.capacity() > 4 * result.len().max(256) {
        result.shrink_to_fit();
    }
    Ok(result)
}

macro_rules! methods {
    ($($type:ty => $new:ty),*) => {$(
        impl $type {
            /// `maketrans(from, to)`: the table that maps each byte of `from` to that of `to`.
            ///
            /// # Panics
            ///
            /// Where [`try_maketrans`](Self::try_maketrans) fails.
            #[inline]
            #[track_caller]
            pub fn maketrans(from: impl AsRef<[u8]>, to: impl AsRef<[u8]>) -> [u8; 256] {
                or_raise(Self::try_maketrans(from, to))
            }

            /// `maketrans(from, to)`
            ///
            /// # Errors
            ///
            /// `ValueError` if the lengths differ.
            #[inline]
            pub fn try_maketrans(from: impl AsRef<[u8]>, to: impl AsRef<[u8]>) -> Result<[u8; 256]> {
                maketrans(from.as_ref(), to.as_ref())
            }

            /// `b.translate(table)`
            ///
            /// # Panics
            ///
            /// Where [`try_translate_deleting`](Self::try_translate_deleting) fails.
            #[inline]
            #[track_caller]
            pub fn translate(&self, table: impl AsRef<[u8]>) -> $new {
                self.translate_deleting(Some(table.as_ref()), [])
            }

            /// `b.translate(table, delete)`: drops the bytes that are in `delete`, and maps the rest.
            ///
            /// # Panics
            ///
            /// Where [`try_translate_deleting`](Self::try_translate_deleting) fails.
            #[inline]
            #[track_caller]
            pub fn translate_deleting(&self, table: Option<&[u8]>, delete: impl AsRef<[u8]>) -> $new {
                or_raise(self.try_translate_deleting(table, delete))
            }

            /// `b.translate(table, delete)`
            ///
            /// # Errors
            ///
            /// `ValueError` unless the table has 256 bytes.
            #[inline]
            pub fn try_translate_deleting(
                &self,
                table: Option<&[u8]>,
                delete: impl AsRef<[u8]>,
            ) -> Result<$new> {
                translate(self.as_bytes(), table, delete.as_ref()).map(Into::into)
            }
        }
    )*};
}
methods!(Bytes<'_> => ByteString, ByteString => ByteString, ByteArray => ByteArray);
