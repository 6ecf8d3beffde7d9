//! Values of the feature types.

use std::time::Duration;

use chrono::{FixedOffset, NaiveDate, NaiveTime, TimeDelta};
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Timestamp, civil};
use num_bigint::{BigInt, BigUint};
use num_complex::Complex;
use rust_decimal::Decimal;
use serde_json::Value as Json;
use ustr::Object;

use crate::values::{Builder, leak};

const NANOS_A_SECOND: i128 = 1_000_000_000;

pub fn value(tag: &str, json: &Json, builder: &mut Builder) -> Object<'static> {
    let text = |at: usize| json[at].as_str().unwrap();
    match tag {
        "date" | "time" | "datetime" | "fixed" => {
            let fields: Vec<i32> = serde_json::from_value(json.clone()).unwrap();
            let is_plain = builder.choose(2) == 0;
            any_of(builder, [by_jiff(&fields, is_plain), by_chrono(&fields, is_plain)])
        }
        "zoned" => {
            let instant = Timestamp::from_second(json[0].as_i64().unwrap()).unwrap();
            leak(instant.in_tz(text(1)).unwrap())
        }
        "timedelta" => timedelta(json.as_str().unwrap().parse().unwrap(), builder),
        "decimal" => {
            let scale = json[1].as_u64().unwrap() as u32;
            let mut value = Decimal::from_i128_with_scale(text(0).parse().unwrap(), scale);
            value.set_sign_negative(text(0).starts_with('-'));
            leak(value)
        }
        "bigint" => {
            let value = BigInt::parse_bytes(json.as_str().unwrap().as_bytes(), 16).unwrap();
            any_of(builder, [BigUint::try_from(&value).ok().map(leak), Some(leak(value))])
        }
        "complex" => leak(Complex::<f64>::new(text(0).parse().unwrap(), text(1).parse().unwrap())),
        "complex32" => {
            leak(Complex::<f32>::new(text(0).parse().unwrap(), text(1).parse().unwrap()))
        }
        _ => panic!("unknown tag {tag}"),
    }
}

/// One of the types that can hold the value.
fn any_of<const N: usize>(
    builder: &mut Builder,
    candidates: [Option<Object<'static>>; N],
) -> Object<'static> {
    let candidates = Vec::from_iter(candidates.into_iter().flatten());
    candidates[builder.choose(candidates.len())]
}

/// With `is_plain`, a time in UTC has the type that needs no zone.
fn by_jiff(fields: &[i32], is_plain: bool) -> Option<Object<'static>> {
    let date = |f: &[i32]| civil::Date::new(f[0] as i16, f[1] as i8, f[2] as i8).ok();
    let time = |f: &[i32]| civil::Time::new(f[0] as i8, f[1] as i8, f[2] as i8, f[3]).ok();
    let datetime = || Some(date(fields)?.to_datetime(time(&fields[3..])?));
    Some(match fields.len() {
        3 => leak(date(fields)?),
        4 => leak(time(fields)?),
        7 => leak(datetime()?),
        _ => {
            let zone = TimeZone::fixed(Offset::from_seconds(fields[7]).ok()?);
            let zoned = datetime()?.to_zoned_datetime(zone).ok()?;
            if is_plain && fields[7] == 0 { leak(zoned.timestamp()) } else { leak(zoned) }
        }
    })
}

fn by_chrono(fields: &[i32], is_plain: bool) -> Option<Object<'static>> {
    let date = |f: &[i32]| NaiveDate::from_ymd_opt(f[0], f[1] as u32, f[2] as u32);
    let time = |f: &[i32]| {
        let (second, leap) = if f[2] == 60 { (59, NANOS_A_SECOND as i32) } else { (f[2], 0) };
        NaiveTime::from_hms_nano_opt(f[0] as u32, f[1] as u32, second as u32, (f[3] + leap) as u32)
    };
    let datetime = || Some(date(fields)?.and_time(time(&fields[3..])?));
    Some(match fields.len() {
        3 => leak(date(fields)?),
        4 => leak(time(fields)?),
        7 => leak(datetime()?),
        _ if is_plain && fields[7] == 0 => leak(datetime()?.and_utc()),
        _ => leak(datetime()?.and_local_timezone(FixedOffset::east_opt(fields[7])?).single()?),
    })
}

fn timedelta(nanos: i128, builder: &mut Builder) -> Object<'static> {
    let seconds = nanos.div_euclid(NANOS_A_SECOND) as i64;
    let nanos = nanos.rem_euclid(NANOS_A_SECOND) as u32;
    let candidates = [
        u64::try_from(seconds).ok().map(|seconds| leak(Duration::new(seconds, nanos))),
        Some(leak(SignedDuration::new(seconds, nanos as i32))),
        TimeDelta::new(seconds, nanos).map(leak),
    ];
    any_of(builder, candidates)
}
