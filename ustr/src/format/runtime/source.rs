use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use crate::format::Formatter;
use crate::string::Text;

/// A template as the parser needs it, in UTF-8.
///
/// Each lone surrogate is U+FFFD there, which is as long, and is put back when text is copied.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) text: &'a str,
    /// Offsets and code points, in order.
    surrogates: &'a [(usize, u32)],
}

#[inline(always)]
pub(super) fn with_source<T>(template: Text<'_>, consume: impl FnOnce(Source<'_>) -> T) -> T {
    let encoded;
    consume(match template.as_str() {
        Some(text) => Source { text, surrogates: &[] },
        None => {
            encoded = encode(template);
            Source { text: &encoded.0, surrogates: &encoded.1 }
        }
    })
}

pub(super) fn encode(template: Text<'_>) -> (String, Vec<(usize, u32)>) {
    let (mut text, mut surrogates) = (String::with_capacity(template.len()), Vec::new());
    template.for_each_run(&mut |run| {
        surrogates.extend(run.err().map(|surrogate| (text.len(), surrogate)));
        text.push_str(run.unwrap_or("\u{fffd}"));
    });
    (text, surrogates)
}

impl<'a> Source<'a> {
    #[inline]
    pub(super) fn new(text: &'a str, surrogates: &'a [(usize, u32)]) -> Self {
        Source { text, surrogates }
    }

    #[inline]
    pub(super) fn has_surrogates(self) -> bool {
        !self.surrogates.is_empty()
    }

    #[inline]
    pub(super) fn copy(self, f: &mut Formatter, range: Range<usize>) {
        if self.has_surrogates() {
            self.copy_with_surrogates(f, range)
        } else {
            f.push_str(&self.text[range])
        }
    }

    #[cold]
    fn copy_with_surrogates(self, f: &mut Formatter, Range { mut start, end }: Range<usize>) {
        let first = self.surrogates.partition_point(|&(at, _)| at < start);
        for &(at, surrogate) in self.surrogates[first..].iter().take_while(|&&(at, _)| at < end) {
            f.push_str(&self.text[start..at]);
            f.push_run(Err(surrogate));
            start = at + '\u{fffd}'.len_utf8();
        }
        f.push_str(&self.text[start..end]);
    }
}
