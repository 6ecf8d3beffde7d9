//! Times the repr of long lists beside `{:?}` and CPython.

#[path = "../harness/mod.rs"]
mod harness;
#[path = "../harness/peer.rs"]
mod peer;

use std::fmt::Debug;
use std::process::Command;
use std::slice;

use fastrand::Rng;
use harness::{Candidate, over, print_table};
use peer::Peer;
use serde::Serialize;
use ustr::{PyFormat, UString, repr};

const ITEMS: usize = 10_000;

struct Row {
    name: &'static str,
    json: serde_json::Value,
    answer: UString,
    candidates: Vec<Option<Candidate<'static>>>,
}

fn row<T: PyFormat + Debug + Serialize + 'static>(
    name: &'static str,
    mut item: impl FnMut(&mut Rng) -> T,
) -> Row {
    let mut rng = Rng::with_seed(393);
    let list: &Vec<T> = Box::leak(Box::new((0..ITEMS).map(|_| item(&mut rng)).collect()));
    let answer = repr(list);
    let unquoted = |text: String| text.replace(['"', '\'', '\\'], "");
    assert_eq!(unquoted(answer.to_string()), unquoted(format!("{list:?}")), "{name}");
    let list = slice::from_ref(Box::leak(Box::new(list)));
    let candidates = [over(list, |list| repr(list)), over(list, |list| format!("{list:?}"))];
    Row { name, json: serde_json::json!(list[0]), answer, candidates: candidates.map(Some).into() }
}

fn word(rng: &mut Rng, alphabet: &str, most: usize) -> String {
    let letters: Vec<char> = alphabet.chars().collect();
    (0..rng.usize(most / 4..=most)).map(|_| rng.choice(&letters).unwrap()).collect()
}

fn main() {
    harness::pin_to_one_core();
    let mut rows = vec![
        row("Floats of 17 digits", |rng| 1.0 + rng.f64() * 100_000.0),
        row("Prices", |rng| f64::from(rng.u32(1..100_000)) / 100.0),
        row("Integers of 1 to 14 digits", |rng| {
            let digits = rng.u32(1..=14);
            rng.i64(10i64.pow(digits - 1)..10i64.pow(digits))
        }),
        row("Integers below 1,000", |rng| rng.u32(..1000)),
        row("Words", |rng| word(rng, "abcdefghijklmnopqrstuvwxyz", 12)),
        row("Lines with apostrophes", |rng| word(rng, "abcdefghijklmnopqrstuvwxyz    .,'", 80)),
        row("Russian words", |rng| word(rng, "абвгдеиклмнопрст", 12)),
    ];
    rows.retain(|row| harness::is_selected(row.name));

    let peer = std::env::var_os("PYTHON").map(|python| {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/repr/cpython.py");
        let lists = serde_json::Value::from_iter(rows.iter().map(|row| row.json.clone()));
        Peer::start(Command::new(python).arg(script), &format!("{lists}\n"))
    });
    if peer.is_none() {
        println!("Set PYTHON to a CPython 3.15 interpreter to time it too.\n");
    }
    let names: Vec<String> = rows.iter().map(|row| row.name.into()).collect();
    let candidates = rows.into_iter().enumerate().map(|(index, row)| {
        let cpython = peer.as_ref().map(|peer| {
            assert_eq!(row.answer, peer.answers(index, 1)[0], "{}", row.name);
            peer.candidate(index)
        });
        let mut candidates: Vec<Option<Candidate<'_>>> = row.candidates;
        candidates.push(cpython);
        candidates
    });
    let mut times = harness::race(candidates.collect());
    times.iter_mut().flatten().flatten().for_each(|time| *time /= ITEMS as f64);

    println!("The repr of a list, ns an item\n");
    print_table(
        &[("`repr`", 0), ("`{:?}`", 1), ("CPython", 2)],
        &[("over `{:?}`", 0, &[1]), ("over CPython", 0, &[2])],
        &Vec::from_iter(names.into_iter().zip(times)),
    );
}
