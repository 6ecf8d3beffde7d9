use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};
use core::{fmt, mem};

use super::Value;
use crate::Len;

/// The items of a [`Value`]'s list or tuple: a `Vec` that can be dropped at any depth.
#[derive(Clone, Default, PartialEq)]
pub struct Items(Vec<Value>);

impl Drop for Items {
    fn drop(&mut self) {
        fn items_of(value: &mut Value) -> Option<&mut Vec<Value>> {
            match value {
                Value::List(items) | Value::Tuple(items) => Some(items),
                Value::Dict(dict) => Some(&mut dict.keys_and_values),
                _ => None,
            }
        }
        let is_deep = |items: &mut [Value]| items.iter_mut().any(|item| items_of(item).is_some());
        if !is_deep(self) {
            return;
        }
        // A container of containers gives up its items to this one first, so little recurses.
        while let Some(mut item) = self.0.pop() {
            if let Some(items) = items_of(&mut item)
                && is_deep(items)
            {
                self.0.append(items);
            }
        }
    }
}

impl Deref for Items {
    type Target = Vec<Value>;

    #[inline]
    fn deref(&self) -> &Vec<Value> {
        &self.0
    }
}

impl DerefMut for Items {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<Value> {
        &mut self.0
    }
}

impl From<Vec<Value>> for Items {
    #[inline]
    fn from(items: Vec<Value>) -> Self {
        Items(items)
    }
}

impl<T: Into<Value>> FromIterator<T> for Items {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Items(items.into_iter().map(Into::into).collect())
    }
}

impl IntoIterator for Items {
    type Item = Value;
    type IntoIter = alloc::vec::IntoIter<Value>;

    fn into_iter(mut self) -> Self::IntoIter {
        mem::take(&mut self.0).into_iter()
    }
}

impl Len for Items {
    fn py_len(&self) -> usize {
        self.0.len()
    }
}

impl fmt::Debug for Items {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
