use core::marker::PhantomData;
use core::ops::Range;
use core::ptr::NonNull;
use core::slice;

use crate::kernels::{is_ascii, is_plainly_wide, union_of_bits};
use crate::string::StorageKind;

const KIND_SHIFT: u32 = usize::BITS - 2;

/// The most code points that a string holds: the kind takes the two top bits of the length.
pub(super) const MAX_LEN: usize = (1 << KIND_SHIFT) - 1;

/// A borrowed flexible string: Python's `str` as a `Copy` view of two words.
///
/// Its code points all have one width, so [`len`](Self::len),
/// [`get`](Self::get) and [`slice`](Self::slice) take constant time.
///
/// ```
/// use ustr::{UStr, UString};
///
/// let owned = UString::from("héllo 🙂");
/// let s: UStr = owned.as_ustr();
/// assert_eq!(s.len(), 7);
/// assert_eq!(s.slice(1..3), "él");
/// assert_eq!(s.slice(-2..), " 🙂");
/// ```
#[derive(Clone, Copy)]
pub struct UStr<'a> {
    /// `len` initialised units of the kind's width, aligned for it and borrowed for `'a`.
    start: NonNull<u8>,
    kind_and_len: usize,
    borrow: PhantomData<&'a [u8]>,
}

// SAFETY: a view is a shared borrow of plain integers.
unsafe impl Send for UStr<'_> {}
// SAFETY: as for `Send`.
unsafe impl Sync for UStr<'_> {}

/// A view's storage, by width.
#[derive(Clone, Copy)]
pub(crate) enum Units<'a> {
    One(&'a [u8]),
    Two(&'a [u16]),
    Four(&'a [u32]),
}

/// Runs one expression on a view's storage, whatever its width.
macro_rules! with_units {
    ($view:expr, |$units:ident| $body:expr) => {
        match $view.units() {
            $crate::string::Units::One($units) => $body,
            $crate::string::Units::Two($units) => $body,
            $crate::string::Units::Four($units) => $body,
        }
    };
}
pub(crate) use with_units;

impl<'a> UStr<'a> {
    /// # Safety
    ///
    /// `start` must point to `len` units as the field's comment describes, `len`
    /// must not pass [`MAX_LEN`], and ASCII storage must hold only ASCII.
    #[inline]
    pub(super) const unsafe fn from_raw(start: NonNull<u8>, len: usize, kind: StorageKind) -> Self {
        UStr { start, kind_and_len: (kind as usize) << KIND_SHIFT | len, borrow: PhantomData }
    }

    /// # Safety
    ///
    /// `U` must be the unit of `kind`, and ASCII storage must hold only ASCII.
    #[inline]
    const unsafe fn from_slice<U>(units: &'a [U], kind: StorageKind) -> Self {
        assert!(units.len() <= MAX_LEN, "the text is too long for a UStr");
        // SAFETY: a slice is initialised and aligned, the length was just
        // checked, and the caller vouches for the kind.
        unsafe { Self::from_raw(NonNull::from_ref(units).cast(), units.len(), kind) }
    }

    /// Views text in place, if it is ASCII.
    ///
    /// ```
    /// use ustr::UStr;
    ///
    /// assert_eq!(UStr::from_ascii("plain").unwrap().len(), 5);
    /// assert!(UStr::from_ascii("café").is_none());
    /// ```
    #[inline]
    pub const fn from_ascii(text: &'a str) -> Option<Self> {
        if !text.is_ascii() {
            return None;
        }
        // SAFETY: the bytes were just checked.
        Some(unsafe { Self::from_slice(text.as_bytes(), StorageKind::Ascii) })
    }

    /// [`from_ascii`](Self::from_ascii), with few branches on a short length.
    #[inline(always)]
    pub(crate) fn from_ascii_bytes(bytes: &'a [u8]) -> Option<Self> {
        // SAFETY: the bytes have been checked.
        is_ascii(bytes).then(|| unsafe { Self::from_slice(bytes, StorageKind::Ascii) })
    }

    /// Views bytes in place, each as one code point.
    #[inline]
    pub const fn from_latin1(units: &'a [u8]) -> Self {
        // SAFETY: the unit of Latin-1 is `u8`.
        unsafe { Self::from_slice(units, StorageKind::Latin1) }
    }

    /// Views 16-bit units in place, each as one code point. Surrogates are not paired.
    #[inline]
    pub const fn from_ucs2(units: &'a [u16]) -> Self {
        // SAFETY: the unit of UCS-2 is `u16`.
        unsafe { Self::from_slice(units, StorageKind::Ucs2) }
    }

    /// Views 32-bit units in place, if none is above `0x10FFFF`.
    #[inline]
    pub fn from_ucs4(units: &'a [u32]) -> Option<Self> {
        let valid = units.iter().fold(true, |valid, &unit| valid & (unit <= char::MAX as u32));
        // SAFETY: the unit of UCS-4 is `u32`, and these are code points.
        valid.then(|| unsafe { Self::from_slice(units, StorageKind::Ucs4) })
    }

    /// The number of code points.
    #[inline]
    pub const fn len(&self) -> usize {
        self.kind_and_len & MAX_LEN
    }

    /// How the code points are stored. A view may be wider than its content needs.
    #[inline]
    pub const fn kind(&self) -> StorageKind {
        StorageKind::from_bits(self.kind_and_len >> KIND_SHIFT)
    }

    /// The narrowest kind that holds the content.
    #[inline]
    pub(crate) fn narrowest_kind(self) -> StorageKind {
        match self.kind() {
            StorageKind::Ascii => StorageKind::Ascii,
            kind => StorageKind::holding(with_units!(self, |u| union_of_bits(u, kind.floor()))),
        }
    }

    /// The same, with no call where a sample shows it.
    #[inline(always)]
    pub(crate) fn sampled_kind(self) -> StorageKind {
        match self.units() {
            _ if self.kind() == StorageKind::Ascii => StorageKind::Ascii,
            Units::Two(units) if is_plainly_wide(units) => StorageKind::Ucs2,
            Units::Four(units) if is_plainly_wide(units) => StorageKind::Ucs4,
            _ => self.narrowest_kind(),
        }
    }

    #[inline(always)]
    pub(crate) fn is_all_ascii(self) -> bool {
        #[inline]
        fn wide(view: UStr<'_>) -> bool {
            with_units!(view, |units| is_ascii(units))
        }
        match self.kind() {
            StorageKind::Ascii => true,
            StorageKind::Latin1 => is_ascii(self.raw_bytes()),
            _ if let Units::Two(units) = self.units() => is_ascii(units),
            _ => wide(self),
        }
    }

    #[inline]
    pub(crate) fn units(self) -> Units<'a> {
        let (start, len) = (self.start.as_ptr(), self.len());
        // SAFETY: `start` points to `len` aligned units of the kind's width, borrowed for `'a`.
        unsafe {
            match self.kind() {
                StorageKind::Ascii | StorageKind::Latin1 => {
                    Units::One(slice::from_raw_parts(start, len))
                }
                StorageKind::Ucs2 => Units::Two(slice::from_raw_parts(start.cast(), len)),
                StorageKind::Ucs4 => Units::Four(slice::from_raw_parts(start.cast(), len)),
            }
        }
    }

    /// The storage as bytes, in the machine's order.
    #[inline]
    pub(crate) fn raw_bytes(self) -> &'a [u8] {
        with_units!(self, |units| bytemuck::cast_slice(units))
    }

    /// The first `len` bytes of the storage, as Latin-1.
    #[inline(always)]
    pub(crate) fn as_latin1(self) -> Self {
        // SAFETY: no unit is smaller than a byte.
        unsafe { Self::from_raw(self.start, self.len(), StorageKind::Latin1) }
    }

    /// The text in place, if its kind is ASCII.
    #[inline]
    pub(crate) fn as_ascii(self) -> Option<&'a str> {
        // SAFETY: ASCII storage holds only ASCII, which is valid UTF-8.
        (self.kind() == StorageKind::Ascii)
            .then(|| unsafe { str::from_utf8_unchecked(self.raw_bytes()) })
    }

    /// A part of the view. Panics if the range is out of bounds.
    #[inline]
    pub(crate) fn part(self, range: Range<usize>) -> Self {
        assert!(range.start <= range.end && range.end <= self.len());
        let kind = self.kind();
        // SAFETY: the range lies within this view, so its units keep every promise.
        unsafe { Self::from_raw(self.start.add(range.start << kind.shift()), range.len(), kind) }
    }

    #[inline]
    pub(super) fn start(self) -> NonNull<u8> {
        self.start
    }
}
