//! Python's positions: negative ones count from the end, and slices clamp.

use core::ops::{Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};

mod sealed {
    pub trait Position: Copy {
        /// The value, or the nearest `isize`. No length reaches either end.
        fn saturate(self) -> isize;
    }

    pub trait SliceRange {
        fn bounds(self) -> (isize, isize);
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
        }
    )*};
}
positions!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

/// The bounds of a slice: any range of [`Position`]s, or a pair of them.
///
/// The pair is for `s[1:-1]`, because Clippy refuses the range `1..-1`, and for
/// bounds of two types.
pub trait SliceRange: sealed::SliceRange {}

macro_rules! slice_ranges {
    ($([$($param:ident),*] $range:ty: |$it:pat_param| $bounds:expr;)*) => {$(
        impl<$($param: Position),*> SliceRange for $range {}

        impl<$($param: Position),*> sealed::SliceRange for $range {
            #[inline]
            fn bounds(self) -> (isize, isize) {
                let $it = self;
                $bounds
            }
        }
    )*};
}
slice_ranges! {
    [] RangeFull: |_| (0, isize::MAX);
    [P] Range<P>: |range| (range.start.saturate(), range.end.saturate());
    [P] RangeFrom<P>: |range| (range.start.saturate(), isize::MAX);
    [P] RangeTo<P>: |range| (0, range.end.saturate());
    [P] RangeInclusive<P>: |range| (range.start().saturate(), after(*range.end()));
    [P] RangeToInclusive<P>: |range| (0, after(range.end));
    [P, Q] (P, Q): |(start, end)| (start.saturate(), end.saturate());
}

#[inline]
fn after(last: impl Position) -> isize {
    match last.saturate() {
        -1 => isize::MAX,
        last => last.saturating_add(1),
    }
}

/// The offset that `sequence[position]` reads, if there is one.
#[inline]
pub(crate) fn resolve_index(position: impl Position, len: usize) -> Option<usize> {
    let position = position.saturate();
    let offset = if position < 0 { len.wrapping_add_signed(position) } else { position as usize };
    (offset < len).then_some(offset)
}

/// The offsets that `sequence[start:end]` covers.
#[inline]
pub(crate) fn resolve_slice(range: impl SliceRange, len: usize) -> Range<usize> {
    let clamp = |position: isize| match usize::try_from(position) {
        Ok(offset) => offset.min(len),
        Err(_) => len.saturating_add_signed(position),
    };
    let (start, end) = range.bounds();
    let start = clamp(start);
    start..clamp(end).max(start)
}

/// A count, with a negative one as zero.
#[inline]
pub(crate) fn resolve_count(count: impl Position) -> usize {
    count.saturate().max(0) as usize
}
