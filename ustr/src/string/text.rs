use alloc::borrow::{Cow, ToOwned};
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::string::String;

use super::{CodePoint, Repr, SliceRange, UStr, UString, resolve_slice, with_units};
use crate::kernels::{decode, encode};

/// Borrowed text in whichever form it is stored.
#[derive(Clone, Copy)]
pub enum Text<'a> {
    Utf8(&'a str),
    Flexible(UStr<'a>),
    Single(CodePoint),
}

/// Anything that is a `str` to Python: `&str`, `String`, `char`, [`UStr`],
/// [`UString`], [`Utf8Str`](crate::Utf8Str), [`Utf8String`](crate::Utf8String),
/// [`CodePoint`], and references and smart pointers to them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a string",
    label = "expected `&str`, `String`, `char`, `UStr` or `UString`"
)]
pub trait StrLike {
    #[doc(hidden)]
    fn text(&self) -> Text<'_>;
}

macro_rules! str_likes {
    ($([$($params:tt)*] $type:ty: |$this:ident| $text:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($params)*> StrLike for $type {
            #[inline]
            fn text(&self) -> Text<'_> {
                let $this = self;
                $text
            }
        }
    )*};
}
str_likes! {
    [] str: |text| Text::Utf8(text);
    [] String: |text| Text::Utf8(text);
    [] UStr<'_>: |view| Text::Flexible(*view);
    [] UString: |owned| Text::Flexible(owned.as_ustr());
    [] super::Utf8Str<'_>: |text| Text::Utf8(text.as_str());
    [] super::Utf8String: |text| Text::Utf8(text.as_str());
    [] char: |c| Text::Single((*c).into());
    [] CodePoint: |code_point| Text::Single(*code_point);
    [T: StrLike + ?Sized] &T: |inner| T::text(inner);
    [T: StrLike + ?Sized] &mut T: |inner| T::text(inner);
    [T: StrLike + ?Sized] Box<T>: |inner| T::text(inner);
    [T: StrLike + ?Sized] Rc<T>: |inner| T::text(inner);
    [T: StrLike + ToOwned + ?Sized] Cow<'_, T>: |inner| T::text(inner);
}
#[cfg(target_has_atomic = "ptr")]
str_likes! {
    [T: StrLike + ?Sized] alloc::sync::Arc<T>: |inner| T::text(inner);
}

/// Any buffer, as an argument of a method of [`Bytes`](crate::Bytes): whatever is `AsRef<[u8]>`.
#[diagnostic::on_unimplemented(
    message = "a bytes-like object is required, not `{Self}`",
    label = "expected `&[u8]`, `Vec<u8>`, an array or `Bytes`",
    note = "write one byte as `b\"x\"` or `[byte]`"
)]
pub trait BytesLike {
    #[doc(hidden)]
    fn text(&self) -> Text<'_>;
}

#[diagnostic::do_not_recommend]
impl<T: AsRef<[u8]> + ?Sized> BytesLike for T {
    #[inline]
    fn text(&self) -> Text<'_> {
        Text::Flexible(UStr::from_latin1(self.as_ref()))
    }
}

impl<'a> Text<'a> {
    /// The text in place, if it is stored as UTF-8 or as ASCII.
    #[inline]
    pub(crate) fn as_str(self) -> Option<&'a str> {
        match self {
            Text::Utf8(text) => Some(text),
            Text::Flexible(view) => view.as_ascii(),
            Text::Single(_) => None,
        }
    }

    /// The number of code points.
    #[inline]
    pub(crate) fn len(self) -> usize {
        match self {
            Text::Utf8(text) => decode::count(text.as_bytes()),
            Text::Flexible(view) => view.len(),
            Text::Single(_) => 1,
        }
    }

    /// The number of units that it is stored in.
    #[inline]
    pub(crate) fn size(self) -> usize {
        match self {
            Text::Utf8(text) => text.len(),
            Text::Flexible(view) => view.len(),
            Text::Single(_) => 1,
        }
    }

    /// The length of its UTF-8, in which a surrogate takes three bytes.
    pub(crate) fn utf8_len(self) -> usize {
        match self {
            Text::Utf8(text) => text.len(),
            Text::Flexible(view) => with_units!(view, |units| encode::len(units)),
            Text::Single(code_point) => encode::encode_one(code_point.into()).1,
        }
    }

    /// The number of code points, or any number from `enough` up if there are that many.
    #[inline]
    pub(crate) fn len_up_to(self, enough: usize) -> usize {
        match self {
            Text::Utf8(text) if text.len() / 4 >= enough => enough,
            _ => self.len(),
        }
    }

    /// `text[:count]`
    #[inline]
    pub(crate) fn prefix(self, count: usize) -> Self {
        match self {
            Text::Utf8(text) if text.len() > count => {
                Text::Utf8(&text[..decode::offset_of(text.as_bytes(), count)])
            }
            Text::Flexible(view) => Text::Flexible(view.slice(..count)),
            Text::Single(_) if count == 0 => Text::Utf8(""),
            _ => self,
        }
    }

    /// Hands the text to `sink` in order, as runs of UTF-8 and as the lone surrogates between them.
    pub(crate) fn for_each_run(self, sink: &mut dyn FnMut(Result<&str, u32>)) {
        match self {
            Text::Utf8(text) => sink(Ok(text)),
            Text::Flexible(view) => match view.as_ascii() {
                Some(text) => sink(Ok(text)),
                None => with_units!(view, |units| encode::encode(units, sink)),
            },
            Text::Single(code_point) => match code_point.to_char() {
                Some(c) => sink(Ok(c.encode_utf8(&mut [0; 4]))),
                None => sink(Err(code_point.into())),
            },
        }
    }

    /// Hands `sink` the text as UTF-8 in which surrogates pass, and says whether there were any.
    #[inline(always)]
    pub(crate) fn for_each_pattern(self, mut sink: impl FnMut(&[u8])) -> bool {
        let mut has_surrogate = false;
        self.for_each_run(&mut |run| match run {
            Ok(run) => sink(run.as_bytes()),
            Err(surrogate) => {
                has_surrogate = true;
                sink(&encode::encode_one(surrogate).0[..3]);
            }
        });
        has_surrogate
    }

    #[inline(always)]
    pub(crate) fn to_ustring(self) -> UString {
        match self {
            Text::Utf8(text) => UString(Repr::from_str(text)),
            Text::Flexible(view) => UString(Repr::from_view(view)),
            Text::Single(code_point) => {
                let mut owned = UString::new();
                owned.push(code_point);
                owned
            }
        }
    }

    /// The text as UTF-8, unless it has a surrogate.
    pub(crate) fn to_utf8(self) -> Option<Cow<'a, str>> {
        match self {
            Text::Flexible(view) if let Some(text) = view.as_ascii() => Some(text.into()),
            Text::Flexible(view) => {
                with_units!(view, |units| encode::to_string(units)).map(Cow::Owned)
            }
            Text::Single(code_point) => Some(String::from(code_point.to_char()?).into()),
            Text::Utf8(text) => Some(text.into()),
        }
    }

    /// Lends `consume` the text as UTF-8, unless it has a surrogate. A short text needs no allocation.
    #[inline]
    pub(crate) fn with_utf8<T>(self, mut consume: impl FnMut(&str) -> T) -> Option<T> {
        match self {
            Text::Utf8(text) => Some(consume(text)),
            Text::Flexible(view) if let Some(text) = view.as_ascii() => Some(consume(text)),
            Text::Flexible(view) => {
                let mut result = None;
                let keep = &mut |text: &str| result = Some(consume(text));
                with_units!(view, |units| encode::with_str(units, keep));
                result
            }
            Text::Single(code_point) => {
                Some(consume(code_point.to_char()?.encode_utf8(&mut [0; 4])))
            }
        }
    }

    /// The text as UTF-8, with U+FFFD for each surrogate.
    pub(crate) fn to_lossy(self) -> Cow<'a, str> {
        self.to_utf8().unwrap_or_else(|| {
            let mut text = String::with_capacity(self.len());
            self.for_each_run(&mut |run| text.push_str(run.unwrap_or("\u{fffd}")));
            text.into()
        })
    }
}

/// `text[start:end]`, by code points.
pub(crate) fn slice_utf8(text: &str, range: impl SliceRange) -> &str {
    let range = resolve_slice(range, Text::Utf8(text).len());
    let text = &text[decode::offset_of(text.as_bytes(), range.start)..];
    &text[..decode::offset_of(text.as_bytes(), range.len())]
}
