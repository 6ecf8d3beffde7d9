//! What is timed.

use ustr::{StorageKind, UString};

use crate::texts::{KINDS, corpora, damaged, generated};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Encode,
    Decode,
    Lines,
}
use Operation::*;

pub struct Row {
    pub name: String,
    pub operation: Operation,
    pub encoding: &'static str,
    pub errors: &'static str,
    /// The input of `Encode`.
    pub text: UString,
    /// The input of the other operations.
    pub bytes: Vec<u8>,
}

impl Row {
    /// Gives `None` if the encoding cannot hold the text.
    fn new(operation: Operation, encoding: &'static str, label: &str, text: &str) -> Option<Row> {
        let text = UString::from(text);
        let bytes = text.encode_with(encoding, "strict").ok()?.into_owned();
        let name = format!("{operation:?} {encoding}, {label}");
        Some(Row { name, operation, encoding, errors: "strict", text, bytes })
    }

    pub fn is_utf8(&self) -> bool {
        (self.encoding, self.errors) == ("utf-8", "strict")
    }

    /// Whether simdutf has work to compare. It has none where ASCII is borrowed.
    pub fn is_plain_utf8(&self) -> bool {
        let borrows = self.operation == Encode && self.text.kind() == StorageKind::Ascii;
        self.is_utf8() && self.operation != Lines && !borrows
    }
}

pub fn whole_texts() -> Vec<Row> {
    let texts = corpora();
    let rows = |operation| {
        texts.iter().filter_map(move |(name, text)| Row::new(operation, "utf-8", name, text))
    };
    rows(Encode).filter(Row::is_plain_utf8).chain(rows(Decode)).collect()
}

pub fn every_codec() -> Vec<Row> {
    let encodings =
        "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be latin-1 ascii";
    let mut rows = Vec::new();
    for len in [10, 100, 1_000_000] {
        for (kind, letters) in KINDS {
            let (label, text) = (format!("{len} of {kind}"), generated(letters, 10, len));
            for operation in [Encode, Decode] {
                rows.extend(
                    encodings
                        .split(' ')
                        .filter_map(|name| Row::new(operation, name, &label, &text)),
                );
            }
        }
    }
    rows.extend([10, 100].into_iter().flat_map(damaged_rows));
    rows
}

fn damaged_rows(len: usize) -> Vec<Row> {
    let mut rows = Vec::new();
    for (label, bytes) in damaged(len) {
        for errors in ["ignore", "replace", "surrogateescape", "backslashreplace"] {
            let (name, bytes) =
                (format!("Decode utf-8 with {errors}, {len} {label}"), bytes.clone());
            rows.extend(Row::new(Decode, "utf-8", "", "").map(|row| Row {
                name,
                errors,
                bytes,
                ..row
            }));
        }
    }
    rows
}

pub fn handlers_and_lines() -> Vec<Row> {
    let mut rows = Vec::new();
    for one_in in [1, 30, 1000] {
        let text = generated(KINDS[1].1, one_in, 100_000);
        for (operation, encoding, errors) in [
            (Encode, "ascii", "replace"),
            (Encode, "ascii", "xmlcharrefreplace"),
            (Decode, "ascii", "ignore"),
            (Decode, "ascii", "replace"),
            (Decode, "utf-8", "replace"),
            (Decode, "utf-8", "surrogateescape"),
        ] {
            let name =
                format!("{operation:?} {encoding} with {errors}, 1 letter in {one_in} refused");
            let latin1 = Row::new(operation, "latin-1", "", &text);
            rows.extend(latin1.map(|row| Row { name, encoding, errors, ..row }));
        }
    }
    rows.extend(damaged_rows(100_000));
    for (kind, letters) in KINDS {
        let text = generated(letters, 100, 1_000_000);
        rows.extend(
            ["utf-8", "utf-16"].into_iter().filter_map(|name| Row::new(Lines, name, kind, &text)),
        );
    }
    rows
}
