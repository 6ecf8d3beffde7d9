//! `datetime.timedelta`

use core::time::Duration;

use super::format_as;
use crate::format::write::int::fixed_widths;
use crate::{Error, ErrorKind, Formatter, PyFormat, Result, kind, pywrite};

const MAX_DAYS: u64 = 999_999_999;
const SECONDS_A_DAY: i64 = 86_400;
const MICROS_A_SECOND: i64 = 1_000_000;

/// Python's normal form, in which only the days can be negative. They may be out of Python's range.
pub(super) struct TimeDelta {
    days: i64,
    seconds: i64,
    microseconds: i64,
}

impl TimeDelta {
    /// Takes a count whose whole seconds fit 64 bits.
    pub(super) fn from_micros(total: i128) -> Self {
        let day = i128::from(SECONDS_A_DAY * MICROS_A_SECOND);
        let rest = total.rem_euclid(day) as i64;
        TimeDelta {
            days: total.div_euclid(day) as i64,
            seconds: rest / MICROS_A_SECOND,
            microseconds: rest % MICROS_A_SECOND,
        }
    }

    pub(super) fn attribute(&self, name: &str) -> Option<i64> {
        self.fields().into_iter().find(|field| field.0 == name).map(|field| field.1)
    }

    fn fields(&self) -> [(&'static str, i64); 3] {
        [("days", self.days), ("seconds", self.seconds), ("microseconds", self.microseconds)]
    }

    /// Fails as Python's constructor would.
    fn check(&self) -> Result<()> {
        let days = self.days;
        let message = match i32::try_from(days) {
            _ if days.unsigned_abs() <= MAX_DAYS => return Ok(()),
            Ok(_) => format_args!("days={days}; must have magnitude <= {MAX_DAYS}"),
            Err(_) => format_args!("Python int too large to convert to C int"),
        };
        Err(Error::new(ErrorKind::OverflowError, message))
    }
}

impl PyFormat for TimeDelta {
    type Kind = kind::Object;

    fn py_str(&self, f: &mut Formatter) -> Result<()> {
        self.check()?;
        let TimeDelta { days, seconds, microseconds } = *self;
        if days != 0 {
            pywrite!(f, "{} day{}, ", days, if days.abs() == 1 { "" } else { "s" })?;
        }
        let (hours, seconds) = (seconds as u32 / 3600, seconds as u32 % 3600);
        fixed_widths(
            f,
            [
                (0, hours, 1 + usize::from(hours > 9)),
                (b':', seconds / 60, 2),
                (b':', seconds % 60, 2),
            ],
        );
        if microseconds > 0 {
            fixed_widths(f, [(b'.', microseconds as u32, 6)]);
        }
        f.status()
    }

    fn py_repr(&self, f: &mut Formatter) -> Result<()> {
        self.check()?;
        f.push_str("datetime.timedelta(");
        let mut separator = "";
        for (name, value) in self.fields().into_iter().filter(|field| field.1 != 0) {
            pywrite!(f, "{}{}={}", separator, name, value)?;
            separator = ", ";
        }
        f.write_str(if separator.is_empty() { "0)" } else { ")" })
    }

    fn py_type_name(&self) -> &'static str {
        "datetime.timedelta"
    }
}

format_as! { Object:
    [] Duration: |duration| TimeDelta::from_micros(duration.as_micros() as i128);
}
