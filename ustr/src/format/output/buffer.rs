use alloc::string::String;
use alloc::vec::Vec;
use core::mem::{self, MaybeUninit};

use ustr_syntax::step::{Lead, NO_LEAD};

use super::budget::Budget;
use super::overflow::Overflow;
use super::storage::{RESIDENT, Storage};
use super::window::{HIGH_BITS, MAX_SHORT_TEXT, WINDOW, Window};
use crate::kernels::decode::padded::PADDING;
use crate::kernels::encode::{self, encode_one, is_surrogate};
use crate::kernels::{cover_short, sequence};
use crate::string::{INLINE_BYTES, Repr, surrogate_error, with_units};
use crate::{CodePoint, Error, ErrorKind, Result, StorageKind, UStr, UString};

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
/// How deep derived values are nested, as two digits of base 128 that leave out `HIGH_BITS`.
const DEPTH: u64 = 0x7f_7f00;

/// Text in two parts: that of `overflow`, then `bytes[..len]`.
///
/// Unless `HAS_BYTES` is set, each part is UTF-8, but for surrogates if `HAS_SURROGATE` or
/// `HAS_FRONT` is set. Only four words need a value at first, which keeps call sites small.
#[repr(C)]
pub(super) struct Buffer {
    /// At most [`RESIDENT`] between writes.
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

    #[inline(always)]
    fn window(&mut self) -> Window<'_> {
        // SAFETY: `len` is at most `RESIDENT`, so a whole window follows it.
        Window::new(unsafe { &mut *self.bytes.as_mut_ptr().add(self.len).cast() })
    }

    /// Appends one short field.
    #[inline(always)]
    pub(super) fn with_window(&mut self, write: impl FnOnce(&mut Window<'_>)) {
        let mut window = self.window();
        write(&mut window);
        let (count, high_bits) = window.close();
        self.advance(count, high_bits);
    }

    /// Counts bytes that were just stored.
    #[inline(always)]
    fn advance(&mut self, count: usize, marks: u64) {
        self.marks |= marks;
        self.len += count;
        if self.len > RESIDENT {
            self.spill(&[]);
        }
    }

    #[inline(always)]
    pub(super) fn push_str(&mut self, text: &str) {
        if text.len() <= MAX_SHORT_TEXT {
            self.with_window(
                #[inline(always)]
                |window| window.put_str(text),
            );
        } else {
            self.push_long(text.as_bytes());
        }
    }

    /// Appends more than [`MAX_SHORT_TEXT`] bytes, which are UTF-8 unless `HAS_BYTES` is set.
    fn push_long(&mut self, text: &[u8]) {
        match self.bytes[self.len..].get_mut(..text.len()) {
            Some(room) if text.len() <= 2 * MAX_SHORT_TEXT => {
                let mut bits = 0;
                for at in [0, 16, text.len() - 32, text.len() - 16] {
                    room[at..][..16].write_copy_of_slice(&text[at..][..16]);
                    bits |= u128::from_ne_bytes(*text[at..].first_chunk().expect("it is long"));
                }
                self.advance(text.len(), (bits as u64 | (bits >> 64) as u64) & HIGH_BITS);
            }
            Some(room) => {
                room.write_copy_of_slice(text);
                self.advance(text.len(), UNSCANNED);
            }
            None => {
                self.marks |= UNSCANNED;
                self.spill(text);
            }
        }
    }

    /// Appends any bytes. Only [`take_bytes`](Self::take_bytes) gives them back.
    #[inline]
    pub(super) fn push_bytes(&mut self, bytes: &[u8]) {
        self.marks |= HAS_BYTES;
        if bytes.len() > MAX_SHORT_TEXT {
            return self.push_long(bytes);
        }
        let room = &mut self.bytes[self.len..][..MAX_SHORT_TEXT];
        cover_short(
            bytes,
            #[inline(always)]
            |at, word| _ = room[at..][..word.len()].write_copy_of_slice(word),
        );
        self.advance(bytes.len(), 0);
    }

    #[inline]
    pub(super) fn push_flexible(&mut self, view: UStr<'_>) {
        /// From this length on, keeping the units is quicker than encoding and decoding them.
        const LONG: usize = 512;

        match view.as_ascii() {
            Some(text) => {
                let unscanned = self.marks & UNSCANNED;
                self.push_str(text);
                self.marks &= !UNSCANNED | unscanned;
            }
            None if view.len() >= LONG && self.marks & HAS_BYTES == 0 => self.keep_flexible(view),
            None => with_units!(view, |units| self.push_units(units)),
        }
    }

    fn keep_flexible(&mut self, view: UStr<'_>) {
        self.marks |= HIGH_BITS | HAS_FRONT;
        self.spill(&[]);
        let metered = self.is_metered();
        self.overflow().attempt(|overflow| overflow.append_flexible(view, metered));
    }

    fn push_units<U: encode::Source>(&mut self, mut units: &[U]) {
        while let Some(&first) = units.first() {
            // There is room for any one code point, so only a surrogate stops it at once.
            let (used, len) = encode::write(units, &mut self.bytes[self.len..]);
            match used {
                0 => self.push_repeated(CodePoint::from_unit(first), 1),
                _ => self.advance(len, if len > used { HIGH_BITS } else { 0 }),
            }
            units = &units[used.max(1)..];
        }
    }

    /// Appends a code point `count` times.
    pub(super) fn push_repeated(&mut self, code_point: CodePoint, mut count: usize) {
        let (pattern, width) = encode_one(code_point.into());
        if count > 0 && width > 1 {
            self.marks |= HIGH_BITS | (u64::from(is_surrogate(code_point.into())) * HAS_SURROGATE);
        }
        while count > 0 {
            let batch = count.min(WINDOW / 4);
            let room = &mut self.bytes[self.len..];
            if width == 1 {
                room[..WINDOW / 4].fill(MaybeUninit::new(pattern[0]));
            } else {
                for index in 0..batch {
                    room[index * width..][..4].write_copy_of_slice(&pattern);
                }
            }
            self.advance(batch * width, 0);
            count -= batch;
        }
    }

    /// Moves the resident text to the heap, and appends `more` there.
    #[cold]
    fn spill(&mut self, more: &[u8]) {
        let (len, metered) = (mem::take(&mut self.len), self.is_metered());
        self.overflow();
        // SAFETY: the call above made the overflow, and `len` bytes were initialised.
        let (overflow, resident) =
            unsafe { (self.overflow.assume_init_mut(), self.bytes[..len].assume_init_ref()) };
        overflow.attempt(|overflow| overflow.append([resident, more], metered));
    }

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

    /// Whether the resident bytes are not the whole result.
    #[inline]
    fn is_spilled(&mut self) -> bool {
        self.has_overflow() && self.overflow().is_in_use()
    }

    pub(super) fn budget(&mut self) -> &mut Budget {
        &mut self.overflow().budget
    }

    /// The slot for the first error.
    pub(super) fn error(&mut self) -> &mut Option<Error> {
        &mut self.overflow().error
    }

    #[inline]
    pub(super) fn depth(&self) -> u64 {
        (self.marks >> 8 & 0x7f) | (self.marks >> 16 & 0x7f) << 7
    }

    #[inline]
    pub(super) fn set_depth(&mut self, depth: u64) {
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

    /// All that was written. The buffer is of no more use afterwards.
    #[inline]
    pub(super) fn take_bytes(&mut self) -> Result<Vec<u8>> {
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
    pub(super) fn is_utf8(&self) -> bool {
        self.marks & (HAS_SURROGATE | HAS_FRONT) == 0
    }

    /// The whole text. A lone surrogate is a `UnicodeEncodeError`.
    #[inline]
    pub(super) fn as_str(&mut self) -> Result<&str> {
        if !self.is_utf8() {
            self.refuse_surrogates()?;
        }
        // SAFETY: the text is UTF-8, since it has no surrogates.
        self.gather().map(|bytes| unsafe { str::from_utf8_unchecked(bytes) })
    }

    /// The text of a number. It does without the code that names a surrogate.
    #[inline]
    pub(super) fn as_number(&mut self) -> Result<&str> {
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
    pub(super) fn short(&mut self, tail: &Lead) -> Option<Short<'_>> {
        let len = self.stage(tail);
        (self.marks == 0 && len <= INLINE_BYTES).then_some(Short(self, len))
    }

    /// The resident text, which is all of it if there is no overflow.
    #[inline(never)]
    pub(super) fn resident_ustring(&mut self) -> UString {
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
    pub(super) fn take_ustring(&mut self) -> Result<UString> {
        self.refuse_bytes()?;
        if !self.is_spilled() {
            return Ok(match self.short(&NO_LEAD) {
                Some(text) => text.into(),
                None => self.resident_ustring(),
            });
        }
        self.spill(&[]);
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
    pub(super) fn take_string(&mut self) -> Result<String> {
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
    pub(super) fn try_append_to(&mut self, tail: &Lead, out: &mut String) -> bool {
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

impl Buffer {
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

impl Drop for Buffer {
    #[inline]
    fn drop(&mut self) {
        self.release();
    }
}
