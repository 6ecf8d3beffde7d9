//! `list`, `tuple` and `set`.

use alloc::collections::{BTreeSet, VecDeque};
use alloc::vec::Vec;
use core::borrow::Borrow;

use ustr_syntax::step::{Lead, NO_LEAD};

use crate::Result;
use crate::format::protocol::Category;
use crate::format::scalar::Scalar;
use crate::format::subscript::Map;
use crate::format::subscript::offset;
use crate::format::write::integers::{self, BATCH, COMMA};
use crate::format::{Formatter, ItemKey, Object, PyFormat, kind};

/// Writes `lead` and the value's repr.
#[inline]
pub(crate) fn write_repr(f: &mut Formatter, lead: &Lead, value: &impl PyFormat) -> Result<()> {
    match value.scalar() {
        Some(scalar) => {
            scalar.write_repr(f, lead);
            f.status()
        }
        None => {
            f.push_lead(lead);
            value.py_repr(f)
        }
    }
}

/// Writes `open`, the items with commas between them, and `close`. `write` puts the comma first.
#[inline]
pub(crate) fn write_separated<T>(
    f: &mut Formatter,
    [open, close]: [&str; 2],
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut Formatter, &Lead, T) -> Result<()>,
) -> Result<()> {
    f.push_str(open);
    let mut lead = &NO_LEAD;
    for item in items {
        write(f, lead, item)?;
        lead = &COMMA;
    }
    f.write_str(close)
}

pub(crate) fn write_items(
    f: &mut Formatter,
    brackets: [&str; 2],
    items: impl IntoIterator<Item: PyFormat>,
) -> Result<()> {
    write_separated(f, brackets, items, |f, lead, item| write_repr(f, lead, &item))
}

/// Writes a list whose items lie in one or two slices.
pub(crate) fn write_list<T: PyFormat>(f: &mut Formatter, slices: [&[T]; 2]) -> Result<()> {
    f.push_str("[");
    let mut lead = &NO_LEAD;
    for mut rest in slices {
        while let Some(item) = rest.first() {
            write_repr(f, lead, item)?;
            (lead, rest) = (&COMMA, &rest[1..]);
            while let Some(numbers) = rest.first_chunk().and_then(as_integers) {
                integers::items(f, &numbers);
                f.status()?;
                rest = &rest[BATCH..];
            }
        }
    }
    f.write_str("]")
}

#[inline(always)]
fn as_integers(items: &[impl PyFormat; BATCH]) -> Option<[i64; BATCH]> {
    let mut numbers = [0; BATCH];
    for (number, item) in numbers.iter_mut().zip(items) {
        *number = match item.scalar()? {
            Scalar::Signed(value) => value,
            Scalar::Unsigned(value) => value.try_into().ok()?,
            _ => return None,
        };
    }
    Some(numbers)
}

macro_rules! lists {
    ($([$($params:tt)*] $type:ty, $slices:expr $(, $role:ident)?;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: PyFormat, $($params)*> PyFormat for $type {
            type Kind = kind::Object;

            fn py_repr(&self, f: &mut Formatter) -> Result<()> {
                let slices: fn(&Self) -> [&[T]; 2] = $slices;
                write_list(f, slices(self))
            }

            fn py_type_name(&self) -> &'static str {
                "list"
            }

            fn category(&self) -> Category {
                Category::List(self.len())
            }

            fn py_item(&self, key: ItemKey<'_>) -> Result<Object<'_>> {
                Ok(Object::new(&self[offset(key, self.len(), "list")?]))
            }

            $(lists!(@$role);)?
        }
    )*};
    // A list that lies in one piece is also a buffer, if its items are `u8`.
    (@buffer) => {
        #[inline]
        fn py_bytes(&self) -> Option<&[u8]> {
            T::as_buffer(self)
        }
    };
    (@slice) => {
        lists!(@buffer);

        fn find_as_key<'m, M: Map>(map: &'m M, key: Scalar<'_>) -> Option<&'m M::Value>
        where
            M::Key: Borrow<Self>,
        {
            T::find_as_buffer(map, key)
        }
    };
    (@owned) => {
        lists!(@buffer);

        fn find_in<'m, M: Map<Key = Self>>(map: &'m M, key: Scalar<'_>) -> Option<&'m M::Value> {
            T::find_as_buffer(map, key)
        }
    };
}
lists! {
    [] [T], |list| [list, &[]], slice;
    [const N: usize] [T; N], |list| [list, &[]], owned;
    [] Vec<T>, |list| [list, &[]], owned;
    [] VecDeque<T>, |list| list.as_slices().into();
}

macro_rules! set {
    ([$($params:tt)*] $type:ty) => {
        #[diagnostic::do_not_recommend]
        impl<T: PyFormat, $($params)*> PyFormat for $type {
            type Kind = kind::Object;

            fn py_repr(&self, f: &mut Formatter) -> Result<()> {
                let brackets = if self.is_empty() { ["set(", ")"] } else { ["{", "}"] };
                write_items(f, brackets, self)
            }

            fn py_type_name(&self) -> &'static str {
                "set"
            }
        }
    };
}
set!([] BTreeSet<T>);
#[cfg(feature = "std")]
set!([S] std::collections::HashSet<T, S>);
#[cfg(feature = "indexmap")]
set!([S] indexmap::IndexSet<T, S>);

/// Calls a macro with the length, and the types and indices, of each tuple up to twelve.
macro_rules! for_each_tuple {
    ($apply:ident) => {
        $apply!(0:);
        $apply!(1: A 0);
        $apply!(2: A 0 B 1);
        $apply!(3: A 0 B 1 C 2);
        $apply!(4: A 0 B 1 C 2 D 3);
        $apply!(5: A 0 B 1 C 2 D 3 E 4);
        $apply!(6: A 0 B 1 C 2 D 3 E 4 F 5);
        $apply!(7: A 0 B 1 C 2 D 3 E 4 F 5 G 6);
        $apply!(8: A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7);
        $apply!(9: A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8);
        $apply!(10: A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9);
        $apply!(11: A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10);
        $apply!(12: A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);
    };
}
pub(crate) use for_each_tuple;

pub(crate) fn write_tuple(f: &mut Formatter, items: &[impl PyFormat]) -> Result<()> {
    let close = if items.len() == 1 { ",)" } else { ")" };
    write_items(f, ["(", close], items)
}

macro_rules! tuple {
    ($len:literal: $($type:ident $index:tt)*) => {
        #[diagnostic::do_not_recommend]
        impl<$($type: PyFormat),*> PyFormat for ($($type,)*) {
            type Kind = kind::Object;

            fn py_repr(&self, f: &mut Formatter) -> Result<()> {
                let items: &[Object<'_>] = &[$(Object::new(&self.$index)),*];
                write_tuple(f, items)
            }

            fn py_type_name(&self) -> &'static str {
                "tuple"
            }

            fn category(&self) -> Category {
                Category::Tuple($len)
            }

            fn py_item(&self, key: ItemKey<'_>) -> Result<Object<'_>> {
                let items: &[Object<'_>] = &[$(Object::new(&self.$index)),*];
                Ok(items[offset(key, $len, "tuple")?])
            }
        }
    };
}
for_each_tuple!(tuple);
