//! Which Python type each Rust type prints as. The recorded cases cover what that type then prints.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::fmt::{self, Debug, Display};
use std::net::Ipv4Addr;
use std::num::{NonZero, Wrapping};
use std::rc::Rc;
use std::sync::{Arc, Mutex, RwLock};

use ustr::{
    ErrorKind, Formatter, Object, PyFormat, Spec, UString, kind, pyformat, pywrite, try_pyformat,
};

/// Checks a literal, and the same text at run time.
macro_rules! both {
    ($expected:expr, $template:literal $($arguments:tt)*) => {
        assert_eq!(pyformat!($template $($arguments)*), $expected);
        assert_eq!(pyformat!(String::from($template) $($arguments)*).unwrap(), $expected);
    };
}

#[test]
fn pointers_and_guards_print_what_they_point_to() {
    let (cell, mutex, lock) = (RefCell::new(1.0), Mutex::new(true), RwLock::new(vec![2.0]));
    both!(
        "1.0 True [2.0] 2.0",
        "{0} {1} {2} {2[0]}",
        cell.borrow(),
        mutex.lock().unwrap(),
        lock.read().unwrap()
    );
    both!(
        "1.50 'a' 'b' c",
        "{:.2f} {!r} {!r} {}",
        &mut Box::new(1.5),
        Rc::<str>::from("a"),
        Cow::from("b"),
        Arc::new('c')
    );
    both!(
        "0x7 1,000 2.0",
        "{:#x} {:,} {}",
        NonZero::new(7u8).unwrap(),
        Wrapping(1000),
        Box::pin(2.0)
    );
}

#[test]
fn an_f32_has_its_own_shortest_digits() {
    both!("0.1    0.1 0.1000000015", "{0} {0:6} {0:.10f}", 0.1f32);
    both!("10000000000000.0 1e-05 1e+16", "{} {} {}", 1e13f32, 1e-5f32, 1e16f32);
}

#[test]
fn an_option_is_its_value_or_none() {
    both!(
        "1.50 None   None 'a'",
        "{0:.2f} {1} {1!s:>6} {2!r}",
        Some(1.5),
        None::<f64>,
        Some(Some("a"))
    );
    both!("None 127.0.0.1", "{} {}", None::<Ipv4Addr>, &Some(Ipv4Addr::LOCALHOST));
}

#[test]
fn a_display_type_takes_padding() {
    let address = Ipv4Addr::LOCALHOST;
    both!("127.0.0.1|**127.0.0.1|127", "{0}|{0:*>11}|{0!s:.3}", address);
    both!("127.0.0.1", "{}", Box::new(address) as Box<dyn Display>);
    let error = pyformat!(String::from("{:.3}"), address).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TypeError);
    assert!(error.to_string().starts_with("'Ipv4Addr' is known only as Display"));
    assert!(try_pyformat!("{:{}}", address, "12").is_err());
}

#[test]
fn floats_and_bools_are_recognised_behind_a_generic_bound() {
    fn show<T: Display + ?Sized>(value: &T) -> UString {
        pyformat!("{0} {0:>6}", value)
    }
    fn repr(value: impl Debug) -> UString {
        pyformat!("{!r}", value)
    }
    assert_eq!(show(&1.0), "1.0    1.0");
    assert_eq!(show(&1e20f32), "1e+20  1e+20");
    assert_eq!(show(&true), "True      1");
    assert_eq!(show(&Box::new(2.0)), "2.0    2.0");
    assert_eq!(show("é"), "é      é");
    assert_eq!(
        [repr(false), repr("a"), repr(Some(1e16)), repr('c')],
        ["False", "'a'", "1e+16", "'c'"]
    );
}

#[test]
fn a_debug_type_prints_only_under_repr() {
    #[derive(Debug)]
    struct Point(#[allow(dead_code)] u8);
    both!("  Point(1)", "{!r:>10}", Point(1));
    assert_eq!(pyformat!("{!r} {!r}", Some(Point(2)), None::<Point>), "Point(2) None");
    assert_eq!(pyformat!(String::from("{}"), Point(1)).unwrap_err().kind(), ErrorKind::TypeError);
}

#[test]
fn a_failing_display_is_an_error() {
    let failing = fmt::from_fn(|_| Err(fmt::Error));
    assert_eq!(try_pyformat!("{failing}").unwrap_err().kind(), ErrorKind::RuntimeError);
}

#[test]
fn a_generic_pyformat_is_checked_when_it_runs() {
    fn rounded(value: impl PyFormat) -> ustr::Result<UString> {
        try_pyformat!("{value:.1f}")
    }
    fn year(value: impl PyFormat) -> UString {
        pyformat!("{value:%Y}")
    }
    assert_eq!(year(Echo), "<%Y>");
    assert_eq!(rounded(2).unwrap(), "2.0");
    assert_eq!(
        rounded("a").unwrap_err().to_string(),
        "Unknown format code 'f' for object of type 'str'"
    );
}

struct Echo;

impl PyFormat for Echo {
    type Kind = kind::Custom;

    fn py_format(&self, f: &mut Formatter, spec: &Spec) -> ustr::Result<()> {
        pywrite!(f, "<{}>", spec.as_str())
    }

    fn py_attribute(&self, name: &str) -> Option<Object<'_>> {
        (name == "answer").then(|| Object::new(&42))
    }
}

#[test]
fn a_custom_type_gets_the_raw_spec() {
    both!("<> <?> <%Y-%m> <007.2f> <{}>", "{0} {0:?} {0:%Y-%m} {0:007.2f} {0:{{}}}", Echo);
    both!("<0.-1f> <é|>", "{0:{1}.{2}f} {0:{3}|}", Echo, 0, -1, 'é');
    assert!(pyformat!("{!r}", Echo).to_string().starts_with("<Echo object at 0x"));
}

#[test]
fn run_time_templates_reach_only_exposed_attributes() {
    assert_eq!(pyformat!(String::from("{.answer:x}"), Echo).unwrap(), "2a");
    let error = pyformat!(String::from("{.secret}"), Echo).unwrap_err();
    assert_eq!(error.to_string(), "'Echo' object has no attribute 'secret'");
}

#[test]
fn a_literal_reads_fields_and_items() {
    struct Order {
        r#type: &'static str,
        lines: Vec<(u8, HashMap<String, f64>)>,
    }
    let order =
        Rc::new(Order { r#type: "gift", lines: vec![(2, HashMap::from([("a b".into(), 1.5)]))] });
    assert_eq!(
        pyformat!("{0.type[0]} {0.lines[0][0]} {0.lines[0][1][a b]:.2f}", order),
        "g 2 1.50"
    );
}

#[test]
fn maps_are_searched_by_any_key_type() {
    both!(
        "1 2 3",
        "{[k]} {[k]} {[k]}",
        HashMap::from([("k", 1)]),
        BTreeMap::from([('k', 2)]),
        HashMap::from([(UString::from("k"), 3)])
    );
    both!(
        "1 2",
        "{[k]} {[k]}",
        HashMap::from([(Box::<str>::from("k"), 1)]),
        HashMap::from([(Some("k"), 2)])
    );
    both!("a b", "{[200]} {[1]}", HashMap::from([(200u8, 'a')]), BTreeMap::from([(true, 'b')]));
    assert_eq!(
        try_pyformat!("{[300]}", HashMap::from([(44u8, 1)])).unwrap_err().to_string(),
        "300"
    );
}

#[test]
fn containers_print_as_pythons() {
    both!("[1, 2] [] ('a',) ()", "{} {} {} {}", VecDeque::from([1, 2]), [0u8; 0], ("a",), ());
    both!("{1, 2} set()", "{} {}", BTreeSet::from([2, 1]), BTreeSet::<u8>::new());
    both!("{'k': [(1.0, None)]}", "{}", BTreeMap::from([("k", [(1.0, None::<u8>)])]));
}
