//! Interleaved timing, and tables of the results.
//!
//! Shared machines change speed from one second to the next. So every candidate
//! is timed for a moment in each of many rounds, and its best round counts.

use std::hint::black_box;
use std::time::{Duration, Instant};

const ROUNDS: usize = 25;
const SLICE: Duration = Duration::from_millis(2);

/// Does its work a number of times, and says how long that took.
pub type Candidate<'a> = Box<dyn FnMut(u32) -> Duration + 'a>;

/// A candidate that calls `work` on each input.
#[allow(dead_code, reason = "the methods benchmark has its own order")]
pub fn over<'a, I, T>(inputs: &'a [I], mut work: impl FnMut(&'a I) -> T + 'a) -> Candidate<'a> {
    Box::new(move |passes| {
        let start = Instant::now();
        for _ in 0..passes {
            for input in black_box(inputs) {
                black_box(&work(input));
            }
        }
        start.elapsed()
    })
}

/// Keeps this process and its children on one core, so that a peer's process meets the same conditions.
pub fn pin_to_one_core() {
    core_affinity::get_core_ids().into_iter().flatten().take(1).for_each(|core| {
        core_affinity::set_for_current(core);
    });
}

/// The nanoseconds that each candidate of each row takes for one pass.
#[allow(dead_code, reason = "a benchmark with many rows takes fewer rounds")]
pub fn race(rows: Vec<Vec<Option<Candidate>>>) -> Vec<Vec<Option<f64>>> {
    race_for(ROUNDS, rows)
}

pub fn race_for(rounds: usize, rows: Vec<Vec<Option<Candidate>>>) -> Vec<Vec<Option<f64>>> {
    let lengths: Vec<usize> = rows.iter().map(Vec::len).collect();
    let mut candidates: Vec<_> = rows.into_iter().flatten().collect();
    let passes: Vec<u32> = candidates
        .iter_mut()
        .map(|run| {
            run.as_mut().map_or(0, |run| SLICE.div_duration_f64(run(1)).clamp(1.0, 1e6) as u32)
        })
        .collect();
    let mut best = vec![None; candidates.len()];
    for _ in 0..rounds {
        for ((run, &passes), best) in candidates.iter_mut().zip(&passes).zip(&mut best) {
            if let Some(run) = run {
                // The first run warms the caches and the branch predictor.
                run(passes.div_ceil(4));
                let time = run(passes).as_nanos() as f64 / f64::from(passes);
                *best = Some(time.min(best.unwrap_or(time)));
            }
        }
    }
    let mut best = best.into_iter();
    lengths.into_iter().map(|len| best.by_ref().take(len).collect()).collect()
}

/// Whether the command line selects a row: it has no words, or the name holds one of them.
pub fn is_selected(name: &str) -> bool {
    let mut words = std::env::args().skip(1).filter(|word| !word.starts_with('-')).peekable();
    words.peek().is_none() || words.any(|word| name.contains(&word))
}

/// A table's column of ratios: its title, our column, and the peers' columns, of which the fastest counts.
pub type Ratio<'a> = (&'a str, usize, &'a [usize]);

/// Prints times and ratios as Markdown, with the ratios' geometric means and minimums below.
pub fn print_table(
    columns: &[(&str, usize)],
    ratios: &[Ratio],
    rows: &[(String, Vec<Option<f64>>)],
) {
    let ratio = |times: &[Option<f64>], (_, ours, peers): &Ratio| {
        Some(peers.iter().filter_map(|&peer| times[peer]).reduce(f64::min)? / times[*ours]?)
    };
    let cell =
        |value: Option<f64>, unit| value.map_or("-".into(), |value| format!("{value:.1}{unit}"));
    let line = |name: &str, cells: Vec<String>| println!("| {name} | {} |", cells.join(" | "));

    let titles = columns.iter().map(|column| column.0).chain(ratios.iter().map(|ratio| ratio.0));
    line("", titles.map(String::from).collect());
    println!("|---|{}", "--:|".repeat(columns.len() + ratios.len()));
    for (name, times) in rows {
        let cells = columns.iter().map(|column| cell(times[column.1], ""));
        line(
            &name.replace('|', "\\|"),
            cells.chain(ratios.iter().map(|r| cell(ratio(times, r), "x"))).collect(),
        );
    }
    let summary = |name, summarise: fn(&[f64]) -> f64| {
        let cells = ratios.iter().map(|r| {
            let values: Vec<f64> = rows.iter().filter_map(|(_, times)| ratio(times, r)).collect();
            if values.is_empty() { "-".into() } else { format!("**{:.2}x**", summarise(&values)) }
        });
        line(name, columns.iter().map(|_| String::new()).chain(cells).collect());
    };
    summary("Geometric mean", |all| {
        (all.iter().map(|r| r.ln()).sum::<f64>() / all.len() as f64).exp()
    });
    summary("Lowest", |all| all.iter().copied().fold(f64::INFINITY, f64::min));
    println!();
}
