//! What has been learnt about a text so far.

use alloc::boxed::Box;
use core::borrow::Borrow;
use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::Relaxed;

use super::once::Once;

const UNKNOWN: usize = usize::MAX;

/// A text's length and its table of positions. Any thread may fill in either, and all would agree.
pub(super) struct Memo<T> {
    len: AtomicUsize,
    table: Once<T>,
}

impl<T: Clone> Memo<T> {
    #[inline]
    pub(super) const fn new() -> Self {
        Memo { len: AtomicUsize::new(UNKNOWN), table: Once::new() }
    }

    #[inline]
    pub(super) fn len(&self) -> Option<usize> {
        Some(self.len.load(Relaxed)).filter(|&len| len != UNKNOWN)
    }

    /// Whether the length is known to be this.
    #[inline]
    pub(super) fn is_len(&self, len: usize) -> bool {
        self.len.load(Relaxed) == len
    }

    #[inline]
    pub(super) fn learn_len(&self, len: usize) -> usize {
        self.len.store(len, Relaxed);
        len
    }

    #[inline]
    pub(super) fn table(&self) -> Option<&T> {
        self.table.get().map(Borrow::borrow)
    }

    pub(super) fn table_or(&self, build: impl FnOnce() -> T) -> &T {
        self.table.get_or_init(|| Box::new(build()))
    }

    /// Changes the table, if there is one, and drops it if that fails.
    pub(super) fn revise(&mut self, change: impl FnOnce(&mut T) -> bool) {
        if let Some(mut table) = self.table.take()
            && change(&mut table)
        {
            self.table.get_or_init(|| table);
        }
    }
}

/// Keeps only the length, so that it allocates nothing.
impl<T> Clone for Memo<T> {
    #[inline]
    fn clone(&self) -> Self {
        Memo { len: AtomicUsize::new(self.len.load(Relaxed)), table: Once::new() }
    }
}
