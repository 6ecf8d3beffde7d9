//! The pages of a text's code points: building them, extending them and looking in them.

use fearless_simd::Level;

use super::pages::{Pages, Place, TEXT_PER_BYTE};
use crate::kernels::nearby::{self, Aim};
use crate::kernels::pages::{HALF_PAGE, PAGE, survey};
use crate::kernels::{decode, level, seek};
use crate::string::resolve_index;

#[derive(Clone)]
pub(super) struct Table {
    pages: Pages,
    len: usize,
    /// Asking for it again would be a good part of a lookup.
    level: Level,
    /// Only then can the processor predict whether a page is all ASCII.
    is_nearly_ascii: bool,
}

impl Table {
    /// In text of wide code points, shorter pages keep a lookup within one block, and there are
    /// bytes enough to pay for them. If the sample misleads, they are joined afterwards.
    pub(super) fn new(text: &str) -> Self {
        const SAMPLES: usize = 16;
        const SIZE: usize = 32;
        let parts = text.as_bytes().chunks_exact((text.len() / SAMPLES).max(SIZE));
        let count: usize = parts.map(|part| decode::count(&part[..SIZE])).sum();
        let is_wide = 2 * count < SAMPLES * SIZE;
        Table::with(Pages::new(if is_wide { HALF_PAGE } else { PAGE }), text)
    }

    /// Fills empty pages.
    pub(super) fn with(pages: Pages, text: &str) -> Self {
        let mut table = Table { pages, len: 0, level: level::level(), is_nearly_ascii: false };
        table.add_pages(text, Place::default(), text.len());
        table.pages.fit(budget(text.len()));
        table
    }

    /// Reads the text from the start of its first missing page.
    fn add_pages(&mut self, text: &str, from: Place, capacity: usize) {
        let survey =
            if self.pages.page_len() == PAGE { survey::<PAGE> } else { survey::<HALF_PAGE> };
        let surplus = from.offset - from.position;
        let mut add = |base, more: &[u16]| {
            self.pages.extend(surplus + base, more, capacity - surplus - base);
        };
        self.len = from.position + survey(&text.as_bytes()[from.offset..], &mut add);
        self.is_nearly_ascii = text.len() - self.len < text.len() / 64;
    }

    /// Catches up with a text that has grown to `len` code points, in a buffer of `capacity` bytes.
    ///
    /// It fails for pages that are longer than the kernel's, which only gigabytes of text need.
    pub(super) fn grow(&mut self, text: &str, len: usize, capacity: usize) -> bool {
        if self.pages.page_len() > PAGE {
            return false;
        }
        let position = self.pages.end();
        if position < len {
            let from = Place { position, offset: self.offset_of(text, position) };
            self.add_pages(text, from, capacity);
            self.pages.limit(budget(capacity));
        }
        self.len = len;
        true
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.pages.truncate(len);
        self.len = len;
    }

    /// The number of code points.
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn pages(&self) -> &Pages {
        &self.pages
    }

    /// For a position up to the length.
    #[inline(always)]
    pub(super) fn offset_of(&self, text: &str, position: usize) -> usize {
        nearby::offset(self.level, text.as_bytes(), self.aim(position))
            .unwrap_or_else(|| self.walk(text, position))
    }

    /// The character at a position, unless that takes a [`walk`](Self::walk).
    #[inline(always)]
    pub(super) fn quick_get(&self, text: &str, position: isize) -> Option<char> {
        // The kernel finds only what is there, so a position from the start needs no test first.
        let position =
            usize::try_from(position).ok().or_else(|| resolve_index(position, self.len))?;
        if self.is_nearly_ascii
            && let Some(offset) = self.pages.in_ascii_page(position)
        {
            return Some(text.as_bytes()[offset].into());
        }
        nearby::character(self.level, text.as_bytes(), self.aim(position))
    }

    #[inline(always)]
    fn aim(&self, position: usize) -> impl Aim {
        #[inline(always)]
        move || self.pages.nearest(position).map(|page| (page.offset, page.steps_to(position)))
    }

    /// The offset of a position up to the length, from the start of its page.
    #[inline(never)]
    pub(super) fn walk(&self, text: &str, position: usize) -> usize {
        let page = self.pages.before(position);
        let steps = seek::forward(&text.as_bytes()[page.offset..], position - page.position);
        page.offset + steps.expect("the position is in the text")
    }
}

/// What the pages may take for a text of `size` bytes.
fn budget(size: usize) -> usize {
    (size / TEXT_PER_BYTE).saturating_sub(size_of::<Table>())
}
