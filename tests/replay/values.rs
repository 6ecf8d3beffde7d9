//! Python values as JSON, to Rust values of every type that can hold them.

use std::collections::{BTreeMap, VecDeque};

use indexmap::{IndexMap, IndexSet};
use serde_json::Value as Json;
use ustr::{CodePoint, Object, PyFormat, UStr, UString, Value};

/// A string, or a list of code points if there is a lone surrogate.
pub fn text(json: &Json) -> UString {
    match json {
        Json::Array(points) => {
            points.iter().map(|n| CodePoint::new(n.as_u64().unwrap() as u32).unwrap()).collect()
        }
        _ => json.as_str().unwrap().into(),
    }
}

pub fn bytes(hex: &Json) -> Vec<u8> {
    let pairs = hex.as_str().unwrap().as_bytes().chunks(2);
    pairs.map(|pair| u8::from_str_radix(str::from_utf8(pair).unwrap(), 16).unwrap()).collect()
}

pub fn leak<T: PyFormat + 'static>(value: T) -> Object<'static> {
    Object::new(Box::leak(Box::new(value)))
}

/// The same as a `Value`, if that has the types.
fn dynamic(tag: &str, json: &Json) -> Option<Value> {
    let tagged =
        |json: &Json| json.as_object()?.iter().next().and_then(|(tag, json)| dynamic(tag, json));
    let items = || json.as_array()?.iter().map(tagged).collect::<Option<_>>();
    Some(match tag {
        "none" => Value::None,
        "bool" => Value::Bool(json.as_bool()?),
        "int" => Value::Int(json.as_str()?.parse().ok()?),
        "float" => Value::Float(json.as_str()?.parse().ok()?),
        "str" => Value::Str(text(json)),
        "list" => Value::List(items()?),
        "tuple" => Value::Tuple(items()?),
        "dict" => Value::Dict(
            json.as_array()?
                .iter()
                .map(|pair| tagged(&pair[0]).zip(tagged(&pair[1])))
                .collect::<Option<_>>()?,
        ),
        _ => return None,
    })
}

/// The same as JSON, if that loses nothing.
fn as_json(value: &Value) -> Option<Json> {
    serde_json::to_value(value)
        .ok()
        .filter(|json| Value::from_serialize(json).as_ref() == Ok(value))
}

pub struct Builder {
    state: u64,
}

impl Builder {
    pub fn new(seed: u64) -> Self {
        Builder { state: seed }
    }

    /// A number below `count` that depends only on the case's place in its file.
    pub fn choose(&mut self, count: usize) -> usize {
        self.state = (self.state + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 1;
        (self.state >> 40) as usize % count
    }

    pub fn arguments<'a>(
        &mut self,
        case: &'a Json,
    ) -> (Vec<Object<'static>>, Vec<(&'a str, Object<'static>)>) {
        let positional = self.items(&case["args"]);
        let keywords = case["kwargs"].as_object().into_iter().flatten();
        (positional, keywords.map(|(name, value)| (name.as_str(), self.value(value))).collect())
    }

    fn items(&mut self, json: &Json) -> Vec<Object<'static>> {
        json.as_array().unwrap().iter().map(|item| self.value(item)).collect()
    }

    pub fn value(&mut self, json: &Json) -> Object<'static> {
        let (tag, json) = json.as_object().unwrap().iter().next().unwrap();
        match (self.choose(6), dynamic(tag, json)) {
            (0, Some(value)) => return leak(value),
            (1, Some(value)) if let Some(json) = as_json(&value) => return leak(json),
            _ => {}
        }
        match tag.as_str() {
            "set" => leak(
                json.as_array()
                    .unwrap()
                    .iter()
                    .map(|n| n["int"].as_str().unwrap().parse().unwrap())
                    .collect::<IndexSet<i64>>(),
            ),
            "none" => leak(None::<i32>),
            "bool" => leak(json.as_bool().unwrap()),
            "int" => self.int(json.as_str().unwrap()),
            "float" => leak(json.as_str().unwrap().parse::<f64>().unwrap()),
            "f32" => leak(json.as_str().unwrap().parse::<f64>().unwrap() as f32),
            "str" => self.string(text(json)),
            "list" if self.choose(2) == 0 => leak(self.items(json)),
            "list" => leak(VecDeque::from(self.items(json))),
            "tuple" => {
                macro_rules! tuples {
                    ($([$($item:ident)*])*) => {
                        match self.items(json)[..] {
                            $([$($item),*] => leak(($($item,)*)),)*
                            _ => panic!("no case has a longer tuple"),
                        }
                    };
                }
                tuples!([] [a] [a b] [a b c] [a b c d] [a b c d e] [a b c d e f] [a b c d e f g] [a b c d e f g h] [a b c d e f g h i])
            }
            "bytes" | "bytearray" => crate::bytes::value(tag, json, self),
            "dict" if json[0][0]["bytes"].is_string() => crate::bytes::value(tag, json, self),
            "dict" => self.dict(json.as_array().unwrap()),
            _ => crate::ecosystem::value(tag, json, self),
        }
    }

    fn int(&mut self, digits: &str) -> Object<'static> {
        macro_rules! parsers {
            ($($int:ty)*) => { [$(|digits: &str| digits.parse::<$int>().ok().map(leak)),*] };
        }
        let parsers: [fn(&str) -> _; _] =
            parsers!(i8 u8 i16 u16 i32 u32 i64 u64 isize usize i128 u128);
        let mut parsers =
            parsers.iter().cycle().skip(self.choose(parsers.len())).take(parsers.len());
        parsers.find_map(|parse| parse(digits)).expect("the integer fits 128 bits")
    }

    fn string(&mut self, text: UString) -> Object<'static> {
        match (self.choose(5), String::try_from(text.clone())) {
            (0, _) => {
                let units: Vec<u32> = text.iter().map(u32::from).collect();
                leak(UStr::from_ucs4(units.leak()).unwrap())
            }
            (1, _) if text.len() == 1 => leak(text.get(0).unwrap()),
            (2, _) | (_, Err(_)) => leak(text),
            (_, Ok(utf8)) => leak(utf8),
        }
    }

    fn dict(&mut self, pairs: &[Json]) -> Object<'static> {
        let int_key = |pair: &Json| pair[0]["int"].as_str()?.parse::<i32>().ok();
        let str_key = |pair: &Json| pair[0]["str"].as_str().unwrap().to_owned();
        match pairs.first().and_then(int_key) {
            Some(_) => self.map(pairs, |pair| int_key(pair).unwrap()),
            None => match self.choose(3) {
                0 => self.map(pairs, str_key),
                1 => self.map(pairs, |pair| &*str_key(pair).leak()),
                _ => self.map(pairs, |pair| UString::from(str_key(pair))),
            },
        }
    }

    fn map<K: PyFormat + Ord + std::hash::Hash + 'static>(
        &mut self,
        pairs: &[Json],
        key: impl Fn(&Json) -> K,
    ) -> Object<'static> {
        let entries: IndexMap<_, _> =
            pairs.iter().map(|pair| (key(pair), self.value(&pair[1]))).collect();
        if self.choose(2) == 0 { leak(entries) } else { leak(BTreeMap::from_iter(entries)) }
    }
}
