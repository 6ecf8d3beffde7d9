//! Numbers in templates. Python takes the decimal digits of any script.

mod zeros;

/// The value of a decimal digit of any script, as `unicodedata.decimal` gives it.
///
/// ```
/// assert_eq!(ustr_syntax::decimal_value('٦'), Some(6));
/// assert_eq!(ustr_syntax::decimal_value('²'), None);
/// ```
pub fn decimal_value(c: char) -> Option<u8> {
    let c = u32::from(c);
    let zero = *zeros::ZEROS[..zeros::ZEROS.partition_point(|&zero| zero <= c)].last()?;
    (c - zero < 10).then_some((c - zero) as u8)
}

/// Whether a byte may be the first of a digit.
#[inline(always)]
pub(crate) fn may_start_number(byte: u8) -> bool {
    byte.is_ascii_digit() || !byte.is_ascii()
}

/// The value of the digits from `start` on, and where they end.
///
/// Gives `None` if it does not fit the `Py_ssize_t` of a 64-bit CPython.
#[inline(always)]
pub(crate) fn read_number(text: &str, start: usize) -> Option<(u64, usize)> {
    let (mut number, mut at) = (0, start);
    while let Some(&byte) = text.as_bytes().get(at).filter(|&&byte| may_start_number(byte)) {
        if !byte.is_ascii() || number > u32::MAX.into() {
            return read_any_number(text, start);
        }
        (number, at) = (number * 10 + u64::from(byte - b'0'), at + 1);
    }
    Some((number, at))
}

#[cold]
fn read_any_number(text: &str, start: usize) -> Option<(u64, usize)> {
    let mut digits = text[start..].chars().map_while(|c| Some((decimal_value(c)?, c.len_utf8())));
    let (number, end) = digits.try_fold((0i64, start), |(number, at), (digit, len)| {
        Some((number.checked_mul(10)?.checked_add(digit.into())?, at + len))
    })?;
    Some((number as u64, end))
}
