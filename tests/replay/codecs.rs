//! Calls of `encode` and `decode`, and the lines of a file.

use std::io::{BufRead, BufReader};

use serde_json::Value as Json;
use ustr::{UStr, UString, pyformat};

use crate::values::{bytes, text};

/// The result or the exception as text, or `None` for another operation.
pub fn run(op: &str, case: &Json) -> Option<UString> {
    let (encoding, errors) = (case["encoding"].as_str()?, case["errors"].as_str()?);
    let result = match op {
        "encode" => encode(&text(&case["text"]), encoding, errors),
        "decode" => decode(&bytes(&case["hex"]), encoding, errors),
        "lines" => lines(&bytes(&case["hex"]), encoding, errors),
        _ => return None,
    };
    Some(result.unwrap_or_else(|error| match error.range() {
        Some(range) => pyformat!("{error.kind()} {range.start}..{range.end}: {error}"),
        None => pyformat!("{error.kind()}: {error}"),
    }))
}

/// Also checks that views of every wider kind give the same.
fn encode(text: &UString, encoding: &str, errors: &str) -> ustr::Result<UString> {
    let result = text.encode_with(encoding, errors);
    for wide in ['é', '€', '🙂'] {
        let padded = UString::from(wide) + text;
        assert_eq!(
            padded.slice(1..).encode_with(encoding, errors),
            result,
            "{text:?} after {wide}"
        );
    }
    if (encoding, errors) == ("utf-8", "strict") {
        assert_eq!(text.encode(), result);
        assert_eq!(text.to_utf8().map(|utf8| utf8.as_bytes().to_vec().into()), result);
    }
    Ok(result?.iter().map(|byte| pyformat!("{byte:02x}")).collect())
}

fn decode(bytes: &[u8], encoding: &str, errors: &str) -> ustr::Result<UString> {
    let result = ustr::decode_with(bytes, encoding, errors);
    if (encoding, errors) == ("utf-8", "strict") {
        assert_eq!(ustr::decode(bytes), result);
    }
    result.inspect(|text| assert_narrowest(text.as_ustr()))
}

fn assert_narrowest(text: UStr) {
    assert_eq!(text.kind(), UString::from_iter(text.iter()).kind(), "{text:?}");
}

/// Also checks that the size of the reader's buffer changes nothing.
fn lines(bytes: &[u8], encoding: &str, errors: &str) -> ustr::Result<UString> {
    let lines: Vec<_> = ustr::read_lines_with(bytes, encoding, errors)?.collect();
    for capacity in [1, 2, 3, 7, 150] {
        let reader = BufReader::with_capacity(capacity, bytes);
        assert_eq!(with_one_buffer(reader, encoding, errors), lines, "{bytes:x?} by {capacity}");
    }
    lines.iter().flatten().for_each(|line| assert_narrowest(line.as_ustr()));
    lines.into_iter().map(|line| Ok(line? + "|")).collect()
}

fn with_one_buffer(
    reader: impl BufRead,
    encoding: &str,
    errors: &str,
) -> Vec<ustr::Result<UString>> {
    let mut lines = ustr::read_lines_with(reader, encoding, errors).unwrap();
    let mut line = UString::new();
    let next =
        || lines.read_line(&mut line).map(|is_line| is_line.then(|| line.clone())).transpose();
    std::iter::from_fn(next).collect()
}
