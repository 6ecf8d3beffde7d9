use alloc::string::String;
use alloc::vec::Vec;
use core::mem::{self, MaybeUninit};

use super::budget::Budget;
use super::window::{HIGH_BITS, MAX_SHORT_TEXT, OVERSHOOT, WINDOW, Window};
use crate::kernels::encode::{encode_one, is_surrogate};
use crate::string::{INLINE_BYTES, Repr, surrogate_error};
use crate::{CodePoint, Error, Result, UString};

/// The most text that stays on the stack between two writes.
pub(super) const RESIDENT: usize = 256;
const SIZE: usize = RESIDENT + WINDOW + OVERSHOOT;

// Marks. Any of `HIGH_BITS` means that the text may not be ASCII.
const HAS_SURROGATE: u64 = 1;
const HAS_OVERFLOW: u64 = 2;
/// All text counts against the budget, not only padding.
const METERED: u64 = 4;

/// Text in two parts: `overflow.heap`, then `bytes[..len]`.
///
/// Each part is UTF-8, but for surrogates if `HAS_SURROGATE` is set. Only two
/// words need a value at first, which keeps call sites small.
#[repr(C)]
pub(super) struct Buffer {
    /// At most [`RESIDENT`] between writes.
    len: usize,
    marks: u64,
    /// Initialised if `HAS_OVERFLOW` is set.
    overflow: MaybeUninit<Overflow>,
    bytes: [MaybeUninit<u8>; SIZE],
}

/// The state that only long results and errors need.
struct Overflow {
    heap: Vec<u8>,
    error: Option<Error>,
    budget: Budget,
}

impl Buffer {
    #[inline]
    pub(super) fn new() -> Self {
        Buffer {
            len: 0,
            marks: 0,
            overflow: MaybeUninit::uninit(),
            bytes: [MaybeUninit::uninit(); SIZE],
        }
    }

    /// Appends one short field.
    #[inline(always)]
    pub(super) fn with_window(&mut self, write: impl FnOnce(&mut Window<'_>)) {
        // SAFETY: `len` is at most `RESIDENT`, so a whole window follows it.
        let mut window = Window::new(unsafe { &mut *self.bytes.as_mut_ptr().add(self.len).cast() });
        write(&mut window);
        let (count, high_bits) = window.close();
        self.advance(count, high_bits);
    }

    /// Counts bytes that were just stored.
    #[inline(always)]
    fn advance(&mut self, count: usize, high_bits: u64) {
        self.marks |= high_bits;
        self.len += count;
        if self.len > RESIDENT {
            self.spill(&[]);
        }
    }

    #[inline]
    pub(super) fn push_str(&mut self, text: &str) {
        if text.len() <= MAX_SHORT_TEXT {
            self.with_window(|window| window.put_str(text));
        } else {
            self.push_long(text.as_bytes());
        }
    }

    /// Appends more than [`MAX_SHORT_TEXT`] bytes of UTF-8.
    fn push_long(&mut self, text: &[u8]) {
        let Some(room) = self.bytes[self.len..].get_mut(..text.len()) else {
            self.marks |= if text.is_ascii() { 0 } else { HIGH_BITS };
            return self.spill(text);
        };
        let mut bits = [0; 16];
        let mut copy = |to: &mut [MaybeUninit<u8>; 16], from: &[u8; 16]| {
            to.write_copy_of_slice(from);
            bits = core::array::from_fn(|lane| bits[lane] | from[lane]);
        };
        for (to, from) in room.as_chunks_mut().0.iter_mut().zip(text.as_chunks().0) {
            copy(to, from);
        }
        let last = room.last_chunk_mut().zip(text.last_chunk()).expect("the text is long");
        copy(last.0, last.1);
        let bits = u128::from_ne_bytes(bits);
        self.advance(text.len(), (bits as u64 | (bits >> 64) as u64) & HIGH_BITS);
    }

    /// Appends a code point `count` times.
    pub(super) fn push_repeated(&mut self, code_point: CodePoint, mut count: usize) {
        let (pattern, width) = encode_one(code_point.into());
        if count > 0 && width > 1 {
            self.marks |= HIGH_BITS | u64::from(is_surrogate(code_point.into())) * HAS_SURROGATE;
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

    /// Moves the resident text to the heap, and appends `more` UTF-8 there.
    #[cold]
    fn spill(&mut self, more: &[u8]) {
        let (len, metered) = (mem::take(&mut self.len), self.is_metered());
        self.overflow();
        // SAFETY: the call above made the overflow, and `len` bytes were initialised.
        let (overflow, resident) =
            unsafe { (self.overflow.assume_init_mut(), self.bytes[..len].assume_init_ref()) };
        if overflow.error.is_none() {
            overflow.error = overflow.append([resident, more], metered).err();
        }
    }

    fn overflow(&mut self) -> &mut Overflow {
        if self.marks & HAS_OVERFLOW == 0 {
            self.overflow.write(Overflow { heap: Vec::new(), error: None, budget: Budget::new() });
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
    pub(super) fn error(&mut self) -> &mut Option<Error> {
        &mut self.overflow().error
    }

    #[inline]
    pub(super) fn is_metered(&self) -> bool {
        self.marks & METERED != 0
    }

    #[inline]
    pub(super) fn set_metered(&mut self) {
        self.marks |= METERED;
    }

    #[inline]
    fn is_ascii(&self) -> bool {
        self.marks & HIGH_BITS == 0
    }

    /// The whole text in one piece, or the first error.
    #[inline]
    fn gather(&mut self) -> Result<&[u8]> {
        if self.has_overflow() {
            self.spill(&[]);
            let overflow = self.overflow();
            return overflow.error.clone().map_or(Ok(&overflow.heap), Err);
        }
        if self.is_metered() {
            Budget::new().check(self.len)?;
        }
        // SAFETY: the first `len` bytes are initialised.
        Ok(unsafe { self.bytes.get_unchecked(..self.len).assume_init_ref() })
    }

    #[inline]
    pub(super) fn has_surrogate(&self) -> bool {
        self.marks & HAS_SURROGATE != 0
    }

    /// The whole text. A lone surrogate is a `UnicodeEncodeError`.
    #[inline]
    pub(super) fn as_str(&mut self) -> Result<&str> {
        if self.has_surrogate() {
            return Err(self.encode_error());
        }
        // SAFETY: the text is UTF-8, since it has no surrogates.
        self.gather().map(|bytes| unsafe { str::from_utf8_unchecked(bytes) })
    }

    #[cold]
    fn encode_error(&mut self) -> Error {
        self.take_ustring().map_or_else(|error| error, |text| surrogate_error(text.as_ustr()))
    }

    /// The text as an inline string, if it is short and nothing is marked.
    #[inline(always)]
    pub(super) fn take_short(&mut self) -> Option<UString> {
        let first = self.bytes.first_chunk_mut().expect("the buffer is longer");
        // SAFETY: with no marks the text is `len` initialised ASCII bytes.
        (self.marks == 0 && self.len <= INLINE_BYTES)
            .then(|| UString(unsafe { Repr::from_short_ascii(first, self.len) }))
    }

    /// The whole text. The buffer is of no more use afterwards.
    #[inline]
    pub(super) fn take_ustring(&mut self) -> Result<UString> {
        if !self.is_ascii() {
            return Repr::from_utf8(self.gather()?).map(UString);
        }
        if !self.has_overflow() && self.gather()?.len() <= INLINE_BYTES {
            self.marks = 0;
            return Ok(self.take_short().expect("the text is short"));
        }
        let text = self.take_string()?;
        // SAFETY: no byte that was written had its top bit set.
        Ok(UString(unsafe { Repr::from_ascii_vec(text.into_bytes()) }))
    }

    /// The whole text. The buffer is of no more use afterwards.
    #[inline]
    pub(super) fn take_string(&mut self) -> Result<String> {
        let len = self.as_str()?.len();
        if self.has_overflow() {
            // SAFETY: `as_str` gathered the text in the heap, and found it to be UTF-8.
            return Ok(unsafe {
                String::from_utf8_unchecked(mem::take(&mut self.overflow().heap))
            });
        }
        let mut text = String::with_capacity(len.next_multiple_of(16));
        self.append_to(&mut text)?;
        Ok(text)
    }

    /// Appends the whole text to `out`, or nothing.
    #[inline(always)]
    pub(super) fn append_to(&mut self, out: &mut String) -> Result<()> {
        let len = self.len;
        if self.marks & !HIGH_BITS != 0 || out.capacity() - out.len() < len.next_multiple_of(16) {
            return self.append_slowly(out);
        }
        // SAFETY: `out` has room for the blocks, which are copied without being read as
        // bytes. With no other marks the first `len` bytes are the whole text, and UTF-8.
        unsafe {
            let out = out.as_mut_vec();
            let (from, to) = (self.bytes.as_ptr(), out.spare_capacity_mut().as_mut_ptr());
            let mut at = 0;
            while at < len {
                to.add(at).copy_from_nonoverlapping(from.add(at), 16);
                // Keeps the loop from being turned into a call of `memcpy`.
                at = core::hint::black_box(at) + 16;
            }
            out.set_len(out.len() + len);
        }
        Ok(())
    }

    #[inline(never)]
    fn append_slowly(&mut self, out: &mut String) -> Result<()> {
        let text = self.as_str()?;
        out.try_reserve(text.len()).map_err(|_| Error::out_of_memory())?;
        out.push_str(text);
        Ok(())
    }
}

impl Overflow {
    /// Appends all of the parts or none.
    fn append(&mut self, parts: [&[u8]; 2], metered: bool) -> Result<()> {
        let size = parts[0].len() + parts[1].len();
        if metered {
            self.budget.spend(size)?;
        }
        // The first block leaves room for what usually follows, so that it is the only one.
        let spare = if self.heap.capacity() == 0 { 2 * RESIDENT } else { 0 };
        self.heap.try_reserve(size + spare).map_err(|_| Error::out_of_memory())?;
        parts.iter().for_each(|part| self.heap.extend_from_slice(part));
        Ok(())
    }
}

impl Drop for Buffer {
    #[inline]
    fn drop(&mut self) {
        #[cold]
        #[inline(never)]
        fn drop_overflow(buffer: &mut Buffer) {
            // SAFETY: only called with the mark set, and the buffer is not used again.
            unsafe { buffer.overflow.assume_init_drop() }
        }
        if self.has_overflow() {
            drop_overflow(self);
        }
    }
}
