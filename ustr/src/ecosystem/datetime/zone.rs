//! `datetime.timezone` and `zoneinfo.ZoneInfo`.

use alloc::string::String;

use crate::ecosystem::timedelta::TimeDelta;
use crate::format::write::int::fixed_widths;
use crate::{Error, ErrorKind, Formatter, Result, pyformat, pywrite};

/// A time zone at one instant. It is a trait so that only what is printed is looked up.
pub(in crate::ecosystem) trait Zone {
    /// Seconds east of UTC.
    fn offset(&self) -> i32;

    /// A name such as `CEST`. A bare offset has none.
    fn abbreviation(&self) -> Option<String> {
        None
    }

    /// The IANA name of a `ZoneInfo`. A zone with none is a fixed `timezone`.
    fn key(&self) -> Option<&str> {
        None
    }

    /// Python's `fold`: whether clocks were set back, and show this time for the second time.
    fn is_repeated(&self) -> bool {
        false
    }
}

/// Fails as the constructor of `timezone` would.
pub(super) fn check(zone: &dyn Zone) -> Result<()> {
    if zone.offset().abs() < 24 * 3600 {
        return Ok(());
    }
    let message = pyformat!(
        "offset must be a timedelta strictly between -timedelta(hours=24) and "
        "timedelta(hours=24), not {!r}",
        delta(zone)
    );
    Err(Error::new(ErrorKind::ValueError, message))
}

/// `+HH:MM`, with seconds if there are any. The separator may be NUL for none.
pub(super) fn write_offset(f: &mut Formatter, zone: &dyn Zone, separator: u8) {
    let (sign, size) = (if zone.offset() < 0 { b'-' } else { b'+' }, zone.offset().unsigned_abs());
    fixed_widths(f, [(sign, size / 3600, 2), (separator, size / 60 % 60, 2)]);
    if size % 60 > 0 {
        fixed_widths(f, [(separator, size % 60, 2)]);
    }
}

/// `tzname()` of a zone that has no abbreviation.
pub(super) fn write_fixed_name(f: &mut Formatter, zone: &dyn Zone) {
    f.push_str("UTC");
    if zone.offset() != 0 {
        write_offset(f, zone, b':');
    }
}

pub(super) fn write_repr(f: &mut Formatter, zone: &dyn Zone) -> Result<()> {
    if let Some(key) = zone.key() {
        return pywrite!(f, "zoneinfo.ZoneInfo(key={!r})", key);
    }
    match zone.abbreviation() {
        Some(name) => pywrite!(f, "datetime.timezone({!r}, {!r})", delta(zone), name),
        None if zone.offset() == 0 => f.write_str("datetime.timezone.utc"),
        None => pywrite!(f, "datetime.timezone({!r})", delta(zone)),
    }
}

fn delta(zone: &dyn Zone) -> TimeDelta {
    TimeDelta::from_micros(i128::from(zone.offset()) * 1_000_000)
}
