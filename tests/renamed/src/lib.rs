//! The macros under the strictest lints. This file needs no `std`, so it builds for bare metal.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]
#![deny(warnings, rust_2018_idioms, trivial_casts, unused_qualifications, unused_results)]
#![deny(clippy::pedantic, clippy::nursery)]

#[cfg(test)]
mod tests;

#[derive(py::PyFormat)]
pub struct Reading {
    pub sensor: &'static str,
    pub volts: f64,
}

/// # Errors
///
/// If the template does not suit a reading.
pub fn describe(reading: &Reading, template: &str) -> py::Result<py::UString> {
    let mut text = py::pyformat!("{reading!r} {reading.volts:>6.2f}");
    py::pywrite!(text, " %s " % reading.sensor)?;
    Ok(text.upper() + py::pyformat!(template, reading)?)
}
