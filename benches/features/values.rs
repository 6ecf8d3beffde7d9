//! The rows whose inputs are single values.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write as _;
use std::hint::black_box;
use std::io::Write as _;
use std::time::Duration;

use fastrand::Rng;
use num_bigint::BigInt;
use num_complex::Complex;
use rust_decimal::Decimal;
use ustr::{Args, PyFormat, Template, UString, pyformat, pywrite, repr};

use crate::{LATIN, RUSSIAN, Timed, random, row, word};

const COUNT: usize = 1024;

#[derive(Debug, PyFormat)]
pub struct Player {
    pub name: String,
    pub score: f64,
    pub games: u32,
}

#[derive(Debug, PyFormat)]
enum Level {
    Low = 1,
    High = 2,
}

fn score(rng: &mut Rng) -> f64 {
    rng.f64() * 100_000.0
}

fn number(rng: &mut Rng) -> i64 {
    let digits = rng.u32(1..=14);
    rng.i64(10i64.pow(digits - 1)..10i64.pow(digits))
}

pub fn player(rng: &mut Rng) -> Player {
    Player { name: word(rng, LATIN, 3..=12), score: score(rng), games: rng.u32(..1000) }
}

pub fn rows() -> Vec<Timed> {
    [ways_in(), specs(), types(), other_crates(), numbers()].into_iter().flatten().collect()
}

#[rustfmt::skip]
fn ways_in() -> Vec<Timed> {
    let (scores, players) = (random(COUNT, score), random(COUNT, player));
    let pairs = random(COUNT, |rng| (word(rng, LATIN, 3..=12), score(rng)));
    let maps = random(COUNT, |rng| HashMap::from([("net", score(rng)), ("tax", score(rng))]));
    let templates = random(COUNT, |rng| format!("{} {{name:<8}} {{:>10.2f}}", word(rng, LATIN, 3..=12)));
    let line = "len(f'{x[0]} scored {x[1]:.1f}%')";
    // These write into a buffer that they keep, and give its length.
    macro_rules! reusing {
        ($buffer:ty, |$out:ident, $a:ident, $b:ident| $write:expr) => {{
            let mut $out = <$buffer>::new();
            move |($a, $b): &(String, f64)| { $out.clear(); $write.unwrap(); $out.len() }
        }};
    }
    let rust = || reusing!(String, |out, a, b| write!(out, "{a} scored {b:.1}%"));
    vec![
        row(line, pairs, reusing!(UString, |out, a, b| pywrite!(out, "{a} scored {b:.1f}%"))).beside(rust()).of("`pywrite!` to a `UString`"),
        row(line, pairs, reusing!(Vec<u8>, |out, a, b| pywrite!(out, "{a} scored {b:.1f}%")))
            .beside(reusing!(Vec<u8>, |out, a, b| write!(out, "{a} scored {b:.1}%"))).of("`pywrite!` to an `io::Write`"),
        row(line, pairs, reusing!(String, |out, a, b| write!(out, "{}", ustr::pyformat_args!("{a} scored {b:.1f}%"))))
            .beside(rust()).of("`pyformat_args!`"),
        row("out = io.StringIO()\nprint(*x, file=out)\nout.tell()", pairs, reusing!(String, |out, a, b| ustr::pyprint_all!(a, b, file = out)))
            .beside(reusing!(String, |out, a, b| writeln!(out, "{a} {b:?}"))).of("`pyprint_all!`"),
        row("format(x, '>10.2f')", scores, |x| ustr::spec!(">10.2f").format(x)).beside(|x| format!("{x:>10.2}")).of("`spec!`"),
        row("format(x, '>10.2f')", scores, |x| ustr::format(x, black_box(">10.2f")).unwrap()).beside(|x| format!("{x:>10.2}")).of("`format`"),
        row("'{} scored {:.1f}%'.format(*x)", pairs, |x| pyformat!(black_box("{} scored {:.1f}%"), ..x).unwrap())
            .beside(|(a, b)| format!("{a} scored {b:.1}%")).of("spread"),
        row("'{a} scored {b:.1f}%'.format(a=x[0], b=x[1])", pairs, |x| ustr::vformat(black_box("{a} scored {b:.1f}%"), &Args::new().kwarg("a", &x.0).kwarg("b", &x.1)).unwrap())
            .beside(|(a, b)| format!("{a} scored {b:.1}%")).of("`vformat`"),
        row("'{0.name} scored {0.score:.1f}%'.format(x)", players, |x| pyformat!(black_box("{0.name} scored {0.score:.1f}%"), x).unwrap())
            .beside(|x| format!("{} scored {:.1}%", x.name, x.score)).of("at run time"),
        row("'{net:.2f} + {tax:.2f}'.format_map(x)", maps, |x| ustr::format_map(black_box("{net:.2f} + {tax:.2f}"), x).unwrap())
            .beside(|x| format!("{:.2} + {:.2}", x["net"], x["tax"])).of("a `HashMap`"),
        row("'%(net).2f + %(tax).2f' % x", maps, |x| pyformat!("%(net).2f + %(tax).2f" % x))
            .beside(|x| format!("{:.2} + {:.2}", x["net"], x["tax"])).of("a literal"),
        row("'%(net).2f + %(tax).2f' % x", maps, |x| pyformat!(black_box("%(net).2f + %(tax).2f") % x).unwrap())
            .beside(|x| format!("{:.2} + {:.2}", x["net"], x["tax"])).of("at run time"),
        row("x.format(1.5, name='a')", templates, |x| pyformat!(Template::new(x).unwrap(), 1.5, name = "a").unwrap()).of("a `Template` used once"),
        row("try: '{:d}'.format(x)\nexcept ValueError as e: x = str(e)\nx", scores, |x| pyformat!(black_box("{:d}"), x).unwrap_err().to_string()).of("an error"),
    ]
}

#[rustfmt::skip]
fn specs() -> Vec<Timed> {
    let (scores, numbers) = (random(COUNT, score), random(COUNT, number));
    let names = random(COUNT, |rng| word(rng, LATIN, 3..=12));
    let russian = random(COUNT, |rng| word(rng, RUSSIAN, 3..=12));
    let flexible = random(COUNT, |rng| UString::from(word(rng, RUSSIAN, 3..=12)));
    let small = random(COUNT, |rng| rng.f64() * 1e-6);
    let letters = random(COUNT, |rng| rng.u32(0x61..0x7b));
    let odd = random(COUNT, |rng| rng.choice([f64::NAN, f64::INFINITY, f64::NEG_INFINITY]).unwrap());
    macro_rules! rows {
        ($($what:literal $inputs:ident $python:literal $rust:literal;)*) => {vec![$(
            row(concat!("'", $python, "'.format(x)"), $inputs, |x| pyformat!($python, x)).beside(|x| format!($rust, x)).of($what),
        )*]};
    }
    let mut rows = rows! {
        "words" names "{:*^80}" "{:*^80}";
        "words" names "{:·^20}" "{:·^20}";
        "words" names "{!r:>20}" "{:>20?}";
        "words" names "{!a}" "{:?}";
        "Russian words" russian "{}" "{}";
        "Russian words" russian "{:.5}" "{:.5}";
        "Russian words" russian "{!r}" "{:?}";
        "Russian words" russian "{!a}" "{:?}";
        "integers" numbers "{:020,}" "{:020}";
        "integers" numbers "{:_x}" "{:x}";
        "integers" numbers "{:b}" "{:b}";
        "integers" numbers "{:·>20}" "{:·>20}";
        "integers" numbers "{:80}" "{:80}";
        "floats" scores "{:,}" "{:?}";
        "floats" scores "{:>24}" "{:>24?}";
        "floats" scores "{:.1%}" "{:.1}%";
        "floats" scores "{:.25f}" "{:.25}";
        "floats" scores "{:.20e}" "{:.20e}";
        "floats" scores "{:#g}" "{:.5e}";
        "floats" scores "{:015,.2f}" "{:015.2}";
        "floats" scores "{:.6_f}" "{:.6}";
        "floats near 1e-7" small "{}" "{:?}";
        "NaN and infinities" odd "{:.2f}" "{:.2}";
    };
    rows.extend([
        row("'{:c}'.format(x)", letters, |x| pyformat!("{:c}", x)).beside(|&x| format!("{}", char::from_u32(x).unwrap())).of("letters"),
        row("'<{}>'.format(x)", flexible, |x| pyformat!("<{}>", x)).of("Russian `UString`s"),
        row("'{:>16}'.format(x)", flexible, |x| pyformat!("{:>16}", x)).of("Russian `UString`s"),
        row("repr(x)", flexible, repr).of("Russian `UString`s"),
    ]);
    rows
}

#[rustfmt::skip]
fn types() -> Vec<Timed> {
    let levels = random(COUNT, |rng| rng.bool());
    let level = |&is_high: &bool| if is_high { Level::High } else { Level::Low };
    let singles = random(COUNT, |rng| rng.u16(..) as f32 / 8.0);
    let addresses = random(COUNT, |rng| rng.u32(..));
    vec![
        row("str(x)", levels, ustr::str).beside(|x| format!("{x}")).of("`bool`"),
        row("str(x)", random(COUNT, |rng| rng.lowercase()), ustr::str).beside(|x| format!("{x}")).of("`char`"),
        row("str(x)", random(COUNT, |rng| rng.u128(..)), ustr::str).beside(|x| format!("{x}")).of("`u128`"),
        row("f'{x:.2f}'", singles, |x| pyformat!("{x:.2f}")).beside(|x| format!("{x:.2}")).of("`f32`"),
        row("str(x)", random(COUNT, |rng| rng.bool().then(|| number(rng))), ustr::str).beside(|x| format!("{x:?}")).of("`Option`"),
        row("repr(x)", random(COUNT, |rng| (number(rng), word(rng, LATIN, 3..=12))), repr).beside(|x| format!("{x:?}")).of("a tuple"),
        row("repr(x)", random(COUNT, |rng| BTreeSet::from([rng.u8(..2), rng.u8(2..5), rng.u8(5..8)])), repr).beside(|x| format!("{x:?}")).of("a set"),
        row("repr(x)", random(COUNT, player), repr).beside(|x| format!("{x:?}")).of("a derived struct"),
        row("str(Level.High if x else Level.Low)", levels, move |x| ustr::str(&level(x))).beside(move |x| format!("{:?}", level(x))).of("a derived enum"),
        row("f'{x >> 24}.{x >> 16 & 255}.{x >> 8 & 255}.{x & 255}'.rjust(16)", addresses, |&x| pyformat!("{:>16}", std::net::Ipv4Addr::from(x)))
            .beside(|&x| format!("{:>16}", std::net::Ipv4Addr::from(x))).of("a `Display` type"),
        row("str(x)", random(COUNT, |rng| Duration::from_micros(rng.u64(..1 << 38))), ustr::str).beside(|x| format!("{x:?}")).of("`Duration`"),
    ]
}

#[rustfmt::skip]
fn other_crates() -> Vec<Timed> {
    let micros = |rng: &mut Rng| rng.i64(0..1 << 51);
    let chrono = random(COUNT, |rng| chrono::DateTime::from_timestamp_micros(micros(rng)).unwrap().naive_utc());
    let instant = |rng: &mut Rng| jiff::Timestamp::from_microsecond(micros(rng)).unwrap();
    let jiff = random(COUNT, |rng| jiff::tz::TimeZone::UTC.to_datetime(instant(rng)));
    let zoned = random(COUNT, |rng| jiff::ZonedDateTime::new(instant(rng), jiff::tz::TimeZone::fixed(jiff::tz::offset(2))));
    let decimals = random(COUNT, |rng| Decimal::new(number(rng), 4));
    let big = random(COUNT, |rng| BigInt::from(rng.u128(..)).pow(3));
    let complex = random(COUNT, |rng| Complex::new(score(rng), score(rng)));
    vec![
        row("str(x)", chrono, ustr::str).beside(|x| x.to_string()).of("chrono"),
        row("repr(x)", chrono, repr).beside(|x| format!("{x:?}")).of("chrono"),
        row("f'{x:%Y-%m-%d %H:%M:%S}'", chrono, |x| pyformat!("{x:%Y-%m-%d %H:%M:%S}")).beside(|x| x.format("%Y-%m-%d %H:%M:%S").to_string()).of("chrono"),
        row("str(x)", jiff, ustr::str).beside(|x| x.to_string()).of("jiff"),
        row("f'{x:%a %d %b %Y %H:%M}'", jiff, |x| pyformat!("{x:%a %d %b %Y %H:%M}")).beside(|x| x.strftime("%a %d %b %Y %H:%M").to_string()).of("jiff"),
        row("str(x)", zoned, ustr::str).beside(|x| x.to_string()).of("jiff with an offset"),
        row("f'{x:%FT%T.%f%z}'", zoned, |x| pyformat!("{x:%FT%T.%f%z}")).beside(|x| x.strftime("%FT%T.%6f%z").to_string()).of("jiff with an offset"),
        row("str(x)", decimals, ustr::str).beside(|x| x.to_string()).of("`Decimal`"),
        row("f'{x:>16,.2f}'", decimals, |x| pyformat!("{x:>16,.2f}")).beside(|x| format!("{:>16.2}", x.round_dp(2))).of("`Decimal`"),
        row("str(x)", big, ustr::str).beside(|x| x.to_string()).of("`BigInt` of 115 digits"),
        row("f'{x:,}'", big, |x| pyformat!("{x:,}")).beside(|x| x.to_string()).of("`BigInt` of 115 digits"),
        row("f'{x:x}'", big, |x| pyformat!("{x:x}")).beside(|x| format!("{x:x}")).of("`BigInt` of 115 digits"),
        row("str(x)", complex, ustr::str).beside(|x| x.to_string()).of("`Complex`"),
        row("f'{x:.2f}'", complex, |x| pyformat!("{x:.2f}")).beside(|x| format!("{x:.2}")).of("`Complex`"),
    ]
}

#[rustfmt::skip]
fn numbers() -> Vec<Timed> {
    let scores = random(COUNT, score);
    let digits = random(COUNT, |rng| number(rng).to_string());
    let lines = random(COUNT, |rng| format!(" {}\n", number(rng)));
    let hex = random(COUNT, |rng| format!("{:x}", number(rng)));
    let floats = random(COUNT, |rng| format!("{:.3}", score(rng)));
    let pairs = random(COUNT, |rng| (number(rng), rng.i64(1..1000)));
    vec![
        row("round(x)", scores, |&x| ustr::round(x)).beside(|x| x.round_ties_even() as i64).of("floats"),
        row("round(x, 2)", scores, |&x| ustr::round_to(x, 2)).beside(|x| (x * 100.0).round_ties_even() / 100.0).of("floats"),
        row("round(x, -2)", random(COUNT, number), |&x| ustr::round_to(x, -2)).of("integers"),
        row("divmod(x[0], x[1])", pairs, |&(a, b)| ustr::divmod(a, b)).beside(|&(a, b)| (a.div_euclid(b), a.rem_euclid(b))).of("integers"),
        row("int(x)", digits, |x| ustr::int(x).unwrap()).beside(|x| x.parse::<i64>().unwrap()).of("digits"),
        row("int(x)", lines, |x| ustr::int(x).unwrap()).beside(|x| x.trim().parse::<i64>().unwrap()).of("a line"),
        row("int(x, 16)", hex, |x| ustr::int_with_base::<i64>(x, 16).unwrap()).beside(|x| i64::from_str_radix(x, 16).unwrap()).of("digits"),
        row("float(x)", floats, |x| ustr::float(x).unwrap()).beside(|x| x.parse::<f64>().unwrap()).of("digits"),
    ]
}
