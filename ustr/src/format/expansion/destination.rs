//! Where `pywrite!` writes.
//!
//! The expansion calls `destination.pywrite_destination(args)`. Method
//! resolution then picks `fmt::Write`, `io::Write` or our own `Formatter`, and
//! borrows the destination only after the arguments are evaluated.

use alloc::string::String;
use core::fmt;

use ustr_syntax::step::Lead;

use super::Site;
use crate::error::or_raise;
use crate::format::Formatter;
use crate::format::types::downcast_mut;
use crate::{Result, UString};

pub trait FmtDestination: fmt::Write {
    #[inline]
    fn pywrite_destination<A>(&mut self, args: A) -> (ToFmt<'_, Self>, A) {
        (ToFmt(self), args)
    }
}

impl<W: fmt::Write + ?Sized> FmtDestination for W {}

pub struct ToFmt<'a, W: ?Sized>(&'a mut W);

impl<W: fmt::Write + ?Sized> ToFmt<'_, W> {
    #[inline]
    #[track_caller]
    pub fn write(self, site: &mut Site, tail: &Lead) -> fmt::Result {
        match downcast_mut::<String, W>(self.0) {
            Ok(string) => {
                append_or_raise(site, tail, string);
                Ok(())
            }
            Err(other) => or_raise(write_other(site, tail, other)),
        }
    }

    #[inline]
    pub fn try_write(self, site: &mut Site, tail: &Lead) -> Result<()> {
        Ok(write_other(site, tail, self.0)??)
    }
}

#[inline(never)]
#[track_caller]
fn append_or_raise(site: &mut Site, tail: &Lead, string: &mut String) {
    #[inline(never)]
    #[track_caller]
    fn slowly(site: &mut Site, tail: &Lead, string: &mut String) {
        or_raise(site.deliver(tail, |text| string.push_str(text)));
    }
    if !site.0.try_append_to(tail, string) {
        slowly(site, tail, string);
    }
}

/// The outer error is the formatting's, and the inner one the destination's.
#[inline(never)]
fn write_other<W>(site: &mut Site, tail: &Lead, out: &mut W) -> Result<fmt::Result>
where
    W: fmt::Write + ?Sized,
{
    match downcast_mut::<UString, W>(out) {
        // It can hold surrogates, which `write_str` could not bring there.
        Ok(flexible) => site.finish(tail, |f| f.with_text(|text| flexible.try_push(text)))?.map(Ok),
        Err(other) => site.deliver(tail, |text| other.write_str(text)),
    }
}

#[cfg(feature = "std")]
pub trait IoDestination: std::io::Write {
    #[inline]
    fn pywrite_destination<A>(&mut self, args: A) -> (ToIo<'_, Self>, A) {
        (ToIo(self), args)
    }
}

#[cfg(feature = "std")]
impl<W: std::io::Write + ?Sized> IoDestination for W {}

#[cfg(feature = "std")]
pub struct ToIo<'a, W: ?Sized>(&'a mut W);

#[cfg(feature = "std")]
impl<W: std::io::Write + ?Sized> ToIo<'_, W> {
    #[inline(never)]
    #[track_caller]
    pub fn write(self, site: &mut Site, tail: &Lead) -> std::io::Result<()> {
        or_raise(site.deliver(tail, |text| self.0.write_all(text.as_bytes())))
    }

    #[inline(never)]
    pub fn try_write(self, site: &mut Site, tail: &Lead) -> Result<()> {
        Ok(site.deliver(tail, |text| self.0.write_all(text.as_bytes()))??)
    }
}

impl Formatter {
    #[doc(hidden)]
    #[inline]
    pub fn pywrite_destination<A>(&mut self, args: A) -> (ToFormatter<'_>, A) {
        (ToFormatter(self), args)
    }
}

pub struct ToFormatter<'a>(&'a mut Formatter);

impl ToFormatter<'_> {
    #[inline]
    pub fn write(self, site: &mut Site, tail: &Lead) -> Result<()> {
        self.try_write(site, tail)
    }

    pub fn try_write(self, site: &mut Site, tail: &Lead) -> Result<()> {
        site.finish(tail, |f| f.with_text(|text| self.0.push_text(text)))?;
        self.0.status()
    }
}
