//! Each example prints what its Python twin printed when `scripts/record.py` ran it.

use std::path::Path;
use std::process::Command;

#[test]
fn examples_print_what_their_twins_do() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let runs = std::fs::read_to_string(root.join("tests/recorded/examples.jsonl")).unwrap();
    assert!(!runs.is_empty());
    for line in runs.lines() {
        let run: serde_json::Value = serde_json::from_str(line).unwrap();
        let command = run["command"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let mut cargo = Command::new(env!("CARGO"));
        let output = cargo
            .args(["run", "--quiet", "--example"])
            .args(command)
            .current_dir(root)
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let lines = str::from_utf8(&output.stdout).unwrap().split_inclusive('\n');
        let is_timing =
            |line: &str| ["time:", "Mchars/s:", "Mtokens/s:"].iter().any(|it| line.starts_with(it));
        let printed: String = lines.filter(|line| !is_timing(line)).collect();
        assert_eq!(printed, run["output"], "{}", run["command"]);
    }
}
