//! Starts `cpython.py` and `simdutf_peer.cpp`.
//!
//! Each reads the number of rows, and for each row a line of `operation encoding errors path`.
//! The file holds the input: the bytes to decode, or the UTF-8 of the text to encode.

use std::env::var_os;
use std::path::Path;
use std::process::Command;

use crate::peer::Peer;
use crate::rows::{Operation, Row};

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/codecs");

/// CPython and simdutf, each if its environment variable is set.
pub fn start(rows: &[Row]) -> (Option<Peer>, Option<Peer>) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let mut inputs = format!("{}\n", rows.len());
    for (index, Row { operation, encoding, errors, text, bytes, .. }) in rows.iter().enumerate() {
        let path = folder.join(format!("codecs-{index}"));
        let input =
            if *operation == Operation::Encode { text.encode().unwrap() } else { bytes.into() };
        std::fs::write(&path, input).unwrap();
        inputs += &format!("{operation:?} {encoding} {errors} {}\n", path.display());
    }
    let cpython = var_os("PYTHON").map(|python| {
        start_peer(Command::new(python).arg(Path::new(SOURCES).join("cpython.py")), &inputs)
    });
    let simdutf = var_os("SIMDUTF").filter(|_| rows.iter().any(Row::is_plain_utf8)).map(|prefix| {
        let (prefix, program) = (Path::new(&prefix), folder.join("simdutf_peer"));
        let mut compiler = Command::new("c++");
        compiler.args(["-std=c++17", "-O2", "-I"]).arg(prefix.join("include"));
        compiler.arg(Path::new(SOURCES).join("simdutf_peer.cpp"));
        compiler.arg("-L").arg(prefix.join("lib")).arg("-lsimdutf");
        compiler.arg(format!("-Wl,-rpath,{}", prefix.join("lib").display()));
        let status = compiler.arg("-o").arg(&program).status().expect("cannot run c++");
        assert!(status.success(), "cannot build the simdutf peer");
        start_peer(&mut Command::new(program), &inputs)
    });
    (cpython, simdutf)
}

fn start_peer(command: &mut Command, inputs: &str) -> Peer {
    // With glibc's defaults, a peer's large buffers make it spend most of its time on page faults.
    command.env("MALLOC_MMAP_THRESHOLD_", "33554432").env("MALLOC_TRIM_THRESHOLD_", "268435456");
    Peer::start(command, inputs)
}
