//! The types that methods borrow and make.

use alloc::string::String;
use core::ops::Range;

use super::{Coding, Flexible, Octets, Utf8};
use crate::string::{ByteArray, ByteString, Bytes, Repr, UStr, UString};
use crate::{Error, ErrorKind, Result};

/// Borrowed text, whose parts are of its own type.
pub(crate) trait Piece<'a>: Copy {
    type Coding: Coding;

    fn raw(self) -> UStr<'a>;

    /// Panics unless the offsets are edges of code points.
    fn part(self, offsets: Range<usize>) -> Self;

    /// The number of units.
    #[inline(always)]
    fn size(self) -> usize {
        self.raw().len()
    }
}

impl<'a> Piece<'a> for UStr<'a> {
    type Coding = Flexible;

    #[inline(always)]
    fn raw(self) -> UStr<'a> {
        self
    }

    #[inline(always)]
    fn part(self, offsets: Range<usize>) -> Self {
        UStr::part(self, offsets)
    }
}

impl<'a> Piece<'a> for &'a str {
    type Coding = Utf8;

    #[inline(always)]
    fn raw(self) -> UStr<'a> {
        UStr::from_latin1(self.as_bytes())
    }

    #[inline(always)]
    fn part(self, offsets: Range<usize>) -> Self {
        &self[offsets]
    }

    #[inline(always)]
    fn size(self) -> usize {
        self.len()
    }
}

impl<'a> Piece<'a> for Bytes<'a> {
    type Coding = Octets;

    #[inline(always)]
    fn raw(self) -> UStr<'a> {
        UStr::from_latin1(self.0)
    }

    #[inline(always)]
    fn part(self, offsets: Range<usize>) -> Self {
        Bytes(&self.0[offsets])
    }

    #[inline(always)]
    fn size(self) -> usize {
        self.0.len()
    }
}

/// New text.
pub(crate) trait Made: Sized {
    /// Takes over what an algorithm made with this type's coding.
    fn from_raw(raw: &mut UString) -> Self;

    /// The same for a string that is still in registers.
    #[inline(always)]
    fn from_repr(repr: Repr) -> Self {
        Self::from_raw(&mut UString(repr))
    }

    /// Lends an algorithm its result. Moving that around would wait for the stores that made it.
    #[inline(always)]
    fn make(algorithm: impl FnOnce(&mut UString) -> Result<()>) -> Result<Self> {
        let mut raw = UString::new();
        algorithm(&mut raw)?;
        Ok(Self::from_raw(&mut raw))
    }

    /// Python's error for a repetition whose length is beyond an `isize`.
    #[cold]
    fn too_long() -> Error {
        Error::new(ErrorKind::OverflowError, "repeated string is too long")
    }
}

impl Made for UString {
    #[inline(always)]
    fn from_raw(raw: &mut UString) -> Self {
        UString(raw.0.take())
    }

    #[inline(always)]
    fn from_repr(repr: Repr) -> Self {
        UString(repr)
    }
}

impl Made for String {
    #[inline(always)]
    fn from_raw(raw: &mut UString) -> Self {
        // SAFETY: see `Utf8`.
        unsafe { raw.0.take_utf8() }
    }
}

impl Made for ByteString {
    #[inline(always)]
    fn from_raw(raw: &mut UString) -> Self {
        raw.0.take_vec().into()
    }

    fn too_long() -> Error {
        Error::new(ErrorKind::OverflowError, "repeated bytes are too long")
    }
}

impl Made for ByteArray {
    #[inline(always)]
    fn from_raw(raw: &mut UString) -> Self {
        raw.0.take_vec().into()
    }

    fn too_long() -> Error {
        Error::out_of_memory()
    }
}
