//! Finding and counting.

use crate::string::algorithms::{Coding, Piece, affix, search};
use crate::string::position::resolve_window;
use crate::{Error, ErrorKind, Result, SliceRange};

/// The offsets that `start` and `end` pick, and the text there. Python finds nothing if there are none.
macro_rules! window {
    ($s:ident, $range:ident) => {
        resolve_window($range, |position| $s.locate(position))
            .map(|offsets| (offsets.start, $s.whole().part(offsets)))
    };
}

shared_methods! { all:
    /// `sub in s`
    pub fn contains(s, sub: operand!()) -> bool {
        search::find_text::<C, true>(s.raw(), Like::text(&sub)).is_some()
    }

    /// The position of the first `sub`, or `None` where Python gives -1.
    ///
    /// ```
    /// let s = ustr::UString::from("añoño");
    /// assert_eq!((s.find("ño"), s.find('x')), (Some(1), None));
    /// ```
    pub fn find(s, sub: operand!()) -> Option<usize> {
        search::find_text::<C, true>(s.raw(), Like::text(&sub)).map(|offset| s.position_at(offset))
    }

    /// `s.find(sub, start, end)`. The position counts from the start of `s`.
    pub fn find_in(s, sub: operand!(), range: impl SliceRange) -> Option<usize> {
        let (start, part) = window!(s, range)?;
        Some(s.position_at(start + search::find_text::<C, true>(part.raw(), Like::text(&sub))?))
    }

    /// The position of the first `sub`.
    ///
    /// # Errors
    ///
    /// `ValueError` if there is none.
    pub fn index(s, sub: operand!()) -> Result<usize> {
        s.find(sub).ok_or_else(not_found::<C>)
    }

    /// `s.index(sub, start, end)`
    ///
    /// # Errors
    ///
    /// `ValueError` if there is none.
    pub fn index_in(s, sub: operand!(), range: impl SliceRange) -> Result<usize> {
        s.find_in(sub, range).ok_or_else(not_found::<C>)
    }

    /// The position of the last `sub`, or `None` where Python gives -1.
    ///
    /// ```
    /// let s = ustr::UString::from("añoño");
    /// assert_eq!(s.rfind("ño"), Some(3));
    /// ```
    pub fn rfind(s, sub: operand!()) -> Option<usize> {
        search::find_text::<C, false>(s.raw(), Like::text(&sub)).map(|offset| s.position_at(offset))
    }

    /// `s.rfind(sub, start, end)`. The position counts from the start of `s`.
    pub fn rfind_in(s, sub: operand!(), range: impl SliceRange) -> Option<usize> {
        let (start, part) = window!(s, range)?;
        Some(s.position_at(start + search::find_text::<C, false>(part.raw(), Like::text(&sub))?))
    }

    /// The position of the last `sub`.
    ///
    /// # Errors
    ///
    /// `ValueError` if there is none.
    pub fn rindex(s, sub: operand!()) -> Result<usize> {
        s.rfind(sub).ok_or_else(not_found::<C>)
    }

    /// `s.rindex(sub, start, end)`
    ///
    /// # Errors
    ///
    /// `ValueError` if there is none.
    pub fn rindex_in(s, sub: operand!(), range: impl SliceRange) -> Result<usize> {
        s.rfind_in(sub, range).ok_or_else(not_found::<C>)
    }

    /// How often `sub` occurs without overlapping.
    ///
    /// ```
    /// let s = ustr::UString::from("aaaa");
    /// assert_eq!((s.count("aa"), s.count("")), (2, 5));
    /// ```
    pub fn count(s, sub: operand!()) -> usize {
        search::count_text::<C>(s.raw(), Like::text(&sub))
    }

    /// `s.count(sub, start, end)`
    pub fn count_in(s, sub: operand!(), range: impl SliceRange) -> usize {
        window!(s, range).map_or(0, |(_, part)| search::count_text::<C>(part.raw(), Like::text(&sub)))
    }

    /// Whether it starts with `prefix`.
    pub fn startswith(s, prefix: operand!()) -> bool {
        affix::without_prefix(s.whole(), Like::text(&prefix)).is_some()
    }

    /// `s.startswith(prefix, start, end)`
    pub fn startswith_in(s, prefix: operand!(), range: impl SliceRange) -> bool {
        s.startswith_any_in([prefix], range)
    }

    /// `s.startswith((a, b))`
    ///
    /// ```
    /// let s = ustr::UString::from("notes.md");
    /// assert!(s.startswith_any(["no", ".md"]));
    /// ```
    pub fn startswith_any(s, prefixes: operands!()) -> bool {
        prefixes.into_iter().any(|prefix| s.startswith(prefix))
    }

    /// `s.startswith((a, b), start, end)`
    pub fn startswith_any_in(s, prefixes: operands!(), range: impl SliceRange) -> bool {
        let Some((_, part)) = window!(s, range) else { return false };
        prefixes.into_iter().any(|prefix| affix::without_prefix(part, Like::text(&prefix)).is_some())
    }

    /// Whether it ends with `suffix`.
    pub fn endswith(s, suffix: operand!()) -> bool {
        affix::without_suffix(s.whole(), Like::text(&suffix)).is_some()
    }

    /// `s.endswith(suffix, start, end)`
    pub fn endswith_in(s, suffix: operand!(), range: impl SliceRange) -> bool {
        s.endswith_any_in([suffix], range)
    }

    /// `s.endswith((a, b))`
    ///
    /// ```
    /// let s = ustr::UString::from("notes.md");
    /// assert!(s.endswith_any(["no", ".md"]));
    /// ```
    pub fn endswith_any(s, suffixes: operands!()) -> bool {
        suffixes.into_iter().any(|suffix| s.endswith(suffix))
    }

    /// `s.endswith((a, b), start, end)`
    pub fn endswith_any_in(s, suffixes: operands!(), range: impl SliceRange) -> bool {
        let Some((_, part)) = window!(s, range) else { return false };
        suffixes.into_iter().any(|suffix| affix::without_suffix(part, Like::text(&suffix)).is_some())
    }
}

#[cold]
fn not_found<C: Coding>() -> Error {
    Error::new(ErrorKind::ValueError, C::NOT_FOUND)
}
