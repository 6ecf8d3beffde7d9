use core::fmt;

use ustr_syntax::step::NO_LEAD;

use super::protocol::Category;
use super::scalar::Scalar;
use super::{Formatter, ItemKey, PyFormat, Spec, kind};
use crate::Result;

/// A borrowed value of any [`PyFormat`] type: what run-time templates work on.
///
/// ```
/// use ustr::{Object, pyformat};
///
/// let row = [Object::new(&"pears"), Object::new(&2.5)];
/// assert_eq!(pyformat!("{:<8}{:.2f}", ..row)?, "pears   2.50");
/// # Ok::<(), ustr::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Object<'a>(Inner<'a>);

#[derive(Clone, Copy)]
enum Inner<'a> {
    Scalar(Scalar<'a>),
    Other(&'a dyn Erased),
}

impl<'a> Object<'a> {
    /// Borrows a value.
    #[inline]
    pub fn new<T: PyFormat>(value: &'a T) -> Self {
        Object(value.scalar().map_or(Inner::Other(value), Inner::Scalar))
    }

    #[inline(always)]
    pub(crate) fn as_scalar(&self) -> Option<&Scalar<'a>> {
        match &self.0 {
            Inner::Scalar(scalar) => Some(scalar),
            Inner::Other(_) => None,
        }
    }

    /// `{}`
    #[inline(always)]
    pub(crate) fn write_plain(&self, f: &mut Formatter) -> Result<()> {
        match &self.0 {
            Inner::Scalar(scalar) => {
                scalar.write_any_plain(f, &NO_LEAD);
                f.status()
            }
            Inner::Other(value) => value.format(f, &Spec::EMPTY),
        }
    }

    /// `{!r}`
    #[inline(never)]
    pub(crate) fn write_repr(&self, f: &mut Formatter) -> Result<()> {
        self.py_repr(f)
    }

    /// Formats by a spec that is not empty.
    #[inline(never)]
    pub(crate) fn write_with(&self, f: &mut Formatter, spec: &str) -> Result<()> {
        if let Inner::Scalar(scalar) = &self.0
            && let Ok(options) = ustr_syntax::spec::parse(spec)
            && scalar.write_if_suited(f, options)
        {
            return f.status();
        }
        self.write_slowly(f, spec)
    }

    #[inline(never)]
    fn write_slowly(&self, f: &mut Formatter, spec: &str) -> Result<()> {
        self.py_format(f, &Spec::new(spec))
    }

    /// [`PyFormat::py_attribute`], for as long as the value is borrowed.
    pub(crate) fn attribute(self, name: &str) -> Option<Object<'a>> {
        match self.0 {
            Inner::Scalar(scalar) => scalar.attribute(name),
            Inner::Other(value) => value.attribute(name),
        }
    }

    /// [`PyFormat::py_item`], for as long as the value is borrowed.
    pub(crate) fn item(self, key: ItemKey<'_>) -> Result<Object<'a>> {
        match self.0 {
            Inner::Scalar(scalar) => scalar.item(key),
            Inner::Other(value) => value.item(key),
        }
    }
}

#[doc(hidden)]
impl<'a> From<Scalar<'a>> for Object<'a> {
    #[inline]
    fn from(scalar: Scalar<'a>) -> Self {
        Object(Inner::Scalar(scalar))
    }
}

/// Defines the part of `PyFormat` that works behind `dyn`, and `Object`'s own `PyFormat` on it.
macro_rules! erase {
    ($(fn $method:ident as $erased:ident($($arg:ident: $type:ty),*) -> $result:ty;)*) => {
        trait Erased {
            $(fn $erased(&self, $($arg: $type),*) -> $result;)*
        }

        impl<T: PyFormat> Erased for T {$(
            fn $erased(&self, $($arg: $type),*) -> $result {
                self.$method($($arg),*)
            }
        )*}

        impl PyFormat for Object<'_> {
            type Kind = kind::Custom;

            $(#[inline]
            fn $method(&self, $($arg: $type),*) -> $result {
                match self.0 {
                    Inner::Scalar(scalar) => scalar.$erased($($arg),*),
                    Inner::Other(value) => value.$erased($($arg),*),
                }
            })*

            #[inline]
            fn scalar(&self) -> Option<Scalar<'_>> {
                self.as_scalar().copied()
            }
        }
    };
}

erase! {
    fn py_format as format(f: &mut Formatter, spec: &Spec<'_>) -> Result<()>;
    fn py_str as str(f: &mut Formatter) -> Result<()>;
    fn py_repr as repr(f: &mut Formatter) -> Result<()>;
    fn py_type_name as type_name() -> &'static str;
    fn py_attribute as attribute(name: &str) -> Option<Object<'_>>;
    fn py_float as as_float() -> Option<f64>;
    fn py_bytes as as_bytes() -> Option<&[u8]>;
    fn truncated as truncated_scalar() -> Option<Result<Scalar<'static>>>;
    fn category as category_of() -> Category;
    fn builtin as to_builtin() -> Option<Scalar<'_>>;
    fn py_item as item(key: ItemKey<'_>) -> Result<Object<'_>>;
}

impl fmt::Debug for Object<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Object").field(&self.py_type_name()).finish()
    }
}
