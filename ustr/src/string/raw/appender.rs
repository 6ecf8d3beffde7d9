use core::marker::PhantomData;
use core::ptr::NonNull;

use super::{Repr, UStr};
use crate::Result;
use crate::kernels::{cover_short, cover_tiny};
use crate::string::StorageKind;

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
        self.push_as::<false>(view)
    }

    /// Appends a piece that has the same length each time.
    #[inline(always)]
    pub(crate) fn push_steady(&mut self, view: UStr<'_>) -> Result<()> {
        self.push_as::<true>(view)
    }

    #[inline(always)]
    fn push_as<const STEADY: bool>(&mut self, view: UStr<'_>) -> Result<()> {
        let is_alike = view.kind() == self.kind
            || (view.kind(), self.kind) == (StorageKind::Ascii, StorageKind::Latin1);
        let bytes = view.raw_bytes();
        if !is_alike || self.used + bytes.len() + 4 > self.room {
            return self.with_repr(|repr| repr.push_ustr(view));
        }
        // SAFETY: the bytes fit with four to spare, which is as far as any copy reaches.
        let copy = |at: usize, part: &[u8]| unsafe {
            self.spare.add(self.used + at).copy_from_nonoverlapping(part.as_ptr(), part.len());
        };
        match bytes.len() {
            1..=16 if !STEADY => cover_tiny(bytes, copy),
            ..=32 => _ = cover_short(bytes, copy),
            _ => copy(0, bytes),
        }
        self.used += bytes.len();
        Ok(())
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
        #[inline]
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
