//! The loop of `join`: many short pieces, with the room's end in registers.

use core::slice;

use super::{GLUE, Glue, Room};
use crate::kernels::lanes::widened;
use crate::kernels::{Unit, cover_tiny, padded_word};
use crate::string::{StorageKind, Text, Units};

/// The most units of a piece that is copied with no branch.
const WORD: usize = 16;
/// From this many units on, a piece is not worth a place in the loop.
const LINE: usize = 2048;

impl Room<'_> {
    /// Pushes pieces with glue before each, for as long as they are short and the
    /// kind holds them. Gives the first that is not. `is_due` says whether the next one gets its glue.
    ///
    /// With `are_bytes` it takes only pieces of bytes, which spares the loops for wider ones.
    #[inline(always)]
    pub(in crate::string::raw) fn push_words<T>(
        &mut self,
        (glue, is_due): (&Glue, &mut bool),
        (first, others): (T, &mut impl Iterator<Item = T>),
        text: impl Fn(&T) -> Text<'_>,
        are_bytes: bool,
    ) -> Option<T> {
        // SAFETY: each arm names the unit of the kind, which the glue is for.
        unsafe {
            match self.kind.width() {
                _ if glue.kind != Some(self.kind) => Some(first),
                1 => self.write_words::<T, u8>(glue, is_due, first, others, text),
                _ if are_bytes => Some(first),
                2 => self.write_words::<T, u16>(glue, is_due, first, others, text),
                _ => self.write_words::<T, u32>(glue, is_due, first, others, text),
            }
        }
    }

    /// # Safety
    ///
    /// The glue must be for this kind, whose unit is `U`.
    #[inline(always)]
    unsafe fn write_words<T, U: Unit>(
        &mut self,
        glue: &Glue,
        is_due: &mut bool,
        mut piece: T,
        others: &mut impl Iterator<Item = T>,
        text: impl Fn(&T) -> Text<'_>,
    ) -> Option<T> {
        // Copies stay in registers.
        let (mut room, mut due, glue_len) = (Room { ..*self }, glue.only_if(*is_due), glue.len);
        let (width, ceiling) = (size_of::<U>(), room.kind.ceiling());
        let kind = room.kind;
        let is_copied = |it: StorageKind| it.width() == width && (width > 1 || it <= kind);
        let last = room.size.saturating_sub(GLUE + 2 * WORD * width);
        let left = loop {
            // SAFETY: the glue fits and then two words, or a longer piece that is checked. The kind holds it.
            unsafe {
                match text(&piece) {
                    _ if room.used >= last => break Some(piece),
                    Text::Flexible(view) if view.len() <= 2 * WORD && is_copied(view.kind()) => {
                        room.write_glue(&due);
                        room.write_word::<U>(slice::from_raw_parts(
                            view.start().as_ptr().cast(),
                            view.len(),
                        ));
                    }
                    Text::Flexible(view)
                        if width > 1
                            && view.len() < WORD
                            && let Units::One(bytes) = view.units() =>
                    {
                        room.write_glue(&due);
                        room.start
                            .add(room.used)
                            .cast::<[U; WORD]>()
                            .write(widened(padded_word(bytes)));
                        room.used += bytes.len() * width;
                    }
                    // A first piece is left, since it may be the only one.
                    Text::Flexible(view)
                        if room.used > 0
                            && view.len() < LINE
                            && is_copied(view.kind())
                            && view.len() * width <= last - room.used =>
                    {
                        room.write_glue(&due);
                        room.start
                            .add(room.used)
                            .copy_from_nonoverlapping(view.start(), view.len() * width);
                        room.used += view.len() * width;
                    }
                    Text::Single(only) if u32::from(only) <= ceiling => {
                        room.write_glue(&due);
                        room.write_unit(only.into(), width);
                    }
                    _ => break Some(piece),
                }
            }
            due.len = glue_len;
            let Some(next) = others.next() else { break None };
            piece = next;
        };
        (self.used, *is_due) = (room.used, due.len != 0);
        left
    }

    /// # Safety
    ///
    /// The units must be of the kind and at most two words, and two words must be free.
    #[inline(always)]
    unsafe fn write_word<U: Unit>(&mut self, units: &[U]) {
        let end = self.start.as_ptr().wrapping_add(self.used).cast::<U>();
        // SAFETY: no copy reaches further than two words.
        let copy = |at: usize, part: &[U]| unsafe {
            end.add(at).copy_from_nonoverlapping(part.as_ptr(), part.len());
        };
        match units.len() {
            1..=WORD => cover_tiny(units, copy),
            0 => {}
            len => {
                copy(0, &units[..WORD]);
                copy(len - WORD, &units[len - WORD..]);
            }
        }
        self.used += size_of_val(units);
    }
}
