//! The text of a float with no sign, from the exact digits of `core::fmt`.

use std::fmt::LowerExp;
use std::str::FromStr;

/// The digits and the exponent of `d.ddde-5`.
fn split(scientific: &str) -> (String, i32) {
    let (digits, exponent) = scientific.split_once('e').unwrap();
    (digits.replace('.', ""), exponent.parse().unwrap())
}

/// Rust finds how many digits read back. Among so many Python takes the nearest, and a tie goes to even.
pub fn shortest<F: LowerExp + FromStr + PartialEq>(value: F) -> (String, i32) {
    let rusts = split(&format!("{value:e}"));
    let nearest = format!("{value:.*e}", rusts.0.len() - 1);
    if nearest.parse().ok() == Some(value) { split(&nearest) } else { rusts }
}

fn point(whole: &str, fraction: &str, alternate: bool) -> String {
    if fraction.is_empty() && !alternate { whole.into() } else { format!("{whole}.{fraction}") }
}

fn scientific(digits: &str, exponent: i32, alternate: bool) -> String {
    format!("{}e{exponent:+03}", point(&digits[..1], &digits[1..], alternate))
}

/// `code` is `e`, `f` or `g`, or NUL for none.
pub fn unsigned(value: f64, code: char, precision: Option<usize>, alternate: bool) -> String {
    if !value.is_finite() {
        return if value.is_nan() { "nan" } else { "inf" }.into();
    }
    let (value, places) = (value.abs(), precision.unwrap_or(6));
    let ((mut digits, exponent), limit) = match (code, precision) {
        ('f', _) if places == 0 && alternate => return format!("{value:.0}."),
        ('f', _) => return format!("{value:.places$}"),
        ('e', _) => {
            let (digits, exponent) = split(&format!("{value:.places$e}"));
            return scientific(&digits, exponent, alternate);
        }
        ('\0', None) => (shortest(value), 16),
        _ => {
            let count = places.max(1);
            (split(&format!("{value:.*e}", count - 1)), count as i32 - i32::from(code == '\0'))
        }
    };
    if !alternate {
        digits.truncate(digits.trim_end_matches('0').len().max(1));
    }
    if exponent < -4 || exponent >= limit {
        return scientific(&digits, exponent, alternate);
    }
    let whole = exponent.max(0) as usize + 1;
    let digits = "0".repeat(-exponent.min(0) as usize) + &digits;
    let digits = format!("{digits:0<whole$}");
    let (whole, fraction) = digits.split_at(whole);
    point(whole, if code == '\0' && fraction.is_empty() { "0" } else { fraction }, alternate)
}
