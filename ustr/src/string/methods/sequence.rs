//! Indexing, slicing, iterating and repeating.

use alloc::borrow::Cow;

use crate::Result;
use crate::error::or_raise;
use crate::string::algorithms::stepped;
use crate::string::position::{resolve_backward, resolve_repeats};
use crate::string::{
    CodePoint, CodePoints, Key, Position, SliceRange, Text, UStr, UString, resolve_index,
    resolve_slice, surrogate_error, with_units,
};

shared_methods! {
    /// Whether there are no code points.
    #[inline]
    pub fn is_empty(s) -> bool {
        s.len() == 0
    }

    /// `s[position]`, or `None` where Python raises `IndexError`.
    ///
    /// ```
    /// let s = ustr::UString::from("añb");
    /// assert_eq!(s.get(1).unwrap(), 'ñ');
    /// assert_eq!(s.get(-1).unwrap(), 'b');
    /// assert_eq!(s.get(3), None);
    /// ```
    #[inline]
    pub fn get(s, position: impl Position) -> Option<CodePoint> {
        let at = resolve_index(position, s.len())?;
        Some(with_units!(s, |units| CodePoint::from_unit(units[at])))
    }

    /// `s[start:end]` as a view. Bounds are clamped, so it never fails.
    ///
    /// ```
    /// let s = ustr::UString::from("[año]");
    /// assert_eq!(s.slice(1..4), "año");
    /// assert_eq!(s.slice((1, -1)), "año");
    /// assert_eq!(s.slice(-2..99), "o]");
    /// ```
    #[inline]
    pub fn slice(s, range: impl SliceRange) -> UStr<'a> {
        s.part(resolve_slice(range, s.len()))
    }

    /// `s[start:end:step]`. With a negative step the start is the higher bound, so write a pair.
    ///
    /// # Panics
    ///
    /// If the step is zero.
    ///
    /// ```
    /// let s = ustr::UString::from("añejo");
    /// assert_eq!(s.slice_step(.., -1), "ojeña");
    /// assert_eq!(s.slice_step((3, 0), -2), "jñ");
    /// ```
    #[track_caller]
    pub fn slice_step(s, range: impl SliceRange, step: impl Position) -> UString {
        or_raise(s.try_slice_step(range, step))
    }

    /// `s[start:end:step]`.
    ///
    /// # Errors
    ///
    /// `ValueError` if the step is zero.
    pub fn try_slice_step(s, range: impl SliceRange, step: impl Position) -> Result<UString> {
        let step = step.saturate();
        let range = if step < 0 { resolve_backward(range, s.len()) } else { resolve_slice(range, s.len()) };
        stepped(s.part(range), step)
    }

    /// The code points, from either end.
    #[inline]
    pub fn iter(s) -> CodePoints<'a> {
        s.into_iter()
    }

    /// What finds this text among the [`UString`] keys of a map or a set.
    #[inline]
    pub fn key(s) -> Key<'a> {
        Key::new(s)
    }

    /// The text as UTF-8. ASCII storage is borrowed.
    ///
    /// # Errors
    ///
    /// `UnicodeEncodeError` if there is a lone surrogate.
    pub fn to_utf8(s) -> Result<Cow<'a, str>> {
        Text::Flexible(s).to_utf8().ok_or_else(|| surrogate_error(s))
    }

    /// `s * times`. A negative count gives the empty string.
    ///
    /// # Panics
    ///
    /// If the result is too large to allocate; see [`try_repeat`](Self::try_repeat).
    #[track_caller]
    pub fn repeat(s, times: impl Position) -> UString {
        or_raise(s.try_repeat(times))
    }

    /// `s * times`.
    ///
    /// # Errors
    ///
    /// `OverflowError` or `MemoryError` if the result is too large to allocate.
    pub fn try_repeat(s, times: impl Position) -> Result<UString> {
        let (mut repeated, times) = (UString::new(), resolve_repeats(times, s.len())?);
        if times > 0 {
            repeated.0.reserve(s.len().saturating_mul(times), s.narrowest_kind())?;
            repeated.0.push_ustr(s)?;
            repeated.0.repeat(times)?;
        }
        Ok(repeated)
    }
}
