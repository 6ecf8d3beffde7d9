//! Trimming. Every result is a view.

use crate::string::algorithms::{affix, strip};

shared_methods! { all:
    /// Without the whitespace at both ends.
    ///
    /// ```
    /// let s = ustr::UString::from("\x1f a\u{3000}");
    /// assert_eq!(s.strip(), "a");
    /// ```
    pub fn strip(s) -> Part<'a> {
        strip::whitespace(s.whole(), [true, true])
    }

    /// Without any of the code points of `chars` at both ends.
    ///
    /// ```
    /// let s = ustr::UString::from("«a».");
    /// assert_eq!(s.strip_chars(".«»"), "a");
    /// ```
    pub fn strip_chars(s, chars: operand!()) -> Part<'a> {
        strip::chars(s.whole(), Like::text(&chars), [true, true])
    }

    /// Without the whitespace at the start.
    pub fn lstrip(s) -> Part<'a> {
        strip::whitespace(s.whole(), [true, false])
    }

    /// Without any of the code points of `chars` at the start.
    pub fn lstrip_chars(s, chars: operand!()) -> Part<'a> {
        strip::chars(s.whole(), Like::text(&chars), [true, false])
    }

    /// Without the whitespace at the end.
    pub fn rstrip(s) -> Part<'a> {
        strip::whitespace(s.whole(), [false, true])
    }

    /// Without any of the code points of `chars` at the end.
    pub fn rstrip_chars(s, chars: operand!()) -> Part<'a> {
        strip::chars(s.whole(), Like::text(&chars), [false, true])
    }

    /// Without `prefix`, if it starts with that.
    pub fn removeprefix(s, prefix: operand!()) -> Part<'a> {
        affix::without_prefix(s.whole(), Like::text(&prefix)).unwrap_or(s.whole())
    }

    /// Without `suffix`, if it ends with that.
    pub fn removesuffix(s, suffix: operand!()) -> Part<'a> {
        affix::without_suffix(s.whole(), Like::text(&suffix)).unwrap_or(s.whole())
    }
}
