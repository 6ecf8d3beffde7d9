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

include!("recorded/literals.rs");
