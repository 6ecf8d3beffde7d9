use alloc::alloc::{Layout, alloc, dealloc, realloc};
use alloc::string::String;
use alloc::vec::Vec;
use core::mem::{self, ManuallyDrop, MaybeUninit};
use core::num::NonZeroU64;
use core::ptr::NonNull;
use core::slice;

use super::view::{MAX_LEN, UStr, with_units};
use crate::error::or_raise;
use crate::kernels::decode::{self, Spare};
use crate::kernels::map::UnitMap;
use crate::kernels::{self, Unit};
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

/// A part of a string's storage, by width.
pub(crate) enum UnitsMut<'a> {
    One(&'a mut [u8]),
    Two(&'a mut [u16]),
    Four(&'a mut [u32]),
}

/// Runs one expression on the spare capacity, whatever its width.
macro_rules! with_spare {
    ($repr:expr, |$spare:ident| $body:expr) => {
        match $repr.spare() {
            Spare::One($spare) => $body,
            Spare::Two($spare) => $body,
            Spare::Four($spare) => $body,
        }
    };
}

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

    /// Takes over a buffer with no copy, as Latin-1.
    #[inline]
    pub(crate) fn from_vec(mut bytes: Vec<u8>) -> Self {
        bytes.shrink_to(MAX_LEN);
        if bytes.capacity() == 0 {
            return Repr::empty(StorageKind::Latin1);
        }
        if bytes.len() > MAX_LEN {
            Error::out_of_memory().raise();
        }
        let mut bytes = ManuallyDrop::new(bytes);
        let start = NonNull::new(bytes.as_mut_ptr()).expect("a Vec's pointer is not null");
        Repr::heap(start, bytes.len(), bytes.capacity(), StorageKind::Latin1)
    }

    /// Takes over a buffer with no copy.
    ///
    /// # Safety
    ///
    /// The bytes must be ASCII.
    #[inline]
    pub(crate) unsafe fn from_ascii_vec(bytes: Vec<u8>) -> Self {
        let mut repr = Repr::from_vec(bytes);
        // SAFETY: the unit stays the same, and the caller vouches for the content.
        unsafe { repr.set_tag(repr.tag() & !3) };
        repr
    }

    /// Short ASCII is put together in registers, so that moving the string does not wait for it.
    #[inline]
    pub(crate) fn from_str(text: &str) -> Self {
        let bytes = text.as_bytes();
        let Some(view) = UStr::from_ascii_bytes(bytes) else { return Repr::from_utf8(bytes) };
        let (first, second) = match bytes.split_first_chunk() {
            None => (kernels::lanes::padded_block(bytes), [0; 16]),
            Some((first, rest)) if rest.len() < 16 => (*first, kernels::lanes::padded_block(rest)),
            Some(_) => return Repr::copy_of(view),
        };
        // SAFETY: the halves start with the text, which is ASCII and shorter than both.
        unsafe {
            Repr::from_short(first.map(MaybeUninit::new), &second, bytes.len(), StorageKind::Ascii)
        }
    }

    /// A copy of the view's own kind.
    fn copy_of(view: UStr<'_>) -> Self {
        let mut copy = or_raise(Repr::with_room(view.len(), view.kind(), 0));
        or_raise(copy.push_ustr(view));
        copy
    }

    /// Keeps the buffer if the text is ASCII.
    pub(crate) fn from_string(text: String) -> Self {
        if text.is_ascii() {
            // SAFETY: just checked.
            return unsafe { Repr::from_ascii_vec(text.into_bytes()) };
        }
        Repr::from_utf8(text.as_bytes())
    }

    /// Decodes UTF-8 that may hold surrogates, and is unlikely to be ASCII.
    ///
    /// It panics if it cannot allocate. With no `Result` around it, the string is built in place.
    #[inline(never)]
    pub(crate) fn from_utf8(bytes: &[u8]) -> Self {
        decode::decode(bytes, Fresh)
    }

    /// Gives up the buffer if it is on the heap and ASCII.
    pub(crate) fn into_string(mut self) -> Result<String, Self> {
        if self.is_inline() || self.kind() != StorageKind::Ascii {
            return Err(self);
        }
        // SAFETY: ASCII is UTF-8.
        Ok(unsafe { self.take_utf8() })
    }

    /// The units, which are bytes. It gives up the buffer if that is on the heap.
    #[inline(always)]
    pub(crate) fn take_vec(&mut self) -> Vec<u8> {
        assert!(self.kind().width() == 1);
        if self.is_inline() {
            return self.view().raw_bytes().to_vec();
        }
        // SAFETY: the block was allocated as a `Vec<u8>` would be. The new tag makes the string forget it.
        unsafe {
            let bytes = Vec::from_raw_parts(self.start_mut(), self.view().len(), self.capacity());
            self.set_tag(inline_tag(0, StorageKind::Ascii));
            bytes
        }
    }

    /// # Safety
    ///
    /// The units must be bytes that are valid UTF-8.
    #[inline(always)]
    pub(crate) unsafe fn take_utf8(&mut self) -> String {
        let bytes = self.take_vec();
        debug_assert!(str::from_utf8(&bytes).is_ok());
        // SAFETY: the caller vouches for it.
        unsafe { String::from_utf8_unchecked(bytes) }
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

    /// Empties the string. A one-byte buffer is kept, and counts as ASCII again.
    pub(crate) fn clear(&mut self) {
        self.truncate(0);
        if self.is_inline() || self.kind() == StorageKind::Latin1 {
            // SAFETY: an empty string is of any kind, and a heap block keeps its unit.
            unsafe { self.set_tag(self.tag() & !3) };
        }
    }

    /// Makes room for `more` code points of `kind`, and gives the length that they will make.
    #[inline(always)]
    pub(crate) fn reserve(&mut self, more: usize, kind: StorageKind) -> Result<usize> {
        self.reserve_with_slack(more, kind, 0)
    }

    /// Adds `slack` if it has to allocate anyway.
    #[inline(always)]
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
        let (len, bytes) = (self.view().len(), view.raw_bytes());
        if !view.kind().is_copied_to(self.kind()) || view.len() > self.capacity() - len {
            return self.push_any(view);
        }
        // SAFETY: the units are of the string's kind and fit, and the copies cover just them.
        unsafe {
            let end = self.start_mut().add(len << view.kind().shift());
            let copy = |at: usize, part: &[u8]| {
                end.add(at).copy_from_nonoverlapping(part.as_ptr(), part.len())
            };
            match bytes.len() {
                ..=32 => _ = kernels::cover_short(bytes, copy),
                _ => copy(0, bytes),
            }
            self.set_len(len + view.len());
        }
        Ok(())
    }

    #[inline(never)]
    fn push_any(&mut self, view: UStr<'_>) -> Result<()> {
        let fits = view.kind() <= self.kind();
        self.push_view(view, if fits { view.kind() } else { view.narrowest_kind() })
    }

    /// Appends a code point `count` times.
    pub(crate) fn push_repeated(&mut self, code_point: CodePoint, count: usize) -> Result<()> {
        let code_point = u32::from(code_point);
        let len = self.reserve(count, StorageKind::holding(code_point))?;
        // SAFETY: the kind holds the code point, and the units are written before they are counted.
        unsafe {
            with_spare!(self, |spare| spare[..count]
                .fill(MaybeUninit::new(Unit::truncate(code_point))));
            self.set_len(len);
        }
        Ok(())
    }

    /// Appends mapped units to a string of their width. Says whether the view is all ASCII.
    #[inline(always)]
    pub(crate) fn push_mapped(&mut self, view: UStr<'_>, map: impl UnitMap) -> Result<bool> {
        let len = self.reserve(view.len(), view.kind().max(StorageKind::holding(map.widest())))?;
        assert!(view.kind().width() == self.kind().width());
        // SAFETY: there is room for the view's bytes. The kernel fills it with units that the kind holds.
        unsafe {
            let out =
                slice::from_raw_parts_mut(self.spare_bytes().0.cast(), view.raw_bytes().len());
            let is_ascii = with_units!(view, |units| kernels::map::copy(units, out, map));
            self.set_len(len);
            Ok(is_ascii)
        }
    }

    /// Lets `change` rewrite the units from `from` on.
    #[inline(always)]
    pub(crate) fn edit<T>(&mut self, from: usize, change: impl FnOnce(UnitsMut<'_>) -> T) -> T {
        let (kind, tag) = (self.kind(), self.tag());
        let len = self.view().len().checked_sub(from).expect("it is within the string");
        // SAFETY: the units are initialised and ours. ASCII counts as Latin-1, which has the same
        // unit and allows any byte, until the changed part has been checked.
        unsafe {
            self.set_tag(tag | u8::from(kind == StorageKind::Ascii));
            let start = self.start_mut().add(from << kind.shift());
            let result = change(match kind.width() {
                1 => UnitsMut::One(slice::from_raw_parts_mut(start, len)),
                2 => UnitsMut::Two(slice::from_raw_parts_mut(start.cast(), len)),
                _ => UnitsMut::Four(slice::from_raw_parts_mut(start.cast(), len)),
            });
            if kind == StorageKind::Ascii && self.view().raw_bytes()[from..].is_ascii() {
                self.set_tag(tag);
            }
            result
        }
    }

    /// Callers pass a `kind` that holds the view's content.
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
    pub(crate) fn push_utf8(&mut self, bytes: &[u8]) -> Result<()> {
        match UStr::from_ascii_bytes(bytes) {
            Some(view) => self.push_ustr(view),
            None => decode::decode(bytes, self),
        }
    }

    /// Repeats the units from `from` on until there are `times` copies of them.
    pub(crate) fn repeat(&mut self, from: usize, times: usize) -> Result<()> {
        let once = self.view().part(from..self.view().len()).len();
        let total = once.checked_mul(times).ok_or_else(Error::out_of_memory)?;
        self.reserve(total.saturating_sub(once), self.kind())?;
        let shift = self.kind().shift();
        let start = self.start_mut().wrapping_add(from << shift);
        let mut done = once;
        while done < total {
            let count = done.min(total - done);
            // SAFETY: `total` units fit, and the first `count` are initialised and end by `done`.
            unsafe { start.add(done << shift).copy_from_nonoverlapping(start, count << shift) };
            done += count;
        }
        // SAFETY: the `total` units after `from` are copies of valid ones.
        unsafe { self.set_len(from + total) };
        Ok(())
    }
}

/// Decodes into a new string.
struct Fresh;

impl Repr {
    /// As [`Repr::from_utf8`], for bytes that end with the decoder's padding.
    #[inline(never)]
    pub(crate) fn from_padded_utf8(padded: &[u8]) -> Self {
        decode::padded::decode(padded, Fresh)
    }

    /// The same for a long text, which may be too long to hold.
    pub(crate) fn try_from_padded_utf8(padded: &[u8]) -> Result<Self> {
        decode::padded::decode(padded, OnHeap)
    }

    /// As [`Repr::from_utf8`], for bytes that are not trusted. Surrogates are invalid here.
    #[inline(always)]
    pub(crate) fn from_utf8_if_valid<R>(bytes: &[u8], then: impl FnOnce(Option<Self>) -> R) -> R {
        decode::decode_if_valid(bytes, Fresh, then)
    }
}

impl decode::Target for Fresh {
    type Output = Repr;

    #[inline(always)]
    fn fill(self, count: usize, max_byte: u8, write: impl FnOnce(Spare<'_>) -> usize) -> Repr {
        let kind = StorageKind::holding_utf8(max_byte);
        // A short text is decoded where the kernel has its slack, and then copied inline.
        let mut short = [MaybeUninit::<u32>::uninit(); 8 + decode::SLACK];
        short[..8].fill(MaybeUninit::new(0));
        let is_short = count <= INLINE_BYTES >> kind.shift();
        let (start, capacity) = match is_short {
            true => (NonNull::from_mut(&mut short).cast(), count + decode::SLACK),
            false => or_raise(allocate(count, kind, decode::SLACK)),
        };
        // SAFETY: either place has `capacity` aligned units, the kind holds the
        // text, and `write` reports how many units it has written. The first four words of `short`
        // are initialised, and with a true tag they are an inline string.
        unsafe {
            let len = write(spare(start.as_ptr(), capacity, kind)).min(count);
            match is_short {
                true => {
                    let halves = start.cast::<[u8; 16]>();
                    Repr::from_short(halves.cast().read(), halves.add(1).as_ref(), len, kind)
                }
                false => Repr::heap(start, len, capacity, kind),
            }
        }
    }
}

/// Decodes a text that is not empty into a new block.
struct OnHeap;

impl decode::Target for OnHeap {
    type Output = Result<Repr>;

    #[inline(always)]
    fn fill(
        self,
        count: usize,
        max_byte: u8,
        write: impl FnOnce(Spare<'_>) -> usize,
    ) -> Result<Repr> {
        let mut repr = Repr::on_heap(count, StorageKind::holding_utf8(max_byte), decode::SLACK)?;
        let len = write(repr.spare());
        // SAFETY: the kind holds the text, and `write` reports how many units it has written.
        unsafe { repr.set_len(len) };
        Ok(repr)
    }
}

/// Decodes onto the end of a string.
impl decode::Target for &mut Repr {
    type Output = Result<()>;

    #[inline(always)]
    fn fill(
        self,
        count: usize,
        max_byte: u8,
        write: impl FnOnce(Spare<'_>) -> usize,
    ) -> Result<()> {
        self.reserve_with_slack(count, StorageKind::holding_utf8(max_byte), decode::SLACK)?;
        let len = self.view().len() + write(self.spare());
        // SAFETY: the kind holds the text, and `write` reports how many units it has written.
        unsafe { self.set_len(len) };
        Ok(())
    }
}

/// A heap block for `needed` units, which is not zero, and `slack` more. Gives it with its capacity.
#[inline(always)]
fn allocate(needed: usize, kind: StorageKind, slack: usize) -> Result<(NonNull<u8>, usize)> {
    if !(1..=MAX_LEN).contains(&needed) {
        return Err(Error::out_of_memory());
    }
    let capacity = (needed + slack).min(MAX_LEN);
    // SAFETY: the size is not zero.
    let start = NonNull::new(unsafe { alloc(layout(capacity, kind)?) });
    Ok((start.ok_or_else(Error::out_of_memory)?, capacity))
}

/// # Safety
///
/// `start` must point to `room` aligned units of `kind` that nothing else uses during `'a`.
#[inline(always)]
unsafe fn spare<'a>(start: *mut u8, room: usize, kind: StorageKind) -> Spare<'a> {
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
