use core::fmt::{self, Write};

/// The values of [`Options::code`] that are not the code's own letter.
pub mod code {
    /// The spec has no code.
    pub const NONE: u8 = 0;
    /// The code is NUL, which floats take for none and other types refuse.
    pub const NUL: u8 = 1;
    /// The code is neither NUL nor a printable ASCII character.
    pub const UNPRINTABLE: u8 = 2;
}

/// The widest field that [`Options::is_short`] allows.
pub const MAX_SHORT_WIDTH: usize = 64;

/// Where padding goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// `>`
    Right,
    /// `<`
    Left,
    /// `^`
    Center,
    /// `=`: between the sign and the digits.
    AfterSign,
}

/// A parsed spec.
///
/// It is packed into two words, so that a macro expansion holds it as a byte
/// string and a call passes it in registers. Every bit pattern is harmless.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// From the low end: a byte each of code, flags, sign and separator; then
    /// the fill (21 bits) and more flags.
    style: u64,
    /// The width, and above it the precision plus one. Both saturate.
    sizes: u64,
}

const ALIGN_SHIFT: u32 = 8;
const EXPLICIT_ALIGN: u64 = 1 << 10;
const ALTERNATE: u64 = 1 << 11;
const NO_NEGATIVE_ZERO: u64 = 1 << 12;
/// Derived from the other fields: see [`Options::is_short`].
const LONG: u64 = 1 << 13;
const SIGN_SHIFT: u32 = 16;
const SEPARATOR_SHIFT: u32 = 24;
const FILL_SHIFT: u32 = 32;
const FILL_MASK: u64 = 0x1f_ffff;
const FRACTION_SEPARATOR_SHIFT: u32 = 56;

impl Options {
    /// The empty spec.
    pub const EMPTY: Options = Options { style: (b' ' as u64) << FILL_SHIFT, sizes: 0 };

    /// The presentation code as an ASCII letter, or one of [`code`].
    #[inline]
    pub fn code(self) -> u8 {
        self.style as u8
    }

    /// The code point to pad with.
    #[inline]
    pub fn fill(self) -> u32 {
        ((self.style >> FILL_SHIFT & FILL_MASK) as u32).min(char::MAX as u32)
    }

    /// The fill of a spec that [`is_short`](Self::is_short).
    #[inline]
    pub fn ascii_fill(self) -> u8 {
        (self.style >> FILL_SHIFT) as u8
    }

    /// How a number is aligned: right unless the spec has an alignment or the `0` flag.
    #[inline]
    pub fn number_align(self) -> Align {
        match self.style >> ALIGN_SHIFT & 3 {
            0 => Align::Right,
            1 => Align::Left,
            2 => Align::Center,
            _ => Align::AfterSign,
        }
    }

    /// How text is aligned: left unless the spec has an alignment.
    #[inline]
    pub fn text_align(self) -> Align {
        if self.has_align() { self.number_align() } else { Align::Left }
    }

    /// Whether the spec has one of `<>^=`.
    #[inline]
    pub fn has_align(self) -> bool {
        self.style & EXPLICIT_ALIGN != 0
    }

    /// The spec's `+`, `-` or space.
    #[inline]
    pub fn sign(self) -> Option<u8> {
        self.byte(SIGN_SHIFT)
    }

    /// Whether the spec has `z`.
    #[inline]
    pub fn no_negative_zero(self) -> bool {
        self.style & NO_NEGATIVE_ZERO != 0
    }

    /// Whether the spec has `#`.
    #[inline]
    pub fn alternate(self) -> bool {
        self.style & ALTERNATE != 0
    }

    /// The least number of code points to write. `u32::MAX` stands for that or more.
    #[inline]
    pub fn width(self) -> usize {
        self.sizes as u32 as usize
    }

    /// The `,` or `_` that groups the digits before the point.
    #[inline]
    pub fn separator(self) -> Option<u8> {
        self.byte(SEPARATOR_SHIFT)
    }

    /// The `,` or `_` that groups the digits after the point.
    #[inline]
    pub fn fraction_separator(self) -> Option<u8> {
        self.byte(FRACTION_SEPARATOR_SHIFT)
    }

    /// The precision. `u32::MAX - 1` stands for that or more.
    #[inline]
    pub fn precision(self) -> Option<usize> {
        ((self.sizes >> 32) as usize).checked_sub(1)
    }

    /// Whether zeros pad a number between its sign and digits, where they are grouped as digits are.
    #[inline]
    pub fn pads_with_digits(self) -> bool {
        self.fill() == u32::from(b'0') && self.number_align() == Align::AfterSign
    }

    /// Whether a field can be laid out in one pass with a few wide stores: the
    /// fill is ASCII, the width is small, and only a whole part's own digits are grouped.
    #[inline]
    pub fn is_short(self) -> bool {
        self.style & LONG == 0
    }

    /// The same spec with another width.
    #[inline]
    #[must_use]
    pub fn with_width(mut self, width: u64) -> Self {
        self.set_width(width);
        self.settle()
    }

    /// The same spec with another precision.
    #[inline]
    #[must_use]
    pub fn with_precision(mut self, precision: u64) -> Self {
        let stored = precision.min(u64::from(u32::MAX) - 1) + 1;
        self.sizes = stored << 32 | self.sizes & 0xffff_ffff;
        self
    }

    /// The same spec with another fill, which may be a surrogate.
    #[must_use]
    pub fn with_fill(mut self, fill: u32) -> Self {
        self.set_fill(fill);
        self.settle()
    }

    /// The same spec with no padding and no grouping.
    #[inline]
    #[must_use]
    pub fn without_layout(mut self) -> Self {
        self.style &= !(LONG | 0xff << SEPARATOR_SHIFT | 0xff << FRACTION_SEPARATOR_SHIFT);
        self.set_width(0);
        self
    }

    /// The same spec aligned left and padded with spaces, as a negative `*` width makes it.
    #[must_use]
    pub fn left_justified(mut self) -> Self {
        self.style &= !(3 << ALIGN_SHIFT);
        self.set_align(Align::Left, true);
        self.with_fill(b' '.into())
    }

    /// The same spec with no precision.
    #[must_use]
    pub fn without_precision(mut self) -> Self {
        self.sizes &= 0xffff_ffff;
        self
    }

    /// The same spec with another code.
    #[inline]
    #[must_use]
    pub fn with_code(mut self, code: u8) -> Self {
        self.style = self.style & !0xff | u64::from(code);
        self
    }

    /// The same spec with no sign, `z` or `#`, and aligned right.
    #[inline]
    #[must_use]
    pub fn without_flags(mut self) -> Self {
        self.style &= !(3 << ALIGN_SHIFT | ALTERNATE | NO_NEGATIVE_ZERO | 0xff << SIGN_SHIFT);
        self
    }

    /// The form in which a macro expansion holds the spec.
    #[inline]
    pub fn to_bytes(self) -> [u8; 16] {
        (u128::from(self.sizes) << 64 | u128::from(self.style)).to_le_bytes()
    }

    /// The inverse of [`to_bytes`](Self::to_bytes).
    #[inline]
    pub const fn from_bytes(bytes: [u8; 16]) -> Self {
        let both = u128::from_le_bytes(bytes);
        Options { style: both as u64, sizes: (both >> 64) as u64 }
    }

    #[inline]
    fn byte(self, shift: u32) -> Option<u8> {
        Some((self.style >> shift) as u8).filter(|&byte| byte != 0)
    }
}

/// Writes a spec that parses to the same.
impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ascii = |byte: Option<u8>| {
            fmt::from_fn(move |f| byte.map_or(Ok(()), |byte| f.write_char(byte.into())))
        };
        let flag = |is_set: bool, byte| ascii(is_set.then_some(byte));
        if self.has_align() {
            let fill = char::from_u32(self.fill()).unwrap_or(char::REPLACEMENT_CHARACTER);
            write!(f, "{fill}{}", char::from(b"><^="[self.number_align() as usize]))?;
        }
        write!(
            f,
            "{}{}{}",
            ascii(self.sign()),
            flag(self.no_negative_zero(), b'z'),
            flag(self.alternate(), b'#')
        )?;
        flag(!self.has_align() && self.pads_with_digits(), b'0').fmt(f)?;
        if self.width() > 0 {
            write!(f, "{}", self.width())?;
        }
        let has_point = self.precision().is_some() || self.fraction_separator().is_some();
        write!(f, "{}{}", ascii(self.separator()), flag(has_point, b'.'))?;
        self.precision().map_or(Ok(()), |precision| write!(f, "{precision}"))?;
        write!(f, "{}{}", ascii(self.fraction_separator()), flag(self.code() >= b' ', self.code()))
    }
}

/// What the parser builds a spec with. Each part is set once at most, and `settle` comes last.
impl Options {
    #[inline]
    pub(crate) fn set_fill(&mut self, fill: u32) {
        self.style &= !(FILL_MASK << FILL_SHIFT);
        self.style |= (u64::from(fill) & FILL_MASK) << FILL_SHIFT;
    }

    #[inline]
    pub(crate) fn set_align(&mut self, align: Align, explicit: bool) {
        self.style |= (align as u64) << ALIGN_SHIFT | if explicit { EXPLICIT_ALIGN } else { 0 };
    }

    #[inline]
    pub(crate) fn set_sign(&mut self, sign: u8) {
        self.style |= u64::from(sign) << SIGN_SHIFT;
    }

    #[inline]
    pub(crate) fn set_no_negative_zero(&mut self) {
        self.style |= NO_NEGATIVE_ZERO;
    }

    #[inline]
    pub(crate) fn set_alternate(&mut self) {
        self.style |= ALTERNATE;
    }

    #[inline]
    pub(crate) fn set_width(&mut self, width: u64) {
        self.sizes = self.sizes & !0xffff_ffff | width.min(u32::MAX.into());
    }

    #[inline]
    pub(crate) fn set_separator(&mut self, separator: u8) {
        self.style |= u64::from(separator) << SEPARATOR_SHIFT;
    }

    #[inline]
    pub(crate) fn set_fraction_separator(&mut self, separator: u8) {
        self.style |= u64::from(separator) << FRACTION_SEPARATOR_SHIFT;
    }

    /// Works out the derived flag.
    #[inline]
    pub(crate) fn settle(mut self) -> Self {
        let long = self.width() > MAX_SHORT_WIDTH
            || self.fill() > 0x7f
            || self.fraction_separator().is_some()
            || (self.separator().is_some() && self.pads_with_digits());
        self.style = self.style & !LONG | if long { LONG } else { 0 };
        self
    }
}
