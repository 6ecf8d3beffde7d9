//! `datetime.date`, `datetime.time` and `datetime.datetime`.

mod calendar;
mod glibc;
mod strftime;
mod zone;

pub(super) use self::calendar::Date;
pub(super) use self::zone::Zone;
use crate::format::write::int::fixed_widths;
use crate::{Error, ErrorKind, Formatter, PyFormat, Result, Spec, kind, pywrite};

/// A time of day. A leap second is second 60.
#[derive(Clone, Copy, Default)]
pub(super) struct Time {
    pub(super) hour: i32,
    pub(super) minute: i32,
    pub(super) second: i32,
    pub(super) microsecond: i32,
}

/// A value of any of the three classes. It may be out of Python's range.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    date: Option<Date>,
    time: Option<Time>,
    zone: Option<&'a dyn Zone>,
}

impl<'a> Moment<'a> {
    pub(super) fn date(date: impl Into<Date>) -> Self {
        Moment { date: Some(date.into()), time: None, zone: None }
    }

    pub(super) fn time(time: impl Into<Time>) -> Self {
        Moment { date: None, time: Some(time.into()), zone: None }
    }

    pub(super) fn datetime(date: impl Into<Date>, time: impl Into<Time>) -> Self {
        Moment { time: Some(time.into()), ..Moment::date(date) }
    }

    pub(super) fn in_zone(self, zone: &'a dyn Zone) -> Self {
        Moment { zone: Some(zone), ..self }
    }

    pub(super) fn attribute(&self, name: &str) -> Option<i64> {
        let value = match name {
            "year" => self.date?.year,
            "month" => self.date?.month,
            "day" => self.date?.day,
            "hour" => self.time?.hour,
            "minute" => self.time?.minute,
            "second" => self.time?.second,
            "microsecond" => self.time?.microsecond,
            "fold" if self.time.is_some() => self.zone.is_some_and(Zone::is_repeated).into(),
            _ => return None,
        };
        Some(value.into())
    }

    /// Fails as Python's constructors would.
    fn check(&self) -> Result<()> {
        let within = |name: &str, value: i32, least: i32, most: i32| {
            if (least..=most).contains(&value) {
                return Ok(());
            }
            let message = format_args!("{name} must be in {least}..{most}, not {value}");
            Err(Error::new(ErrorKind::ValueError, message))
        };
        self.zone.map_or(Ok(()), zone::check)?;
        self.date.map_or(Ok(()), |date| within("year", date.year, 1, 9999))?;
        self.time.map_or(Ok(()), |time| within("second", time.second, 0, 59))
    }
}

impl PyFormat for Moment<'_> {
    type Kind = kind::Custom;

    fn py_format(&self, f: &mut Formatter, spec: &Spec<'_>) -> Result<()> {
        if spec.is_empty() {
            return self.py_str(f);
        }
        self.check()?;
        strftime::write(f, self, spec.as_str())
    }

    fn py_str(&self, f: &mut Formatter) -> Result<()> {
        self.check()?;
        if let Some(Date { year, month, day }) = self.date {
            fixed_widths(f, [(0, year as u32, 4), (b'-', month as u32, 2), (b'-', day as u32, 2)]);
        }
        if let Some(Time { hour, minute, second, microsecond }) = self.time {
            let space = if self.date.is_some() { b' ' } else { 0 };
            fixed_widths(
                f,
                [(space, hour as u32, 2), (b':', minute as u32, 2), (b':', second as u32, 2)],
            );
            if microsecond > 0 {
                fixed_widths(f, [(b'.', microsecond as u32, 6)]);
            }
        }
        self.zone.inspect(|zone| zone::write_offset(f, *zone, b':'));
        f.status()
    }

    fn py_repr(&self, f: &mut Formatter) -> Result<()> {
        self.check()?;
        pywrite!(f, "{}(", self.py_type_name())?;
        if let Some(Date { year, month, day }) = self.date {
            pywrite!(f, "{}, {}, {}", year, month, day)?;
        }
        if let Some(Time { hour, minute, second, microsecond }) = self.time {
            pywrite!(f, "{}{}, {}", if self.date.is_some() { ", " } else { "" }, hour, minute)?;
            match (second, microsecond) {
                (0, 0) => {}
                (_, 0) => pywrite!(f, ", {}", second)?,
                _ => pywrite!(f, ", {}, {}", second, microsecond)?,
            }
        }
        if let Some(zone) = self.zone {
            f.push_str(if zone.is_repeated() { ", fold=1, tzinfo=" } else { ", tzinfo=" });
            zone::write_repr(f, zone)?;
        }
        f.write_str(")")
    }

    fn py_type_name(&self) -> &'static str {
        match (self.date, self.time) {
            (_, None) => "datetime.date",
            (None, _) => "datetime.time",
            _ => "datetime.datetime",
        }
    }
}
