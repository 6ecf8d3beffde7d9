//! `str.format`: the engine that parses as it goes and a parsed `Template`, against the model.

#![no_main]

use ustr::{Args, Template, vformat};
use ustr_fuzz::input::Input;
use ustr_fuzz::model::value::Py;
use ustr_fuzz::model::{braces, codecs, lossy};
use ustr_fuzz::stored::{Argument, Forms};
use ustr_fuzz::{OUTPUT_LIMIT, check};

const NAMES: [&str; 4] = ["a", "b", "é", "0x"];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    ustr::set_output_limit(OUTPUT_LIMIT);
    let (template, mut input) = Input::after_template(data);
    let template = codecs::decode(template, "utf-8", input.pick(&["ignore", "surrogateescape"])).0;

    // The fixed values let a template with nothing after it get far.
    let mut values = input.values(2);
    values.extend([Py::Int(7), Py::Float(-1234.5), Py::from("é'"), Py::List(vec![Py::Bool(true)])]);
    let keywords = Py::Dict(NAMES.into_iter().map(Py::from).zip(values.clone()).collect());
    let expected = braces::format(&template, &values, &keywords);
    let case = (lossy(&template), &values);

    let arguments = Vec::from_iter(values.iter().map(|value| Argument::new(value, &mut input)));
    let objects = Vec::from_iter(arguments.iter().map(Argument::object));
    let args = (NAMES.iter().zip(&objects))
        .fold(Args::from_iter(&objects), |args, (name, value)| args.kwarg(name, value));

    let forms = Forms::new(&template);
    let view = input.pick(&Vec::from_iter(forms.views()));
    let found = vformat(view, &args);
    check(found.clone(), &expected, &case);
    if let Some(utf8) = &forms.utf8 {
        assert_eq!(vformat(utf8, &args), found, "{case:?}");
    }
    match Template::new(view) {
        Ok(parsed) => {
            assert_eq!(vformat(&parsed, &args), found, "{case:?}");
            assert!(found.is_err() || parsed.check_names(values.len(), &NAMES).is_ok(), "{case:?}");
        }
        Err(error) => assert!(found.is_err(), "{case:?}: {error}"),
    }
});
