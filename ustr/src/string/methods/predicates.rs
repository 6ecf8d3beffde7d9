//! `isalpha` and its like.

use crate::string::algorithms::Fixed;
use crate::string::algorithms::predicates::{all, is_identifier, is_title, only_case};
use crate::unicode::properties::{ALPHA, DECIMAL, DIGIT, LOWER, NUMERIC, PRINTABLE, SPACE, UPPER};
use crate::{UStr, UString};

shared_methods! {
    /// Whether it is not empty, and has only letters and numeric characters.
    #[inline]
    pub fn isalnum(s) -> bool {
        !s.is_empty() && all::<Fixed>(s, ALPHA | DECIMAL | DIGIT | NUMERIC)
    }

    /// Whether it is not empty, and has only letters. That is narrower than `char::is_alphabetic`.
    ///
    /// ```
    /// let s = ustr::UString::from("Ⅳ");
    /// assert!(!s.isalpha() && s.isnumeric());
    /// ```
    #[inline]
    pub fn isalpha(s) -> bool {
        !s.is_empty() && all::<Fixed>(s, ALPHA)
    }

    /// Whether it is not empty, and has only digits that `int` reads.
    #[inline]
    pub fn isdecimal(s) -> bool {
        !s.is_empty() && all::<Fixed>(s, DECIMAL)
    }

    /// Whether it is not empty, and has only digits, such as `7` and `²`.
    #[inline]
    pub fn isdigit(s) -> bool {
        !s.is_empty() && all::<Fixed>(s, DIGIT)
    }

    /// Whether it is not empty, and has only numeric characters, such as `7`, `½` and `五`.
    #[inline]
    pub fn isnumeric(s) -> bool {
        !s.is_empty() && all::<Fixed>(s, NUMERIC)
    }

    /// Whether it is not empty, and has only whitespace.
    #[inline]
    pub fn isspace(s) -> bool {
        !s.is_empty() && all::<Fixed>(s, SPACE)
    }

    /// Whether it has only ASCII, or is empty.
    #[inline]
    pub fn isascii(s) -> bool {
        s.is_all_ascii()
    }

    /// Whether it has nothing that `repr` would escape, but for quotes and backslashes.
    #[inline]
    pub fn isprintable(s) -> bool {
        all::<Fixed>(s, PRINTABLE)
    }

    /// Whether it is a name by Python's grammar. A keyword is one.
    #[inline]
    pub fn isidentifier(s) -> bool {
        is_identifier::<Fixed>(s)
    }

    /// Whether it has cased letters, and all of them are lower case.
    #[inline]
    pub fn islower(s) -> bool {
        only_case::<Fixed>(s, LOWER)
    }

    /// Whether it has cased letters, and all of them are upper case.
    #[inline]
    pub fn isupper(s) -> bool {
        only_case::<Fixed>(s, UPPER)
    }

    /// Whether it has cased letters, and each run of them has a capital first and nowhere else.
    #[inline]
    pub fn istitle(s) -> bool {
        is_title::<Fixed>(s)
    }
}
