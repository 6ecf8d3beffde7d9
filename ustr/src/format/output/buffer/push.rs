//! Writing to a buffer.

use core::mem::MaybeUninit;

use super::{Buffer, HAS_BYTES, HAS_FRONT, HAS_SURROGATE, UNSCANNED, WANTS_USTRING};
use crate::format::output::storage::RESIDENT;
use crate::format::output::window::{HIGH_BITS, MAX_SHORT_TEXT, WINDOW, Window};
use crate::kernels::encode::{self, encode_one, is_surrogate};
use crate::kernels::{copy_and_test, cover_short};
use crate::string::with_units;
use crate::{CodePoint, UStr};

impl Buffer {
    /// Appends one short field.
    #[inline(always)]
    pub(in crate::format::output) fn with_window(&mut self, write: impl FnOnce(&mut Window<'_>)) {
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
    pub(in crate::format::output) fn push_str(&mut self, text: &str) {
        self.push_marked(text, |high_bits| high_bits);
    }

    /// [`push_str`](Self::push_str) for a constant.
    #[inline(always)]
    pub(in crate::format::output) fn push_literal(&mut self, text: &str) {
        // A few known bits would be set by a narrow store, which the next load would wait for.
        self.push_marked(text, |high_bits| if high_bits == 0 { 0 } else { HIGH_BITS });
    }

    #[inline(always)]
    fn push_marked(&mut self, text: &str, marks: impl FnOnce(u64) -> u64) {
        if text.len() > MAX_SHORT_TEXT {
            return self.push_long(text.as_bytes());
        }
        let mut window = self.window();
        window.put_str(text);
        let (count, high_bits) = window.close();
        self.advance(count, marks(high_bits));
    }

    /// Appends more than [`MAX_SHORT_TEXT`] bytes, which are UTF-8 unless `HAS_BYTES` is set.
    fn push_long(&mut self, text: &[u8]) {
        match self.bytes[self.len..].get_mut(..text.len()) {
            Some(room) => {
                let is_ascii = copy_and_test(text, room);
                self.advance(text.len(), if is_ascii { 0 } else { HIGH_BITS });
            }
            None => {
                self.marks |= UNSCANNED;
                self.spill(text);
            }
        }
    }

    /// Appends any bytes. Only [`take_bytes`](Self::take_bytes) gives them back.
    #[inline]
    pub(in crate::format::output) fn push_bytes(&mut self, bytes: &[u8]) {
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
    pub(in crate::format::output) fn push_flexible(&mut self, view: UStr<'_>) {
        // From this length on, keeping the units is quicker than encoding and decoding them.
        let long = if self.marks & WANTS_USTRING == 0 { 512 } else { 32 };
        match view.as_ascii() {
            Some(text) => {
                let unscanned = self.marks & UNSCANNED;
                self.push_str(text);
                self.marks &= !UNSCANNED | unscanned;
            }
            None if view.len() >= long && self.marks & HAS_BYTES == 0 => self.keep_flexible(view),
            None => with_units!(view, |units| self.push_units(units)),
        }
    }

    fn keep_flexible(&mut self, view: UStr<'_>) {
        self.marks |= HIGH_BITS | HAS_FRONT;
        let metered = self.is_metered();
        let (overflow, resident) = self.take_resident();
        overflow.attempt(|overflow| overflow.append_flexible(resident, view, metered));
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
    pub(in crate::format::output) fn push_repeated(
        &mut self,
        code_point: CodePoint,
        mut count: usize,
    ) {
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
}
