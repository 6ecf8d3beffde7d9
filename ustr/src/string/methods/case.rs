//! Case mappings. They are Unicode's full ones, so the length can change.

use crate::string::algorithms::case;
use crate::unicode::case::Mapping;
use crate::{UStr, UString};

shared_methods! {
    /// In lower case.
    ///
    /// ```
    /// let s = ustr::UString::from("ΟΔΟΣ");
    /// assert_eq!(s.lower(), "οδος");
    /// ```
    #[inline]
    pub fn lower(s) -> UString {
        case::map(s, Mapping::Lower, Mapping::Lower)
    }

    /// In upper case.
    ///
    /// ```
    /// let s = ustr::UString::from("straße");
    /// assert_eq!(s.upper(), "STRASSE");
    /// ```
    #[inline]
    pub fn upper(s) -> UString {
        case::map(s, Mapping::Upper, Mapping::Upper)
    }

    /// With the differences of case removed, for comparing.
    ///
    /// ```
    /// let s = ustr::UString::from("Straße");
    /// assert_eq!(s.casefold(), "strasse");
    /// ```
    #[inline]
    pub fn casefold(s) -> UString {
        case::map(s, Mapping::Fold, Mapping::Fold)
    }

    /// With upper and lower case exchanged.
    ///
    /// ```
    /// let s = ustr::UString::from("Añb");
    /// assert_eq!(s.swapcase(), "aÑB");
    /// ```
    #[inline]
    pub fn swapcase(s) -> UString {
        case::map(s, Mapping::Swap, Mapping::Swap)
    }

    /// With the first code point in title case, and the others in lower case.
    ///
    /// ```
    /// let s = ustr::UString::from("ǆEM");
    /// assert_eq!(s.capitalize(), "ǅem");
    /// ```
    #[inline]
    pub fn capitalize(s) -> UString {
        case::map(s, Mapping::Title, Mapping::Lower)
    }

    /// With each run of cased letters capitalised.
    ///
    /// ```
    /// let s = ustr::UString::from("it's ok");
    /// assert_eq!(s.title(), "It'S Ok");
    /// ```
    #[inline]
    pub fn title(s) -> UString {
        case::title(s)
    }
}
