//! The lines of a text file, with universal newlines.
//!
//! Newlines are found after decoding, as in Python: a handler can remove what
//! stands between a CR and an LF.

use core::fmt;
use core::iter::FusedIterator;
use core::mem;
use std::io::BufRead;

use super::encoding::Encoding;
use super::handler::Handler;
use super::stream::Stream;
use crate::kernels::Unit;
use crate::string::Units;
use crate::{Result, UStr, UString};

/// Python's `for line in open(path, encoding="utf-8")`.
///
/// LF, CR and CR LF each end a line, and become `"\n"`. Only the last line can lack it.
///
/// ```
/// let file = "één\r\ntwee\rdrie".as_bytes();
/// let lines: Vec<_> = ustr::read_lines(file).collect::<Result<_, _>>()?;
/// assert_eq!(lines, ["één\n", "twee\n", "drie"]);
/// # Ok::<(), ustr::Error>(())
/// ```
pub fn read_lines<R: BufRead>(reader: R) -> ReadLines<R> {
    ReadLines::new(Stream::new(reader, Encoding::UTF8, "strict"))
}

/// [`read_lines`] with Python's `encoding` and `errors`, which [`UStr::encode_with`] lists.
///
/// # Errors
///
/// `LookupError` for an unknown encoding.
///
/// ```
/// let mut lines = ustr::read_lines_with(&b"caf\xe9\n"[..], "ascii", "replace")?;
/// assert_eq!(lines.next().unwrap()?, "caf\u{fffd}\n");
/// # Ok::<(), ustr::Error>(())
/// ```
pub fn read_lines_with<R: BufRead>(
    reader: R,
    encoding: &str,
    errors: &str,
) -> Result<ReadLines<R>> {
    Handler::named(errors)?;
    Ok(ReadLines::new(Stream::new(reader, Encoding::named(encoding)?, errors)))
}

/// The iterator that [`read_lines`] and [`read_lines_with`] return.
///
/// It holds a few kilobytes beside the current line. Invalid bytes or a failed read give an
/// error after all the whole lines before them, and that ends the iteration. The error's
/// range counts bytes as [`decode_with`](crate::decode_with) would for the whole input.
#[must_use]
pub struct ReadLines<R> {
    stream: Stream<R>,
    /// The current piece of the input, of which `taken` code points are used up.
    piece: UString,
    taken: usize,
    /// Whether more pieces may follow, or else the error that does.
    more: Result<bool>,
    after_cr: bool,
}

impl<R: BufRead> ReadLines<R> {
    fn new(stream: Stream<R>) -> Self {
        ReadLines { stream, piece: UString::new(), taken: 0, more: Ok(true), after_cr: false }
    }

    /// Replaces the content of `line` by the next line, and keeps its memory.
    /// Gives `false` at the end of the input.
    ///
    /// # Errors
    ///
    /// Those of [`decode_with`](crate::decode_with), and `OSError` if the reader fails.
    ///
    /// ```
    /// let mut lines = ustr::read_lines("a\nbc\n".as_bytes());
    /// let (mut line, mut longest) = (ustr::UString::new(), 0);
    /// while lines.read_line(&mut line)? {
    ///     longest = longest.max(line.len());
    /// }
    /// assert_eq!(longest, 3);
    /// # Ok::<(), ustr::Error>(())
    /// ```
    pub fn read_line(&mut self, line: &mut UString) -> Result<bool> {
        line.clear();
        loop {
            let rest = self.piece.as_ustr().part(self.taken..self.piece.len());
            if rest.is_empty() {
                if !mem::replace(&mut self.more, Ok(false))? {
                    return Ok(!line.is_empty());
                }
                self.piece.clear();
                self.taken = 0;
                self.more = self.stream.read(&mut self.piece);
            } else if mem::take(&mut self.after_cr) {
                self.taken += usize::from(rest.get(0).is_some_and(|c| c == '\n'));
            } else if let Some(end) = find_newline(rest) {
                self.taken += end + 1;
                self.after_cr = rest.get(end).is_some_and(|c| c == '\r');
                line.0.push_ustr(rest.part(0..end + 1))?;
                if self.after_cr {
                    line.pop();
                    line.push('\n');
                }
                return Ok(true);
            } else {
                self.taken += rest.len();
                line.0.push_ustr(rest)?;
            }
        }
    }
}

impl<R: BufRead> Iterator for ReadLines<R> {
    type Item = Result<UString>;

    fn next(&mut self) -> Option<Result<UString>> {
        // Most lines lie within the piece and end with an LF, and are built in place.
        let rest = self.piece.as_ustr().part(self.taken..self.piece.len());
        if !self.after_cr
            && let Some(end) = find_newline(rest)
            && rest.get(end).is_some_and(|c| c == '\n')
        {
            self.taken += end + 1;
            return Some(Ok(rest.part(0..end + 1).into()));
        }
        let mut line = UString::new();
        self.read_line(&mut line).map(|is_line| is_line.then_some(line)).transpose()
    }
}

impl<R: BufRead> FusedIterator for ReadLines<R> {}

impl<R> fmt::Debug for ReadLines<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReadLines").finish_non_exhaustive()
    }
}

fn find_newline(text: UStr<'_>) -> Option<usize> {
    fn find<U: Unit>(units: &[U]) -> Option<usize> {
        let is_newline = |&unit: &U| (unit == U::truncate(0x0a)) | (unit == U::truncate(0x0d));
        // A block is tested without branches, which the compiler vectorises.
        let is_clear =
            |block: &&[U; 16]| !block.iter().fold(false, |any, unit| any | is_newline(unit));
        let start = 16 * units.as_chunks().0.iter().take_while(is_clear).count();
        Some(start + units[start..].iter().position(is_newline)?)
    }
    match text.units() {
        Units::One(units) => memchr::memchr2(b'\n', b'\r', units),
        Units::Two(units) => find(units),
        Units::Four(units) => find(units),
    }
}
