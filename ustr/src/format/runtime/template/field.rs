use core::fmt;
use core::ops::Range;

use ustr_syntax::name::Key;

use crate::ItemKey;

/// An argument, with a keyword as its place in the template.
#[derive(Clone)]
pub(super) enum Argument {
    Number(u64),
    Keyword(Range<usize>),
}

impl Argument {
    /// `key` as it was read from `start` on.
    pub(super) fn new(key: Key<'_>, start: usize) -> Self {
        match key {
            Key::Number(index) => Argument::Number(index),
            Key::Text(name) => Argument::Keyword(start..start + name.len()),
        }
    }

    #[inline(always)]
    pub(super) fn key<'a>(&self, template: &'a str) -> Key<'a> {
        match self {
            Argument::Number(index) => Key::Number(*index),
            Argument::Keyword(name) => Key::Text(&template[name.clone()]),
        }
    }
}

/// A [`Field`] as places in its template.
#[derive(Clone)]
pub(super) struct Entry {
    pub(super) range: Range<usize>,
    pub(super) argument: Argument,
    pub(super) path: Range<usize>,
    pub(super) conversion: Option<char>,
    pub(super) spec: Range<usize>,
}

/// One use of an argument in a [`Template`](crate::Template).
#[derive(Clone)]
pub struct Field<'a> {
    template: &'a str,
    entry: Entry,
}

impl<'a> Field<'a> {
    pub(super) fn new(template: &'a str, entry: Entry) -> Self {
        Field { template, entry }
    }

    /// The argument's position or keyword. Automatic fields are numbered.
    pub fn argument(&self) -> ItemKey<'a> {
        match self.entry.argument.key(self.template) {
            Key::Number(index) => ItemKey::Int(index as i64),
            Key::Text(name) => ItemKey::Str(name),
        }
    }

    /// The steps after the argument as they are written, such as `.rows[0]`.
    pub fn path(&self) -> &'a str {
        &self.template[self.entry.path.clone()]
    }

    /// The letter after `!`. A `%` template has none.
    pub fn conversion(&self) -> Option<char> {
        self.entry.conversion
    }

    /// What follows the colon, or in a `%` template the flags, sizes and code.
    pub fn spec(&self) -> &'a str {
        &self.template[self.entry.spec.clone()]
    }

    /// The bytes of the template that the field takes up.
    pub fn range(&self) -> Range<usize> {
        self.entry.range.clone()
    }
}

impl fmt::Debug for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Field({:?} at {:?})", &self.template[self.range()], self.range())
    }
}
