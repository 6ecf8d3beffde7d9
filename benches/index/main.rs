//! Times the page index of UTF-8 text. Words on the command line select tables.

mod caches;
mod corpora;
#[path = "../harness/mod.rs"]
#[allow(dead_code, reason = "these tables give costs, so they are printed here")]
mod harness;
#[path = "../harness/peer.rs"]
mod peer;
mod tables;

use corpora::Corpus;

/// Measures something and prints it.
type Table = fn(&[Corpus]);

/// A column's title, and the unit after its numbers.
type Column<'a> = (&'a str, &'a str);

fn print_table(columns: &[Column], rows: impl Iterator<Item = (String, Vec<Option<f64>>)>) {
    println!("| | {} |", Vec::from_iter(columns.iter().map(|column| column.0)).join(" | "));
    println!("|---|{}", "--:|".repeat(columns.len()));
    for (name, values) in rows {
        let cells = values.iter().zip(columns).map(|(value, (_, unit))| match value {
            Some(value @ 50.0..) => format!("{value:.0}{unit}"),
            Some(value) if *unit == "%" => format!("{value:.2}{unit}"),
            Some(value) => format!("{value:.1}{unit}"),
            None => "-".into(),
        });
        println!("| {name} | {} |", Vec::from_iter(cells).join(" | "));
    }
    println!();
}

fn main() {
    harness::pin_to_one_core();
    let corpora = corpora::all();
    let tables: [(_, Table); _] = [
        ("get: a random position, in the corpus and in ten copies of it", tables::get),
        ("build: the index, beside a copy of the text", tables::build),
        ("caches: nanoseconds a lookup", tables::caches),
        ("graphemes: indexing them, and a random one", tables::graphemes),
        (
            "types: making one from a `&str`, its size beside the UTF-8, and reading it",
            tables::types,
        ),
        ("ends: nanoseconds for a new `Utf8Str` and one call", tables::ends),
    ];
    for (title, table) in tables {
        if harness::is_selected(title.split(':').next().unwrap()) {
            println!("{title}\n");
            table(&corpora);
        }
    }
}
