//! Case mappings. They are Unicode's full ones, so the length can change.

use crate::error::or_raise;
use crate::string::algorithms::{Made, case};
use crate::unicode::case::Mapping;

shared_methods! { all:
    /// In lower case.
    ///
    /// ```
    /// let s = ustr::UString::from("ΟΔΟΣ");
    /// assert_eq!(s.lower(), "οδος");
    /// ```
    pub fn lower(s) -> New {
        case::map::<C, New>(s.raw(), || Mapping::Lower)
    }

    /// In upper case.
    ///
    /// ```
    /// let s = ustr::UString::from("straße");
    /// assert_eq!(s.upper(), "STRASSE");
    /// ```
    pub fn upper(s) -> New {
        case::map::<C, New>(s.raw(), || Mapping::Upper)
    }

    /// With upper and lower case exchanged.
    ///
    /// ```
    /// let s = ustr::UString::from("Añb");
    /// assert_eq!(s.swapcase(), "aÑB");
    /// ```
    pub fn swapcase(s) -> New {
        case::map::<C, New>(s.raw(), || Mapping::Swap)
    }

    /// With the first code point in title case, and the others in lower case.
    ///
    /// ```
    /// let s = ustr::UString::from("ǆEM");
    /// assert_eq!(s.capitalize(), "ǅem");
    /// ```
    pub fn capitalize(s) -> New {
        or_raise(New::make(|out| case::capitalize::<C>(out, s.raw())))
    }

    /// With each run of cased letters capitalised.
    ///
    /// ```
    /// let s = ustr::UString::from("it's ok");
    /// assert_eq!(s.title(), "It'S Ok");
    /// ```
    pub fn title(s) -> New {
        or_raise(New::make(|out| case::title::<C>(out, s.raw())))
    }
}

shared_methods! { text:
    /// With the differences of case removed, for comparing.
    ///
    /// ```
    /// let s = ustr::UString::from("Straße");
    /// assert_eq!(s.casefold(), "strasse");
    /// ```
    pub fn casefold(s) -> New {
        case::map::<C, New>(s.raw(), || Mapping::Fold)
    }
}
