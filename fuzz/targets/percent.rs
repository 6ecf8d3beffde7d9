//! `%` with text and with bytes: the engine that parses as it goes and a parsed `Template`, against the model.

#![no_main]

use std::collections::BTreeMap;

use ustr::{ByteString, Bytes, Object, Template, pyformat};
use ustr_fuzz::input::Input;
use ustr_fuzz::model::value::Py;
use ustr_fuzz::model::{codecs, lossy, percent};
use ustr_fuzz::stored::{Argument, Forms, Points};
use ustr_fuzz::{OUTPUT_LIMIT, check};

/// In the order of a `BTreeMap`.
const KEYS: [&str; 4] = ["", "(a)", "a", "é"];

#[derive(Clone, Copy)]
enum Shape {
    /// A tuple that the macro sees, and one that it does not.
    Written,
    Tuple,
    Value,
    Map,
}

/// The operand of `%`, in the shape that the macro gets it.
macro_rules! apply {
    ($template:expr, $shape:expr, $objects:expr, $key:expr) => {{
        let template = $template;
        let tuple = |value: Object| pyformat!(template % value);
        match ($shape, &$objects[..]) {
            (Shape::Written, []) => pyformat!(template % ()),
            (Shape::Written, [a]) => pyformat!(template % (a,)),
            (Shape::Written, [a, b]) => pyformat!(template % (a, b)),
            (Shape::Written, [a, b, c]) => pyformat!(template % (a, b, c)),
            (Shape::Written, [a, b, c, d]) => pyformat!(template % (a, b, c, d)),
            (Shape::Tuple, []) => tuple(Object::new(&ustr::Value::Tuple(Vec::new().into()))),
            (Shape::Tuple, [a]) => tuple(Object::new(&(a,))),
            (Shape::Tuple, [a, b]) => tuple(Object::new(&(a, b))),
            (Shape::Tuple, [a, b, c]) => tuple(Object::new(&(a, b, c))),
            (Shape::Tuple, [a, b, c, d]) => tuple(Object::new(&(a, b, c, d))),
            (Shape::Value, objects) => tuple(objects[0]),
            (_, objects) => {
                tuple(Object::new(&BTreeMap::from_iter(KEYS.map($key).into_iter().zip(objects))))
            }
        }
    }};
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    ustr::set_output_limit(OUTPUT_LIMIT);
    let (written, mut input) = Input::after_template(data);
    let shape = input.pick(&[Shape::Value, Shape::Written, Shape::Tuple, Shape::Map]);
    let is_bytes = input.flag();
    let count = if let Shape::Value = shape { 1 } else { input.below(5) };
    let values = Vec::from_iter((0..count).map(|_| match input.below(4) {
        3 => Py::Bytes(input.bytes(600)),
        _ => input.value(2),
    }));
    let key = |key: &str| if is_bytes { Py::Bytes(key.into()) } else { key.into() };
    let operand = match shape {
        Shape::Value => values[0].clone(),
        Shape::Map => Py::Dict(KEYS.map(key).into_iter().zip(values.clone()).collect()),
        _ => Py::Tuple(values.clone()),
    };
    let arguments = Vec::from_iter(values.iter().map(|value| Argument::new(value, &mut input)));
    let objects = Vec::from_iter(arguments.iter().map(Argument::object));

    if is_bytes {
        let (template, exact) = (written.points(), Box::<[u8]>::from(written));
        let found =
            apply!(Bytes::new(&exact), shape, objects, |key| ByteString::from(key.as_bytes()));
        return check(
            found,
            &percent::format(&template, &operand, true),
            &(Bytes::new(written), &operand),
        );
    }
    let template = codecs::decode(written, "utf-8", input.pick(&["ignore", "surrogateescape"])).0;
    let (case, forms) = ((lossy(&template), &operand), Forms::new(&template));
    let view = input.pick(&Vec::from_iter(forms.views()));
    let found = apply!(view, shape, objects, String::from);
    check(found.clone(), &percent::format(&template, &operand, false), &case);
    if let Some(utf8) = forms.utf8.as_deref() {
        assert_eq!(apply!(utf8, shape, objects, String::from), found, "{case:?}");
    }
    match Template::percent(view) {
        Ok(parsed) => assert_eq!(apply!(&parsed, shape, objects, String::from), found, "{case:?}"),
        Err(error) => assert!(found.is_err(), "{case:?}: {error}"),
    }
});
