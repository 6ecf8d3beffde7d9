use core::any::type_name;
use core::borrow::Borrow;

use ustr_syntax::spec::SpecFault;

use super::kind::Kind;
use super::scalar::Scalar;
use super::subscript::{Map, not_subscriptable};
use super::{Formatter, Object, Spec};
use crate::Result;

/// Python's `__format__`, `__str__` and `__repr__`.
///
/// Write the methods that the Python class has. The others behave as
/// `object`'s do: `{}` calls `py_format`, which by default calls `py_str`, which
/// by default calls `py_repr`.
///
/// ```
/// use ustr::{Formatter, PyFormat, Spec, kind, pyformat, pywrite};
///
/// struct Celsius(f64);
///
/// impl PyFormat for Celsius {
///     type Kind = kind::Custom;
///
///     fn py_format(&self, f: &mut Formatter, spec: &Spec) -> ustr::Result<()> {
///         match spec.as_str() {
///             "F" => pywrite!(f, "{:.0f} °F", self.0 * 1.8 + 32.0),
///             _ => pywrite!(f, "{:{}} °C", self.0, spec.as_str()),
///         }
///     }
/// }
///
/// assert_eq!(pyformat!("{0:.2f} is {0:F}", Celsius(21.5)), "21.50 °C is 71 °F");
/// ```
///
/// A type that has only `Display` needs none of this for `{}` and for padding.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not implement `PyFormat`",
    label = "Python has no way to print this",
    note = "if it has `Display` or `Debug`, state its type before this line: the macro uses those only for a type that is already known"
)]
pub trait PyFormat {
    /// Which specs compile: one of [`kind`](crate::kind).
    type Kind: Kind;

    /// `__format__`. By default it takes only the empty spec.
    ///
    /// # Errors
    ///
    /// If the spec does not suit the value, or a write fails.
    fn py_format(&self, f: &mut Formatter, spec: &Spec<'_>) -> Result<()> {
        match self.scalar() {
            Some(scalar) => scalar.format(f, spec),
            None if spec.is_empty() => self.py_str(f),
            None => Err(spec.error(SpecFault::Unsupported, self.py_type_name())),
        }
    }

    /// `__str__`. By default it is the repr.
    ///
    /// # Errors
    ///
    /// If a write fails.
    fn py_str(&self, f: &mut Formatter) -> Result<()> {
        match self.scalar() {
            Some(scalar) => scalar.str(f),
            None => self.py_repr(f),
        }
    }

    /// `__repr__`. By default it is `<Name object at 0x...>`.
    ///
    /// # Errors
    ///
    /// If a write fails.
    fn py_repr(&self, f: &mut Formatter) -> Result<()> {
        match self.scalar() {
            Some(scalar) => scalar.repr(f),
            None => default_repr(f, self.py_type_name(), (&raw const *self).addr()),
        }
    }

    /// `type(self).__name__`, for error messages. By default it is the Rust type's own name.
    fn py_type_name(&self) -> &'static str {
        self.scalar().map_or_else(|| short_name(type_name::<Self>()), Scalar::type_name)
    }

    /// The attribute that `{0.name}` reaches in a run-time template. By default there is none.
    ///
    /// A literal reads the Rust field of that name and does not call this.
    fn py_attribute(&self, name: &str) -> Option<Object<'_>> {
        self.builtin()?.attribute(name)
    }

    /// The item that `{0[key]}` reaches in a run-time template.
    ///
    /// # Errors
    ///
    /// If there is no such item. By default, `TypeError` for every key.
    fn py_item(&self, key: ItemKey<'_>) -> Result<Object<'_>> {
        match self.builtin() {
            Some(scalar) => scalar.item(key),
            None => Err(not_subscriptable(self.py_type_name())),
        }
    }

    /// `__float__`, which lets `%f` and `%d` print the value. By default there is none.
    fn py_float(&self) -> Option<f64> {
        self.builtin()?.as_float()
    }

    /// `__bytes__`, which lets `%s` and `%b` in a template of bytes take the value. By default there is none.
    #[inline]
    fn py_bytes(&self) -> Option<&[u8]> {
        self.builtin()?.as_bytes()
    }

    /// What `%d` prints of a value that is not an integer: an integer, or a float with no fraction.
    #[doc(hidden)]
    fn truncated(&self) -> Option<Result<Scalar<'static>>> {
        self.py_float().map(Scalar::truncate)
    }

    /// What `%` and spreading need to know of the value.
    #[doc(hidden)]
    #[inline]
    fn category(&self) -> Category {
        self.scalar().map_or(Self::Kind::CATEGORY, Scalar::category_of)
    }

    /// Lists the fields of a derived type.
    #[doc(hidden)]
    fn with_fields<'a>(&'a self, _visit: &mut FieldVisitor<'a, '_>) {}

    /// The built-in value that this is in every respect. The default methods go by it.
    #[doc(hidden)]
    #[inline]
    fn scalar(&self) -> Option<Scalar<'_>> {
        None
    }

    /// The built-in value that this is but for how it prints, as an `IntEnum` is an `int`.
    #[doc(hidden)]
    #[inline]
    fn builtin(&self) -> Option<Scalar<'_>> {
        self.scalar()
    }

    /// Looks `key` up in a map whose keys are this type, or pointers to it.
    #[doc(hidden)]
    fn find_as_key<'m, M: Map>(map: &'m M, key: Scalar<'_>) -> Option<&'m M::Value>
    where
        M::Key: Borrow<Self>,
    {
        let is_key = |candidate: &M::Key| match key.as_bytes() {
            Some(bytes) => candidate.borrow().py_bytes() == Some(bytes),
            None => candidate.borrow().builtin().is_some_and(|c| c.equals(key)),
        };
        map.entries().find(|(candidate, _)| is_key(candidate)).map(|(_, value)| value)
    }

    /// [`find_as_key`](Self::find_as_key) where the keys are exactly this type.
    #[doc(hidden)]
    fn find_in<'m, M: Map<Key = Self>>(map: &'m M, key: Scalar<'_>) -> Option<&'m M::Value>
    where
        Self: Sized,
    {
        Self::find_as_key(map, key)
    }

    /// A slice of this type as bytes, if the type is `u8`.
    #[doc(hidden)]
    #[inline]
    fn as_buffer(_items: &[Self]) -> Option<&[u8]>
    where
        Self: Sized,
    {
        None
    }

    /// [`find_as_key`](Self::find_as_key) where the keys are slices of this type.
    #[doc(hidden)]
    fn find_as_buffer<'m, M: Map>(_map: &'m M, _key: Scalar<'_>) -> Option<&'m M::Value>
    where
        Self: Sized,
        M::Key: Borrow<[Self]>,
    {
        None
    }
}

/// What a value is to `%` and to spreading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Category {
    /// It takes an integer's specs.
    Int,
    /// It takes a float's specs.
    Float,
    List(usize),
    Tuple(usize),
    Mapping,
    /// Its attributes serve as a mapping's keys.
    Record,
    Other,
}

/// An argument's position or keyword, or what stands between the brackets of `{0[key]}`. Python reads all-digit text as an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKey<'a> {
    /// `[3]`
    Int(i64),
    /// `[name]`, and also `[-1]`.
    Str(&'a str),
    /// The `(key)` of a directive in a template of bytes.
    Bytes(&'a [u8]),
}

impl<'a> From<ItemKey<'a>> for Scalar<'a> {
    fn from(key: ItemKey<'a>) -> Self {
        match key {
            ItemKey::Int(number) => Scalar::Signed(number),
            ItemKey::Str(text) => Scalar::Utf8(text),
            ItemKey::Bytes(bytes) => Scalar::Bytes(bytes),
        }
    }
}

fn default_repr(f: &mut Formatter, name: &str, address: usize) -> Result<()> {
    f.write_str(alloc::format!("<{name} object at {address:#x}>"))
}

/// `a::b::Name<T>` as `Name`.
pub(super) fn short_name(full: &'static str) -> &'static str {
    let path = full.split('<').next().unwrap_or(full);
    path.rsplit("::").next().unwrap_or(path)
}

/// Gets the name of a class, and its fields with their names. A tuple struct's have none.
pub type FieldVisitor<'a, 'v> = dyn FnMut(&'static str, &[(&'static str, Object<'a>)]) + 'v;
