//! The right side of `%`, where it is one value: a tuple to spread, or a mapping.

use ustr_syntax::percent::{too_few, too_many};

use crate::format::protocol::Category;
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
        // Another type is a mapping if it has its own `py_item`.
        (Category::Other, Some(key)) if operand.scalar().is_none() => {
            let is_default = |error: &Error| {
                *error == crate::format::protocol::not_subscriptable(operand.py_type_name())
            };
            operand
                .item(ItemKey::Str(key))
                .map_err(|error| if is_default(&error) { not_a_mapping() } else { error })
        }
        _ => Err(not_a_mapping()),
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
