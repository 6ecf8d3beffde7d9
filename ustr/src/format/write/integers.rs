//! Runs of integers in a list, whose digits are made side by side in vector lanes.

use ustr_syntax::step::{self, Lead};

use super::int::plain_signed;
use crate::format::output::Formatter;

pub(crate) const COMMA: Lead = step::lead(", ").unwrap();

const ZEROS: u128 = u128::from_ne_bytes([b'0'; 16]);

/// How many numbers [`items`] takes.
pub(crate) const BATCH: usize = 16;

/// Writes a comma and a space before each number.
///
/// The largest one picks the code for all, so that a list of mixed lengths does not mispredict.
#[inline(never)]
pub(crate) fn items(f: &mut Formatter, numbers: &[i64; BATCH]) {
    // The OR is at least the largest, and costs less.
    match numbers.iter().fold(0, |bits, number| bits | number.unsigned_abs()) {
        ..10_000 => in_groups::<1>(f, numbers),
        10_000..100_000_000 => in_groups::<2>(f, numbers),
        100_000_000..10_000_000_000_000_000 => in_groups::<4>(f, numbers),
        _ => numbers.iter().for_each(|&number| plain_signed(f, &COMMA, number)),
    }
}

/// Writes numbers that have at most `GROUPS` groups of four digits.
#[inline(always)]
fn in_groups<const GROUPS: usize>(f: &mut Formatter, numbers: &[i64; BATCH]) {
    let mut groups = [[0; GROUPS]; BATCH];
    for (groups, number) in groups.iter_mut().zip(numbers) {
        let number = number.unsigned_abs();
        let halves = |word: u64| [word as u32 / 10_000, word as u32 % 10_000];
        let all = match GROUPS {
            1 => [[0, 0], [0, number as u32]],
            2 => [[0, 0], halves(number)],
            _ => [halves(number / 100_000_000), halves(number % 100_000_000)],
        };
        for (group, &value) in groups.iter_mut().zip(&all.as_flattened()[4 - GROUPS..]) {
            *group = value as u16;
        }
    }
    let mut digits = [[0u16; 2]; 4 * BATCH];
    for (digits, &group) in digits.iter_mut().zip(groups.as_flattened()) {
        *digits = [group / 100, group % 100];
    }
    // The spare room is for loads that reach past the last number.
    let mut text = [[0u8; 2]; 8 * BATCH + 8];
    for (text, &pair) in text.iter_mut().zip(&digits.as_flattened()[..2 * GROUPS * BATCH]) {
        *text = ((pair / 10) | ((pair % 10) << 8) | 0x3030).to_le_bytes();
    }

    for (index, numbers) in numbers.as_chunks::<4>().0.iter().enumerate() {
        f.push_words(|window| {
            for (offset, &number) in numbers.iter().enumerate() {
                let text = &text.as_flattened()[(4 * index + offset) * 4 * GROUPS..][..32];
                let block_at = |at: usize| text[at..][..16].try_into().expect("it has 16 bytes");
                // The last digit stays, even if it is a zero.
                let values = (u128::from_le_bytes(block_at(0)) ^ ZEROS) | 1 << (32 * GROUPS - 8);
                let zeros = values.trailing_zeros() as usize / 8 % (4 * GROUPS);
                window.put(u64::from_le_bytes(*b", -     "), 2 + usize::from(number < 0));
                window.put_block(block_at(zeros), 4 * GROUPS - zeros);
            }
        });
    }
}
