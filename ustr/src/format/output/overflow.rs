use alloc::vec::Vec;
use core::mem;

use super::budget::Budget;
use crate::kernels::decode::padded::PADDING;
use crate::string::{Repr, Text};
use crate::{Error, Result, UStr, UString};

/// The state that only long results and errors need. Its text is `front`, and then `heap`.
pub(super) struct Overflow {
    front: Option<Front>,
    pub(super) heap: Vec<u8>,
    pub(super) error: Option<Error>,
    pub(super) budget: Budget,
}

/// The text up to the end of the last long flexible string, which is thus not encoded only to be
/// decoded again. With its code behind pointers, a program that prints no such string links none of it.
struct Front {
    text: UString,
    push_utf8: fn(&mut Repr, &[u8]) -> Result<()>,
    encoded_before: fn(&UString, &[u8]) -> Result<Vec<u8>>,
}

fn encoded_before(text: &UString, utf8: &[u8]) -> Result<Vec<u8>> {
    let (text, mut bytes) = (Text::Flexible(text.as_ustr()), Vec::new());
    reserve(&mut bytes, text.utf8_len() + utf8.len() + PADDING)?;
    text.for_each_pattern(|run| bytes.extend_from_slice(run));
    bytes.extend_from_slice(utf8);
    Ok(bytes)
}

fn reserve(bytes: &mut Vec<u8>, more: usize) -> Result<()> {
    bytes.try_reserve(more).map_err(|_| Error::out_of_memory())
}

impl Overflow {
    pub(super) fn new() -> Self {
        Overflow { front: None, heap: Vec::new(), error: None, budget: Budget::new() }
    }

    #[inline]
    pub(super) fn is_in_use(&self) -> bool {
        !self.heap.is_empty() || self.error.is_some() || self.front.is_some()
    }

    /// Takes a step unless one has failed, and keeps its error.
    #[inline]
    pub(super) fn attempt(&mut self, step: impl FnOnce(&mut Self) -> Result<()>) {
        if self.error.is_none() {
            self.error = step(self).err();
        }
    }

    /// Appends all of the parts or none.
    pub(super) fn append(&mut self, parts: [&[u8]; 2], metered: bool) -> Result<()> {
        let size = parts[0].len() + parts[1].len();
        if metered {
            self.budget.spend(size)?;
        }
        // The first block leaves room for what usually follows, so that it is the only one.
        let spare = if self.heap.capacity() == 0 { 512 } else { 0 };
        reserve(&mut self.heap, size + spare)?;
        parts.iter().for_each(|part| self.heap.extend_from_slice(part));
        Ok(())
    }

    /// Appends UTF-8 and then a view. The heap must hold text, and not any bytes.
    pub(super) fn append_flexible(
        &mut self,
        utf8: &[u8],
        view: UStr<'_>,
        metered: bool,
    ) -> Result<()> {
        if metered {
            self.budget.spend(utf8.len() + Text::Flexible(view).utf8_len())?;
        }
        let new = || Front { text: UString::new(), push_utf8: Repr::push_utf8, encoded_before };
        let text = &mut self.front.get_or_insert_with(new).text.0;
        // There is room for what usually follows.
        text.reserve(self.heap.len() + utf8.len() + view.len() + 64, view.sampled_kind())?;
        for part in [&self.heap, utf8].into_iter().filter(|part| !part.is_empty()) {
            text.push_utf8(part)?;
        }
        self.heap.clear();
        text.push_ustr(view)
    }

    /// Puts all of the text into `heap`, or gives the first error.
    pub(super) fn gather(&mut self) -> Result<&[u8]> {
        if let Some(front) = self.front.take() {
            self.attempt(|this| {
                (front.encoded_before)(&front.text, &this.heap).map(|all| this.heap = all)
            });
        }
        self.error.clone().map_or(Ok(&self.heap), Err)
    }

    /// All of the text and then `utf8`, or the first error. There must be a front.
    #[inline]
    pub(super) fn finish_front(&mut self, utf8: &[u8]) -> Result<UString> {
        self.error.clone().map_or(Ok(()), Err)?;
        let front = self.front.as_mut().expect("there is a front");
        for part in [&self.heap, utf8].into_iter().filter(|part| !part.is_empty()) {
            (front.push_utf8)(&mut front.text.0, part)?;
        }
        Ok(UString(front.text.0.take()))
    }

    #[inline]
    pub(super) fn has_front(&self) -> bool {
        self.front.is_some()
    }

    /// All of the text or the first error, where it is all in the heap and may not be ASCII.
    pub(super) fn decode(&mut self) -> Result<UString> {
        self.error.clone().map_or(Ok(()), Err)?;
        let mut text = mem::take(&mut self.heap);
        reserve(&mut text, PADDING)?;
        text.extend_from_slice(&[0; PADDING]);
        Repr::try_from_padded_utf8(&text).map(UString)
    }
}
