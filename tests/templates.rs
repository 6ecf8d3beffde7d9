//! Run-time templates as a product: `Template`, spread arguments, `Value` and `%` operands.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use ustr::{
    Args, Dict, ErrorKind, ItemKey, MAX_DEPTH, Syntax, Template, UString, Value, format_map,
    pyformat, pyprint_all, pystring, pywrite, try_pyformat, vformat,
};

fn failure<T: std::fmt::Debug>(result: ustr::Result<T>) -> (ErrorKind, Option<usize>) {
    let error = result.unwrap_err();
    (error.kind(), error.position())
}

#[test]
fn a_template_is_shared_between_threads() {
    let template = Template::new("{:03}").unwrap();
    let text = std::thread::scope(|scope| scope.spawn(|| pystring!(template, 7)).join());
    assert_eq!(text.unwrap().unwrap(), "007");
}

#[test]
fn a_template_lists_its_fields() {
    let listed = |template: &Template| {
        Vec::from_iter(template.fields().map(|f| {
            format!(
                "{:?} {} {:?} {} {:?}",
                f.argument(),
                f.path(),
                f.conversion(),
                f.spec(),
                f.range()
            )
        }))
    };
    let braces = Template::new("é{.a[0]!r:>{w}}{{{}").unwrap();
    assert_eq!(
        listed(&braces),
        ["Int(0) .a[0] Some('r') >{w} 2..16", "Str(\"w\")  None  12..15", "Int(1)  None  18..20"]
    );
    let percent = Template::percent("%%%-*.2f %s").unwrap();
    assert_eq!(
        listed(&percent),
        ["Int(0)  None  2..8", "Int(1)  None -*.2f 2..8", "Int(2)  None s 9..11"]
    );
    assert_eq!(
        Template::percent("%(a)5d").unwrap().fields().next().unwrap().argument(),
        ItemKey::Str("a")
    );
    assert_eq!((braces.syntax(), percent.syntax()), (Syntax::Braces, Syntax::Percent));
}

#[test]
fn a_bad_line_fails_early_with_its_position() {
    for (text, position) in [("ab}", 2), ("{} {0}", 3), ("{a!x}", 3), ("{a[]}", 2), ("{:{:{}}}", 4)]
    {
        assert_eq!(failure(Template::new(text)), (ErrorKind::ValueError, Some(position)), "{text}");
    }
    assert_eq!(failure(Template::percent("%s é%y")), (ErrorKind::ValueError, Some(5)));

    let template = Template::new("{} {name:{w}.2f}").unwrap();
    assert_eq!(template.check_names(1, &["name", "w"]), Ok(()));
    assert_eq!(failure(template.check_names(0, &["name", "w"])), (ErrorKind::IndexError, Some(0)));
    assert_eq!(failure(template.check_names(1, &["name"])), (ErrorKind::KeyError, Some(9)));
    let sample = Args::new().arg(&0).kwarg("name", &"").kwarg("w", &1);
    assert_eq!(failure(template.validate(&sample)), (ErrorKind::ValueError, Some(3)));
}

#[test]
fn a_percent_template_takes_either_spelling() {
    let (by_position, by_key) =
        (Template::percent("%s %d").unwrap(), Template::percent("%(k)r").unwrap());
    assert_eq!(pyformat!(by_position, 'a', 2.5), pyformat!(by_position % ('a', 2.5)));
    assert_eq!(pyformat!(by_key, k = "v").unwrap(), "'v'");
    assert_eq!(pyformat!(by_key % {"k": "v"}).unwrap(), "'v'");
    assert_eq!(format_map(&by_key, &HashMap::from([("k", "v")])).unwrap(), "'v'");
    assert_eq!(failure(pyformat!(by_key, 1, k = 2)).0, ErrorKind::TypeError);
    assert_eq!(failure(pyformat!(Template::new("{}").unwrap() % 1)).0, ErrorKind::TypeError);
}

#[test]
fn a_template_has_its_own_limit() {
    let template = Template::new("{:{}}").unwrap().with_output_limit(10);
    assert_eq!(pyformat!(template, 1, 10).unwrap().len(), 10);
    assert_eq!(failure(pyformat!(template, 1, 11)).0, ErrorKind::MemoryError);
}

#[test]
fn arguments_spread_beside_explicit_ones() {
    let (rest, options) = ((2.0, "c"), BTreeMap::from([("k", Value::from(4))]));
    assert_eq!(
        pyformat!("{} {} {} {} {k} {j}", 1, ..rest, ..[true], j = 5, ..options).unwrap(),
        "1 2.0 c True 4 5"
    );
    let twice = pyformat!("{k}", k = 1, ..options).unwrap_err();
    assert_eq!(twice.to_string(), "str.format() got multiple values for keyword argument 'k'");
    assert_eq!(failure(pyformat!("{k}", ..options, ..options)).0, ErrorKind::TypeError);
    assert_eq!(failure(pyformat!("{}", ..1)).0, ErrorKind::TypeError);
    assert_eq!(
        format_map("{}", &options).unwrap_err().to_string(),
        "Format string contains positional fields"
    );
    assert_eq!(vformat("{1}{0}", &[1, 2].iter().collect()).unwrap(), "21");
}

#[test]
fn the_operand_of_a_literal_is_used_as_python_would() {
    fn generic(operand: impl ustr::PyFormat) -> ustr::Result<UString> {
        try_pyformat!("%s" % operand)
    }
    macro_rules! wrapped {
        ($call:expr) => {
            pyformat!($call)
        };
    }
    let (pair, single, map) = ((1, "a"), ([2],), HashMap::from([("k".to_owned(), 1.5)]));
    assert_eq!(pyformat!("%d %r" % pair), "1 'a'");
    assert_eq!(pyformat!("%s" % single), "[2]");
    assert_eq!(pyformat!("%s" % (pair,)), "(1, 'a')");
    assert_eq!(pyformat!("%s: %(k).0f" % map), "{'k': 1.5}: 2");
    assert_eq!(wrapped!("%d" % (1 + 2)), "3");
    assert_eq!(pyformat!("100%%" % ()), "100%");
    let negative = (-1,);
    let message = try_pyformat!("%c" % negative).unwrap_err().to_string();
    assert_eq!(message, "format argument 1: %c argument not in range(0x110000)");
    assert_eq!(generic((1,)).unwrap(), "1");
    assert_eq!(failure(generic(pair)).0, ErrorKind::TypeError);

    let tuple = Value::Tuple([1, 2].into_iter().collect());
    assert_eq!(pyformat!("%d-%d" % tuple), "1-2");
    assert_eq!(failure(try_pyformat!("%s" % tuple)).0, ErrorKind::TypeError);
    assert_eq!(pyformat!("%(a)s" % serde_json::json!({"a": null})), "None");
    assert_eq!(failure(try_pyformat!("ab%(j)s" % map)), (ErrorKind::KeyError, Some(2)));
}

#[test]
fn a_dict_has_pythons_keys() {
    let mut dict = Dict::from_iter([(Value::from(1), "a"), (Value::None, "b"), (0.5.into(), "c")]);
    assert_eq!(dict.insert(true, "d"), Some("a".into()));
    assert_eq!(
        (dict.get(1.0), dict.get(None::<u8>), dict.get("1")),
        (Some(&"d".into()), Some(&"b".into()), None)
    );
    assert_eq!(pyformat!("{dict} {dict[1]}"), "{1: 'd', None: 'b', 0.5: 'c'} d");
}

#[test]
fn a_value_nested_too_deeply_is_refused_and_dropped() {
    let nested = |depth| {
        (0..depth).fold(Value::None, |inner, level| match level % 2 {
            0 => Value::from(vec![inner]),
            _ => Dict::from_iter([("k", inner)]).into(),
        })
    };
    assert!(try_pyformat!("{}", nested(MAX_DEPTH)).is_ok());
    for depth in [MAX_DEPTH + 1, 100_000] {
        let mut out = String::from("kept");
        assert_eq!(
            failure(pywrite!(out, String::from("a{}"), nested(depth))).0,
            ErrorKind::RecursionError
        );
        assert_eq!(failure(Value::from_serialize(&nested(depth))).0, ErrorKind::RecursionError);
        assert_eq!(out, "kept");
    }
}

#[test]
fn any_serialize_type_becomes_a_value() {
    #[derive(Serialize)]
    enum Event {
        Start,
        Move(i8, f32),
        Say { text: UString },
        Wait(Option<u128>),
    }
    let events = vec![
        Event::Start,
        Event::Move(-1, 0.1),
        Event::Say { text: "é".into() },
        Event::Wait(None),
    ];
    let value = Value::from_serialize(&events).unwrap();
    assert_eq!(
        ustr::repr(&value),
        "['Start', {'Move': (-1, 0.1)}, {'Say': {'text': 'é'}}, {'Wait': None}]"
    );
    assert_eq!(
        failure(Value::from_serialize(&Event::Wait(Some(u128::MAX)))).0,
        ErrorKind::OverflowError
    );

    let text = r#"{"z":[1,2.0,null],"a":"é"}"#;
    assert_eq!(serde_json::to_string(&serde_json::from_str::<Value>(text).unwrap()).unwrap(), text);
    assert_eq!(serde_json::from_str::<UString>(r#""é""#).unwrap(), "é");
}

#[test]
fn print_joins_values() {
    let mut out = String::new();
    pyprint_all!(file = out).unwrap();
    pyprint_all!(
        1,
        2.0,
        ["a"],
        ..(true, 'c'),
        ..[0u8; 0],
        std::net::Ipv4Addr::LOCALHOST,
        file = out
    )
    .unwrap();
    pyprint_all!("a", "b", sep = "", end = 'é', file = &mut out).unwrap();
    assert_eq!(out, "\n1 2.0 ['a'] True c 127.0.0.1\nabé");
}

#[test]
fn sets_spread_and_other_values_are_refused() {
    let set = std::collections::BTreeSet::from([1, 2]);
    assert_eq!(pyformat!("{}{}{}", ..set, 9).unwrap(), "129");
    assert_eq!(failure(vformat("{}", &Args::new().spread(&set).arg(&9))).0, ErrorKind::TypeError);
}

#[test]
fn many_keywords_are_found() {
    let names = Vec::from_iter((0..1000).map(|n| format!("k{n}")));
    let args = names.iter().fold(Args::new(), |args, name| args.kwarg(name, name));
    assert_eq!(vformat("{k999}{k0}", &args).unwrap(), "k999k0");
    assert_eq!(vformat(Template::percent("%(k7)s").unwrap(), &args).unwrap(), "k7");
    assert_eq!(failure(vformat("{k}", &args)).0, ErrorKind::KeyError);
}

#[test]
fn dynamic_items_keep_their_type_in_a_field() {
    let text = r#"{"sha": "héllo", "xs": [1, 2, 51.248178375505404]}"#;
    let (json, value): (serde_json::Value, Value) =
        (serde_json::from_str(text).unwrap(), serde_json::from_str(text).unwrap());
    let expected = "hé o [2, 51.248178375505404] 3 2";
    use ustr::len;
    assert_eq!(
        pyformat!(
            "{json['sha'][:2]} {json['sha'][-1]} {json['xs'][1:]} {len(&json['xs'])} {len(&json)}"
        ),
        expected
    );
    assert_eq!(
        pyformat!(
            "{value['sha'][:2]} {value['sha'][-1]} {value['xs'][1:]} {len(&value['xs'])} {len(&value)}"
        ),
        expected
    );
    assert_eq!(pyformat!("{json['xs'][0] == 1} {json['xs'][1].as_i64()} {None}"), "True 2 None");
}

#[test]
fn an_item_that_fails_to_serialize_leaves_nothing_behind() {
    use serde::ser::{SerializeMap, SerializeSeq, Serializer};

    /// Both leave out what a `Value` cannot hold.
    struct List([u128; 3]);
    struct Map([(u128, u128); 4]);

    impl serde::Serialize for List {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut list = serializer.serialize_seq(None)?;
            self.0.iter().for_each(|item| drop(list.serialize_element(item)));
            list.end()
        }
    }

    impl serde::Serialize for Map {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut map = serializer.serialize_map(None)?;
            self.0.iter().for_each(|(key, value)| drop(map.serialize_entry(key, value)));
            map.end()
        }
    }

    let both = (List([1, u128::MAX, 2]), Map([(1, 2), (u128::MAX, 3), (4, u128::MAX), (5, 6)]));
    assert_eq!(pyformat!("{}", Value::from_serialize(&both).unwrap()), "([1, 2], {1: 2, 5: 6})");
}
