//! Numbers, strings and `Option`.

use alloc::string::String;
use core::borrow::Borrow;
use core::num::{NonZero, Saturating, Wrapping};

use crate::format::scalar::Scalar;
use crate::format::subscript::Map;
use crate::format::{PyFormat, kind};
use crate::{CodePoint, UStr, UString, Utf8Str, Utf8String};

macro_rules! scalar {
    ($type:ty: $kind:ident, |$value:ident| $scalar:expr $(, $($more:tt)*)?) => {
        #[diagnostic::do_not_recommend]
        impl PyFormat for $type {
            type Kind = kind::$kind;

            #[inline]
            fn scalar(&self) -> Option<Scalar<'_>> {
                let $value = self;
                Some($scalar)
            }

            $($($more)*)?
        }
    };
}

/// Searches a map by hash or by order, for a type that `$own` can make from the key.
macro_rules! find_by {
    (|$key:ident| $own:expr) => {
        fn find_as_key<'m, M: Map>(map: &'m M, $key: Scalar<'_>) -> Option<&'m M::Value>
        where
            M::Key: Borrow<Self>,
        {
            map.find::<Self>($own)
        }
    };
}

/// Makes a slice of `u8` a buffer.
macro_rules! buffer {
    (u8) => {
        #[inline]
        fn as_buffer(items: &[u8]) -> Option<&[u8]> {
            Some(items)
        }

        fn find_as_buffer<'m, M: Map>(map: &'m M, key: Scalar<'_>) -> Option<&'m M::Value>
        where
            M::Key: Borrow<[u8]>,
        {
            map.find::<[u8]>(key.as_bytes()?)
        }
    };
    ($other:ident) => {};
}

/// Searches a map whose keys lend a `str`, which needs no copy of the key.
macro_rules! find_as_str {
    () => {
        fn find_in<'m, M: Map<Key = Self>>(map: &'m M, key: Scalar<'_>) -> Option<&'m M::Value> {
            str::find_as_key(map, key)
        }
    };
}

macro_rules! ints {
    ($($($int:ident)*: |$value:ident| $scalar:expr;)*) => {$($(
        scalar!($int: Int, |value| { let $value = *value; $scalar }, find_by!(|key| &key.to_int()?); buffer!($int););
        scalar!(NonZero<$int>: Int, |value| { let $value = value.get(); $scalar });
        scalar!(Wrapping<$int>: Int, |value| { let $value = value.0; $scalar });
        scalar!(Saturating<$int>: Int, |value| { let $value = value.0; $scalar });
    )*)*};
}
ints! {
    i8 i16 i32: |value| Scalar::Signed(value.into());
    i64: |value| Scalar::Signed(value);
    isize: |value| Scalar::Signed(value as i64);
    u8 u16 u32: |value| Scalar::Unsigned(value.into());
    u64: |value| Scalar::Unsigned(value);
    usize: |value| Scalar::Unsigned(value as u64);
    i128: |value| Scalar::wide(value < 0, value.unsigned_abs());
    u128: |value| Scalar::wide(false, value);
}

scalar!(bool: Bool, |value| Scalar::Bool(*value));
scalar!(f64: Float, |value| Scalar::Double(*value));
scalar!(f32: Float, |value| Scalar::Single(*value));
scalar!(CodePoint: Str, |value| Scalar::Character(*value));
scalar!(UStr<'_>: Str, |value| Scalar::Flexible(*value));
scalar!(char: Str, |value| Scalar::Character((*value).into()),
    find_by!(|key| &key.as_text()?.to_utf8()?.parse().ok()?);
);
scalar!(str: Str, |value| Scalar::Utf8(value), find_by!(|key| &key.as_text()?.to_utf8()?););
scalar!(UString: Str, |value| Scalar::Flexible(value.as_ustr()),
    find_by!(|key| &key.as_text()?.to_ustring());
);
scalar!(String: Str, |value| Scalar::Utf8(value),
    find_by!(|key| &key.as_text()?.to_utf8()?.into_owned());
    find_as_str!();
);
scalar!(Utf8Str<'_>: Str, |value| Scalar::Utf8(value.as_str()), find_as_str!(););
scalar!(Utf8String: Str, |value| Scalar::Utf8(value.as_str()),
    find_by!(|key| &key.as_text()?.to_utf8()?.into_owned().into());
    find_as_str!();
);

/// The value, or `None`.
#[diagnostic::do_not_recommend]
impl<T: PyFormat> PyFormat for Option<T> {
    type Kind = T::Kind;

    crate::__forward_methods!(|option, call| match option {
        Some(value) => call!(value),
        None => call!(&NoneType),
    });
}

struct NoneType;
scalar!(NoneType: Object, |_none| Scalar::None);
