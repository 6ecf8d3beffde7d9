//! `maketrans` and `translate`.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::Coding;
use super::rewrite::{Edited, push_edited, rewrite, with_chunk};
use crate::kernels::bytes::translate::{self as bytes, IDENTITY};
use crate::kernels::lanes::Lane;
use crate::string::{Appender, CodePoint, Repr, StorageKind, StrLike, Text, UStr, UString};
use crate::{Error, ErrorKind, Result};

// An entry is a code point, or one of these.
const DELETED: u32 = 1 << 30;
/// The entry's other bits are an index of `strings`.
const STRING: u32 = 1 << 31;

const PAGE: usize = 256;

/// The table of [`UStr::translate`]: what some code points become.
///
/// [`UStr::maketrans`] makes one from strings. Python's dict is a list of pairs,
/// with the empty string for `None`:
///
/// ```
/// use ustr::{Translation, UString};
///
/// let table = Translation::from_iter([('ä', "ae"), ('ß', "ss"), ('!', "")]);
/// assert_eq!(UString::from("mäßig!").translate(&table), "maessig");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Translation {
    /// The entries of each 256 code points, unless they all stay as they are.
    pages: Vec<Option<Box<[u32; PAGE]>>>,
    strings: Vec<UString>,
}

impl Translation {
    /// The table that changes nothing.
    pub fn new() -> Self {
        Translation::default()
    }

    /// Sets what a code point becomes. The empty string deletes it.
    pub fn insert(&mut self, from: impl Into<CodePoint>, to: impl StrLike) {
        let (from, to) = (u32::from(from.into()) as usize, to.text().to_ustring());
        let entry = match (to.get(0), to.len()) {
            (None, _) => DELETED,
            (Some(only), 1) => only.into(),
            _ => {
                self.strings.push(to);
                STRING | (self.strings.len() - 1) as u32
            }
        };
        self.pages.resize(self.pages.len().max(from / PAGE + 1), None);
        let unchanged = || Box::new(core::array::from_fn(|at| (from / PAGE * PAGE + at) as u32));
        self.pages[from / PAGE].get_or_insert_with(unchanged)[from % PAGE] = entry;
    }

    pub(crate) fn of_strings(from: UStr<'_>, to: UStr<'_>, deleted: UStr<'_>) -> Result<Self> {
        if from.len() != to.len() {
            let message = "the first two maketrans arguments must have equal length";
            return Err(Error::new(ErrorKind::ValueError, message));
        }
        let mut table = Translation::from_iter(from.iter().zip(to));
        table.extend(deleted.iter().map(|code_point| (code_point, "")));
        Ok(table)
    }

    #[inline(always)]
    fn entry(&self, code_point: u32) -> u32 {
        match self.pages.get(code_point as usize / PAGE) {
            Some(Some(page)) => page[code_point as usize % PAGE],
            _ => code_point,
        }
    }

    /// A table of bytes and the bytes to delete, if on this text of one-byte units it only turns ASCII into ASCII.
    fn for_bytes(&self, raw: UStr<'_>) -> Option<([u8; 256], Vec<u8>)> {
        let (mut table, mut deleted) = (IDENTITY, Vec::new());
        for byte in 0..0x80 {
            match self.entry(byte.into()) {
                DELETED => deleted.push(byte),
                entry => {
                    table[usize::from(byte)] = u8::try_from(entry).ok().filter(u8::is_ascii)?
                }
            }
        }
        let keeps_others = self.pages.len() <= 1 && (0x80..0x100).all(|c| self.entry(c) == c);
        (keeps_others || raw.is_all_ascii()).then_some((table, deleted))
    }

    /// Maps and deletes code points, up to one whose result does not fit.
    #[inline(always)]
    fn edit<C: Coding, U: Lane>(&self, units: &mut [U]) -> Edited {
        let (mut read, mut written) = (0, 0);
        let near = self.pages.first().and_then(Option::as_deref);
        while let Some((code_point, end)) = C::read(units, read) {
            let entry = match near.and_then(|near| near.get(code_point as usize)) {
                Some(&entry) => entry,
                None => self.entry(code_point),
            };
            // A deletion writes a zero that it does not keep, which needs no branch.
            let size =
                (entry < STRING).then(|| C::write(&mut units[written..end], entry & !DELETED));
            let Some(size) = size.flatten() else { break };
            (read, written) = (end, written + size * usize::from(entry != DELETED));
        }
        Edited { read, written }
    }
}

impl<F: Into<CodePoint>, T: StrLike> Extend<(F, T)> for Translation {
    fn extend<I: IntoIterator<Item = (F, T)>>(&mut self, entries: I) {
        entries.into_iter().for_each(|(from, to)| self.insert(from, to));
    }
}

impl<F: Into<CodePoint>, T: StrLike> FromIterator<(F, T)> for Translation {
    fn from_iter<I: IntoIterator<Item = (F, T)>>(entries: I) -> Self {
        let mut table = Translation::new();
        table.extend(entries);
        table
    }
}

pub(crate) fn translate<C: Coding>(
    out: &mut UString,
    raw: UStr<'_>,
    table: &Translation,
) -> Result<()> {
    /// From this length on, vectors repay the making of their table.
    const LONG: usize = 512;
    let raw = C::known(raw);
    if raw.len() >= LONG
        && raw.kind().width() == 1
        && let Some((table, deleted)) = table.for_bytes(raw)
    {
        let bytes = bytes::translate(raw.raw_bytes(), &table, &deleted);
        out.0 = Repr::from_vec(bytes.ok_or_else(Error::out_of_memory)?);
        if raw.kind() == StorageKind::Ascii {
            out.0.note_ascii();
        }
        out.0.trim();
        return Ok(());
    }
    rewrite::<C>(
        out,
        raw,
        0,
        |out, chunk, _| {
            push_edited(out, chunk, |chunk| with_chunk!(chunk, |units| table.edit::<C, _>(units)))
        },
        |out, code_point, _| {
            let text = match table.entry(code_point) {
                DELETED => return Ok(()),
                entry @ ..STRING => Text::Single(CodePoint::from_unit(entry)),
                entry => table.strings[(entry - STRING) as usize].text(),
            };
            C::push(&mut Appender::new(&mut out.0), text)
        },
    )
}
