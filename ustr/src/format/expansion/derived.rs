//! What `#[derive(PyFormat)]` expands to. A derived type lists its fields, and the rest is here.

// `pywrite!` imports traits that a `Formatter` does not need, and within this crate that is reported.
#![allow(unused_imports)]

use core::fmt::{Debug, Display};

use ustr_syntax::step::NO_LEAD;

use super::arg::{
    Arg, Fifth, Fourth, HasRepr, Last, Optional, Second, Third, both, debugged, method,
};
use crate::Result;
use crate::format::conversion::format_as_str;
use crate::format::protocol::Category;
use crate::format::scalar::Scalar;
use crate::format::types::{write_repr, write_separated};
use crate::format::{Formatter, Object, PyFormat, Spec, kind};

fn with_fields<'a, T>(
    value: &'a impl PyFormat,
    read: impl FnOnce(&'static str, &[(&'static str, Object<'a>)]) -> T,
) -> T {
    let (mut read, mut result) = (Some(read), None);
    value.with_fields(&mut |class, fields| result = read.take().map(|read| read(class, fields)));
    result.expect("a derived type lists its fields")
}

pub fn record_name(value: &impl PyFormat) -> &'static str {
    with_fields(value, |class, _| class)
}

pub fn record_attribute<'a>(value: &'a impl PyFormat, name: &str) -> Option<Object<'a>> {
    with_fields(value, |_, fields| {
        fields.iter().find(|field| field.0 == name && !name.is_empty()).map(|field| field.1)
    })
}

pub fn record_repr(f: &mut Formatter, value: &impl PyFormat) -> Result<()> {
    with_fields(value, |class, fields| f.nested(|f| write_record(f, class, fields)))
}

fn write_record(f: &mut Formatter, class: &str, fields: &[(&str, Object<'_>)]) -> Result<()> {
    const EQUALS: ustr_syntax::step::Lead = ustr_syntax::step::lead("=").unwrap();
    f.push_str(class);
    write_separated(f, ["(", ")"], fields, |f, lead, (name, value)| {
        f.push_lead(lead);
        f.push_str(name);
        write_repr(f, if name.is_empty() { &NO_LEAD } else { &EQUALS }, value)
    })
}

// An enum's fields are its member's name and value.

pub fn enum_builtin(member: &impl PyFormat) -> Option<Scalar<'_>> {
    with_fields(member, |_, fields| fields[1].1.as_scalar().copied())
}

pub fn enum_attribute<'a>(member: &'a impl PyFormat, name: &str) -> Option<Object<'a>> {
    record_attribute(member, name).or_else(|| member.builtin()?.attribute(name))
}

pub fn enum_str(f: &mut Formatter, member: &impl PyFormat, prints_value: bool) -> Result<()> {
    with_fields(member, |class, fields| match prints_value {
        true => fields[1].1.py_str(f),
        false => {
            f.push_str(class);
            f.push_short_str(".");
            fields[0].1.py_str(f)
        }
    })
}

pub fn enum_repr(f: &mut Formatter, member: &impl PyFormat) -> Result<()> {
    with_fields(member, |class, fields| {
        crate::pywrite!(f, "<{}.{}: {!r}>", class, fields[0].1, fields[1].1)
    })
}

pub fn enum_format(f: &mut Formatter, member: &impl PyFormat, spec: &Spec<'_>) -> Result<()> {
    match member.category() {
        Category::Int if !spec.is_empty() => {
            with_fields(member, |_, fields| fields[1].1.py_format(f, spec))
        }
        _ => format_as_str(f, spec, &|f| member.py_str(f)),
    }
}

/// A field whose type has no `PyFormat`, seen as one that has. An `Object` can then borrow it in place.
macro_rules! in_place {
    ($($wrapper:ident [$($bounds:tt)*] $foreign:ident;)*) => {$(
        #[repr(transparent)]
        struct $wrapper<T>(T);

        impl<T: $($bounds)*> $wrapper<T> {
            fn object(value: &T) -> Object<'_> {
                // SAFETY: the wrapper is transparent.
                Object::new(unsafe { &*(&raw const *value).cast::<Self>() })
            }
        }

        impl<T: $($bounds)*> PyFormat for $wrapper<T> {
            type Kind = kind::Opaque;

            fn py_format(&self, f: &mut Formatter, spec: &Spec<'_>) -> Result<()> {
                $foreign(&self.0).py_format(f, spec)
            }

            fn py_str(&self, f: &mut Formatter) -> Result<()> {
                $foreign(&self.0).py_str(f)
            }

            fn py_repr(&self, f: &mut Formatter) -> Result<()> {
                $foreign(&self.0).py_repr(f)
            }

            fn py_type_name(&self) -> &'static str {
                $foreign(&self.0).py_type_name()
            }
        }
    )*};
}
in_place! {
    WithBoth [Display + Debug] both;
    WithDebug [Debug] debugged;
}

method! {
    Arg::object if [T: PyFormat + Sized] -> Object<'a>: |value| Object::new(value);
    Second::object if [T: Display + Debug + Sized] -> Object<'a>: |value| WithBoth::object(value);
    Third::object if [T: Optional<Inner: Display + Debug>] -> Object<'a>:
        |value| value.option().map_or(Scalar::None.into(), WithBoth::object);
    Fourth::object if [T: Optional<Inner: Debug>] -> Object<'a>:
        |value| value.option().map_or(Scalar::None.into(), WithDebug::object);
    Fifth::object if [T: Debug + Sized] -> Object<'a>: |value| WithDebug::object(value);
}

impl<'a, T: ?Sized> Last<'a, T> {
    pub fn object(&self) -> Object<'a>
    where
        T: HasRepr,
    {
        unreachable!()
    }
}
