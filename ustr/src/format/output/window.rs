use core::mem::MaybeUninit;

use ustr_syntax::step::{Lead, lead_len};

use crate::kernels::lanes::low_seven_bits;
use crate::kernels::{cover_short, cover_wide};

/// A window takes fewer bytes than this.
pub(super) const WINDOW: usize = 128;
/// The most bytes that [`Window::put_str`] takes.
pub(crate) const MAX_SHORT_TEXT: usize = 32;
/// How far past its text one store may reach, as far as the compiler can tell.
pub(super) const OVERSHOOT: usize = MAX_SHORT_TEXT + 16;

pub(super) const HIGH_BITS: u64 = u64::from_ne_bytes([0x80; 8]);

/// Room for one short field, filled by wide stores with no checks between them.
///
/// Each store writes a whole word and then counts only the bytes that belong to
/// the text; the next store overwrites the rest. Whatever the calls, if `len`
/// is below [`WINDOW`] then the first `len` bytes are initialised UTF-8, and
/// `high_bits` is zero only if they are ASCII. A store's position wraps, so
/// that a longer text is garbage but stays in bounds.
pub(crate) struct Window<'a> {
    bytes: &'a mut [MaybeUninit<u8>; WINDOW + OVERSHOOT],
    len: usize,
    high_bits: u64,
}

impl<'a> Window<'a> {
    #[inline(always)]
    pub(super) fn new(bytes: &'a mut [MaybeUninit<u8>; WINDOW + OVERSHOOT]) -> Self {
        Window { bytes, len: 0, high_bits: 0 }
    }

    /// The length of the text, and the top bits of its bytes.
    #[inline(always)]
    pub(super) fn close(self) -> (usize, u64) {
        assert!(self.len < WINDOW);
        (self.len, self.high_bits & HIGH_BITS)
    }

    #[inline(always)]
    fn store(&mut self, offset: usize, bytes: &[u8]) {
        self.bytes[self.len % WINDOW..][offset..][..bytes.len()].write_copy_of_slice(bytes);
    }

    /// Appends `count` ASCII characters, the first in the lowest byte of `word`.
    #[inline(always)]
    pub(crate) fn put(&mut self, word: u64, count: usize) {
        self.store(0, &(word & !HIGH_BITS).to_le_bytes());
        self.len += count.min(8);
    }

    /// Appends the first `count` characters of an ASCII block.
    #[inline(always)]
    pub(crate) fn put_block(&mut self, block: [u8; 16], count: usize) {
        self.store(0, &low_seven_bits(&block));
        self.len += count.min(16);
    }

    #[inline(always)]
    pub(crate) fn put_lead(&mut self, lead: &Lead) {
        // The store would hold up later loads until its address is known.
        if lead_len(lead) > 0 {
            self.store(0, &low_seven_bits(lead));
            self.len += lead_len(lead);
        }
    }

    /// Appends an ASCII character `count` times.
    #[inline(always)]
    pub(crate) fn put_repeated(&mut self, byte: u8, mut count: usize) {
        let block = [byte & 0x7f; 32];
        self.store(0, &block);
        while count > block.len() {
            self.len += block.len();
            count -= block.len();
            self.store(0, &block);
        }
        self.len += count;
    }

    /// Appends from 8 to 32 bytes.
    #[inline(always)]
    pub(crate) fn put_wide_words(&mut self, text: &str) {
        self.high_bits |= cover_wide(
            text.as_bytes(),
            #[inline(always)]
            |offset, bytes| self.store(offset % MAX_SHORT_TEXT, bytes),
        );
        self.len += text.len();
    }

    /// Appends at most [`MAX_SHORT_TEXT`] bytes.
    #[inline(always)]
    pub(crate) fn put_str(&mut self, text: &str) {
        assert!(text.len() <= MAX_SHORT_TEXT);
        self.high_bits |= cover_short(
            text.as_bytes(),
            #[inline(always)]
            |offset, bytes| self.store(offset % MAX_SHORT_TEXT, bytes),
        );
        self.len += text.len();
    }
}
