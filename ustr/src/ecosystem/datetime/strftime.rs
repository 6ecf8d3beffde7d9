//! Python's part of `strftime`.
//!
//! Python replaces a few codes itself, knowing nothing of flags and widths, and
//! hands each ASCII run of the result to the C library. The same two steps are
//! taken here, because they show: `%-f` is no code, and `%5é` is a padded `%5`.

use super::glibc::{Clock, expand, is_bare_code};
use super::{Date, Moment, zone};
use crate::format::write::int::fixed_widths;
use crate::{Formatter, Result};

/// The date on which Python puts a bare time.
const DEFAULT_DATE: Date = Date { year: 1900, month: 1, day: 1 };

pub(super) fn write(f: &mut Formatter, moment: &Moment<'_>, format: &str) -> Result<()> {
    let clock = Clock {
        date: moment.date.unwrap_or(DEFAULT_DATE),
        time: moment.time.unwrap_or_default(),
        knows_dst: moment.zone.is_some_and(|zone| zone.key().is_some()),
    };
    if has_only_bare_codes(format) {
        return replace_own_codes(f, format, moment, &clock, |f, rest| expand(rest, &clock, f));
    }
    f.apart(
        |scratch| replace_own_codes(scratch, format, moment, &clock, |f, rest| f.write_str(rest)),
        |f, scratch| write_runs(f, scratch.as_str()?, &clock),
    )
}

/// With no flag, width or modifier both steps see the same codes, and one pass does for both.
fn has_only_bare_codes(format: &str) -> bool {
    let mut bytes = format.bytes();
    while bytes.any(|byte| byte == b'%') {
        if !bytes.next().is_some_and(|code| is_bare_code(code) || code == b'%') {
            return false;
        }
    }
    true
}

fn write_runs(f: &mut Formatter, mut format: &str, clock: &Clock) -> Result<()> {
    while !format.is_empty() {
        let run_len = format.bytes().take_while(|byte| matches!(byte, 1..=0x7f)).count();
        let (run, after) = format.split_at(run_len);
        if fits_buffer(run, clock)? {
            expand(run, clock, f)?;
        }
        let text;
        (text, format) = after.split_at(after.bytes().take_while(|&byte| byte != b'%').count());
        f.write_str(text)?;
    }
    Ok(())
}

/// Splits a format around the first code that Python replaces, without its `%`.
fn next_own_code<'a>(format: &'a str, clock: &Clock) -> Option<[&'a str; 3]> {
    let mut bytes = format.bytes().enumerate();
    loop {
        let (at, _) = bytes.find(|&(_, byte)| byte == b'%')?;
        // This takes the second half of `%%` too, which starts no code.
        let len = match bytes.next()?.1 {
            b':' if format[at + 2..].starts_with('z') => 2,
            b'z' | b'Z' | b'f' => 1,
            // glibc does not pad years.
            b'G' if clock.date.iso_week().0 < 1000 => 1,
            b'Y' | b'C' | b'F' if clock.date.year < 1000 => 1,
            _ => continue,
        };
        return Some([&format[..at], &format[at + 1..][..len], &format[at + 1 + len..]]);
    }
}

/// Writes what Python replaces, and passes the parts that are still a format to `write_format`.
fn replace_own_codes(
    f: &mut Formatter,
    mut format: &str,
    moment: &Moment<'_>,
    clock: &Clock,
    write_format: impl Fn(&mut Formatter, &str) -> Result<()>,
) -> Result<()> {
    let [year, month, day] = [clock.date.year, clock.date.month, clock.date.day].map(|n| n as u32);
    while let Some([before, code, after]) = next_own_code(format, clock) {
        write_format(f, before)?;
        match (code, moment.zone) {
            (":z", Some(zone)) => zone::write_offset(f, zone, b':'),
            ("z", Some(zone)) => zone::write_offset(f, zone, 0),
            ("Z", Some(zone)) => match zone.abbreviation() {
                Some(name) => write_format(f, &name.replace('%', "%%"))?,
                None => zone::write_fixed_name(f, zone),
            },
            ("f", _) => fixed_widths(f, [(0, clock.time.microsecond as u32, 6)]),
            ("G", _) => fixed_widths(f, [(0, clock.date.iso_week().0 as u32, 4)]),
            ("Y", _) => fixed_widths(f, [(0, year, 4)]),
            ("C", _) => fixed_widths(f, [(0, year / 100, 2)]),
            ("F", _) => fixed_widths(f, [(0, year, 4), (b'-', month, 2), (b'-', day, 2)]),
            _ => {}
        }
        format = after;
    }
    write_format(f, format)
}

/// Python doubles a buffer until it is 256 times the run, and then settles for no text at all.
fn fits_buffer(run: &str, clock: &Clock) -> Result<bool> {
    // Only a width can ask for that much.
    let may_have_width = |pair: &[u8]| pair[0] == b'%' && !pair[1].is_ascii_alphabetic();
    if !run.as_bytes().windows(2).any(may_have_width) {
        return Ok(true);
    }
    let mut len = 0u64;
    expand(run, clock, &mut len)?;
    Ok(len < (256 * run.len() as u64).next_power_of_two().max(1024))
}
