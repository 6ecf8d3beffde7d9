//! Spare bytes that short pieces are copied to, with few branches on their lengths.

mod words;

use core::marker::PhantomData;
use core::ptr::NonNull;
use core::slice;

use super::repr::{spare, with_spare};
use super::{UStr, with_units};
use crate::kernels::lanes::padded_block;
use crate::kernels::{convert, copy_by_vectors, cover_any, cover_tiny};
use crate::string::{CodePoint, StorageKind, Text};

const GLUE: usize = 16;
/// The bytes that are copied at once where a piece has more text after it.
const RUN: usize = 32;

/// Text that goes between many pieces, as one store.
#[derive(Clone, Copy)]
pub(crate) struct Glue {
    /// The kind of room that it goes to, unless it is too long or too wide for that.
    kind: Option<StorageKind>,
    bytes: [u8; GLUE],
    len: usize,
}

impl Glue {
    /// What no room takes.
    pub(crate) const NONE: Self = Glue { kind: None, bytes: [0; GLUE], len: 0 };

    #[inline(always)]
    pub(crate) fn new(text: UStr<'_>, kind: StorageKind) -> Self {
        let (mut bytes, units) = ([0; GLUE], text.raw_bytes());
        let fits = units.len() < GLUE
            && text.kind().width() == kind.width()
            && (text.kind() <= kind || text.is_all_ascii());
        if fits {
            bytes = padded_block(units);
        }
        Glue { kind: fits.then_some(kind), bytes, len: units.len() }
    }

    /// The same if `is_wanted`, and otherwise no text.
    #[inline(always)]
    pub(crate) fn only_if(self, is_wanted: bool) -> Self {
        Glue { len: if is_wanted { self.len } else { 0 }, ..self }
    }
}

/// A push that needs more room or a wider kind does nothing, and says so.
pub(super) struct Room<'a> {
    kind: StorageKind,
    /// `size` bytes, aligned for the kind. The first `used` hold units of it.
    start: NonNull<u8>,
    size: usize,
    used: usize,
    borrow: PhantomData<&'a mut [u8]>,
}

impl Room<'_> {
    /// # Safety
    ///
    /// `start` must point to `size` bytes that are aligned for `kind`, and that nothing else uses
    /// while the room is pushed to.
    #[inline(always)]
    pub(super) unsafe fn new(start: NonNull<u8>, size: usize, kind: StorageKind) -> Self {
        Room { kind, start, size, used: 0, borrow: PhantomData }
    }

    #[inline(always)]
    pub(super) fn kind(&self) -> StorageKind {
        self.kind
    }

    /// What has been pushed.
    #[inline(always)]
    pub(super) fn view(&self) -> UStr<'_> {
        // SAFETY: the used bytes are units of the kind.
        unsafe { UStr::from_raw(self.start, self.used >> self.kind.shift(), self.kind) }
    }

    /// Where the room ends.
    #[inline(always)]
    pub(super) fn end(&self) -> NonNull<u8> {
        // SAFETY: the room has that many bytes.
        unsafe { self.start.add(self.size) }
    }

    /// Gives the number of used bytes, and counts none of them any more.
    #[inline(always)]
    pub(super) fn forget(&mut self) -> usize {
        core::mem::take(&mut self.used)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, view: UStr<'_>) -> bool {
        let takes = self.takes(view, 0);
        if takes {
            // SAFETY: just checked.
            unsafe { self.write(view.raw_bytes()) };
        }
        takes
    }

    #[inline(always)]
    pub(super) fn push_code_point(&mut self, code_point: CodePoint) -> bool {
        let takes = u32::from(code_point) <= self.kind.ceiling() && self.used + 4 <= self.size;
        if takes {
            // SAFETY: just checked.
            unsafe { self.write_unit(code_point.into(), self.kind.width()) };
        }
        takes
    }

    #[inline(always)]
    fn push_glued(&mut self, glue: &Glue, view: UStr<'_>) -> bool {
        let takes = glue.kind == Some(self.kind) && self.takes(view, GLUE);
        if takes {
            // SAFETY: just checked.
            unsafe {
                self.write_glue(glue);
                self.write(view.raw_bytes());
            }
        }
        takes
    }

    /// As `push_glued`, for the first `len` units of a text. A few are one copy of a fixed size.
    #[inline(always)]
    pub(super) fn push_glued_start(&mut self, glue: &Glue, text: UStr<'_>, len: usize) -> bool {
        let size = len << text.kind().shift();
        let fits = glue.kind == Some(self.kind)
            && text.kind() == self.kind
            && self.used + GLUE + RUN <= self.size;
        match text.raw_bytes().first_chunk::<RUN>() {
            Some(run) if fits && len <= RUN && size <= RUN => {
                // SAFETY: the glue fits and then the run, which starts with `size` bytes of whole units.
                unsafe {
                    self.write_glue(glue);
                    self.start.add(self.used).cast::<[u8; RUN]>().write(*run);
                }
                self.used += size;
                true
            }
            _ => self.push_glued(glue, text.part(0..len)),
        }
    }

    /// As `push_glued`, for a view or a code point of any kind up to the room's.
    #[inline(always)]
    pub(super) fn push_any(&mut self, glue: &Glue, piece: Text<'_>) -> bool {
        match piece {
            Text::Flexible(view) => self.push_glued(glue, view) || self.push_widened(glue, view),
            // The glue leaves room for a unit.
            Text::Single(only) => {
                u32::from(only) <= self.kind.ceiling()
                    && self.push_widened(glue, UStr::default())
                    && self.push_code_point(only)
            }
            Text::Utf8(_) => false,
        }
    }

    #[inline(always)]
    fn push_widened(&mut self, glue: &Glue, view: UStr<'_>) -> bool {
        let (len, shift) = (view.len(), self.kind.shift());
        let takes = glue.kind == Some(self.kind)
            && view.kind() <= self.kind
            && len + GLUE + 4 <= (self.size - self.used) >> shift;
        if takes {
            // SAFETY: the glue fits and then the units. The kind holds them, and `convert` fills
            // all of their place.
            unsafe {
                self.write_glue(glue);
                let room = spare(self.start.add(self.used).as_ptr(), len, self.kind);
                with_spare!(room, |out| with_units!(view, |units| convert(units, out)));
            }
            self.used += len << shift;
        }
        takes
    }

    /// Goes on in the spare bytes with a copy of the text in a wider kind, if they are plenty.
    ///
    /// The new room starts with 32 initialised bytes.
    #[inline(always)]
    pub(super) fn widen(&mut self, kind: StorageKind) -> bool {
        let (len, skipped) = (self.view().len(), self.used.next_multiple_of(16));
        let takes = kind > self.kind && skipped + 2 * (len << kind.shift()) + 64 <= self.size;
        if takes {
            // SAFETY: the new room is a part of the old one after its text, and as well aligned.
            // The kind holds the text, which fits.
            unsafe {
                let start = self.start.add(skipped);
                start.write_bytes(0, 32);
                let room = spare(start.as_ptr(), len, kind);
                with_spare!(room, |out| with_units!(self.view(), |units| convert(units, out)));
                *self = Room {
                    used: len << kind.shift(),
                    ..Room::new(start, self.size - skipped, kind)
                };
            }
        }
        takes
    }

    /// Whether the piece can be copied as it is, after `gap` bytes.
    #[inline(always)]
    fn takes(&self, view: UStr<'_>, gap: usize) -> bool {
        view.kind().is_copied_to(self.kind)
            && self.used + gap + view.raw_bytes().len() + 4 <= self.size
    }

    /// # Safety
    ///
    /// The glue must be for this kind, and [`GLUE`] bytes must be free.
    #[inline(always)]
    unsafe fn write_glue(&mut self, glue: &Glue) {
        // SAFETY: the bytes fit, and start with `len` bytes of whole units.
        unsafe { self.start.add(self.used).cast::<[u8; GLUE]>().write(glue.bytes) };
        self.used += glue.len;
    }

    /// # Safety
    ///
    /// The kind must hold the unit and have this width, and four bytes must be free.
    #[inline(always)]
    unsafe fn write_unit(&mut self, unit: u32, width: usize) {
        let first = if cfg!(target_endian = "big") { unit << (32 - 8 * width) } else { unit };
        // SAFETY: the bytes fit, and the first `width` of them are the unit.
        unsafe { self.start.add(self.used).cast::<u32>().write_unaligned(first) };
        self.used += width;
    }

    /// # Safety
    ///
    /// The bytes must be units of the kind, and fit with four to spare.
    #[inline(always)]
    unsafe fn write(&mut self, bytes: &[u8]) {
        let end = self.start.as_ptr().wrapping_add(self.used);
        // SAFETY: no copy reaches more than four bytes past the piece.
        let copy = |at: usize, part: &[u8]| unsafe {
            end.add(at).copy_from_nonoverlapping(part.as_ptr(), part.len());
        };
        match bytes.len() {
            1..=16 => cover_tiny(bytes, copy),
            // SAFETY: the bytes fit.
            2048..0x10_0000 => copy_by_vectors(bytes, unsafe {
                slice::from_raw_parts_mut(end.cast(), bytes.len())
            }),
            _ => cover_any(bytes, copy),
        }
        self.used += bytes.len();
    }
}
