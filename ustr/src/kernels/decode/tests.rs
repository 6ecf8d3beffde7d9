use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::mem::MaybeUninit;

use fearless_simd::dispatch;

use super::mend::{StandIn, first_fault_with, mend_with};
use super::store::Store;
use super::{BLOCK, SLACK, Spare, Target, decode_blocks, long, measure, padded, pairs, word};
use crate::kernels::Unit;
use crate::kernels::encode::encode_one;
use crate::kernels::encode::tests::texts;
use crate::kernels::level::shuffling;
use crate::kernels::tests::{at_each_level, levels};

fn written<U: Unit>(room: usize, write: impl FnOnce(&mut [MaybeUninit<U>]) -> usize) -> Vec<char> {
    let mut out = vec![MaybeUninit::new(U::default()); room];
    let len = write(&mut out);
    // SAFETY: all of it was initialised.
    let units = unsafe { out[..len].assume_init_ref() };
    units.iter().map(|&unit| char::from_u32(unit.into()).unwrap()).collect()
}

/// Checks both measuring loops at every level. All bounds for ASCII count as the same.
fn check_measure<const CHECK: bool>(bytes: &[u8]) {
    let kind = |(count, max): (usize, u8)| (count, max.max(0x7f));
    let max = bytes.iter().copied().fold(0x7f, u8::max);
    let expected = str::from_utf8(bytes).ok().map(|text| (text.chars().count(), max));
    for level in levels() {
        let short = dispatch!(level, simd => measure::short::<_, CHECK>(simd, bytes));
        assert_eq!(short.map(kind), expected, "{level:?} {bytes:x?}");
        if bytes.len() >= BLOCK {
            let long = dispatch!(level, simd => measure::long_with::<_, CHECK>(simd, bytes));
            assert_eq!(long.map(kind), expected, "{level:?} {bytes:x?}");
        }
    }
}

/// std delimits faults as Python does.
fn check_faults(bytes: &[u8]) {
    check_measure::<true>(bytes);
    let first =
        bytes.utf8_chunks().next().map(|chunk| (chunk.valid().len(), chunk.invalid().len()));
    let first = first.filter(|&(_, len)| len > 0).map(|(at, len)| at..at + len);
    let (mut dropped, mut escaped) = (Vec::new(), Vec::new());
    for chunk in bytes.utf8_chunks() {
        dropped.extend(chunk.valid().bytes());
        escaped.extend(chunk.valid().bytes());
        for &byte in chunk.invalid() {
            escaped.extend(&encode_one(0xdc00 + u32::from(byte)).0[..3]);
        }
    }
    let replaced = String::from_utf8_lossy(bytes).into_owned().into_bytes();
    for level in levels() {
        assert_eq!(dispatch!(level, simd => first_fault_with(simd, bytes)), first, "{bytes:x?}");
        for (stand_in, expected) in [
            (StandIn::Nothing, &dropped),
            (StandIn::EachFault(0xfffd), &replaced),
            (StandIn::EachByte(0xdc00), &escaped),
        ] {
            let mended = dispatch!(level, simd => mend_with(simd, bytes, stand_in));
            assert_eq!(&mended, expected, "{level:?} {bytes:x?}");
        }
    }
}

fn check<U: Store>(max: char) {
    for (case, text) in texts(max).enumerate() {
        let padded = " ".repeat(case % 37) + &String::from_iter(&text);
        let bytes = &padded.as_bytes()[case % 37..];
        let ascii = text.iter().take_while(|c| c.is_ascii()).count();
        check_measure::<false>(bytes);
        for level in levels() {
            for room in [text.len(), text.len() + SLACK, text.len() + 100] {
                let short = written::<U>(
                    room,
                    |out| dispatch!(level, simd => decode_blocks(simd, bytes, 0, out)),
                );
                assert_eq!(short, text, "{level:?}");
                if bytes.len() < BLOCK {
                    continue;
                }
                let long = written::<U>(
                    room,
                    |out| dispatch!(level, simd => long::decode_with(simd, bytes, out)),
                );
                let copied = written::<U>(
                    room,
                    |out| dispatch!(level, simd => long::copy_ascii_with(simd, bytes, out)),
                );
                assert_eq!((&long, &copied[..]), (&text, &text[..ascii]), "{level:?}");
            }
        }
    }
}

#[test]
fn every_level_joins_pairs_as_std_does() {
    for text in texts(char::MAX) {
        let units: Vec<_> = String::from_iter(&text).encode_utf16().map(u16::to_be_bytes).collect();
        for level in levels().into_iter().filter(|_| units.len() > pairs::BLOCK) {
            let count = dispatch!(level, simd => pairs::count::<_, 2, true>(simd, &units));
            let joined = written(
                text.len(),
                |out| dispatch!(level, simd => pairs::join::<_, 2, true>(simd, &units, out)),
            );
            assert_eq!((count, &joined), (Some(units.len() - text.len()), &text), "{level:?}");
        }
    }
}

#[test]
fn every_level_validates_as_std_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    for text in texts(char::MAX) {
        // The text lies across the end of the first batch, and ASCII strides lie within it.
        let mut bytes = vec![b' '; BLOCK + 8192 - rng.usize(..=text.len())];
        bytes.extend(String::from_iter(&text).bytes());
        let at = bytes.len() - 1 - rng.usize(..=text.len());
        let edge = at - (at - BLOCK) % 64;
        match rng.u32(..4) {
            0 => bytes[at] = rng.u8(..),
            1 => _ = bytes.splice(edge..edge, [b' '; 64]),
            2 => bytes.truncate(at),
            _ => {}
        }
        check_measure::<true>(&bytes);
    }
}

#[test]
fn every_level_finds_and_mends_faults_as_std_does() {
    const EDGES: &[u8] =
        b"\0\x7f\x80\x8f\x90\x9f\xa0\xbf\xc0\xc1\xc2\xdf\xe0\xe1\xed\xef\xf0\xf1\xf4\xf5\xff";
    let mut rng = fastrand::Rng::with_seed(2);
    // Each pair with each number of continuations, near the end of a block or of a stride.
    for (lead, &second) in (0x7f..=0xff).flat_map(|lead| EDGES.iter().map(move |byte| (lead, byte)))
    {
        for continuations in 0..4 {
            let mut bytes = vec![b' '; [4, 18, 65][rng.usize(..3)] - rng.usize(..5)];
            bytes.extend([lead, second].iter().chain(&[0x80; 3][..continuations]));
            bytes.extend(&b"    "[..rng.usize(..2) * 4]);
            check_faults(&bytes);
        }
    }
    for text in texts(char::MAX) {
        let (mut bytes, one_in) = (String::from_iter(text).into_bytes(), 1 << rng.u32(..8));
        for byte in &mut bytes {
            if rng.u32(..one_in) == 0 {
                *byte = EDGES[rng.usize(..EDGES.len())];
            }
        }
        check_faults(&bytes);
    }
    check_faults(&[0xff; 1000]);
}

#[test]
fn every_level_decodes_as_std_does() {
    check::<u8>('\u{ff}');
    check::<u16>('\u{ffff}');
    check::<u32>(char::MAX);
}

/// Collects code points, in the unit that the largest byte asks for.
struct Collected;

impl Target for Collected {
    type Output = Vec<char>;

    fn fill(self, count: usize, max_byte: u8, write: impl FnOnce(Spare<'_>) -> usize) -> Vec<char> {
        match max_byte {
            ..0xc4 => written(count + SLACK, |out| write(Spare::One(out))),
            0xc4..0xf0 => written(count + SLACK, |out| write(Spare::Two(out))),
            _ => written(count + SLACK, |out| write(Spare::Four(out))),
        }
    }
}

#[test]
fn each_way_in_decodes_at_every_level() {
    at_each_level(|| {
        for text in ['\x7f', '\u{ff}', '\u{ffff}', char::MAX].into_iter().flat_map(texts) {
            let mut bytes = String::from_iter(&text).into_bytes();
            assert_eq!(super::decode(&bytes, Collected), text);
            let mut units = [0; word::MAX_LEN];
            let store = |at: usize, part: &[u16; 8]| units[at..][..8].copy_from_slice(part);
            let fits = bytes.len() <= word::MAX_LEN && text.iter().all(|&c| c <= '\u{ffff}');
            let decoded = word::decode(&bytes, store);
            assert_eq!(decoded.is_some(), fits && shuffling().is_some());
            if let Some((len, is_latin1)) = decoded {
                assert!(text.iter().map(|&c| c as u16).eq(units[..len].iter().copied()));
                assert_eq!(is_latin1, text.iter().all(|&c| c <= '\u{ff}'));
            }
            bytes.extend([0; padded::PADDING]);
            assert_eq!(padded::decode(&bytes, Collected), text);
            bytes.push(0xc3);
            assert_eq!(super::decode_if_valid(&bytes, Collected, |text| text), None);
        }
    });
}
