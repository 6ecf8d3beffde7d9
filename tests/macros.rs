//! How the macros behave as Rust: evaluation, hygiene, destinations and failures.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::{self, Display};
use std::io::{self, ErrorKind as IoKind};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::process::Command;
use std::task::{Context, Poll, Waker};

use ustr::{
    ErrorKind, UString, pyeprint, pyeprintln, pyformat, pyformat_args, pyprint, pyprintln,
    pystring, pywrite, pywriteln, spec, try_pyformat,
};

fn panic_message<T>(call: impl FnOnce() -> T) -> String {
    *catch_unwind(AssertUnwindSafe(call)).err().expect("no panic").downcast().unwrap()
}

#[test]
fn arguments_are_borrowed_and_evaluated_once_in_order() {
    let order = RefCell::new(Vec::new());
    let note = |n: u8| {
        order.borrow_mut().push(n);
        n
    };
    let owned = String::from("kept");
    let text = pyformat!("{k} {note(4)} {1} {0} {0} {2}", note(1), note(2), owned, k = note(3));
    assert_eq!(text, "3 4 2 1 1 kept");
    assert_eq!((order.into_inner(), owned.len()), (vec![1, 2, 3, 4], 4));
}

#[test]
fn arguments_may_be_any_expression() {
    let (a, b) = (1, 2);
    let text = pyformat!(
        "{} {} {} {} {} {type}",
        a < b,
        HashMap::<u8, u8>::new().len(),
        [1, 2].iter().sum::<i32>(),
        a == b,
        *"unsized",
        r#type = if a > b { "more" } else { "less" },
    );
    assert_eq!(text, "True 0 3 False unsized less");
}

#[test]
fn integer_literals_keep_their_inference() {
    let x = 5;
    assert_eq!(pyformat!("{:d} {x:.1f} {:{x}}", x, 1), "5 5.0     1");
    let _: u8 = x;
}

#[test]
fn question_mark_and_await_work_in_arguments() {
    fn parse(text: &str) -> Result<UString, std::num::ParseIntError> {
        Ok(pyformat!("{:03}", text.parse::<u8>()?))
    }
    assert_eq!(parse("7").unwrap(), "007");
    assert!(parse("x").is_err());

    fn run<T>(future: impl Future<Output = T> + Send) -> Poll<T> {
        pin!(future).poll(&mut Context::from_waker(Waker::noop()))
    }
    let future = async {
        let mut out = String::new();
        let text = pyformat!("{} {}", async { 1 }.await, async { 2.5 }.await);
        pywrite!(out, "{text} {}", async { 'c' }.await).unwrap();
        pywrite!(out, String::from(" {}"), async { 4 }.await).unwrap();
        out
    };
    assert_eq!(run(future), Poll::Ready("1 2.5 c 4".into()));

    struct Row([u8; 2]);
    impl std::ops::Index<usize> for Row {
        type Output = u8;

        fn index(&self, at: usize) -> &u8 {
            &self.0[at]
        }
    }
    let (row, at) = (Row([5, 6]), async { 1usize });
    assert_eq!(run(async { pyformat!("{row[at.await]}") }), Poll::Ready("6".into()));
}

#[test]
fn an_argument_can_leave_a_loop() {
    let (row, mut seen) = (HashMap::from([("k", 0)]), Vec::new());
    for item in [Some(1), None] {
        seen.push(
            try_pyformat!(
                "{} {row['k']}",
                match item {
                    Some(n) => n,
                    None => continue,
                }
            )
            .unwrap(),
        );
    }
    assert_eq!(seen, ["1 0"]);
}

#[test]
fn fields_hold_rust_expressions() {
    struct Cart {
        prices: Vec<f64>,
    }
    impl Cart {
        fn summary(&self) -> UString {
            pyformat!("{self.prices.len()} for {self.prices.iter().sum::<f64>():.2f}, last " "{self.prices[-1]=}")
        }
    }
    assert_eq!(Cart { prices: vec![1.5, 2.0] }.summary(), "2 for 3.50, last self.prices[-1]=2.0");
    let (done, words, rows) = (false, ["a", "b"], [[1, 2]]);
    assert_eq!(
        pyformat!("{!done} {words.join(', ')!r} {u8::MAX::>5} {vec![1]} {rows[0][0] != 2}"),
        "True 'a, b' ::255 [1] True"
    );
    assert_eq!(
        pyformat!("{(if done { 1 } else { 2 })} {rows.map(|row| row[-1])} {ustr::len(&words)}"),
        "2 [2] 2"
    );
    assert_eq!(pyformat!("{std::time::Duration::from_secs(3) / 2 > Default::default()}"), "True");
}

#[test]
fn names_do_not_meet_the_expansions() {
    #[allow(dead_code)]
    fn a() {}
    let (site, args, result, value, destination, a) = (1, 2, 3, 4, 5, 6);
    assert_eq!(pyformat!("{site}{args}{result}{value:d}{destination}{a}"), "123456");
}

#[test]
fn users_macros_can_wrap_them() {
    macro_rules! log {
        ($template:expr $(, $argument:expr)*) => {{
            let level = "inner";
            pyformat!(concat!("[{level}] ", $template, 1, '!'), $($argument),*)
        }};
    }
    macro_rules! forward {
        ($($input:tt)*) => { pyformat!($($input)*) };
    }
    macro_rules! show {
        ($value:expr) => {
            pyformat!(concat!(stringify!($value), " = {}"), $value)
        };
    }
    let level = "outer";
    assert_eq!(log!("{level} {}", 1 + 2), "[inner] outer 31!");
    assert_eq!(forward!("{level} " "{k}", k = 1), "outer 1");
    assert_eq!(show!(2 * 3), "2 * 3 = 6");
}

#[test]
fn a_template_that_is_not_a_literal_is_read_at_run_time() {
    const TEMPLATE: &str = "{0} {name}";
    let name = "captured";
    assert_eq!(pyformat!(TEMPLATE, 1, 2, name = 3).unwrap(), "1 3");
    assert_eq!(pyformat!(TEMPLATE, name).unwrap_err().to_string(), "'name'");
    assert_eq!(pyformat!("{}".repeat(2), 1, 2).unwrap(), "12");
    assert_eq!(pyformat!(UString::from("é{}"), 1).unwrap(), "é1");
    assert_eq!(pystring!(&TEMPLATE[..3], 1.0).unwrap(), "1.0");
}

#[test]
fn an_argument_is_never_read_as_a_template() {
    assert_eq!(pyformat!("{}", "{0} %s <>"), "{0} %s <>");
    assert_eq!(pyformat!(String::from("{}"), "{0}").unwrap(), "{0}");
}

#[test]
fn angle_fields_apply_only_where_the_call_would_be_an_error() {
    assert_eq!(pyformat!("<> scored <:.1f>%", "Ada", 93.456), "Ada scored 93.5%");
    assert_eq!(pyformat!("<b><1:>5></b> <0!r> <k:*<3>", "a", 1, k = 2), "<b>    1</b> 'a' 2**");
    assert_eq!(pyformat!("a < b, <> and <<:d>>", 1, 2), "a < b, 1 and <2>");
    assert_eq!(pyformat!("<:>.2f>|<:>,>|<:d> x>", 1.0, 1000, 2), "1.00|1,000|2 x>");
    assert_eq!(pyformat!("<> <0>"), "<> <0>");
    assert_eq!(pyformat!("<> {}", 1), "<> 1");
}

#[test]
fn a_failure_that_depends_on_a_value_panics_or_is_returned() {
    let (list, map) = (vec![1], HashMap::from([("a", 1)]));
    assert_eq!(panic_message(|| pyformat!("{0[1]}", list)), "IndexError: list index out of range");
    assert_eq!(panic_message(|| pystring!("{map['b']}")), "KeyError: 'b'");
    assert_eq!(
        panic_message(|| pystring!("{:c}", 0xd800)),
        "UnicodeEncodeError: 'utf-8' codec can't encode character '\\ud800' in position 0: surrogates not allowed"
    );
    let failure = |result: ustr::Result<UString>| result.map_err(|e| (e.kind(), e.range()));
    assert_eq!(failure(try_pyformat!("ab{0[1]}", list)), Err((ErrorKind::IndexError, Some(2..8))));
    assert_eq!(failure(try_pyformat!("a{map['b']}")), Err((ErrorKind::KeyError, Some(1..11))));
    assert_eq!(
        failure(try_pyformat!("{}{:3}", 1, None::<u8>)),
        Err((ErrorKind::TypeError, Some(2..6)))
    );
    // The first failure from the left is the one reported.
    assert_eq!(
        failure(try_pyformat!("{:c}{[1]}", -1, list)),
        Err((ErrorKind::OverflowError, Some(0..4)))
    );
}

#[test]
fn run_time_errors_have_their_position() {
    let range = |template: &str| pyformat!(template, 1, "a").unwrap_err().range().unwrap();
    assert_eq!(range("é {} {:d}"), 6..10);
    assert_eq!(range("ab}"), 2..3);
    assert_eq!(range("{0:{5}}"), 3..6);
    assert_eq!(range("{0!x}"), 3..4);
}

#[test]
fn writes_reach_every_kind_of_destination() {
    struct Celsius(f64);
    impl Display for Celsius {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            pywrite!(f, "{:+.1f}°", self.0)
        }
    }
    assert_eq!(Celsius(3.0).to_string(), "+3.0°");

    let mut text = String::from("é");
    pywrite!(text, "{}", text.len()).unwrap();
    pywriteln!(&mut text, "{:>3}", "é").unwrap();
    pywrite!(&mut text as &mut dyn fmt::Write, "{}", 'x').unwrap();
    assert_eq!(text, "é2  é\nx");

    let mut flexible = UString::from("a");
    pywrite!(flexible, "{:c}", 0xd800).unwrap();
    assert_eq!(flexible.iter().map(u32::from).collect::<Vec<_>>(), [0x61, 0xd800]);

    let bytes = RefCell::new(Vec::new());
    pywriteln!(bytes.borrow_mut(), "{:.0e}", 100).unwrap();
    assert_eq!(bytes.into_inner(), b"1e+02\n");
}

#[test]
fn text_of_any_length_is_appended_whole() {
    for len in (0..140).chain(250..270).chain(1010..1200).chain([5000]) {
        for (unit, spare) in [("a", 0), ("a", 30), ("a", 4000), ("é", 70)] {
            let piece = unit.repeat(len);
            let expected = format!("[{piece}|{len}|{piece}]");
            assert_eq!(pyformat!("[{0}|{1}|{0}]", piece, len), expected);
            assert_eq!(pystring!("[{0}|{1}|{0}]", piece, len), expected);
            let mut out = String::with_capacity(spare);
            pywrite!(out, "[{0}|{1}|{0}]", piece, len).unwrap();
            assert_eq!(out, expected);
        }
    }
}

#[test]
fn a_failed_write_leaves_the_destination_alone() {
    let (mut text, mut bytes) = (String::from("kept"), b"kept".to_vec());
    let template = "x".repeat(5000) + "{:d}";
    assert!(pywrite!(text, template, 1.5).is_err() && pywrite!(bytes, template, 1.5).is_err());
    panic_message(|| pywrite!(text, "a{:c}", -1));
    assert_eq!((&text[..], &bytes[..]), ("kept", &b"kept"[..]));
}

#[test]
fn the_destinations_error_is_returned() {
    assert_eq!(pywrite!(&mut [0u8; 1][..], "{}", 10).unwrap_err().kind(), IoKind::WriteZero);
    let error = pywrite!(&mut [0u8; 1][..], String::from("{}"), 10).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OSError);
    assert_eq!(io::Error::from(error).kind(), IoKind::WriteZero);
}

#[test]
fn lazy_arguments_format_when_displayed() {
    let count = RefCell::new(1);
    let counter = fmt::from_fn(|f| count.borrow().fmt(f));
    let lazy = pyformat_args!("{} {:.1f} {counter}", String::from("temporary"), 2.25);
    *count.borrow_mut() = 2;
    assert_eq!(lazy.to_string(), "temporary 2.2 2");
    assert_eq!(pyformat!("{lazy!r} {lazy:.4}"), "'temporary 2.2 2' temp");
    assert_eq!(panic_message(|| panic!("{}", pyformat_args!("{0[0]:,}", [1000]))), "1,000");
}

#[test]
fn a_spec_alone_agrees_with_its_run_time_twin() {
    assert_eq!(spec!(">10.2f").format(&-1.005), ustr::format(&-1.005, ">10.2f").unwrap());
    assert_eq!(spec!("").format(&true), "True");
    assert_eq!(spec!("*^7").format("abc"), "**abc**");
    assert_eq!(spec!("c").try_format(&-1).unwrap_err().kind(), ErrorKind::OverflowError);
    assert_eq!(ustr::format(&1, "{}").unwrap_err().kind(), ErrorKind::ValueError);
}

#[test]
fn print_macros_reach_their_streams() {
    if std::env::var_os("USTR_TEST_CHILD").is_some() {
        pyprint!("<{:>3}", 1);
        pyprintln!(String::from("{}>"), 'é').unwrap();
        pyeprint!("<{}", 2.0);
        pyeprintln!(">");
        return;
    }
    let mut child = Command::new(std::env::current_exe().unwrap());
    child.args(["--exact", "print_macros_reach_their_streams", "--nocapture"]);
    let output = child.env("USTR_TEST_CHILD", "1").output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("<  1é>\n"));
    assert_eq!(output.stderr, b"<2.0>\n");
}
