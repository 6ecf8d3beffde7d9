//! Allocating, growing and freeing the block of an owned string.

use alloc::alloc::{Layout, alloc, dealloc, realloc};
use core::mem;
use core::ptr::NonNull;

use super::{INLINE_BYTES, MAX_LEN, Repr};
use crate::string::StorageKind;
use crate::{Error, Result};

impl Repr {
    #[inline(always)]
    pub(crate) fn with_room(needed: usize, kind: StorageKind, slack: usize) -> Result<Self> {
        if needed <= INLINE_BYTES >> kind.shift() {
            return Ok(Repr::empty(kind));
        }
        Repr::on_heap(needed, kind, slack)
    }

    /// `needed` is not zero.
    #[inline(always)]
    pub(crate) fn on_heap(needed: usize, kind: StorageKind, slack: usize) -> Result<Self> {
        allocate(needed, kind, slack).map(|(start, capacity)| Repr::heap(start, 0, capacity, kind))
    }

    /// Makes room for `more` code points of `kind`, and gives the length that they will make.
    #[inline(always)]
    pub(crate) fn reserve(&mut self, more: usize, kind: StorageKind) -> Result<usize> {
        self.reserve_with_slack(more, kind, 0)
    }

    /// Adds `slack` if it has to allocate anyway.
    #[inline(always)]
    pub(super) fn reserve_with_slack(
        &mut self,
        more: usize,
        kind: StorageKind,
        slack: usize,
    ) -> Result<usize> {
        let len = self.view().len().checked_add(more).filter(|&len| len <= MAX_LEN);
        let len = len.ok_or_else(Error::out_of_memory)?;
        if kind > self.kind() || len > self.capacity() {
            self.grow(len, kind.max(self.kind()), slack)?;
        }
        Ok(len)
    }

    /// Moves to storage for `needed` units of `kind`, which is no narrower than the current one.
    fn grow(&mut self, needed: usize, kind: StorageKind, slack: usize) -> Result<()> {
        let (len, old_capacity) = (self.view().len(), self.capacity());
        if len == 0 && self.is_inline() {
            *self = Repr::with_room(needed, kind, slack)?;
        } else if kind.width() == self.kind().width() && needed <= old_capacity {
            // SAFETY: the unit stays the same, and ASCII is Latin-1.
            unsafe { self.set_tag(self.tag() | kind as u8) };
        } else if kind.width() == self.kind().width() && !self.is_inline() {
            let capacity = (needed + slack).max(len * 2).min(MAX_LEN);
            let (old, new) = (layout(old_capacity, kind)?, layout(capacity, kind)?);
            // SAFETY: the block was allocated with `old`, and `new` is larger and valid.
            let start = unsafe { realloc(self.start_mut(), old, new.size()) };
            let start = NonNull::new(start).ok_or_else(Error::out_of_memory)?;
            mem::forget(mem::replace(self, Repr::heap(start, len, capacity, kind)));
        } else {
            let slack = slack.max((len * 2).max(old_capacity).saturating_sub(needed));
            let mut wider = Repr::with_room(needed, kind, slack)?;
            wider.push_view(self.view(), kind)?;
            *self = wider;
        }
        Ok(())
    }

    /// Gives memory back if a guess at the length was far too high.
    #[inline(always)]
    pub(crate) fn trim(&mut self) {
        #[cold]
        fn shrink(repr: &mut Repr) {
            *repr = repr.clone();
        }
        if self.capacity() / 4 > self.view().len() + 64 {
            shrink(self);
        }
    }
}

/// A heap block for `needed` units, which is not zero, and `slack` more. Gives it with its capacity.
#[inline(always)]
pub(super) fn allocate(
    needed: usize,
    kind: StorageKind,
    slack: usize,
) -> Result<(NonNull<u8>, usize)> {
    if !(1..=MAX_LEN).contains(&needed) {
        return Err(Error::out_of_memory());
    }
    let capacity = (needed + slack).min(MAX_LEN);
    // SAFETY: the size is not zero.
    let start = NonNull::new(unsafe { alloc(layout(capacity, kind)?) });
    Ok((start.ok_or_else(Error::out_of_memory)?, capacity))
}

#[inline]
fn layout(capacity: usize, kind: StorageKind) -> Result<Layout> {
    let size = capacity.checked_mul(kind.width());
    let layout = size.and_then(|size| Layout::from_size_align(size, kind.width()).ok());
    layout.ok_or_else(Error::out_of_memory)
}

impl Clone for Repr {
    #[inline]
    fn clone(&self) -> Self {
        if self.is_inline() {
            // An inline string owns nothing else.
            return Repr { ..*self };
        }
        Repr::copy_of(self.view())
    }
}

impl Drop for Repr {
    #[inline]
    fn drop(&mut self) {
        #[inline(never)]
        fn free(repr: &mut Repr) {
            let (capacity, kind) = (repr.capacity(), repr.kind());
            // SAFETY: only a heap string gets here, and its block has this layout.
            unsafe {
                let size = capacity << kind.shift();
                dealloc(repr.start_mut(), Layout::from_size_align_unchecked(size, kind.width()));
            }
        }
        if !self.is_inline() {
            free(self);
        }
    }
}
