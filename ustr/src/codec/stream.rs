//! Decodes a reader piece by piece, as Python's incremental decoders do.

use alloc::boxed::Box;
use alloc::vec::Vec;
use std::io::{BufRead, ErrorKind};

use super::decoder::Decoder;
use super::encoding::{Encoding, Form};
use super::handler::Handler;
use crate::{Error, Result, UString};

/// The most bytes that are decoded at once, however many the reader has.
const PIECE: usize = 8192;

pub(super) struct Stream<R> {
    reader: R,
    state: State,
    /// The start of a sequence or of a mark that the last piece cut.
    carried: Vec<u8>,
}

struct State {
    /// It is marked until the mark has been looked for.
    encoding: Encoding,
    errors: Box<str>,
    offset: usize,
}

impl<R: BufRead> Stream<R> {
    pub(super) fn new(reader: R, encoding: Encoding, errors: &str) -> Self {
        let state = State { encoding, errors: errors.into(), offset: 0 };
        Stream { reader, state, carried: Vec::new() }
    }

    /// Appends the next piece to `text`, up to an error if there is one. Says if more may follow.
    pub(super) fn read(&mut self, text: &mut UString) -> Result<bool> {
        let piece = match self.reader.fill_buf() {
            Ok(bytes) => &bytes[..bytes.len().min(PIECE)],
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(true),
            Err(error) => return Err(error.into()),
        };
        let len = piece.len();
        if self.carried.is_empty() {
            let used = self.state.decode(piece, len == 0, text)?;
            self.carried.extend_from_slice(&piece[used..]);
        } else {
            self.carried.extend_from_slice(piece);
            let used = self.state.decode(&self.carried, len == 0, text)?;
            self.carried.drain(..used);
        }
        self.reader.consume(len);
        Ok(len > 0)
    }
}

impl State {
    /// Gives the number of bytes used.
    fn decode(&mut self, bytes: &[u8], is_last: bool, text: &mut UString) -> Result<usize> {
        let Some(start) = self.read_mark(bytes, is_last)? else { return Ok(0) };
        let (form, handler) = (self.encoding.form, Handler::named(&self.errors)?);
        let used =
            Decoder { form, handler, offset: self.offset, is_last }.run(&bytes[start..], text)?;
        self.offset = self.offset.saturating_add(used);
        Ok(start + used)
    }

    /// The length of the mark that starts `bytes`, or `None` if it is too early to say.
    fn read_mark(&mut self, bytes: &[u8], is_last: bool) -> Result<Option<usize>> {
        let Encoding { form, marked } = self.encoding;
        let (found, len) = (self.encoding.find_mark(bytes), form.mark().len());
        if marked && found.is_none() {
            match form {
                // Python drops an unfinished signature, even at the end of the file.
                Form::Utf8 if form.mark().starts_with(bytes) => return Ok(None),
                Form::Utf8 => {}
                _ if bytes.len() >= len => {
                    let reason = "Stream does not start with BOM";
                    return Err(Error::cannot_decode(
                        self.encoding.name(),
                        bytes[0],
                        0..len,
                        reason,
                    ));
                }
                _ if !is_last => return Ok(None),
                _ => {}
            }
        }
        self.encoding = Encoding { form: found.unwrap_or(form), marked: false };
        // Python's positions count the mark, except in UTF-8.
        if found.is_some() && form != Form::Utf8 {
            self.offset = len;
        }
        Ok(Some(found.map_or(0, |_| len)))
    }
}
