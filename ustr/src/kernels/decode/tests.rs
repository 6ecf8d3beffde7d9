use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::mem::MaybeUninit;

use fearless_simd::dispatch;

use super::store::Store;
use super::{BLOCK, SLACK, decode_blocks, long, measure_blocks, measure_short, pairs};
use crate::kernels::Unit;
use crate::kernels::encode::tests::texts;
use crate::kernels::tests::levels;

fn written<U: Unit>(room: usize, write: impl FnOnce(&mut [MaybeUninit<U>]) -> usize) -> Vec<char> {
    let mut out = vec![MaybeUninit::new(U::default()); room];
    let len = write(&mut out);
    // SAFETY: all of it was initialised.
    let units = unsafe { out[..len].assume_init_ref() };
    units.iter().map(|&unit| char::from_u32(unit.into()).unwrap()).collect()
}

fn check<U: Store>(max: char) {
    for (case, text) in texts(max).enumerate() {
        let padded = " ".repeat(case % 37) + &String::from_iter(&text);
        let bytes = &padded.as_bytes()[case % 37..];
        let ascii = text.iter().take_while(|c| c.is_ascii()).count();
        for level in levels().into_iter().filter(|_| bytes.len() >= BLOCK) {
            let measured = measure_short(bytes);
            assert_eq!(dispatch!(level, simd => measure_blocks(simd, bytes)), measured);
            assert_eq!(dispatch!(level, simd => long::measure_with(simd, bytes)), measured);
            for room in [text.len(), text.len() + SLACK, text.len() + 100] {
                let short = written::<U>(
                    room,
                    |out| dispatch!(level, simd => decode_blocks(simd, bytes, 0, out)),
                );
                let long = written::<U>(
                    room,
                    |out| dispatch!(level, simd => long::decode_with(simd, bytes, out)),
                );
                let copied = written::<U>(
                    room,
                    |out| dispatch!(level, simd => long::copy_ascii_with(simd, bytes, out)),
                );
                assert_eq!(
                    (&short, &long, &copied[..]),
                    (&text, &text, &text[..ascii]),
                    "{level:?}"
                );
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
        // The text lies across the end of the first gathering, and ASCII strides lie within it.
        let mut bytes = vec![b' '; 8192 - rng.usize(..=text.len())];
        bytes.extend(String::from_iter(&text).bytes());
        let at = bytes.len() - 1 - rng.usize(..=text.len());
        match rng.u32(..4) {
            0 => bytes[at] = rng.u8(..),
            1 => _ = bytes.splice(at / 64 * 64..at / 64 * 64, [b' '; 64]),
            2 => bytes.truncate(at),
            _ => {}
        }
        let kind = |(count, max): (usize, u8)| (count, max.max(0x7f));
        let expected = str::from_utf8(&bytes).ok().map(|_| kind(measure_short(&bytes)));
        for level in levels() {
            assert_eq!(
                dispatch!(level, simd => long::validate_with(simd, &bytes)).map(kind),
                expected
            );
        }
    }
}

#[test]
fn every_level_decodes_as_std_does() {
    check::<u8>('\u{ff}');
    check::<u16>('\u{ffff}');
    check::<u32>(char::MAX);
}
