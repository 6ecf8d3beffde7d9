//! Times encoding, decoding and line reading beside CPython, Rust's std and simdutf.
//!
//! `CORPORA` names a folder of UTF-8 `.txt` files, `PYTHON` a CPython 3.15, and `SIMDUTF` the
//! folder that holds simdutf's `include` and `lib`. Words on the command line select rows.

#[path = "../harness/mod.rs"]
mod harness;
#[path = "../harness/peer.rs"]
mod peer;
mod peers;
mod rows;
mod texts;

use std::io::BufRead;
use std::slice;

use harness::{Candidate, over, print_table};
use peer::Peer;
use rows::{Operation, Row};
use ustr::UString;

fn main() {
    harness::pin_to_one_core();
    let mut tables = [
        ("Whole texts as UTF-8, µs", 1e3, rows::whole_texts()),
        ("Every codec, ns", 1.0, rows::every_codec()),
        ("Error handlers and lines, µs", 1e3, rows::handlers_and_lines()),
    ];
    for (title, unit, rows) in &mut tables {
        rows.retain(|row| harness::is_selected(&row.name));
        if !rows.is_empty() {
            run_table(title, *unit, rows);
        }
    }
}

fn run_table(title: &str, unit: f64, rows: &[Row]) {
    let (cpython, simdutf) = peers::start(rows);
    let candidates = rows.iter().enumerate().map(|(index, row)| {
        let answer = answer(row);
        let checked = |peer, index| {
            assert_eq!(Peer::answers(peer, index, 1)[0], answer, "{}", row.name);
            Peer::candidate(peer, index)
        };
        let simdutf = simdutf.as_ref().filter(|_| row.is_plain_utf8());
        vec![
            Some(ours(row)),
            cpython.as_ref().map(|peer| checked(peer, index)),
            std(row),
            simdutf.map(|peer| checked(peer, 2 * index)),
            simdutf.map(|peer| checked(peer, 2 * index + 1)),
        ]
    });
    let mut times = harness::race(candidates.collect());
    times.iter_mut().flatten().flatten().for_each(|time| *time /= unit);

    println!("{title}\n");
    print_table(
        &[("ustr", 0), ("CPython", 1), ("std", 2), ("simdutf", 3), ("bare simdutf", 4)],
        &[
            ("over CPython", 0, &[1]),
            ("over std", 0, &[2]),
            ("over simdutf", 0, &[3]),
            ("over bare", 0, &[4]),
        ],
        &Vec::from_iter(rows.iter().map(|row| row.name.clone()).zip(times)),
    );
}

fn ours(row: &Row) -> Candidate<'_> {
    let rows = slice::from_ref(row);
    match row.operation {
        Operation::Encode => over(rows, |row| row.text.encode_with(row.encoding, row.errors)),
        Operation::Decode => {
            over(rows, |row| ustr::decode_with(&row.bytes, row.encoding, row.errors))
        }
        Operation::Lines => over(rows, |row| lines(row).count()),
    }
}

fn lines(row: &Row) -> impl Iterator<Item = UString> {
    ustr::read_lines_with(&row.bytes[..], row.encoding, row.errors).unwrap().map(Result::unwrap)
}

/// The nearest that std has to a string with constant-time indexing is a `Vec<char>`.
fn std(row: &Row) -> Option<Candidate<'_>> {
    let text = str::from_utf8(&row.bytes).ok().filter(|_| row.is_utf8())?;
    assert_eq!(row.text, text, "{}", row.name);
    let rows = slice::from_ref(row);
    Some(match row.operation {
        Operation::Encode => {
            let chars: Vec<char> = text.chars().collect();
            over(rows, move |_| String::from_iter(std::hint::black_box(&chars)))
        }
        Operation::Decode => {
            over(rows, |row| str::from_utf8(&row.bytes).map(|text| Vec::from_iter(text.chars())))
        }
        Operation::Lines => over(rows, |row| row.bytes.lines().map(std::hint::black_box).count()),
    })
}

/// The Adler-32 of the bytes or code points of our result, as the peers compute it.
fn answer(row: &Row) -> String {
    let numbers: Vec<u32> = match row.operation {
        Operation::Encode => {
            let bytes = row.text.encode_with(row.encoding, row.errors).unwrap();
            bytes.iter().map(|&byte| byte.into()).collect()
        }
        Operation::Decode => {
            let text = ustr::decode_with(&row.bytes, row.encoding, row.errors).unwrap();
            text.iter().map(u32::from).collect()
        }
        Operation::Lines => lines(row).flat_map(|line| line + "|").map(u32::from).collect(),
    };
    let (a, b) = numbers.iter().fold((1, 0), |(a, b), n| ((a + n) % 65521, (b + a + n) % 65521));
    (b << 16 | a).to_string()
}
