//! The types of `jiff`.

use alloc::string::String;

use jiff::tz::{AmbiguousOffset, TimeZone};
use jiff::{SignedDuration, Timestamp, ZonedDateTime, civil};

use super::datetime::{Date, Moment, Time, Zone};
use super::format_as;
use super::timedelta::TimeDelta;

format_as! { Custom:
    [] civil::Date: |date| Moment::date(*date);
    [] civil::Time: |time| Moment::time(*time);
    [] civil::DateTime: |datetime| naive(*datetime);
    [] Timestamp: |instant| naive(TimeZone::UTC.to_datetime(*instant)).in_zone(instant);
    [] ZonedDateTime: |zoned| naive(zoned.datetime()).in_zone(zoned);
}

format_as! { Object:
    [] SignedDuration: |duration| TimeDelta::from_micros(duration.as_micros());
}

fn naive<'a>(datetime: civil::DateTime) -> Moment<'a> {
    Moment::datetime(datetime.date(), datetime.time())
}

impl From<civil::Date> for Date {
    fn from(date: civil::Date) -> Self {
        Date { year: date.year().into(), month: date.month().into(), day: date.day().into() }
    }
}

impl From<civil::Time> for Time {
    fn from(time: civil::Time) -> Self {
        Time {
            hour: time.hour().into(),
            minute: time.minute().into(),
            second: time.second().into(),
            microsecond: time.subsec_nanosecond() / 1000,
        }
    }
}

impl Zone for Timestamp {
    fn offset(&self) -> i32 {
        0
    }
}

impl Zone for ZonedDateTime {
    fn offset(&self) -> i32 {
        ZonedDateTime::offset(self).seconds()
    }

    fn abbreviation(&self) -> Option<String> {
        Some(region(self)?.to_offset_info(self.timestamp()).abbreviation().into())
    }

    fn key(&self) -> Option<&str> {
        region(self)?.iana_name()
    }

    fn is_repeated(&self) -> bool {
        let offsets = self.time_zone().to_ambiguous_timestamp(self.datetime()).offset();
        self.key().is_some()
            && matches!(offsets, AmbiguousOffset::Fold { after, .. } if after == self.offset())
    }
}

/// The zone, unless it is UTC or another fixed offset.
fn region(zoned: &ZonedDateTime) -> Option<&TimeZone> {
    Some(zoned.time_zone()).filter(|zone| zone.to_fixed_offset().is_err())
}
