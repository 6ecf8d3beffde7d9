//! Reads the part of a field that selects a value.
//!
//! ```text
//! name = [number | keyword] ("." attribute | "[" key "]")*
//! ```

use core::ops::Range;

use crate::digits::read_number;
use crate::{Error, Fault};

/// What selects an argument or an item: Python reads all-digit text as an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key<'a> {
    /// A position, or an integer key of a map.
    Number(u64),
    /// A keyword, or a string key of a map.
    Text(&'a str),
}

/// One step from a value to a part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access<'a> {
    /// `.name`
    Attribute(&'a str),
    /// `[key]`
    Item(Key<'a>),
}

/// Numbers the fields of one template, nested ones included.
#[derive(Clone, Debug, Default)]
pub struct Numbering {
    next_automatic: u64,
    manual: bool,
}

impl Numbering {
    /// The argument that the word at `range` selects: the next one if it is empty.
    #[inline(always)]
    pub fn key<'a>(&mut self, template: &'a str, range: Range<usize>) -> Result<Key<'a>, Error> {
        let around = range.start - 1..range.end + 1;
        if range.is_empty() {
            if self.manual {
                return Err(Fault::ManualThenAutomatic.at(around));
            }
            self.next_automatic += 1;
            return Ok(Key::Number(self.next_automatic - 1));
        }
        let key = read_key(template, range)?;
        if let Key::Number(_) = key {
            if self.next_automatic > 0 {
                return Err(Fault::AutomaticThenManual.at(around));
            }
            self.manual = true;
        }
        Ok(key)
    }

    /// Splits the name at `range` into the argument that it selects and the steps that follow.
    ///
    /// ```
    /// use ustr_syntax::name::{Access, Key, Numbering};
    ///
    /// let (argument, mut path) = Numbering::default().split("{.rows[2]}", 1..9).unwrap();
    /// assert_eq!(argument, Key::Number(0));
    /// assert_eq!(path.next(), Some(Ok(Access::Attribute("rows"))));
    /// assert_eq!(path.next(), Some(Ok(Access::Item(Key::Number(2)))));
    /// ```
    #[inline(always)]
    pub fn split<'a>(
        &mut self,
        template: &'a str,
        range: Range<usize>,
    ) -> Result<(Key<'a>, Path<'a>), Error> {
        let end = word_end(template, range.clone());
        Ok((self.key(template, range.start..end)?, Path { template, rest: end..range.end }))
    }
}

/// An iterator over the `.attribute` and `[key]` steps of a name. It ends after an error.
#[derive(Clone, Debug)]
pub struct Path<'a> {
    template: &'a str,
    rest: Range<usize>,
}

impl<'a> Path<'a> {
    /// The bytes of the template that are still to read.
    #[inline]
    pub fn rest(&self) -> Range<usize> {
        self.rest.clone()
    }

    fn read(&mut self) -> Result<Access<'a>, Error> {
        let Range { start, end } = self.rest;
        self.rest.start = end;
        let (access, next) = match self.template.as_bytes()[start] {
            b'.' => {
                let next = word_end(self.template, start + 1..end);
                (Access::Attribute(&self.template[start + 1..next]), next)
            }
            b'[' => {
                let close = self.template[start..end].find(']');
                let close = start + close.ok_or(Fault::UnclosedIndex.at(start..end))?;
                (Access::Item(read_key(self.template, start + 1..close)?), close + 1)
            }
            _ => return Err(Fault::TextAfterIndex.at(start..end)),
        };
        if let Access::Attribute("") | Access::Item(Key::Text("")) = access {
            return Err(Fault::EmptyAttribute.at(start..next));
        }
        self.rest.start = next;
        Ok(access)
    }
}

impl<'a> Iterator for Path<'a> {
    type Item = Result<Access<'a>, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        (!self.rest.is_empty()).then(|| self.read())
    }
}

/// The offset of the first `.` or `[` in `range`, or its end.
#[inline]
pub fn word_end(template: &str, range: Range<usize>) -> usize {
    let word = &template.as_bytes()[range.clone()];
    word.iter().position(|&b| b == b'.' || b == b'[').map_or(range.end, |at| range.start + at)
}

/// Reads `template[range]` as a number if it is all digits.
#[inline]
pub fn read_key(template: &str, range: Range<usize>) -> Result<Key<'_>, Error> {
    let word = &template[range.clone()];
    match read_number(word, 0) {
        Some((number, end)) if end == word.len() && end > 0 => Ok(Key::Number(number)),
        Some(_) => Ok(Key::Text(word)),
        None => Err(Fault::TooManyDigits.at(range)),
    }
}
