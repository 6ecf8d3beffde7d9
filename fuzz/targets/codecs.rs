//! Every encoding and handler, whole and through a reader of small pieces, against the model.

#![no_main]

use std::io::BufReader;

use ustr::{UString, Utf8Str};
use ustr_fuzz::input::{Input, MAX_LEN};
use ustr_fuzz::model::codecs::{ENCODINGS, HANDLERS, decode, encode, lines};
use ustr_fuzz::model::{lossy, utf8};
use ustr_fuzz::stored::{Forms, Points, narrowest};
use ustr_fuzz::{check, outcome};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let input = &mut Input(data);
    let (encoding, handler) = (input.pick(&ENCODINGS), input.pick(&HANDLERS));
    let bytes = match input.below(3) {
        0 => return encoding_of(&input.text(MAX_LEN), encoding, handler),
        1 => input.bytes(MAX_LEN),
        _ => damaged(encoding, input),
    };
    decoding_of(&Box::<[u8]>::from(bytes), encoding, handler, input);
});

/// Valid bytes with a few faults, so that the kernels get far before they meet one.
fn damaged(encoding: &str, input: &mut Input) -> Vec<u8> {
    let handler = if encoding.starts_with("utf") { "surrogatepass" } else { "replace" };
    let mut bytes = encode(&input.text(MAX_LEN), encoding, handler).unwrap();
    for _ in 0..input.below(4) {
        let start = input.below(bytes.len() + 1);
        let end = bytes.len().min(start + input.below(4));
        bytes.splice(start..end, (0..input.below(4)).map(|_| input.byte()));
    }
    bytes
}

fn encoding_of(text: &[u32], encoding: &str, handler: &str) {
    let expected = encode(text, encoding, handler).map(|bytes| bytes.points());
    let (forms, case) = (Forms::new(text), (encoding, handler, text));
    for view in forms.views() {
        check(view.encode_with(encoding, handler), &expected, &case);
        if encoding == "utf-8" {
            assert_eq!(view.to_utf8().ok().map(String::from), utf8(text));
            assert_eq!(view.to_string(), lossy(text));
        }
    }
    if let Some(text) = &forms.utf8 {
        check(Utf8Str::new(text).encode_with(encoding, handler), &expected, &case);
    }
}

fn decoding_of(bytes: &[u8], encoding: &str, handler: &str, input: &mut Input) {
    let (text, result) = decode(bytes, encoding, handler);
    let (expected, case) = (result.map(|()| text), (encoding, handler, bytes));
    let assert_narrowest = |text: &UString| assert_eq!(text.kind(), narrowest(&text.points()));
    check(ustr::decode_with(bytes, encoding, handler).inspect(assert_narrowest), &expected, &case);
    if (encoding, handler) == ("utf-8", "strict") {
        check(UString::from_utf8(bytes).inspect(assert_narrowest), &expected, &case);
    }

    let size = match input.below(4) {
        0 => 1 << 16,
        1 => 1 + input.below(300),
        _ => 1 + input.below(8) + bytes.len() / 200,
    };
    let mut reader =
        ustr::read_lines_with(BufReader::with_capacity(size, bytes), encoding, handler).unwrap();
    let (reuses_line, mut line) = (input.flag(), UString::new());
    let next = || match reuses_line {
        true => {
            reader.read_line(&mut line).map(|is_line| is_line.then(|| line.clone())).transpose()
        }
        false => reader.next().map(|line| line.inspect(assert_narrowest)),
    };
    let found = Vec::from_iter(std::iter::from_fn(next).map(outcome));
    assert_eq!(found, lines(bytes, encoding, handler), "{case:?} by {size}");
}
