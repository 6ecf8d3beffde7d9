//! What the shared methods need of each type.

use crate::string::algorithms::Piece;
use crate::string::position::locate;
use crate::{ByteArray, ByteString, Bytes, UStr, UString, Utf8Str, Utf8String};

macro_rules! receivers {
    ($([$($life:tt)*] $type:ty: |$this:ident| -> $whole:ty $body:block)*) => {$(
        impl<$($life)*> $type {
            #[inline(always)]
            pub(super) fn whole(&self) -> $whole {
                let $this = self;
                $body
            }

            #[inline(always)]
            pub(super) fn raw(&self) -> UStr<'_> {
                self.whole().raw()
            }
        }
    )*};
}
receivers! {
    ['a] UStr<'a>: |view| -> UStr<'a> { *view }
    [] UString: |owned| -> UStr<'_> { owned.as_ustr() }
    ['a] Utf8Str<'a>: |view| -> &'a str { view.as_str() }
    [] Utf8String: |owned| -> &str { owned.as_str() }
    ['a] Bytes<'a>: |view| -> Bytes<'a> { *view }
    [] ByteString: |owned| -> Bytes<'_> { Bytes::new(owned) }
    [] ByteArray: |owned| -> Bytes<'_> { Bytes::new(owned) }
}

/// Where a position is an offset. The UTF-8 types have their own.
macro_rules! plain_positions {
    ($($type:ty),*) => {$(
        impl $type {
            #[inline(always)]
            pub(super) fn locate(&self, position: isize) -> Result<usize, usize> {
                locate(position, self.len())
            }

            #[inline(always)]
            pub(super) fn position_at(&self, offset: usize) -> usize {
                offset
            }
        }
    )*};
}
plain_positions!(UStr<'_>, UString, Bytes<'_>, ByteString, ByteArray);
