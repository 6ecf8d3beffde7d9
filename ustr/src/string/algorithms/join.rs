//! `join`
//!
//! An iterator cannot be measured, so its pieces collect on the stack. A short result is then made
//! at its exact length, and a long one has a sample to guess from. Pieces are joined in the form
//! of the first, and decoded or encoded all at once if the separator has the other.

use core::mem;

use super::{Coding, Flexible, Slot};
use crate::Result;
use crate::kernels::encode::{encode_one, has_surrogate_pattern};
use crate::kernels::sequence;
use crate::string::{
    Appender, Glue, Repr, Stage, StorageKind, Text, UStr, UString, surrogate_error,
};

/// The result has the form of the separator.
#[inline(always)]
pub(crate) fn join<C: Coding, T>(
    out: &mut UString,
    separator: Text<'_>,
    mut pieces: impl Iterator<Item = T>,
    text: impl Fn(&T) -> Text<'_>,
) -> Result<()> {
    let Some(mut piece) = pieces.next() else { return Ok(()) };
    let (kind, is_utf8) = (kind_of(text(&piece)), matches!(text(&piece), Text::Utf8(_)));
    let keeps_form = is_utf8 == matches!(separator, Text::Utf8(_));
    let are_bytes = is_utf8 || (C::MAKES_VEC && keeps_form);
    let (bytes, stage) = (&mut UString::new(), &mut Stage::new());
    let separator = if is_utf8 { Text::Flexible(as_bytes(separator, bytes)?) } else { separator };
    let mut joiner = Joiner {
        end: Appender::staged(&mut out.0, stage, kind),
        separator,
        glue: glue(separator, kind),
        is_due: false,
        expected: pieces.size_hint().0,
    };
    while let Some(left) = joiner.end.push_words(
        (&joiner.glue, &mut joiner.is_due),
        (piece, &mut pieces),
        #[inline(always)]
        |piece| as_units(text(piece), is_utf8),
        are_bytes,
    ) {
        let (others, next) = (pieces.size_hint().0, pieces.next());
        let left = text(&left);
        match as_units(left, is_utf8) {
            // One long piece is copied just once.
            Text::Flexible(only) if keeps_form && next.is_none() && joiner.is_empty() => {
                joiner.end.replace_stage(Repr::joined([only], only.len(), only.kind())?);
                return Ok(());
            }
            Text::Utf8(_) if is_utf8 => joiner.push_encoded(left, others, keeps_form)?,
            units => joiner.push(units, others)?,
        }
        let Some(next) = next else { break };
        piece = next;
    }
    let made = match joiner.end.on_stage() {
        Some(_) if keeps_form => joiner.end.copy_of_stage(C::MAKES_VEC)?,
        Some(staged) if is_utf8 => Repr::from_trusted_utf8(staged.raw_bytes()),
        Some(staged) => encoded(staged)?,
        None => return joiner.finish(keeps_form, is_utf8),
    };
    joiner.end.replace_stage(made);
    Ok(())
}

/// What is too rare to have code at each call site.
struct Joiner<'a> {
    end: Appender<'a>,
    separator: Text<'a>,
    glue: Glue,
    /// Whether the next piece gets a separator.
    is_due: bool,
    /// How many pieces were to follow the first.
    expected: usize,
}

impl Joiner<'_> {
    #[inline(always)]
    fn is_empty(&self) -> bool {
        !self.is_due && self.end.on_stage().is_some_and(|staged| staged.is_empty())
    }

    /// Appends any piece. At least `others` are to follow it.
    #[inline(never)]
    fn push(&mut self, piece: Text<'_>, others: usize) -> Result<()> {
        let is_due = mem::replace(&mut self.is_due, true);
        if self.end.on_stage().is_some() && self.end.widen_stage(self.kind_with(piece)) {
            self.glue = glue(self.separator, self.end.kind());
        }
        if self.end.push_glued(&self.glue.only_if(is_due), piece) {
            return Ok(());
        }
        let (kind, separator) = (self.end.kind(), self.separator.size());
        if let Some(staged) = self.end.on_stage() {
            let size = staged.len() + usize::from(is_due) * separator + piece.size();
            let count = self.expected.saturating_sub(others).saturating_add(1);
            // The separators alone may be too many to hold.
            let more = others.saturating_mul(separator).max(guess(size / count, others));
            self.end.leave_stage(size.saturating_add(more), self.kind_with(piece))?;
        }
        if is_due {
            Flexible::push(&mut self.end, self.separator)?;
        }
        Flexible::push(&mut self.end, piece)?;
        if self.end.kind() != kind {
            self.glue = glue(self.separator, self.end.kind());
        }
        Ok(())
    }

    /// Appends a flexible piece among those of UTF-8, which only trait objects can bring about.
    #[cold]
    fn push_encoded(&mut self, piece: Text<'_>, others: usize, makes_utf8: bool) -> Result<()> {
        let bytes = &mut UString::new();
        let bytes = as_bytes(piece, bytes)?;
        self.push(Text::Flexible(bytes), others)?;
        if makes_utf8 && has_surrogate_pattern(bytes.raw_bytes()) {
            let refusal = |all: UStr<'_>| surrogate_error(sequence::all(all.raw_bytes()));
            let staged = self.end.on_stage().map(refusal);
            return Err(staged.unwrap_or_else(|| self.end.with_repr(|all| refusal(all.view()))));
        }
        Ok(())
    }

    /// The kind of the result once it has this piece.
    #[inline(always)]
    fn kind_with(&self, piece: Text<'_>) -> StorageKind {
        self.end.kind().max(match piece {
            Text::Flexible(view) if view.kind() > self.end.kind() => view.narrowest_kind(),
            Text::Utf8(_) => StorageKind::Ascii,
            _ => kind_of(piece),
        })
    }

    /// Ends a result that has left the stage.
    #[inline(never)]
    fn finish(&mut self, keeps_form: bool, is_utf8: bool) -> Result<()> {
        self.end.with_repr(|out| {
            if !keeps_form {
                out.note_ascii();
            }
            if keeps_form || out.view().kind() == StorageKind::Ascii {
                out.trim();
            } else if is_utf8 {
                let bytes = mem::replace(out, Repr::empty(StorageKind::Ascii));
                out.push_utf8(bytes.view().raw_bytes())?;
            } else {
                *out = encoded(out.view())?;
            }
            Ok(())
        })
    }
}

/// Room for some more pieces, which tend to be like those of `each` units so far.
#[inline(always)]
fn guess(each: usize, others: usize) -> usize {
    others.saturating_mul(each + each / 8 + 1).min(1 << 24)
}

#[inline(always)]
fn glue(separator: Text<'_>, kind: StorageKind) -> Glue {
    Glue::new(Slot::default().hold(separator, kind), kind)
}

#[inline(always)]
fn kind_of(piece: Text<'_>) -> StorageKind {
    match piece {
        Text::Flexible(view) => view.kind(),
        Text::Single(code_point) => StorageKind::holding(code_point.into()),
        Text::Utf8(_) => StorageKind::Latin1,
    }
}

/// A piece as units of the result. One that has first to be converted comes out as some UTF-8.
#[inline(always)]
fn as_units(piece: Text<'_>, is_utf8: bool) -> Text<'_> {
    match piece {
        Text::Utf8(piece) if is_utf8 => Text::Flexible(UStr::from_latin1(piece.as_bytes())),
        _ if is_utf8 => Text::Utf8(""),
        _ => piece,
    }
}

/// The UTF-8 of a text, in which surrogates pass.
#[inline(always)]
fn as_bytes<'a>(text: Text<'a>, bytes: &'a mut UString) -> Result<UStr<'a>> {
    #[inline(never)]
    fn encode(text: Text<'_>, bytes: &mut UString) -> Result<()> {
        let mut result = Ok(());
        text.for_each_run(&mut |run| {
            let (pattern, len) = encode_one(run.err().unwrap_or(0));
            let run = run.map_or(&pattern[..len], str::as_bytes);
            result = result.clone().and_then(|()| bytes.0.push_ustr(UStr::from_latin1(run)));
        });
        result
    }
    match text.as_str() {
        Some(text) => Ok(UStr::from_latin1(text.as_bytes())),
        None => encode(text, bytes).map(|()| bytes.as_ustr()),
    }
}

#[inline(always)]
fn encoded(text: UStr<'_>) -> Result<Repr> {
    Ok(Repr::from_vec(text.to_utf8()?.into_owned().into_bytes()))
}
