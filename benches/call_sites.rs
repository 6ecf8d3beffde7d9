//! What 1,000 call sites cost in build time and in code, beside `format!`.
//!
//! It generates one program for each macro, checks that they print the same, and builds them in turn.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

const SITES: usize = 1000;
const ROUNDS: usize = 7;

/// A parameter, and a spec as Python and as Rust spell it. Three in five have no spec.
const FIELDS: &[(&str, &str, &str)] = &[
    ("name", "", ""),
    ("name", "", ""),
    ("owner", "", ""),
    ("owner", "", ""),
    ("count", "", ""),
    ("count", "", ""),
    ("size", "", ""),
    ("size", "", ""),
    ("size", "", ""),
    ("ratio", ":.1f", ":.1"),
    ("ratio", ":>10.2f", ":>10.2"),
    ("count", ":02d", ":02"),
    ("size", ":#x", ":#x"),
    ("size", ":>8", ":>8"),
    ("name", ":<12", ":<12"),
];
const TEXTS: &[&str] = &[" ", ", ", ": ", " of ", " scored ", " could not be found in "];

/// Each site is a function of its own with one to three fields, and no two templates are the same.
fn program(is_python: bool, sites: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(7);
    let (mut source, mut table) = (String::from("#![allow(unused_variables)]\n"), String::new());
    let (name, result) =
        if is_python { ("ustr::pyformat", "ustr::UString") } else { ("format", "String") };
    let parameters = "name: &str, owner: &String, count: i32, size: usize, ratio: f64";
    for site in 0..sites {
        let (mut template, mut arguments) = (format!("site {site}"), String::new());
        for _ in 0..rng.usize(1..=3) {
            let (parameter, python, rust) = rng.choice(FIELDS).unwrap();
            let spec = if is_python { python } else { rust };
            write!(template, "{}{{{spec}}}", rng.choice(TEXTS).unwrap()).unwrap();
            write!(arguments, ", {parameter}").unwrap();
        }
        writeln!(
            source,
            "fn f{site}({parameters}) -> {result} {{ {name}!({template:?}{arguments}) }}"
        )
        .unwrap();
        write!(table, "f{site}, ").unwrap();
    }
    let call = r#"println!("{}", f("ada", &"grace".into(), 7, 4096, 93.456))"#;
    source
        + &format!("static ALL: &[fn({parameters}) -> {result}] = &[{table}];\n")
        + &format!("fn main() {{ for f in std::hint::black_box(ALL) {{ {call}; }} }}\n")
}

struct Project(PathBuf);

impl Project {
    fn new() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("call_sites");
        std::fs::create_dir_all(folder.join("src/bin")).unwrap();
        let manifest = format!(
            "[package]\nname = 'sites'\nedition = '2024'\n[workspace]\n[profile.release]\nstrip = true\n\
             [dependencies]\nustr = {{ path = {:?} }}\n",
            root.join("ustr")
        );
        std::fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        std::fs::copy(root.join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
        Project(folder)
    }

    /// Builds a program from scratch, and gives the seconds that took and the executable.
    fn build(&self, is_python: bool, sites: usize, profile: &str) -> (f64, PathBuf) {
        let name = if is_python { "python" } else { "rust" };
        std::fs::write(self.0.join(format!("src/bin/{name}.rs")), program(is_python, sites))
            .unwrap();
        let target = self.0.join("target");
        let output = target.join(if profile == "dev" { "debug" } else { profile });
        if output.join("incremental").exists() {
            std::fs::remove_dir_all(output.join("incremental")).unwrap();
        }
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(["build", "--quiet", "--profile", profile, "--bin", name, "--target-dir"])
            .arg(target);
        let start = Instant::now();
        assert!(cargo.current_dir(&self.0).status().unwrap().success());
        (start.elapsed().as_secs_f64(), output.join(name))
    }

    /// The bytes a site: of machine code if `size` is installed, and of the whole stripped file.
    fn bytes_per_site(&self, is_python: bool) -> [f64; 2] {
        // The difference of two programs leaves out the runtime, which is linked once.
        let [small, large] = [SITES, 2 * SITES].map(|sites| {
            let (_, program) = self.build(is_python, sites, "release");
            [text_size(&program).unwrap_or(f64::NAN), program.metadata().unwrap().len() as f64]
        });
        [0, 1].map(|which| (large[which] - small[which]) / SITES as f64)
    }
}

fn text_size(program: &Path) -> Option<f64> {
    let sections =
        String::from_utf8(Command::new("size").arg("-A").arg(program).output().ok()?.stdout)
            .ok()?;
    sections
        .lines()
        .find_map(|line| line.strip_prefix(".text "))?
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}

fn main() {
    let project = Project::new();
    let outputs = [true, false].map(|is_python| {
        Command::new(project.build(is_python, SITES, "dev").1).output().unwrap().stdout
    });
    assert!(outputs[0] == outputs[1] && outputs[0].len() > SITES);

    let mut seconds = [f64::INFINITY; 2];
    for _ in 0..ROUNDS {
        for (best, is_python) in seconds.iter_mut().zip([true, false]) {
            *best = best.min(project.build(is_python, SITES, "dev").0);
        }
    }
    let [ours, theirs] = [true, false].map(|is_python| project.bytes_per_site(is_python));
    println!("| {SITES} call sites | `pyformat!` | `format!` | |\n|---|--:|--:|--:|");
    let [a, b] = seconds;
    println!("| Debug build, s | {a:.2} | {b:.2} | {:.2}x |", a / b);
    for (name, which) in [("Machine code a site, bytes", 0), ("With its data and unwind tables", 1)]
    {
        let (a, b) = (ours[which], theirs[which]);
        println!("| {name} | {a:.0} | {b:.0} | {:+.0} |", a - b);
    }
}
