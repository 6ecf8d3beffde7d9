//! The right side of `%`, where it is one value: a tuple to spread, or a mapping.

use alloc::collections::BTreeMap;

use ustr_syntax::percent::{too_few, too_many};

use crate::format::protocol::{Category, not_subscriptable};
use crate::format::scalar::Scalar;
use crate::format::types::{missing_key, write_entries};
use crate::format::{Formatter, ItemKey, Object, PyFormat, kind};
use crate::{Error, ErrorKind, Result};

/// Checks that an operand gives `required` arguments, and says whether it is a tuple.
pub(in crate::format) fn spread(operand: Object<'_>, required: usize) -> Result<bool> {
    let (is_tuple, given) = match operand.category() {
        Category::Tuple(len) => (true, len),
        _ => (false, 1),
    };
    match given.cmp(&required) {
        core::cmp::Ordering::Equal => Ok(is_tuple),
        core::cmp::Ordering::Less => Err(Error::new(ErrorKind::TypeError, too_few(given))),
        core::cmp::Ordering::Greater => {
            Err(Error::new(ErrorKind::TypeError, too_many(required, given)))
        }
    }
}

/// The value of `%(key)s`. With no key, it only checks that the operand is a mapping.
pub(in crate::format) fn entry<'a>(operand: Object<'a>, key: Option<&str>) -> Result<Object<'a>> {
    let not_a_mapping = || {
        let message = format_args!("format requires a mapping, not {}", operand.py_type_name());
        Error::new(ErrorKind::TypeError, message)
    };
    match (operand.category(), key) {
        (Category::Record, Some(key)) => {
            operand.attribute(key).ok_or_else(|| missing_key(Scalar::Utf8(key).into()))
        }
        (Category::Mapping | Category::List(_), Some(key)) => operand.item(ItemKey::Str(key)),
        (Category::Record | Category::Mapping | Category::List(_), None) => Ok(operand),
        (Category::Other, Some(key)) if is_mapping(operand) => operand.item(ItemKey::Str(key)),
        _ => Err(not_a_mapping()),
    }
}

/// Whether a value has entries by name. Any type with its own `py_item` is taken to.
pub(in crate::format) fn is_mapping(value: Object<'_>) -> bool {
    match value.category() {
        Category::Mapping | Category::Record => true,
        Category::Other if value.builtin().is_none() => {
            value.item(ItemKey::Str("")).err() != Some(not_subscriptable(value.py_type_name()))
        }
        _ => false,
    }
}

/// Keyword arguments as a `dict`.
pub(in crate::format) struct Keywords<'a>(pub(in crate::format) &'a [(&'a str, Object<'a>)]);

impl PyFormat for Keywords<'_> {
    type Kind = kind::Object;

    fn py_repr(&self, f: &mut Formatter) -> Result<()> {
        write_entries(f, self.0.iter().map(|(key, value)| (key, value)))
    }

    fn py_type_name(&self) -> &'static str {
        "dict"
    }

    fn py_item(&self, key: ItemKey<'_>) -> Result<Object<'_>> {
        let found = self.0.iter().find(|entry| ItemKey::Str(entry.0) == key);
        found.map(|entry| entry.1).ok_or_else(|| missing_key(Scalar::from(key).into()))
    }

    fn category(&self) -> Category {
        Category::Mapping
    }
}

/// Keywords that are too many to scan for each field.
pub(in crate::format) struct IndexedKeywords<'a>(Keywords<'a>, BTreeMap<&'a str, Object<'a>>);

impl<'a> IndexedKeywords<'a> {
    pub(in crate::format) fn new(keywords: &'a [(&'a str, Object<'a>)]) -> Self {
        IndexedKeywords(Keywords(keywords), keywords.iter().copied().collect())
    }
}

impl PyFormat for IndexedKeywords<'_> {
    type Kind = kind::Object;

    fn py_repr(&self, f: &mut Formatter) -> Result<()> {
        self.0.py_repr(f)
    }

    fn py_item(&self, key: ItemKey<'_>) -> Result<Object<'_>> {
        self.1.py_item(key)
    }

    fn category(&self) -> Category {
        Category::Mapping
    }
}
