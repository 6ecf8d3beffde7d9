//! Runs the Rust samples of the README and the manual as doctests.

#![cfg(doctest)]

#[doc = include_str!("../README.md")]
mod readme {}

#[doc = include_str!("templates.md")]
mod templates {}

#[doc = include_str!("porting.md")]
mod porting {}

#[doc = include_str!("run-time.md")]
mod run_time {}

#[doc = include_str!("types.md")]
mod types {}

#[doc = include_str!("choosing.md")]
mod choosing {}

#[doc = include_str!("strings.md")]
mod strings {}

#[doc = include_str!("utf8.md")]
mod utf8 {}

#[doc = include_str!("interning.md")]
mod interning {}

#[doc = include_str!("ecosystem.md")]
mod ecosystem {}

#[doc = include_str!("codecs.md")]
mod codecs {}

#[doc = include_str!("bytes.md")]
mod bytes {}

#[doc = include_str!("comparison.md")]
mod comparison {}
