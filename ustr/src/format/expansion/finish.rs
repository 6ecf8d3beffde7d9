//! The last call of an expansion: writes the text after the last field, and gives the result.
//!
//! The `try_` forms return what the others raise.

use alloc::string::String;

use ustr_syntax::step::{Lead, NO_LEAD};

use super::Site;
use crate::error::or_raise;
use crate::format::Formatter;
use crate::{Result, UString};

impl Site {
    #[inline(never)]
    #[track_caller]
    pub fn ustring(&mut self, tail: &Lead) -> UString {
        if let Some(text) = self.0.short(tail) {
            return text.into();
        }
        self.long_ustring(tail)
    }

    #[inline(never)]
    #[track_caller]
    fn long_ustring(&mut self, tail: &Lead) -> UString {
        self.0.push_lead(tail);
        if self.0.is_resident() {
            return self.0.resident_ustring();
        }
        or_raise(self.finish(&NO_LEAD, Formatter::take_ustring))
    }

    #[inline(never)]
    pub fn try_ustring(&mut self, tail: &Lead) -> Result<UString> {
        if let Some(text) = self.0.short(tail) {
            return Ok(text.into());
        }
        self.try_long_ustring(tail)
    }

    #[inline(never)]
    fn try_long_ustring(&mut self, tail: &Lead) -> Result<UString> {
        self.0.push_lead(tail);
        if self.0.is_resident() {
            return Ok(self.0.resident_ustring());
        }
        self.finish(&NO_LEAD, Formatter::take_ustring)
    }

    #[inline(never)]
    #[track_caller]
    pub fn string(&mut self, tail: &Lead) -> String {
        or_raise(self.finish(tail, Formatter::take_string))
    }

    #[inline(never)]
    pub fn try_string(&mut self, tail: &Lead) -> Result<String> {
        self.finish(tail, Formatter::take_string)
    }

    /// Hands all of the text to `consume`.
    #[inline]
    pub(super) fn deliver<T>(&mut self, tail: &Lead, consume: impl FnOnce(&str) -> T) -> Result<T> {
        self.finish(tail, |f| f.as_str().map(consume))
    }
}

#[cfg(feature = "std")]
impl Site {
    #[track_caller]
    pub fn print(&mut self, tail: &Lead) {
        or_raise(self.try_print(tail));
    }

    pub fn try_print(&mut self, tail: &Lead) -> Result<()> {
        self.deliver(tail, |text| std::print!("{text}"))
    }

    #[track_caller]
    pub fn eprint(&mut self, tail: &Lead) {
        or_raise(self.try_eprint(tail));
    }

    pub fn try_eprint(&mut self, tail: &Lead) -> Result<()> {
        self.deliver(tail, |text| std::eprint!("{text}"))
    }
}
