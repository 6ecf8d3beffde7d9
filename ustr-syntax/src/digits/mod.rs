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

/// A number does not fit the `Py_ssize_t` of a 64-bit CPython.
pub(crate) struct Overflow;

/// Reads the digits at `text[*at..]`, if there are any, and moves `at` past them.
#[inline]
pub(crate) fn read_number(text: &str, at: &mut usize) -> Result<Option<u64>, Overflow> {
    let start = *at;
    let mut number = 0i64;
    while let Some(&byte) = text.as_bytes().get(*at) {
        let (digit, len) = match byte {
            b'0'..=b'9' => (byte - b'0', 1),
            0x80.. => match non_ascii_digit(text, *at) {
                Some(found) => found,
                None => break,
            },
            _ => break,
        };
        number =
            number.checked_mul(10).and_then(|n| n.checked_add(digit.into())).ok_or(Overflow)?;
        *at += len;
    }
    Ok((*at > start).then_some(number as u64))
}

#[cold]
fn non_ascii_digit(text: &str, at: usize) -> Option<(u8, usize)> {
    let c = text.get(at..)?.chars().next()?;
    Some((decimal_value(c)?, c.len_utf8()))
}
