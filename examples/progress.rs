//! A progress line in the user's own template. `progress.py` is the same program in Python.
//!
//! `cargo run --example progress -- '{done}/{total} {bar:.<20} {rate:,.1f}/s, {left} left'`

use std::process::ExitCode;
use std::time::Duration;

use ustr::{Args, PyFormat, Template, UString, pyeprintln, pyprintln, round};

const DEFAULT: &str = "{fraction:4.0%} |{bar:<20}| {done:>6,}/{total:,} [{elapsed}<{left}]";

/// What a template may ask for.
#[derive(Default, PyFormat)]
struct Progress {
    pub done: u64,
    pub total: u64,
    pub fraction: f64,
    pub bar: UString,
    pub rate: f64,
    pub elapsed: Duration,
    pub left: Duration,
}

impl Progress {
    fn new(done: u64, total: u64, seconds: u64) -> Self {
        let (fraction, rate) = (done as f64 / total as f64, done as f64 / seconds as f64);
        let bar = UString::from('█') * round(fraction * 20.0);
        let left = Duration::from_secs(round((total - done) as f64 / rate) as u64);
        Progress { done, total, fraction, bar, rate, elapsed: Duration::from_secs(seconds), left }
    }
}

fn run(text: &str) -> ustr::Result<()> {
    // A mistake in the template is reported before any work is done.
    let template = Template::new(text)?;
    template.validate(&Args::new().spread(&Progress::default()))?;

    for (done, seconds) in [(1_250, 7), (6_250, 41), (18_750, 95), (41_000, 4_000), (50_000, 4_321)]
    {
        pyprintln!(template, ..Progress::new(done, 50_000, seconds))?;
    }
    Ok(())
}

fn main() -> ExitCode {
    let text = std::env::args().nth(1).unwrap_or(DEFAULT.into());
    let Err(error) = run(&text) else { return ExitCode::SUCCESS };
    let column = ustr::len(&text[..error.position().unwrap_or(0)]) + 1;
    pyeprintln!("{error.kind()}: {error}\n{text}\n{'^':>{column}}");
    ExitCode::FAILURE
}
