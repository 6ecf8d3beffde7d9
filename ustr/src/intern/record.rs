//! A text in an arena, behind a pointer of one word so that an atomic can hold it.

use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ptr::NonNull;
use core::sync::atomic::{AtomicPtr, Ordering};

use super::arena::Arena;
use crate::kernels::{cover_short, same};

/// What comes just before the text. It is packed so that records need no padding between them.
#[repr(C, packed)]
struct Header {
    /// What the table files it under, kept so that the table can grow without reading the texts.
    hash: u32,
    len: usize,
}

/// A shared reference to a header and the text after it. Neither ever changes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Record<'a>(NonNull<Header>, PhantomData<&'a str>);

// SAFETY: it only reads memory that never changes, as a `&str` does.
unsafe impl Send for Record<'_> {}
// SAFETY: as for `Send`.
unsafe impl Sync for Record<'_> {}

impl<'a> Record<'a> {
    #[inline]
    pub(super) fn new(arena: &'a mut Arena, hash: u32, text: &str) -> Self {
        let header = arena.allocate(size_of::<Header>() + text.len()).cast::<Header>();
        // SAFETY: the block is new, and has room for the text and a header, which needs no alignment.
        let room = unsafe {
            header.write(Header { hash, len: text.len() });
            NonNull::slice_from_raw_parts(header.add(1).cast::<MaybeUninit<u8>>(), text.len())
                .as_mut()
        };
        let mut copy =
            |at: usize, bytes: &[u8]| _ = room[at..][..bytes.len()].write_copy_of_slice(bytes);
        // A call of `memcpy` would mispredict on the lengths of words.
        match text.len() {
            ..=32 => _ = cover_short(text.as_bytes(), copy),
            _ => copy(0, text.as_bytes()),
        }
        Record(header, PhantomData)
    }

    /// Ends the borrow of the arena, so that the arena's owner can keep the record too.
    ///
    /// # Safety
    ///
    /// The result must not be read once the arena is dropped.
    #[inline]
    pub(super) unsafe fn detach(self) -> Record<'static> {
        Record(self.0, PhantomData)
    }

    #[inline]
    fn header(self) -> &'a Header {
        // SAFETY: `new` wrote it, and the arena keeps it for `'a`.
        unsafe { self.0.as_ref() }
    }

    #[inline]
    pub(super) fn text_hash(self) -> u32 {
        self.header().hash
    }

    #[inline(always)]
    pub(super) fn holds(self, bytes: &[u8]) -> bool {
        self.text().len() == bytes.len() && same(bytes, self.text().as_bytes())
    }

    #[inline]
    pub(super) fn text(self) -> &'a str {
        // SAFETY: `new` copied a `str` of this length to just after the header, in the same block.
        unsafe {
            let start = self.0.add(1).cast().as_ptr();
            str::from_utf8_unchecked(core::slice::from_raw_parts(start, self.header().len))
        }
    }
}

/// An atomic `Option<Record<'static>>`. A thread that sees the record sees its contents.
#[derive(Default)]
pub(super) struct Slot(AtomicPtr<Header>);

impl Slot {
    #[inline]
    pub(super) fn get(&self) -> Option<Record<'static>> {
        Some(Record(NonNull::new(self.0.load(Ordering::Acquire))?, PhantomData))
    }

    #[inline]
    pub(super) fn set(&self, record: Record<'static>) {
        self.0.store(record.0.as_ptr(), Ordering::Release);
    }
}
