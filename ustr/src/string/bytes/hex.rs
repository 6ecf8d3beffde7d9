//! `hex` and `fromhex`.

use alloc::vec::Vec;
use core::mem::MaybeUninit;

use super::{ByteArray, ByteString, Bytes};
use crate::error::or_raise;
use crate::kernels::bytes::hex::{self, Fault, Groups};
use crate::string::position::resolve_width;
use crate::string::{INLINE_BYTES, Repr, Text};
use crate::{Error, ErrorKind, Position, Result, StorageKind, StrLike, UString};

/// An argument for which Python takes either: any string, or `Bytes`, `ByteString`, `ByteArray`,
/// or a slice, array or `Vec` of `u8`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a string nor bytes",
    note = "wrap any other buffer in `Bytes::new`"
)]
pub trait StrOrBytes {
    #[doc(hidden)]
    fn either(&self) -> Either<'_>;
}

pub enum Either<'a> {
    Text(Text<'a>),
    Bytes(&'a [u8]),
}

#[diagnostic::do_not_recommend]
impl<T: StrLike> StrOrBytes for T {
    #[inline]
    fn either(&self) -> Either<'_> {
        Either::Text(self.text())
    }
}

macro_rules! buffers {
    ($([$($params:tt)*] $type:ty),*) => {$(
        buffers!(@ [$($params)*] $type);
        buffers!(@ [$($params)*] &$type);
    )*};
    (@ [$($params:tt)*] $type:ty) => {
        #[diagnostic::do_not_recommend]
        impl<$($params)*> StrOrBytes for $type {
            #[inline]
            fn either(&self) -> Either<'_> {
                Either::Bytes(self.as_ref())
            }
        }
    };
}
buffers!([] Bytes<'_>, [] ByteString, [] ByteArray, [] Vec<u8>, [const N: usize] [u8; N]);
buffers!(@ [] &[u8]);

#[inline]
#[track_caller]
fn plain(bytes: &[u8]) -> UString {
    if bytes.len() > INLINE_BYTES / 2 {
        return or_raise(long(bytes, None));
    }
    // SAFETY: all 32 bytes are digits, and those of `bytes` fit inline.
    unsafe { short(hex::encode_short(bytes), 2 * bytes.len()) }
}

/// # Safety
///
/// The text must be ASCII, and `len` at most [`INLINE_BYTES`].
#[inline(always)]
unsafe fn short(text: [u8; 32], len: usize) -> UString {
    let [first, second]: [[u8; 16]; 2] = bytemuck::cast(text);
    // SAFETY: the bytes are initialised, and the caller vouches for the rest.
    UString(unsafe {
        Repr::from_short(first.map(MaybeUninit::new), &second, len, StorageKind::Ascii)
    })
}

#[inline]
fn long(bytes: &[u8], groups: Option<Groups>) -> Result<UString> {
    let text = match groups {
        Some(groups) => hex::encode_in_groups(bytes, groups),
        None => hex::encode(bytes),
    };
    let text = text.ok_or_else(Error::out_of_memory)?;
    // SAFETY: the kernels write only digits, and seven bits of the separator.
    Ok(UString(unsafe { Repr::from_ascii_vec(text) }))
}

#[inline(always)]
fn separator(sep: Either<'_>) -> Result<u8> {
    let only = match sep {
        Either::Bytes(&[byte]) => Some(byte.into()),
        Either::Text(Text::Utf8(text)) if let &[byte] = text.as_bytes() => Some(byte.into()),
        Either::Text(Text::Single(code_point)) => Some(code_point.into()),
        Either::Text(text) => crate::try_ord(text.to_ustring()).ok(),
        Either::Bytes(_) => None,
    };
    match only {
        Some(ascii @ ..0x80u32) => Ok(ascii as u8),
        Some(_) => Err(Error::new(ErrorKind::ValueError, "sep must be ASCII.")),
        None => Err(Error::new(ErrorKind::ValueError, "sep must be length 1.")),
    }
}

#[inline(always)]
fn separated(bytes: &[u8], sep: Either<'_>, bytes_per_sep: impl Position) -> Result<UString> {
    let is_from_right = resolve_width(bytes_per_sep)? > 0;
    let (separator, group) = (separator(sep)?, bytes_per_sep.saturate().unsigned_abs());
    if group == 0 || group >= bytes.len() {
        return Ok(plain(bytes));
    }
    let head = if is_from_right { (bytes.len() - 1) % group + 1 } else { group };
    let groups = Groups { separator, head, size: group };
    match groups.text_len(bytes.len()) {
        len @ ..=INLINE_BYTES => {
            // SAFETY: the kernel gives ASCII.
            Ok(unsafe { short(hex::encode_short_in_groups(bytes, groups), len) })
        }
        _ => long(bytes, Some(groups)),
    }
}

#[inline]
fn fromhex(digits: Either<'_>) -> Result<Vec<u8>> {
    let text = match digits {
        Either::Bytes(bytes) => return hex::decode(bytes).map_err(error),
        Either::Text(text) => text,
    };
    let lossy;
    let text = match text.as_str() {
        Some(text) => text,
        None => {
            lossy = text.to_lossy();
            &lossy
        }
    };
    // In a string, Python blames the first character that is not ASCII, whatever comes before it.
    hex::decode(text.as_bytes())
        .map_err(|fault| error(text.find(|c: char| !c.is_ascii()).map_or(fault, Fault::NotADigit)))
}

#[cold]
fn error(fault: Fault) -> Error {
    match fault {
        Fault::NotADigit(at) => Error::new(
            ErrorKind::ValueError,
            format_args!("non-hexadecimal number found in fromhex() arg at position {at}"),
        ),
        Fault::Odd => Error::new(
            ErrorKind::ValueError,
            "fromhex() arg must contain an even number of hexadecimal digits",
        ),
        Fault::NoMemory => Error::out_of_memory(),
    }
}

macro_rules! methods {
    ($($type:ty => $new:ty),*) => {$(
        impl $type {
            /// `b.hex()`: two lowercase digits for each byte.
            #[inline]
            #[track_caller]
            pub fn hex(&self) -> UString {
                plain(self.as_bytes())
            }

            /// `b.hex(sep)`
            ///
            /// # Panics
            ///
            /// Where [`try_hex_with_n`](Self::try_hex_with_n) fails.
            #[inline]
            #[track_caller]
            pub fn hex_with(&self, sep: impl StrOrBytes) -> UString {
                self.hex_with_n(sep, 1)
            }

            /// `b.hex(sep, bytes_per_sep)`. Groups are counted from the right, or from the left
            /// if their size is negative.
            ///
            /// # Panics
            ///
            /// Where [`try_hex_with_n`](Self::try_hex_with_n) fails.
            #[inline]
            #[track_caller]
            pub fn hex_with_n(&self, sep: impl StrOrBytes, bytes_per_sep: impl Position) -> UString {
                or_raise(self.try_hex_with_n(sep, bytes_per_sep))
            }

            /// `b.hex(sep, bytes_per_sep)`
            ///
            /// # Errors
            ///
            /// `ValueError` unless `sep` is one ASCII character. `OverflowError` for a size
            /// beyond an `isize`.
            #[inline]
            pub fn try_hex_with_n(
                &self,
                sep: impl StrOrBytes,
                bytes_per_sep: impl Position,
            ) -> Result<UString> {
                separated(self.as_bytes(), sep.either(), bytes_per_sep)
            }

            /// `fromhex(digits)`: reads pairs of digits, and skips ASCII whitespace between pairs.
            ///
            /// # Errors
            ///
            /// `ValueError` for any other character, or for half of a pair.
            #[inline]
            pub fn fromhex(digits: impl StrOrBytes) -> Result<$new> {
                fromhex(digits.either()).map(Into::into)
            }
        }
    )*};
}
methods!(Bytes<'_> => ByteString, ByteString => ByteString, ByteArray => ByteArray);
