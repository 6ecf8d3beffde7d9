//! Weeks and days of the proleptic Gregorian calendar.

#[derive(Clone, Copy)]
pub(in crate::ecosystem) struct Date {
    pub(in crate::ecosystem) year: i32,
    pub(in crate::ecosystem) month: i32,
    pub(in crate::ecosystem) day: i32,
}

/// These take a year from 1 on.
impl Date {
    /// How many days of the year have passed.
    pub(super) fn days_into_year(self) -> i32 {
        const BEFORE_MONTH: [i32; 12] = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];
        let leap_day = if self.month > 2 { days_in(self.year) - 365 } else { 0 };
        BEFORE_MONTH[self.month as usize - 1] + leap_day + self.day - 1
    }

    pub(super) fn days_since_monday(self) -> i32 {
        // The year 1 began on a Monday.
        (days_before(self.year) + self.days_into_year()) % 7
    }

    pub(super) fn days_since_sunday(self) -> i32 {
        (self.days_since_monday() + 1) % 7
    }

    /// The year and week of ISO 8601, where a week belongs to the year of its Thursday.
    pub(super) fn iso_week(self) -> (i32, i32) {
        let (year, thursday) = match self.days_into_year() - self.days_since_monday() + 3 {
            day if day < 0 => (self.year - 1, day + days_in(self.year - 1)),
            day if day >= days_in(self.year) => (self.year + 1, 0),
            day => (self.year, day),
        };
        (year, thursday / 7 + 1)
    }
}

fn days_before(year: i32) -> i32 {
    let years = year - 1;
    years * 365 + years / 4 - years / 100 + years / 400
}

fn days_in(year: i32) -> i32 {
    days_before(year + 1) - days_before(year)
}
