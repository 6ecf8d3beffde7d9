//! The layout of an owned string. Only this module and its parts see the fields.

mod append;
mod convert;
mod decoded;
mod heap;
mod joined;
mod mapped;

use core::mem::{self, MaybeUninit};
use core::num::NonZeroU64;
use core::ptr::NonNull;
use core::slice;

pub(crate) use append::UnitsMut;

use super::view::{MAX_LEN, UStr};
use crate::kernels;
use crate::kernels::decode::Spare;
use crate::string::StorageKind;

/// The bytes of text that fit without an allocation.
pub(crate) const INLINE_BYTES: usize = 31;

const INLINE: u8 = 0x80;
/// Keeps a heap tag from being zero.
const HEAP: u8 = 4;

/// The storage of an owned string: up to 31 bytes in place, or a heap block.
///
/// The tag has the kind in its two low bits. With [`INLINE`] set, the five bits
/// between are the length and the 31 bytes before the tag are the units.
/// Otherwise the first three fields are initialised, and `capacity` units were
/// allocated at the unit's own alignment, as by `Vec`. The capacity is at most
/// [`MAX_LEN`], so whatever fits has a valid length.
#[repr(C)]
pub(crate) struct Repr {
    start: MaybeUninit<NonNull<u8>>,
    len: MaybeUninit<usize>,
    capacity: MaybeUninit<usize>,
    rest: [MaybeUninit<u8>; 24 - 3 * size_of::<usize>()],
    /// Seven bytes of text, then the tag. As one word it lets a `Result` move in whole words.
    last: NonZeroU64,
}

const _: () = assert!(size_of::<Option<Repr>>() == 32 && align_of::<Repr>() >= align_of::<u32>());

// SAFETY: it owns plain integers, as a `Vec` of them would.
unsafe impl Send for Repr {}
// SAFETY: nothing is changed through a shared reference.
unsafe impl Sync for Repr {}

impl Repr {
    #[inline]
    pub(crate) const fn empty(kind: StorageKind) -> Self {
        Repr {
            start: MaybeUninit::uninit(),
            len: MaybeUninit::uninit(),
            capacity: MaybeUninit::uninit(),
            rest: [MaybeUninit::uninit(); _],
            last: last_word(inline_tag(0, kind)),
        }
    }

    /// Takes the text from two halves, of which the last byte is left out.
    ///
    /// The tag joins in a vector, so that each half is one store. A move of the string loads them
    /// so, and would otherwise have to wait.
    ///
    /// # Safety
    ///
    /// The bytes must start with `len` initialised units of `kind` that fit inline.
    #[inline(always)]
    pub(crate) unsafe fn from_short(
        first: [MaybeUninit<u8>; 16],
        second: &[u8; 16],
        len: usize,
        kind: StorageKind,
    ) -> Self {
        let second = kernels::with_last_byte(second, inline_tag(len, kind)).map(MaybeUninit::new);
        // SAFETY: the last word is initialised, and ends with an inline tag that is true of the text.
        unsafe { mem::transmute::<[[MaybeUninit<u8>; 16]; 2], Repr>([first, second]) }
    }

    /// Callers in `raw` pass a block as the type's comment describes, or never drop or change the result.
    #[inline]
    pub(super) fn heap(start: NonNull<u8>, len: usize, capacity: usize, kind: StorageKind) -> Self {
        Repr {
            start: MaybeUninit::new(start),
            len: MaybeUninit::new(len),
            capacity: MaybeUninit::new(capacity),
            rest: [MaybeUninit::uninit(); _],
            last: last_word(HEAP | kind as u8),
        }
    }

    #[inline]
    fn tag(&self) -> u8 {
        // SAFETY: this is the last byte of `last`. Reading it alone does not wait for stores of text.
        unsafe { (&raw const *self).cast::<u8>().add(INLINE_BYTES).read() }
    }

    /// # Safety
    ///
    /// The tag must be true of the other fields, and so not zero.
    #[inline]
    unsafe fn set_tag(&mut self, tag: u8) {
        // SAFETY: this is the last byte of `last`, which stays non-zero.
        unsafe { (&raw mut *self).cast::<u8>().add(INLINE_BYTES).write(tag) }
    }

    #[inline]
    fn is_inline(&self) -> bool {
        self.tag() & INLINE != 0
    }

    #[inline]
    fn kind(&self) -> StorageKind {
        StorageKind::from_bits(self.tag().into())
    }

    #[inline]
    pub(crate) fn view(&self) -> UStr<'_> {
        // SAFETY: the tag says where the units are and how many, and they live as long as `self`.
        unsafe {
            let (start, len) = if self.is_inline() {
                (NonNull::from_ref(self).cast(), usize::from(self.tag() >> 2 & 31))
            } else {
                (self.start.assume_init(), self.len.assume_init())
            };
            // This lets the kind and the length be taken from the view with no masks.
            core::hint::assert_unchecked(len <= MAX_LEN);
            UStr::from_raw(start, len, self.kind())
        }
    }

    /// How many code points of the current kind fit.
    #[inline]
    pub(crate) fn capacity(&self) -> usize {
        if self.is_inline() {
            return INLINE_BYTES >> self.kind().shift();
        }
        // SAFETY: a heap string has its capacity set.
        unsafe { self.capacity.assume_init() }
    }

    #[inline]
    fn start_mut(&mut self) -> *mut u8 {
        if self.is_inline() { (&raw mut *self).cast() } else { self.view().start().as_ptr() }
    }

    /// Runs `work` in a copy for each usual storage, where the tag folds away. For others it gives `false`.
    #[inline(always)]
    fn by_storage(&mut self, work: impl Fn(&mut Self) -> bool) -> bool {
        match self.tag() {
            tag if tag & !1 == HEAP => work(self),
            tag if tag & (INLINE | 2) == INLINE => work(self),
            tag if tag == HEAP | StorageKind::Ucs2 as u8 => work(self),
            _ => false,
        }
    }

    /// The room after the text. Callers write only units there, because it may overlap `last`.
    #[inline(always)]
    fn spare(&mut self) -> Spare<'_> {
        let (len, kind) = (self.view().len(), self.kind());
        let room = self.capacity() - len;
        // SAFETY: `capacity` aligned units of the kind are ours, and inline they end before the tag.
        unsafe { spare(self.start_mut().add(len << kind.shift()), room, kind) }
    }

    /// The end of the text and the bytes that are free there.
    #[inline(always)]
    pub(super) fn spare_bytes(&mut self) -> (*mut u8, usize) {
        let (len, shift) = (self.view().len(), self.kind().shift());
        let room = (self.capacity() - len) << shift;
        (self.start_mut().wrapping_add(len << shift), room)
    }

    /// # Safety
    ///
    /// The first `len` units must be initialised and within the kind.
    #[inline]
    pub(super) unsafe fn set_len(&mut self, len: usize) {
        if self.is_inline() {
            // SAFETY: the caller vouches for the length.
            unsafe { self.set_tag(inline_tag(len, self.kind())) };
        } else {
            self.len.write(len);
        }
    }

    /// Moves out a string that was just written, and leaves it empty.
    #[inline(always)]
    pub(crate) fn take(&mut self) -> Self {
        if self.is_inline() {
            return mem::replace(self, Repr::empty(StorageKind::Ascii));
        }
        // One wide load would wait for the stores of the fields, and volatile ones are not merged.
        // SAFETY: a heap string has these set, and the new tag makes this one forget its block.
        unsafe {
            let [len, capacity] = [&self.len, &self.capacity].map(|n| n.as_ptr().read_volatile());
            let taken = Repr::heap(self.start.assume_init(), len, capacity, self.kind());
            self.set_tag(inline_tag(0, StorageKind::Ascii));
            taken
        }
    }

    #[inline]
    pub(crate) fn truncate(&mut self, len: usize) {
        // SAFETY: the string can only get shorter.
        unsafe { self.set_len(len.min(self.view().len())) }
    }

    /// Makes Latin-1 storage count as ASCII, if that is all that it holds.
    pub(crate) fn note_ascii(&mut self) {
        if self.kind() == StorageKind::Latin1 && self.view().is_all_ascii() {
            // SAFETY: the unit stays the same, and the content was just checked.
            unsafe { self.set_tag(self.tag() & !3) };
        }
    }

    /// Empties the string. A one-byte buffer is kept, and counts as ASCII again.
    pub(crate) fn clear(&mut self) {
        self.truncate(0);
        if self.is_inline() || self.kind() == StorageKind::Latin1 {
            // SAFETY: an empty string is of any kind, and a heap block keeps its unit.
            unsafe { self.set_tag(self.tag() & !3) };
        }
    }
}

/// Runs one expression on spare capacity, whatever its width.
macro_rules! with_spare {
    ($room:expr, |$spare:ident| $body:expr) => {
        match $room {
            $crate::kernels::decode::Spare::One($spare) => $body,
            $crate::kernels::decode::Spare::Two($spare) => $body,
            $crate::kernels::decode::Spare::Four($spare) => $body,
        }
    };
}
pub(super) use with_spare;

/// # Safety
///
/// `start` must point to `room` aligned units of `kind` that nothing else uses during `'a`.
#[inline(always)]
pub(super) unsafe fn spare<'a>(start: *mut u8, room: usize, kind: StorageKind) -> Spare<'a> {
    // SAFETY: each arm names the unit of its kind.
    unsafe {
        match kind.width() {
            1 => Spare::One(slice::from_raw_parts_mut(start.cast(), room)),
            2 => Spare::Two(slice::from_raw_parts_mut(start.cast(), room)),
            _ => Spare::Four(slice::from_raw_parts_mut(start.cast(), room)),
        }
    }
}

#[inline]
const fn inline_tag(len: usize, kind: StorageKind) -> u8 {
    INLINE | (len as u8) << 2 | kind as u8
}

#[inline]
const fn last_word(tag: u8) -> NonZeroU64 {
    NonZeroU64::new(u64::from_ne_bytes([0, 0, 0, 0, 0, 0, 0, tag])).unwrap()
}
