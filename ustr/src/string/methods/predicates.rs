//! `isalpha` and its like.

use crate::string::algorithms::predicates::{all, is_identifier, is_title, only_case};
use crate::unicode::properties::{ALPHA, DECIMAL, DIGIT, LOWER, NUMERIC, PRINTABLE, SPACE, UPPER};

shared_methods! { all:
    /// Whether it is not empty, and has only letters and numeric characters.
    pub fn isalnum(s) -> bool {
        !s.is_empty() && all::<C>(s.raw(), ALPHA | DECIMAL | DIGIT | NUMERIC)
    }

    /// Whether it is not empty, and has only letters. That is narrower than `char::is_alphabetic`.
    ///
    /// ```
    /// let s = ustr::UString::from("Ⅳ");
    /// assert!(!s.isalpha() && s.isnumeric());
    /// ```
    pub fn isalpha(s) -> bool {
        !s.is_empty() && all::<C>(s.raw(), ALPHA)
    }

    /// Whether it is not empty, and has only digits, such as `7` and `²`.
    pub fn isdigit(s) -> bool {
        !s.is_empty() && all::<C>(s.raw(), DIGIT)
    }

    /// Whether it is not empty, and has only whitespace.
    pub fn isspace(s) -> bool {
        !s.is_empty() && all::<C>(s.raw(), SPACE)
    }

    /// Whether it has only ASCII, or is empty.
    pub fn isascii(s) -> bool {
        s.raw().is_all_ascii()
    }

    /// Whether it has cased letters, and all of them are lower case.
    pub fn islower(s) -> bool {
        only_case::<C>(s.raw(), LOWER)
    }

    /// Whether it has cased letters, and all of them are upper case.
    pub fn isupper(s) -> bool {
        only_case::<C>(s.raw(), UPPER)
    }

    /// Whether it has cased letters, and each run of them has a capital first and nowhere else.
    pub fn istitle(s) -> bool {
        is_title::<C>(s.raw())
    }
}

shared_methods! { text:
    /// Whether it is not empty, and has only digits that `int` reads.
    pub fn isdecimal(s) -> bool {
        !s.is_empty() && all::<C>(s.raw(), DECIMAL)
    }

    /// Whether it is not empty, and has only numeric characters, such as `7`, `½` and `五`.
    pub fn isnumeric(s) -> bool {
        !s.is_empty() && all::<C>(s.raw(), NUMERIC)
    }

    /// Whether it has nothing that `repr` would escape, but for quotes and backslashes.
    pub fn isprintable(s) -> bool {
        all::<C>(s.raw(), PRINTABLE)
    }

    /// Whether it is a name by Python's grammar. A keyword is one.
    pub fn isidentifier(s) -> bool {
        is_identifier::<C>(s.raw())
    }
}
