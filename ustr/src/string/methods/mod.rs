//! The methods that the string types share.
//!
//! Each has Python's name and required arguments. A suffix adds an optional one: `_in` for `start`
//! and `end`, `_n` for a number, `_with` for a fill, `_chars` for what to strip, and `_any` for a
//! tuple. Where Python can raise, the method panics, and `try_` before its fullest form returns the error.

/// Defines each method on `all` the types, on those for `text`, or on the `flexible` ones.
///
/// A definition sees its type through these names:
///
/// | Name | Is |
/// |---|---|
/// | `'a` | The life of the text: a view's own, or the borrow of an owned string |
/// | `C`, `Like` | Its coding, and the trait of its arguments |
/// | `Part<'a>`, `New`, `Unit` | A piece of it, new text, and one item |
/// | `space!()` | The default fill |
/// | `operand!()`, `operands!()` | The type of a text argument, and of several |
macro_rules! shared_methods {
    (flexible: $($methods:tt)*) => {
        shared_methods!(@types [$($methods)*] Flexible, StrLike, $crate::UStr<'a>, $crate::CodePoint, ' ':
            documented $crate::UStr<'a> => $crate::UString,
            owned $crate::UString => $crate::UString);
    };
    (text: $($methods:tt)*) => {
        shared_methods!(flexible: $($methods)*);
        shared_methods!(@types [$($methods)*] Utf8, StrLike, &'a str, char, ' ':
            view $crate::Utf8Str<'a> => alloc::string::String,
            owned $crate::Utf8String => alloc::string::String);
    };
    (all: $($methods:tt)*) => {
        shared_methods!(text: $($methods)*);
        shared_methods!(@types [$($methods)*] Octets, BytesLike, $crate::Bytes<'a>, u8, b' ':
            view $crate::Bytes<'a> => $crate::ByteString,
            owned $crate::ByteString => $crate::ByteString,
            owned $crate::ByteArray => $crate::ByteArray);
    };
    (@types $methods:tt $coding:ident, $like:ident, $part:ty, $unit:ty, $space:literal: $($role:ident $type:ty => $new:ty),*) => {$(
        #[allow(dead_code, unused_imports, unused_macros, clippy::needless_lifetimes, clippy::useless_conversion)]
        const _: () = {
            use $crate::$like as Like;
            type C = $crate::string::algorithms::$coding;
            type Part<'a> = $part;
            type New = $new;
            type Unit = $unit;
            macro_rules! space { () => { $space } }
            macro_rules! operand { () => { impl $crate::$like } }
            macro_rules! operands { () => { impl IntoIterator<Item: $crate::$like> } }

            define!($role $type $methods);
        };
    )*};
}

/// Defines methods on one type. `UStr` has their documentation, and the others point there.
macro_rules! define {
    ($role:ident $type:ty [$(
        $(#[doc = $doc:literal])*
        $(#[inline($inline:ident)])?
        pub fn $name:ident($this:ident $(, $arg:ident: $arg_type:ty)*) -> $result:ty $body:block
    )*]) => {
        define!(@impl $role $type {$(
            define!(@$role $name [$(#[doc = $doc])*] [$($inline)?] ($this $(, $arg: $arg_type)*) -> $result, $body);
        )*});
    };
    (@impl owned $type:ty { $($methods:tt)* }) => { impl $type { $($methods)* } };
    (@impl $view:ident $type:ty { $($methods:tt)* }) => { impl<'a> $type { $($methods)* } };
    (@documented $($rest:tt)*) => { define!(@method [] $($rest)*); };
    (@view $name:ident $docs:tt $($rest:tt)*) => { define!(@pointer [] $name $($rest)*); };
    (@owned $name:ident $docs:tt $($rest:tt)*) => { define!(@pointer ['a] $name $($rest)*); };
    (@pointer $borrow:tt $name:ident $($rest:tt)*) => {
        define!(@method $borrow $name [
            #[doc = concat!("See [`UStr::", stringify!($name), "`](crate::UStr::", stringify!($name), ").")]
        ] $($rest)*);
    };
    (@method [$($borrow:lifetime)?] $name:ident [$($docs:tt)*] [$($inline:ident)?]
        ($this:ident $($args:tt)*) -> $result:ty, $body:block
    ) => {
        $($docs)*
        #[inline $(($inline))?]
        #[track_caller]
        pub fn $name<$($borrow)?>(&$($borrow)? self $($args)*) -> $result {
            let $this = self;
            $body
        }
    };
}

/// An argument as a needle for `s`. It lasts to the end of the statement.
macro_rules! needle {
    ($s:expr, $argument:expr) => {
        C::needle(Like::text(&$argument), $s.raw(), &mut Slot::default())
    };
}

mod build;
mod case;
mod predicates;
mod receiver;
mod search;
mod sequence;
mod split;
mod strip;
