//! Fixed-width units to bytes: UTF-8 here, and the other encodings in `fixed`.

mod blocks;
pub(crate) mod fixed;
mod pairs;
#[cfg(test)]
pub(super) mod tests;

use alloc::string::String;
use alloc::vec::Vec;
use core::mem::MaybeUninit;

use fearless_simd::Simd;

use blocks::BLOCK;
pub(crate) use blocks::{Source, WINDOW};

use super::level::dispatch;

/// The bytes that are encoded on the stack at once.
const ROOM: usize = 1024;

/// Whether a code point is one half of a UTF-16 pair.
#[inline]
pub(crate) fn is_surrogate(code_point: u32) -> bool {
    code_point & !0x7ff == 0xd800
}

/// Whether bytes that are otherwise UTF-8 have the pattern of a surrogate.
pub(crate) fn has_surrogate_pattern(bytes: &[u8]) -> bool {
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    pairs.fold(false, |found, (&lead, &next)| found | (lead == 0xed) & (next >= 0xa0))
}

/// The UTF-8 pattern of any code point, surrogates included, and its length.
#[inline]
pub(crate) fn encode_one(code_point: u32) -> ([u8; 4], usize) {
    let tail = |shift: u32| 0x80 | (code_point >> shift & 0x3f) as u8;
    match code_point {
        ..0x80 => ([code_point as u8, 0, 0, 0], 1),
        0x80..0x800 => ([0xc0 | (code_point >> 6) as u8, tail(0), 0, 0], 2),
        0x800..0x1_0000 => ([0xe0 | (code_point >> 12) as u8, tail(6), tail(0), 0], 3),
        _ => ([0xf0 | (code_point >> 18) as u8, tail(12), tail(6), tail(0)], 4),
    }
}

/// Hands `units` to `sink` in order, as runs of UTF-8 and as the lone surrogates between them.
pub(crate) fn encode<U: Source>(mut units: &[U], mut sink: impl FnMut(Result<&str, u32>)) {
    let mut room = [MaybeUninit::uninit(); ROOM];
    while let Some(&first) = units.first() {
        let (used, text) = write_str(units, &mut room);
        sink(if used == 0 { Err(first.into()) } else { Ok(text) });
        units = &units[used.max(1)..];
    }
}

/// Lends `consume` the UTF-8 of `units`, unless one is a surrogate. A short text stays on the stack.
pub(crate) fn with_str<U: Source>(units: &[U], consume: &mut dyn FnMut(&str)) -> Option<()> {
    if units.len() > (ROOM - WINDOW) / 4 {
        return to_string(units).map(|text| consume(&text));
    }
    write_whole(units, &mut [MaybeUninit::uninit(); ROOM]).map(consume)
}

/// The UTF-8 of all of `units`, unless one is a surrogate or `room` is too small.
#[inline(always)]
pub(crate) fn write_whole<'a, U: Source>(
    units: &[U],
    room: &'a mut [MaybeUninit<u8>],
) -> Option<&'a str> {
    let (used, text) = write_str(units, room);
    (used == units.len()).then_some(text)
}

/// As [`write`], but it gives the text.
#[inline(always)]
fn write_str<'a, U: Source>(units: &[U], room: &'a mut [MaybeUninit<u8>]) -> (usize, &'a str) {
    let (used, len) = write(units, room);
    // SAFETY: `write` has put `len` bytes of UTF-8 there.
    (used, unsafe { str::from_utf8_unchecked(room[..len].assume_init_ref()) })
}

/// The UTF-8 of `units`, unless one is a surrogate.
#[inline]
pub(crate) fn to_string<U: Source>(units: &[U]) -> Option<String> {
    let (mut bytes, mut done) = start(units);
    if done < units.len() {
        done += append(&units[done..], &mut bytes);
    }
    // SAFETY: `start` and `append` write only UTF-8.
    (done == units.len()).then(|| unsafe { String::from_utf8_unchecked(bytes) })
}

/// The UTF-8 of the first units, and their number. It is all of them, unless one is a surrogate
/// or a long text needs more room than it seemed to.
#[inline(always)]
pub(crate) fn start<U: Source>(units: &[U]) -> (Vec<u8>, usize) {
    let mut bytes = Vec::with_capacity(room_for(units));
    let done = append_what_fits(units, &mut bytes);
    (bytes, done)
}

/// Appends UTF-8 up to the first surrogate, and gives the number of units before that.
pub(crate) fn append<U: Source>(units: &[U], out: &mut Vec<u8>) -> usize {
    let mut done = 0;
    loop {
        done += append_what_fits(&units[done..], out);
        if units.get(done).is_none_or(|&unit| is_surrogate(unit.into())) {
            return done;
        }
        out.reserve(room_for(&units[done..]));
    }
}

#[inline(always)]
fn append_what_fits<U: Source>(units: &[U], out: &mut Vec<u8>) -> usize {
    let (used, len) = write(units, out.spare_capacity_mut());
    // SAFETY: `write` has initialised `len` more bytes.
    unsafe { out.set_len(out.len() + len) };
    used
}

/// Room that is likely to hold the UTF-8 of `units`, and holds at least their first.
#[inline(always)]
pub(crate) fn room_for<U: Source>(units: &[U]) -> usize {
    // Short text gets room for the worst case, because measuring it takes longer than encoding it.
    let worst = units.len() * (size_of::<U>() + 1).min(4);
    match units.len() {
        ..BLOCK => worst + 3,
        BLOCK..=128 => worst + WINDOW,
        _ => room_for_long(units),
    }
}

#[inline(never)]
fn room_for_long<U: Source>(units: &[U]) -> usize {
    units.len() + WINDOW + dispatch!(_ => estimate(units, extra_bytes))
}

/// The length of the UTF-8, in which a surrogate takes three bytes.
pub(crate) fn len<U: Source>(units: &[U]) -> usize {
    dispatch!(_ => {
        let mut len = units.len();
        for block in units.chunks(SAMPLES * SAMPLE) {
            len += estimate(block, extra_bytes);
        }
        len
    })
}

#[inline(always)]
fn extra_bytes(c: u32) -> u16 {
    u16::from(c >= 0x80) + u16::from(c >= 0x800) + u16::from(c >= 0x1_0000)
}

const SAMPLES: usize = 32;
const SAMPLE: usize = 64;

/// The sum of `cost`, which is at most 3 a unit. For more units than the samples have, it is a
/// generous guess from them, which spares a second pass over memory.
#[inline(always)]
fn estimate<U: Source>(units: &[U], cost: impl Fn(u32) -> u16) -> usize {
    let stride = units.len() / SAMPLES;
    let (samples, len) = if stride <= SAMPLE { (1, units.len()) } else { (SAMPLES, SAMPLE) };
    let mut sum = 0;
    for sample in 0..samples {
        for &unit in &units[sample * stride..][..len] {
            sum += cost(unit.into());
        }
    }
    match usize::from(sum) {
        sum if samples == 1 => sum,
        sum => (sum + sum / 4 + SAMPLES * SAMPLE / 16) * stride.div_ceil(SAMPLE),
    }
}

/// Encodes until a unit is a surrogate or fewer than four bytes of `out` are left.
/// Gives the number of units read, and of bytes written.
#[inline(always)]
pub(crate) fn write<U: Source>(units: &[U], out: &mut [MaybeUninit<u8>]) -> (usize, usize) {
    match units.len() {
        BLOCK.. => write_long(units, out),
        3.. if out.len() >= WINDOW => write_word(units, out),
        _ => write_singly(units, out, (0, 0)),
    }
}

#[inline(never)]
fn write_word<U: Source>(units: &[U], out: &mut [MaybeUninit<u8>]) -> (usize, usize) {
    match dispatch!(simd => blocks::write_word(simd, units, out), else None) {
        Some(len) => (units.len(), len),
        None => write_singly(units, out, (0, 0)),
    }
}

#[inline(never)]
fn write_long<U: Source>(units: &[U], out: &mut [MaybeUninit<u8>]) -> (usize, usize) {
    dispatch!(simd => write_with(simd, units, out), else write_singly(units, out, (0, 0)))
}

#[inline(always)]
fn write_with<S: Simd, U: Source>(
    simd: S,
    units: &[U],
    out: &mut [MaybeUninit<u8>],
) -> (usize, usize) {
    let done = blocks::write(simd, units, out);
    write_singly(units, out, done)
}

#[inline(always)]
fn write_singly<U: Source>(
    units: &[U],
    out: &mut [MaybeUninit<u8>],
    (mut used, mut len): (usize, usize),
) -> (usize, usize) {
    while let (Some(&unit), Some(slot)) = (units.get(used), out.get_mut(len..len + 4)) {
        let (pattern, width) = match unit.into() {
            c @ ..0x80 => ([c as u8, 0, 0, 0], 1),
            c if is_surrogate(c) || c > 0x10_ffff => break,
            c => encode_one(c),
        };
        slot.write_copy_of_slice(&pattern);
        (used, len) = (used + 1, len + width);
    }
    (used, len)
}
