//! Fills a new vector by whole blocks, with no zeroing first and no test for growth.

use alloc::vec::Vec;
use core::mem::MaybeUninit;

/// How far a block may reach past the bytes that count.
const OVERSHOOT: usize = 48;

/// Room of which the first `len` bytes are initialised.
pub(super) struct Sink<'a> {
    room: &'a mut [MaybeUninit<u8>],
    len: usize,
}

impl Sink<'_> {
    /// Stores all of `block`, and counts the first `count` bytes. It panics if there is no room.
    #[inline(always)]
    pub(super) fn put(&mut self, block: &[u8], count: usize) {
        self.room[self.len..][..block.len()].write_copy_of_slice(block);
        self.len += count.min(block.len());
    }
}

/// The at most `most` bytes that `write` puts, or `None` if there is no memory for that many.
#[inline(always)]
pub(super) fn collect(most: usize, write: impl FnOnce(&mut Sink<'_>)) -> Option<Vec<u8>> {
    let mut bytes = with_capacity(most.checked_add(OVERSHOOT)?)?;
    let mut sink = Sink { room: bytes.spare_capacity_mut(), len: 0 };
    write(&mut sink);
    let len = sink.len;
    // SAFETY: `put` counts only what it has stored, and no other sink has this one's lifetime.
    unsafe { bytes.set_len(len) };
    Some(bytes)
}

#[inline(always)]
pub(crate) fn with_capacity(capacity: usize) -> Option<Vec<u8>> {
    // A small request skips the code for growing, and fails only as any allocation can.
    if capacity <= 4096 {
        return Some(Vec::with_capacity(capacity));
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(capacity).ok().map(|()| bytes)
}
