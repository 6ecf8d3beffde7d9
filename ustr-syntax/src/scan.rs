/// The offset of the first of two bytes from `start` on, or the length.
///
/// Most runs of text end before a call of `memchr` would pay, so the first few words are tested here.
#[inline(always)]
pub(crate) fn find(bytes: &[u8], start: usize, [a, b]: [u8; 2]) -> usize {
    const ONES: u64 = u64::from_ne_bytes([1; 8]);
    let mut at = start;
    while let Some(word) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        let equal_bytes = |byte: u8| {
            let difference = u64::from_le_bytes(*word) ^ (ONES * u64::from(byte));
            difference.wrapping_sub(ONES) & !difference & (ONES << 7)
        };
        if let found @ 1.. = equal_bytes(a) | equal_bytes(b) {
            return at + found.trailing_zeros() as usize / 8;
        }
        at += 8;
        if at - start == 32 {
            return memchr::memchr2(a, b, &bytes[at..]).map_or(bytes.len(), |found| at + found);
        }
    }
    while bytes.get(at).is_some_and(|&byte| byte != a && byte != b) {
        at += 1;
    }
    at
}
