/// How a flexible string stores its code points.
///
/// A kind is an upper bound: a slice keeps the kind of the string that it came
/// from. Equality, order and hash do not depend on it.
///
/// ```
/// use ustr::{StorageKind, UString};
///
/// assert_eq!(UString::from("café").kind(), StorageKind::Latin1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum StorageKind {
    /// One byte each, all below U+0080.
    Ascii,
    /// One byte each.
    Latin1,
    /// Two bytes each. Surrogates are not paired.
    Ucs2,
    /// Four bytes each.
    Ucs4,
}

impl StorageKind {
    /// The size of one code point in bytes.
    #[inline]
    pub const fn width(self) -> usize {
        1 << self.shift()
    }

    #[inline]
    pub(crate) const fn shift(self) -> u32 {
        (self as u32).saturating_sub(1)
    }

    /// The kind in the two low bits.
    #[inline]
    pub(crate) const fn from_bits(bits: usize) -> Self {
        match bits & 3 {
            0 => StorageKind::Ascii,
            1 => StorageKind::Latin1,
            2 => StorageKind::Ucs2,
            _ => StorageKind::Ucs4,
        }
    }

    /// The narrowest kind that holds a code point, or several that were ORed together.
    #[inline]
    pub(crate) const fn holding(code_point: u32) -> Self {
        match code_point {
            ..0x80 => StorageKind::Ascii,
            0x80..0x100 => StorageKind::Latin1,
            0x100..0x1_0000 => StorageKind::Ucs2,
            _ => StorageKind::Ucs4,
        }
    }

    /// The narrowest kind that holds UTF-8 text with this largest byte.
    #[inline]
    pub(crate) const fn holding_utf8(max_byte: u8) -> Self {
        match max_byte {
            ..0x80 => StorageKind::Ascii,
            0x80..0xc4 => StorageKind::Latin1,
            0xc4..0xf0 => StorageKind::Ucs2,
            _ => StorageKind::Ucs4,
        }
    }

    /// Whether its units are valid as they stand in storage of another kind.
    #[inline]
    pub(crate) fn is_copied_to(self, other: Self) -> bool {
        self == other || (self, other) == (StorageKind::Ascii, StorageKind::Latin1)
    }

    /// The largest code point that it holds.
    #[inline]
    pub(crate) const fn ceiling(self) -> u32 {
        // An array that is not behind a reference would be built on the stack for each call.
        (const { &[0x7f, 0xff, 0xffff, char::MAX as u32] })[self as usize]
    }

    /// The largest code point that a narrower kind would hold.
    #[inline]
    pub(crate) const fn floor(self) -> u32 {
        (const { &[0, 0x7f, 0xff, 0xffff] })[self as usize]
    }
}
