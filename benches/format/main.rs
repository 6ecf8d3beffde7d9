//! Times each macro beside its peers. Words on the command line select rows.

mod fmt_peer;
#[path = "../harness/mod.rs"]
mod harness;
mod inputs;
mod interpreters;
#[path = "../harness/peer.rs"]
mod peer;
mod rows;

use std::fmt;
use std::hint::black_box;

use harness::{Candidate, over, print_table};
use ustr::UString;

// The order of a row's entries.
const PYFORMAT: usize = 0;
const PYSTRING: usize = 1;
const PYWRITE: usize = 2;
const RUNTIME: usize = 3;
const PARSED: usize = 4;
const FORMAT: usize = 5;
const WRITE: usize = 6;
const STRFMT: usize = 7;
const FORMATX: usize = 8;
const RUSTPYTHON: usize = 9;
const FMT_COMPILE: usize = 10;
const FMT_RUNTIME: usize = 11;

struct Row<'a> {
    name: String,
    /// The template, and the arguments with a comma before each.
    cpp: (&'static str, &'static str),
    entries: Vec<Entry<'a>>,
}

struct Entry<'a> {
    /// The result for each input, unless the template cannot be run.
    answers: Option<Vec<String>>,
    run: Candidate<'a>,
}

/// A result as the candidate gives it. It is turned into text only to be checked.
trait Answer {
    fn text(self) -> Option<String>;
}

impl Answer for String {
    fn text(self) -> Option<String> {
        Some(self)
    }
}

impl Answer for UString {
    fn text(self) -> Option<String> {
        self.try_into().ok()
    }
}

impl Answer for ustr::Result<UString> {
    fn text(self) -> Option<String> {
        self.ok()?.text()
    }
}

impl Answer for Option<String> {
    fn text(self) -> Option<String> {
        self
    }
}

fn entry<'a, I, T: Answer>(inputs: &'a [I], work: impl Fn(&I) -> T + 'a) -> Entry<'a> {
    Entry {
        answers: inputs.iter().map(|input| work(input).text()).collect(),
        run: over(inputs, work),
    }
}

fn reusing_a_string<'a, I>(
    inputs: &'a [I],
    work: impl Fn(&mut String, &I) -> fmt::Result + Copy + 'a,
) -> Entry<'a> {
    let fresh = |input| {
        let mut out = String::new();
        work(&mut out, input).ok().map(|()| out)
    };
    let mut out = String::new();
    let reused = move |input| {
        out.clear();
        let result = work(&mut out, input);
        black_box(&out);
        result
    };
    Entry { answers: inputs.iter().map(fresh).collect(), run: over(inputs, reused) }
}

/// Whether two results say the same, whatever their quotes, separators and notation.
fn are_equivalent(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|text| text.replace(',', "").replace('"', "'"));
    let same_word = |(a, b): (&str, &str)| {
        a == b || matches!((a.parse::<f64>(), b.parse::<f64>()), (Ok(a), Ok(b)) if a == b)
    };
    let (a, b) = (a.split_whitespace(), b.split_whitespace());
    a.clone().count() == b.clone().count() && a.zip(b).all(same_word)
}

/// Checks the answers, and gives the candidates. Only a run-time crate may fail, and it is then left out.
fn checked<'a>(name: &str, entries: Vec<Entry<'a>>) -> Vec<Option<Candidate<'a>>> {
    let ours = entries[PYFORMAT].answers.clone().unwrap();
    let check = |(index, entry): (usize, Entry<'a>)| {
        let agrees = entry.answers.is_some_and(|answers| match index {
            ..=PARSED => answers == ours,
            _ => {
                answers.len() == ours.len()
                    && answers.iter().zip(&ours).all(|(a, b)| are_equivalent(a, b))
            }
        });
        assert!(agrees || (STRFMT..=RUSTPYTHON).contains(&index), "{name}: entry {index} differs");
        agrees.then_some(entry.run)
    };
    entries.into_iter().enumerate().map(check).collect()
}

fn main() {
    harness::pin_to_one_core();
    let inputs = inputs::generate();
    let mut rows = rows::all(&inputs);
    rows.retain(|row| harness::is_selected(&row.name));
    if rows.is_empty() {
        return;
    }
    let peer = fmt_peer::start(&rows, &inputs);
    if peer.is_none() {
        println!("Set FMT_INCLUDE to the folder of {{fmt}} 12's headers to time it too.\n");
    }
    let names: Vec<String> = rows.iter().map(|row| row.name.clone()).collect();
    let candidates = rows.into_iter().enumerate().map(|(index, mut row)| {
        row.entries.extend(peer.iter().flat_map(|peer| fmt_peer::entries(peer, index)));
        checked(&row.name, row.entries)
    });
    let mut results: Vec<_> = names.into_iter().zip(harness::race(candidates.collect())).collect();
    for (_, times) in &mut results {
        times.iter_mut().flatten().for_each(|time| *time /= inputs.len() as f64);
        times.resize(FMT_RUNTIME + 1, None);
    }

    println!("Literals, ns a call\n");
    print_table(
        &[("`pyformat!`", PYFORMAT), ("`format!`", FORMAT), ("{fmt} `FMT_COMPILE`", FMT_COMPILE)],
        &[("over `format!`", PYFORMAT, &[FORMAT]), ("over {fmt}", PYFORMAT, &[FMT_COMPILE])],
        &results,
    );
    println!("Into a `String`, ns a call\n");
    print_table(
        &[("`pystring!`", PYSTRING), ("`pywrite!`", PYWRITE), ("`write!`", WRITE)],
        &[
            ("`pystring!` over `format!`", PYSTRING, &[FORMAT]),
            ("`pywrite!` over `write!`", PYWRITE, &[WRITE]),
        ],
        &results,
    );
    println!("Templates parsed once, ns a call\n");
    print_table(
        &[("`Template`", PARSED), ("`format!`", FORMAT), ("{fmt} at run time", FMT_RUNTIME)],
        &[("over `format!`", PARSED, &[FORMAT]), ("over {fmt}", PARSED, &[FMT_RUNTIME])],
        &results,
    );
    println!("Templates parsed on every call, ns a call\n");
    print_table(
        &[
            ("ustr", RUNTIME),
            ("strfmt", STRFMT),
            ("formatx", FORMATX),
            ("rustpython-format", RUSTPYTHON),
            ("{fmt}", FMT_RUNTIME),
        ],
        &[
            ("over `format!`", RUNTIME, &[FORMAT]),
            ("over the fastest crate", RUNTIME, &[STRFMT, FORMATX, RUSTPYTHON]),
        ],
        &results,
    );
}
