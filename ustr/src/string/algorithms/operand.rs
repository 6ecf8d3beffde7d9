//! Arguments in the units of the text that they are used on.

use alloc::boxed::Box;
use core::mem::{ManuallyDrop, MaybeUninit};

use crate::error::or_raise;
use crate::kernels::decode::word;
use crate::kernels::lanes::widened;
use crate::kernels::{Unit, ascii_word, encode};
use crate::string::{Repr, StorageKind, Text, UStr, UString, with_units};

/// The most code points that are converted on the stack.
const SHORT: usize = word::MAX_LEN;

/// Room for one converted argument. Lending it, where a string would be returned, saves a copy that stalls.
#[derive(Default)]
pub(crate) struct Slot {
    one: Option<[u8; SHORT]>,
    two: Option<[u16; SHORT]>,
    four: Option<[u32; SHORT]>,
    encoded: Encoded,
    /// Behind one pointer, so that a slot that is not used costs one store and one test.
    long: ManuallyDrop<Option<Box<UString>>>,
}

/// Room for the UTF-8 of a short text.
struct Encoded([MaybeUninit<u8>; 4 * SHORT + encode::WINDOW]);

impl Default for Encoded {
    #[inline(always)]
    fn default() -> Self {
        Encoded([MaybeUninit::uninit(); _])
    }
}

/// The compiler's own glue is too large to be inlined.
impl Drop for Slot {
    #[inline(always)]
    fn drop(&mut self) {
        #[cold]
        #[inline(never)]
        fn free(_: Box<UString>) {}

        if let Some(long) = self.long.take() {
            free(long);
        }
    }
}

/// A constant, so that a known character stays known.
const ASCII: &str = match str::from_utf8(
    &const {
        let (mut bytes, mut at) = ([0; 128], 0);
        while at < bytes.len() {
            bytes[at] = at as u8;
            at += 1;
        }
        bytes
    },
) {
    Ok(text) => text,
    Err(_) => unreachable!(),
};

impl Slot {
    /// The text in units of the width of `kind` if they can hold it, and else in wider ones.
    #[inline(always)]
    pub(super) fn hold<'a>(&'a mut self, text: Text<'a>, kind: StorageKind) -> UStr<'a> {
        let in_place = match text {
            Text::Flexible(view) => Some(view).filter(|view| view.kind().width() == kind.width()),
            _ if kind.width() > 1 => None,
            Text::Utf8(text) => UStr::from_ascii_bytes(text.as_bytes()),
            Text::Single(c) => {
                let at = u32::from(c) as usize;
                ASCII.get(at..at + 1).and_then(UStr::from_ascii)
            }
        };
        match in_place {
            Some(view) => view,
            None => self.convert(text, kind),
        }
    }

    /// The text as UTF-8 in a Latin-1 view, unless it has a surrogate.
    #[inline(always)]
    pub(super) fn hold_utf8<'a>(&'a mut self, text: Text<'a>) -> Option<UStr<'a>> {
        let bytes = match text {
            Text::Single(c) => c.to_char()?.encode_utf8(self.one.insert([0; SHORT])).as_bytes(),
            _ if let Some(text) = text.as_str() => text.as_bytes(),
            _ => self.encode(text)?,
        };
        Some(UStr::from_latin1(bytes))
    }

    #[inline(never)]
    fn encode(&mut self, text: Text<'_>) -> Option<&[u8]> {
        if let Text::Flexible(view) = text
            && view.len() <= SHORT
        {
            let room = &mut self.encoded;
            return with_units!(view, |units| encode::write_whole(units, &mut room.0))
                .map(str::as_bytes);
        }
        let bytes = text.to_utf8()?.into_owned().into_bytes();
        Some(self.long.insert(Box::new(UString(Repr::from_vec(bytes)))).as_ustr().raw_bytes())
    }

    /// Only a short ASCII word and one character are widened at the call site.
    #[inline(always)]
    fn convert(&mut self, text: Text<'_>, kind: StorageKind) -> UStr<'_> {
        if let Some(text) = text.as_str()
            && kind.width() > 1
            && let Some(word) = ascii_word(text.as_bytes())
        {
            let view = match kind {
                StorageKind::Ucs2 => UStr::from_ucs2(store(&mut self.two, &widened(word))),
                _ => ucs4(store(&mut self.four, &widened(word))),
            };
            return view.part(0..text.len());
        }
        match text {
            Text::Utf8(text) => self.decode(text, kind),
            Text::Flexible(view) => self.gather_view(view, kind),
            Text::Single(only) => match u16::try_from(u32::from(only)) {
                Ok(unit) if kind.width() == 2 => UStr::from_ucs2(&self.two.insert([unit; _])[..1]),
                _ => self.gather(Text::Single(only), kind),
            },
        }
    }

    #[inline(never)]
    fn decode(&mut self, text: &str, kind: StorageKind) -> UStr<'_> {
        let words = self.two.insert([0; _]);
        let store = |at: usize, units: &[u16; 8]| words[at..][..8].copy_from_slice(units);
        let Some((len, is_latin1)) = word::decode(text.as_bytes(), store) else {
            return self.gather(Text::Utf8(text), kind);
        };
        let words = self.two.get_or_insert([0; _]);
        let view = match kind.width() {
            1 if is_latin1 => UStr::from_latin1(self.one.insert(words.map(|it| it as u8))),
            1 | 2 => UStr::from_ucs2(words),
            _ => ucs4(self.four.insert(words.map(u32::from))),
        };
        view.part(0..len)
    }

    /// A view is passed in registers, and a `Text` is not.
    #[inline(never)]
    fn gather_view(&mut self, view: UStr<'_>, kind: StorageKind) -> UStr<'_> {
        self.gather(Text::Flexible(view), kind)
    }

    /// Converts a code point at a time.
    #[inline(never)]
    fn gather(&mut self, text: Text<'_>, kind: StorageKind) -> UStr<'_> {
        let Slot { one, two, four, long, .. } = self;
        let fits = |width| kind.width() <= width;
        (fits(1).then(|| fill(one, text).map(UStr::from_latin1)).flatten())
            .or_else(|| fits(2).then(|| fill(two, text).map(UStr::from_ucs2))?)
            .or_else(|| fill(four, text).map(ucs4))
            .unwrap_or_else(|| copy(long, text, kind))
    }
}

#[inline(always)]
fn store<'a, U: Unit>(room: &'a mut Option<[U; SHORT]>, units: &[U; 16]) -> &'a [U] {
    let start = &mut room.insert([U::default(); _])[..units.len()];
    start.copy_from_slice(units);
    start
}

#[inline(always)]
fn ucs4(units: &[u32]) -> UStr<'_> {
    UStr::from_ucs4(units).expect("they are code points")
}

/// Stores the text, if it is short and the unit can hold it.
#[inline(always)]
fn fill<'a, U: Unit>(room: &'a mut Option<[U; SHORT]>, text: Text<'_>) -> Option<&'a [U]> {
    let (units, mut len, mut bits) = (room.insert([U::default(); SHORT]), 0, 0);
    let mut push = |code_point: u32| {
        *units.get_mut(len)? = U::truncate(code_point);
        (len, bits) = (len + 1, bits | code_point);
        Some(())
    };
    match text {
        Text::Single(code_point) => push(code_point.into())?,
        Text::Utf8(text) => text.chars().try_for_each(|c| push(c.into()))?,
        Text::Flexible(view) => {
            with_units!(view, |from| from.iter().try_for_each(|&unit| push(widen(unit))))?
        }
    }
    (U::truncate(bits).into() == bits).then(|| &units[..len])
}

#[inline(never)]
fn copy<'a>(room: &'a mut Option<Box<UString>>, text: Text<'_>, kind: StorageKind) -> UStr<'a> {
    let copy = room.insert(Box::default());
    or_raise(copy.0.reserve(0, kind).and_then(|_| copy.try_push(text)));
    copy.as_ustr()
}

#[inline(always)]
pub(super) fn widen(unit: impl Into<u32>) -> u32 {
    unit.into()
}
