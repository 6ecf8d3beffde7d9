use core::marker::PhantomData;
use core::ptr::NonNull;

use super::{Repr, UStr};
use crate::Result;
use crate::kernels::lanes::padded_block;
use crate::kernels::{cover_any, cover_tiny};
use crate::string::{CodePoint, StorageKind};

/// Appends many short pieces to a string, with its end in registers. The length is stored on drop.
pub(crate) struct Appender<'a> {
    /// A `&'a mut`, as a pointer because `spare` may point into it.
    repr: NonNull<Repr>,
    borrow: PhantomData<&'a mut Repr>,
    kind: StorageKind,
    /// The string's spare bytes, of which the first `used` hold units of its kind.
    spare: *mut u8,
    room: usize,
    used: usize,
}

const GLUE: usize = 16;

/// Text that goes between many pieces, as one store.
pub(crate) struct Glue {
    /// The kind of string that it goes onto, unless it is too long or too wide for that.
    kind: Option<StorageKind>,
    bytes: [u8; GLUE],
    len: usize,
}

impl Glue {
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
}

impl<'a> Appender<'a> {
    #[inline(always)]
    pub(crate) fn new(repr: &'a mut Repr) -> Self {
        let (repr, kind, spare) =
            (NonNull::from_mut(repr), StorageKind::Ascii, core::ptr::null_mut());
        let mut appender = Appender { repr, borrow: PhantomData, kind, spare, room: 0, used: 0 };
        appender.with_repr(|_| {});
        appender
    }

    #[inline(always)]
    pub(crate) fn kind(&self) -> StorageKind {
        self.kind
    }

    /// Appends a piece whose length is hard to predict.
    #[inline(always)]
    pub(crate) fn push(&mut self, view: UStr<'_>) -> Result<()> {
        if !self.takes(view, 0) {
            return self.with_repr(|repr| repr.push_ustr(view));
        }
        // SAFETY: just checked.
        unsafe { self.write(view) };
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn push_code_point(&mut self, code_point: CodePoint) -> Result<()> {
        let unit = u32::from(code_point);
        if unit > self.kind.ceiling() || self.used + 4 > self.room {
            return self.with_repr(|repr| repr.push(code_point));
        }
        let width = self.kind.width();
        let first = if cfg!(target_endian = "big") { unit << (32 - 8 * width) } else { unit };
        // SAFETY: four bytes fit, and the first `width` of them are a unit that the kind holds.
        unsafe { self.spare.add(self.used).cast::<u32>().write_unaligned(first) };
        self.used += width;
        Ok(())
    }

    /// Appends glue and then a piece, if that needs only copies. Says whether it did.
    #[inline(always)]
    pub(crate) fn push_glued(&mut self, glue: &Glue, view: UStr<'_>) -> bool {
        if glue.kind != Some(self.kind) || !self.takes(view, GLUE) {
            return false;
        }
        // SAFETY: there is room for all of the glue's bytes, which start with `len` bytes of whole
        // units of this kind, and then for the piece.
        unsafe {
            self.spare.add(self.used).cast::<[u8; GLUE]>().write(glue.bytes);
            self.used += glue.len;
            self.write(view);
        }
        true
    }

    /// Whether the piece can be copied as it is, after `gap` bytes.
    #[inline(always)]
    fn takes(&self, view: UStr<'_>, gap: usize) -> bool {
        view.kind().is_copied_to(self.kind)
            && self.used + gap + view.raw_bytes().len() + 4 <= self.room
    }

    /// # Safety
    ///
    /// `takes` must hold for the piece.
    #[inline(always)]
    unsafe fn write(&mut self, view: UStr<'_>) {
        let (bytes, end) = (view.raw_bytes(), self.spare.wrapping_add(self.used));
        // SAFETY: the bytes fit with four to spare, which is as far as any copy reaches.
        let copy = |at: usize, part: &[u8]| unsafe {
            end.add(at).copy_from_nonoverlapping(part.as_ptr(), part.len());
        };
        match bytes.len() {
            1..=16 => _ = cover_tiny(bytes, copy),
            _ => cover_any(bytes, copy),
        }
        self.used += bytes.len();
    }

    /// Lets `change` do anything to the string.
    #[inline(always)]
    pub(crate) fn with_repr<T>(&mut self, change: impl FnOnce(&mut Repr) -> T) -> T {
        self.commit();
        // SAFETY: the string is borrowed for `'a`, and `spare` is made anew before it is used again.
        let repr = unsafe { self.repr.as_mut() };
        let result = change(repr);
        self.kind = repr.view().kind();
        (self.spare, self.room) = repr.spare_bytes();
        result
    }

    #[inline(always)]
    fn commit(&mut self) {
        // It takes values, so that the appender's own address never escapes.
        #[inline(always)]
        unsafe fn lengthen(mut repr: NonNull<Repr>, bytes: usize) {
            // SAFETY: see the call.
            unsafe {
                let view = repr.as_ref().view();
                let len = view.len() + (bytes >> view.kind().shift());
                repr.as_mut().set_len(len);
            }
        }
        // SAFETY: the string is borrowed for `'a`. The used bytes are whole units of its kind, right after the text.
        unsafe { lengthen(self.repr, core::mem::take(&mut self.used)) }
    }
}

impl Drop for Appender<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.commit();
    }
}
