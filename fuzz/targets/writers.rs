//! One value by one spec, and literals with their specialised writers, against the model.

#![no_main]

use ustr::{UString, pyformat, pystring, pywrite, try_pyformat};
use ustr_fuzz::input::Input;
use ustr_fuzz::model::value::Py;
use ustr_fuzz::model::{Text, braces, float, lossy, spec, text, utf8};
use ustr_fuzz::stored::{Argument, Forms, Points, narrowest, ustring};
use ustr_fuzz::{OUTPUT_LIMIT, check};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    ustr::set_output_limit(OUTPUT_LIMIT);
    let input = &mut Input(data);
    match input.below(8) {
        0 => by_spec(Py::Int(input.int()), "dbcnoxXefg%", input),
        1 | 2 => by_spec(Py::Float(input.float()), "efgEFGn%", input),
        3 => by_spec(Py::Str(input.text(3000)), "s", input),
        4 => conversions(input),
        5 => single(input.float() as f32, input.below(60)),
        _ => literals(input),
    }
});

/// A spec that is well formed, though it may not suit the value.
fn any_spec(codes: &str, input: &mut Input) -> Text {
    let size = |input: &mut Input| match input.below(8) {
        0 | 1 => String::new(),
        2..7 => input.below(40).to_string(),
        _ => input.below(1200).to_string(),
    };
    let align = input.pick(&["", "<", ">", "^", "="]);
    let fill = Vec::from_iter((!align.is_empty() && input.flag()).then(|| input.code_point()));
    let mut spec = align.to_owned() + input.pick(&["", "", "+", "-", " "]);
    spec.extend(["z", "#", "0"].map(|flag| input.pick(&["", "", flag])));
    spec += &(size(input) + input.pick(&["", "", ",", "_"]));
    if input.flag() {
        spec += &format!(".{}{}", size(input), input.pick(&["", "", ",", "_"]));
    }
    spec.extend(codes.chars().nth(input.below(codes.len() + 1)));
    [fill, text(&spec)].concat()
}

fn by_spec(value: Py, codes: &str, input: &mut Input) {
    let spec = any_spec(codes, input);
    let found = ustr::format(&Argument::new(&value, input).object(), Forms::new(&spec).any(input));
    check(found.inspect(assert_narrowest), &spec::format(&value, &spec), &(lossy(&spec), &value));
}

fn assert_narrowest(found: &UString) {
    assert_eq!(found.kind(), narrowest(&found.points()));
}

fn conversions(input: &mut Input) {
    let value = match input.below(3) {
        0 => Py::Str(input.text(3000)),
        1 => Py::Bytes(input.bytes(3000)),
        _ => input.value(3),
    };
    let argument = Argument::new(&value, input);
    let conversions =
        [ustr::str, ustr::repr, ustr::ascii].map(|convert| convert(&argument.object()));
    for (found, expected) in conversions.into_iter().zip([value.str(), value.repr(), value.ascii()])
    {
        assert_narrowest(&found);
        check(Ok(found), &Ok(expected), &value);
    }
}

/// An `f32` has its own shortest digits, and with a precision those of its exact value.
fn single(value: f32, precision: usize) {
    let mut shown = f64::from(value);
    let exact = spec::format(&Py::Float(shown), &text(&format!(".{precision}e")));
    check(try_pyformat!("{value:.{precision}e}"), &exact, &value);
    if value.is_finite() {
        let (digits, exponent) = float::shortest(value.abs());
        shown = format!("0.{digits}e{}", exponent + 1).parse::<f64>().unwrap().copysign(shown);
    }
    check(try_pyformat!("{value}"), &Ok(Py::Float(shown).repr()), &value);
}

/// The first field has any length, so the others meet each edge of the stack buffer.
fn literals(input: &mut Input) {
    let (lead, int, real, string) =
        (input.text(1200), input.int() as i64, input.float(), input.text(100));
    let (width, precision) = (input.below(70), input.below(30));
    let sizes = [width, precision].map(|size| Py::Int(size as i128));
    let values = [
        &[Py::Str(lead.clone()), Py::Int(int.into()), Py::Float(real), Py::Str(string.clone())],
        &sizes[..],
    ]
    .concat();
    let (choice, is_utf8) = (input.byte(), input.flag());

    macro_rules! run {
        ($template:tt, $lead:expr, $string:expr) => {{
            let (a, b, c, d, w, p) = ($lead, int, real, $string, width, precision);
            let keywords =
                ["a", "b", "c", "d", "w", "p"].map(Py::from).into_iter().zip(values.clone());
            let expected = braces::format(&text($template), &[], &Py::Dict(keywords.collect()));
            let mut written = UString::from("é");
            pywrite!(written, $template, a = a, b = b, c = c, d = d, w = w, p = p).unwrap();
            check(Ok(written.slice(1..)), &expected, &values);
            let found = pyformat!($template, a = a, b = b, c = c, d = d, w = w, p = p);
            assert_narrowest(&found);
            if found.to_utf8().is_ok() {
                check(
                    Ok(pystring!($template, a = a, b = b, c = c, d = d, w = w, p = p)),
                    &expected,
                    &values,
                );
            }
            check(Ok(found), &expected, &values);
        }};
    }
    macro_rules! templates {
        ($($number:literal: $template:tt)*) => {
            match (choice % 6, utf8(&lead).zip(utf8(&string)).filter(|_| is_utf8)) {
                $(
                    ($number, Some((lead, string))) => run!($template, &*lead, &*string),
                    ($number, None) => run!($template, ustring(&lead), ustring(&string)),
                )*
                _ => unreachable!(),
            }
        };
    }
    templates! {
        0: "{a}{b}{c}{d}{w}{p}"
        1: "{a} and {b:5d}|{b:<8}|{b:08x}|{c:.2f}|{c:10.3f}|{d:<10}|{d:>6}|{w:02}:{p:02}"
        2: "{a}é{b:,}{b:#b}{b:+_}{c:,.2f}{c:.1%}{c:e}{c:g}{d!r}{d!a:^9}{w:c}{p:#o}"
        3: "{a}{b:{w}}{c:{w}.{p}f}{c:.{p}e}{c:.{p}}{d:€^{w}.{p}}"
        4: "{a!r}a longer run of text than a step holds{b:020,}{c:z.0f}{c:=+12.3}{d:.3}{w:X}{p:^4}"
        5: "{a:🙂>40}{c!r}{c:.17g}{c:.6f}{b:f}{b:x}{d:*^7}{w:3}{p:>3}"
    }
}
