//! Digits, eight at a time in a `u64` with the first in the lowest byte.
//!
//! Their count is known before any is stored, so padding can go first and no
//! text is moved or read back.

use ustr_syntax::spec::Options;

use crate::format::output::Window;

const ZEROS: u64 = u64::from_ne_bytes([b'0'; 8]);

pub(super) const POWERS_OF_TEN: &[u64; 20] = &{
    let mut powers = [1; 20];
    let mut n = 1;
    while n < 20 {
        powers[n] = powers[n - 1] * 10;
        n += 1;
    }
    powers
};

/// Splits two numbers below 10,000 into four digit values each. Every step works on all lanes.
#[inline(always)]
fn split_halves(first: u64, second: u64) -> u64 {
    let fours = first | second << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let twos = (fours << 16) - hundreds * ((100 << 16) - 1);
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    (twos << 8) - tens * ((10 << 8) - 1)
}

/// The number of decimal digits.
#[inline(always)]
pub(super) fn count_digits(number: u64) -> usize {
    count_digits_by(number, (number | 1).bit_width())
}

/// The same for a number from half of `2^bits` up to all of it, or for zero if there are no bits.
/// Where the bits are known before the number is, most of the work need not wait.
#[inline(always)]
pub(super) fn count_digits_by(number: u64, bits: u32) -> usize {
    let at_most = (bits as usize * 1233) >> 12;
    at_most + usize::from(number | 1 >= POWERS_OF_TEN[at_most])
}

/// How decimal digits are written.
pub(super) trait Style: Copy {
    /// One word holds the numbers below this.
    const BASE: u64;
    /// The largest number that three words hold.
    const MAX: u64 = Self::BASE.saturating_pow(3) - 1;

    fn of(options: Options) -> Self;

    /// A number below the base as a full word, with leading zeros.
    fn word(self, number: u64) -> u64;

    /// The length of the text of so many digits.
    fn len(self, digits: usize) -> usize;

    /// Writes the last `len` characters, from 1 to 24, of a number that has no more.
    #[inline(always)]
    fn put(self, window: &mut Window<'_>, mut number: u64, mut len: usize) {
        let mut put_word =
            |number, len: usize| window.put(self.word(number) >> (len.wrapping_neg() % 8 * 8), len);
        if len > 8 {
            let mut high = number / Self::BASE;
            if len > 16 {
                put_word(high / Self::BASE, len - 16);
                (high, len) = (high % Self::BASE, 16);
            }
            put_word(high, len - 8);
            (number, len) = (number % Self::BASE, 8);
        }
        put_word(number, len);
    }
}

/// `12345678`
#[derive(Clone, Copy)]
pub(super) struct Plain;

impl Style for Plain {
    const BASE: u64 = 100_000_000;
    const MAX: u64 = u64::MAX;

    #[inline(always)]
    fn of(_: Options) -> Self {
        Plain
    }

    #[inline(always)]
    fn word(self, number: u64) -> u64 {
        let number = number as u32;
        split_halves((number / 10_000).into(), (number % 10_000).into()) | ZEROS
    }

    #[inline(always)]
    fn len(self, digits: usize) -> usize {
        digits
    }
}

/// `,123,456`: each half has three digits, and the separator replaces its leading zero.
#[derive(Clone, Copy)]
pub(super) struct Grouped(u64);

impl Style for Grouped {
    const BASE: u64 = 1_000_000;

    #[inline(always)]
    fn of(options: Options) -> Self {
        let half = u32::from_le_bytes([options.separator().unwrap_or(0), b'0', b'0', b'0']);
        Grouped(u64::from(half) * 0x1_0000_0001)
    }

    #[inline(always)]
    fn word(self, number: u64) -> u64 {
        let number = number as u32;
        split_halves((number / 1000).into(), (number % 1000).into()) | self.0
    }

    #[inline(always)]
    fn len(self, digits: usize) -> usize {
        digits + (((digits - 1) * 11) >> 5)
    }
}

/// Writes a number as `count` digits, where the count is the spec's and so easy to predict.
#[inline(always)]
pub(super) fn put_exactly(window: &mut Window<'_>, number: u64, count: usize) {
    if count > 2 {
        return Plain.put(window, number, count);
    }
    let tens = (number * 103) >> 10;
    window.put((((number << 8) - tens * ((10 << 8) - 1)) | 0x3030) >> (16 - 8 * count), count);
}

/// The last eight digits of a number in base 2, 8 or 16, which have `BITS` bits each.
#[inline(always)]
fn radix_word<const BITS: u32>(number: u64, upper: bool) -> u64 {
    // Halve the lanes three times, until each digit has a byte.
    let mut lanes = number & (u64::MAX >> (64 - 8 * BITS));
    lanes = (lanes | lanes << (32 - 4 * BITS)) & (((1 << (4 * BITS)) - 1) * 0x1_0000_0001);
    lanes = (lanes | lanes << (16 - 2 * BITS)) & (((1 << (2 * BITS)) - 1) * 0x1_0001_0001_0001);
    lanes = (lanes | lanes << (8 - BITS)) & (((1 << BITS) - 1) * 0x0101_0101_0101_0101);
    let letters = (lanes + 0x0606_0606_0606_0606) >> 4 & 0x0101_0101_0101_0101;
    let gap = if upper { b'A' - b'9' - 1 } else { b'a' - b'9' - 1 };
    (lanes + ZEROS + if BITS == 4 { letters * u64::from(gap) } else { 0 }).swap_bytes()
}

/// Writes the last `count` digits of a number in base 2, 8 or 16.
#[inline(always)]
pub(super) fn put_radix<const BITS: u32>(
    window: &mut Window<'_>,
    number: u64,
    count: usize,
    upper: bool,
) {
    let word = |index: usize| radix_word::<BITS>(number >> (index as u32 * 8 * BITS), upper);
    let (full_words, skipped) = ((count - 1) / 8, count.wrapping_neg() % 8);
    window.put(word(full_words) >> (8 * skipped), 8 - skipped);
    for index in (0..full_words).rev() {
        window.put(word(index), 8);
    }
}

/// Writes the last `count` hexadecimal digits of a number, with `_` between groups of four.
#[inline(always)]
pub(super) fn put_hex_groups(window: &mut Window<'_>, number: u64, count: usize, upper: bool) {
    let [high, low] = [number >> 32, number].map(|half| radix_word::<4>(half, upper));
    // A group that is not wanted is stored too, and counts for nothing.
    for (group, after) in [(high, 12), (high >> 32, 8), (low, 4), (low >> 32, 0)] {
        let digits = count.saturating_sub(after).min(4);
        let text = (group & 0xffff_ffff | u64::from(b'_') << 32) >> (32 - 8 * digits);
        window.put(text, digits + usize::from(digits > 0 && after > 0));
    }
}
