//! Equality, order and hash. They are those of `str`, since UTF-8 sorts as its code points do.

use alloc::borrow::Cow;
use alloc::string::String;
use core::borrow::Borrow;
use core::cmp::Ordering;
use core::hash::{Hash, Hasher};

use super::{Utf8Str, Utf8String};
use crate::string::compare::comparisons;
use crate::string::{UStr, UString};

macro_rules! as_str_does {
    ($($type:ty),*) => {$(
        comparisons! {
            $type, Utf8Str<'_>: |a, b| a.as_str() == b.as_str(), a.as_str().cmp(b.as_str());
            $type, Utf8String: |a, b| a.as_str() == b.as_str(), a.as_str().cmp(b.as_str());
        }
        with_others!($type: |text| &text[..], str, &str, String, Cow<'_, str>);
        with_others!($type: |text| text, UStr<'_>, UString);

        impl Eq for $type {}

        impl Ord for $type {
            #[inline]
            fn cmp(&self, other: &Self) -> Ordering {
                self.as_str().cmp(other.as_str())
            }
        }

        impl Hash for $type {
            #[inline]
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.as_str().hash(state);
            }
        }

        impl Borrow<str> for $type {
            #[inline]
            fn borrow(&self) -> &str {
                self.as_str()
            }
        }
    )*};
}

/// `$operand` is what compares with a `str` already.
macro_rules! with_others {
    ($type:ty: |$other:ident| $operand:expr, $($others:ty),*) => {$(
        comparisons! {
            $type, $others: |a, $other| a.as_str() == $operand, a.as_str().partial_cmp($operand)?;
            $others, $type: |a, b| b == a, b.partial_cmp(a)?.reverse();
        }
    )*};
}
as_str_does!(Utf8Str<'_>, Utf8String);
