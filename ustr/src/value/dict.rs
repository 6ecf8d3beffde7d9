use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::{fmt, mem};

use super::{Items, MAX_VALUE_DEPTH, Value};
use crate::UString;

/// Python's `dict` of [`Value`]s. It keeps its keys in the order of their first insertion.
///
/// As in Python, `1`, `1.0` and `True` are one key. A key is found in logarithmic
/// time, unless it holds a dict or a NaN.
///
/// ```
/// let mut dict = ustr::Dict::from_iter([("b", 1), ("a", 2)]);
/// dict.insert("b", 3);
/// assert_eq!(ustr::repr(&dict), "{'b': 3, 'a': 2}");
/// ```
#[derive(Clone, Default)]
pub struct Dict {
    /// Each key, and then its value.
    pub(super) keys_and_values: Items,
    positions: BTreeMap<Indexed, usize>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Indexed {
    Int(i128),
    Str(UString),
    None,
    /// The bits of a float that is no integer.
    Float(u64),
    /// Whether it is a tuple, and its items.
    Sequence(bool, Vec<Indexed>),
}

impl Indexed {
    fn of(key: &Value) -> Option<Self> {
        Indexed::at_depth(key, 0)
    }

    fn at_depth(key: &Value, depth: usize) -> Option<Self> {
        match *key {
            Value::Bool(key) => Some(Indexed::Int(key.into())),
            Value::Int(key) => Some(Indexed::Int(key)),
            Value::Float(key) if key.abs() < i128::MAX as f64 && key as i128 as f64 == key => {
                Some(Indexed::Int(key as i128))
            }
            Value::Str(ref key) => Some(Indexed::Str(key.clone())),
            Value::Float(key) if !key.is_nan() => Some(Indexed::Float(key.to_bits())),
            Value::None => Some(Indexed::None),
            Value::List(ref items) | Value::Tuple(ref items) if depth < MAX_VALUE_DEPTH => {
                let items = items.iter().map(|item| Indexed::at_depth(item, depth + 1));
                let is_tuple = matches!(key, Value::Tuple(_));
                Some(Indexed::Sequence(is_tuple, items.collect::<Option<_>>()?))
            }
            _ => None,
        }
    }
}

impl Dict {
    /// The empty dict.
    pub fn new() -> Self {
        Dict::default()
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.keys_and_values.len() / 2
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.keys_and_values.is_empty()
    }

    /// The entries in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Value, &Value)> + DoubleEndedIterator {
        self.keys_and_values.as_chunks().0.iter().map(|[key, value]| (key, value))
    }

    /// The value of a key.
    pub fn get(&self, key: impl Into<Value>) -> Option<&Value> {
        self.value_of(&key.into())
    }

    /// Sets the value of a key, and gives its old one.
    pub fn insert(&mut self, key: impl Into<Value>, value: impl Into<Value>) -> Option<Value> {
        let (key, value) = (key.into(), value.into());
        if let Some(position) = self.position(&key) {
            return Some(mem::replace(&mut self.keys_and_values[2 * position + 1], value));
        }
        self.positions.extend(Indexed::of(&key).zip(Some(self.len())));
        self.keys_and_values.extend([key, value]);
        None
    }

    fn position(&self, key: &Value) -> Option<usize> {
        match Indexed::of(key) {
            Some(indexed) => self.positions.get(&indexed).copied(),
            None => self.iter().position(|(other, _)| other == key),
        }
    }

    fn value_of(&self, key: &Value) -> Option<&Value> {
        self.position(key).map(|position| &self.keys_and_values[2 * position + 1])
    }
}

impl<K: Into<Value>, V: Into<Value>> FromIterator<(K, V)> for Dict {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut dict = Dict::new();
        entries.into_iter().for_each(|(key, value)| drop(dict.insert(key, value)));
        dict
    }
}

/// The order does not count.
impl PartialEq for Dict {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len()
            && self.iter().all(|(key, value)| other.value_of(key) == Some(value))
    }
}

impl fmt::Debug for Dict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
