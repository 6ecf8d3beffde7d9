use super::index::Index;

/// A `&str` with the methods of Python's `str`, and positions that count code points.
///
/// Making one reads nothing and copies nothing. The first position that is far from both ends
/// builds an index of at most 6.25% of the text, and from then on any position takes constant
/// time. ASCII and short text need none. So keep the value if you index it more than once: a
/// clone starts without the index.
///
/// ```
/// use ustr::Utf8Str;
///
/// let s = Utf8Str::new("héllo 🙂");
/// assert_eq!((s.len(), s.get(1), s.get(-1)), (7, Some('é'), Some('🙂')));
/// assert_eq!(s.as_str().len(), 11);
/// ```
///
/// It does not dereference to `str`, so none of its methods has Rust's meaning. Its pieces and
/// results are Rust's own strings, though; wrap them again to go on in Python's terms.
///
/// ```compile_fail,E0599
/// ustr::Utf8Str::new("héllo").split_at(2);
/// ```
///
/// ```compile_fail,E0308
/// let text: &str = &ustr::Utf8Str::new("héllo");
/// ```
#[derive(Clone)]
pub struct Utf8Str<'a> {
    pub(super) text: &'a str,
    index: Index,
    /// The index of the string that this is a view of, which then serves instead.
    owners: Option<&'a Index>,
}

impl<'a> Utf8Str<'a> {
    /// Wraps the text without reading it.
    #[inline]
    pub const fn new(text: &'a str) -> Self {
        Utf8Str { text, index: Index::new(), owners: None }
    }

    #[inline]
    pub(super) fn sharing(text: &'a str, index: &'a Index) -> Self {
        Utf8Str { owners: Some(index), ..Utf8Str::new(text) }
    }

    #[inline(always)]
    pub(super) fn lazy_index(&self) -> &Index {
        // A branch is predicted, where a conditional move would delay every lookup.
        let Some(owners) = self.owners else { return &self.index };
        core::hint::cold_path();
        owners
    }

    /// The text, for Rust's own methods.
    #[inline]
    pub const fn as_str(&self) -> &'a str {
        self.text
    }
}

impl Default for Utf8Str<'_> {
    #[inline]
    fn default() -> Self {
        Utf8Str::new("")
    }
}
