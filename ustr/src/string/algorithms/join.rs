//! `join`
//!
//! An iterator cannot be measured, so its pieces collect on the stack. A short result is then made
//! at its exact length, and a long one has a sample to guess from. Pieces are joined in the form
//! of the first, and decoded or encoded many at a time if the separator has the other.

use core::mem;

use super::{Coding, Flexible, Slot};
use crate::Result;
use crate::kernels::sequence;
use crate::string::{
    Appender, Glue, Repr, Stage, StorageKind, Text, UStr, UString, surrogate_error,
};

/// A separator of this many units is too long to be glue.
const NO_GLUE: usize = 16;

/// The result has the form of the separator.
#[inline(always)]
pub(crate) fn join<C: Coding, T>(
    out: &mut UString,
    separator: Text<'_>,
    mut pieces: impl Iterator<Item = T>,
    text: impl Fn(&T) -> Text<'_>,
) -> Result<()> {
    let Some(mut piece) = pieces.next() else { return Ok(()) };
    let (kind, is_utf8) = match text(&piece) {
        Text::Flexible(view) => (view.kind(), false),
        Text::Single(code_point) => (StorageKind::holding(code_point.into()), false),
        Text::Utf8(_) => (StorageKind::Latin1, true),
    };
    let keeps_form = is_utf8 == matches!(separator, Text::Utf8(_));
    let stage = &mut Stage::new();
    let mut joiner = Joiner {
        end: Appender::staged(&mut out.0, stage, kind),
        separator,
        glue: glue(separator, kind, is_utf8),
        is_utf8,
        is_due: false,
        has_surrogate: false,
        expected: pieces.size_hint().0,
        aside: UString::new(),
    };
    while let Some(left) = joiner.end.push_words(
        (&joiner.glue, &mut joiner.is_due),
        (piece, &mut pieces),
        #[inline(always)]
        |piece| as_units(text(piece), is_utf8),
        is_utf8 || (C::MAKES_VEC && keeps_form),
    ) {
        let (others, next, left) = (pieces.size_hint().0, pieces.next(), text(&left));
        match as_units(left, is_utf8) {
            // One long piece is copied just once.
            Text::Flexible(only) if keeps_form && next.is_none() && joiner.is_empty() => {
                joiner.end.replace_stage(Repr::joined([only], only.len(), only.kind())?);
                mem::forget(joiner);
                return Ok(());
            }
            _ => joiner.push(left, others)?,
        }
        let Some(next) = next else { break };
        piece = next;
    }
    let made = match joiner.end.on_stage() {
        Some(_) if keeps_form && !joiner.has_surrogate => joiner.end.copy_of_stage(C::MAKES_VEC)?,
        Some(staged) if is_utf8 && !keeps_form => Repr::from_trusted_utf8(staged.raw_bytes()),
        Some(staged) if !keeps_form && joiner.aside.is_empty() => {
            // It may have reserved room.
            drop(mem::take(&mut joiner.aside));
            Repr::from_vec(staged.to_utf8()?.into_owned().into_bytes())
        }
        _ => return joiner.finish(),
    };
    joiner.end.replace_stage(made);
    // It owns nothing, and its destructor is too large to be inlined.
    mem::forget(joiner);
    Ok(())
}

/// A join under way. Its methods are what is too rare to have code at each call site.
struct Joiner<'a> {
    end: Appender<'a>,
    separator: Text<'a>,
    glue: Glue,
    /// Whether `end` has the bytes of UTF-8, in which surrogates pass.
    is_utf8: bool,
    /// Whether the next piece gets a separator, unless that is empty.
    is_due: bool,
    /// Whether a surrogate has been encoded.
    has_surrogate: bool,
    /// How many pieces were to follow the first.
    expected: usize,
    /// If it [`encodes`](Self::encodes), what was on the stage before. Otherwise a converted separator.
    aside: UString,
}

impl Joiner<'_> {
    #[inline(always)]
    fn is_empty(&self) -> bool {
        !self.is_due && self.end.on_stage().is_some_and(|staged| staged.is_empty())
    }

    fn makes_utf8(&self) -> bool {
        matches!(self.separator, Text::Utf8(_))
    }

    /// Whether flexible pieces make UTF-8. They go a stage at a time, so a wide one does not widen all.
    fn encodes(&self) -> bool {
        self.makes_utf8() && !self.is_utf8
    }

    /// Appends any piece. At least `others` are to follow it.
    #[inline(never)]
    fn push(&mut self, piece: Text<'_>, others: usize) -> Result<()> {
        // With a long separator every piece comes here.
        let is_routine = self.is_due && self.separator.size() >= NO_GLUE;
        match piece {
            _ if is_routine && self.encodes() => self.encode_stage(true, piece, others),
            _ if is_routine
                && self.end.on_stage().is_none()
                && let Text::Flexible(view) = as_units(piece, self.is_utf8) =>
            {
                self.push_separator()?;
                self.end.push(view)
            }
            _ if !self.is_utf8 => self.push_units(piece, others),
            Text::Utf8(_) => self.push_units(as_units(piece, true), others),
            // Only trait objects can differ in form.
            _ => {
                let bytes = &mut UString::new();
                self.has_surrogate |= encode(piece, bytes)?;
                self.push_units(Text::Flexible(bytes.as_ustr()), others)
            }
        }
    }

    fn push_units(&mut self, piece: Text<'_>, others: usize) -> Result<()> {
        let (is_due, kind) = (mem::replace(&mut self.is_due, true), self.end.kind());
        let wider = self.end.on_stage().map(|_| self.kind_with(piece, is_due));
        if wider.is_some_and(|wider| self.end.widen_stage(wider)) {
            self.glue = glue(self.separator, self.end.kind(), self.is_utf8);
        }
        if self.end.push_glued(&self.glue.only_if(is_due), piece) {
            return Ok(());
        }
        if self.encodes() {
            self.encode_stage(is_due, piece, others)?;
        } else {
            if let Some(wider) = wider {
                let (least, likely) = self.lengths(is_due, piece, others);
                self.end
                    .leave_stage(likely, wider)
                    .or_else(|_| self.end.leave_stage(least, wider))?;
            }
            if is_due {
                self.push_separator()?;
            }
            Flexible::push(&mut self.end, piece)?;
        }
        if self.end.kind() != kind || wider.is_some() {
            self.glue = glue(self.separator, self.end.kind(), self.is_utf8);
        }
        Ok(())
    }

    /// The kind of the result once it has this piece.
    fn kind_with(&self, piece: Text<'_>, is_due: bool) -> StorageKind {
        let kind = self.end.kind();
        let with = |text| match text {
            _ if self.is_utf8 => kind,
            Text::Flexible(view) if view.kind() <= kind || self.encodes() => view.kind(),
            Text::Flexible(view) => view.narrowest_kind(),
            Text::Single(code_point) => StorageKind::holding(code_point.into()),
            Text::Utf8(text) => StorageKind::holding_utf8(text.bytes().max().unwrap_or(0)),
        };
        kind.max(with(piece)).max(if is_due { with(self.separator) } else { kind })
    }

    /// Two lengths for a result that has outgrown the stage: what it is sure to need, and a guess.
    fn lengths(&self, is_due: bool, piece: Text<'_>, others: usize) -> (usize, usize) {
        let (staged, separator) = (self.end.on_stage().unwrap_or_default(), self.separator.size());
        let size = staged.len() + usize::from(is_due) * separator + piece.size();
        // The separators alone may be too many to hold.
        let least = size.saturating_add(others.saturating_mul(separator));
        // The others tend to be like those so far, but a few long ones say little about many.
        let count = self.expected.saturating_sub(others).saturating_add(1);
        let (each, credible) = (size / count, count.saturating_mul(256));
        let most =
            others.saturating_mul(credible).min(1 << 24).saturating_add(size.saturating_mul(8));
        let guess = others.saturating_mul(each + each / 8 + 1).min(most);
        (least, least.max(size.saturating_add(guess)))
    }

    /// Appends a separator that is no glue. It is converted once for each kind.
    #[inline(always)]
    fn push_separator(&mut self) -> Result<()> {
        let kind = self.end.kind();
        match as_units(self.separator, self.is_utf8) {
            Text::Flexible(view) if view.kind().is_copied_to(kind) => return self.end.push(view),
            _ if !self.aside.is_empty() && self.aside.kind().is_copied_to(kind) => {}
            _ if self.is_utf8 => _ = encode(self.separator, &mut self.aside)?,
            _ => {
                self.aside = UString(Repr::empty(kind));
                self.aside.try_push(self.separator)?;
            }
        }
        self.end.push(self.aside.as_ustr())
    }

    /// Encodes what is on the stage and then one more piece, and empties the stage.
    fn encode_stage(&mut self, is_due: bool, piece: Text<'_>, others: usize) -> Result<()> {
        if self.aside.is_empty() {
            let (least, likely) = self.lengths(is_due, piece, others);
            let mut reserve = |len| self.aside.0.reserve(len, StorageKind::Latin1);
            reserve(likely).or_else(|_| reserve(least))?;
        }
        if let Some(staged) = self.end.on_stage().filter(|staged| !staged.is_empty()) {
            self.has_surrogate |= encode(Text::Flexible(staged), &mut self.aside)?;
            self.end.clear_stage();
        }
        if is_due {
            encode(self.separator, &mut self.aside)?;
        }
        self.has_surrogate |= encode(piece, &mut self.aside)?;
        Ok(())
    }

    /// Ends any result.
    #[inline(never)]
    fn finish(&mut self) -> Result<()> {
        let (makes_utf8, is_utf8) = (self.makes_utf8(), self.is_utf8);
        let mut all = match self.end.on_stage() {
            Some(staged) if is_utf8 => Repr::from_view(staged),
            Some(staged) => {
                self.has_surrogate |= encode(Text::Flexible(staged), &mut self.aside)?;
                self.aside.0.take()
            }
            None => self.end.with_repr(Repr::take),
        };
        if makes_utf8 && self.has_surrogate {
            return Err(surrogate_error(sequence::all(all.view().raw_bytes())));
        }
        if is_utf8 && !makes_utf8 {
            all.note_ascii();
            if all.view().kind() != StorageKind::Ascii {
                let bytes = mem::replace(&mut all, Repr::empty(StorageKind::Ascii));
                all.push_utf8(bytes.view().raw_bytes())?;
            }
        }
        all.trim();
        match self.end.on_stage() {
            Some(_) => self.end.replace_stage(all),
            None => self.end.with_repr(|out| *out = all),
        }
        Ok(())
    }
}

/// A long separator is not looked at, since it may never be due.
#[inline(always)]
fn glue(separator: Text<'_>, kind: StorageKind, is_utf8: bool) -> Glue {
    let slot = &mut Slot::default();
    let units = match separator.size() {
        NO_GLUE.. => None,
        _ if is_utf8 => slot.hold_utf8(separator),
        _ => Some(slot.hold(separator, kind)),
    };
    match units {
        Some(units) => Glue::new(units, kind),
        None => Glue::NONE,
    }
}

/// A text as units of the result. One that needs encoding comes out as `Utf8`, which no copy takes.
#[inline(always)]
fn as_units(text: Text<'_>, is_utf8: bool) -> Text<'_> {
    match text {
        Text::Utf8(text) if is_utf8 => Text::Flexible(UStr::from_latin1(text.as_bytes())),
        _ if is_utf8 => Text::Utf8(""),
        _ => text,
    }
}

/// Appends UTF-8 in which surrogates pass, and says whether there were any.
#[inline(always)]
fn encode(text: Text<'_>, bytes: &mut UString) -> Result<bool> {
    match text.as_str() {
        Some(text) => bytes.0.push_word(UStr::from_latin1(text.as_bytes())).map(|()| false),
        None => encode_runs(text, bytes),
    }
}

fn encode_runs(text: Text<'_>, bytes: &mut UString) -> Result<bool> {
    let mut result = Ok(());
    let has_surrogate = text.for_each_pattern(|run| {
        if result.is_ok() {
            result = bytes.0.push_ustr(UStr::from_latin1(run));
        }
    });
    result.map(|()| has_surrogate)
}
