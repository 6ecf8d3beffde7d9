//! The feature types and the numeric helpers, where the replay cannot reach:
//! literal templates, panics, and what has no counterpart in Python.

use std::collections::BTreeMap;
use std::time::Duration;

use chrono::{DateTime, FixedOffset, NaiveDate, Utc};
use jiff::civil::date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use num_bigint::{BigInt, BigUint};
use num_complex::Complex;
use rust_decimal::Decimal;
use ustr::{ErrorKind, divmod, pyformat, repr, round, round_to, try_pyformat, type_name};

#[test]
fn dates_in_literals() {
    let day = date(2024, 3, 5);
    assert_eq!(
        pyformat!("{day:%a %-d %b %Y, %H:%M}|{day!s:>11}"),
        "Tue 5 Mar 2024, 00:00| 2024-03-05"
    );
    assert_eq!(pyformat!("{day=}"), "day=datetime.date(2024, 3, 5)");
    assert_eq!(pyformat!("{:{}}", day, "%j"), "065");
    assert_eq!(pyformat!("%s %r" % (day, [Some(day)])), "2024-03-05 [datetime.date(2024, 3, 5)]");
    assert_eq!(pyformat!("{:>10}", day), ">10");
    assert_eq!(pyformat!("{}", DateTime::<Utc>::UNIX_EPOCH), "1970-01-01 00:00:00+00:00");
    assert_eq!(type_name(&Timestamp::UNIX_EPOCH), "datetime");
}

#[test]
fn durations_in_literals() {
    assert_eq!(pyformat!("{!s:>9}", Duration::from_secs(75)), "  0:01:15");
    assert_eq!(pyformat!("{}", SignedDuration::from_secs(-1)), "-1 day, 23:59:59");
    assert_eq!(try_pyformat!("{}", Duration::MAX).unwrap_err().kind(), ErrorKind::OverflowError);
}

#[test]
fn numbers_in_literals() {
    let (price, big) = (Decimal::new(2665, 3), BigInt::from(10).pow(40));
    assert_eq!(pyformat!("{price:.2f} {price!r}"), "2.66 Decimal('2.665')");
    assert_eq!(pyformat!("%d %.2f" % (price, price)), "2 2.67");
    assert_eq!(pyformat!("{big:_}"), "10_000_000_000_000_000_000_000_000_000_000_000_000_000");
    assert_eq!(pyformat!("%.1e %#x" % (big, BigUint::from(255u8))), "1.0e+40 0xff");
    assert_eq!(pyformat!("{:{}}", 1, BigInt::from(3)), "  1");
    assert_eq!(try_pyformat!("{:{}}", 1, big).unwrap_err().kind(), ErrorKind::ValueError);
    assert_eq!(pyformat!("{0} {0:.1f} {0.im}", Complex::new(1.0, -2.0)), "(1-2j) 1.0-2.0j -2.0");
}

#[test]
fn a_big_integer_is_a_key() {
    let (template, map) = (String::from("{0[7]}"), BTreeMap::from([(BigInt::from(7), "seven")]));
    assert_eq!(pyformat!(template, map).unwrap(), "seven");
}

#[test]
fn a_zone_with_no_iana_name_is_a_named_offset() {
    let zone = TimeZone::posix("EST5EDT,M3.2.0,M11.1.0").unwrap();
    assert_eq!(
        repr(&Timestamp::UNIX_EPOCH.to_zoned_datetime(zone)),
        "datetime.datetime(1969, 12, 31, 19, 0, \
         tzinfo=datetime.timezone(datetime.timedelta(days=-1, seconds=68400), 'EST'))"
    );
}

#[test]
fn codes_that_ignore_the_zone_are_refused() {
    let paris = Timestamp::UNIX_EPOCH.in_tz("Europe/Paris").unwrap();
    for spec in ["%s", "%10s", "%-z", "%^Z"] {
        let error = try_pyformat!("{:{}}", paris, spec).unwrap_err();
        assert!(error.to_string().starts_with(&format!("'{spec}' is not supported")), "{error}");
    }
}

#[test]
fn the_ends_of_each_range_are_errors() {
    let east = FixedOffset::east_opt(3600).unwrap();
    let results = [
        try_pyformat!("{:%c}", NaiveDate::MIN),
        try_pyformat!("{}", DateTime::<Utc>::MAX_UTC.with_timezone(&east)),
        try_pyformat!("{!r}", Timestamp::MIN),
    ];
    assert!(results.iter().all(|r| r.as_ref().is_err_and(|e| e.kind() == ErrorKind::ValueError)));
}

#[test]
fn huge_sizes_meet_the_output_limit() {
    let kind = |result: ustr::Result<_>| result.map(|_: ustr::UString| ()).map_err(|e| e.kind());
    for template in ["{:2000000000}", "{:.2000000000f}", "{:4294967301,}"].map(String::from) {
        assert_eq!(kind(pyformat!(template, Decimal::ONE)), Err(ErrorKind::MemoryError));
        assert_eq!(kind(pyformat!(template, Complex::new(1.0, 1.0))), Err(ErrorKind::MemoryError));
        assert_eq!(
            kind(pyformat!(template, BigInt::from(1) << 200u8)),
            Err(ErrorKind::MemoryError)
        );
    }
    // Python's own buffer grows with the format, so only a long one can ask for much.
    let template = format!("{{:%100000000d{}}}", " ".repeat(500_000));
    assert_eq!(kind(pyformat!(template, date(2024, 3, 5))), Err(ErrorKind::MemoryError));
}

#[test]
fn helpers_take_unsuffixed_literals() {
    assert_eq!((round(2.5), round_to(2.675, 2), round_to(25, -1)), (2, 2.67, 20));
    assert_eq!(pyformat!("{} {}", divmod(-7, 2), divmod(-7.0, 2.0)), "(-4, 1) (-4.0, 1.0)");
    let (minutes, seconds) = divmod(125, 60);
    assert_eq!(pyformat!("{minutes}:{seconds:02d}"), "2:05");
}

#[test]
fn an_f32_is_rounded_within_its_range() {
    assert_eq!(ustr::try_round_to(f32::MAX, -35).unwrap_err().kind(), ErrorKind::OverflowError);
}

#[test]
#[should_panic = "ValueError: year must be in 1..9999, not 0"]
fn a_literal_panics_on_a_year_that_python_lacks() {
    let _ = pyformat!("{}", date(0, 1, 1));
}

#[test]
#[should_panic = "OverflowError: int too large to convert to float"]
fn a_literal_panics_on_an_integer_that_no_float_holds() {
    let _ = pyformat!("{:.1f}", BigInt::from(10).pow(400));
}

#[test]
#[should_panic = "OverflowError: cannot convert float infinity to integer"]
fn round_panics_on_infinity() {
    round(f64::INFINITY);
}

#[test]
#[should_panic = "OverflowError: int too big to convert"]
fn round_to_panics_on_overflow() {
    round_to(i8::MAX, -1);
}

#[test]
#[should_panic = "ZeroDivisionError: division by zero"]
fn divmod_panics_on_zero() {
    divmod(1, 0);
}
