//! Times one result written as `str.format`, as an f-string and with `%`.

#[path = "harness/mod.rs"]
mod harness;
#[expect(dead_code, reason = "the inputs also serve the C++ peer")]
#[path = "format/inputs.rs"]
mod inputs;

use std::hint::black_box;

use harness::{Candidate, over, print_table};
use ustr::{Template, pyformat};

macro_rules! rows {
    ($inputs:ident; $(($($field:ident),*) $braces:literal, $fstring:literal, $percent:literal;)*) => {
        [$({
            let inputs = &*Vec::from_iter($inputs.iter().map(|r| ($(r.$field.clone(),)*))).leak();
            let parsed = &*Box::leak(Box::new(Template::percent($percent).unwrap()));
            let candidates = rows!(@checked inputs, ($($field,)*),
                pyformat!($braces, $($field),*),
                pyformat!($fstring),
                pyformat!($percent % ($($field,)*)),
                pyformat!(parsed % ($($field,)*)).unwrap(),
                pyformat!(black_box($percent) % ($($field,)*)).unwrap());
            (format!("`{}`", $percent), candidates)
        }),*]
    };
    (@checked $inputs:ident, $fields:pat, $($call:expr),*) => {{
        for $fields in $inputs {
            let answers = [$($call),*];
            assert!(answers.iter().all(|answer| *answer == answers[0]), "{answers:?}");
        }
        vec![$(Some(over($inputs, move |$fields| $call))),*]
    }};
}

fn main() {
    harness::pin_to_one_core();
    let inputs = inputs::generate();
    let rows = rows! { inputs;
        (name, score) "{} scored {:.1f}%", "{name} scored {score:.1f}%", "%s scored %.1f%%";
        (number) "{}", "{number}", "%d";
        (score) "{}", "{score}", "%s";
        (id) "{:#010x}", "{id:#010x}", "%#010x";
        (measure) "{:g}", "{measure:g}", "%g";
        (name) "name={!r}", "{name=}", "name=%r";
        (folder, name, level) "{}/{}: {}", "{folder}/{name}: {level}", "%s/%s: %s";
        (hour, minute, second) "{:02}:{:02}:{:02}", "{hour:02}:{minute:02}:{second:02}", "%02d:%02d:%02d";
        (name, number, score) "{:<12}|{:>14}|{:>10.2f}", "{name:<12}|{number:>14}|{score:>10.2f}", "%-12s|%14d|%10.2f";
        (width, places, score) "{2:{0}.{1}f}", "{score:{width}.{places}f}", "%*.*f";
        (russian, number) "Счёт: {:>12} {} ₽", "Счёт: {russian:>12} {number} ₽", "Счёт: %12s %s ₽";
    };
    let (names, candidates): (Vec<String>, Vec<Vec<Option<Candidate>>>) =
        rows.into_iter().filter(|row| harness::is_selected(&row.0)).unzip();
    let mut times = harness::race(candidates);
    times.iter_mut().flatten().flatten().for_each(|time| *time /= inputs.len() as f64);

    println!("The three syntaxes, ns a call\n");
    print_table(
        &[
            ("`str.format`", 0),
            ("f-string", 1),
            ("`%`", 2),
            ("`%` `Template`", 3),
            ("`%` parsed on every call", 4),
        ],
        &[("f-string over `str.format`", 1, &[0]), ("`%` over `str.format`", 2, &[0])],
        &Vec::from_iter(names.into_iter().zip(times)),
    );
}
