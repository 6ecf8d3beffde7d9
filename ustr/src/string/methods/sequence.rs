//! Indexing, slicing, iterating and repeating.

use alloc::borrow::Cow;

use crate::Result;
use crate::error::or_raise;
use crate::string::algorithms::sequence::{repeat, stepped};
use crate::string::algorithms::{Made, Piece};
use crate::string::position::{resolve_backward, resolve_forward, resolve_repeats};
use crate::string::{
    CodePoint, CodePoints, Key, Position, SliceRange, Text, resolve_index, surrogate_error,
    with_units,
};

shared_methods! { all:
    /// Whether there are no code points.
    pub fn is_empty(s) -> bool {
        s.whole().size() == 0
    }

    /// `s[start:end]` as a view. Bounds are clamped, so it never fails.
    ///
    /// ```
    /// let s = ustr::UString::from("[año]");
    /// assert_eq!(s.slice(1..4), "año");
    /// assert_eq!(s.slice((1, -1)), "año");
    /// assert_eq!(s.slice(-2..99), "o]");
    /// ```
    pub fn slice(s, range: impl SliceRange) -> Part<'a> {
        s.whole().part(resolve_forward(range, |position| s.locate(position)))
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
    pub fn slice_step(s, range: impl SliceRange, step: impl Position) -> New {
        or_raise(s.try_slice_step(range, step))
    }

    /// `s[start:end:step]`.
    ///
    /// # Errors
    ///
    /// `ValueError` if the step is zero.
    pub fn try_slice_step(s, range: impl SliceRange, step: impl Position) -> Result<New> {
        let (step, locate) = (step.saturate(), |position| s.locate(position));
        let offsets = if step < 0 { resolve_backward(range, locate) } else { resolve_forward(range, locate) };
        New::make(|out| stepped::<C>(out, s.whole().part(offsets).raw(), step))
    }

    /// `s * times`. A negative count gives the empty string.
    ///
    /// # Panics
    ///
    /// If the result is too large to allocate; see [`try_repeat`](Self::try_repeat).
    pub fn repeat(s, times: impl Position) -> New {
        or_raise(s.try_repeat(times))
    }

    /// `s * times`.
    ///
    /// # Errors
    ///
    /// `OverflowError` or `MemoryError` if the result is too large to allocate.
    pub fn try_repeat(s, times: impl Position) -> Result<New> {
        // UTF-8 is counted only if its bytes would be too many.
        let resolve = |len| resolve_repeats(times, len, New::too_long);
        let times = resolve(s.raw().len()).or_else(|_| resolve(s.len()))?;
        New::make(|out| repeat::<C>(out, s.raw(), times))
    }
}

shared_methods! { flexible:
    /// `s[position]`, or `None` where Python raises `IndexError`.
    ///
    /// ```
    /// let s = ustr::UString::from("añb");
    /// assert_eq!(s.get(1).unwrap(), 'ñ');
    /// assert_eq!(s.get(-1).unwrap(), 'b');
    /// assert_eq!(s.get(3), None);
    /// ```
    pub fn get(s, position: impl Position) -> Option<CodePoint> {
        let at = resolve_index(position, s.len())?;
        Some(with_units!(s.whole(), |units| CodePoint::from_unit(units[at])))
    }

    /// The code points, from either end.
    pub fn iter(s) -> CodePoints<'a> {
        s.whole().into_iter()
    }

    /// What finds this text among the [`UString`](crate::UString) keys of a map or a set.
    pub fn key(s) -> Key<'a> {
        Key::new(s.whole())
    }

    /// The text as UTF-8. ASCII storage is borrowed.
    ///
    /// # Errors
    ///
    /// `UnicodeEncodeError` if there is a lone surrogate.
    pub fn to_utf8(s) -> Result<Cow<'a, str>> {
        Text::Flexible(s.whole()).to_utf8().ok_or_else(|| surrogate_error(s.whole()))
    }
}
