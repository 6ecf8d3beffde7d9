//! Positions that count grapheme clusters.
//!
//! No rule of segmentation looks back past the start of a cluster, and a flag's two halves pair up
//! the same from any such start. So the rest of a text can be segmented afresh from each page.

use alloc::vec::Vec;
use core::fmt;

use unicode_segmentation::UnicodeSegmentation;

use super::memo::Memo;
use super::pages::{Pages, Place, TEXT_PER_BYTE};
use crate::string::position::locate;
use crate::string::{Position, SliceRange, resolve_index, resolve_slice};

/// Segmenting is slow, so pages start this short, and are joined until they fit their budget.
const PAGE: usize = 8;

/// A text of fewer bytes gets no pages.
const SHORT: usize = 1280;

/// A cluster of this many bytes is stepped over and never segmented again.
const LONG: usize = 512;

#[derive(Clone)]
struct Table {
    pages: Pages,
    /// The place after each long cluster.
    after_long: Vec<Place>,
}

impl Table {
    /// It also counts the clusters.
    fn new(text: &str) -> (Self, usize) {
        let mut table = Table { pages: Pages::new(PAGE), after_long: Vec::new() };
        let mut len = 0;
        for (offset, cluster) in text.grapheme_indices(true) {
            if len % PAGE == 0 {
                table.pages.extend(offset - len, &[0], len + text.len() - offset);
            }
            len += 1;
            if cluster.len() >= LONG {
                table.after_long.push(Place { position: len, offset: offset + cluster.len() });
            }
        }
        table.after_long.shrink_to_fit();
        table.pages.fit((text.len() / TEXT_PER_BYTE).saturating_sub(table.size_without_pages()));
        (table, len)
    }

    fn size_without_pages(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.after_long)
    }

    /// The last known place that is not after a target, which `key` gives for a place.
    fn before(&self, page: Place, target: usize, key: impl Fn(&Place) -> usize) -> Place {
        let passed = self.after_long.partition_point(|place| key(place) <= target);
        self.after_long[..passed].last().map_or(page, |&place| place.max(page))
    }
}

/// A `&str` whose positions count what a reader sees as characters: Unicode's extended grapheme
/// clusters. Needs the `graphemes` feature.
///
/// Making one reads nothing. The first length or position segments the text and keeps an index of
/// at most 6.25% of it. From then on [`len`](Self::len), [`get`](Self::get) and
/// [`slice`](Self::slice) take constant time. A clone starts without the index.
///
/// ```
/// let s = ustr::Graphemes::new("e\u{301}🇳🇴🇸🇪👩‍🔬!");
/// assert_eq!(s.len(), 5);
/// assert_eq!(s.get(-2), Some("👩‍🔬"));
/// assert_eq!(s.slice(..2), "e\u{301}🇳🇴");
/// ```
#[derive(Clone)]
pub struct Graphemes<'a> {
    text: &'a str,
    memo: Memo<Table>,
}

impl<'a> Graphemes<'a> {
    /// Wraps the text without reading it.
    #[inline]
    pub const fn new(text: &'a str) -> Self {
        Graphemes { text, memo: Memo::new() }
    }

    /// The text.
    #[inline]
    pub const fn as_str(&self) -> &'a str {
        self.text
    }

    /// The number of clusters.
    #[inline]
    pub fn len(&self) -> usize {
        self.memo.len().unwrap_or_else(|| self.count())
    }

    /// Whether the text is empty.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// The cluster at a position, which counts from the end if it is negative.
    pub fn get(&self, position: impl Position) -> Option<&'a str> {
        let start = self.place(resolve_index(position, self.len())?, Place::default());
        Some(self.up_to(start, start.position + 1))
    }

    /// The clusters in a range. Bounds are clamped as Python's are, so it never fails.
    pub fn slice(&self, range: impl SliceRange) -> &'a str {
        let range = resolve_slice(range, self.len());
        self.up_to(self.place(range.start, Place::default()), range.end)
    }

    /// The clusters, from either end. It builds no index.
    pub fn iter(&self) -> Clusters<'a> {
        Clusters(self.text.graphemes(true))
    }

    /// The byte offset of a position, which counts from the end if it is negative.
    /// The length is a position too, and any beyond it gives `None`.
    pub fn offset_of(&self, position: impl Position) -> Option<usize> {
        let position = locate(position.saturate(), self.len()).ok()?;
        Some(self.place(position, Place::default()).offset)
    }

    /// The position of the cluster that starts at a byte offset, or of the end.
    /// An offset inside a cluster or beyond the end gives `None`.
    pub fn position_of(&self, offset: usize) -> Option<usize> {
        if self.len() == self.text.len() {
            return (offset <= self.text.len()).then_some(offset);
        }
        let from = self.table().map_or(Place::default(), |table| {
            table.before(table.pages.before_offset(offset), offset, |place| place.offset)
        });
        // Cutting the text after one more code point keeps a long cluster there from being read.
        let next = self.text.get(offset..)?.chars().next().map_or(0, char::len_utf8);
        let mut starts = self.text[from.offset..offset + next].grapheme_indices(true);
        match next {
            0 => Some(self.len()),
            _ => Some(from.position + starts.position(|(at, _)| from.offset + at == offset)?),
        }
    }

    /// The bytes that the index takes on the heap: none until it is built.
    pub fn index_size(&self) -> usize {
        self.memo.table().map_or(0, |table| table.size_without_pages() + table.pages.heap_size())
    }

    /// Finding the clusters is nearly all the work of indexing them, so this does both.
    fn count(&self) -> usize {
        // In ASCII only CR LF is a cluster of two.
        if self.text.is_ascii() && memchr::memmem::find(self.text.as_bytes(), b"\r\n").is_none() {
            return self.memo.learn_len(self.text.len());
        }
        self.table();
        self.memo.len().unwrap_or_else(|| self.memo.learn_len(self.iter().count()))
    }

    fn table(&self) -> Option<&Table> {
        let build = || {
            let (table, len) = Table::new(self.text);
            self.memo.learn_len(len);
            table
        };
        (self.text.len() >= SHORT).then(|| self.memo.table_or(build))
    }

    fn up_to(&self, start: Place, end: usize) -> &'a str {
        &self.text[start.offset..self.place(end, start).offset]
    }

    /// Finds a position up to the length, from its page or from an earlier place if that is nearer.
    fn place(&self, position: usize, earlier: Place) -> Place {
        let offset = match self.len() {
            len if len == self.text.len() => position,
            len if len == position => self.text.len(),
            _ => {
                let from = self.table().map_or(earlier, |table| {
                    let page = table.pages.before(position).max(earlier);
                    table.before(page, position, |place| place.position)
                });
                let passed =
                    self.text[from.offset..].graphemes(true).take(position - from.position);
                from.offset + passed.map(str::len).sum::<usize>()
            }
        };
        Place { position, offset }
    }
}

/// An iterator over the clusters of [`Graphemes`].
#[derive(Clone, Debug)]
pub struct Clusters<'a>(unicode_segmentation::Graphemes<'a>);

impl<'a> Iterator for Clusters<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        self.0.next()
    }
}

impl DoubleEndedIterator for Clusters<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.0.next_back()
    }
}

impl<'a> IntoIterator for &Graphemes<'a> {
    type Item = &'a str;
    type IntoIter = Clusters<'a>;

    fn into_iter(self) -> Clusters<'a> {
        self.iter()
    }
}

impl fmt::Debug for Graphemes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
