use ustr_syntax::spec::Options;

use super::{MIN_POSITIONAL, Notation, sign, suffix};
use crate::format::output::Formatter;
use crate::format::write::bare;

/// `repr` prints an exponent from 10^16 on.
pub(super) const MAX_SHORTEST_WHOLE_DIGITS: usize = 16;

/// A finite number that is already rounded: `0.digits` times ten to the `point`.
pub(super) struct Decimal<'a> {
    negative: bool,
    /// No zero at either end, and so empty for zero.
    digits: &'a str,
    point: i32,
}

impl<'a> Decimal<'a> {
    /// Takes ASCII digits that do not start with a zero.
    pub(super) fn new(negative: bool, digits: &'a [u8], point: i32) -> Self {
        let digits = str::from_utf8(digits).expect("digits are ASCII").trim_end_matches('0');
        Decimal { negative, digits, point: if digits.is_empty() { 1 } else { point } }
    }

    /// Writes it with no padding or grouping.
    pub(super) fn write(&self, f: &mut Formatter, options: Options, notation: Notation) {
        let (scientific, places) = match notation {
            Notation::Fixed(places) => (false, places),
            Notation::Scientific(places) => (true, places),
            Notation::Shortest => self.choose(MAX_SHORTEST_WHOLE_DIGITS, self.digits.len(), true),
            Notation::General { digits, keep_point } => {
                let shown = if options.alternate() { digits } else { self.digits.len() };
                self.choose(digits - usize::from(keep_point), shown, keep_point)
            }
        };
        let point = if scientific { 1 } else { self.point };
        f.push_words(|window| sign(options, self.negative, self.digits.is_empty()).put(window));
        bare::positional(f, options, self.digits, point, places);
        f.push_words(|window| suffix(options, scientific.then_some(self.point - 1)).put(window));
    }

    /// The nearest float, which may be infinite.
    pub(super) fn to_float(&self) -> f64 {
        let sign = if self.negative { "-" } else { "" };
        let text = alloc::format!("{sign}0.{}e{}", self.digits, self.point);
        text.parse().expect("the text is a float literal")
    }

    /// Whether to print an exponent, and how many places show `shown` significant digits.
    fn choose(&self, max_whole_digits: usize, shown: usize, keep_point: bool) -> (bool, usize) {
        let point = i64::from(self.point);
        if point <= MIN_POSITIONAL.into() || point > max_whole_digits as i64 {
            return (true, shown.saturating_sub(1));
        }
        (false, (shown as i64 - point).max(keep_point.into()) as usize)
    }
}
