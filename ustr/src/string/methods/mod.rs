//! The methods that the view and the owned string share.
//!
//! Each has Python's name and required arguments. A suffix adds an optional one: `_in` for `start`
//! and `end`, `_n` for a number, `_with` for a fill, `_chars` for what to strip, and `_any` for a
//! tuple. Where Python can raise, the method panics, and `try_` before its fullest form returns the error.

/// Defines each method on `UStr`, and on `UString` as a call to that.
///
/// `'a` is the life of the text: the view's own, or the borrow of the owned string.
macro_rules! shared_methods {
    ($(
        $(#[$attribute:meta])*
        pub fn $name:ident($this:ident $(, $arg:ident: $type:ty)*) -> $result:ty $body:block
    )*) => {
        impl<'a> UStr<'a> {$(
            $(#[$attribute])*
            pub fn $name(&self $(, $arg: $type)*) -> $result {
                let $this = *self;
                $body
            }
        )*}

        #[allow(clippy::needless_lifetimes)]
        impl UString {$(
            #[doc = concat!("See [`UStr::", stringify!($name), "`].")]
            #[inline]
            #[track_caller]
            pub fn $name<'a>(&'a self $(, $arg: $type)*) -> $result {
                self.as_ustr().$name($($arg),*)
            }
        )*}
    };
}

/// A needle as raw text, in the units of `s`. It lasts to the end of the statement.
macro_rules! operand {
    ($s:expr, $argument:expr) => {
        Fixed::needle($argument.text(), $s, &mut Slot::default())
    };
}

mod build;
mod case;
mod predicates;
mod search;
mod sequence;
mod split;
mod strip;
