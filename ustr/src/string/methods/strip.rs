//! Trimming. Every result is a view.

use crate::kernels::class::{Class, Space};
use crate::string::algorithms::{Coding, Fixed, Slot, search, strip};
use crate::{StrLike, UStr, UString};

shared_methods! {
    /// Without the whitespace at both ends.
    ///
    /// ```
    /// let s = ustr::UString::from("\x1f a\u{3000}");
    /// assert_eq!(s.strip(), "a");
    /// ```
    #[inline]
    pub fn strip(s) -> UStr<'a> {
        s.lstrip().rstrip()
    }

    /// Without any of the code points of `chars` at both ends.
    ///
    /// ```
    /// let s = ustr::UString::from("«a».");
    /// assert_eq!(s.strip_chars(".«»"), "a");
    /// ```
    #[inline]
    pub fn strip_chars(s, chars: impl StrLike) -> UStr<'a> {
        strip::chars::<Fixed>(s, Fixed::encode(chars.text(), s, &mut Slot::default()), [true, true])
    }

    /// Without the whitespace at the start.
    #[inline]
    pub fn lstrip(s) -> UStr<'a> {
        strip::start::<Fixed>(s, Space::contains)
    }

    /// Without any of the code points of `chars` at the start.
    #[inline]
    pub fn lstrip_chars(s, chars: impl StrLike) -> UStr<'a> {
        strip::chars::<Fixed>(s, Fixed::encode(chars.text(), s, &mut Slot::default()), [true, false])
    }

    /// Without the whitespace at the end.
    #[inline]
    pub fn rstrip(s) -> UStr<'a> {
        strip::end::<Fixed>(s, Space::contains)
    }

    /// Without any of the code points of `chars` at the end.
    #[inline]
    pub fn rstrip_chars(s, chars: impl StrLike) -> UStr<'a> {
        strip::chars::<Fixed>(s, Fixed::encode(chars.text(), s, &mut Slot::default()), [false, true])
    }

    /// Without `prefix`, if it starts with that.
    #[inline]
    pub fn removeprefix(s, prefix: impl StrLike) -> UStr<'a> {
        search::without_prefix(s, operand!(s, prefix)).unwrap_or(s)
    }

    /// Without `suffix`, if it ends with that.
    #[inline]
    pub fn removesuffix(s, suffix: impl StrLike) -> UStr<'a> {
        search::without_suffix(s, operand!(s, suffix)).unwrap_or(s)
    }
}
