//! What `read_lines` does with readers that CPython's recorded answers cannot show.

use std::io::{self, BufReader, Read};

use ustr::{ErrorKind, read_lines};

/// Gives one scripted outcome for each read.
struct Scripted(std::vec::IntoIter<io::Result<&'static [u8]>>);

impl Read for Scripted {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.0.next().expect("it reads past the script")?.read(out)
    }
}

fn scripted(reads: Vec<io::Result<&'static [u8]>>) -> BufReader<Scripted> {
    BufReader::new(Scripted(reads.into_iter()))
}

#[test]
fn a_line_that_ends_in_cr_needs_no_further_read() {
    assert_eq!(read_lines(scripted(vec![Ok(b"a\r")])).next().unwrap().unwrap(), "a\n");
}

#[test]
fn it_holds_little_of_a_file_with_only_cr() {
    let file = b"a\r".repeat(1 << 20);
    let mut rest = &file[..];
    assert_eq!(read_lines(&mut rest).take(1000).count(), 1000);
    assert!(file.len() - rest.len() <= 1 << 14);
}

#[test]
fn an_interrupted_read_is_retried_and_a_failed_one_ends_the_lines() {
    let interrupted = io::ErrorKind::Interrupted.into();
    let reads =
        vec![Ok(&b"\xc3"[..]), Err(interrupted), Ok(b"\xa9\nx"), Err(io::Error::other("no"))];
    let mut lines = read_lines(scripted(reads));
    assert_eq!(lines.next().unwrap().unwrap(), "é\n");
    assert_eq!(lines.next().unwrap().unwrap_err().kind(), ErrorKind::OSError);
    assert!(lines.next().is_none());
}

#[test]
fn the_lines_before_invalid_bytes_come_first() {
    let mut lines = read_lines(&b"a\nb\xff\nc\n"[..]);
    assert_eq!(lines.next().unwrap().unwrap(), "a\n");
    assert_eq!(lines.next().unwrap().unwrap_err().range(), Some(3..4));
    assert!(lines.next().is_none());
}
