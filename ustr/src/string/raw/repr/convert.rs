//! Owned strings from and to Rust's, with no copy where the buffer can change hands.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem::{ManuallyDrop, MaybeUninit};
use core::ptr::NonNull;

use super::heap::allocate;
use super::{MAX_LEN, Repr, UStr, inline_tag};
use crate::error::or_raise;
use crate::kernels::lanes::padded_block;
use crate::string::StorageKind;
use crate::{Error, Result};

impl Repr {
    /// Takes over a buffer with no copy, as Latin-1.
    #[inline]
    pub(crate) fn from_vec(mut bytes: Vec<u8>) -> Self {
        bytes.shrink_to(MAX_LEN);
        if bytes.capacity() == 0 {
            return Repr::empty(StorageKind::Latin1);
        }
        if bytes.len() > MAX_LEN {
            Error::out_of_memory().raise();
        }
        let mut bytes = ManuallyDrop::new(bytes);
        let start = NonNull::new(bytes.as_mut_ptr()).expect("a Vec's pointer is not null");
        Repr::heap(start, bytes.len(), bytes.capacity(), StorageKind::Latin1)
    }

    /// Takes over a buffer with no copy.
    ///
    /// # Safety
    ///
    /// The bytes must be ASCII.
    #[inline]
    pub(crate) unsafe fn from_ascii_vec(bytes: Vec<u8>) -> Self {
        let mut repr = Repr::from_vec(bytes);
        // SAFETY: the unit stays the same, and the caller vouches for the content.
        unsafe { repr.set_tag(repr.tag() & !3) };
        repr
    }

    #[inline]
    pub(crate) fn from_str(text: &str) -> Self {
        Repr::from_trusted_utf8(text.as_bytes())
    }

    /// Decodes UTF-8 that may hold surrogates, and may well be ASCII.
    #[inline]
    pub(crate) fn from_trusted_utf8(bytes: &[u8]) -> Self {
        match UStr::from_ascii_bytes(bytes) {
            Some(view) => Repr::copy_of(view),
            None => Repr::from_utf8(bytes),
        }
    }

    /// A copy of the narrowest kind.
    #[inline]
    pub(crate) fn from_view(view: UStr<'_>) -> Self {
        #[inline(never)]
        fn narrowed(view: UStr<'_>, kind: StorageKind) -> Repr {
            let mut copy = or_raise(Repr::with_room(view.len(), kind, 0));
            or_raise(copy.push_view(view, kind));
            copy
        }
        match view.narrowest_kind() {
            kind if kind == view.kind() => Repr::copy_of(view),
            kind => narrowed(view, kind),
        }
    }

    /// A copy of the view's own kind. A short one is put together in registers, so that moving
    /// the string does not wait for it.
    #[inline]
    pub(super) fn copy_of(view: UStr<'_>) -> Self {
        let (bytes, len, kind) = (view.raw_bytes(), view.len(), view.kind());
        let (first, second) = match bytes.split_first_chunk() {
            None => (padded_block(bytes), [0; 16]),
            Some((first, rest)) if rest.len() < 16 => (*first, padded_block(rest)),
            Some(_) => {
                let (start, capacity) = or_raise(allocate(len, kind, 0));
                // SAFETY: the new block has room for the units.
                unsafe { start.copy_from_nonoverlapping(view.start(), bytes.len()) };
                return Repr::heap(start, len, capacity, kind);
            }
        };
        // SAFETY: the halves start with the units, which are shorter than both.
        unsafe { Repr::from_short(first.map(MaybeUninit::new), &second, len, kind) }
    }

    /// Keeps the buffer if the text is ASCII.
    pub(crate) fn from_string(text: String) -> Self {
        if text.is_ascii() {
            // SAFETY: just checked.
            return unsafe { Repr::from_ascii_vec(text.into_bytes()) };
        }
        Repr::from_utf8(text.as_bytes())
    }

    /// Gives up the buffer if it is on the heap and ASCII.
    pub(crate) fn into_string(mut self) -> Result<String, Self> {
        if self.is_inline() || self.kind() != StorageKind::Ascii {
            return Err(self);
        }
        // SAFETY: ASCII is UTF-8.
        Ok(unsafe { self.take_utf8() })
    }

    /// The units, which are bytes. It gives up the buffer if that is on the heap.
    #[inline(always)]
    pub(crate) fn take_vec(&mut self) -> Vec<u8> {
        assert!(self.kind().width() == 1);
        if self.is_inline() {
            return self.view().raw_bytes().to_vec();
        }
        // SAFETY: the block was allocated as a `Vec<u8>` would be. The new tag makes the string forget it.
        unsafe {
            let bytes = Vec::from_raw_parts(self.start_mut(), self.view().len(), self.capacity());
            self.set_tag(inline_tag(0, StorageKind::Ascii));
            bytes
        }
    }

    /// # Safety
    ///
    /// The units must be bytes that are valid UTF-8.
    #[inline(always)]
    pub(crate) unsafe fn take_utf8(&mut self) -> String {
        let bytes = self.take_vec();
        debug_assert!(str::from_utf8(&bytes).is_ok());
        // SAFETY: the caller vouches for it.
        unsafe { String::from_utf8_unchecked(bytes) }
    }
}
