//! The pages of a text's code points: building them, extending them and looking in them.

use fearless_simd::Level;

use super::pages::{Pages, Place, TEXT_PER_BYTE};
use crate::kernels::nearby::{self, Aim, Way};
use crate::kernels::pages::{HALF_PAGE, PAGE, survey};
use crate::kernels::{decode, level, seek};
use crate::string::resolve_index;

#[derive(Clone)]
pub(super) struct Table {
    pages: Pages,
    len: usize,
    /// Asking for it again would be a good part of a lookup.
    level: Level,
    density: Density,
}

/// How much of a text is not ASCII, which decides the quickest way into a page.
#[derive(Clone, Copy, PartialEq)]
enum Density {
    /// As `Sparse`, and the processor can predict that a page is all ASCII.
    Rare,
    /// Pages have [`PAGE`] code points, and a block from the start of one holds most of them.
    Sparse,
    Dense,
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
        let mut table = Table { pages, len: 0, level: level::level(), density: Density::Dense };
        table.add_pages(text, Place::default(), text.len());
        table.pages.fit(budget(text.len()));
        table.weigh(text);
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
    }

    /// It must follow whatever may join pages.
    fn weigh(&mut self, text: &str) {
        self.density = match (self.pages.page_len(), text.len() / (text.len() - self.len + 1)) {
            (PAGE, 64..) => Density::Rare,
            (PAGE, 12..) => Density::Sparse,
            _ => Density::Dense,
        };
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
            self.weigh(text);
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
        nearby::offset(self.level, text, Lookup::<THOROUGH>(self, position))
            .unwrap_or_else(|| self.walk(text, position))
    }

    #[inline(always)]
    pub(super) fn get(&self, text: &str, position: isize) -> Option<char> {
        // The kernel finds only what is there, so a position from the start needs no test first.
        let position =
            usize::try_from(position).ok().or_else(|| resolve_index(position, self.len))?;
        if self.density == Density::Dense {
            return nearby::character(self.level, text, Lookup::<NEAREST>(self, position));
        }
        if self.density == Density::Rare
            && let Some([this, next]) = self.pages.surpluses(position / PAGE)
            && this == next
        {
            return text.as_bytes().get(position + this).map(|&byte| byte.into());
        }
        nearby::character(self.level, text, Lookup::<AHEAD>(self, position))
    }

    /// The offset of a position up to the length, from the start of its page.
    #[inline(never)]
    pub(super) fn walk(&self, text: &str, position: usize) -> usize {
        let page = self.pages.before(position);
        let steps = seek::forward(&text.as_bytes()[page.offset..], position - page.position);
        page.offset + steps.expect("the position is in the text")
    }
}

/// From the start of the position's page. The density must not be `Dense`.
const AHEAD: u8 = 0;
/// From the nearest start of a page, within one block.
const NEAREST: u8 = 1;
/// The same, within two.
pub(super) const THOROUGH: u8 = 2;

/// A position in a table, and one of those ways to it.
#[derive(Clone, Copy)]
pub(super) struct Lookup<'a, const HOW: u8>(pub(super) &'a Table, pub(super) usize);

impl<const HOW: u8> Aim for Lookup<'_, HOW> {
    const IS_THOROUGH: bool = HOW == THOROUGH;

    #[inline(always)]
    fn way(self) -> Option<Way> {
        let Lookup(Table { pages, .. }, position) = self;
        if HOW == AHEAD {
            let [surplus] = pages.surpluses(position / PAGE)?;
            return Some(Way::Ahead(position - position % PAGE + surplus, position % PAGE));
        }
        pages.nearest(position).map(|page| Way::Either(page.offset, page.steps_to(position)))
    }

    #[inline(always)]
    fn missed(self, text: &str) -> Option<char> {
        #[cold]
        fn walk(text: &str, table: &Table, position: usize) -> Option<char> {
            text[table.walk(text, position.min(table.len))..].chars().next()
        }
        #[inline(never)]
        fn retry(text: &str, table: &Table, position: usize) -> Option<char> {
            nearby::character(table.level, text, Lookup::<THOROUGH>(table, position))
        }
        if Self::IS_THOROUGH { walk(text, self.0, self.1) } else { retry(text, self.0, self.1) }
    }
}

/// What the pages may take for a text of `size` bytes.
fn budget(size: usize) -> usize {
    (size / TEXT_PER_BYTE).saturating_sub(size_of::<Table>())
}
