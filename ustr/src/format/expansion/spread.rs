//! Calls whose arguments are counted at run time: `..values`, and `print`.

use alloc::vec::Vec;

use super::Site;
use super::arg::{Arg, Last, Refused, Second, method};
use super::item::Container;
use crate::format::protocol::Category;
use crate::format::runtime::{self, AnyTemplate};
use crate::format::{Args, Formatter, ItemKey, Object, PyFormat};
use crate::{Error, ErrorKind, Result, StrLike};

/// An argument of `print`.
pub enum Printed<'a> {
    One(Object<'a>),
    Spread(Object<'a>),
}

impl Site {
    /// A whole run-time template.
    pub fn render_args<T: AnyTemplate + ?Sized>(&mut self, template: &T, args: &Args<'_>) {
        self.guarded(|f| {
            let rendered =
                args.with_lookup(|lookup| runtime::render(f, template.as_template(), lookup));
            f.replace_error(rendered);
        });
    }

    /// The text of `print(*values, sep=separator, end=end)`.
    pub fn join(&mut self, values: &[Printed<'_>], separator: impl StrLike, end: impl StrLike) {
        self.guarded(|f| {
            let joined = join(f, values, &separator);
            f.record(joined);
            f.push_text(end.text());
        });
    }

    /// Prints, and then flushes standard output if asked to.
    #[cfg(feature = "std")]
    #[track_caller]
    pub fn print_and_flush(&mut self, flush: bool) {
        self.print(&ustr_syntax::step::NO_LEAD);
        if flush && let Err(error) = std::io::Write::flush(&mut std::io::stdout()) {
            Error::from(error).raise();
        }
    }
}

fn join(f: &mut Formatter, values: &[Printed<'_>], separator: &dyn StrLike) -> Result<()> {
    let mut is_first = true;
    let mut write = |value: Object<'_>| {
        if !core::mem::take(&mut is_first) {
            f.push_text(separator.text());
        }
        value.py_str(f)
    };
    values.iter().try_for_each(|value| match *value {
        Printed::One(value) => write(value),
        Printed::Spread(values) => match values.category() {
            Category::List(len) | Category::Tuple(len) => {
                (0..len as i64).try_for_each(|index| write(values.item(ItemKey::Int(index))?))
            }
            _ => {
                let message = format_args!(
                    "only a list or a tuple can be spread, not {}",
                    values.py_type_name()
                );
                Err(Error::new(ErrorKind::TypeError, message))
            }
        },
    })
}

/// A set, or a pointer to one.
pub trait Set {
    type Item;

    fn items(&self) -> Vec<&Self::Item>;
}

macro_rules! set {
    ([$($params:tt)*] $type:ty) => {
        impl<T, $($params)*> Set for $type {
            type Item = T;

            fn items(&self) -> Vec<&T> {
                self.iter().collect()
            }
        }
    };
}
set!([] alloc::collections::BTreeSet<T>);
#[cfg(feature = "std")]
set!([S] std::collections::HashSet<T, S>);
#[cfg(feature = "indexmap")]
set!([S] indexmap::IndexSet<T, S>);

macro_rules! pointer {
    ([$($bound:tt)*] $role:ident $type:ty) => {
        impl<T: Set + ?Sized $($bound)*> Set for $type {
            type Item = T::Item;

            fn items(&self) -> Vec<&T::Item> {
                T::items(self)
            }
        }
    };
}
crate::format::types::for_each_pointer!(pointer);

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be spread",
    label = "`..` takes a list, a tuple, a set, a map or a derived struct, whose items have `PyFormat`",
    note = "collect an iterator into a `Vec` first"
)]
pub trait Spreads {}

method! {
    Arg::spreadable if [T: Set<Item: PyFormat>] -> Vec<&'a T::Item>: |set| set.items();
    Second::spreadable if [T: PyFormat] -> &'a T: |values| values;
}

impl<T: ?Sized> Last<'_, T> {
    pub fn spreadable(&self) -> Refused
    where
        T: Spreads,
    {
        unreachable!("the bound never holds")
    }
}

/// The containers that are text, which nobody means to spread.
#[diagnostic::on_unimplemented(
    message = "`*` spreads a container in Python, but dereferences it in Rust",
    note = "write `..values` to spread it, or remove the `*` to print it whole"
)]
pub trait IsText {}

macro_rules! texts {
    ($($type:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl IsText for $type {}
    )*};
}
texts!(str, char, crate::CodePoint, crate::UStr<'_>, crate::UString);
texts!(crate::Utf8Str<'_>, crate::Utf8String);
texts!(crate::Bytes<'_>, crate::ByteString, crate::ByteArray);

// An argument that starts with `*` is checked by `starred`.

impl<T: Container + ?Sized> Arg<'_, T> {
    #[inline]
    pub fn starred(&self)
    where
        T::Base: IsText,
    {
    }
}

impl<T: ?Sized> Last<'_, T> {
    #[inline]
    pub fn starred(&self) {}
}
