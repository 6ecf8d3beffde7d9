use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use ustr_syntax::step::{FREE_PADDING, Lead};

use super::Window;
use super::budget::{Budget, deeper};
use super::buffer::Buffer;
use crate::kernels::encode::encode_one;
use crate::string::Text;
use crate::{CodePoint, Error, Result, StrLike, UStr, UString};

/// What a [`PyFormat`](crate::PyFormat) implementation writes to.
///
/// Use [`pywrite!`](crate::pywrite) on it, or [`write_str`](Self::write_str),
/// or pass it on to another value's methods.
pub struct Formatter(Buffer);

impl Formatter {
    /// Appends any string.
    ///
    /// # Errors
    ///
    /// `MemoryError` once the text has passed the [output limit](crate::set_output_limit).
    #[inline]
    pub fn write_str(&mut self, text: impl StrLike) -> Result<()> {
        self.push_text(text.text());
        self.status()
    }

    #[inline]
    pub(crate) fn new() -> Self {
        Formatter(Buffer::new())
    }

    /// One whose result will be a `UString`.
    #[inline]
    pub(crate) fn for_ustring() -> Self {
        Formatter(Buffer::for_ustring())
    }

    /// Frees all that it owns, as dropping it would.
    #[inline]
    pub(crate) fn release(&mut self) {
        self.0.release();
    }

    /// Runs `write` with all text counted against the output limit.
    #[inline(always)]
    pub(crate) fn metered(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.0.set_metered();
        write(self)?;
        self.0.end_metering()
    }

    /// Runs `write` for a value that may hold others of its type, and so exhaust the stack.
    #[inline]
    pub(crate) fn nested(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let depth = self.0.depth();
        self.0.set_depth(deeper(depth)?);
        let written = write(self);
        self.0.set_depth(depth);
        written
    }

    /// Appends `lead` and then one short field.
    #[inline(always)]
    pub(crate) fn short_field(&mut self, lead: &Lead, write: impl FnOnce(&mut Window<'_>)) {
        self.0.with_window(
            #[inline(always)]
            |window| {
                window.put_lead(lead);
                write(window);
            },
        );
    }

    /// Appends a few words.
    #[inline(always)]
    pub(crate) fn push_words(&mut self, write: impl FnOnce(&mut Window<'_>)) {
        self.0.with_window(write);
    }

    /// Unoptimised, it would add its large frame to each level of a nested value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn push_lead(&mut self, lead: &Lead) {
        self.short_field(lead, |_| {});
    }

    #[inline(never)]
    pub(crate) fn push_str(&mut self, text: &str) {
        self.0.push_str(text);
    }

    /// [`push_str`](Self::push_str), with no call if the text is short.
    #[inline(always)]
    pub(crate) fn push_short_str(&mut self, text: &str) {
        self.0.push_str(text);
    }

    /// [`push_short_str`](Self::push_short_str) for a constant.
    #[inline(always)]
    pub(crate) fn push_literal(&mut self, text: &str) {
        self.0.push_literal(text);
    }

    #[inline]
    pub(crate) fn push_text(&mut self, text: Text<'_>) {
        match text {
            Text::Utf8(text) => self.push_str(text),
            Text::Flexible(view) => self.push_flexible(view),
            Text::Single(code_point) => self.0.push_repeated(code_point, 1),
        }
    }

    #[inline(never)]
    fn push_flexible(&mut self, view: UStr<'_>) {
        self.0.push_flexible(view);
    }

    /// Appends to a result that is bytes.
    #[inline(never)]
    pub(crate) fn push_bytes(&mut self, bytes: &[u8]) {
        self.0.push_bytes(bytes);
    }

    /// Appends UTF-8 or a surrogate.
    pub(crate) fn push_run(&mut self, run: Result<&str, u32>) {
        match run {
            Ok(text) => self.push_str(text),
            Err(surrogate) => self.0.push_repeated(CodePoint::from_unit(surrogate), 1),
        }
    }

    /// Appends padding or zeros, if the budget allows.
    pub(crate) fn push_repeated(&mut self, code_point: u32, count: usize) {
        if self.admit(count.saturating_mul(encode_one(code_point).1)) {
            self.0.push_repeated(CodePoint::from_unit(code_point), count);
        }
    }

    /// Whether `bytes` of padding or zeros may be written. If not, the call has failed.
    pub(crate) fn admit(&mut self, bytes: usize) -> bool {
        if bytes <= FREE_PADDING {
            return true;
        }
        // Metered text is paid for when it reaches the heap.
        let metered = self.0.is_metered();
        let budget = self.0.budget();
        let paid = if metered { budget.check(bytes) } else { budget.spend(bytes) };
        self.record(paid);
        !self.has_failed()
    }

    pub(crate) fn set_limit(&mut self, bytes: usize) {
        *self.0.budget() = Budget::of(bytes);
    }

    /// Raises the budget by what a literal's own widths and precisions need.
    pub(crate) fn allow(&mut self, bytes: usize) {
        self.0.budget().extend(bytes);
    }

    /// Keeps the first error.
    #[inline]
    pub(crate) fn record(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.fail(error);
        }
    }

    /// Keeps this error, which says more than the one that was stored on the way.
    #[inline(always)]
    pub(crate) fn replace_error(&mut self, result: Result<()>) {
        if let Err(error) = result {
            *self.0.error() = Some(error);
        }
    }

    #[cold]
    pub(crate) fn fail(&mut self, error: Error) {
        self.0.error().get_or_insert(error);
    }

    #[inline]
    pub(crate) fn has_failed(&mut self) -> bool {
        self.error_mut().is_some()
    }

    /// The first error so far.
    #[inline]
    pub(crate) fn status(&mut self) -> Result<()> {
        self.error_mut().map_or(Ok(()), |error| Err(error.clone()))
    }

    #[inline]
    pub(crate) fn error_mut(&mut self) -> Option<&mut Error> {
        if self.0.has_overflow() { self.0.error().as_mut() } else { None }
    }

    /// Makes text apart from this call's result but within its budget, then hands it to `consume`.
    #[inline]
    pub(crate) fn with_scratch(
        &mut self,
        produce: impl FnOnce(&mut Formatter) -> Result<()>,
        consume: impl FnOnce(&mut Formatter, Text<'_>) -> Result<()>,
    ) -> Result<()> {
        self.apart(produce, |f, scratch| scratch.with_text(|text| consume(f, text))?)
    }

    /// [`with_scratch`](Self::with_scratch), where `consume` takes the text out itself.
    #[inline]
    pub(crate) fn apart(
        &mut self,
        produce: impl FnOnce(&mut Formatter) -> Result<()>,
        consume: impl FnOnce(&mut Formatter, &mut Formatter) -> Result<()>,
    ) -> Result<()> {
        let mut scratch = Formatter::new();
        scratch.0.set_depth(self.0.depth());
        if self.0.is_metered() {
            scratch.0.set_metered();
        }
        if self.0.has_overflow() {
            self.status()?;
            *scratch.0.budget() = *self.0.budget();
        }
        produce(&mut scratch)?;
        if scratch.0.has_overflow() {
            *self.0.budget() = *scratch.0.budget();
        }
        consume(self, &mut scratch)
    }

    /// Hands all that was written to `consume`. The formatter is of no more use afterwards.
    #[inline]
    pub(crate) fn with_text<T>(&mut self, consume: impl FnOnce(Text<'_>) -> T) -> Result<T> {
        let owned;
        let text = if self.0.is_utf8() {
            Text::Utf8(self.0.as_str()?)
        } else {
            owned = self.take_ustring()?;
            owned.text()
        };
        Ok(consume(text))
    }

    #[inline]
    pub(crate) fn as_str(&mut self) -> Result<&str> {
        self.0.as_str()
    }

    #[inline]
    pub(crate) fn as_number(&mut self) -> Result<&str> {
        self.0.as_number()
    }

    #[inline(always)]
    pub(crate) fn short(&mut self, tail: &Lead) -> Option<impl Into<UString>> {
        self.0.short(tail)
    }

    /// Whether all of the text is on the stack, and nothing has failed.
    #[inline]
    pub(crate) fn is_resident(&self) -> bool {
        !self.0.has_overflow()
    }

    #[inline(always)]
    pub(crate) fn resident_ustring(&mut self) -> UString {
        self.0.resident_ustring()
    }

    #[inline]
    pub(crate) fn take_ustring(&mut self) -> Result<UString> {
        self.0.take_ustring()
    }

    #[inline]
    pub(crate) fn take_string(&mut self) -> Result<String> {
        self.0.take_string()
    }

    #[inline]
    pub(crate) fn take_bytes(&mut self) -> Result<Vec<u8>> {
        self.0.take_bytes()
    }

    #[inline(always)]
    pub(crate) fn try_append_to(&mut self, tail: &Lead, out: &mut String) -> bool {
        self.0.try_append_to(tail, out)
    }
}

impl fmt::Write for Formatter {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text);
        if self.has_failed() { Err(fmt::Error) } else { Ok(()) }
    }
}

impl fmt::Debug for Formatter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Formatter").finish_non_exhaustive()
    }
}
