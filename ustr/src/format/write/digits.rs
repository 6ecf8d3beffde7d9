//! Digits, eight at a time in a `u64` with the first in the lowest byte.
//!
//! They are known with their count before anything is stored, so padding can go
//! first and no text is moved or read back.

use super::pad::Word;
use crate::format::output::Window;

const ZEROS: u64 = u64::from_ne_bytes([b'0'; 8]);

pub(super) static POWERS_OF_TEN: [u64; 20] = {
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
    let hundreds = (fours * 10_486 >> 20) & 0x0000_007f_0000_007f;
    let twos = (fours << 16) - hundreds * ((100 << 16) - 1);
    let tens = (twos * 103 >> 10) & 0x000f_000f_000f_000f;
    (twos << 8) - tens * ((10 << 8) - 1)
}

/// The eight digits of a number below 10^8.
#[inline(always)]
pub(super) fn eight_digits(number: u64) -> u64 {
    Plain.values(number) | ZEROS
}

/// How a number is cut into words.
pub(super) trait Style: Copy {
    /// One word holds the numbers below this.
    const BASE: u64;
    /// A word of digit values, with zero wherever a separator goes.
    fn values(self, number: u64) -> u64;
    /// What turns those values into text.
    fn text_bits(self) -> u64;
}

/// `12345678`
#[derive(Clone, Copy)]
pub(super) struct Plain;

impl Style for Plain {
    const BASE: u64 = 100_000_000;

    #[inline(always)]
    fn values(self, number: u64) -> u64 {
        let number = number as u32;
        split_halves((number / 10_000).into(), (number % 10_000).into())
    }

    #[inline(always)]
    fn text_bits(self) -> u64 {
        ZEROS
    }
}

/// `,123,456`: each half has three digits, and the separator replaces its leading zero.
#[derive(Clone, Copy)]
pub(super) struct Grouped(pub(super) u8);

impl Style for Grouped {
    const BASE: u64 = 1_000_000;

    #[inline(always)]
    fn values(self, number: u64) -> u64 {
        let number = number as u32;
        split_halves((number / 1000).into(), (number % 1000).into())
    }

    #[inline(always)]
    fn text_bits(self) -> u64 {
        let half = u64::from(u32::from_le_bytes([self.0, b'0', b'0', b'0']));
        half | half << 32
    }
}

/// A word that may be partial, then up to two full ones.
#[derive(Clone, Copy)]
pub(super) struct Digits {
    head: Word,
    tail: [u64; 2],
    tail_len: usize,
}

impl Digits {
    /// The largest number that [`Digits::of`] takes in the [`Grouped`] style.
    pub(super) const MAX_GROUPED: u64 = Grouped::BASE.pow(3) - 1;

    /// A number with no leading zeros.
    #[inline(always)]
    pub(super) fn of<S: Style>(number: u64, style: S) -> Self {
        let words = if number < S::BASE {
            1
        } else if number < S::BASE.pow(2) {
            2
        } else {
            3
        };
        Digits::build(number, words, style, |values| (values | 1 << 56).trailing_zeros() / 8)
    }

    /// A number as exactly `count` digits, from 1 to 24.
    #[inline(always)]
    pub(super) fn exactly(number: u64, count: usize) -> Self {
        if count <= 2 {
            let tens = number * 103 >> 10;
            let bytes = ((number << 8) - tens * ((10 << 8) - 1) | ZEROS) >> (16 - 8 * count);
            return Digits { head: Word { bytes, len: count }, tail: [0; 2], tail_len: 0 };
        }
        let words = if count <= 8 {
            1
        } else if count <= 16 {
            2
        } else {
            3
        };
        Digits::build(number, words, Plain, |_| count.wrapping_neg() as u32 % 8)
    }

    #[inline(always)]
    fn build<S: Style>(number: u64, words: u8, style: S, skip: impl FnOnce(u64) -> u32) -> Self {
        let (base, full) = (S::BASE, |part| style.values(part) | style.text_bits());
        let (head, tail, tail_len) = match words {
            1 => (number, [0; 2], 0),
            2 => (number / base, [full(number % base), 0], 8),
            _ => (number / base / base, [full(number / base % base), full(number % base)], 16),
        };
        let values = style.values(head);
        let skipped = skip(values);
        let bytes = (values | style.text_bits()) >> (8 * skipped);
        Digits { head: Word { bytes, len: 8 - skipped as usize }, tail, tail_len }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.head.len + self.tail_len
    }

    #[inline(always)]
    pub(super) fn put(&self, window: &mut Window<'_>) {
        self.head.put(window);
        if self.tail_len > 0 {
            window.put(self.tail[0], 8);
            if self.tail_len > 8 {
                window.put(self.tail[1], 8);
            }
        }
    }
}

/// Writes the last `count` digits of a number in base 2, 8 or 16, which have `BITS` bits each.
#[inline(always)]
pub(super) fn put_radix<const BITS: u32>(
    window: &mut Window<'_>,
    number: u64,
    count: usize,
    upper: bool,
) {
    let word = |index: usize| {
        // Halve the lanes three times, until each digit has a byte.
        let mut lanes = number >> (index as u32 * 8 * BITS);
        lanes &= u64::MAX >> (64 - 8 * BITS);
        lanes = (lanes | lanes << (32 - 4 * BITS)) & ((1 << (4 * BITS)) - 1) * 0x1_0000_0001;
        lanes = (lanes | lanes << (16 - 2 * BITS)) & ((1 << (2 * BITS)) - 1) * 0x1_0001_0001_0001;
        lanes = (lanes | lanes << (8 - BITS)) & ((1 << BITS) - 1) * 0x0101_0101_0101_0101;
        let letters = (lanes + 0x0606_0606_0606_0606) >> 4 & 0x0101_0101_0101_0101;
        let gap = if upper { b'A' - b'9' - 1 } else { b'a' - b'9' - 1 };
        (lanes + ZEROS + if BITS == 4 { letters * u64::from(gap) } else { 0 }).swap_bytes()
    };
    let (full_words, skipped) = ((count - 1) / 8, count.wrapping_neg() % 8);
    window.put(word(full_words) >> (8 * skipped), 8 - skipped);
    for index in (0..full_words).rev() {
        window.put(word(index), 8);
    }
}
