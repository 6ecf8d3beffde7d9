//! `+` and `*`.

use core::ops::{Add, AddAssign, MulAssign};

use super::algorithms::Made;
use super::position::resolve_repeats;
use super::{Position, Repr, StorageKind, StrLike, Text, UStr, UString};
use crate::error::or_raise;

impl<T: StrLike> AddAssign<T> for UString {
    #[track_caller]
    fn add_assign(&mut self, text: T) {
        self.push_str(text);
    }
}

impl<T: StrLike> Add<T> for UString {
    type Output = UString;

    #[track_caller]
    fn add(mut self, text: T) -> UString {
        self += text;
        self
    }
}

impl<T: StrLike> Add<T> for UStr<'_> {
    type Output = UString;

    #[track_caller]
    fn add(self, text: T) -> UString {
        concatenate(Text::Flexible(self), text.text())
    }
}

impl<T: StrLike> Add<T> for &UString {
    type Output = UString;

    #[track_caller]
    fn add(self, text: T) -> UString {
        self.as_ustr() + text
    }
}

macro_rules! add_to_str {
    ($($right:ty),*) => {$(
        impl Add<$right> for &str {
            type Output = UString;

            #[track_caller]
            fn add(self, text: $right) -> UString {
                concatenate(Text::Utf8(self), text.text())
            }
        }
    )*};
}
add_to_str!(UStr<'_>, UString, &UString);

#[inline(always)]
#[track_caller]
fn concatenate(left: Text<'_>, right: Text<'_>) -> UString {
    let (left, right) = (viewed(left), viewed(right));
    let ((left_len, left_kind), (right_len, right_kind)) = (size(left), size(right));
    let (len, kind) = (left_len + right_len, left_kind.max(right_kind));
    if let (Text::Flexible(left), Text::Flexible(right)) = (left, right)
        && left.kind().is_copied_to(kind)
        && right.kind().is_copied_to(kind)
    {
        return UString(or_raise(Repr::joined([left, right], len, kind)));
    }
    let mut sum = UString(or_raise(Repr::with_room(len, kind, 0)));
    for part in [left, right] {
        or_raise(match part {
            Text::Flexible(view) => sum.0.push_ustr(view),
            _ => sum.try_push(part),
        });
    }
    UString(sum.0.take())
}

/// ASCII as a view.
#[inline(always)]
fn viewed(text: Text<'_>) -> Text<'_> {
    match text {
        Text::Utf8(utf8) => UStr::from_ascii_bytes(utf8.as_bytes()).map_or(text, Text::Flexible),
        _ => text,
    }
}

/// UTF-8 is sized by its bytes, which is enough and needs no pass over them.
#[inline(always)]
fn size(text: Text<'_>) -> (usize, StorageKind) {
    match text {
        Text::Utf8(text) => (text.len(), StorageKind::Ascii),
        Text::Flexible(view) => (view.len(), view.sampled_kind()),
        Text::Single(code_point) => (1, StorageKind::holding(code_point.into())),
    }
}

impl<N: Position> MulAssign<N> for UString {
    #[track_caller]
    fn mul_assign(&mut self, times: N) {
        or_raise(
            resolve_repeats(times, self.len(), UString::too_long)
                .and_then(|times| self.0.repeat(0, times)),
        );
    }
}

/// `*` with the count on either side, for types that have a `repeat`.
macro_rules! mul {
    ($product:ty: $($repeated:ty),*) => {$(
        impl<N: $crate::Position> core::ops::Mul<N> for $repeated {
            type Output = $product;

            #[track_caller]
            fn mul(self, times: N) -> $product {
                self.repeat(times).into()
            }
        }

        mul!(@count_first $product, $repeated: i32 i64 isize u32 u64 usize);
    )*};
    (@count_first $product:ty, $repeated:ty: $($count:ty)*) => {$(
        impl core::ops::Mul<$repeated> for $count {
            type Output = $product;

            #[track_caller]
            fn mul(self, repeated: $repeated) -> $product {
                repeated * self
            }
        }
    )*};
}
pub(super) use mul;

mul!(UString: UStr<'_>, UString, &UString);
