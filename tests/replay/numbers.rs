//! Calls of `round`, `int`, `float` and `divmod`.

use std::fmt::Debug;
use std::str::FromStr;

use num_bigint::BigInt;
use serde_json::Value as Json;
use ustr::{Integer, Number, PyFormat, UString, pyformat, repr};

use crate::values::text;

/// The result as text, or `None` for another operation.
pub fn run(op: &str, case: &Json) -> Option<ustr::Result<UString>> {
    let (type_name, operands) = (case["type"].as_str()?, &case["operands"]);
    macro_rules! by_type {
        ($($int:ident)*) => {
            match (op, type_name) {
                ("round", _) => ustr::try_round(parse::<f64>(&operands[0])).map(|n| repr(&n)),
                ("float", _) => with_text(&operands[0], |text| ustr::float(text)).map(|x| repr(&x)),
                ("int", _) if operands[1].is_null() => {
                    with_text(&operands[0], |text| ustr::int(text)).map(|n| pyformat!("{n:#x}"))
                }
                ("int", "big") => int::<BigInt>(operands),
                $(("int", stringify!($int)) => int::<$int>(operands),)*
                $(("round_to" | "divmod", stringify!($int)) => compute::<$int, $int>(op, operands),)*
                ("round_to" | "divmod", "f32") => compute::<f32, f64>(op, operands),
                ("round_to" | "divmod", "f64") => compute::<f64, f64>(op, operands),
                _ => return None,
            }
        };
    }
    Some(by_type!(i8 i16 i32 i64 i128 u8 u16 u32 u64 u128))
}

fn parse<T: FromStr<Err: Debug>>(json: &Json) -> T {
    json.as_str().unwrap().parse().unwrap()
}

/// Calls `read` with a flexible string, and checks that UTF-8 gives the same.
fn with_text<T: Debug>(json: &Json, read: impl Fn(&dyn ustr::StrLike) -> T) -> T {
    let result = read(&text(json));
    if let Some(utf8) = json.as_str() {
        assert_eq!(format!("{:?}", read(&utf8)), format!("{result:?}"));
    }
    result
}

fn int<T>(operands: &Json) -> ustr::Result<UString>
where
    T: Integer + Debug + PyFormat<Kind = ustr::kind::Int>,
{
    let value: T = with_text(&operands[0], |text| ustr::int_with_base(text, parse(&operands[1])))?;
    Ok(pyformat!("{value:#x}"))
}

/// Computes in `T`, and prints the result as the `Shown` that it equals.
fn compute<T, Shown>(op: &str, operands: &Json) -> ustr::Result<UString>
where
    T: Number + FromStr<Err: Debug>,
    Shown: From<T> + PyFormat,
{
    let x: T = parse(&operands[0]);
    if op == "round_to" {
        return Ok(repr(&Shown::from(ustr::try_round_to(x, parse(&operands[1]))?)));
    }
    let (quotient, remainder) = ustr::try_divmod(x, parse(&operands[1]))?;
    Ok(repr(&(Shown::from(quotient), Shown::from(remainder))))
}
