//! `%` with a literal.
//!
//! A tuple or a dict that is written out is a list of arguments to the macro.
//! Any other operand is one value, whose type says how Python would use it.

use ustr_syntax::percent::Dialect;
use ustr_syntax::spec::Options;
use ustr_syntax::step::{self, Step};

use super::Site;
use super::arg::{Arg, Concrete, Fourth, Last, Second, Third};
use super::item::{Container, Dynamic, Made, Picks, StrKey};
use crate::format::percent::{self, Label};
use crate::format::protocol::Category;
use crate::format::types::{for_each_pointer, for_each_tuple};
use crate::format::{ItemKey, Object, PyFormat, kind};
use crate::{Error, Result};

impl Site {
    /// A directive with no `*`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn percent(&mut self, step: &Step, code: u8, label: Label<'_>, value: impl PyFormat) {
        match self.scalar_of(&value) {
            Some(scalar) if percent::write_directly(&mut self.0, step, code, scalar) => {}
            _ => {
                let value = self.guarded(|_| Object::new(&value));
                self.any_percent(step, code, label, value, [None, None]);
            }
        }
    }

    /// A directive with a `*` for its width, its precision or both.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn starred_percent(
        &mut self,
        step: &Step,
        code: u8,
        label: Label<'_>,
        value: Object,
        [width, precision]: [Option<(Label, Object)>; 2],
    ) {
        let (lead, mut options) = step::split(step);
        let mut applies = |star: Option<(Label, Object)>, set: fn(Options, u64) -> Options| {
            let Some((_, size)) = star else { return true };
            size.scalar()
                .and_then(|size| size.small_size())
                .map(|size| options = set(options, size))
                .is_some()
        };
        let is_sized =
            applies(width, Options::with_width) && applies(precision, Options::with_precision);
        match value.scalar() {
            Some(scalar) if is_sized && percent::suits(options, code, scalar) => {
                scalar.write_any(&mut self.0, &step::join(lead, options));
            }
            _ => self.any_percent(step, code, label, value, [width, precision]),
        }
    }

    #[inline(never)]
    fn any_percent(
        &mut self,
        step: &Step,
        code: u8,
        label: Label<'_>,
        value: Object,
        stars: [Option<(Label, Object)>; 2],
    ) {
        self.guarded(|f| {
            let (lead, options) = step::split(step);
            let options =
                stars.into_iter().enumerate().try_fold(options, |options, (index, star)| {
                    star.map_or(Ok(options), |(label, size)| {
                        percent::with_star(options, index, size, label)
                    })
                });
            let written =
                options.and_then(|options| percent::write(f, lead, options, code, value, label));
            f.record(written.map_err(Error::without_range));
        });
    }
}

pub trait Tuple {}

/// A tuple that has as many items as the template takes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not give as many arguments as the template takes, which is {N}",
    label = "a tuple after `%` is spread, and any other value is one argument",
    note = "to print a tuple as one value, wrap it in another: `% (value,)`"
)]
pub trait Gives<const N: i64> {
    type Items;

    fn items(&self) -> &Self::Items;
}

macro_rules! tuple {
    ($len:literal: $($type:ident $index:tt)*) => {
        impl<$($type),*> Tuple for ($($type,)*) {}

        #[diagnostic::do_not_recommend]
        impl<$($type),*> Gives<$len> for ($($type,)*) {
            type Items = Self;

            fn items(&self) -> &Self {
                self
            }
        }
    };
}
for_each_tuple!(tuple);

// `spread` gives what the arguments of a template with several are items of,
// and `only` the argument of a template with one.

impl<'a, T: Container<Base: Tuple> + ?Sized> Arg<'a, T> {
    #[inline]
    pub fn spread<const N: i64>(&self, _: Dialect) -> Result<&'a <T::Base as Gives<N>>::Items>
    where
        T::Base: Gives<N>,
    {
        Ok(self.0.base().items())
    }

    #[inline]
    pub fn only<V>(&self, _: Dialect) -> Result<&'a V>
    where
        T::Base: Gives<1, Items = (V,)>,
    {
        Ok(&self.0.base().items().0)
    }
}

impl<'a, T: Container<Base: Dynamic> + ?Sized> Second<'a, T> {
    pub fn spread<const N: i64>(&self, dialect: Dialect) -> Result<&'a T::Base> {
        percent::spread(Object::new(self.arg().0.base()), N as usize, dialect)
            .map(|_| self.arg().0.base())
    }

    pub fn only(&self, dialect: Dialect) -> Result<Made<Object<'a>>> {
        only_at_run_time(Object::new(self.arg().0.base()), dialect)
    }
}

impl<'a, T: PyFormat<Kind: Concrete> + ?Sized> Third<'a, T> {
    #[inline]
    pub fn only(&self, _: Dialect) -> Result<&'a T> {
        Ok(self.arg().0)
    }
}

/// A generic type may be a tuple.
impl<T: PyFormat + ?Sized> Fourth<'_, T> {
    pub fn only(&self, dialect: Dialect) -> Result<Made<Object<'_>>> {
        only_at_run_time(Object::new(&self.arg().0), dialect)
    }
}

impl<'a, T: ?Sized> Last<'a, T> {
    pub fn spread<const N: i64>(&self, _: Dialect) -> Result<Made<Object<'a>>>
    where
        T: Gives<N>,
    {
        unreachable!("only tuples have the bound")
    }

    #[inline]
    pub fn only(&self, _: Dialect) -> Result<&'a T> {
        Ok(self.arg().0)
    }
}

// `label` says what errors call that one argument.

impl<T: PyFormat + ?Sized> Fourth<'_, T> {
    #[inline]
    pub fn label(&self) -> Label<'static> {
        if let Category::Tuple(_) = self.arg().0.category() {
            Label::Number(1)
        } else {
            Label::Only
        }
    }
}

impl<T: ?Sized> Last<'_, T> {
    #[inline]
    pub fn label(&self) -> Label<'static> {
        Label::Only
    }
}

fn only_at_run_time(operand: Object<'_>, dialect: Dialect) -> Result<Made<Object<'_>>> {
    if percent::spread(operand, 1, dialect)? {
        operand.item(ItemKey::Int(0)).map(Made)
    } else {
        Ok(Made(operand))
    }
}

/// The key of `%(key)s`, with a hash of it that the type system can match against a struct's fields.
pub struct Name<const HASH: u64, K: ?Sized + 'static = str>(pub &'static K);

/// A struct with `#[derive(PyFormat)]`, or a pointer to one.
pub trait Record {
    type Base: ?Sized;

    fn record(&self) -> &Self::Base;
}

macro_rules! pointer {
    ([$($bound:tt)*] $role:ident $type:ty) => {
        impl<T: Record + ?Sized $($bound)*> Record for $type {
            type Base = T::Base;

            #[inline]
            fn record(&self) -> &T::Base {
                T::record(self)
            }
        }
    };
}
for_each_pointer!(pointer);

/// An exposed field. Its type is a parameter, because an associated type could not be private.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no exposed field with the name of this `%(key)`",
    note = "a derived struct exposes its `pub` fields, and those with `#[pyformat(expose)]`"
)]
pub trait Member<const HASH: u64, T: ?Sized> {
    fn member(&self) -> &T;
}

/// With one impl alone, rustc would infer its hash and report two numbers that differ.
#[diagnostic::do_not_recommend]
impl<R: ?Sized> Member<0, R> for R {
    fn member(&self) -> &R {
        self
    }
}

#[diagnostic::on_unimplemented(
    message = "format requires a mapping, not {T}",
    label = "`%(key)s` reads from this",
    note = "pass a map, a struct with `#[derive(PyFormat)]`, or a dict that is written out: `% {{\"key\": value}}`"
)]
pub trait MayBeMapping<T: ?Sized> {}

#[diagnostic::do_not_recommend]
impl<T: ?Sized> MayBeMapping<T> for kind::Object {}
#[diagnostic::do_not_recommend]
impl<T: ?Sized> MayBeMapping<T> for kind::Custom {}

impl<'a, T: Container + ?Sized> Arg<'a, T> {
    #[inline]
    pub fn entry<const HASH: u64>(
        &self,
        name: Name<HASH>,
    ) -> Result<<StrKey<'static, str> as Picks<'a, T::Base>>::Item>
    where
        StrKey<'static, str>: Picks<'a, T::Base>,
    {
        StrKey(name.0).pick(self.0.base())
    }
}

impl<'a, T: Record + ?Sized> Second<'a, T> {
    #[inline]
    pub fn entry<const HASH: u64, V: ?Sized>(&self, _: Name<HASH>) -> Result<&'a V>
    where
        T::Base: Member<HASH, V>,
    {
        Ok(self.arg().0.record().member())
    }
}

impl<T: PyFormat + ?Sized> Third<'_, T> {
    pub fn entry<const HASH: u64>(&self, name: Name<HASH>) -> Result<Made<Object<'_>>>
    where
        T::Kind: MayBeMapping<T>,
    {
        percent::entry(Object::new(&self.arg().0), Some(name.0)).map(Made)
    }
}

impl<T: ?Sized> Last<'_, T> {
    pub fn entry<const HASH: u64>(&self, _: Name<HASH>) -> Result<Made<Object<'_>>>
    where
        kind::Opaque: MayBeMapping<T>,
    {
        unreachable!("the bound never holds")
    }
}
