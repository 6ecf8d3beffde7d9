//! Builds `fmt_peer.cpp` and talks to it.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use crate::inputs::{CPP_FIELDS, Input};
use crate::{Entry, Row};

pub struct Peer {
    process: RefCell<(Child, BufReader<ChildStdout>)>,
    inputs: usize,
}

impl Peer {
    /// Starts the peer if `FMT_INCLUDE` names the folder that holds `fmt/compile.h`.
    pub fn start(rows: &[Row], inputs: &[Input]) -> Option<Self> {
        let include = std::env::var_os("FMT_INCLUDE")?;
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let rows: String =
            rows.iter().map(|row| format!("ROW({:?}{}) ", row.cpp.0, row.cpp.1)).collect();
        let table = format!(
            "#define COUNT {}\n#define FIELDS {CPP_FIELDS}\n#define ROWS {rows}\n",
            inputs.len()
        );
        std::fs::write(folder.join("rows.inc"), table).unwrap();

        let program = folder.join("fmt_peer");
        let mut compiler = Command::new("c++");
        compiler.args(["-std=c++20", "-O3", "-DNDEBUG", "-I"]).arg(include).arg("-I").arg(folder);
        compiler.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/format/fmt_peer.cpp"));
        let status = compiler.arg("-o").arg(&program).status().expect("cannot run c++");
        assert!(status.success(), "cannot build the {{fmt}} peer");

        let mut child =
            Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines: String = inputs.iter().map(Input::to_lines).collect();
        child.stdin.as_mut().unwrap().write_all(lines.as_bytes()).unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Some(Peer { process: RefCell::new((child, output)), inputs: inputs.len() })
    }

    fn ask(&self, index: usize, passes: u32, lines: usize) -> Vec<String> {
        let (child, output) = &mut *self.process.borrow_mut();
        writeln!(child.stdin.as_mut().unwrap(), "{index} {passes}").unwrap();
        output.lines().take(lines).map(Result::unwrap).collect()
    }

    /// A row with `FMT_COMPILE`, and with its template parsed at run time.
    pub fn entries(&self, row: usize) -> [Entry<'_>; 2] {
        [2 * row, 2 * row + 1].map(|index| Entry {
            answers: Some(self.ask(index, 0, self.inputs)),
            run: Box::new(move |passes| {
                Duration::from_nanos(self.ask(index, passes, 1)[0].parse().unwrap())
            }),
        })
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        self.process.get_mut().0.wait().unwrap();
    }
}
