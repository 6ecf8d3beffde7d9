//! The model's values in ustr's types, and back.

use std::borrow::Cow;

use ustr::{
    ByteArray, ByteString, Bytes, Object, PyFormat, StorageKind, StrLike, UStr, UString, Value,
};

use crate::input::Input;
use crate::model::value::Py;
use crate::model::{Text, utf8};

/// What holds code points, or bytes.
pub trait Points {
    fn points(&self) -> Text;
}

impl Points for UStr<'_> {
    /// Also checks that the kind holds them.
    fn points(&self) -> Text {
        let text = Vec::from_iter(self.iter().map(u32::from));
        assert!(narrowest(&text) <= self.kind() && text.iter().all(|&c| c < 0x11_0000));
        text
    }
}

impl Points for UString {
    fn points(&self) -> Text {
        self.as_ustr().points()
    }
}

impl Points for &str {
    /// Also checks that it is UTF-8, since ustr makes some without validating it.
    fn points(&self) -> Text {
        str::from_utf8(std::hint::black_box(self.as_bytes()))
            .unwrap()
            .chars()
            .map(u32::from)
            .collect()
    }
}

impl Points for String {
    fn points(&self) -> Text {
        self.as_str().points()
    }
}

macro_rules! bytes {
    ($($type:ty),*) => {$(
        impl Points for $type {
            fn points(&self) -> Text {
                Bytes::new(self).as_bytes().iter().map(|&byte| byte.into()).collect()
            }
        }
    )*};
}
bytes!(Bytes<'_>, ByteString, ByteArray, Cow<'_, [u8]>, Vec<u8>, [u8]);

pub fn narrowest(text: &[u32]) -> StorageKind {
    match text.iter().max() {
        None | Some(..0x80) => StorageKind::Ascii,
        Some(..0x100) => StorageKind::Latin1,
        Some(..0x1_0000) => StorageKind::Ucs2,
        _ => StorageKind::Ucs4,
    }
}

/// The text in units of a type, if they hold it.
pub fn units<U: TryFrom<u32>>(text: &[u32]) -> Option<Box<[U]>> {
    text.iter().map(|&c| U::try_from(c).ok()).collect()
}

pub fn ustring(text: &[u32]) -> UString {
    UStr::from_ucs4(text).unwrap().into()
}

/// A text in each form that holds it. The blocks are of its exact size, so that the sanitizer sees a read past the end.
pub struct Forms {
    pub utf8: Option<Box<str>>,
    pub one: Option<Box<[u8]>>,
    two: Option<Box<[u16]>>,
    four: Box<[u32]>,
}

impl Forms {
    pub fn new(text: &[u32]) -> Self {
        Forms {
            utf8: utf8(text).map(Box::from),
            one: units(text),
            two: units(text),
            four: text.into(),
        }
    }

    /// A view of each kind that is wide enough.
    pub fn views(&self) -> impl Iterator<Item = UStr<'_>> {
        let ascii = self.utf8.as_deref().and_then(UStr::from_ascii);
        let (one, two) = (self.one.as_deref(), self.two.as_deref());
        [ascii, one.map(UStr::from_latin1), two.map(UStr::from_ucs2), UStr::from_ucs4(&self.four)]
            .into_iter()
            .flatten()
    }

    /// One of the forms, as an argument.
    pub fn any(&self, input: &mut Input) -> Box<dyn StrLike + '_> {
        let views = Vec::from_iter(self.views());
        match (input.below(3), &self.utf8, &*self.four) {
            (0, Some(text), _) => Box::new(&**text),
            (1, _, &[c]) => Box::new(ustr::chr(c)),
            _ => Box::new(input.pick(&views)),
        }
    }
}

/// An argument of a template.
pub struct Argument(Box<dyn Held>);

trait Held {
    fn object(&self) -> Object<'_>;
}

impl<T: PyFormat> Held for T {
    fn object(&self) -> Object<'_> {
        Object::new(self)
    }
}

impl Argument {
    /// The value as one of the Rust types that stand for it.
    pub fn new(value: &Py, input: &mut Input) -> Self {
        fn int<T: TryFrom<i128> + PyFormat + 'static>(value: i128) -> Option<Box<dyn Held>> {
            Some(Box::new(T::try_from(value).ok()?))
        }
        let choice = input.below(8);
        let native: Option<Box<dyn Held>> = match *value {
            Py::Bytes(ref bytes) => Some(Box::new(ByteString::from(bytes.clone()))),
            _ if choice == 7 => None,
            Py::Int(value) => [
                int::<i64>,
                int::<u64>,
                int::<i32>,
                int::<u8>,
                int::<i16>,
                int::<i128>,
                int::<u128>,
            ][choice](value),
            Py::Float(value) => Some(Box::new(value)),
            Py::Bool(value) => Some(Box::new(value)),
            Py::Str(ref text) => match (choice, utf8(text), &text[..]) {
                (..3, Some(text), _) => Some(Box::new(text)),
                (3, _, &[c]) => Some(Box::new(ustr::chr(c))),
                (4, ..) => {
                    let mut wide = ustring(text) + input.pick(&['é', '€', '🙂']);
                    wide.pop();
                    Some(Box::new(wide))
                }
                _ => Some(Box::new(ustring(text))),
            },
            _ => None,
        };
        Argument(native.unwrap_or_else(|| Box::new(dynamic(value))))
    }

    pub fn object(&self) -> Object<'_> {
        self.0.object()
    }
}

fn dynamic(value: &Py) -> Value {
    match value {
        Py::None => Value::None,
        &Py::Bool(value) => value.into(),
        &Py::Int(value) => value.into(),
        &Py::Float(value) => value.into(),
        Py::Str(text) => ustring(text).into(),
        Py::Bytes(_) => unreachable!("bytes are not put into containers"),
        Py::List(items) => Value::List(items.iter().map(dynamic).collect()),
        Py::Tuple(items) => Value::Tuple(items.iter().map(dynamic).collect()),
        Py::Dict(entries) => {
            Value::Dict(entries.iter().map(|(key, value)| (dynamic(key), dynamic(value))).collect())
        }
    }
}
