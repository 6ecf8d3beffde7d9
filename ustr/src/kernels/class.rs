//! Sets of code points that can be tested on vectors.
//!
//! A debug build does not inline the test of each range. It would give every copy its own room on
//! the stack, up to a megabyte for one kernel.

use core::ops::BitOr;

use fearless_simd::prelude::*;

use super::lanes::{Lane, Span, within};

/// A set of code points that is a few ranges.
pub(crate) trait Class {
    fn contains(code_point: u32) -> bool;

    /// The OR of a test of each range.
    fn any<M: BitOr<Output = M>>(test: impl Fn(Span) -> M) -> M;

    /// A range that the unit cannot reach costs nothing.
    #[inline(always)]
    fn test<S: Simd, V: SimdInt<S, Element: Lane>>(units: V) -> V::Mask {
        Self::any(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |span| within(units, span),
        )
    }

    #[inline(always)]
    fn test_ascii<S: Simd, V: SimdInt<S, Element = u8>>(bytes: V) -> V::Mask {
        Self::any(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |span| within(bytes, if span.0 < 0x80 { span } else { (0x100, 0x100) }),
        )
    }

    /// Where the members start in UTF-8, given the two bytes after each. Without them it takes
    /// every sequence that starts as a member does. No range may differ before its last byte.
    #[inline(always)]
    fn test_utf8<S: Simd, V: SimdInt<S, Element = u8>>(bytes: V, after: Option<[V; 2]>) -> V::Mask {
        Self::any(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |(first, last)| {
                let tails = (0x80 | first & 0x3f, 0x80 | last & 0x3f);
                let lead = if first < 0x800 { 0xc0 | first >> 6 } else { 0xe0 | first >> 12 };
                let leads = bytes.simd_eq(lead as u8);
                match (first, after) {
                    (..0x80, _) => within(bytes, (first, last)),
                    (_, None) => leads,
                    (..0x800, Some([second, _])) => leads & within(second, tails),
                    (_, Some([second, third])) => {
                        leads
                            & second.simd_eq((0x80 | first >> 6 & 0x3f) as u8)
                            & within(third, tails)
                    }
                }
            },
        )
    }
}

macro_rules! classes {
    ($($(#[$doc:meta])* $name:ident: $($first:literal $(..= $last:literal)?)|+;)*) => {$(
        $(#[$doc])*
        pub(crate) enum $name {}

        impl Class for $name {
            #[inline(always)]
            fn contains(code_point: u32) -> bool {
                /// Whether any member has each lowest byte.
                static ENDINGS: [bool; 256] = {
                    let mut table = [false; _];
                    $(
                        let mut member: u32 = $first;
                        while member <= [$($last,)? $first][0] {
                            table[member as u8 as usize] = true;
                            member += 1;
                        }
                    )+
                    table
                };
                ENDINGS[code_point as u8 as usize] && matches!(code_point, $($first $(..= $last)?)|+)
            }

            #[inline(always)]
            fn any<M: BitOr<Output = M>>(test: impl Fn(Span) -> M) -> M {
                $(test(($first, [$($last,)? $first][0])))|+
            }
        }
    )*};
}
classes! {
    /// What `isspace` accepts.
    Space: 0x09..=0x0d | 0x1c..=0x20 | 0x85 | 0xa0 | 0x1680 | 0x2000..=0x200a | 0x2028..=0x2029
        | 0x202f | 0x205f | 0x3000;
    /// What `splitlines` splits at.
    LineBreak: 0x0a..=0x0d | 0x1c..=0x1e | 0x85 | 0x2028..=0x2029;
    /// What `bytes.isspace` accepts.
    ByteSpace: 0x09..=0x0d | 0x20;
    /// What `bytes.splitlines` splits at.
    ByteLineBreak: 0x0a | 0x0d;
    /// What `expandtabs` looks at.
    TabOrNewline: 0x09..=0x0a | 0x0d;
    /// It covers all that is not ASCII and that some case mapping changes.
    MaybeCased: 0xb5..=0x587 | 0x10a0..=0x1ffc | 0x2126..=0x2d2d | 0xa640..=0xabbf | 0xfb00..=0xfb17
        | 0xff21..=0xff5a | 0x10400..=0x1e943;
}
