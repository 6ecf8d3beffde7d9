//! Builds and starts `fmt_peer.cpp`.

use std::path::Path;
use std::process::Command;

use crate::inputs::{COUNT, CPP_FIELDS, Input};
use crate::peer::Peer;
use crate::{Entry, Row};

/// Starts the peer if `FMT_INCLUDE` names the folder that holds `fmt/compile.h`.
pub fn start(rows: &[Row], inputs: &[Input]) -> Option<Peer> {
    let include = std::env::var_os("FMT_INCLUDE")?;
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let rows: String =
        rows.iter().map(|row| format!("ROW({:?}{}) ", row.cpp.0, row.cpp.1)).collect();
    let table =
        format!("#define COUNT {COUNT}\n#define FIELDS {CPP_FIELDS}\n#define ROWS {rows}\n");
    std::fs::write(folder.join("rows.inc"), table).unwrap();

    let program = folder.join("fmt_peer");
    let mut compiler = Command::new("c++");
    compiler.args(["-std=c++20", "-O3", "-DNDEBUG", "-I"]).arg(include).arg("-I").arg(folder);
    compiler.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/format/fmt_peer.cpp"));
    let status = compiler.arg("-o").arg(&program).status().expect("cannot run c++");
    assert!(status.success(), "cannot build the {{fmt}} peer");

    let lines: String = inputs.iter().map(Input::to_lines).collect();
    Some(Peer::start(&mut Command::new(program), &lines))
}

/// A row with `FMT_COMPILE`, and with its template parsed at run time.
pub fn entries(peer: &Peer, row: usize) -> [Entry<'_>; 2] {
    [2 * row, 2 * row + 1].map(|index| Entry {
        answers: Some(peer.answers(index, COUNT)),
        run: peer.candidate(index),
    })
}
