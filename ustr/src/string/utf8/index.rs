//! Positions in code points: by arithmetic in ASCII, by walking near an end, and otherwise by pages.

use super::memo::Memo;
use super::pages::Place;
use super::table::Table;
use crate::kernels::{decode, seek};
use crate::string::position::{locate, resolve_index};

/// A text of fewer bytes gets no pages.
const SHORT: usize = 2048;

/// A position that is closer than this to an end is not worth reading all of the text for.
const NEAR: usize = 1024;

/// Fewer code points than this are quickest to pass one by one.
const FEW: isize = 12;

/// The lazy index of a text. Each method must be given that same text.
#[derive(Clone)]
pub(super) struct Index(Memo<Table>);

impl Index {
    #[inline]
    pub(super) const fn new() -> Self {
        Index(Memo::new())
    }

    #[inline]
    pub(super) fn known_len(&self) -> Option<usize> {
        self.0.len()
    }

    #[inline]
    pub(super) fn len(&self, text: &str) -> usize {
        self.0.len().unwrap_or_else(|| self.0.learn_len(decode::count(text.as_bytes())))
    }

    pub(super) fn size(&self) -> usize {
        self.0.table().map_or(0, |table| size_of::<Table>() + table.pages().heap_size())
    }

    /// Only the usual ends of a lookup are inlined, so that a caller's loop stays small.
    #[inline(always)]
    pub(super) fn get(&self, text: &str, position: isize) -> Option<char> {
        match self.0.table() {
            Some(table) => table.get(text, position),
            None if self.0.is_len(text.len()) => {
                resolve_index(position, text.len()).map(|at| text.as_bytes()[at].into())
            }
            None if position == -1 => text.chars().next_back(),
            None if (0..FEW).contains(&position) => text.chars().nth(position as usize),
            None => Self::get_by_walking(text, self, position),
        }
    }

    /// The text comes first as it does for the kernels, so that it is loaded into their registers.
    fn get_by_walking(text: &str, index: &Self, position: isize) -> Option<char> {
        text[index.walk(text, position)?..].chars().next()
    }

    /// The offset of a position or of the end. One beyond either end gives that end as an error.
    #[inline(always)]
    pub(super) fn locate(&self, text: &str, position: isize) -> Result<usize, usize> {
        let offset = match position {
            // The ends of most slices are constants, for which nothing else is left of this.
            0 => Some(0),
            isize::MIN | isize::MAX => None,
            _ if let Some(table) = self.0.table() => {
                locate(position, table.len()).ok().map(|at| table.offset_of(text, at))
            }
            _ if self.0.is_len(text.len()) => locate(position, text.len()).ok(),
            _ => self.walk(text, position),
        };
        offset.ok_or(if position < 0 { 0 } else { text.len() })
    }

    #[inline(always)]
    fn walk(&self, text: &str, position: isize) -> Option<usize> {
        match position.unsigned_abs() {
            ..=2 => seek::stepwise(text.as_bytes(), position),
            3..NEAR => seek::position(text.as_bytes(), position),
            _ => self.locate_far(text, position),
        }
    }

    fn locate_far(&self, text: &str, position: isize) -> Option<usize> {
        if position.unsigned_abs() > text.len() {
            return None;
        }
        if text.len() >= SHORT && self.0.len().is_none() {
            // Building counts too, which saves a pass.
            self.build(text);
        }
        let len = self.len(text);
        let position = locate(position, len).ok()?;
        if len == text.len() || position.min(len - position) >= NEAR {
            return Some(
                self.build(text).map_or(position, |table| table.offset_of(text, position)),
            );
        }
        match len - position {
            left if left < position => seek::backward(text.as_bytes(), left),
            _ => seek::forward(text.as_bytes(), position),
        }
    }

    /// The pages, unless the text is ASCII. Afterwards the length is known.
    fn build(&self, text: &str) -> Option<&Table> {
        const { assert!(2 * NEAR >= SHORT, "a place that is far from both ends implies a long text") };
        if self.0.len().map_or_else(|| text.is_ascii(), |len| len == text.len()) {
            self.0.learn_len(text.len());
            return None;
        }
        let table = self.0.table_or(|| Table::new(text));
        self.0.learn_len(table.len());
        Some(table)
    }

    /// The position at an offset. It builds no pages.
    #[inline]
    pub(super) fn position_at(&self, text: &str, offset: usize) -> usize {
        match self.0.len() {
            None if offset < NEAR || offset < text.len() / 2 => {
                decode::count(&text.as_bytes()[..offset])
            }
            // With the length, the next search from the end counts only what it has passed.
            None => self.position_within(text.as_bytes(), offset, self.len(text)),
            Some(len) if len == text.len() => offset,
            Some(len) => self.position_within(text.as_bytes(), offset, len),
        }
    }

    fn position_within(&self, bytes: &[u8], offset: usize, len: usize) -> usize {
        let from = match self.0.table() {
            Some(table) => table.pages().before_offset(offset),
            None if offset > bytes.len() / 2 => return len - decode::count(&bytes[offset..]),
            None => Place::default(),
        };
        from.position + decode::count(&bytes[from.offset..offset])
    }

    /// Learns what makes the position at an offset quick to find: the pages if it is far from both
    /// ends, and the length if it is near the last.
    pub(super) fn prepare_for(&self, text: &str, offset: usize) {
        if offset >= NEAR && text.len() - offset >= NEAR {
            self.build(text);
        } else if offset >= NEAR {
            self.len(text);
        }
    }

    /// Forgets all but the first `len` code points, which are now the whole text.
    pub(super) fn truncate(&mut self, text: &str, len: usize) {
        self.0.learn_len(len);
        self.0.revise(|table| {
            table.truncate(len);
            text.len() >= SHORT
        });
    }

    /// Takes in the bytes from `old_size` on, which were appended in a buffer of `capacity` bytes.
    #[inline(always)]
    pub(super) fn grow(&mut self, text: &str, old_size: usize, capacity: usize) {
        if let Some(old_len) = self.0.len() {
            self.grow_from(old_len, text, old_size, capacity);
        }
    }

    fn grow_from(&mut self, old_len: usize, text: &str, old_size: usize, capacity: usize) {
        let len = self.0.learn_len(old_len + decode::count(&text.as_bytes()[old_size..]));
        self.0.revise(|table| table.grow(text, len, capacity));
    }
}
