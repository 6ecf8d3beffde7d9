//! Equality and order, by code point whatever the storage.

use alloc::borrow::Cow;
use alloc::string::String;
use core::cmp::Ordering;
use core::mem::MaybeUninit;

use super::{Key, Text, UStr, UString, Units, with_units};
use crate::kernels::{Unit, encode};

/// How many code points are encoded on the stack at once.
const BLOCK: usize = 224;

#[inline]
fn equal(a: UStr<'_>, b: UStr<'_>) -> bool {
    a.len() == b.len()
        && match a.kind().width() == b.kind().width() {
            true => a.raw_bytes() == b.raw_bytes(),
            false => equal_across_widths(a, b),
        }
}

fn equal_across_widths(a: UStr<'_>, b: UStr<'_>) -> bool {
    with_units!(a, |a| with_units!(b, |b| a
        .chunks(256)
        .zip(b.chunks(256))
        .all(|(a, b)| !differ(a, b))))
}

/// It has no early exit, which lets the compiler use vectors.
#[inline(always)]
fn differ<A: Unit, B: Unit>(a: &[A], b: &[B]) -> bool {
    a.iter().zip(b).fold(0, |bits, (&a, &b)| bits | (a.into() ^ b.into())) != 0
}

fn order(a: UStr<'_>, b: UStr<'_>) -> Ordering {
    if let (Units::One(a), Units::One(b)) = (a.units(), b.units()) {
        return a.cmp(b);
    }
    with_units!(a, |a| with_units!(b, |b| order_units(a, b)))
}

fn order_units<A: Unit, B: Unit>(a: &[A], b: &[B]) -> Ordering {
    let blocks = a.as_chunks::<32>().0.iter().zip(b.as_chunks::<32>().0);
    let same = blocks.take_while(|(a, b)| !differ(*a, *b)).count() * 32;
    a[same..].iter().map(|&unit| unit.into()).cmp(b[same..].iter().map(|&unit| unit.into()))
}

#[inline]
fn order_with_str(view: UStr<'_>, text: &str) -> Ordering {
    match view.as_ascii() {
        // UTF-8 sorts as its code points do.
        Some(ascii) => ascii.cmp(text),
        None => order_with_utf8(view, text),
    }
}

fn order_with_utf8(mut view: UStr<'_>, mut text: &str) -> Ordering {
    // Most texts differ at once, and the others are encoded in blocks.
    while view.len() >= 16
        && view.get(0).is_some_and(|first| text.chars().next().is_some_and(|c| first == c))
    {
        let block = view.slice(..BLOCK);
        let rest = Text::Flexible(block).with_utf8(|block| text.strip_prefix(block));
        let Some(rest) = rest.flatten() else { break };
        (view, text) = (view.slice(BLOCK..), rest);
    }
    with_units!(view, |units| order_singly(units, text))
}

fn order_singly<U: Unit>(units: &[U], text: &str) -> Ordering {
    units.iter().map(|&unit| unit.into()).cmp(text.chars().map(u32::from))
}

#[inline]
fn equal_to_str(view: UStr<'_>, text: &str) -> bool {
    match view.as_ascii() {
        Some(ascii) => ascii == text,
        None => view.len() <= text.len() && equal_to_utf8(view, text),
    }
}

fn equal_to_utf8(view: UStr<'_>, text: &str) -> bool {
    match view.len() {
        _ if view.get(0).map(u32::from) != text.chars().next().map(u32::from) => false,
        ..=BLOCK => {
            let room = &mut [MaybeUninit::uninit(); 4 * BLOCK + encode::WINDOW];
            with_units!(view, |units| encode::write_whole(units, room)) == Some(text)
        }
        _ => order_with_utf8(view, text).is_eq(),
    }
}

macro_rules! comparisons {
    ($($(@[$($params:tt)*])? $left:ty, $right:ty: |$a:ident, $b:ident| $equal:expr, $order:expr;)*) => {$(
        impl<$($($params)*)?> PartialEq<$right> for $left {
            #[inline]
            fn eq(&self, other: &$right) -> bool {
                let ($a, $b) = (self, other);
                $equal
            }
        }

        #[allow(clippy::non_canonical_partial_ord_impl)]
        impl<$($($params)*)?> PartialOrd<$right> for $left {
            #[inline]
            fn partial_cmp(&self, other: &$right) -> Option<Ordering> {
                let ($a, $b) = (self, other);
                Some($order)
            }
        }
    )*};
}
pub(super) use comparisons;

comparisons! {
    UStr<'_>, UStr<'_>: |a, b| equal(*a, *b), order(*a, *b);
    UStr<'_>, UString: |a, b| equal(*a, b.as_ustr()), order(*a, b.as_ustr());
    UString, UStr<'_>: |a, b| equal(a.as_ustr(), *b), order(a.as_ustr(), *b);
    UString, UString: |a, b| equal(a.as_ustr(), b.as_ustr()), order(a.as_ustr(), b.as_ustr());
    Key<'_>, Key<'_>: |a, b| equal(a.view(), b.view()), order(a.view(), b.view());
}

macro_rules! comparisons_with_str {
    ($($text:ty),*) => {$(
        comparisons! {
            UStr<'_>, $text: |a, b| equal_to_str(*a, b), order_with_str(*a, b);
            UString, $text: |a, b| equal_to_str(a.as_ustr(), b), order_with_str(a.as_ustr(), b);
            $text, UStr<'_>: |a, b| b == a, order_with_str(*b, a).reverse();
            $text, UString: |a, b| b == a, order_with_str(b.as_ustr(), a).reverse();
        }
    )*};
}
comparisons_with_str!(str, &str, String, Cow<'_, str>);

macro_rules! total_orders {
    ($($type:ty: |$this:ident| $view:expr;)*) => {$(
        impl Eq for $type {}

        impl Ord for $type {
            #[inline]
            fn cmp(&self, other: &Self) -> Ordering {
                let [a, b] = [self, other].map(|$this| $view);
                order(a, b)
            }
        }
    )*};
}
total_orders! {
    UStr<'_>: |view| *view;
    UString: |owned| owned.as_ustr();
    Key<'_>: |key| key.view();
}
