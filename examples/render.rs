//! Renders a template over each line of a JSON Lines file. `render.py` is the same program in Python.
//!
//! `cargo run --example render -- '{id:04} {user[name]:<8} {total:>9,}' examples/orders.jsonl`
//!
//! An object gives keyword arguments, and an array positional ones.

use std::error::Error;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::process::ExitCode;

use ustr::{Template, Value, pyeprintln, pyformat, pywriteln};

fn render_line(
    out: &mut impl Write,
    template: &Template,
    line: &str,
) -> Result<(), Box<dyn Error>> {
    let line = line.trim_start_matches('\u{feff}');
    if !line.trim().is_empty() {
        pywriteln!(out, template, ..serde_json::from_str::<Value>(line)?)?;
    }
    Ok(())
}

fn run() -> Result<(), Box<dyn Error>> {
    let [text, path] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: render TEMPLATE FILE".into());
    };
    let template =
        Template::new(text).map_err(|e| pyformat!("template, byte {e.position()}: {e}"))?;
    let file = File::open(path).map_err(|error| pyformat!("{error}: {path!r}"))?;
    let mut out = BufWriter::new(io::stdout().lock());
    for (number, line) in (1..).zip(BufReader::new(file).lines()) {
        let rendered =
            line.map_err(Box::from).and_then(|line| render_line(&mut out, &template, &line));
        rendered
            .map_err(|error| pyformat!("{path}:{number}: {ustr::type_name(&error)}: {error}"))?;
    }
    Ok(out.flush()?)
}

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    pyeprintln!("{error}");
    ExitCode::FAILURE
}
