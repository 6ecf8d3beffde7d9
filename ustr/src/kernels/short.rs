//! Short copies with no loop and few branches.

use core::hint::select_unpredictable;
use core::mem::MaybeUninit;

use super::{Unit, union_of_bits};

/// Visits up to 32 bytes as four overlapping words, and gives the OR of the words.
///
/// One branch covers every length from 4 to 16, so typical names do not mispredict.
#[inline(always)]
pub(crate) fn cover_short(bytes: &[u8], visit: impl FnMut(usize, &[u8])) -> u64 {
    let mut bits = 0;
    match bytes.len() {
        4..=16 => cover::<_, 4>(bytes, &mut gathering(&mut bits, visit)),
        17.. => cover::<_, 8>(bytes, &mut gathering(&mut bits, visit)),
        1.. => cover::<_, 1>(bytes, &mut gathering(&mut bits, visit)),
        0 => {}
    }
    bits
}

/// The same for 8 to 32 bytes, with no branch. That suits the words of scripts other than Latin.
#[inline(always)]
pub(crate) fn cover_wide(bytes: &[u8], visit: impl FnMut(usize, &[u8])) -> u64 {
    assert!((8..=32).contains(&bytes.len()));
    let mut bits = 0;
    cover::<_, 8>(bytes, &mut gathering(&mut bits, visit));
    bits
}

/// Visits a short text as [`cover_short`] does, and a longer one whole.
#[inline(always)]
pub(crate) fn cover_any(bytes: &[u8], mut visit: impl FnMut(usize, &[u8])) {
    match bytes.len() {
        ..=32 => _ = cover_short(bytes, visit),
        _ => visit(0, bytes),
    }
}

/// The four words of [`cover_short`], for at most 16 bytes. Below four bytes, each is one byte.
#[inline(always)]
pub(crate) fn covering_words(bytes: &[u8]) -> [[u8; 4]; 4] {
    let (mut words, mut count) = ([[0; 4]; 4], 0);
    cover_short(
        bytes,
        #[inline(always)]
        |_, word| {
            words[count] = word.first_chunk().copied().unwrap_or([word[0], 0, 0, 0]);
            count += 1;
        },
    );
    words
}

#[inline(always)]
pub(crate) fn is_ascii<U: Unit>(units: &[U]) -> bool {
    /// The bits above the lowest seven of each unit, in the order of `word`.
    const fn high<U>() -> u64 {
        let unit = u64::MAX >> (64 - 8 * size_of::<U>());
        (u64::MAX / unit * (unit & !0x7f)).to_le()
    }
    #[inline(always)]
    fn outer<const N: usize>(bytes: &[u8]) -> u64 {
        let [first, last] =
            [&bytes[..N], &bytes[bytes.len() - N..]].map(|it| it.as_chunks::<8>().0);
        first.iter().zip(last).fold(0, |bits, (a, b)| bits | word(a) | word(b))
    }
    #[inline(never)]
    fn long<U: Unit>(units: &[U]) -> bool {
        let bytes: &[u8] = bytemuck::cast_slice(units);
        match bytes.len() {
            ..=64 => outer::<32>(bytes) & high::<U>() == 0,
            65..=128 => outer::<64>(bytes) & high::<U>() == 0,
            129..=256 => outer::<128>(bytes) & high::<U>() == 0,
            _ => union_of_bits(units, 0x7f) < 0x80,
        }
    }
    let bytes: &[u8] = bytemuck::cast_slice(units);
    match bytes.len() {
        ..=32 if size_of::<U>() == 1 => cover_short(bytes, |_, _| {}) & high::<U>() == 0,
        ..8 => units.iter().all(|&unit| unit.into() < 0x80),
        8..=32 => cover_wide(bytes, |_, _| {}) & high::<U>() == 0,
        // Text in another alphabet mostly shows that at once.
        _ => word(&bytes[..8]) & high::<U>() == 0 && long(units),
    }
}

/// Visits 1 to 16 units with no branch at all, for lengths that cannot be predicted.
///
/// Below four units it first visits four zeros at the start, and then the units themselves.
#[inline(always)]
pub(crate) fn cover_tiny<U: Unit>(units: &[U], mut visit: impl FnMut(usize, &[U])) {
    assert!((1..=16).contains(&units.len()));
    let zeros = &bytemuck::cast_slice(&[0u32; 4])[..4];
    cover::<_, 4>(select_unpredictable(units.len() >= 4, units, zeros), &mut visit);
    for at in [0, units.len() / 2, units.len() - 1] {
        visit(at, &units[at..=at]);
    }
}

/// Copies 1 to 16 units to the start of `out`, if that has room for them and for four.
///
/// For bytes, it gives a word with the bits of them all.
#[inline(always)]
pub(crate) fn copy_word<U: Unit>(units: &[U], out: &mut [MaybeUninit<U>]) -> Option<u32> {
    if !(1..=16).contains(&units.len()) {
        return None;
    }
    let (out, mut bits) = (out.get_mut(..units.len().max(4))?, 0);
    cover_tiny(
        units,
        #[inline(always)]
        |at, part| {
            out[at..][..part.len()].write_copy_of_slice(part);
            bits |= word(bytemuck::cast_slice(part).chunks(4).next().unwrap_or_default()) as u32;
        },
    );
    Some(bits)
}

/// Visits the first two and the last two words of `N` units, as far as there are that many.
#[inline(always)]
fn cover<U: Copy, const N: usize>(units: &[U], visit: &mut impl FnMut(usize, &[U])) {
    for end in ends::<N>(units.len()) {
        let word: [U; N] = *units[..end].last_chunk().expect("there is a word");
        visit(end - N, &word);
    }
}

#[inline(always)]
fn ends<const N: usize>(len: usize) -> [usize; 4] {
    let second = len.min(2 * N);
    [N, second, len - second + N, len]
}

/// A visitor that also ORs the words into `bits`.
#[inline(always)]
fn gathering(bits: &mut u64, mut visit: impl FnMut(usize, &[u8])) -> impl FnMut(usize, &[u8]) {
    #[inline(always)]
    move |at, part| {
        *bits |= word(part);
        visit(at, part);
    }
}

/// Up to eight bytes, whose number is a constant.
#[inline(always)]
fn word(bytes: &[u8]) -> u64 {
    let mut word = [0; 8];
    word[..bytes.len()].copy_from_slice(bytes);
    u64::from_le_bytes(word)
}

/// Fewer than 16 bytes as two little-endian words, with zeros after them.
#[inline(always)]
pub(crate) fn padded(bytes: &[u8]) -> [u64; 2] {
    let len = bytes.len();
    if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        return [u64::from_le_bytes(*first), u64::from_le_bytes(*last) >> 8 >> (8 * (15 - len))];
    }
    if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        let [first, last] = [first, last].map(|word| u64::from(u32::from_le_bytes(*word)));
        return [first | last << (8 * (len - 4)), 0];
    }
    let byte = |at: usize| bytes.get(at).map_or(0, |&byte| u64::from(byte) << (8 * at));
    [byte(0) | byte(len / 2) | byte(len.wrapping_sub(1)), 0]
}

/// The same for the length of a word, which cannot be predicted.
#[inline(always)]
pub(crate) fn padded_word(bytes: &[u8]) -> [u64; 2] {
    let len = bytes.len();
    if !(4..16).contains(&len) {
        return padded(bytes);
    }
    let second = (len - 4).min(4);
    let long = select_unpredictable(len >= 8, bytes, &[0; 8]);
    let last = word(&long[long.len() - 8..][..8]);
    [
        word(&bytes[..4]) | word(&bytes[second..][..4]) << (8 * second),
        last >> 8 >> (8 * (15 - len) % 64),
    ]
}

/// [`padded_word`], if the bytes are fewer than 16 and ASCII.
#[inline(always)]
pub(crate) fn ascii_word(bytes: &[u8]) -> Option<[u64; 2]> {
    if bytes.len() >= 16 {
        return None;
    }
    let word @ [low, high] = padded_word(bytes);
    ((low | high) & u64::from_ne_bytes([0x80; 8]) == 0).then_some(word)
}

/// The reverse of [`padded`]: it fills all of `out`, which is shorter than 16 bytes.
#[inline(always)]
pub(super) fn unpadded([low, high]: [u64; 2], out: &mut [MaybeUninit<u8>]) {
    let len = out.len();
    if len >= 8 {
        let last = (u128::from(high) << 64 | u128::from(low)) >> ((len - 8) * 8 % 64);
        out[len - 8..].write_copy_of_slice(&last.to_le_bytes()[..8]);
        out[..8].write_copy_of_slice(&low.to_le_bytes());
    } else if len >= 4 {
        out[len - 4..].write_copy_of_slice(&(low >> ((len - 4) * 8)).to_le_bytes()[..4]);
        out[..4].write_copy_of_slice(&low.to_le_bytes()[..4]);
    } else if len >= 1 {
        for at in [0, len / 2, len - 1] {
            out[at].write((low >> (at * 8)) as u8);
        }
    }
}

/// Whether two slices of one length are equal. Short ones need no call, and words no branch.
#[inline(always)]
pub(crate) fn same<U: bytemuck::Pod>(a: &[U], b: &[U]) -> bool {
    let b = &b[..a.len()];
    match a.len() {
        4..=16 => same_covered::<U, 4>(a, b),
        17..=32 if size_of::<U>() == 1 => same_covered::<U, 8>(a, b),
        1..4 => same_covered::<U, 1>(a, b),
        _ => bytemuck::cast_slice::<U, u8>(a) == bytemuck::cast_slice::<U, u8>(b),
    }
}

#[inline(always)]
fn same_covered<U: bytemuck::Pod, const N: usize>(a: &[U], b: &[U]) -> bool {
    let mut differences = 0;
    for end in ends::<N>(a.len()) {
        let [a, b]: [&[U; N]; 2] =
            [a, b].map(|it| it[..end].last_chunk().expect("there is a word"));
        let [a, b]: [&[u8]; 2] = [a, b].map(|it| bytemuck::cast_slice(it));
        for (a, b) in a.chunks(8).zip(b.chunks(8)) {
            differences |= word(a) ^ word(b);
        }
    }
    differences == 0
}
