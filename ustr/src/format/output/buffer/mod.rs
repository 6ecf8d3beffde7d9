//! The stack buffer. Only this module and its parts see the fields.

mod push;
mod take;

use core::mem::{self, MaybeUninit};

use super::budget::Budget;
use super::overflow::Overflow;
use super::storage::Storage;
use super::window::Window;
use crate::{Error, Result};

// Marks. Any of `HIGH_BITS` means that the text is not ASCII.
const HAS_SURROGATE: u64 = 1;
const HAS_OVERFLOW: u64 = 2;
/// All text counts against the budget, not only padding.
const METERED: u64 = 4;
/// Some text was copied without a look at whether it is ASCII.
const UNSCANNED: u64 = 8;
/// Any bytes may have been written, so the result is not text.
const HAS_BYTES: u64 = 16;

/// The overflow has flexible text, which has not been searched for surrogates.
const HAS_FRONT: u64 = 32;
/// The result is to be flexible, so keeping such text spares both encoding and decoding.
const WANTS_USTRING: u64 = 64;
/// How deep values are nested, as two digits of base 128 that leave out `HIGH_BITS`.
const DEPTH: u64 = 0x7f_7f00;

/// Text in two parts: that of `overflow`, then `bytes[..len]`.
///
/// Unless `HAS_BYTES` is set, each part is UTF-8, but for surrogates if `HAS_SURROGATE` or
/// `HAS_FRONT` is set. Only four words need a value at first, which keeps call sites small.
#[repr(C)]
pub(super) struct Buffer {
    /// At most `RESIDENT` between writes.
    len: usize,
    marks: u64,
    /// Initialised if `HAS_OVERFLOW` is set.
    overflow: MaybeUninit<Overflow>,
    /// Nothing uninitialised is ever stored here.
    bytes: Storage,
}

impl Buffer {
    #[inline]
    pub(super) fn new() -> Self {
        Buffer { len: 0, marks: 0, overflow: MaybeUninit::uninit(), bytes: Storage::new() }
    }

    #[inline]
    pub(super) fn for_ustring() -> Self {
        Buffer {
            len: 0,
            marks: WANTS_USTRING,
            overflow: MaybeUninit::uninit(),
            bytes: Storage::new(),
        }
    }

    #[inline(always)]
    fn window(&mut self) -> Window<'_> {
        // SAFETY: `len` is at most `RESIDENT`, so a whole window follows it.
        Window::new(unsafe { &mut *self.bytes.as_mut_ptr().add(self.len).cast() })
    }

    /// Moves the resident text to the heap, and appends `more` there.
    #[cold]
    fn spill(&mut self, more: &[u8]) {
        let metered = self.is_metered();
        let (overflow, resident) = self.take_resident();
        overflow.attempt(|overflow| overflow.append([resident, more], metered));
    }

    /// The overflow, and the resident text, which the buffer no longer counts.
    #[inline(always)]
    fn take_resident(&mut self) -> (&mut Overflow, &[u8]) {
        let len = mem::take(&mut self.len);
        self.overflow();
        // SAFETY: the call above made the overflow, and `len` bytes were initialised.
        unsafe { (self.overflow.assume_init_mut(), self.bytes[..len].assume_init_ref()) }
    }

    #[inline]
    fn overflow(&mut self) -> &mut Overflow {
        if self.marks & HAS_OVERFLOW == 0 {
            self.overflow.write(Overflow::new());
            self.marks |= HAS_OVERFLOW;
        }
        // SAFETY: the mark is set.
        unsafe { self.overflow.assume_init_mut() }
    }

    #[inline]
    pub(super) fn has_overflow(&self) -> bool {
        self.marks & HAS_OVERFLOW != 0
    }

    pub(super) fn budget(&mut self) -> &mut Budget {
        &mut self.overflow().budget
    }

    /// The slot for the first error.
    #[inline]
    pub(super) fn error(&mut self) -> &mut Option<Error> {
        &mut self.overflow().error
    }

    #[inline]
    pub(super) fn depth(&self) -> usize {
        ((self.marks >> 8 & 0x7f) | (self.marks >> 16 & 0x7f) << 7) as usize
    }

    #[inline]
    pub(super) fn set_depth(&mut self, depth: usize) {
        let depth = depth as u64;
        self.marks = (self.marks & !DEPTH) | ((depth << 8 & 0x7f00 | depth >> 7 << 16) & DEPTH);
    }

    #[inline]
    pub(super) fn is_metered(&self) -> bool {
        self.marks & METERED != 0
    }

    #[inline]
    pub(super) fn set_metered(&mut self) {
        self.marks |= METERED;
    }

    /// Pays for the resident text, and counts no more.
    #[inline]
    pub(super) fn end_metering(&mut self) -> Result<()> {
        let paid = match self.has_overflow() {
            true => {
                let len = self.len;
                self.budget().check(len)
            }
            false => Budget::new().check(self.len),
        };
        self.marks &= !METERED;
        paid
    }
    /// Frees all that it owns, and leaves it empty.
    #[inline]
    pub(super) fn release(&mut self) {
        #[inline(never)]
        fn release_overflow(buffer: &mut Buffer) {
            (buffer.len, buffer.marks) = (0, 0);
            // SAFETY: the mark was set, and is now clear.
            unsafe { buffer.overflow.assume_init_drop() }
        }
        if self.has_overflow() {
            release_overflow(self);
        }
    }
}

impl Drop for Buffer {
    #[inline]
    fn drop(&mut self) {
        self.release();
    }
}
