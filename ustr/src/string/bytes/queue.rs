//! The storage of a `bytearray`.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut, Range};

use crate::{Error, Result};

/// A vector whose front can be dropped without moving the rest.
#[derive(Default)]
pub(crate) struct Queue {
    buffer: Vec<u8>,
    /// How many bytes at the start of the buffer are gone.
    start: usize,
}

impl Queue {
    #[inline]
    pub(super) fn into_vec(mut self) -> Vec<u8> {
        self.compact();
        self.buffer
    }

    #[inline]
    fn compact(&mut self) {
        if self.start > 0 {
            self.buffer.drain(..core::mem::take(&mut self.start));
        }
    }

    /// The vector, with room for `more` bytes. It is only for appending.
    #[inline]
    pub(super) fn with_room(&mut self, more: usize) -> Result<&mut Vec<u8>> {
        if more > self.buffer.capacity() - self.buffer.len() {
            self.grow(more)?;
        }
        Ok(&mut self.buffer)
    }

    #[cold]
    fn grow(&mut self, more: usize) -> Result<()> {
        // The bytes that were dropped pay for moving those that are left.
        if self.start >= self.len() {
            self.compact();
        }
        self.buffer.try_reserve(more).map_err(|_| Error::out_of_memory())
    }

    #[inline]
    pub(super) fn truncate(&mut self, len: usize) {
        self.buffer.truncate(self.start + len);
        self.release();
    }

    /// Gives memory back once most of a large buffer is unused.
    #[inline]
    fn release(&mut self) {
        #[cold]
        fn shrink(queue: &mut Queue) {
            queue.compact();
            queue.buffer.shrink_to(2 * queue.len());
        }
        if self.buffer.capacity() / 4 > self.len() + 16 * 1024 {
            shrink(self);
        }
    }

    /// Removes a range by moving the shorter side.
    #[inline]
    pub(super) fn remove(&mut self, Range { start, end }: Range<usize>) {
        let (len, count) = (self.len(), end - start);
        if end == len {
            self.truncate(start);
        } else if start < len - end {
            if start > 0 {
                self.copy_within(..start, count);
            }
            self.start += count;
            self.release();
        } else {
            self.copy_within(end.., start);
            self.truncate(len - count);
        }
    }

    /// Puts `bytes` in the place of a range.
    #[inline]
    pub(super) fn splice(
        &mut self,
        Range { start, end }: Range<usize>,
        bytes: &[u8],
    ) -> Result<()> {
        let (len, new_end) = (self.len(), start + bytes.len());
        if new_end < end {
            self.remove(new_end..end);
        } else if new_end > end {
            let excess = &bytes[end - start..];
            self.with_room(excess.len())?.extend_from_slice(excess);
            self.copy_within(end..len, new_end);
        }
        self[start..new_end].copy_from_slice(bytes);
        Ok(())
    }
}

impl From<Vec<u8>> for Queue {
    #[inline]
    fn from(buffer: Vec<u8>) -> Self {
        Queue { buffer, start: 0 }
    }
}

impl Clone for Queue {
    #[inline]
    fn clone(&self) -> Self {
        self.to_vec().into()
    }
}

impl Deref for Queue {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.buffer[self.start..]
    }
}

impl DerefMut for Queue {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.buffer[self.start..]
    }
}
