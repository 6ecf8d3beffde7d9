//! A peer in another process.
//!
//! It reads its inputs, and then lines of `candidate passes`. For no passes it
//! prints its answers, and otherwise the nanoseconds that the passes took.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use crate::harness::Candidate;

pub struct Peer(RefCell<(Child, BufReader<ChildStdout>)>);

impl Peer {
    pub fn start(command: &mut Command, inputs: &str) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(inputs.as_bytes()).unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Peer(RefCell::new((child, output)))
    }

    fn ask(&self, index: usize, passes: u32, lines: usize) -> Vec<String> {
        let (child, output) = &mut *self.0.borrow_mut();
        writeln!(child.stdin.as_mut().unwrap(), "{index} {passes}").unwrap();
        output.lines().take(lines).map(Result::unwrap).collect()
    }

    pub fn answers(&self, index: usize, count: usize) -> Vec<String> {
        self.ask(index, 0, count)
    }

    pub fn candidate(&self, index: usize) -> Candidate<'_> {
        Box::new(move |passes| Duration::from_nanos(self.ask(index, passes, 1)[0].parse().unwrap()))
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        self.0.get_mut().0.wait().unwrap();
    }
}
