//! Times the string methods beside CPython and Rust's peers.
//!
//! Words on the command line select rows, and `--flexible`, `--utf8` or `--bytes` a family of types.

#[path = "../harness/mod.rs"]
mod harness;
mod inputs;
mod operations;
mod order;
#[path = "../harness/peer.rs"]
mod peer;

use std::path::PathBuf;
use std::process::Command;

use harness::{Ratio, print_table};
use inputs::Set;
use operations::{Family, Operation};
use peer::Peer;
use serde_json::json;

/// Ours, CPython and up to three other peers.
const SLOTS: usize = 5;

fn start_cpython(family: Family, operations: &[&Operation], sets: &[Set]) -> Option<Peer> {
    let texts = |set: &Set| {
        let groups = set.cases.chunk_by(|a, b| std::ptr::eq(a.utf8, b.utf8));
        let needles = |group: &[inputs::Case]| {
            Vec::from_iter(group.iter().map(|c| json!([c.absent, c.word])))
        };
        Vec::from_iter(groups.map(|group| json!([group[0].utf8, needles(group)])))
    };
    let setup = json!({
        "operations": Vec::from_iter(operations.iter().map(|operation| operation.python)),
        "bytes": family == Family::Bytes,
        "orders": order::count(),
        "sets": Vec::from_iter(sets.iter().map(texts)),
    });
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/methods/cpython.py");
    Some(Peer::start(Command::new(std::env::var_os("PYTHON")?).arg(script), &format!("{setup}\n")))
}

/// For each operation, the times of each set's slots.
fn measure(family: Family, operations: &[&Operation], sets: &[Set]) -> Vec<Vec<Option<f64>>> {
    let peer = start_cpython(family, operations, sets);
    let rows = operations.iter().enumerate().map(|(row, operation)| {
        let ours = &operation.ours[family as usize];
        let slots = sets.iter().enumerate().flat_map(|(column, set)| {
            let cpython = peer.as_ref().map(|peer| {
                let (index, mut crc) = (row * sets.len() + column, crc32fast::Hasher::new());
                for case in set.cases {
                    crc.update((ours.answer)(case).to_utf8().unwrap().as_bytes());
                }
                assert_eq!(
                    peer.answers(index, 1),
                    [crc.finalize().to_string()],
                    "{}",
                    operation.python
                );
                peer.candidate(index)
            });
            let has_peers =
                family == Family::Flexible || (family == Family::Utf8 && operation.has_std);
            let peers = has_peers.then(|| (operation.peers)(set.cases));
            let mut rust = peers.into_iter().flatten();
            [Some((ours.candidate)(set.cases)), cpython, rust.next(), rust.next(), rust.next()]
        });
        slots.collect()
    });
    harness::race_for(5, rows.collect())
}

fn by_size(family: Family, operations: &[&Operation], sets: &[Set]) {
    let sizes =
        ["10 characters", "100 characters", "The whole text", "30 characters of four languages"];
    for (size, sets) in sizes.iter().zip(sets.chunks(4)) {
        let names = operations.iter().map(|operation| format!("`{}`", operation.python));
        let mut rows = Vec::from_iter(names.zip(measure(family, operations, sets)));
        let times = rows.iter_mut().flat_map(|row| row.1.iter_mut().flatten());
        times.for_each(|time| *time /= sets[0].cases.len() as f64);
        let cpython: [_; 4] = std::array::from_fn(|kind| [kind * SLOTS + 1]);
        let mut ratios: Vec<Ratio> =
            (0..4).map(|kind| (&sets[kind].name[..], kind * SLOTS, &cpython[kind][..])).collect();
        // The first and the third set are also given in time, and held against Rust's peers.
        let titles = |end: &str| [0, 2].map(|set| format!("{}{end}", sets[set].name));
        let is_flexible = family == Family::Flexible;
        let (ns, over) =
            (titles(", ns"), titles(if is_flexible { " over others" } else { " over std" }));
        match family {
            Family::Flexible => ratios
                .extend([(&*over[0], 0, &[2, 3, 4][..]), (&over[1], 2 * SLOTS, &[12, 13, 14])]),
            Family::Utf8 => ratios.extend([(&*over[0], 0, &[2][..]), (&over[1], 2 * SLOTS, &[12])]),
            Family::Bytes => {}
        }
        println!("{}: {size}\n", family.title());
        print_table(&[(&ns[0], 0), (&ns[1], 2 * SLOTS)], &ratios, &rows);
    }
}

/// UTF-8 is held against std, and the others against CPython.
fn by_corpus(family: Family, operations: &[&Operation], sets: &[Set]) {
    let (peer, slot) = if family == Family::Utf8 { ("std", 2) } else { ("CPython", 1) };
    let times = measure(family, operations, sets);
    let of_set = |set: usize| {
        times.iter().flat_map(|row| [row[set * SLOTS], row[set * SLOTS + slot]]).collect()
    };
    let rows = Vec::from_iter(
        sets.iter().enumerate().map(|(index, set)| (set.name.clone(), of_set(index))),
    );
    let peers = Vec::from_iter((0..operations.len()).map(|row| [2 * row + 1]));
    let titles =
        Vec::from_iter(operations.iter().map(|operation| format!("`{}`", operation.python)));
    let ratios = (0..operations.len()).map(|row| (&titles[row][..], 2 * row, &peers[row][..]));
    println!("{}: each corpus, times the speed of {peer}\n", family.title());
    print_table(&[], &Vec::from_iter(ratios), &rows);
}

fn main() {
    harness::pin_to_one_core();
    let corpora = std::env::var_os("CORPORA").map(PathBuf::from);
    let mut sizes = inputs::by_size_and_kind(corpora.as_deref());
    sizes.extend(inputs::by_language(corpora.as_deref()));
    let files = inputs::by_file(corpora.as_deref());
    let families =
        [("flexible", Family::Flexible), ("utf8", Family::Utf8), ("bytes", Family::Bytes)];
    let is_named = |name: &str| std::env::args().any(|word| word.strip_prefix("--") == Some(name));
    let takes_all = !families.iter().any(|(name, _)| is_named(name));
    for (_, family) in families.into_iter().filter(|(name, _)| takes_all || is_named(name)) {
        let is_wanted =
            |it: &&Operation| it.ours.len() > family as usize && harness::is_selected(it.python);
        let mut operations = Vec::from_iter(operations::ALL.iter().filter(is_wanted));
        if operations.is_empty() {
            continue;
        }
        by_size(family, &operations, &sizes);
        operations.retain(|it| it.is_headline && (family != Family::Utf8 || it.has_std));
        if !files.is_empty() && !operations.is_empty() {
            by_corpus(family, &operations, &files);
        }
    }
}
