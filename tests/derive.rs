//! `#[derive(PyFormat)]`, paths, errors and `print`, against the classes in `scripts/cases/classes.py`.

use std::collections::HashMap;
use std::error::Error;
use std::ffi::OsStr;
use std::fmt;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};

use ustr::{Args, ErrorKind, Object, PyFormat, pyformat, vformat};

#[derive(PyFormat)]
struct Point {
    pub x: i32,
    pub y: f64,
}

#[derive(PyFormat)]
#[pyformat(rename = "User")]
struct Account<'a, T> {
    pub name: &'a str,
    #[pyformat(expose, rename = "home")]
    origin: Option<Box<T>>,
    pub r#type: Color,
    #[pyformat(skip)]
    #[allow(dead_code)]
    pub token: &'a str,
    #[allow(dead_code)]
    password: &'a str,
}

#[derive(PyFormat)]
struct Marker;

#[derive(PyFormat, PartialEq, Eq, Hash)]
#[pyformat(upper)]
enum Color {
    Red,
    DarkRGBBlue,
}

#[derive(PyFormat)]
enum Level {
    Low = -1,
    Normal,
    #[pyformat(rename = "TOP", value = "t")]
    High = 10,
}

#[derive(PyFormat)]
#[pyformat(int_enum, upper)]
enum Status {
    NotFound = 404,
}

#[derive(PyFormat)]
#[pyformat(str_enum, upper)]
enum Mode {
    ReadOnly,
}

#[derive(PyFormat)]
enum Shape {
    Circle { radius: f32 },
    Group { shapes: Vec<Shape> },
    Empty,
}

#[derive(PyFormat, PartialEq, Eq, Hash)]
#[pyformat(transparent)]
struct Id(u32);

#[derive(PyFormat)]
#[pyformat(display)]
struct Money {
    pub cents: u32,
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ustr::pywrite!(f, "${self.cents as f64 / 100.0:.2f}")
    }
}

fn account() -> Account<'static, Point> {
    let origin = Some(Box::new(Point { x: 0, y: 0.5 }));
    Account { name: "it's", origin, r#type: Color::Red, token: "secret", password: "secret" }
}

fn leak<T: PyFormat + 'static>(value: T) -> Object<'static> {
    Object::new(Box::leak(Box::new(value)))
}

/// The twin of each entry of `OBJECTS`.
fn object(name: &str) -> Object<'static> {
    let missing = || std::io::Error::from_raw_os_error(2);
    match name {
        "point" => leak(Point { x: -1, y: 2.0 }),
        "user" => leak(account()),
        "marker" => leak(Marker),
        "red" => leak(Color::Red),
        "blue" => leak(Color::DarkRGBBlue),
        "levels" => leak([Level::Low, Level::Normal, Level::High]),
        "status" => leak(Status::NotFound),
        "mode" => leak(Mode::ReadOnly),
        "shape" => leak(Shape::Group { shapes: vec![Shape::Circle { radius: 0.1 }, Shape::Empty] }),
        "id" => leak(Id(4200)),
        "money" => leak(Money { cents: 1050 }),
        "value_error" => leak(ustr::format(&1, "q").unwrap_err()),
        "key_error" => leak(Box::<dyn Error>::from(vformat("{k}", &Args::new()).unwrap_err())),
        "exception" => leak(Box::<dyn Error + Send + Sync>::from("it failed")),
        "os_error" => leak(missing()),
        "boxed_os_error" => leak(Box::<dyn Error>::from(missing())),
        path => leak(PathBuf::from(path.strip_prefix("path ").unwrap())),
    }
}

#[test]
fn classes_print_as_their_twins() {
    let cases = include_str!("recorded/classes.jsonl").lines();
    for case in cases.map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()) {
        let (name, template) =
            (case["object"].as_str().unwrap(), case["template"].as_str().unwrap());
        if !cfg!(target_os = "linux") && (name.contains("os_error") || name.starts_with("path")) {
            continue;
        }
        let found = match template {
            "type" => Ok(ustr::type_name(&object(name)).into()),
            _ if template.starts_with('%') => pyformat!(template % (object(name),)),
            _ => pyformat!(template, object(name)),
        };
        let expected = case["result"].as_str().ok_or_else(|| case["error"].as_str().unwrap());
        assert_eq!(
            found
                .as_ref()
                .map(ToString::to_string)
                .map_err(|e| e.kind().name())
                .as_deref()
                .map_err(|e| *e),
            expected,
            "{case}"
        );
    }
}

#[test]
fn hidden_fields_stay_hidden() {
    for template in ["{0.password}", "{0.token}", "{0.origin}"] {
        assert_eq!(pyformat!(template, account()).unwrap_err().kind(), ErrorKind::AttributeError);
    }
    assert_eq!(
        pyformat!(String::from("%(password)s") % account()).unwrap_err().kind(),
        ErrorKind::KeyError
    );
    assert_eq!(
        pyformat!(String::from("{token}"), ..account()).unwrap_err().kind(),
        ErrorKind::KeyError
    );
}

#[test]
fn a_struct_is_a_mapping() {
    let point = Box::new(Point { x: 1, y: 2.25 });
    assert_eq!(pyformat!("%(x)03d %(y).1f" % point), "001 2.2");
    assert_eq!(pyformat!(String::from("%(x)03d %(y).1f") % point).unwrap(), "001 2.2");
    assert_eq!(pyformat!("%(type)s %(home)r" % account()), "Color.RED Point(x=0, y=0.5)");
    assert_eq!(ustr::format_map("{x} {y}", &point).unwrap(), "1 2.25");
}

#[test]
fn fields_without_pyformat_use_debug() {
    #[derive(Debug)]
    struct Opaque;
    #[derive(PyFormat)]
    struct Host(pub Ipv4Addr, pub Option<Opaque>, #[pyformat(rename = "spare")] pub Option<Opaque>);
    assert_eq!(
        ustr::repr(&Host(Ipv4Addr::LOCALHOST, Some(Opaque), None)),
        "Host(127.0.0.1, Opaque, spare=None)"
    );
}

#[test]
fn derived_types_are_keys() {
    let (by_color, by_id) = (HashMap::from([(Color::Red, 1)]), HashMap::from([(Id(7), 2)]));
    let (color, id) = (&Color::Red, Id(7));
    assert_eq!(pyformat!("{by_color[color]} {by_id[id]} {by_id[7]}"), "1 2 2");
    let error = ustr::try_pyformat!("{by_color[Color::DarkRGBBlue]}").unwrap_err();
    assert_eq!(error.to_string(), "<Color.DARK_RGB_BLUE: 2>");
}

#[test]
fn borrowed_errors_and_system_strings_print() {
    fn describe(error: &dyn Error) -> ustr::UString {
        pyformat!("{error} {error!r}")
    }
    assert_eq!(
        describe(&fmt::Error),
        "an error occurred when formatting an argument Exception('an error occurred when formatting an argument')"
    );
    assert_eq!(pyformat!("{0:>3} {0!r} {1!s:>3}", OsStr::new("é"), Path::new("a")), "  é 'é'   a");
    #[cfg(unix)]
    assert_eq!(
        ustr::repr(<OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"a\xff")),
        r"'a\udcff'"
    );
}

#[test]
fn cells_print_what_they_hold_and_cycles_are_refused() {
    use std::cell::{Cell, RefCell};
    use std::rc::Rc;

    #[derive(PyFormat, Debug)]
    struct Node {
        pub next: Option<Rc<RefCell<Node>>>,
        #[allow(dead_code)]
        pin: u16,
    }
    let last = Rc::new(RefCell::new(Node { next: None, pin: 1234 }));
    let first = Node { next: Some(last.clone()), pin: 1 };
    assert_eq!(pyformat!("{first} {!r}", Cell::new(true)), "Node(next=Node(next=None)) True");
    last.borrow_mut().next = Some(last.clone());
    assert_eq!(ustr::try_pyformat!("{first}").unwrap_err().kind(), ErrorKind::RecursionError);
    last.borrow_mut().next = None;
}

#[test]
fn a_cycle_through_containers_is_refused_on_a_spawned_threads_stack() {
    use std::cell::RefCell;
    use std::rc::Rc;

    type Link = Option<Rc<RefCell<Node>>>;
    #[derive(PyFormat, Default)]
    struct Node {
        pub edges: HashMap<u8, Vec<(u8, Link)>>,
    }
    let print = || {
        let node = Rc::new(RefCell::new(Node::default()));
        node.borrow_mut().edges.insert(1, vec![(2, Some(node.clone()))]);
        let result = ustr::try_pyformat!("{node!r:9}");
        node.borrow_mut().edges.clear();
        result.unwrap_err().kind()
    };
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(print).unwrap();
    assert_eq!(thread.join().unwrap(), ErrorKind::RecursionError);
}

#[test]
fn generic_keys_and_associated_types_are_bound() {
    #[derive(PyFormat)]
    struct Table<'this, K, I: Iterator> {
        pub rows: HashMap<K, bool>,
        pub first: &'this I::Item,
    }
    let table = Table::<_, std::ops::Range<u8>> { rows: HashMap::from([("a", true)]), first: &1 };
    assert_eq!(ustr::repr(&table), "Table(rows={'a': True}, first=1)");
}

#[test]
fn mixed_in_enums_act_as_their_values() {
    #[derive(PyFormat, PartialEq, Eq, Hash)]
    #[pyformat(int_enum)]
    enum Size {
        A,
        #[pyformat(value = 65)]
        B,
        #[pyformat(value = 3)]
        C,
        D,
    }
    #[derive(PyFormat, PartialEq, Eq, Hash)]
    #[pyformat(str_enum)]
    enum Key {
        Ab,
    }
    assert_eq!(pyformat!("%*d %c %r" % (Size::C, Size::A, Size::B, Size::D)), "  1 A <Size.D: 66>");
    let (by_key, by_size) = (HashMap::from([(Key::Ab, 1)]), HashMap::from([(Size::C, 2)]));
    let text =
        pyformat!(String::from("{[ab]} {[3]} {[0]} {.real}"), by_key, by_size, Key::Ab, Size::B);
    assert_eq!(text.unwrap(), "1 2 a 65");
}
