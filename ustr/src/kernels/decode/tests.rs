use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::mem::MaybeUninit;

use fearless_simd::dispatch;

use super::{BLOCK, SLACK, decode_blocks, long, measure_blocks, measure_short};
use crate::kernels::Unit;
use crate::kernels::encode::tests::{levels, texts};

fn written<U: Unit>(room: usize, write: impl FnOnce(&mut [MaybeUninit<U>]) -> usize) -> Vec<char> {
    let mut out = vec![MaybeUninit::new(U::default()); room];
    let len = write(&mut out);
    // SAFETY: all of it was initialised.
    let units = unsafe { out[..len].assume_init_ref() };
    units.iter().map(|&unit| char::from_u32(unit.into()).unwrap()).collect()
}

fn check<U: Unit>(max: char) {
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
fn every_level_decodes_as_std_does() {
    check::<u8>('\u{ff}');
    check::<u16>('\u{ffff}');
    check::<u32>(char::MAX);
}
