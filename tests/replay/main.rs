//! Replays cases that CPython 3.15 answered, through run-time templates.
//!
//! `USTR_CASES` names another file of cases, as `scripts/differential.py` does.

mod values;

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use serde_json::Value as Json;
use ustr::{UString, vformat};
use values::Builder;

/// A result, or an exception's class and message.
type Outcome = Result<UString, (String, String)>;

#[test]
fn answers_are_pythons() {
    let recorded = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/recorded");
    let paths = match std::env::var_os("USTR_CASES") {
        Some(path) => vec![path.into()],
        None => vec![recorded.join("edges.jsonl"), recorded.join("random.jsonl")],
    };
    let (mut count, mut errors, mut differences) = (0, 0, 0);
    for path in paths {
        for line in BufReader::new(File::open(path).unwrap()).lines() {
            let line = line.unwrap();
            let case: Json = serde_json::from_str(&line).unwrap();
            let Some(found) = run(&case, &mut Builder::new(count)) else { continue };
            count += 1;
            errors += usize::from(found.is_err());
            if found != expected(&case) {
                differences += 1;
                if differences <= 20 {
                    println!("{line}\n  ustr: {found:?}");
                }
            }
        }
    }
    println!("{count} cases, {errors} of them errors, {differences} differences");
    assert!(count > 0 && differences == 0);
}

/// Gives `None` for an operation that this crate lacks.
fn run(case: &Json, builder: &mut Builder) -> Option<Outcome> {
    let result = match case["op"].as_str()? {
        "format" => {
            let template = values::text(&case["template"]);
            let (positional, keywords) = builder.arguments(case);
            match template.to_utf8() {
                Ok(utf8) if builder.choose(2) == 0 => vformat(utf8, &positional, &keywords),
                _ => vformat(&template, &positional, &keywords),
            }
        }
        "from_utf8" => UString::from_utf8(&values::bytes(&case["hex"])),
        _ => return None,
    };
    Some(result.map_err(|error| (error.kind().to_string(), error.to_string())))
}

fn expected(case: &Json) -> Outcome {
    match (case["error"].as_str(), case["message"].as_str()) {
        (Some(class), Some(message)) => Err((class.into(), message.into())),
        _ => Ok(values::text(&case["result"])),
    }
}
