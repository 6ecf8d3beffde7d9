//! Times what the other benchmarks leave out, beside CPython and the nearest thing in Rust.

#[path = "../harness/mod.rs"]
mod harness;
#[path = "../harness/peer.rs"]
mod peer;
mod sized;
mod values;
mod variants;

use std::ops::RangeInclusive;
use std::process::Command;

use fastrand::Rng;
use harness::{Candidate, over, print_table};
use peer::Peer;
use ustr::{PyFormat, repr};

const LATIN: &str = "abcdefghijklmnopqrstuvwxyz";
const RUSSIAN: &str = "абвгдеиклмнопрст";

/// One operation on some inputs. Python gets them as their repr, and calls each one `x`.
struct Row<I: 'static> {
    inputs: &'static [I],
    timed: Timed,
}

struct Timed {
    name: String,
    python: &'static str,
    times_python: bool,
    inputs: String,
    count: usize,
    checksum: u32,
    ours: Candidate<'static>,
    /// It need not give the same text, and often does less.
    rust: Option<Candidate<'static>>,
}

fn row<I: PyFormat, T: PyFormat>(
    python: &'static str,
    inputs: &'static [I],
    mut work: impl FnMut(&'static I) -> T + 'static,
) -> Row<I> {
    let answers = repr(&Vec::from_iter(inputs.iter().map(&mut work)));
    let timed = Timed {
        name: format!("`{}`", python.replace('\n', "; ")),
        python,
        times_python: true,
        inputs: repr(inputs).to_string(),
        count: inputs.len(),
        checksum: crc32fast::hash(&answers.encode().unwrap()),
        ours: over(inputs, work),
        rust: None,
    };
    Row { inputs, timed }
}

impl<I> Row<I> {
    fn beside<T>(mut self, work: impl FnMut(&'static I) -> T + 'static) -> Self {
        self.timed.rust = Some(over(self.inputs, work));
        self
    }

    /// Python has no such step, so it only gives the answer.
    fn only_checked(mut self) -> Self {
        self.timed.times_python = false;
        self
    }

    fn of(mut self, what: &str) -> Timed {
        self.timed.name += &format!(", {what}");
        self.timed
    }
}

fn random<I>(count: usize, mut make: impl FnMut(&mut Rng) -> I) -> &'static [I] {
    let mut rng = Rng::with_seed(3101);
    Vec::from_iter((0..count).map(|_| make(&mut rng))).leak()
}

fn word(rng: &mut Rng, alphabet: &str, lengths: RangeInclusive<usize>) -> String {
    let letters = Vec::from_iter(alphabet.chars());
    (0..rng.usize(lengths)).map(|_| rng.choice(&letters).unwrap()).collect()
}

/// For each row, its name and the ns a call of ours, of CPython's and of Rust's.
fn race(mut rows: Vec<Timed>) -> Vec<(String, Vec<Option<f64>>)> {
    rows.retain(|row| harness::is_selected(&row.name));
    let peer = std::env::var_os("PYTHON").map(|python| {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/features/cpython.py");
        let setup = Vec::from_iter(rows.iter().map(|row| [row.python, &row.inputs]));
        Peer::start(Command::new(python).arg(script), &format!("{}\n", serde_json::json!(setup)))
    });
    let (labels, candidates): (Vec<_>, _) = (rows.into_iter().enumerate())
        .map(|(index, Timed { name, times_python, count, checksum, ours, rust, .. })| {
            let cpython = peer.as_ref().map(|peer| {
                assert_eq!(peer.answers(index, 1), [checksum.to_string()], "{name}");
                peer.candidate(index)
            });
            let cpython = cpython.filter(|_| times_python);
            ((name, count as f64), vec![Some(ours as Candidate<'_>), cpython, rust])
        })
        .unzip();
    let times = labels.into_iter().zip(harness::race_for(9, candidates));
    times
        .map(|((name, count), times)| (name, times.iter().map(|t| Some((*t)? / count)).collect()))
        .collect()
}

fn main() {
    harness::pin_to_one_core();
    if std::env::var_os("PYTHON").is_none() {
        println!("Set PYTHON to a CPython 3.15 interpreter to time it too.\n");
    }
    for (title, rows) in
        [("Single values", values::rows()), ("Lines of five words", variants::rows())]
    {
        println!("{title}, ns a call\n");
        print_table(
            &[("ustr", 0), ("CPython", 1), ("Rust", 2)],
            &[("over CPython", 0, &[1]), ("over Rust", 0, &[2])],
            &race(rows),
        );
    }

    println!("By size, ns a call\n");
    let all = race(sized::SIZES.into_iter().flat_map(sized::rows).collect());
    let count = all.len() / sized::SIZES.len();
    let rows = (0..count).map(|row| {
        let sizes = all[row..].iter().step_by(count);
        (all[row].0.clone(), sizes.flat_map(|(_, times)| times.clone()).collect())
    });
    print_table(
        &[("10 items", 0), ("10,000", 3)],
        &[
            ("10: over CPython", 0, &[1]),
            ("over Rust", 0, &[2]),
            ("10,000: over CPython", 3, &[4]),
            ("over Rust", 3, &[5]),
            ("Time for 100,000", 3, &[6]),
        ],
        &Vec::from_iter(rows),
    );
}
