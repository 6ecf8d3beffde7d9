//! Python's positions: negative ones count from the end, and slices clamp.

use core::ops::{Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};
use core::range;

use crate::error::TOO_LARGE_AN_INDEX;
use crate::{Error, ErrorKind, Result};

mod sealed {
    pub trait Position: Copy {
        /// The value, or the nearest `isize`. No length reaches either end.
        fn saturate(self) -> isize;

        /// The value, or the nearest `i128`.
        fn widen(self) -> i128;
    }

    pub trait SliceRange: Sized {
        /// The start and the end, for a step of either sign.
        fn toward(self, is_backward: bool) -> (isize, isize);

        #[inline]
        fn bounds(self) -> (isize, isize) {
            self.toward(false)
        }
    }
}

/// An integer of any type, as a position or a count.
///
/// A negative position counts from the end, and a negative count is zero.
pub trait Position: sealed::Position {}

macro_rules! positions {
    ($($int:ty)*) => {$(
        impl Position for $int {}

        impl sealed::Position for $int {
            #[inline]
            fn saturate(self) -> isize {
                isize::try_from(self).unwrap_or(if self > 0 { isize::MAX } else { isize::MIN })
            }

            #[inline]
            fn widen(self) -> i128 {
                i128::try_from(self).unwrap_or(i128::MAX)
            }
        }
    )*};
}
positions!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

/// The bounds of a slice: any range of [`Position`]s, from `core::ops` or `core::range`, or a pair of them.
///
/// The pair is for `s[1:-1]`, because Clippy refuses the range `1..-1`, and for
/// bounds of two types.
pub trait SliceRange: sealed::SliceRange {}

macro_rules! slice_ranges {
    ($([$($param:ident),*] $range:ty: |$it:pat_param, $back:pat_param| $bounds:expr;)*) => {$(
        impl<$($param: Position),*> SliceRange for $range {}

        impl<$($param: Position),*> sealed::SliceRange for $range {
            #[inline]
            fn toward(self, is_backward: bool) -> (isize, isize) {
                let ($it, $back) = (self, is_backward);
                $bounds
            }
        }
    )*};
}
slice_ranges! {
    [] RangeFull: |_, back| (first(back), beyond(back));
    [P] Range<P>: |range, _| (range.start.saturate(), range.end.saturate());
    [P] RangeFrom<P>: |range, back| (range.start.saturate(), beyond(back));
    [P] RangeTo<P>: |range, back| (first(back), range.end.saturate());
    [P] RangeInclusive<P>: |range, back| (range.start().saturate(), after(*range.end(), back));
    [P] RangeToInclusive<P>: |range, back| (first(back), after(range.end, back));
    [P] range::Range<P>: |range, back| Range::from(range).toward(back);
    [P] range::RangeFrom<P>: |range, back| RangeFrom::from(range).toward(back);
    [P] range::RangeInclusive<P>: |range, back| RangeInclusive::from(range).toward(back);
    [P] range::RangeToInclusive<P>: |range, back| RangeToInclusive::from(range).toward(back);
    [P, Q] (P, Q): |(start, end), _| (start.saturate(), end.saturate());
}

#[inline]
fn first(is_backward: bool) -> isize {
    if is_backward { isize::MAX } else { 0 }
}

#[inline]
fn beyond(is_backward: bool) -> isize {
    if is_backward { isize::MIN } else { isize::MAX }
}

#[inline]
fn after(last: impl Position, is_backward: bool) -> isize {
    match (last.saturate(), is_backward) {
        (-1, false) | (0, true) => beyond(is_backward),
        (last, false) => last.saturating_add(1),
        (last, true) => last.saturating_sub(1),
    }
}

/// The offset that `sequence[position]` reads, if there is one.
#[inline]
pub(crate) fn resolve_index(position: impl Position, len: usize) -> Option<usize> {
    let position = position.saturate();
    let offset = if position < 0 { len.wrapping_add_signed(position) } else { position as usize };
    (offset < len).then_some(offset)
}

/// The offset of a position or of the end. One beyond either end gives that end as an error.
#[inline]
pub(crate) fn locate(position: isize, len: usize) -> Result<usize, usize> {
    match usize::try_from(position) {
        Ok(offset) => Some(offset).filter(|&offset| offset <= len).ok_or(len),
        Err(_) => len.checked_add_signed(position).ok_or(0),
    }
}

/// The offsets that `sequence[start:end]` covers.
#[inline]
pub(crate) fn resolve_slice(range: impl SliceRange, len: usize) -> Range<usize> {
    resolve_forward(range, |position| locate(position, len))
}

/// What [`locate`] is to a sequence with offsets of its own.
pub(crate) trait Locate: Fn(isize) -> Result<usize, usize> {
    #[inline(always)]
    fn clamped(&self, position: isize) -> usize {
        self(position).unwrap_or_else(|nearest| nearest)
    }
}

impl<F: Fn(isize) -> Result<usize, usize>> Locate for F {}

/// The offsets that a slice with a positive step runs through.
#[inline(always)]
pub(crate) fn resolve_forward(range: impl SliceRange, locate: impl Locate) -> Range<usize> {
    let (start, end) = range.bounds();
    let start = locate.clamped(start);
    start..locate.clamped(end).max(start)
}

/// A size, with a negative one as zero. Python refuses one beyond an `isize`, in either of two ways.
#[inline]
fn resolve_size(size: impl Position, refusal: &'static str) -> Result<usize> {
    match isize::try_from(size.widen()) {
        Ok(size) => Ok(size.max(0) as usize),
        Err(_) => Err(Error::new(ErrorKind::OverflowError, refusal)),
    }
}

#[inline]
pub(crate) fn resolve_width(width: impl Position) -> Result<usize> {
    resolve_size(width, "Python int too large to convert to C ssize_t")
}

/// How often to repeat a text of `len` code points.
#[inline]
pub(crate) fn resolve_repeats(
    times: impl Position,
    len: usize,
    too_long: fn() -> Error,
) -> Result<usize> {
    let times = resolve_size(times, TOO_LARGE_AN_INDEX)?;
    match len.checked_mul(times).is_some_and(|len| len <= isize::MAX as usize) {
        true => Ok(times),
        false => Err(too_long()),
    }
}

/// The offsets that `find` and its like look at. Unlike a slice, they can be none at all, not even empty.
#[inline(always)]
pub(crate) fn resolve_window(range: impl SliceRange, locate: impl Locate) -> Option<Range<usize>> {
    let (start, end) = range.bounds();
    let start = if start < 0 { locate.clamped(start) } else { locate(start).ok()? };
    Some(start..locate.clamped(end)).filter(|offsets| offsets.start <= offsets.end)
}

/// The offsets that a slice with a negative step runs through, from their end.
pub(crate) fn resolve_backward(range: impl SliceRange, locate: impl Locate) -> Range<usize> {
    let (start, end) = range.toward(true);
    let [start, end] = [start, end].map(|position| locate.clamped(after(position, false)));
    end.min(start)..start
}

#[cold]
pub(crate) fn zero_step() -> Error {
    Error::new(ErrorKind::ValueError, "slice step cannot be zero")
}

/// A `maxsplit` or a `count`, with a negative one as no limit.
#[inline]
pub(crate) fn resolve_limit(limit: impl Position) -> usize {
    usize::try_from(limit.saturate()).unwrap_or(usize::MAX)
}
