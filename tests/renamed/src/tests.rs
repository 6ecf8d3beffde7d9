//! Every form of expansion, with the prelude's names taken.

#[allow(dead_code)]
enum Shadow {
    Some,
    None,
    Ok,
    Err,
    Sized,
}
#[allow(unused_imports)]
use Shadow::{Err, None, Ok, Sized, Some};

struct Point {
    x: i32,
    tags: [&'static str; 2],
}

#[derive(py::PyFormat)]
struct Pair<T> {
    pub first: T,
    pub second: Side,
}

#[derive(py::PyFormat)]
enum Side {
    Left,
}

#[derive(py::PyFormat)]
#[pyformat(transparent)]
struct N(u8);

struct Clock;

impl py::PyFormat for Clock {
    type Kind = py::kind::Custom;

    fn py_format(&self, f: &mut py::Formatter, spec: &py::Spec<'_>) -> py::Result<()> {
        py::pywrite!(f, "<{}>", spec.as_str())
    }
}

#[test]
fn fields() {
    let (point, width, half) = (Point { x: 3, tags: ["a", "b"] }, 4, 0.5);
    assert_eq!(py::pyformat!("{} {:.1f} {!r}", 1, 2.0, "c"), "1 2.0 'c'");
    assert_eq!(py::pyformat!("{0.x:>{w}} {0.tags[1]!a:{f}^5}", point, w = 2, f = '*'), " 3 *'b'*");
    assert_eq!(
        py::pyformat!("{point.tags[-1]:{width}}|{point.tags[0:-1]}|{half / 2.0=}"),
        "b   |['a']|half / 2.0=0.25"
    );
    assert_eq!(py::pyformat!("{:%H} {:.{}d}", Clock, Clock, 2), "<%H> <.2d>");
    assert_eq!(py::pyformat!("<> <:.1f>", 1, 2.0), "1 2.0");
    assert_eq!(py::pyformat!("no fields"), "no fields");
}

#[test]
fn percent_and_derive() {
    let (pair, tuple) = (Pair { first: N(1), second: Side::Left }, (1, 2.0));
    assert_eq!(py::pyformat!("%r" % pair), "Pair(first=1, second=<Side.Left: 1>)");
    assert_eq!(py::pyformat!("%(first)d" % pair), "1");
    assert_eq!(py::pyformat!("%*.1f" % tuple), "2.0");
    assert_eq!(py::pyformat!("{first} {}", ..tuple, ..pair).unwrap(), "1 1");
    py::pyprint_all!(1, ..tuple, sep = "", flush = true);
}

#[test]
fn macros() {
    let (template, list, mut out) = (String::new() + "{k}", [1, 2], String::new());
    assert_eq!(py::try_pyformat!("{list[1]} {0[0]}", list).unwrap(), "2 1");
    assert_eq!(py::pyformat!(template, k = 1).unwrap(), "1");
    assert_eq!(py::pystring!("{:#x}", 255), "0xff");
    assert_eq!(py::pyformat_args!("{:02}", 7).to_string(), "07");
    assert_eq!(py::pyformat_args!("none").to_string(), "none");
    assert_eq!(py::spec!(">4").format(&1), "   1");
    assert_eq!(py::spec!("%H").format(&Clock), "<%H>");
    py::pywrite!(out, "{}", 1).unwrap();
    py::pywriteln!(out, template, k = 2).unwrap();
    assert_eq!(out, "12\n");
    py::pyprint!("{}", 1);
    py::pyprintln!();
    py::pyeprint!("{}", 1);
    py::pyeprintln!(template, k = 1).unwrap();
}

/// Before edition 2024, a temporary in a tail expression outlived the function's locals.
#[test]
fn temporaries_end_with_the_call() {
    fn tail() -> py::UString {
        let cell = std::cell::RefCell::new(1);
        py::pyformat!("{}", cell.borrow())
    }
    assert_eq!(tail(), "1");
}

#[test]
fn what_builds_without_std() {
    let reading = crate::Reading { sensor: "é", volts: 1.5 };
    assert_eq!(
        crate::describe(&reading, "{0.volts:e}").unwrap(),
        "READING(SENSOR='É', VOLTS=1.5)   1.50 É 1.500000e+00"
    );
}
