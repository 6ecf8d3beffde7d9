//! The leading 64 bits of every power of ten that a normal `f64` is near.

const MIN: i32 = -308;
const MAX: i32 = 309;

/// Each entry has its top bit set, and is below the true value by less than
/// two: it was cut from 128 bits, of which each step spoils only the lowest few.
static SIGNIFICANDS: [u64; (MAX - MIN + 1) as usize] = {
    let mut table = [0; _];
    let (mut up, mut down, mut n) = (1u128 << 127, 1u128 << 127, 0);
    while n <= MAX {
        table[(n - MIN) as usize] = (up >> 64) as u64;
        if -n >= MIN {
            table[(-n - MIN) as usize] = (down >> 64) as u64;
        }
        up = (up >> 3) * 5;
        up <<= up.leading_zeros();
        down /= 5;
        down <<= down.leading_zeros();
        n += 1;
    }
    table
};

/// `10^n` as a significand whose top bit is worth `2^exponent`.
#[inline(always)]
pub(super) fn power_of_ten(n: i32) -> (u64, i32) {
    (SIGNIFICANDS[(n - MIN) as usize], (n * 1_741_647) >> 19)
}
