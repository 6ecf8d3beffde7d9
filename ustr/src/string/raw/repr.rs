use alloc::alloc::{Layout, alloc, dealloc, realloc};
use alloc::string::String;
use alloc::vec::Vec;
use core::mem::{self, ManuallyDrop, MaybeUninit};
use core::num::NonZeroU8;
use core::ptr::NonNull;
use core::slice;

use super::view::{MAX_LEN, UStr, with_units};
use crate::kernels::{self, Unit, decode};
use crate::string::{CodePoint, StorageKind};
use crate::{Error, Result};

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
/// allocated at the unit's own alignment, as by `Vec`.
#[repr(C)]
pub(crate) struct Repr {
    start: MaybeUninit<NonNull<u8>>,
    len: MaybeUninit<usize>,
    capacity: MaybeUninit<usize>,
    rest: [MaybeUninit<u8>; INLINE_BYTES - 3 * size_of::<usize>()],
    tag: NonZeroU8,
}

const _: () = assert!(size_of::<Option<Repr>>() == 32 && align_of::<Repr>() >= align_of::<u32>());

// SAFETY: it owns plain integers, as a `Vec` of them would.
unsafe impl Send for Repr {}
// SAFETY: nothing is changed through a shared reference.
unsafe impl Sync for Repr {}

/// Runs one expression on the spare capacity. Each arm names the unit of its kind, as `spare` asks.
macro_rules! with_spare {
    ($repr:expr, |$spare:ident| $body:expr) => {
        match $repr.kind() {
            StorageKind::Ascii | StorageKind::Latin1 => with_spare!(@ $repr, u8, $spare, $body),
            StorageKind::Ucs2 => with_spare!(@ $repr, u16, $spare, $body),
            StorageKind::Ucs4 => with_spare!(@ $repr, u32, $spare, $body),
        }
    };
    (@ $repr:expr, $unit:ty, $spare:ident, $body:expr) => {{
        let $spare = $repr.spare::<$unit>();
        $body
    }};
}

impl Repr {
    #[inline]
    pub(crate) const fn empty(kind: StorageKind) -> Self {
        Repr {
            start: MaybeUninit::uninit(),
            len: MaybeUninit::uninit(),
            capacity: MaybeUninit::uninit(),
            rest: [MaybeUninit::uninit(); _],
            tag: inline_tag(0, kind),
        }
    }

    /// Takes the text from the start of `bytes` in one copy. The last byte is overwritten.
    ///
    /// # Safety
    ///
    /// The first `len` bytes must be initialised and ASCII, and `len` at most [`INLINE_BYTES`].
    #[inline]
    pub(crate) unsafe fn from_short_ascii(bytes: &mut [MaybeUninit<u8>; 32], len: usize) -> Self {
        bytes[INLINE_BYTES].write(inline_tag(len, StorageKind::Ascii).get());
        // SAFETY: the last byte is now an inline tag that is true of the others.
        unsafe { bytes.as_ptr().cast::<Repr>().read_unaligned() }
    }

    /// Takes over a buffer with no copy.
    ///
    /// # Safety
    ///
    /// The bytes must be ASCII.
    #[inline]
    pub(crate) unsafe fn from_ascii_vec(bytes: Vec<u8>) -> Self {
        if bytes.capacity() == 0 {
            return Repr::empty(StorageKind::Ascii);
        }
        if bytes.len() > MAX_LEN {
            Error::out_of_memory().raise();
        }
        let mut bytes = ManuallyDrop::new(bytes);
        let start = NonNull::new(bytes.as_mut_ptr()).expect("a Vec's pointer is not null");
        Repr::heap(start, bytes.len(), bytes.capacity(), StorageKind::Ascii)
    }

    /// Keeps the buffer if the text is ASCII.
    pub(crate) fn from_string(text: String) -> Result<Self> {
        if text.is_ascii() {
            // SAFETY: just checked.
            return Ok(unsafe { Repr::from_ascii_vec(text.into_bytes()) });
        }
        Repr::from_utf8(text.as_bytes())
    }

    /// Decodes UTF-8 that may hold surrogates.
    #[inline]
    pub(crate) fn from_utf8(bytes: &[u8]) -> Result<Self> {
        let mut repr = Repr::empty(StorageKind::Ascii);
        repr.push_utf8(bytes)?;
        Ok(repr)
    }

    /// Gives up the buffer if it is on the heap and ASCII.
    pub(crate) fn into_string(self) -> Result<String, Self> {
        if self.is_inline() || self.kind() != StorageKind::Ascii {
            return Err(self);
        }
        let mut this = ManuallyDrop::new(self);
        // SAFETY: the block was allocated as a `Vec<u8>` would be, holds ASCII, and is not freed here.
        Ok(unsafe { String::from_raw_parts(this.start_mut(), this.view().len(), this.capacity()) })
    }

    /// Callers in `raw` pass a block as the type's comment describes, or never drop or change the result.
    #[inline]
    pub(super) fn heap(start: NonNull<u8>, len: usize, capacity: usize, kind: StorageKind) -> Self {
        Repr {
            start: MaybeUninit::new(start),
            len: MaybeUninit::new(len),
            capacity: MaybeUninit::new(capacity),
            rest: [MaybeUninit::uninit(); _],
            tag: NonZeroU8::new(HEAP | kind as u8).unwrap(),
        }
    }

    #[inline]
    fn is_inline(&self) -> bool {
        self.tag.get() & INLINE != 0
    }

    #[inline]
    fn kind(&self) -> StorageKind {
        StorageKind::from_bits(self.tag.get().into())
    }

    #[inline]
    pub(crate) fn view(&self) -> UStr<'_> {
        // SAFETY: the tag says where the units are and how many, and they live as long as `self`.
        unsafe {
            let (start, len) = if self.is_inline() {
                (NonNull::from_ref(self).cast(), usize::from(self.tag.get() >> 2 & 31))
            } else {
                (self.start.assume_init(), self.len.assume_init())
            };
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

    /// # Safety
    ///
    /// `U` must be the unit of the current kind.
    #[inline]
    unsafe fn spare<U: Unit>(&mut self) -> &mut [MaybeUninit<U>] {
        let (len, capacity) = (self.view().len(), self.capacity());
        // SAFETY: `capacity` aligned units are ours, and inline they end before the tag.
        unsafe {
            slice::from_raw_parts_mut(self.start_mut().cast::<U>().add(len).cast(), capacity - len)
        }
    }

    /// # Safety
    ///
    /// The first `len` units must be initialised and within the kind.
    #[inline]
    unsafe fn set_len(&mut self, len: usize) {
        if self.is_inline() {
            self.tag = inline_tag(len, self.kind());
        } else {
            self.len.write(len);
        }
    }

    #[inline]
    pub(crate) fn truncate(&mut self, len: usize) {
        // SAFETY: the string can only get shorter.
        unsafe { self.set_len(len.min(self.view().len())) }
    }

    /// Empties the string. A one-byte buffer is kept, and counts as ASCII again.
    pub(crate) fn clear(&mut self) {
        self.truncate(0);
        if self.is_inline() || self.kind() == StorageKind::Latin1 {
            self.tag = NonZeroU8::new(self.tag.get() & !3).expect("a storage bit is set");
        }
    }

    /// Makes room for `more` code points of `kind`, and gives the length that they will make.
    #[inline]
    pub(crate) fn reserve(&mut self, more: usize, kind: StorageKind) -> Result<usize> {
        self.reserve_with_slack(more, kind, 0)
    }

    /// Adds `slack` if it has to allocate anyway.
    #[inline]
    fn reserve_with_slack(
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
            *self = Repr::allocate(needed, kind, slack)?;
        } else if kind.width() == self.kind().width() && needed <= old_capacity {
            // ASCII becomes Latin-1 in place.
            self.tag |= kind as u8;
        } else if kind.width() == self.kind().width() && !self.is_inline() {
            let capacity = (needed + slack).max(len * 2);
            let (old, new) = (layout(old_capacity, kind)?, layout(capacity, kind)?);
            // SAFETY: the block was allocated with `old`, and `new` is larger and valid.
            let start = unsafe { realloc(self.start_mut(), old, new.size()) };
            let start = NonNull::new(start).ok_or_else(Error::out_of_memory)?;
            mem::forget(mem::replace(self, Repr::heap(start, len, capacity, kind)));
        } else {
            let slack = slack.max((len * 2).max(old_capacity).saturating_sub(needed));
            let mut wider = Repr::allocate(needed, kind, slack)?;
            wider.push_view(self.view(), kind)?;
            *self = wider;
        }
        Ok(())
    }

    #[inline]
    fn allocate(needed: usize, kind: StorageKind, slack: usize) -> Result<Self> {
        if needed <= INLINE_BYTES >> kind.shift() {
            return Ok(Repr::empty(kind));
        }
        let capacity = needed + slack;
        // SAFETY: the size is not zero, because it is more than fits inline.
        let start = NonNull::new(unsafe { alloc(layout(capacity, kind)?) });
        Ok(Repr::heap(start.ok_or_else(Error::out_of_memory)?, 0, capacity, kind))
    }

    #[inline]
    pub(crate) fn push(&mut self, code_point: CodePoint) -> Result<()> {
        let code_point = u32::from(code_point);
        let len = self.reserve(1, StorageKind::holding(code_point))?;
        // SAFETY: the kind holds the code point, and its unit is written before it is counted.
        unsafe {
            with_spare!(self, |spare| _ = spare[0].write(Unit::truncate(code_point)));
            self.set_len(len);
        }
        Ok(())
    }

    /// Appends a view, widening no further than its content needs.
    #[inline]
    pub(crate) fn push_ustr(&mut self, view: UStr<'_>) -> Result<()> {
        let fits = view.kind() <= self.kind();
        self.push_view(view, if fits { view.kind() } else { view.narrowest_kind() })
    }

    /// Callers pass a `kind` that holds the view's content.
    #[inline]
    fn push_view(&mut self, view: UStr<'_>, kind: StorageKind) -> Result<()> {
        let len = self.reserve(view.len(), kind)?;
        // SAFETY: the kind holds the content, and `convert` fills all of the slice it is given.
        unsafe {
            with_spare!(self, |spare| {
                with_units!(view, |units| kernels::convert(units, &mut spare[..units.len()]));
            });
            self.set_len(len);
        }
        Ok(())
    }

    /// Appends UTF-8 that may hold surrogates.
    #[inline]
    pub(crate) fn push_utf8(&mut self, bytes: &[u8]) -> Result<()> {
        if bytes.is_ascii() {
            return self.push_view(UStr::from_latin1(bytes), StorageKind::Ascii);
        }
        let (count, max_byte) = decode::measure(bytes);
        let kind = StorageKind::holding_utf8(max_byte).max(StorageKind::Latin1);
        let len = self.reserve_with_slack(count, kind, decode::SLACK)?;
        // SAFETY: the kind is not ASCII, and `decode` reports how many units it has written.
        unsafe {
            assert_eq!(with_spare!(self, |spare| decode::decode(bytes, spare)), count);
            self.set_len(len);
        }
        Ok(())
    }

    /// Repeats the content until there are `times` copies of it.
    pub(crate) fn repeat(&mut self, times: usize) -> Result<()> {
        let once = self.view().len();
        let total = once.checked_mul(times).ok_or_else(Error::out_of_memory)?;
        self.reserve(total.saturating_sub(once), self.kind())?;
        let (start, shift) = (self.start_mut(), self.kind().shift());
        let mut done = once;
        while done < total {
            let count = done.min(total - done);
            // SAFETY: `total` units fit, and the first `count` are initialised and end by `done`.
            unsafe { start.add(done << shift).copy_from_nonoverlapping(start, count << shift) };
            done += count;
        }
        // SAFETY: the first `total` units are copies of valid ones.
        unsafe { self.set_len(total) };
        Ok(())
    }
}

#[inline]
const fn inline_tag(len: usize, kind: StorageKind) -> NonZeroU8 {
    NonZeroU8::new(INLINE | (len as u8) << 2 | kind as u8).unwrap()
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
            // SAFETY: an inline string owns nothing else.
            return unsafe { (&raw const *self).read() };
        }
        let mut copy = Repr::empty(StorageKind::Ascii);
        crate::error::or_raise(copy.push_view(self.view(), self.kind()));
        copy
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
