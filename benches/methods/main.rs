//! Times the string methods beside CPython and Rust's peers. Words on the command line select rows.

#[path = "../harness/mod.rs"]
mod harness;
mod inputs;
mod operations;
#[path = "../harness/peer.rs"]
mod peer;

use std::path::PathBuf;
use std::process::Command;

use harness::{Ratio, print_table};
use inputs::Set;
use operations::Operation;
use peer::Peer;
use serde_json::json;

/// Ours, CPython and up to three other peers.
const SLOTS: usize = 5;

fn start_cpython(operations: &[&Operation], sets: &[Set]) -> Option<Peer> {
    let texts = |set: &Set| {
        let groups = set.cases.chunk_by(|a, b| std::ptr::eq(a.utf8, b.utf8));
        let needles = |group: &[inputs::Case]| {
            Vec::from_iter(group.iter().map(|c| json!([c.absent, c.word])))
        };
        Vec::from_iter(groups.map(|group| json!([group[0].utf8, needles(group)])))
    };
    let setup = json!({
        "operations": Vec::from_iter(operations.iter().map(|operation| operation.python)),
        "sets": Vec::from_iter(sets.iter().map(texts)),
    });
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/methods/cpython.py");
    Some(Peer::start(Command::new(std::env::var_os("PYTHON")?).arg(script), &format!("{setup}\n")))
}

/// For each operation, the times of each set's slots.
fn measure(operations: &[&Operation], sets: &[Set]) -> Vec<Vec<Option<f64>>> {
    let peer = start_cpython(operations, sets);
    let rows = operations.iter().enumerate().map(|(row, operation)| {
        let slots = sets.iter().enumerate().flat_map(|(column, set)| {
            let cpython = peer.as_ref().map(|peer| {
                let (index, mut crc) = (row * sets.len() + column, crc32fast::Hasher::new());
                for case in set.cases {
                    crc.update((operation.answer)(case).to_utf8().unwrap().as_bytes());
                }
                assert_eq!(
                    peer.answers(index, 1),
                    [crc.finalize().to_string()],
                    "{}",
                    operation.python
                );
                peer.candidate(index)
            });
            let mut rust = (operation.candidates)(set.cases).into_iter();
            [rust.next(), cpython, rust.next(), rust.next(), rust.next()]
        });
        slots.collect()
    });
    harness::race_for(5, rows.collect())
}

fn main() {
    harness::pin_to_one_core();
    let corpora = std::env::var_os("CORPORA").map(PathBuf::from);
    let mut operations =
        Vec::from_iter(operations::ALL.iter().filter(|it| harness::is_selected(it.python)));
    if operations.is_empty() {
        return;
    }
    let sets = inputs::by_size_and_kind(corpora.as_deref());
    for (size, sets) in
        ["10 characters", "100 characters", "The whole text"].iter().zip(sets.chunks(4))
    {
        let names = operations.iter().map(|operation| format!("`{}`", operation.python));
        let mut rows = Vec::from_iter(names.zip(measure(&operations, sets)));
        rows.iter_mut()
            .flat_map(|row| row.1.iter_mut().flatten())
            .for_each(|time| *time /= sets[0].cases.len() as f64);
        let cpython: [_; 4] = std::array::from_fn(|kind| [kind * SLOTS + 1]);
        let mut ratios: Vec<Ratio> =
            (0..4).map(|kind| (&sets[kind].name[..], kind * SLOTS, &cpython[kind][..])).collect();
        ratios.extend([
            ("ASCII over others", 0, &[2, 3, 4][..]),
            ("UCS-2 over others", 2 * SLOTS, &[12, 13, 14]),
        ]);
        println!("{size}: times the speed of CPython, and of the fastest other peer\n");
        print_table(&[("ASCII, ns", 0), ("UCS-2, ns", 2 * SLOTS)], &ratios, &rows);
    }

    operations.retain(|operation| operation.is_headline);
    let sets = inputs::by_file(corpora.as_deref());
    if sets.is_empty() || operations.is_empty() {
        return;
    }
    let times = measure(&operations, &sets);
    let of_set =
        |set: usize| times.iter().flat_map(|row| row[set * SLOTS..][..2].to_vec()).collect();
    let rows = Vec::from_iter(
        sets.iter().enumerate().map(|(index, set)| (set.name.clone(), of_set(index))),
    );
    let cpython = Vec::from_iter((0..operations.len()).map(|row| [2 * row + 1]));
    let titles =
        Vec::from_iter(operations.iter().map(|operation| format!("`{}`", operation.python)));
    let ratios = (0..operations.len()).map(|row| (&titles[row][..], 2 * row, &cpython[row][..]));
    println!("Each corpus: times the speed of CPython\n");
    print_table(&[], &Vec::from_iter(ratios), &rows);
}
