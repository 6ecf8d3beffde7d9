//! One mistake a file in `ui/`, beside the one error that it must give.
//!
//! The snapshots are those of Rust 1.100. `TRYBUILD=overwrite cargo test --test compile_errors` rewrites them.

use std::fs;

#[test]
fn messages_match() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}

#[test]
fn the_readme_shows_a_real_error() {
    let (_, shown) = include_str!("../README.md").split_once("```text\n").unwrap();
    let snapshot = include_str!("ui/spec_doubled_code.stderr")
        .replace("tests/ui/spec_doubled_code", "src/main");
    assert!(snapshot.starts_with(shown.split_once("```").unwrap().0));
}

#[test]
fn one_mistake_gives_one_error() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/ui")).unwrap();
    for path in folder.map(|entry| entry.unwrap().path()) {
        let snapshot = fs::read_to_string(path.with_extension("stderr")).unwrap();
        let reports = snapshot
            .lines()
            .filter(|line| line.starts_with("error") || line.starts_with("warning"));
        assert_eq!(reports.count(), 1, "{}", path.display());
    }
}
