//! Padding, replacing, joining and translating.

use crate::error::or_raise;
use crate::string::Text;
use crate::string::algorithms::join::join;
use crate::string::algorithms::pad::{Place, expand_tabs, pad};
use crate::string::algorithms::replace::replace;
use crate::string::algorithms::{Made, translate};
use crate::string::position::{resolve_limit, resolve_width};
use crate::{
    CodePoint, Position, Result, StrLike, Translation, UStr, UString, Utf8Str, Utf8String,
};

shared_methods! { all:
    /// The text in the middle of `width` code points, padded with spaces.
    ///
    /// # Panics
    ///
    /// If the result is too large to allocate.
    pub fn center(s, width: impl Position) -> New {
        s.center_with(width, space!())
    }

    /// `s.center(width, fill)`
    ///
    /// # Panics
    ///
    /// If the result is too large to allocate.
    ///
    /// ```
    /// let s = ustr::UString::from("añ");
    /// assert_eq!(s.center_with(5, '*'), "**añ*");
    /// ```
    pub fn center_with(s, width: impl Position, fill: impl Into<Unit>) -> New {
        or_raise(s.try_center_with(width, fill))
    }

    /// `s.center(width, fill)`
    ///
    /// # Errors
    ///
    /// `OverflowError` if the width is beyond an `isize`, and `MemoryError` if the result is too large to allocate.
    pub fn try_center_with(s, width: impl Position, fill: impl Into<Unit>) -> Result<New> {
        New::make(|out| pad::<C>(out, s.raw(), resolve_width(width)?, || s.len(), CodePoint::from_unit(fill.into()), Place::Center))
    }

    /// The text on the left of `width` code points, padded with spaces.
    ///
    /// # Panics
    ///
    /// If the result is too large to allocate.
    pub fn ljust(s, width: impl Position) -> New {
        s.ljust_with(width, space!())
    }

    /// `s.ljust(width, fill)`
    ///
    /// # Panics
    ///
    /// If the result is too large to allocate.
    ///
    /// ```
    /// let s = ustr::UString::from("añ");
    /// assert_eq!(s.ljust_with(5, '*'), "añ***");
    /// ```
    pub fn ljust_with(s, width: impl Position, fill: impl Into<Unit>) -> New {
        or_raise(s.try_ljust_with(width, fill))
    }

    /// `s.ljust(width, fill)`
    ///
    /// # Errors
    ///
    /// As for [`try_center_with`](Self::try_center_with).
    pub fn try_ljust_with(s, width: impl Position, fill: impl Into<Unit>) -> Result<New> {
        New::make(|out| pad::<C>(out, s.raw(), resolve_width(width)?, || s.len(), CodePoint::from_unit(fill.into()), Place::Left))
    }

    /// The text on the right of `width` code points, padded with spaces.
    ///
    /// # Panics
    ///
    /// If the result is too large to allocate.
    pub fn rjust(s, width: impl Position) -> New {
        s.rjust_with(width, space!())
    }

    /// `s.rjust(width, fill)`
    ///
    /// # Panics
    ///
    /// If the result is too large to allocate.
    ///
    /// ```
    /// let s = ustr::UString::from("añ");
    /// assert_eq!(s.rjust_with(5, '*'), "***añ");
    /// ```
    pub fn rjust_with(s, width: impl Position, fill: impl Into<Unit>) -> New {
        or_raise(s.try_rjust_with(width, fill))
    }

    /// `s.rjust(width, fill)`
    ///
    /// # Errors
    ///
    /// As for [`try_center_with`](Self::try_center_with).
    pub fn try_rjust_with(s, width: impl Position, fill: impl Into<Unit>) -> Result<New> {
        New::make(|out| pad::<C>(out, s.raw(), resolve_width(width)?, || s.len(), CodePoint::from_unit(fill.into()), Place::Right))
    }

    /// Padded to `width` with zeros, which go after a sign.
    ///
    /// # Panics
    ///
    /// If the result is too large to allocate.
    ///
    /// ```
    /// let s = ustr::UString::from("-42");
    /// assert_eq!(s.zfill(5), "-0042");
    /// ```
    pub fn zfill(s, width: impl Position) -> New {
        or_raise(s.try_zfill(width))
    }

    /// `s.zfill(width)`
    ///
    /// # Errors
    ///
    /// As for [`try_center_with`](Self::try_center_with).
    pub fn try_zfill(s, width: impl Position) -> Result<New> {
        New::make(|out| pad::<C>(out, s.raw(), resolve_width(width)?, || s.len(), '0'.into(), Place::AfterSign))
    }

    /// With each tab as the spaces up to the next multiple of eight columns.
    ///
    /// # Panics
    ///
    /// If the result is too large to allocate.
    pub fn expandtabs(s) -> New {
        s.expandtabs_n(8)
    }

    /// `s.expandtabs(tabsize)`
    ///
    /// # Panics
    ///
    /// If the result is too large to allocate.
    ///
    /// ```
    /// let s = ustr::UString::from("a\tb");
    /// assert_eq!(s.expandtabs_n(4), "a   b");
    /// ```
    pub fn expandtabs_n(s, tabsize: impl Position) -> New {
        or_raise(s.try_expandtabs_n(tabsize))
    }

    /// `s.expandtabs(tabsize)`
    ///
    /// # Errors
    ///
    /// `OverflowError` if the size is beyond an `i32`, and `MemoryError` if the result is too large to allocate.
    pub fn try_expandtabs_n(s, tabsize: impl Position) -> Result<New> {
        New::make(|out| expand_tabs::<C>(out, s.raw(), tabsize.widen()))
    }

    /// With `new` in the place of each `old`.
    ///
    /// # Panics
    ///
    /// If the result is too large to allocate.
    ///
    /// ```
    /// let s = ustr::UString::from("a-b-c");
    /// assert_eq!(s.replace('-', " → "), "a → b → c");
    /// ```
    pub fn replace(s, old: operand!(), new: operand!()) -> New {
        s.replace_n(old, new, -1)
    }

    /// `s.replace(old, new, count)`. A negative count is no limit.
    ///
    /// # Panics
    ///
    /// If the result is too large to allocate.
    #[inline(always)]
    pub fn replace_n(s, old: operand!(), new: operand!(), count: impl Position) -> New {
        or_raise(s.try_replace_n(old, new, count))
    }

    /// `s.replace(old, new, count)`
    ///
    /// # Errors
    ///
    /// `MemoryError` if the result is too large to allocate.
    #[inline(always)]
    pub fn try_replace_n(s, old: operand!(), new: operand!(), count: impl Position) -> Result<New> {
        let (raw, old, new) = (s.raw(), Like::text(&old), Like::text(&new));
        replace::<C, New>(raw, old, new, resolve_limit(count))
    }

    /// The pieces with this text between them.
    ///
    /// # Panics
    ///
    /// If the result is too large to allocate.
    ///
    /// ```
    /// let s = ustr::UString::from(", ");
    /// assert_eq!(s.join(["a", "é"]), "a, é");
    /// ```
    pub fn join(s, pieces: operands!()) -> New {
        or_raise(s.try_join(pieces))
    }

    /// `s.join(pieces)`
    ///
    /// # Errors
    ///
    /// `MemoryError` if the result is too large to allocate.
    #[inline(always)]
    pub fn try_join(s, pieces: operands!()) -> Result<New> {
        New::make(#[inline(always)] |out| join::<C, _>(out, Like::text(&s), pieces.into_iter(), Like::text))
    }
}

shared_methods! { text:
    /// With each code point changed as the table says.
    ///
    /// # Panics
    ///
    /// If the result is too large to allocate.
    ///
    /// ```
    /// let s = ustr::UString::from("a-b!");
    /// assert_eq!(s.translate(&ustr::UStr::maketrans_deleting("ab", "αβ", "!")), "α-β");
    /// ```
    pub fn translate(s, table: &Translation) -> New {
        or_raise(s.try_translate(table))
    }

    /// `s.translate(table)`
    ///
    /// # Errors
    ///
    /// `MemoryError` if the result is too large to allocate.
    pub fn try_translate(s, table: &Translation) -> Result<New> {
        New::make(|out| translate::<C>(out, s.raw(), table))
    }
}

macro_rules! table_makers {
    ($($type:ty),*) => {$(
        impl $type {
            /// The table that turns each code point of `from` into the one of `to` at its position.
            ///
            /// # Panics
            ///
            /// If their lengths differ.
            #[track_caller]
            pub fn maketrans(from: impl StrLike, to: impl StrLike) -> Translation {
                Self::maketrans_deleting(from, to, "")
            }

            /// `str.maketrans(from, to, deleted)`
            ///
            /// # Panics
            ///
            /// If the lengths of the first two differ.
            #[track_caller]
            pub fn maketrans_deleting(from: impl StrLike, to: impl StrLike, deleted: impl StrLike) -> Translation {
                or_raise(Self::try_maketrans_deleting(from, to, deleted))
            }

            /// `str.maketrans(from, to, deleted)`
            ///
            /// # Errors
            ///
            /// `ValueError` if the lengths of the first two differ.
            pub fn try_maketrans_deleting(from: impl StrLike, to: impl StrLike, deleted: impl StrLike) -> Result<Translation> {
                let [from, to, deleted] = [from.text(), to.text(), deleted.text()].map(Text::to_ustring);
                Translation::of_strings(from.as_ustr(), to.as_ustr(), deleted.as_ustr())
            }
        }
    )*};
}
table_makers!(UStr<'_>, UString, Utf8Str<'_>, Utf8String);
