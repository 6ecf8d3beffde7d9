//! Replays cases that CPython 3.15 answered.
//!
//! `USTR_CASES` names another file of cases, as `scripts/differential.py` does.

mod bytes;
mod codecs;
mod ecosystem;
mod methods;
mod numbers;
mod values;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use serde_json::Value as Json;
use ustr::{AnyTemplate, Args, Syntax, Template, UString, pyformat, vformat};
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
            if found != expected(&case) && !refuses_a_64_bit_size(&case, &found) {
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

/// Gives `None` for an operation that this crate lacks, or whose answer does not hold here.
fn run(case: &Json, builder: &mut Builder) -> Option<Outcome> {
    if cfg!(target_endian = "big") && uses_native_byte_order(case) {
        return None;
    }
    let result = match case["op"].as_str()? {
        "format" => format(case, builder),
        "percent" => percent(case, builder),
        "method" if methods::is_ill_typed(case) => return None,
        "method" => methods::run(case, builder),
        "bytes" => bytes::run(case, builder),
        "from_utf8" => UString::from_utf8(&values::bytes(&case["hex"])),
        op @ ("encode" | "decode" | "lines") => Ok(codecs::run(op, case)?),
        op => numbers::run(op, case)?,
    };
    Some(result.map_err(|error| (error.kind().to_string(), error.to_string())))
}

/// Calls `run` with the template as UTF-8, as a flexible string or parsed.
fn with_template(
    case: &Json,
    builder: &mut Builder,
    syntax: Syntax,
    run: impl FnOnce(&dyn AnyTemplate) -> ustr::Result<UString>,
) -> ustr::Result<UString> {
    let text = values::text(&case["template"]);
    match (builder.choose(3), text.to_utf8(), Template::with_syntax(&text, syntax)) {
        (0, Ok(utf8), _) => run(&utf8),
        (1, _, Ok(parsed)) => run(&parsed),
        (_, _, parsed) => {
            run(&text).inspect(|_| assert!(parsed.is_ok(), "Template refuses {text:?}"))
        }
    }
}

fn format(case: &Json, builder: &mut Builder) -> ustr::Result<UString> {
    let (positional, keywords) = builder.arguments(case);
    let args = keywords
        .iter()
        .fold(Args::from_iter(&positional), |args, (name, value)| args.kwarg(name, value));
    with_template(case, builder, Syntax::Braces, |template| vformat(template, &args))
}

fn percent(case: &Json, builder: &mut Builder) -> ustr::Result<UString> {
    let operand = match (case.get("operand"), case.get("kwargs")) {
        (Some(operand), _) => builder.value(operand),
        (None, Some(_)) => values::leak(BTreeMap::from_iter(
            builder.arguments(case).1.into_iter().map(|(k, v)| (k.to_owned(), v)),
        )),
        (None, None) => builder.value(&serde_json::json!({ "tuple": case["args"] })),
    };
    with_template(case, builder, Syntax::Percent, |template| pyformat!(template % operand))
}

fn expected(case: &Json) -> Outcome {
    match (case["error"].as_str(), case["message"].as_str()) {
        (Some(class), Some(message)) => Err((class.into(), message.into())),
        _ if case["result"].is_object() => Ok(ustr::repr(&Builder::new(0).value(&case["result"]))),
        _ => Ok(values::text(&case["result"])),
    }
}

/// The answers are a 64-bit CPython's. On 32 bits it refuses a size beyond an `isize`, as we do.
fn refuses_a_64_bit_size(case: &Json, found: &Outcome) -> bool {
    let args = case["args"].as_array().into_iter().flatten();
    let mut sizes = args.filter_map(|arg| arg["int"].as_str()?.parse::<i64>().ok());
    let is_refusal = |words: &&str| match found {
        Ok(line) => line.contains(*words),
        Err((_, message)) => message.contains(words),
    };
    sizes.any(|size| isize::try_from(size).is_err())
        && ["convert to C ssize_t", "into an index-sized integer"].iter().any(is_refusal)
}

/// The answers are a little-endian CPython's, and `utf-16` and `utf-32` take the machine's order.
fn uses_native_byte_order(case: &Json) -> bool {
    let args = case["args"].as_array().into_iter().flatten();
    let mut names = args.chain([&case["encoding"]]).filter_map(Json::as_str);
    let empty = UString::new();
    names
        .any(|name| empty.encode_with(name, "strict").is_ok_and(|mark| mark.ends_with(b"\xfe\xff")))
}
