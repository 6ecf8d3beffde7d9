//! Literals that CPython 3.15 answered. Each is also run as a run-time template, and must agree.

#![allow(clippy::all)]

use std::collections::BTreeMap;

use ustr::{CodePoint, UString, pyformat, try_pyformat};

/// The type inside a `None`. It takes any spec, as a Python variable would.
type Custom = ustr::Object<'static>;

/// A string with lone surrogates.
fn text(code_points: &[u32]) -> UString {
    code_points.iter().map(|&number| CodePoint::new(number).unwrap()).collect()
}

#[track_caller]
fn check(found: ustr::Result<UString>, expected: Result<impl Into<UString>, (&str, &str)>) {
    let found = found.map_err(|error| (error.kind().to_string(), error.to_string()));
    assert_eq!(found, expected.map(Into::into).map_err(|(kind, text)| (kind.into(), text.into())));
}

macro_rules! agree {
    ($expected:expr, $template:literal $($arguments:tt)*) => {
        check(try_pyformat!($template $($arguments)*), $expected);
        check(pyformat!(String::from($template) $($arguments)*), $expected);
    };
}

#[allow(unused_macros)]
macro_rules! agree_on_bytes {
    ($expected:expr, $template:literal $($arguments:tt)*) => {{
        #[allow(unused_imports)]
        use ustr::{ByteArray, ByteString, Bytes, repr};
        check(try_pyformat!($template $($arguments)*).map(|bytes| repr(&bytes)), $expected);
        check(pyformat!(Bytes::new($template) $($arguments)*).map(|bytes| repr(&bytes)), $expected);
    }};
}

macro_rules! fstring {
    ($expected:expr, $template:literal) => {
        check(try_pyformat!($template), $expected);
    };
}

struct User {
    name: String,
    scores: [f64; 2],
}

/// The variables of `SCOPE` in scripts/cases/fstrings.py. The caller names them, so that its literals see them.
macro_rules! scope {
    ($($name:ident)*) => {
        #[allow(unused_variables)]
        let ($($name),*) = (
            -42i64,
            1i64,
            1_234_567u32,
            2.675,
            String::from("naïve 🙂"),
            true,
            None::<i32>,
            vec![10i64, -20, 30],
            (1.5, "it's"),
            BTreeMap::from([("a:b!c}", 8), ("id", 7)]),
            "id",
            User { name: "Zoë".into(), scores: [0.5, 0.25] },
            |value: i64| 2 * value,
        );
    };
}

include!("recorded/literals.rs");
