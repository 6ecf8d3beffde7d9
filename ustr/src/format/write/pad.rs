use ustr_syntax::spec::{Align, Options};

use crate::format::output::{Formatter, Window};

/// What padding can be written to.
pub(super) trait Fill {
    fn fill(&mut self, options: Options, count: usize);
}

impl Fill for Window<'_> {
    #[inline(always)]
    fn fill(&mut self, options: Options, count: usize) {
        self.put_repeated(options.ascii_fill(), count);
    }
}

impl Fill for Formatter {
    #[inline]
    fn fill(&mut self, options: Options, count: usize) {
        if count > 0 {
            self.push_repeated(options.fill(), count);
        }
    }
}

/// Writes `prefix` and `body`, which make `len` code points, padded to the spec's width.
///
/// It branches on the spec alone, so the branches are as predictable as the call site.
#[inline(always)]
pub(super) fn padded<Out: Fill>(
    out: &mut Out,
    options: Options,
    align: Align,
    len: usize,
    prefix: impl FnOnce(&mut Out),
    body: impl FnOnce(&mut Out),
) {
    let mut padding = options.width().saturating_sub(len);
    if options.width() > 0 && matches!(align, Align::Right | Align::Center) {
        let before = if align == Align::Center { padding / 2 } else { padding };
        out.fill(options, before);
        padding -= before;
    }
    prefix(out);
    if align == Align::AfterSign {
        out.fill(options, padding);
    }
    body(out);
    if matches!(align, Align::Left | Align::Center) {
        out.fill(options, padding);
    }
}

/// Up to eight ASCII characters, the first in the lowest byte.
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub(super) bytes: u64,
    pub(super) len: usize,
}

impl Word {
    pub(super) const EMPTY: Word = Word { bytes: 0, len: 0 };

    /// Packs up to eight ASCII characters.
    #[inline(always)]
    pub(super) const fn new<const N: usize>(text: [u8; N]) -> Self {
        let mut bytes = [0; 8];
        bytes.split_at_mut(N).0.copy_from_slice(&text);
        Word { bytes: u64::from_le_bytes(bytes), len: N }
    }

    /// The sign that the spec gives a number.
    #[inline(always)]
    pub(super) fn sign(options: Options, negative: bool) -> Self {
        let byte = if negative { b'-' } else { options.sign().filter(|&s| s != b'-').unwrap_or(0) };
        Word { bytes: byte.into(), len: usize::from(byte != 0) }
    }

    /// Both together must fit, and `self` must have only zeros after its text.
    #[inline(always)]
    pub(super) fn then(self, next: Word) -> Self {
        Word { bytes: self.bytes | next.bytes << (8 * self.len), len: self.len + next.len }
    }

    #[inline(always)]
    pub(super) fn put(self, window: &mut Window<'_>) {
        window.put(self.bytes, self.len);
    }
}

/// Writes a number whose `body` is `len` long, after its sign and prefix.
#[inline(always)]
pub(super) fn short_number(
    window: &mut Window<'_>,
    options: Options,
    prefix: Word,
    len: usize,
    body: impl FnOnce(&mut Window<'_>),
) {
    let align = options.number_align();
    padded(window, options, align, prefix.len + len, |window| prefix.put(window), body);
}
