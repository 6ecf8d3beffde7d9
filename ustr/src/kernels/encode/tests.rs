use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::mem::MaybeUninit;

use fastrand::Rng;
use fearless_simd::dispatch;

use super::{Source, pairs, to_string, write_str, write_with};
use crate::kernels::tests::{at_each_level, levels};

/// Texts of every length up to 300, with code points up to `max` in every density.
pub(in crate::kernels) fn texts(max: char) -> impl Iterator<Item = Vec<char>> {
    let ranges = [
        ('\0', '\x7f'),
        ('\u{80}', '\u{ff}'),
        ('\u{100}', '\u{7ff}'),
        ('\u{800}', '\u{ffff}'),
        ('\u{10000}', char::MAX),
    ];
    let ranges: Vec<_> = ranges.into_iter().filter(|range| range.1 <= max).collect();
    let mut rng = Rng::with_seed(393);
    (0..300 * 6).map(move |case| {
        let (one_in, allowed) = ([1, 4, 80][case % 3], rng.usize(1..=ranges.len()));
        let letter = |_| {
            let (low, high) = ranges[if rng.u32(..one_in) == 0 {
                rng.usize(..allowed).max(rng.usize(..allowed))
            } else {
                0
            }];
            [low, high, rng.char(low..=high)][rng.usize(..6).min(2)]
        };
        (0..case / 6).map(letter).collect()
    })
}

fn check<U: Source>(max: char) {
    let mut rng = Rng::with_seed(1);
    for text in texts(max) {
        let skip = rng.usize(..32);
        let mut units = vec![U::default(); skip];
        units.extend(text.iter().map(|&c| U::truncate(c.into())));
        let mut valid = text.len();
        if size_of::<U>() > 1 && valid > 0 && rng.u32(..4) == 0 {
            valid = rng.usize(..valid);
            units[skip + valid] = U::truncate(rng.u32(0xd800..0xe000));
        }
        at_each_level(|| {
            let mut out = vec![MaybeUninit::uninit(); 4 * text.len() + 200];
            let expected = String::from_iter(&text[..valid]);
            assert_eq!(write_str(&units[skip..], &mut out), (valid, &*expected));
        });
        for level in levels() {
            for room in [4 * text.len() + 200, rng.usize(..=2 * text.len())] {
                let mut out = vec![MaybeUninit::new(0); skip + room];
                let (used, len) =
                    dispatch!(level, simd => write_with(simd, &units[skip..], &mut out[skip..]));
                // SAFETY: all of it was initialised.
                let bytes = unsafe { out[skip..][..len].assume_init_ref() };
                assert_eq!(bytes, String::from_iter(&text[..used]).as_bytes(), "{level:?}");
                assert!(used == valid || used < valid && room - len < 4, "{level:?}");
            }
        }
    }
}

#[test]
fn every_level_encodes_as_std_does() {
    check::<u8>('\u{ff}');
    check::<u16>('\u{ffff}');
    check::<u32>(char::MAX);
}

#[test]
fn every_level_splits_pairs_as_std_does() {
    for text in texts(char::MAX) {
        let units: Vec<u32> = text.iter().map(|&c| c.into()).chain([0xdc00, 0x41]).collect();
        let expected: Vec<u8> =
            String::from_iter(&text).encode_utf16().flat_map(u16::to_be_bytes).collect();
        for level in levels() {
            let mut out = Vec::new();
            let used =
                dispatch!(level, simd => pairs::append::<_, _, true>(simd, &units, &mut out));
            assert_eq!((used, &out), (text.len(), &expected), "{level:?}");
        }
    }
}

/// The samples of the first text see only ASCII, so its buffer has to grow.
#[test]
fn long_texts_are_whole() {
    let misleading = (0..32_000).map(|at| if at % 1000 < 64 { 'a' } else { char::MAX });
    for text in [String::from_iter(misleading), String::from_iter('\0'..=char::MAX)] {
        let units: Vec<u32> = text.chars().map(u32::from).collect();
        assert!(to_string(&units) == Some(text));
    }
}
