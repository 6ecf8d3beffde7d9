//! Finding and counting.

use crate::string::algorithms::{Coding, Fixed, Slot, search};
use crate::string::position::resolve_window;
use crate::{Error, ErrorKind, Result, SliceRange, StrLike, UStr, UString};

shared_methods! {
    /// `sub in s`
    #[inline]
    pub fn contains(s, sub: impl StrLike) -> bool {
        s.find(sub).is_some()
    }

    /// The position of the first `sub`, or `None` where Python gives -1.
    ///
    /// ```
    /// let s = ustr::UString::from("añoño");
    /// assert_eq!((s.find("ño"), s.find('x')), (Some(1), None));
    /// ```
    #[inline]
    pub fn find(s, sub: impl StrLike) -> Option<usize> {
        search::find(s, operand!(s, sub))
    }

    /// `s.find(sub, start, end)`. The position counts from the start of `s`.
    #[inline]
    pub fn find_in(s, sub: impl StrLike, range: impl SliceRange) -> Option<usize> {
        let range = resolve_window(range, s.len())?;
        Some(range.start + search::between::<Fixed>(s, range).find(sub)?)
    }

    /// The position of the first `sub`.
    ///
    /// # Errors
    ///
    /// `ValueError` if there is none.
    #[inline]
    pub fn index(s, sub: impl StrLike) -> Result<usize> {
        s.find(sub).ok_or_else(not_found)
    }

    /// `s.index(sub, start, end)`
    ///
    /// # Errors
    ///
    /// `ValueError` if there is none.
    #[inline]
    pub fn index_in(s, sub: impl StrLike, range: impl SliceRange) -> Result<usize> {
        s.find_in(sub, range).ok_or_else(not_found)
    }

    /// The position of the last `sub`, or `None` where Python gives -1.
    ///
    /// ```
    /// let s = ustr::UString::from("añoño");
    /// assert_eq!(s.rfind("ño"), Some(3));
    /// ```
    #[inline]
    pub fn rfind(s, sub: impl StrLike) -> Option<usize> {
        search::rfind(s, operand!(s, sub))
    }

    /// `s.rfind(sub, start, end)`. The position counts from the start of `s`.
    #[inline]
    pub fn rfind_in(s, sub: impl StrLike, range: impl SliceRange) -> Option<usize> {
        let range = resolve_window(range, s.len())?;
        Some(range.start + search::between::<Fixed>(s, range).rfind(sub)?)
    }

    /// The position of the last `sub`.
    ///
    /// # Errors
    ///
    /// `ValueError` if there is none.
    #[inline]
    pub fn rindex(s, sub: impl StrLike) -> Result<usize> {
        s.rfind(sub).ok_or_else(not_found)
    }

    /// `s.rindex(sub, start, end)`
    ///
    /// # Errors
    ///
    /// `ValueError` if there is none.
    #[inline]
    pub fn rindex_in(s, sub: impl StrLike, range: impl SliceRange) -> Result<usize> {
        s.rfind_in(sub, range).ok_or_else(not_found)
    }

    /// How often `sub` occurs without overlapping.
    ///
    /// ```
    /// let s = ustr::UString::from("aaaa");
    /// assert_eq!((s.count("aa"), s.count("")), (2, 5));
    /// ```
    #[inline]
    pub fn count(s, sub: impl StrLike) -> usize {
        search::count::<Fixed>(s, operand!(s, sub))
    }

    /// `s.count(sub, start, end)`
    #[inline]
    pub fn count_in(s, sub: impl StrLike, range: impl SliceRange) -> usize {
        window(s, range).map_or(0, |part| part.count(sub))
    }

    /// Whether it starts with `prefix`.
    #[inline]
    pub fn startswith(s, prefix: impl StrLike) -> bool {
        search::without_prefix(s, operand!(s, prefix)).is_some()
    }

    /// `s.startswith(prefix, start, end)`
    #[inline]
    pub fn startswith_in(s, prefix: impl StrLike, range: impl SliceRange) -> bool {
        window(s, range).is_some_and(|part| part.startswith(prefix))
    }

    /// `s.startswith((a, b))`
    ///
    /// ```
    /// let s = ustr::UString::from("notes.md");
    /// assert!(s.startswith_any(["no", ".md"]));
    /// ```
    #[inline]
    pub fn startswith_any(s, prefixes: impl IntoIterator<Item: StrLike>) -> bool {
        prefixes.into_iter().any(|prefix| s.startswith(prefix))
    }

    /// `s.startswith((a, b), start, end)`
    #[inline]
    pub fn startswith_any_in(s, prefixes: impl IntoIterator<Item: StrLike>, range: impl SliceRange) -> bool {
        window(s, range).is_some_and(|part| part.startswith_any(prefixes))
    }

    /// Whether it ends with `suffix`.
    #[inline]
    pub fn endswith(s, suffix: impl StrLike) -> bool {
        search::without_suffix(s, operand!(s, suffix)).is_some()
    }

    /// `s.endswith(suffix, start, end)`
    #[inline]
    pub fn endswith_in(s, suffix: impl StrLike, range: impl SliceRange) -> bool {
        window(s, range).is_some_and(|part| part.endswith(suffix))
    }

    /// `s.endswith((a, b))`
    ///
    /// ```
    /// let s = ustr::UString::from("notes.md");
    /// assert!(s.endswith_any(["no", ".md"]));
    /// ```
    #[inline]
    pub fn endswith_any(s, suffixes: impl IntoIterator<Item: StrLike>) -> bool {
        suffixes.into_iter().any(|suffix| s.endswith(suffix))
    }

    /// `s.endswith((a, b), start, end)`
    #[inline]
    pub fn endswith_any_in(s, suffixes: impl IntoIterator<Item: StrLike>, range: impl SliceRange) -> bool {
        window(s, range).is_some_and(|part| part.endswith_any(suffixes))
    }
}

#[inline]
fn window(s: UStr<'_>, range: impl SliceRange) -> Option<UStr<'_>> {
    resolve_window(range, s.len()).map(|range| search::between::<Fixed>(s, range))
}

#[cold]
fn not_found() -> Error {
    Error::new(ErrorKind::ValueError, "substring not found")
}
