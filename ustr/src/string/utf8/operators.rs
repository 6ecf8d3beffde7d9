//! `+` and `*`. They give a [`Utf8String`], so that a chain of them keeps Python's meaning.

use core::ops::{Add, AddAssign, MulAssign};

use super::{Utf8Str, Utf8String};
use crate::error::or_raise;
use crate::string::operators::mul;
use crate::string::{Position, StrLike};

/// Panics on a lone surrogate.
impl<T: StrLike> AddAssign<T> for Utf8String {
    #[track_caller]
    fn add_assign(&mut self, text: T) {
        self.push_str(text);
    }
}

/// Panics on a lone surrogate.
impl<T: StrLike> Add<T> for Utf8String {
    type Output = Utf8String;

    #[track_caller]
    fn add(mut self, text: T) -> Utf8String {
        self += text;
        self
    }
}

#[track_caller]
fn concatenate(left: &str, right: impl StrLike) -> Utf8String {
    let mut sum = Utf8String::new();
    or_raise(sum.try_reserve(left.len() + right.text().size()));
    sum + left + right
}

macro_rules! add {
    ($($left:ty),*) => {$(
        /// Panics on a lone surrogate.
        impl<T: StrLike> Add<T> for $left {
            type Output = Utf8String;

            #[track_caller]
            fn add(self, text: T) -> Utf8String {
                concatenate(self.as_str(), text)
            }
        }
    )*};
}
add!(Utf8Str<'_>, &Utf8Str<'_>, &Utf8String);

impl<N: Position> MulAssign<N> for Utf8String {
    #[track_caller]
    fn mul_assign(&mut self, times: N) {
        *self = &*self * times;
    }
}

macro_rules! add_to_str {
    ($($text:ty),*) => {$(
        impl Add<$text> for &str {
            type Output = Utf8String;

            #[track_caller]
            fn add(self, text: $text) -> Utf8String {
                concatenate(self, text)
            }
        }
    )*};
}
add_to_str!(Utf8Str<'_>, &Utf8Str<'_>, Utf8String, &Utf8String);

mul!(Utf8String: Utf8Str<'_>, &Utf8Str<'_>, Utf8String, &Utf8String);
