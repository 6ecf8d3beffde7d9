use alloc::vec::Vec;

use ustr_syntax::name::Key;

use crate::format::percent::{IndexedKeywords, entry, is_mapping};
use crate::format::protocol::Category;
use crate::format::scalar::Scalar;
use crate::format::types::missing_key;
use crate::format::{ItemKey, Object, PyFormat};
use crate::{Error, ErrorKind, Result};

/// The arguments of a run-time template, where their number is not known until then.
///
/// In a macro call, `..value` does what [`spread`](Self::spread) does.
///
/// ```
/// use std::collections::HashMap;
/// use ustr::{Args, vformat};
///
/// let (sizes, units) = (vec![3, 14], HashMap::from([("length", "cm")]));
/// let args = Args::new().arg(&"box").spread(&sizes).kwarg("mass", &2.5).spread(&units);
/// assert_eq!(vformat("{}: {}x{} {length}, {mass} kg", &args)?, "box: 3x14 cm, 2.5 kg");
/// # Ok::<(), ustr::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Args<'a> {
    positional: Vec<Object<'a>>,
    keywords: Vec<(&'a str, Object<'a>)>,
    mappings: Vec<Object<'a>>,
    /// The first fault, which is reported when the arguments are used.
    error: Option<Error>,
}

impl<'a> Args<'a> {
    /// No arguments.
    pub fn new() -> Self {
        Args::default()
    }

    /// Adds a positional argument.
    #[must_use]
    pub fn arg<T: PyFormat>(mut self, value: &'a T) -> Self {
        self.positional.push(Object::new(value));
        self
    }

    /// Adds a keyword argument.
    #[must_use]
    pub fn kwarg<T: PyFormat>(mut self, name: &'a str, value: &'a T) -> Self {
        self.keywords.push((name, Object::new(value)));
        self
    }

    /// Python's `*values` for a list or a tuple, and its `**values` for a map or a derived struct.
    #[must_use]
    pub fn spread<T: PyFormat>(self, values: &'a T) -> Self {
        self.spread_object(Object::new(values))
    }

    fn spread_object(mut self, values: Object<'a>) -> Self {
        let spread = match values.category() {
            Category::List(len) | Category::Tuple(len) => (0..len as i64).try_for_each(|index| {
                values.item(ItemKey::Int(index)).map(|item| self.positional.push(item))
            }),
            _ if is_mapping(values) => {
                self.mappings.push(values);
                Ok(())
            }
            _ => {
                let message = format_args!(
                    "only a list, a tuple or a mapping can be spread, not {}",
                    values.py_type_name()
                );
                Err(Error::new(ErrorKind::TypeError, message))
            }
        };
        self.error = self.error.or(spread.err());
        self
    }

    /// Calls `render` with the arguments, if they have no fault.
    pub(in crate::format) fn with_lookup(
        &self,
        render: impl FnOnce(&Lookup<'_>) -> Result<()>,
    ) -> Result<()> {
        const MOST_TO_SCAN: usize = 32;
        let lookup = self.lookup()?;
        if self.keywords.len() <= MOST_TO_SCAN {
            return render(&lookup);
        }
        let indexed = IndexedKeywords::new(&self.keywords);
        let mappings = [&self.mappings[..], &[Object::new(&indexed)]].concat();
        render(&Lookup { keywords: &[], mappings: &mappings, ..lookup })
    }

    fn lookup(&self) -> Result<Lookup<'_>> {
        self.error.clone().map_or(Ok(()), Err)?;
        let mut names: Vec<&str> = self.keywords.iter().map(|entry| entry.0).collect();
        names.sort_unstable();
        let is_spread =
            |name: &str| self.mappings.iter().any(|&mapping| entry(mapping, Some(name)).is_ok());
        let repeated = names.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
        match repeated.or_else(|| names.iter().copied().find(|name| is_spread(name))) {
            Some(name) => Err(given_twice(name)),
            None => Ok(Lookup {
                positional: Some(&self.positional),
                keywords: &self.keywords,
                mappings: &self.mappings,
            }),
        }
    }
}

/// Collects positional arguments.
impl<'a, T: PyFormat> FromIterator<&'a T> for Args<'a> {
    fn from_iter<I: IntoIterator<Item = &'a T>>(values: I) -> Self {
        values.into_iter().fold(Args::new(), Args::arg)
    }
}

/// Borrowed arguments.
#[derive(Clone, Copy)]
pub(in crate::format) struct Lookup<'a> {
    /// `None` for `format_map`.
    pub(in crate::format) positional: Option<&'a [Object<'a>]>,
    pub(in crate::format) keywords: &'a [(&'a str, Object<'a>)],
    pub(in crate::format) mappings: &'a [Object<'a>],
}

impl<'a> Lookup<'a> {
    /// An argument that was passed by itself.
    #[inline(always)]
    pub(super) fn explicit(&self, key: Key<'_>) -> Option<&'a Object<'a>> {
        match key {
            Key::Number(index) => self.positional?.get(usize::try_from(index).ok()?),
            Key::Text(name) => {
                self.keywords.iter().find(|entry| entry.0 == name).map(|entry| &entry.1)
            }
        }
    }

    #[inline(never)]
    pub(super) fn find(&self, key: Key<'_>) -> Result<Object<'a>> {
        match (self.explicit(key), key) {
            (Some(value), _) => Ok(*value),
            (None, Key::Text(name)) => self.find_in_mappings(name),
            (None, Key::Number(_)) if self.positional.is_none() => {
                Err(Error::new(ErrorKind::ValueError, "Format string contains positional fields"))
            }
            (None, Key::Number(index)) => Err(Error::new(
                ErrorKind::IndexError,
                format_args!("Replacement index {index} out of range for positional args tuple"),
            )),
        }
    }

    fn find_in_mappings(&self, name: &str) -> Result<Object<'a>> {
        let mut found = None;
        for &mapping in self.mappings {
            match entry(mapping, Some(name)) {
                Ok(_) if found.is_some() => return Err(given_twice(name)),
                Ok(value) => found = Some(value),
                Err(error) if error.kind() == ErrorKind::KeyError => {}
                Err(error) => return Err(error),
            }
        }
        found.ok_or_else(|| missing_key(Scalar::Utf8(name).into()))
    }
}

#[cold]
fn given_twice(name: &str) -> Error {
    let message = format_args!("str.format() got multiple values for keyword argument '{name}'");
    Error::new(ErrorKind::TypeError, message)
}
