//! Python's part of `strftime`.
//!
//! Python replaces a few codes itself, knowing nothing of flags and widths, and
//! hands each ASCII run of the result to the C library. The same two steps are
//! taken here, because they show: `%-f` is no code, and `%5é` is a padded `%5`.

use alloc::borrow::Cow;
use alloc::string::String;

use super::glibc::{Clock, expand};
use super::{Date, Moment, zone};
use crate::{Formatter, Result, pystring};

/// The date on which Python puts a bare time.
const DEFAULT_DATE: Date = Date { year: 1900, month: 1, day: 1 };

pub(super) fn write(f: &mut Formatter, moment: &Moment<'_>, format: &str) -> Result<()> {
    let clock = Clock {
        date: moment.date.unwrap_or(DEFAULT_DATE),
        time: moment.time.unwrap_or_default(),
        knows_dst: moment.zone.is_some_and(|zone| zone.key().is_some()),
    };
    let format = replace_own_codes(format, moment, &clock);
    let mut rest = &*format;
    while !rest.is_empty() {
        let run_len = rest.bytes().take_while(|byte| matches!(byte, 1..=0x7f)).count();
        let (run, after) = rest.split_at(run_len);
        if fits_buffer(run, &clock)? {
            expand(run, &clock, &mut |fill, padding, text| {
                f.push_repeated(fill.into(), padding);
                f.push_str(text);
                f.status()
            })?;
        }
        let text;
        (text, rest) = after.split_at(after.find('%').unwrap_or(after.len()));
        f.write_str(text)?;
    }
    Ok(())
}

fn replace_own_codes<'a>(format: &'a str, moment: &Moment<'_>, clock: &Clock) -> Cow<'a, str> {
    let (mut replaced, mut copied) = (String::new(), 0);
    let mut bytes = format.bytes().enumerate();
    while let Some((at, _)) = bytes.find(|&(_, byte)| byte == b'%') {
        if let Some((len, text)) = own_code(&format.as_bytes()[at + 1..], moment, clock) {
            replaced.extend([&format[copied..at], &text]);
            copied = at + 1 + len;
        }
        // The second half of `%%` starts no code.
        bytes.next();
    }
    if copied == 0 { format.into() } else { (replaced + &format[copied..]).into() }
}

/// If `code` starts with one that Python replaces, its length and the replacement.
fn own_code(code: &[u8], moment: &Moment<'_>, clock: &Clock) -> Option<(usize, String)> {
    let offset = |separator| moment.zone.map(|z| pystring!("{}", zone::offset_text(z, separator)));
    let Date { year, month, day } = clock.date;
    let text = match code {
        [b':', b'z', ..] => return Some((2, offset(":").unwrap_or_default())),
        [b'z', ..] => offset("").unwrap_or_default(),
        [b'Z', ..] => moment.zone.map(zone::name).unwrap_or_default().replace('%', "%%"),
        [b'f', ..] => pystring!("{:06}", clock.time.microsecond),
        // glibc does not pad years.
        [b'G', ..] if let (year @ ..1000, _) = clock.date.iso_week() => pystring!("{:04}", year),
        _ if year >= 1000 => return None,
        [b'Y', ..] => pystring!("{:04}", year),
        [b'C', ..] => pystring!("{:02}", year / 100),
        [b'F', ..] => pystring!("{:04}-{:02}-{:02}", year, month, day),
        _ => return None,
    };
    Some((1, text))
}

/// Python doubles a buffer until it is 256 times the run, and then settles for no text at all.
fn fits_buffer(run: &str, clock: &Clock) -> Result<bool> {
    // Only a width can ask for that much.
    if !run.bytes().any(|byte| byte.is_ascii_digit()) {
        return Ok(true);
    }
    let mut len = 0u64;
    expand(run, clock, &mut |_, padding, text| {
        len = len.saturating_add((padding + text.len()) as u64);
        Ok(())
    })?;
    Ok(len < (256 * run.len() as u64).next_power_of_two().max(1024))
}
