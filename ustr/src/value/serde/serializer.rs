use alloc::vec::Vec;

use serde::ser::{self, Serialize};

use crate::format::deeper;
use crate::value::{Dict, Value};
use crate::{Error, ErrorKind, Result};

/// Makes the value that lies inside `depth` containers.
#[derive(Clone, Copy)]
pub(super) struct ToValue {
    pub(super) depth: usize,
}

/// Collects a container's items. A map's are each key and then its value.
pub(super) struct Collector {
    inside: ToValue,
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

impl ToValue {
    #[inline]
    fn collect(self, shape: Shape, len: usize, variant: Option<&'static str>) -> Result<Collector> {
        Ok(Collector {
            inside: ToValue { depth: deeper(self.depth)? },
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

impl Collector {
    #[inline(always)]
    fn push(&mut self, item: &(impl Serialize + ?Sized)) -> Result<()> {
        item.serialize(self.inside).map(|item| self.items.push(item))
    }

    #[inline(always)]
    fn finish(self) -> Result<Value> {
        let content = match self.shape {
            Shape::List => Value::List(self.items.into()),
            Shape::Tuple => Value::Tuple(self.items.into()),
            Shape::Dict => Value::Dict(dict(self.items)),
        };
        Ok(match self.variant {
            Some(variant) => Dict::from_iter([(variant, content)]).into(),
            None => content,
        })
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
        methods! { $($method(value: $type) -> Value: |_| Ok(value.into());)* }
    };
}

type Name = &'static str;

impl ser::Serializer for ToValue {
    type Ok = Value;
    type Error = Error;
    type SerializeSeq = Collector;
    type SerializeTuple = Collector;
    type SerializeTupleStruct = Collector;
    type SerializeTupleVariant = Collector;
    type SerializeMap = Collector;
    type SerializeStruct = Collector;
    type SerializeStructVariant = Collector;

    scalars!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_i128: i128);
    scalars!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64, serialize_bool: bool);
    scalars!(serialize_f32: f32, serialize_f64: f64, serialize_char: char, serialize_str: &str);

    methods! {
        serialize_u128(value: u128) -> Value: |_| i128::try_from(value)
            .map(Value::Int)
            .map_err(|_| Error::new(ErrorKind::OverflowError, "int too large for a Value"));
        serialize_bytes(bytes: &[u8]) -> Value: |_| Ok(bytes.iter().copied().collect());
        serialize_none() -> Value: |_| Ok(Value::None);
        serialize_unit() -> Value: |_| Ok(Value::None);
        serialize_unit_struct(_: Name) -> Value: |_| Ok(Value::None);
        serialize_unit_variant(_: Name, _: u32, variant: Name) -> Value: |_| Ok(variant.into());
        serialize_some<T>(value: &T) -> Value: |this| value.serialize(this);
        serialize_newtype_struct<T>(_: Name, value: &T) -> Value: |this| value.serialize(this);
        serialize_newtype_variant<T>(_: Name, _: u32, variant: Name, value: &T) -> Value: |this| {
            let mut entry = this.collect(Shape::Dict, 2, None)?;
            entry.push(variant).and_then(|()| entry.push(value)).and_then(|()| entry.finish())
        };
        serialize_seq(len: Option<usize>) -> Collector: |this| this.collect(Shape::List, len.unwrap_or(0), None);
        serialize_tuple(len: usize) -> Collector: |this| this.collect(Shape::Tuple, len, None);
        serialize_tuple_struct(_: Name, len: usize) -> Collector: |this| this.collect(Shape::Tuple, len, None);
        serialize_tuple_variant(_: Name, _: u32, variant: Name, len: usize) -> Collector:
            |this| this.collect(Shape::Tuple, len, Some(variant));
        serialize_map(len: Option<usize>) -> Collector:
            |this| this.collect(Shape::Dict, len.unwrap_or(0).saturating_mul(2), None);
        serialize_struct(_: Name, len: usize) -> Collector: |this| this.collect(Shape::Dict, len.saturating_mul(2), None);
        serialize_struct_variant(_: Name, _: u32, variant: Name, len: usize) -> Collector:
            |this| this.collect(Shape::Dict, len.saturating_mul(2), Some(variant));
    }
}

macro_rules! collectors {
    ($($trait:ident: $($method:ident($($name:ident)?)),*;)*) => {$(
        impl ser::$trait for Collector {
            type Ok = Value;
            type Error = Error;

            $(#[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $($name: Name,)? item: &T) -> Result<()> {
                $(self.push($name)?;)?
                self.push(item)
            })*

            #[inline]
            fn end(self) -> Result<Value> {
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
