//! The methods of `str`. A result that is not a string is compared by its repr.

use serde_json::Value as Json;
use ustr::{Result, StrLike, Translation, UStr, UString, repr};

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

fn list<'a>(pieces: impl Iterator<Item = UStr<'a>>) -> UString {
    repr(&pieces.collect::<Vec<_>>())
}

/// A fill that is not one code point does not compile here, and nor does joining a number.
pub fn is_ill_typed(case: &Json) -> bool {
    let takes_fill = matches!(case["method"].as_str(), Some("center" | "ljust" | "rjust"));
    let mut pieces = case["args"][0]["list"].as_array().into_iter().flatten();
    pieces.any(|piece| piece.get("str").is_none())
        || takes_fill && case["args"][1].get("str").is_some_and(|fill| text(fill).len() != 1)
}

pub fn run(case: &Json, builder: &mut Builder) -> Result<UString> {
    let s = stored(text(&case["self"]), builder);
    let mut args = case["args"].as_array().cloned().unwrap_or_default();
    for (name, value) in case["kwargs"].as_object().into_iter().flatten() {
        let at = ["sep", "maxsplit", "count"].iter().position(|known| known == name).unwrap_or(0);
        args.resize(args.len().max(at + 1), Json::Null);
        args[at] = value.clone();
    }
    let args = Json::from(args);
    let int = |at: usize| args[at]["int"].as_str().map(|digits| digits.parse::<i128>().unwrap());
    let strings = [0, 1, 2].map(|at| args[at].get("str").map(|_| operand(&args[at], builder)));
    let several = args[0].get("tuple").or(args[0].get("list")).and_then(Json::as_array);
    let several = several.map(|all| Vec::from_iter(all.iter().map(|it| operand(it, builder))));
    let [first, second, third] = &strings;
    let (sub, range) =
        (|| first.as_ref().unwrap(), (int(1).unwrap_or(0), int(2).unwrap_or(i128::MAX)));
    let is_whole = int(1).or(int(2)).is_none();
    let position = |found: Option<usize>| repr(&found.map_or(-1, |at| at as i64));
    let fill = || second.as_ref().map_or(' '.into(), |fill| ustr::chr(ustr::ord(fill)));
    macro_rules! ranged {
        ($whole:ident, $part:ident, $sought:expr) => {
            if is_whole { s.$whole($sought) } else { s.$part($sought, range) }
        };
    }
    let splits = int(1).unwrap_or(-1);
    Ok(match (case["method"].as_str().unwrap(), first) {
        ("__contains__", _) => repr(&s.contains(sub())),
        ("find", _) => position(ranged!(find, find_in, sub())),
        ("rfind", _) => position(ranged!(rfind, rfind_in, sub())),
        ("index", _) => repr(&ranged!(index, index_in, sub())?),
        ("rindex", _) => repr(&ranged!(rindex, rindex_in, sub())?),
        ("count", _) => repr(&ranged!(count, count_in, sub())),
        ("startswith", Some(prefix)) => repr(&ranged!(startswith, startswith_in, prefix)),
        ("startswith", _) => repr(&ranged!(startswith_any, startswith_any_in, several.unwrap())),
        ("endswith", Some(suffix)) => repr(&ranged!(endswith, endswith_in, suffix)),
        ("endswith", _) => repr(&ranged!(endswith_any, endswith_any_in, several.unwrap())),
        ("removeprefix", _) => s.removeprefix(sub()).into(),
        ("removesuffix", _) => s.removesuffix(sub()).into(),
        ("split", Some(sep)) => list(s.try_split_n(sep, splits)?),
        ("split", _) => list(s.split_whitespace_n(splits)),
        ("rsplit", Some(sep)) => list(s.try_rsplit_n(sep, splits)?),
        ("rsplit", _) if is_whole => list(s.rsplit_whitespace()),
        ("rsplit", _) => list(s.rsplit_whitespace_n(splits)),
        ("partition", _) => repr(&s.try_partition(sub())?),
        ("rpartition", _) => repr(&s.try_rpartition(sub())?),
        ("splitlines", _) if args[0]["bool"] == true => list(s.splitlines_keepends()),
        ("splitlines", _) => list(s.splitlines()),
        ("strip", chars) => chars.as_ref().map_or(s.strip(), |it| s.strip_chars(it)).into(),
        ("lstrip", chars) => chars.as_ref().map_or(s.lstrip(), |it| s.lstrip_chars(it)).into(),
        ("rstrip", chars) => chars.as_ref().map_or(s.rstrip(), |it| s.rstrip_chars(it)).into(),
        ("center", _) => s.try_center_with(int(0).unwrap(), fill())?,
        ("ljust", _) => s.try_ljust_with(int(0).unwrap(), fill())?,
        ("rjust", _) => s.try_rjust_with(int(0).unwrap(), fill())?,
        ("zfill", _) => s.try_zfill(int(0).unwrap())?,
        ("repeat", _) => s.try_repeat(int(0).unwrap())?,
        ("expandtabs", _) => {
            int(0).map_or_else(|| Ok(s.expandtabs()), |n| s.try_expandtabs_n(n))?
        }
        ("replace", _) => s.replace_n(sub(), second.as_ref().unwrap(), int(2).unwrap_or(-1)),
        ("join", _) => s.join(several.unwrap()),
        ("translate", _) => {
            let string = |json: &Json| match json["int"].as_str() {
                Some(number) => ustr::chr(number.parse::<u32>().unwrap()).into(),
                None => json.get("str").map(text).unwrap_or_default(),
            };
            let pairs = args[0]["dict"].as_array().unwrap().iter();
            let entries = pairs.map(|pair| (string(&pair[0]).get(0).unwrap(), string(&pair[1])));
            s.translate(&Translation::from_iter(entries))
        }
        ("maketrans", _) => {
            let deleted = third.as_ref().map_or(&"" as &dyn StrLike, |deleted| deleted);
            s.translate(&UStr::try_maketrans_deleting(sub(), second.as_ref().unwrap(), deleted)?)
        }
        ("slice", _) => match (int(0), int(1), int(2).unwrap()) {
            (Some(start), Some(end), step) => s.try_slice_step((start, end), step)?,
            (Some(start), None, step) => s.try_slice_step(start.., step)?,
            (None, Some(end), step) => s.try_slice_step(..end, step)?,
            (None, None, step) => s.try_slice_step(.., step)?,
        },
        ("ord", _) => repr(&ustr::try_ord(s)?),
        ("chr", _) => ustr::try_chr(int(0).unwrap())?.into(),
        (name, _) => match (mapping(name), predicate(name)) {
            (Some(mapping), _) => mapping(&s),
            (_, predicate) => repr(&predicate.expect(name)(&s)),
        },
    })
}

macro_rules! by_name {
    ($function:ident -> $result:ty: $($method:ident)*) => {
        fn $function(name: &str) -> Option<fn(&UStr<'_>) -> $result> {
            match name {
                $(stringify!($method) => Some(|s| s.$method()),)*
                _ => None,
            }
        }
    };
}
by_name!(mapping -> UString: capitalize casefold lower upper swapcase title);
by_name!(predicate -> bool: isalnum isalpha isascii isdecimal isdigit isidentifier islower isnumeric
    isprintable isspace istitle isupper);

/// A debug build takes the three planes that have cased letters or ignorable ones, and a release build all 17.
#[test]
fn every_code_point_has_pythons_properties_and_cases() {
    for line in include_str!("../recorded/code_points.jsonl").lines() {
        let case: Json = serde_json::from_str(line).unwrap();
        let name = case["method"].as_str().unwrap();
        let (before, after) = case["context"].as_str().unwrap().split_once("{}").unwrap();
        let (mapping, predicate) = (mapping(name), predicate(name));
        let digit = |number: usize| UString::from(ustr::chr(number + 0x30));
        for plane in (0..17).filter(|plane| !cfg!(debug_assertions) || [0, 1, 14].contains(plane)) {
            let mut crc = crc32fast::Hasher::new();
            for number in plane << 16..(plane + 1) << 16 {
                let s = UString::from(before) + ustr::chr(number) + after;
                let result = match name {
                    _ if let Some(mapping) = mapping => mapping(&s.as_ustr()),
                    _ if let Some(predicate) = predicate => digit(predicate(&s.as_ustr()).into()),
                    "strip" => s.strip().into(),
                    "split" => digit(s.split_whitespace().count()),
                    _ => digit(s.splitlines().count()),
                };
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
