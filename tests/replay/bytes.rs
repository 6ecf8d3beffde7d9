//! What `bytes` and `bytearray` have that `str` lacks, and their `%`.

use std::panic::{AssertUnwindSafe, catch_unwind};

use indexmap::IndexMap;
use serde_json::Value as Json;
use ustr::{
    ByteArray, ByteString, Bytes, Error, ErrorKind, Object, PyFormat, Result, UString, pyformat,
    repr,
};

use crate::values::{Builder, bytes, leak, text};

pub fn value(tag: &str, json: &Json, builder: &mut Builder) -> Object<'static> {
    match (tag, builder.choose(2)) {
        ("bytearray", _) => leak(array(bytes(json), builder)),
        ("bytes", 0) => leak(ByteString::from(bytes(json))),
        ("bytes", _) => leak(Bytes::new(bytes(json).leak())),
        (_, 0) => dict::<ByteString>(json, builder),
        _ => dict::<Bytes>(json, builder),
    }
}

fn dict<K>(pairs: &Json, builder: &mut Builder) -> Object<'static>
where
    K: PyFormat + std::hash::Hash + Eq + From<&'static [u8]> + 'static,
{
    let entry = |pair: &Json| (K::from(bytes(&pair[0]["bytes"]).leak()), builder.value(&pair[1]));
    leak(pairs.as_array().unwrap().iter().map(entry).collect::<IndexMap<_, _>>())
}

/// An array that has lost some bytes from its front, as one in use has.
fn array(content: Vec<u8>, builder: &mut Builder) -> ByteArray {
    let gone = [0, 1, 50][builder.choose(3)];
    let mut array = ByteArray::from(vec![b'!'; gone]) + content;
    array.delete_slice(..gone);
    array
}

struct Arguments<'a>(&'a [Json]);

impl Arguments<'_> {
    fn int(&self, index: usize) -> Option<i128> {
        self.0.get(index)?["int"].as_str()?.parse().ok()
    }

    fn bytes(&self, index: usize) -> Option<Vec<u8>> {
        self.0.get(index)?.get("bytes").map(bytes)
    }

    fn text(&self, index: usize) -> Option<UString> {
        self.0.get(index)?.get("str").map(text)
    }
}

/// Calls a method that all three types have.
macro_rules! shared {
    ($type:ty, $s:expr, $name:expr, $a:expr) => {{
        let (s, a): ($type, &Arguments) = ($s, $a);
        let (n, other) = (a.int(0).unwrap_or(0), a.bytes(0).unwrap_or_default());
        match ($name, a.0.len(), a.text(0)) {
            ("hex", 0, _) => Ok(repr(&s.hex())),
            ("hex", 1, Some(sep)) if sep == ":" => Ok(repr(&s.hex_with(':'))),
            ("hex", _, Some(sep)) => shown(match sep.to_utf8() {
                Ok(sep) => s.try_hex_with_n(sep, a.int(1).unwrap_or(1)),
                Err(_) => s.try_hex_with_n(&sep, a.int(1).unwrap_or(1)),
            }),
            ("hex", ..) => shown(s.try_hex_with_n(other, a.int(1).unwrap_or(1))),
            ("fromhex", _, Some(digits)) => {
                let result = <$type>::fromhex(&digits);
                digits.to_utf8().iter().for_each(|utf8| assert_eq!(<$type>::fromhex(utf8), result));
                shown(result)
            }
            ("fromhex", ..) => shown(<$type>::fromhex(other)),
            ("maketrans", ..) => {
                shown(<$type>::try_maketrans(other, a.bytes(1).unwrap()).map(ByteString::from))
            }
            ("translate", 1, _) if other.len() == 256 => Ok(repr(&s.translate(other))),
            ("translate", ..) => shown(
                s.try_translate_deleting(a.bytes(0).as_deref(), a.bytes(1).unwrap_or_default()),
            ),
            ("decode", _, None) => shown(s.decode()),
            ("decode", _, Some(encoding)) => {
                shown(s.decode_with(&encoding.to_string(), &a.text(1).unwrap().to_string()))
            }
            ("get", ..) => Ok(repr(&s.get(n))),
            ("add", ..) => Ok(repr(&(s + other))),
            ("mul", ..) => caught(|| repr(&(s * n))),
            ("compare", ..) => Ok(repr(&(s == other, s < other))),
            ("iter", ..) => Ok(repr(&(Vec::from_iter(&s), Vec::from_iter(s.into_iter().rev())))),
            (name, ..) => panic!("no method {name}"),
        }
    }};
}

fn shown(result: Result<impl PyFormat>) -> Result<UString> {
    result.map(|value| repr(&value))
}

/// An operator can only panic with its error.
fn caught(operator: impl FnOnce() -> UString) -> Result<UString> {
    catch_unwind(AssertUnwindSafe(operator)).or_else(|panic| match panic.downcast_ref::<String>() {
        Some(line) if line.starts_with("MemoryError") => {
            Err(Error::new(ErrorKind::MemoryError, ""))
        }
        line => Ok(line.unwrap().as_str().into()),
    })
}

fn change(s: &mut ByteArray, name: &str, a: &Arguments) -> Result<UString> {
    let (n, step) = (a.int(0).unwrap_or(0), a.int(2));
    let ends = if step.unwrap_or(1) < 0 { (i128::MAX, i128::MIN) } else { (0, i128::MAX) };
    let range = (a.int(0).unwrap_or(ends.0), a.int(1).unwrap_or(ends.1));
    match (name, a.0.len(), step) {
        ("pop", 0, _) => return shown(s.try_pop_at(-1)),
        ("pop", ..) => return shown(s.try_pop_at(n)),
        ("take_bytes", 0, _) => return Ok(repr(&s.take_bytes())),
        ("take_bytes", ..) => return shown(s.try_take_bytes_n(n)),
        ("copy", ..) => return Ok(repr(&s.copy())),
        ("append", ..) => s.try_append(n)?,
        ("extend", ..) => match a.0[0]["list"].as_array() {
            Some(items) => s.try_extend_iter((0..).map_while(|at| Arguments(items).int(at)))?,
            None => s.extend(a.bytes(0).unwrap()),
        },
        ("insert", ..) => s.try_insert(n, a.int(1).unwrap())?,
        ("remove", ..) => s.try_remove(n)?,
        ("reverse", ..) => s.reverse(),
        ("clear", ..) => s.clear(),
        ("resize", ..) => s.try_resize(n)?,
        ("set", ..) => s.try_set(n, a.int(1).unwrap())?,
        ("delete", ..) => s.try_delete(n)?,
        ("set_slice", _, None) => s.set_slice(range, a.bytes(3).unwrap()),
        ("set_slice", _, Some(step)) => s.try_set_slice_step(range, step, a.bytes(3).unwrap())?,
        ("delete_slice", _, None) => s.delete_slice(range),
        ("delete_slice", _, Some(step)) => s.try_delete_slice_step(range, step)?,
        _ => return shared!(ByteArray, s.clone(), name, a),
    }
    Ok("None".into())
}

pub fn run(case: &Json, builder: &mut Builder) -> Result<UString> {
    let (tag, content) = case["self"].as_object().unwrap().iter().next().unwrap();
    let (content, is_array) = (bytes(content), tag == "bytearray");
    if let Some(operand) = case.get("operand").map(|operand| builder.value(operand)) {
        return match builder.choose(3) {
            _ if is_array => shown(pyformat!(array(content, builder) % operand)),
            0 => shown(pyformat!(Bytes::new(&content) % operand)),
            1 => shown(pyformat!(ByteString::from(content) % operand)),
            _ => shown(pyformat!(content % operand)),
        };
    }
    let (name, a) = (case["name"].as_str().unwrap(), &Arguments(case["args"].as_array().unwrap()));
    let line = |result: Result<UString>| {
        result.unwrap_or_else(|error| match error.kind() {
            ErrorKind::MemoryError => "MemoryError".into(),
            kind => pyformat!("{kind}: {error}"),
        })
    };
    Ok(match builder.choose(2) {
        _ if is_array => {
            let mut s = array(content, builder);
            let result = line(change(&mut s, name, a));
            pyformat!("{result} {s}")
        }
        0 => line(shared!(Bytes, Bytes::new(&content), name, a)),
        _ => line(shared!(ByteString, content.into(), name, a)),
    })
}
