//! The fewest digits that read back as the same float, from `zmij`.

use ustr_syntax::spec::Options;
use ustr_syntax::step::{self, Lead, Step};

use super::{Decimal, Notation, not_finite, sign, with_layout};
use crate::format::output::Formatter;
use crate::format::write::pad::{Word, short_number};

pub(super) trait Float: zmij::Float + Into<f64> + Copy {
    fn magnitude(self) -> Self;

    /// Whether `zmij` writes this magnitude just as Python does. Both have a
    /// range that they print with no exponent, and Python pads one to two digits.
    fn prints_as_python(self) -> bool;
}

macro_rules! floats {
    ($($float:ty: $zmij_positional_end:expr;)*) => {$(
        impl Float for $float {
            #[inline(always)]
            fn magnitude(self) -> Self {
                self.abs()
            }

            #[inline(always)]
            fn prints_as_python(self) -> bool {
                (1e-4..$zmij_positional_end).contains(&self)
                    | (1e16..<$float>::INFINITY).contains(&self)
                    | (self < 1e-9)
            }
        }
    )*};
}
floats! {
    f64: 1e16;
    f32: 1e13;
}

#[inline(always)]
pub(super) fn plain<F: Float>(f: &mut Formatter, lead: &Lead, value: F) {
    if !value.magnitude().prints_as_python() {
        return respelled(f, lead, value);
    }
    let mut buffer = zmij::Buffer::new();
    let text = buffer.format_finite(value);
    f.short_field(lead, |window| window.put_str(text));
}

/// Most such values lack only the zero before an exponent of one digit.
#[inline(never)]
fn respelled<F: Float>(f: &mut Formatter, lead: &Lead, value: F) {
    let mut buffer = zmij::Buffer::new();
    let text = buffer.format(value);
    let [.., b'e', b'-', digit] = *text.as_bytes() else {
        f.push_lead(lead);
        return rewrite(f, Options::EMPTY, value.into(), text);
    };
    f.short_field(lead, |window| {
        window.put_str(&text[..text.len() - 1]);
        Word::new([b'0', digit]).put(window);
    });
}

#[inline(never)]
pub(super) fn write<F: Float>(f: &mut Formatter, step: &Step, value: F) {
    let (lead, options) = step::split(step);
    if options.alternate() || !value.magnitude().prints_as_python() {
        return slowly(f, step, value);
    }
    if !options.is_short() || options.separator().is_some() {
        return with_layout(f, step, |f, bare| write(f, bare, value));
    }
    let sign = sign(options, value.into().is_sign_negative(), value.into() == 0.0);
    let mut buffer = zmij::Buffer::new();
    let text = buffer.format_finite(value.magnitude());
    f.short_field(lead, |window| {
        short_number(window, options, sign, text.len(), |window| window.put_str(text));
    });
}

#[inline(never)]
pub(super) fn slowly<F: Float>(f: &mut Formatter, step: &Step, value: F) {
    with_layout(f, step, |f, bare| {
        rewrite(f, step::split(bare).1, value.into(), zmij::Buffer::new().format(value));
    });
}

/// Writes a value by a spec that has no layout, given the text that `zmij` has for it.
fn rewrite(f: &mut Formatter, options: Options, value: f64, text: &str) {
    if !value.is_finite() {
        return not_finite(f, options, value);
    }
    let (magnitude, storage) = (text.trim_start_matches('-'), &mut [0; 32]);
    read(value.is_sign_negative(), magnitude, storage).write(f, options, Notation::Shortest);
}

/// Reads `12.5`, `0.001` or `1.25e+30`.
fn read<'a>(negative: bool, text: &str, storage: &'a mut [u8; 32]) -> Decimal<'a> {
    let (mut len, mut point, mut in_fraction) = (0, 0, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'.' => in_fraction = true,
            b'e' => {
                point += text[at + 1..].parse::<i32>().expect("an exponent follows");
                break;
            }
            b'0' if len == 0 => point -= i32::from(in_fraction),
            digit => {
                storage[len] = digit;
                len += 1;
                point += i32::from(!in_fraction);
            }
        }
    }
    Decimal::new(negative, &storage[..len], point)
}
