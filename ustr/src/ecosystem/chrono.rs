//! The types of `chrono`.

use alloc::string::{String, ToString};
use core::fmt::Display;

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, NaiveTime, Offset, TimeZone, Timelike};

use super::datetime::{Date, Moment, Time, Zone};
use super::format_as;
use super::timedelta::TimeDelta;

const NANOS_A_SECOND: u32 = 1_000_000_000;

// `naive_local` would panic at the ends of chrono's range, where the accessors do not.
format_as! { Custom:
    [] NaiveDate: |date| Moment::date(date_of(date));
    [] NaiveTime: |time| Moment::time(time_of(time));
    [] NaiveDateTime: |naive| Moment::datetime(date_of(naive), time_of(naive));
    [Tz: TimeZone<Offset: Display>] DateTime<Tz>:
        |aware| Moment::datetime(date_of(aware), time_of(aware)).in_zone(aware);
}

format_as! { Object:
    [] chrono::TimeDelta: |delta| TimeDelta::from_micros(
        i128::from(delta.num_seconds()) * 1_000_000 + i128::from(delta.subsec_nanos() / 1000)
    );
}

fn date_of(date: &impl Datelike) -> Date {
    Date { year: date.year(), month: date.month() as i32, day: date.day() as i32 }
}

fn time_of(time: &impl Timelike) -> Time {
    Time {
        hour: time.hour() as i32,
        minute: time.minute() as i32,
        // chrono keeps a leap second in the nanoseconds.
        second: if time.nanosecond() < NANOS_A_SECOND { time.second() as i32 } else { 60 },
        microsecond: (time.nanosecond() % NANOS_A_SECOND / 1000) as i32,
    }
}

impl<Tz: TimeZone<Offset: Display>> Zone for DateTime<Tz> {
    fn offset(&self) -> i32 {
        DateTime::offset(self).fix().local_minus_utc()
    }

    /// All that chrono tells of a zone is how its offset displays.
    fn abbreviation(&self) -> Option<String> {
        let name = self.offset().to_string();
        (name != "UTC" && name != self.offset().fix().to_string()).then_some(name)
    }
}
