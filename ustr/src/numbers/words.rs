//! Plain ASCII digits, read eight at a time.

use crate::kernels::padded;

const ONES: u64 = u64::from_le_bytes([1; 8]);

/// Whether there is a minus sign, and what follows any sign.
#[inline(always)]
pub(super) fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'+' | b'-'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

/// The value of one or more digits in a radix from 2 to 16, if it fits.
#[inline(always)]
pub(super) fn value_of(digits: &[u8], radix: u64) -> Option<u64> {
    if let 1..4 = digits.len() {
        let next = |value, &byte| {
            Some(value * radix + u64::from(char::from(byte).to_digit(radix as u32)?))
        };
        return digits.iter().try_fold(0, next);
    }
    let (head, words) = digits.split_at(digits.len().checked_sub(1)? % 8 + 1);
    let first = padded(&digits[..digits.len().min(8)])[0];
    // Zeros take the place of what the shift leaves out.
    let zeros = ONES * u64::from(b'0');
    let mut value = word_value((first ^ zeros) << (64 - 8 * head.len()) ^ zeros, radix)?;
    for &word in words.as_chunks().0 {
        let low = word_value(u64::from_le_bytes(word), radix)?;
        value = value.checked_mul(radix.pow(8))?.checked_add(low)?;
    }
    Some(value)
}

/// The value of eight digits, the first in the lowest byte.
#[inline(always)]
fn word_value(word: u64, radix: u64) -> Option<u64> {
    // The top bit of each ASCII byte says whether it is in the range.
    let within = |word: u64, first: u8, count: u64| {
        let from = |least: u64| word.wrapping_add(ONES * (0x80 - least));
        from(first.into()) & !from(u64::from(first) + count)
    };
    let letters = if radix > 10 { within(word | (ONES * 0x20), b'a', radix - 10) } else { 0 };
    if (!(within(word, b'0', radix.min(10)) | letters) | word) & (ONES * 0x80) != 0 {
        return None;
    }
    let digits = (word & (ONES * 0xf)) + (letters >> 7 & ONES) * 9;
    let join = |parts: u64, bits: u32| parts.wrapping_mul(radix.pow(bits / 8) << bits | 1) >> bits;
    let pairs = join(digits, 8) & 0x00ff_00ff_00ff_00ff;
    Some(join(join(pairs, 16) & 0x0000_ffff_0000_ffff, 32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_byte_at_any_place_reads_as_in_rust() {
        let mut rng = fastrand::Rng::with_seed(8);
        for (radix, len) in
            [2, 8, 10, 11, 16].into_iter().flat_map(|radix| (0..=21).map(move |len| (radix, len)))
        {
            for step in 0..=len * 256 {
                let mut digits = [0; 21].map(|_| rng.digit(radix) as u8);
                if step < len * 256 {
                    digits[step / 256] = step as u8;
                }
                let text =
                    str::from_utf8(&digits[..len]).ok().filter(|text| !text.starts_with('+'));
                let expected = text.and_then(|text| u64::from_str_radix(text, radix).ok());
                assert_eq!(value_of(&digits[..len], radix.into()), expected, "{text:?} {radix}");
            }
        }
    }
}
