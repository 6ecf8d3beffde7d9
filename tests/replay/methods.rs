//! The methods of `str` on each string type, and those that `bytes` shares. A result that is not a string is compared by its repr.

use serde_json::Value as Json;
use ustr::{
    ByteArray, Bytes, ErrorKind, Result, StrLike, Translation, UStr, UString, Utf8Str, Utf8String,
    repr,
};

use crate::values::{Builder, text};

/// The text in its own kind, or as a view that is wider than its content.
fn stored(text: UString, builder: &mut Builder) -> UStr<'static> {
    let (len, wider) = (text.len(), ["", "", "é", "€", "🙂"][builder.choose(5)]);
    Box::leak(Box::new(text + wider)).slice(..len)
}

/// The text as any type of string.
fn operand(json: &Json, builder: &mut Builder) -> Box<dyn StrLike> {
    let text = text(&json["str"]);
    match (builder.choose(3), String::try_from(&text)) {
        (0, Ok(utf8)) => Box::new(utf8),
        (1, _) if text.len() == 1 => Box::new(text.get(0).unwrap()),
        _ => Box::new(stored(text, builder)),
    }
}

/// A case for bytes is written as Latin-1 text.
fn buffer(json: &Json) -> Vec<u8> {
    text(json).iter().map(|c| u8::try_from(u32::from(c)).unwrap()).collect()
}

fn latin1(bytes: impl AsRef<[u8]>) -> UString {
    UStr::from_latin1(bytes.as_ref()).into()
}

/// A fill that is not one code point does not compile here, and nor does joining a number.
pub fn is_ill_typed(case: &Json) -> bool {
    let takes_fill = matches!(case["method"].as_str(), Some("center" | "ljust" | "rjust"));
    let mut pieces = case["args"][0]["list"].as_array().into_iter().flatten();
    pieces.any(|piece| piece.get("str").is_none())
        || takes_fill && case["args"][1].get("str").is_some_and(|fill| text(fill).len() != 1)
}

/// A call's arguments, with `T` for text.
struct Call<T> {
    name: String,
    args: Json,
    strings: [Option<T>; 3],
    several: Vec<T>,
}

impl<T> Call<T> {
    fn new(case: &Json, mut operand: impl FnMut(&Json) -> T) -> Self {
        let mut args = case["args"].as_array().cloned().unwrap_or_default();
        for (name, value) in case["kwargs"].as_object().into_iter().flatten() {
            let at =
                ["sep", "maxsplit", "count"].iter().position(|known| known == name).unwrap_or(0);
            args.resize(args.len().max(at + 1), Json::Null);
            args[at] = value.clone();
        }
        let args = Json::from(args);
        let strings = [0, 1, 2].map(|at| args[at].get("str").map(|_| operand(&args[at])));
        let several = args[0].get("tuple").or(args[0].get("list")).and_then(Json::as_array);
        let several = several.into_iter().flatten().map(operand).collect();
        Call { name: case["method"].as_str().unwrap().into(), args, strings, several }
    }

    fn int(&self, at: usize) -> Option<i128> {
        self.args[at]["int"].as_str().map(|digits| digits.parse().unwrap())
    }

    fn string(&self, at: usize) -> &T {
        self.strings[at].as_ref().unwrap()
    }

    fn fill(&self) -> u32 {
        let takes_fill = matches!(&self.name[..], "center" | "ljust" | "rjust");
        self.args[1].get("str").filter(|_| takes_fill).map_or(0x20, |fill| ustr::ord(text(fill)))
    }
}

/// Calls a method that every type has. `$show` makes text of a result, and `$other` takes any other call.
macro_rules! shared {
    ($s:ident, $call:ident, $fill:expr, $show:expr, $other:expr) => {{
        let (int, sub) = (|at| $call.int(at), || $call.string(0));
        let (range, splits) = ((int(1).unwrap_or(0), int(2).unwrap_or(i128::MAX)), int(1).unwrap_or(-1));
        let is_whole = int(1).or(int(2)).is_none();
        let position = |found: Option<usize>| repr(&found.map_or(-1, |at| at as i64));
        macro_rules! ranged {
            ($whole:ident, $part:ident, $sought:expr) => {
                if is_whole { $s.$whole($sought) } else { $s.$part($sought, range) }
            };
        }
        macro_rules! list {
            ($pieces:expr) => {
                repr(&Vec::from_iter($pieces.map($show)))
            };
        }
        let parts = |parts: [_; 3]| repr(&<(_, _, _)>::from(parts.map($show)));
        match (&$call.name[..], &$call.strings[0]) {
            ("__contains__", _) => repr(&$s.contains(sub())),
            ("find", _) => position(ranged!(find, find_in, sub())),
            ("rfind", _) => position(ranged!(rfind, rfind_in, sub())),
            ("index", _) => repr(&ranged!(index, index_in, sub())?),
            ("rindex", _) => repr(&ranged!(rindex, rindex_in, sub())?),
            ("count", _) => repr(&ranged!(count, count_in, sub())),
            ("startswith", Some(prefix)) => repr(&ranged!(startswith, startswith_in, prefix)),
            ("startswith", _) => repr(&ranged!(startswith_any, startswith_any_in, &$call.several)),
            ("endswith", Some(suffix)) => repr(&ranged!(endswith, endswith_in, suffix)),
            ("endswith", _) => repr(&ranged!(endswith_any, endswith_any_in, &$call.several)),
            ("removeprefix", _) => $show($s.removeprefix(sub())),
            ("removesuffix", _) => $show($s.removesuffix(sub())),
            ("split", Some(sep)) => list!($s.try_split_n(sep, splits)?),
            ("split", _) => list!($s.split_whitespace_n(splits)),
            ("rsplit", Some(sep)) => list!($s.try_rsplit_n(sep, splits)?),
            ("rsplit", _) if is_whole => list!($s.rsplit_whitespace()),
            ("rsplit", _) => list!($s.rsplit_whitespace_n(splits)),
            ("partition", _) => parts($s.try_partition(sub())?.into()),
            ("rpartition", _) => parts($s.try_rpartition(sub())?.into()),
            ("splitlines", _) if $call.args[0]["bool"] == true => list!($s.splitlines_keepends()),
            ("splitlines", _) => list!($s.splitlines()),
            ("strip", chars) => $show(chars.as_ref().map_or($s.strip(), |it| $s.strip_chars(it))),
            ("lstrip", chars) => $show(chars.as_ref().map_or($s.lstrip(), |it| $s.lstrip_chars(it))),
            ("rstrip", chars) => $show(chars.as_ref().map_or($s.rstrip(), |it| $s.rstrip_chars(it))),
            ("center", _) => $show($s.try_center_with(int(0).unwrap(), $fill)?),
            ("ljust", _) => $show($s.try_ljust_with(int(0).unwrap(), $fill)?),
            ("rjust", _) => $show($s.try_rjust_with(int(0).unwrap(), $fill)?),
            ("zfill", _) => $show($s.try_zfill(int(0).unwrap())?),
            ("repeat", _) => $show($s.try_repeat(int(0).unwrap())?),
            ("expandtabs", _) => $show(int(0).map_or_else(|| Ok($s.expandtabs()), |n| $s.try_expandtabs_n(n))?),
            ("replace", _) => $show($s.try_replace_n(sub(), $call.string(1), int(2).unwrap_or(-1))?),
            ("join", _) => $show($s.try_join(&$call.several)?),
            ("slice", _) => match (int(0), int(1), int(2).unwrap()) {
                (Some(start), Some(end), 1) => $show($s.slice((start, end))),
                (Some(start), Some(end), step) => $show($s.try_slice_step((start, end), step)?),
                (Some(start), None, step) => $show($s.try_slice_step(start.., step)?),
                (None, Some(end), step) => $show($s.try_slice_step(..end, step)?),
                (None, None, step) => $show($s.try_slice_step(.., step)?),
            },
            (name, _) => plain!($s, name, $show, $other, capitalize lower upper swapcase title;
                isalnum isalpha isascii isdigit islower isspace istitle isupper),
        }
    }};
}

/// Calls a mapping or a predicate by its name.
macro_rules! plain {
    ($s:ident, $name:expr, $show:expr, $other:expr, $($mapping:ident)*; $($predicate:ident)*) => {
        match $name {
            $(stringify!($mapping) => $show($s.$mapping()),)*
            $(stringify!($predicate) => repr(&$s.$predicate()),)*
            _ => $other,
        }
    };
}

/// Defines a function that calls any method of `str` on one type.
macro_rules! text_runners {
    ($($function:ident($type:ty, $fill:expr);)*) => {$(
        fn $function(s: &$type, call: &Call<Box<dyn StrLike>>) -> Result<UString> {
            Ok(shared!(s, call, $fill(call.fill()), UString::from, match &call.name[..] {
                "translate" | "maketrans" => s.try_translate(&table(call)?)?.into(),
                "ord" => repr(&ustr::try_ord(s.slice(..))?),
                "chr" => ustr::try_chr(call.int(0).unwrap())?.into(),
                name => plain!(s, name, UString::from, panic!("{name}"), casefold;
                    isdecimal isidentifier isnumeric isprintable),
            }))
        }
    )*};
}
text_runners! {
    on_view(UStr<'_>, ustr::chr);
    on_utf8(Utf8Str<'_>, |fill| char::from_u32(fill).unwrap());
    on_owned_utf8(Utf8String, |fill| char::from_u32(fill).unwrap());
}

fn table(call: &Call<Box<dyn StrLike>>) -> Result<Translation> {
    let Some(pairs) = call.args[0]["dict"].as_array() else {
        let deleted = call.strings[2].as_ref().map_or(&"" as &dyn StrLike, |deleted| deleted);
        return UStr::try_maketrans_deleting(call.string(0), call.string(1), deleted);
    };
    let string = |json: &Json| match json["int"].as_str() {
        Some(number) => ustr::chr(number.parse::<u32>().unwrap()).into(),
        None => json.get("str").map(text).unwrap_or_default(),
    };
    Ok(pairs.iter().map(|pair| (string(&pair[0]).get(0).unwrap(), string(&pair[1]))).collect())
}

pub fn run(case: &Json, builder: &mut Builder) -> Result<UString> {
    if let Some(class) = case["class"].as_str() {
        let (bytes, call) = (buffer(&case["self"]), Call::new(case, |json| buffer(&json["str"])));
        let (view, array, fill) =
            (Bytes::new(&bytes), ByteArray::from(bytes.clone()), call.fill() as u8);
        return Ok(match class {
            "bytes" => shared!(view, call, fill, latin1, panic!("{case}")),
            _ => shared!(array, call, fill, latin1, panic!("{case}")),
        });
    }
    let s = stored(text(&case["self"]), builder);
    let call = Call::new(case, |json| operand(json, builder));
    let found = on_view(&s, &call);
    if let (Ok(utf8), Some(_)) = (String::try_from(s), char::from_u32(call.fill())) {
        let on_utf8 = match builder.choose(2) {
            0 => on_utf8(&Utf8Str::new(&utf8), &call),
            _ => on_owned_utf8(&utf8.into(), &call),
        };
        match &found {
            Ok(text) if text.to_utf8().is_err() && call.name != "chr" => {
                assert_eq!(on_utf8.unwrap_err().kind(), ErrorKind::UnicodeEncodeError, "{case}");
            }
            _ => assert_eq!(on_utf8, found, "as UTF-8: {case}"),
        }
    }
    found
}

/// A debug build takes the first plane, and a release build all 17.
#[test]
fn every_code_point_has_pythons_properties_and_cases() {
    for line in include_str!("../recorded/code_points.jsonl").lines() {
        let case: Json = serde_json::from_str(line).unwrap();
        let name = case["method"].as_str().unwrap();
        let (before, after) = case["context"].as_str().unwrap().split_once("{}").unwrap();
        let call = Call::new(&case, |_| -> Box<dyn StrLike> { unreachable!() });
        let digit = |number: usize| UString::from(ustr::chr(number + 0x30));
        for plane in 0..if cfg!(debug_assertions) { 1 } else { 17 } {
            let mut crc = crc32fast::Hasher::new();
            for number in plane << 16..(plane + 1) << 16 {
                let s = UString::from(before) + ustr::chr(number) + after;
                let utf8 = s.to_utf8().ok();
                let utf8 = utf8.as_deref().map(Utf8Str::new);
                let (result, on_utf8) = match name {
                    "split" => (
                        digit(s.split_whitespace().count()),
                        utf8.map(|s| digit(s.split_whitespace().count())),
                    ),
                    "splitlines" => {
                        (digit(s.splitlines().count()), utf8.map(|s| digit(s.splitlines().count())))
                    }
                    _ => (
                        on_view(&s.as_ustr(), &call).unwrap(),
                        utf8.map(|s| on_utf8(&s, &call).unwrap()),
                    ),
                };
                assert!(on_utf8.is_none_or(|found| found == result), "{name} of {s:?} as UTF-8");
                let result =
                    if name.starts_with("is") { digit((result == "True").into()) } else { result };
                (result + '|').iter().for_each(|c| crc.update(&u32::from(c).to_le_bytes()));
            }
            assert_eq!(
                case["planes"][plane],
                crc.finalize(),
                "{name} of {before}_{after}, plane {plane}"
            );
        }
    }
}
