//! Taking the result out of a buffer.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem::{self, MaybeUninit};

use ustr_syntax::step::{Lead, NO_LEAD};

use super::{Buffer, HAS_BYTES, HAS_FRONT, HAS_OVERFLOW, HAS_SURROGATE, UNSCANNED, WANTS_USTRING};
use crate::format::output::window::HIGH_BITS;
use crate::kernels::decode::padded::PADDING;
use crate::kernels::{encode, sequence};
use crate::string::{INLINE_BYTES, Repr, surrogate_error};
use crate::{Error, ErrorKind, Result, StorageKind, UString};

impl Buffer {
    /// Whether the resident bytes are not the whole result.
    #[inline]
    fn is_spilled(&mut self) -> bool {
        self.has_overflow() && self.overflow().is_in_use()
    }

    /// All that was written. The buffer is of no more use afterwards.
    #[inline]
    pub(in crate::format::output) fn take_bytes(&mut self) -> Result<Vec<u8>> {
        if self.is_spilled() {
            self.gather_bytes()?;
            return Ok(mem::take(&mut self.overflow().heap));
        }
        self.gather_bytes().map(<[u8]>::to_vec)
    }

    /// The whole text in one piece, or the first error.
    #[inline]
    fn gather(&mut self) -> Result<&[u8]> {
        self.refuse_bytes()?;
        self.gather_bytes()
    }

    #[inline]
    fn refuse_bytes(&self) -> Result<()> {
        match self.marks & HAS_BYTES {
            0 => Ok(()),
            _ => Err(Error::new(ErrorKind::TypeError, "the result is bytes, not str")),
        }
    }

    #[inline]
    fn gather_bytes(&mut self) -> Result<&[u8]> {
        if self.is_spilled() {
            self.spill(&[]);
            return self.overflow().gather();
        }
        // SAFETY: the first `len` bytes are initialised.
        Ok(unsafe { self.bytes.get_unchecked(..self.len).assume_init_ref() })
    }

    #[inline]
    pub(in crate::format::output) fn is_utf8(&self) -> bool {
        self.marks & (HAS_SURROGATE | HAS_FRONT) == 0
    }

    /// The whole text. A lone surrogate is a `UnicodeEncodeError`.
    #[inline]
    pub(in crate::format::output) fn as_str(&mut self) -> Result<&str> {
        if !self.is_utf8() {
            self.refuse_surrogates()?;
        }
        // SAFETY: the text is UTF-8, since it has no surrogates.
        self.gather().map(|bytes| unsafe { str::from_utf8_unchecked(bytes) })
    }

    /// The text of a number. It does without the code that names a surrogate.
    #[inline]
    pub(in crate::format::output) fn as_number(&mut self) -> Result<&str> {
        if self.is_utf8() {
            // SAFETY: the text is UTF-8, since it has no surrogates.
            return self.gather().map(|bytes| unsafe { str::from_utf8_unchecked(bytes) });
        }
        let message = "the text of a number has a lone surrogate";
        str::from_utf8(self.gather()?)
            .map_err(|_| Error::new(ErrorKind::UnicodeEncodeError, message))
    }

    #[cold]
    fn refuse_surrogates(&mut self) -> Result<()> {
        let text = self.gather()?;
        match encode::has_surrogate_pattern(text) {
            true => Err(surrogate_error(sequence::all(text))),
            false => Ok(()),
        }
    }

    /// Stores `tail` after the text without counting it, and gives the length that it would make.
    #[inline(always)]
    fn stage(&mut self, tail: &Lead) -> usize {
        let mut window = self.window();
        window.put_lead(tail);
        window.close().0 + self.len
    }

    /// The text and then `tail`, if they are ASCII and fit an inline string.
    #[inline(always)]
    pub(in crate::format::output) fn short(&mut self, tail: &Lead) -> Option<Short<'_>> {
        let len = self.stage(tail);
        (self.marks & !WANTS_USTRING == 0 && len <= INLINE_BYTES).then_some(Short(self, len))
    }

    /// The resident text, which is all of it if there is no overflow.
    #[inline(never)]
    pub(in crate::format::output) fn resident_ustring(&mut self) -> UString {
        assert!(self.marks & HAS_BYTES == 0, "the result is bytes, not str");
        if self.len > INLINE_BYTES && self.marks & (HIGH_BITS | UNSCANNED) == 0 {
            // SAFETY: the text is ASCII, and so UTF-8.
            return UString(unsafe { Repr::from_ascii_vec(self.resident_string().into_bytes()) });
        }
        let padded = &mut self.bytes[..self.len + PADDING];
        padded[self.len..].fill(MaybeUninit::new(0));
        // SAFETY: the first `len` bytes are initialised, and so are those after them now.
        UString(Repr::from_padded_utf8(unsafe { padded.assume_init_ref() }))
    }

    /// # Safety
    ///
    /// The resident text must be UTF-8, with no surrogate.
    #[inline(always)]
    unsafe fn resident_string(&self) -> String {
        let mut text = String::with_capacity(if self.len <= 24 { 24 } else { self.len.max(64) });
        // SAFETY: the text is UTF-8, and fits.
        unsafe { self.copy_to(self.len, &mut text) };
        text
    }

    /// The whole text. The buffer is of no more use afterwards.
    pub(in crate::format::output) fn take_ustring(&mut self) -> Result<UString> {
        self.refuse_bytes()?;
        if !self.is_spilled() {
            return Ok(match self.short(&NO_LEAD) {
                Some(text) => text.into(),
                None => self.resident_ustring(),
            });
        }
        if self.is_metered() || !self.overflow().has_front() {
            self.spill(&[]);
        }
        if self.overflow().has_front() {
            let (overflow, resident) = self.take_resident();
            return overflow.finish_front(resident);
        }
        let (marks, overflow) = (self.marks, self.overflow());
        let may_be_ascii = marks & HIGH_BITS == 0 && overflow.error.is_none();
        if may_be_ascii && (marks & UNSCANNED == 0 || overflow.heap.is_ascii()) {
            // SAFETY: with no high bits the heap has all of the text, which is ASCII.
            return Ok(UString(unsafe { Repr::from_ascii_vec(mem::take(&mut overflow.heap)) }));
        }
        overflow.decode()
    }

    /// The whole text. The buffer is of no more use afterwards.
    #[inline]
    pub(in crate::format::output) fn take_string(&mut self) -> Result<String> {
        if self.marks & (HAS_SURROGATE | HAS_OVERFLOW | HAS_BYTES) != 0 {
            self.as_str()?;
        }
        if self.is_spilled() {
            // SAFETY: `as_str` gathered the text in the heap, and found it to be UTF-8.
            return Ok(unsafe {
                String::from_utf8_unchecked(mem::take(&mut self.overflow().heap))
            });
        }
        // SAFETY: `as_str` would have failed on a surrogate, or on bytes.
        Ok(unsafe { self.resident_string() })
    }

    /// Appends the whole text and then `tail` to `out`, if that is simple and needs no allocation.
    #[inline(always)]
    pub(in crate::format::output) fn try_append_to(
        &mut self,
        tail: &Lead,
        out: &mut String,
    ) -> bool {
        let len = self.stage(tail);
        let is_simple = self.marks & (HAS_SURROGATE | HAS_OVERFLOW | HAS_BYTES) == 0
            && len <= out.capacity() - out.len();
        if is_simple {
            // SAFETY: with no other marks the text is all here and has no surrogate, and it fits.
            unsafe { self.copy_to(len, out) };
        }
        is_simple
    }

    /// Appends `len` bytes to `out`, by a copy of a fixed size where there is room for one.
    ///
    /// # Safety
    ///
    /// The first `len` bytes must be UTF-8, and `out` must have room for them.
    #[inline(always)]
    unsafe fn copy_to(&self, len: usize, out: &mut String) {
        // SAFETY: each copy fits both sides and covers the text. What follows the text may not be
        // initialised, and lands in the spare capacity.
        unsafe {
            let out = out.as_mut_vec();
            let (from, room) = (self.bytes.as_ptr(), out.spare_capacity_mut());
            let (to, room) = (room.as_mut_ptr(), room.len());
            match len {
                ..=24 if room >= 24 => {
                    to.cast::<[MaybeUninit<u8>; 24]>().write(from.cast::<[_; 24]>().read())
                }
                ..=64 if room >= 64 => {
                    to.cast::<[MaybeUninit<u8>; 64]>().write(from.cast::<[_; 64]>().read())
                }
                _ => to.copy_from_nonoverlapping(from, len),
            }
            out.set_len(out.len() + len);
        }
    }
}

/// ASCII of this length at the start of a buffer. An `Option` of the string itself would have to be
/// tested, and so wait for its copy.
pub(crate) struct Short<'a>(&'a Buffer, usize);

impl From<Short<'_>> for UString {
    #[inline(always)]
    fn from(Short(buffer, len): Short<'_>) -> Self {
        let [first, second, ..] = buffer.bytes.as_chunks().0 else { unreachable!("it is longer") };
        // SAFETY: the text is ASCII and fits, and the second 16 bytes are initialised.
        UString(unsafe {
            Repr::from_short(*first, &*second.as_ptr().cast(), len, StorageKind::Ascii)
        })
    }
}
