//! Memory that is handed out in order, never moves, and is freed all at once.
//!
//! `bumpalo` fills its chunks downwards while texts are read upwards, which defeats the
//! processor's prefetching when texts come back in the order of their arrival.

use alloc::vec::Vec;
use core::ptr::NonNull;

const FIRST_CHUNK: usize = 2 << 10;
/// Chunks stop doubling here, which bounds the spare room.
const LARGEST_CHUNK: usize = 64 << 10;

#[derive(Default)]
pub(super) struct Arena {
    /// Only their spare capacity is used, so no reference ever covers a block that is handed out.
    chunks: Vec<Vec<u8>>,
    /// The bytes that are taken in the last chunk.
    used: usize,
    /// The sum of the chunks' capacities.
    held: usize,
}

impl Arena {
    /// A block of `size` bytes that overlaps no other, and is valid until the arena is dropped.
    #[inline]
    pub(super) fn allocate(&mut self, size: usize) -> NonNull<u8> {
        let chunk = match self.chunks.last_mut() {
            Some(chunk) if size <= chunk.capacity() - self.used => chunk.as_mut_ptr(),
            _ => self.add_chunk(size).as_mut_ptr(),
        };
        let block = chunk.wrapping_add(self.used);
        self.used += size;
        NonNull::new(block).expect("a chunk is not at null")
    }

    #[cold]
    fn add_chunk(&mut self, size: usize) -> &mut Vec<u8> {
        // A multiple of the size leaves nothing over if the next texts are as long.
        let chunk =
            Vec::with_capacity(self.held.clamp(FIRST_CHUNK, LARGEST_CHUNK).next_multiple_of(size));
        let chunk = self.chunks.push_mut(chunk);
        (self.used, self.held) = (0, self.held + chunk.capacity());
        chunk
    }

    pub(super) fn allocated_bytes(&self) -> usize {
        self.held + self.chunks.capacity() * size_of::<Vec<u8>>()
    }
}
