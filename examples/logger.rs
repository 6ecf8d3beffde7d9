//! A log formatter that takes the format strings of Python's `logging`. `logger.py` is the same program in Python.
//!
//! `cargo run --example logger -- '%(levelname).1s %(name)s:%(lineno)d %(message)s'`

use std::path::Path;

use ustr::{PyFormat, Template, UString, pyformat, pyprintln};

const DEFAULT: &str = "%(created)10.3f %(levelname)-8s %(name)s: %(message)s";

/// The attributes of a `LogRecord` that a format may name.
#[derive(PyFormat)]
struct Record {
    pub name: &'static str,
    pub levelname: &'static str,
    pub lineno: u32,
    pub created: f64,
    pub msecs: f64,
    pub message: UString,
}

struct Logger {
    format: Template,
}

impl Logger {
    fn new(format: &str) -> ustr::Result<Self> {
        let format = Template::percent(format)?;
        format.check_names(0, &["name", "levelname", "lineno", "created", "msecs", "message"])?;
        Ok(Logger { format })
    }

    fn log(
        &self,
        created: f64,
        levelname: &'static str,
        (name, lineno): (&'static str, u32),
        message: UString,
    ) -> ustr::Result<()> {
        let record =
            Record { name, levelname, lineno, created, msecs: created.fract() * 1000.0, message };
        pyprintln!(self.format % record)
    }
}

fn main() -> ustr::Result<()> {
    let logger = Logger::new(&std::env::args().nth(1).unwrap_or(DEFAULT.into()))?;
    let path = Path::new("/srv/données/index.db");
    logger.log(
        0.0625,
        "INFO",
        ("app", 12),
        pyformat!("listening on %s:%d" % ("localhost", 8080)),
    )?;
    logger.log(1.5, "DEBUG", ("app.db", 140), pyformat!("opened %r, flags %#06x" % (path, 66)))?;
    logger.log(
        75.25,
        "WARNING",
        ("app.db", 7),
        pyformat!("%.1f%% full, shards %s" % (93.25, [1, 4])),
    )?;
    logger.log(
        3600.875,
        "ERROR",
        ("app", 2001),
        pyformat!("retry in %d s: %s" % (2.9, None::<&str>)),
    )
}
