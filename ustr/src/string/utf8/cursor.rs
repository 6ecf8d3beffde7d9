use super::pages::Place;
use crate::kernels::{decode, seek};
use crate::string::Position;
use crate::string::position::locate;

/// A place between two code points of a `&str`, which moves both ways and needs no index.
///
/// A move takes time in proportion to its distance, so it suits access that stays near the last
/// place.
///
/// ```
/// let mut cursor = ustr::Utf8Cursor::new("año 🙂!");
/// assert_eq!(cursor.get(4), Some('🙂'));
/// assert_eq!((cursor.position(), cursor.offset()), (4, 5));
/// assert_eq!(cursor.prev(), Some(' '));
/// assert!(cursor.move_by(-2));
/// assert_eq!((cursor.before(), cursor.after()), ("a", "ño 🙂!"));
/// assert_eq!(cursor.next(), Some('ñ'));
/// ```
#[derive(Clone, Debug)]
pub struct Utf8Cursor<'a> {
    text: &'a str,
    place: Place,
    len: Option<usize>,
}

impl<'a> Utf8Cursor<'a> {
    /// A cursor at the start of the text.
    #[inline]
    pub fn new(text: &'a str) -> Self {
        Utf8Cursor::with_len(text, None)
    }

    #[inline]
    pub(super) fn with_len(text: &'a str, len: Option<usize>) -> Self {
        Utf8Cursor { text, place: Place::default(), len }
    }

    /// The number of code points before the cursor.
    #[inline]
    pub fn position(&self) -> usize {
        self.place.position
    }

    /// The number of bytes before the cursor.
    #[inline]
    pub fn offset(&self) -> usize {
        self.place.offset
    }

    /// The text before the cursor.
    #[inline]
    pub fn before(&self) -> &'a str {
        &self.text[..self.place.offset]
    }

    /// The text after the cursor.
    #[inline]
    pub fn after(&self) -> &'a str {
        &self.text[self.place.offset..]
    }

    /// The character after the cursor, without moving.
    #[inline]
    pub fn peek(&self) -> Option<char> {
        self.after().chars().next()
    }

    /// Moves on over one character and gives it.
    #[inline]
    #[allow(
        clippy::should_implement_trait,
        reason = "an iterator's `position` would hide this type's"
    )]
    pub fn next(&mut self) -> Option<char> {
        let first = self.peek()?;
        self.place.position += 1;
        self.place.offset += first.len_utf8();
        Some(first)
    }

    /// Moves back over one character and gives it.
    #[inline]
    pub fn prev(&mut self) -> Option<char> {
        let last = self.before().chars().next_back()?;
        self.place.position -= 1;
        self.place.offset -= last.len_utf8();
        Some(last)
    }

    /// Moves to a position, and gives `s[position]`.
    #[inline]
    pub fn get(&mut self, position: impl Position) -> Option<char> {
        if self.move_to(position) { self.peek() } else { None }
    }

    /// Moves to a position, which counts from the end if it is negative. The length is a position
    /// too. For any beyond the ends it stays where it is and gives `false`.
    ///
    /// It walks from where it is or from an end, whichever it knows to be nearest. The first
    /// negative position counts the text.
    #[inline]
    pub fn move_to(&mut self, position: impl Position) -> bool {
        let position = position.saturate();
        match usize::try_from(position).or_else(|_| locate(position, self.count_all())) {
            Ok(position) => self.go(position),
            Err(_) => false,
        }
    }

    /// Moves forward by a number of code points, or back if it is negative.
    /// If the text ends before that, it stays where it is and gives `false`.
    #[inline]
    pub fn move_by(&mut self, steps: impl Position) -> bool {
        self.place.position.checked_add_signed(steps.saturate()).is_some_and(|to| self.go(to))
    }

    /// Moves to a byte offset. For one inside a code point or beyond the end it stays where it is
    /// and gives `false`.
    ///
    /// ```
    /// let text = "año, año";
    /// let mut cursor = ustr::Utf8Cursor::new(text);
    /// let mut position = |(offset, _)| cursor.move_to_offset(offset).then(|| cursor.position());
    /// assert!(text.match_indices('o').filter_map(&mut position).eq([2, 7]));
    /// ```
    pub fn move_to_offset(&mut self, offset: usize) -> bool {
        let Place { position, offset: from } = self.place;
        let Some(passed) = self.text.get(from.min(offset)..from.max(offset)) else { return false };
        let steps = decode::count(passed.as_bytes());
        let position = if offset < from { position - steps } else { position + steps };
        self.place = Place { position, offset };
        true
    }

    fn count_all(&mut self) -> usize {
        let (before, after) = (self.place.position, self.after());
        *self.len.get_or_insert_with(|| before + decode::count(after.as_bytes()))
    }

    #[inline]
    fn go(&mut self, position: usize) -> bool {
        match position.wrapping_sub(self.place.position) {
            0 => true,
            1 => self.next().is_some(),
            usize::MAX if position < self.place.position => self.prev().is_some(),
            _ => self
                .walked_to(position)
                .map(|offset| self.place = Place { position, offset })
                .is_some(),
        }
    }

    /// The offset of a position, from the nearest place that is known.
    fn walked_to(&self, position: usize) -> Option<usize> {
        if position > self.len.unwrap_or(self.text.len()) {
            return None;
        }
        let end = self.len.map(|len| Place { position: len, offset: self.text.len() });
        let known = [self.place, Place::default(), end.unwrap_or_default()];
        let from = known.into_iter().min_by_key(|place| place.position.abs_diff(position))?;
        seek::by(self.text.as_bytes(), from.offset, from.steps_to(position))
    }
}
