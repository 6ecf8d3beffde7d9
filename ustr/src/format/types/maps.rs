//! `dict`.

use alloc::collections::BTreeMap;
use core::borrow::Borrow;
use core::hash::Hash;

use ustr_syntax::step::{self, Lead};

use super::sequences::{write_repr, write_separated};
use crate::format::protocol::Category;
use crate::format::scalar::Scalar;
use crate::format::subscript::Map;
use crate::format::{Formatter, ItemKey, Object, PyFormat, kind};
use crate::{Error, ErrorKind, Result};

/// `map[key]` for an integer or a string.
pub(crate) fn find<'m, M>(map: &'m M, key: Scalar<'_>) -> Result<&'m M::Value>
where
    M: Map<Key: PyFormat>,
{
    M::Key::find_in(map, key).ok_or_else(|| missing_key(key.into()))
}

/// A `KeyError`, whose message is the key's repr.
#[cold]
pub(crate) fn missing_key(key: Object<'_>) -> Error {
    let mut f = Formatter::new();
    let message = key.py_repr(&mut f).and_then(|()| f.take_ustring());
    message.map_or_else(|error| error, |message| Error::new(ErrorKind::KeyError, message))
}

pub(crate) fn write_entries(
    f: &mut Formatter,
    entries: impl IntoIterator<Item = (impl PyFormat, impl PyFormat)>,
) -> Result<()> {
    const COLON: Lead = step::lead(": ").unwrap();
    write_separated(f, ["{", "}"], entries, |f, lead, (key, value)| {
        write_repr(f, lead, &key)?;
        write_repr(f, &COLON, &value)
    })
}

macro_rules! map {
    ([$($params:tt)*] $type:ty) => {
        impl<$($params)*> Map for $type {
            type Key = K;
            type Value = V;

            fn entries(&self) -> impl Iterator<Item = (&K, &V)> {
                self.iter()
            }

            fn find<Q: Hash + Ord + ?Sized>(&self, key: &Q) -> Option<&V>
            where
                K: Borrow<Q>,
            {
                self.get(key)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<$($params)*> PyFormat for $type
        where
            K: PyFormat,
            V: PyFormat,
        {
            type Kind = kind::Object;

            fn py_repr(&self, f: &mut Formatter) -> Result<()> {
                write_entries(f, self)
            }

            fn category(&self) -> Category {
                Category::Mapping
            }

            fn py_type_name(&self) -> &'static str {
                "dict"
            }

            fn py_item(&self, key: ItemKey<'_>) -> Result<Object<'_>> {
                find(self, key.into()).map(Object::new)
            }
        }
    };
}
map!([K: Ord, V] BTreeMap<K, V>);
#[cfg(feature = "std")]
map!([K: Hash + Eq, V, S: core::hash::BuildHasher] std::collections::HashMap<K, V, S>);
#[cfg(feature = "indexmap")]
map!([K: Hash + Eq, V, S: core::hash::BuildHasher] indexmap::IndexMap<K, V, S>);
