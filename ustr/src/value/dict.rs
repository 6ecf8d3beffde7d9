use alloc::boxed::Box;
use core::hash::{BuildHasher, Hash, Hasher};
use core::{fmt, iter, mem};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::{Items, Value};
use crate::{Len, MAX_DEPTH};

/// A dict of up to this many entries is searched in order, and has no index.
const FEW: usize = 8;

/// Python's `dict` of [`Value`]s. It keeps its keys in the order of their first insertion.
///
/// As in Python, `1`, `1.0` and `True` are one key. A key is found by its hash, which tells
/// little if it holds a dict or a NaN.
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
    index: Option<Box<Index>>,
}

#[derive(Clone)]
struct Index {
    /// The hash of each key, and its place among the keys and values.
    places: HashTable<(u64, usize)>,
    seed: RandomState,
}

impl Index {
    #[inline]
    fn hash(&self, key: &Value) -> u64 {
        let mut state = self.seed.build_hasher();
        feed(key, 0, &mut state);
        state.finish()
    }

    #[inline]
    fn add(&mut self, hash: u64, place: usize) {
        self.places.insert_unique(hash, (hash, place), |entry| entry.0);
    }
}

/// The integer that a key equals.
fn as_int(key: &Value) -> Option<i128> {
    match *key {
        Value::Bool(key) => Some(key.into()),
        Value::Int(key) => Some(key),
        Value::Float(key) if key.abs() < i128::MAX as f64 && key as i128 as f64 == key => {
            Some(key as i128)
        }
        _ => None,
    }
}

fn feed(key: &Value, depth: usize, state: &mut impl Hasher) {
    match key {
        Value::Str(text) => text.hash(state),
        _ if let Some(int) = as_int(key) => int.hash(state),
        Value::Float(float) => float.to_bits().hash(state),
        Value::List(items) | Value::Tuple(items) if depth < MAX_DEPTH => {
            items.len().hash(state);
            items.iter().for_each(|item| feed(item, depth + 1, state));
        }
        _ => mem::discriminant(key).hash(state),
    }
}

fn is_same_key(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Str(a), Value::Str(b)) => a == b,
        (Value::List(a), Value::List(b)) | (Value::Tuple(a), Value::Tuple(b)) => {
            a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| is_same_key(a, b))
        }
        _ => as_int(a).map_or_else(|| a == b, |int| as_int(b) == Some(int)),
    }
}

impl Dict {
    /// The empty dict.
    pub fn new() -> Self {
        Dict::default()
    }

    /// The number of entries.
    #[inline]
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
    #[inline]
    pub fn insert(&mut self, key: impl Into<Value>, value: impl Into<Value>) -> Option<Value> {
        let (value, end) = (value.into(), self.keys_and_values.len());
        // The key is made where a new one belongs, since moving it would wait for its stores.
        self.keys_and_values.extend(iter::once_with(|| key.into()));
        let key = &self.keys_and_values[end];
        let hash = self.index.as_ref().map_or(0, |index| index.hash(key));
        if let Some(place) = self.place(key, hash) {
            self.keys_and_values.truncate(end);
            return Some(mem::replace(&mut self.keys_and_values[place + 1], value));
        }
        if let Some(index) = &mut self.index {
            index.add(hash, end);
        }
        self.keys_and_values.push(value);
        self.index_for(self.len());
        None
    }

    /// Makes the index, if so many entries need one.
    #[inline]
    fn index_for(&mut self, len: usize) {
        if len > FEW && self.index.is_none() {
            let mut index =
                Index { places: HashTable::with_capacity(len), seed: RandomState::default() };
            for (at, (key, _)) in self.iter().enumerate() {
                index.add(index.hash(key), 2 * at);
            }
            self.index = Some(Box::new(index));
        }
    }

    #[inline]
    fn place(&self, key: &Value, hash: u64) -> Option<usize> {
        let is_at = |place: usize| is_same_key(&self.keys_and_values[place], key);
        match &self.index {
            Some(index) => index.places.find(hash, |entry| is_at(entry.1)).map(|entry| entry.1),
            None => (0..self.len()).map(|at| 2 * at).find(|&place| is_at(place)),
        }
    }

    #[inline]
    fn value_of(&self, key: &Value) -> Option<&Value> {
        let hash = self.index.as_ref().map_or(0, |index| index.hash(key));
        self.place(key, hash).map(|place| &self.keys_and_values[place + 1])
    }
}

impl<K: Into<Value>, V: Into<Value>> FromIterator<(K, V)> for Dict {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let (mut dict, entries) = (Dict::new(), entries.into_iter());
        // The keys may well repeat, so a huge count is not taken at its word.
        let expected = entries.size_hint().0.min(1 << 17);
        // A key needs a place even to be found equal to another.
        dict.keys_and_values.reserve_exact(2 * expected + usize::from(expected > 0));
        dict.index_for(expected);
        entries.for_each(|(key, value)| drop(dict.insert(key, value)));
        dict
    }
}

impl Len for Dict {
    fn py_len(&self) -> usize {
        self.len()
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
