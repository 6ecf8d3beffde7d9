//! The right side of `%`, where it is one value: a tuple to spread, or a mapping.

use alloc::collections::BTreeMap;

use ustr_syntax::percent::{Dialect, too_few, too_many};

use crate::format::protocol::Category;
use crate::format::scalar::Scalar;
use crate::format::subscript::not_subscriptable;
use crate::format::types::{missing_key, write_entries};
use crate::format::{Formatter, ItemKey, Object, PyFormat, kind};
use crate::{Error, ErrorKind, Result};

/// Checks that an operand gives `required` arguments, and says whether it is a tuple.
pub(in crate::format) fn spread(
    operand: Object<'_>,
    required: usize,
    dialect: Dialect,
) -> Result<bool> {
    let (is_tuple, given) = match operand.category() {
        Category::Tuple(len) => (true, len),
        _ => (false, 1),
    };
    match given.cmp(&required) {
        core::cmp::Ordering::Equal => Ok(is_tuple),
        core::cmp::Ordering::Less => Err(Error::new(ErrorKind::TypeError, too_few(given))),
        core::cmp::Ordering::Greater => {
            Err(Error::new(ErrorKind::TypeError, too_many(required, given, dialect)))
        }
    }
}

/// The value of `%(key)s`. With no key, it only checks that the operand is a mapping.
pub(in crate::format) fn entry<'a>(operand: Object<'a>, key: Option<&str>) -> Result<Object<'a>> {
    look_up(operand, key.map(ItemKey::Str), Dialect::Text)
}

/// [`entry`] for a template of bytes.
pub(in crate::format) fn byte_entry<'a>(
    operand: Object<'a>,
    key: Option<&[u8]>,
) -> Result<Object<'a>> {
    look_up(operand, key.map(ItemKey::Bytes), Dialect::Bytes)
}

#[inline(always)]
fn look_up<'a>(
    operand: Object<'a>,
    key: Option<ItemKey<'_>>,
    dialect: Dialect,
) -> Result<Object<'a>> {
    match (operand.category(), key) {
        (Category::Record, Some(key)) => {
            let name = match key {
                ItemKey::Str(name) => Some(name),
                ItemKey::Bytes(name) => str::from_utf8(name).ok(),
                ItemKey::Int(_) => None,
            };
            let found = name.and_then(|name| operand.attribute(name));
            found.ok_or_else(|| missing_key(Scalar::from(key).into()))
        }
        (Category::Mapping, Some(key)) => operand.item(key),
        (Category::Record, None) => Ok(operand),
        (_, None) if may_be_mapping(operand, dialect) => Ok(operand),
        (_, Some(key)) if may_be_mapping(operand, dialect) || is_mapping(operand) => {
            operand.item(key)
        }
        _ => {
            let message = format_args!("format requires a mapping, not {}", operand.py_type_name());
            Err(Error::new(ErrorKind::TypeError, message))
        }
    }
}

/// Whether `%` takes a value for a mapping. Any sequence will do but a tuple, text, and bytes in bytes.
pub(in crate::format) fn may_be_mapping(value: Object<'_>, dialect: Dialect) -> bool {
    match value.category() {
        Category::Mapping => true,
        Category::List(_) => dialect == Dialect::Text || value.py_bytes().is_none(),
        _ => dialect == Dialect::Text && value.builtin().and_then(Scalar::as_bytes).is_some(),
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
pub(in crate::format) struct Keywords<'a, K: ?Sized = str>(
    pub(in crate::format) &'a [(&'a K, Object<'a>)],
);

/// The type of a key of a dict that is written out.
pub trait Keyword {
    fn key(&self) -> ItemKey<'_>;
}

impl Keyword for str {
    #[inline]
    fn key(&self) -> ItemKey<'_> {
        ItemKey::Str(self)
    }
}

impl Keyword for [u8] {
    #[inline]
    fn key(&self) -> ItemKey<'_> {
        ItemKey::Bytes(self)
    }
}

impl<K: Keyword + ?Sized> PyFormat for Keywords<'_, K> {
    type Kind = kind::Object;

    fn py_repr(&self, f: &mut Formatter) -> Result<()> {
        write_entries(
            f,
            self.0.iter().map(|(key, value)| (Object::from(Scalar::from(key.key())), value)),
        )
    }

    fn py_type_name(&self) -> &'static str {
        "dict"
    }

    fn py_item(&self, key: ItemKey<'_>) -> Result<Object<'_>> {
        let found = self.0.iter().find(|entry| entry.0.key() == key);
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
