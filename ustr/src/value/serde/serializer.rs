use alloc::vec::Vec;
use core::{iter, mem};

use serde::ser::{self, Serialize};

use crate::format::deeper;
use crate::value::{Dict, Value};
use crate::{Error, ErrorKind, Result};

/// Makes the value that lies inside `depth` containers. It is made in its place, which holds
/// `None`, because moving it would wait for the stores that made it.
pub(super) struct ToValue<'a> {
    pub(super) place: &'a mut Value,
    pub(super) depth: usize,
}

/// Collects a container's items. A map's are each key and then its value.
pub(super) struct Collector<'a> {
    /// Where the container goes, and the depth of its items.
    target: ToValue<'a>,
    items: Vec<Value>,
    shape: Shape,
    /// The variant whose content this is.
    variant: Option<&'static str>,
}

enum Shape {
    List,
    Tuple,
    Dict,
}

impl<'a> ToValue<'a> {
    #[inline(always)]
    fn put(self, value: impl Into<Value>) -> Result<()> {
        mem::forget(mem::replace(self.place, value.into()));
        Ok(())
    }

    #[inline]
    fn collect(
        self,
        shape: Shape,
        len: usize,
        variant: Option<&'static str>,
    ) -> Result<Collector<'a>> {
        Ok(Collector {
            target: ToValue { depth: deeper(self.depth)?, place: self.place },
            // The length is only a claim.
            items: Vec::with_capacity(len.min(1 << 16)),
            shape,
            variant,
        })
    }
}

fn dict(items: Vec<Value>) -> Dict {
    let (count, mut items) = (items.len() / 2, items.into_iter());
    let mut next = || items.next().unwrap_or_default();
    (0..count).map(|_| (next(), next())).collect()
}

impl Collector<'_> {
    #[inline(always)]
    fn push(&mut self, item: &(impl Serialize + ?Sized)) -> Result<()> {
        let len = self.items.len();
        // `push` would make the value on the stack and then move it.
        self.items.extend(iter::once_with(|| Value::None));
        let made =
            item.serialize(ToValue { place: &mut self.items[len], depth: self.target.depth });
        if made.is_err() {
            // The caller may go on without the item. A value takes its key along.
            self.items.truncate(if matches!(self.shape, Shape::Dict) {
                len - len % 2
            } else {
                len
            });
        }
        made
    }

    #[inline(always)]
    fn finish(self) -> Result<()> {
        let content = match self.shape {
            Shape::List => Value::List(self.items.into()),
            Shape::Tuple => Value::Tuple(self.items.into()),
            Shape::Dict => Value::Dict(dict(self.items)),
        };
        match self.variant {
            Some(variant) => self.target.put(Dict::from_iter([(variant, content)])),
            None => self.target.put(content),
        }
    }
}

macro_rules! methods {
    ($($method:ident $(<$generic:ident>)? ($($arg:tt: $type:ty),*) -> $result:ty: |$this:pat_param| $body:expr;)*) => {$(
        #[inline]
        fn $method $(<$generic: Serialize + ?Sized>)? (self, $($arg: $type),*) -> Result<$result> {
            let $this = self;
            $body
        }
    )*};
}

macro_rules! scalars {
    ($($method:ident: $type:ty),*) => {
        methods! { $($method(value: $type) -> (): |this| this.put(value);)* }
    };
}

type Name = &'static str;

impl<'a> ser::Serializer for ToValue<'a> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Collector<'a>;
    type SerializeTuple = Collector<'a>;
    type SerializeTupleStruct = Collector<'a>;
    type SerializeTupleVariant = Collector<'a>;
    type SerializeMap = Collector<'a>;
    type SerializeStruct = Collector<'a>;
    type SerializeStructVariant = Collector<'a>;

    scalars!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_i128: i128);
    scalars!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64, serialize_bool: bool);
    scalars!(serialize_f32: f32, serialize_f64: f64, serialize_char: char, serialize_str: &str);

    methods! {
        serialize_u128(value: u128) -> (): |this| this.put(i128::try_from(value)
            .map_err(|_| Error::new(ErrorKind::OverflowError, "int too large for a Value"))?);
        serialize_bytes(bytes: &[u8]) -> (): |this| this.put(Value::from_iter(bytes.iter().copied()));
        serialize_none() -> (): |_| Ok(());
        serialize_unit() -> (): |_| Ok(());
        serialize_unit_struct(_: Name) -> (): |_| Ok(());
        serialize_unit_variant(_: Name, _: u32, variant: Name) -> (): |this| this.put(variant);
        serialize_some<T>(value: &T) -> (): |this| value.serialize(this);
        serialize_newtype_struct<T>(_: Name, value: &T) -> (): |this| value.serialize(this);
        serialize_newtype_variant<T>(_: Name, _: u32, variant: Name, value: &T) -> (): |this| {
            let mut entry = this.collect(Shape::Dict, 2, None)?;
            entry.push(variant).and_then(|()| entry.push(value)).and_then(|()| entry.finish())
        };
        serialize_seq(len: Option<usize>) -> Collector<'a>: |this| this.collect(Shape::List, len.unwrap_or(0), None);
        serialize_tuple(len: usize) -> Collector<'a>: |this| this.collect(Shape::Tuple, len, None);
        serialize_tuple_struct(_: Name, len: usize) -> Collector<'a>: |this| this.collect(Shape::Tuple, len, None);
        serialize_tuple_variant(_: Name, _: u32, variant: Name, len: usize) -> Collector<'a>:
            |this| this.collect(Shape::Tuple, len, Some(variant));
        serialize_map(len: Option<usize>) -> Collector<'a>:
            |this| this.collect(Shape::Dict, len.unwrap_or(0).saturating_mul(2), None);
        serialize_struct(_: Name, len: usize) -> Collector<'a>: |this| this.collect(Shape::Dict, len.saturating_mul(2), None);
        serialize_struct_variant(_: Name, _: u32, variant: Name, len: usize) -> Collector<'a>:
            |this| this.collect(Shape::Dict, len.saturating_mul(2), Some(variant));
    }
}

macro_rules! collectors {
    ($($trait:ident: $($method:ident($($name:ident)?)),*;)*) => {$(
        impl ser::$trait for Collector<'_> {
            type Ok = ();
            type Error = Error;

            $(#[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $($name: Name,)? item: &T) -> Result<()> {
                $(self.push($name)?;)?
                self.push(item)
            })*

            #[inline]
            fn end(self) -> Result<()> {
                self.finish()
            }
        }
    )*};
}
collectors! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key(), serialize_value();
    SerializeStruct: serialize_field(name);
    SerializeStructVariant: serialize_field(name);
}
