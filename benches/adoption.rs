//! What the crate costs a program in build time and in code, beside `format!`.
//!
//! It generates programs for each macro, checks that they print the same, and builds them in turn.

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
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("adoption");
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
        self.build_source(name, &program(is_python, sites), profile)
    }

    fn build_source(&self, name: &str, source: &str, profile: &str) -> (f64, PathBuf) {
        std::fs::write(self.0.join(format!("src/bin/{name}.rs")), source).unwrap();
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

/// A program that prints one float.
fn one_float(statement: &str) -> String {
    format!("fn main() {{ let x = std::env::args().count() as f64 / 3.0; {statement}; }}")
}

fn cold_builds(project: &Project) {
    let source = one_float(r#"println!("{}", ustr::pyformat!("{:.2f}", x))"#);
    println!("A cold build with the default features, s\n\n| | Debug | Release |\n|---|--:|--:|");
    let best_of_three = |build: &dyn Fn(&str) -> f64| {
        ["dev", "release"].map(|profile| {
            let times = (0..3).map(|_| {
                _ = std::fs::remove_dir_all(project.0.join("target"));
                build(profile)
            });
            times.fold(f64::INFINITY, f64::min)
        })
    };
    let [debug, release] =
        best_of_three(&|profile| project.build_source("float", &source, profile).0);
    println!("| A program that prints one float | {debug:.1} | {release:.1} |");
    let [debug, release] = best_of_three(&|profile| {
        let (mut cargo, start) = (Command::new(env!("CARGO")), Instant::now());
        cargo.args([
            "build",
            "--quiet",
            "-p",
            "fearless_simd",
            "--target-dir",
            "target",
            "--profile",
            profile,
        ]);
        assert!(cargo.current_dir(&project.0).status().unwrap().success());
        start.elapsed().as_secs_f64()
    });
    println!("| Its dependency `fearless_simd` alone | {debug:.1} | {release:.1} |\n");
}

fn sizes(project: &Project) {
    let statements = [
        r#"println!("0.{}", (x * 100.0) as u8)"#,
        r#"println!("{:.2}", x)"#,
        r#"ustr::pyprintln!("{:.2f}", x)"#,
        r#"println!("{}", ustr::pystring!("{:.2f}", x))"#,
        r#"println!("{}", ustr::pyformat!("{:.2f}", x))"#,
    ];
    let sizes = statements.map(|statement| {
        let (_, program) = project.build_source("float", &one_float(statement), "release");
        assert_eq!(Command::new(&program).output().unwrap().stdout, b"0.33\n");
        program.metadata().unwrap().len() as f64 / 1024.0
    });
    println!("A stripped program that prints one float, KiB\n");
    println!("| | Size | Over a program with no float | Over std's float |\n|---|--:|--:|--:|");
    for (statement, size) in statements.iter().zip(sizes) {
        println!(
            "| `{statement}` | {size:.1} | {:+.1} | {:+.1} |",
            size - sizes[0],
            size - sizes[1]
        );
    }
    println!();
}

fn main() {
    let project = Project::new();
    cold_builds(&project);
    sizes(&project);
    call_sites(&project);
}

fn call_sites(project: &Project) {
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
    println!("{SITES} call sites\n\n| | `pyformat!` | `format!` | |\n|---|--:|--:|--:|");
    let [a, b] = seconds;
    println!("| Debug build, s | {a:.2} | {b:.2} | {:.2}x |", a / b);
    for (name, which) in [("Machine code a site, bytes", 0), ("With its data and unwind tables", 1)]
    {
        let (a, b) = (ours[which], theirs[which]);
        println!("| {name} | {a:.0} | {b:.0} | {:+.0} |", a - b);
    }
}
