//! Each kernel against a naive version, at each vector level, length and alignment.

use alloc::string::String;
use alloc::vec::Vec;
use core::cell::Cell;
use core::mem::MaybeUninit;

use fastrand::Rng;
use fearless_simd::Level;

use super::bytes::step;
use super::class::{Class, Space};
use super::lanes::{BLOCK, Lane};
use super::scan::{self, Batch, Block, Scan};
use super::{case, search};
use crate::unicode::case::{Mapping, map_to_one};
use crate::unicode::properties::{self, CASED};

/// Every level that this machine can run.
pub(super) fn levels() -> Vec<Level> {
    let best = super::level::level();
    #[cfg(target_arch = "x86_64")]
    let lower = [best.as_sse2().map(Level::Sse2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(target_arch = "x86_64"))]
    let lower = [None];
    lower.into_iter().flatten().chain([best]).collect()
}

std::thread_local!(pub(super) static FORCED: Cell<Option<Level>> = const { Cell::new(None) });

/// Makes every kernel take each level in turn.
pub(crate) fn at_each_level(mut test: impl FnMut()) {
    for level in levels() {
        FORCED.set(Some(level));
        test();
    }
    FORCED.set(None);
}

fn random<U: Lane>(rng: &mut Rng, alphabet: &[u32], len: usize) -> Vec<U> {
    (0..len).map(|_| U::truncate(*rng.choice(alphabet).unwrap())).collect()
}

fn places(
    len: usize,
    short: impl FnOnce() -> u64,
    mut block: impl FnMut(usize) -> Block,
    mut long: impl FnMut(usize) -> Batch,
) -> Vec<usize> {
    let mut scan = Scan::new(len, short);
    core::iter::from_fn(|| scan.next(&mut block, &mut long)).collect()
}

fn check_search<U: Lane + core::fmt::Debug>(text: &[U], needle: &[U]) {
    let is_at = |&at: &usize| text[at..].starts_with(needle);
    let mut matches = Vec::<usize>::new();
    for at in (0..text.len()).filter(is_at) {
        matches.extend(matches.last().is_none_or(|last| at >= last + needle.len()).then_some(at));
    }
    assert_eq!(search::find::<_, true>(text, needle), matches.first().copied());
    assert_eq!(search::find::<_, false>(text, needle), (0..text.len()).rfind(is_at));
    let is_unit = |&unit: &U| unit == needle[0];
    assert_eq!(search::find_unit::<_, true>(text, needle[0]), text.iter().position(is_unit));
    assert_eq!(search::find_unit::<_, false>(text, needle[0]), text.iter().rposition(is_unit));
    if text.len() > BLOCK {
        let copies = Vec::from_iter((0..text.len()).filter(|&at| is_unit(&text[at])));
        assert_eq!(scan::count_copies(text, needle[0]), copies.len());
        assert_eq!(
            places(
                text.len(),
                || 0,
                |from| scan::copies(text, needle[0], from),
                |from| scan::copies(text, needle[0], from)
            ),
            copies
        );
    }
    assert_eq!(search::count(text, needle), matches.len());
    let long = |from| search::matches(text, needle, from);
    assert_eq!(
        places(
            text.len(),
            || search::short_matches(text, needle),
            |from| search::block_of_matches(text, needle, from),
            long
        ),
        matches
    );
}

fn check_searches<U: Lane + core::fmt::Debug>(rng: &mut Rng) {
    for len in (0..330).chain([700, 1100, 2100, 4200, 9000, 20_000]) {
        let rarity = rng.usize(1..=len.max(2));
        let alphabet = Vec::from_iter((0..=rarity).map(|at| if at == 0 { 0x1_61_62 } else { 0 }));
        let text = random::<U>(rng, &alphabet, len + 3);
        let text = &text[rng.usize(..4)..][..len];
        for most in [1, 3, 8, 150] {
            let start = rng.usize(..=len);
            let mut needle = text[start..(start + rng.usize(1..=most)).min(len)].to_vec();
            if needle.is_empty() || rng.bool() {
                needle.insert(rng.usize(..=needle.len()), U::truncate(alphabet[0]));
            }
            if needle.len() <= len {
                check_search(text, &needle);
            }
        }
    }
    // A match at each place around where the filter takes over, from either end.
    let (edge, needle) = (8192 / size_of::<U>(), [U::truncate(1); 5]);
    for at in edge - 140..edge + 3 {
        let mut text = alloc::vec![U::default(); edge + 10];
        text[at..][..5].copy_from_slice(&needle);
        assert_eq!(search::find::<_, true>(&text, &needle), Some(at));
        text.reverse();
        assert_eq!(search::find::<_, false>(&text, &needle), Some(edge + 5 - at));
    }
    // No three probes rule out these places, so the linear search takes over.
    let runs = |lens: &mut dyn Iterator<Item = usize>| -> Vec<U> {
        lens.flat_map(|len| (0..=len).map(move |at| U::truncate(u32::from(at == len)))).collect()
    };
    let text = runs(&mut (0..40).map(|n| if n % 17 == 8 { 420 } else { rng.usize(380..400) }));
    check_search(&text, &[U::default(); 400]);
}

fn check_classes<U: Lane>(rng: &mut Rng) {
    for len in (0..200).chain([9000, 20_000]) {
        let mut alphabet = alloc::vec![0x20, 0x0a, 0x85, 0x2028, 0x3000, 0x1_0020, 0x21, 0x200b];
        alphabet.resize(8 + rng.usize(..=len), 0);
        let text = random::<U>(rng, &alphabet, len + 3);
        let text = &text[rng.usize(..4)..][..len];
        let spaces = (0..len).filter(|&at| Space::contains(text[at].into()));
        let long = |from| scan::members::<Space, U, _>(text, from);
        assert!(spaces.eq(places(
            len,
            || scan::short_members::<Space, U>(text),
            |from| scan::members::<Space, U, _>(text, from),
            long
        )));
    }
}

#[test]
fn utf8_kernels_agree() {
    let rng = &mut Rng::with_seed(393);
    let some =
        Vec::from_iter("a \n\u{85}\u{a0}©\u{1680}ế\u{2009}’\u{2028}\u{205f}\u{3000}む🙂".chars());
    let all = String::from_iter('\0'..='\u{1ffff}');
    at_each_level(|| {
        for len in (0..200).chain([9000]) {
            let text = String::from_iter((0..len).map(|_| rng.choice(&some).unwrap()));
            let bytes = text.as_bytes();
            let long = |from| scan::utf8_candidates::<Space, _>(bytes, from);
            let mut found = places(
                bytes.len(),
                || scan::short_utf8_candidates::<Space>(bytes),
                |from| scan::utf8_candidates::<Space, _>(bytes, from),
                long,
            );
            let is_space =
                |&at: &usize| text[at..].starts_with(|c: char| Space::contains(c.into()));
            found.retain(|at| at + 130 < bytes.len() || is_space(at));
            assert!(text.char_indices().map(|(at, _)| at).filter(is_space).eq(found));
        }
        for mapping in [Mapping::Lower, Mapping::Upper, Mapping::Fold, Mapping::Swap] {
            let mapped = |c: char| match c.is_ascii() {
                true => Some(c),
                false => map_to_one(c.into(), mapping).and_then(char::from_u32),
            };
            let mut rest = &all[..];
            while !rest.is_empty() {
                let chunk = &rest.as_bytes()[..rest.len().min(333)];
                let mut out = chunk.to_vec();
                let done = case::map_beyond_ascii(chunk, &mut out, mapping);
                let kept = rest.char_indices().map_while(|(at, c)| {
                    mapped(c).filter(|new| {
                        new.len_utf8() == c.len_utf8() && at + c.len_utf8() <= chunk.len()
                    })
                });
                assert_eq!(&out[..done], String::from_iter(kept).as_bytes());
                rest = &rest[rest.ceil_char_boundary(done.max(1))..];
            }
        }
    });
}

fn check_cases<U: Lane + core::fmt::Debug>() {
    let all = Vec::from_iter((0..=U::LARGEST.min(0x2_0000)).map(U::truncate));
    for mapping in [Mapping::Lower, Mapping::Upper, Mapping::Fold, Mapping::Swap] {
        let mut rest = &all[..];
        while !rest.is_empty() {
            let chunk = &rest[..rest.len().min(333)];
            let (mut found, mut expected) = (chunk.to_vec(), chunk.to_vec());
            let stop = expected.iter_mut().position(|unit| !case::map_unit(unit, mapping));
            let done = case::map(&mut found, mapping);
            assert_eq!(found[..done], expected[..stop.unwrap_or(chunk.len())]);
            rest = &rest[done + usize::from(stop.is_some())..];
        }
    }
}

fn check_ascii_cases<U: Lane + core::fmt::Debug>(rng: &mut Rng) {
    for len in 0..300 {
        let text = random::<U>(rng, &b"@AZ[`az{ \x01".map(u32::from), len);
        let (mut found, mut follows_cased) = (text.clone(), false);
        let done = case::title_ascii(&mut found, 0x7f, &mut follows_cased);
        assert!(len - done < 16);
        let byte = |at: usize| text.get(at).map_or(0, |&unit| Into::<u32>::into(unit) as u8);
        let is_inner = |at: usize| byte(at.wrapping_sub(1)).is_ascii_alphabetic();
        let title = |at| {
            if is_inner(at) { byte(at).to_ascii_lowercase() } else { byte(at).to_ascii_uppercase() }
        };
        assert!(
            found[..done]
                .iter()
                .map(|&unit| unit.into())
                .eq((0..done).map(|at| u32::from(title(at))))
        );
        assert_eq!(follows_cased, is_inner(done));

        let mut bytes = Vec::from_iter((0..len).map(byte));
        bytes.get_mut(rng.usize(..=2 * len)).into_iter().for_each(|byte| *byte = 0xe1);
        let mut out = alloc::vec![MaybeUninit::new(0); len];
        assert_eq!(super::map::copy(&bytes, &mut out, Mapping::Upper), bytes.is_ascii());
        // SAFETY: it began as zeros.
        assert_eq!(unsafe { out.assume_init_ref() }, bytes.to_ascii_uppercase());
    }
}

fn check_widths<U: Lane>(rng: &mut Rng) {
    for len in (0..600).step_by(7) {
        let mut text = random::<U>(rng, &[1, 2, 0x41], len + 1);
        text[rng.usize(..=len)] = U::truncate(0x1_01_80);
        let code_points = Vec::from_iter(text.iter().map(|&unit| unit.into()));
        let union = code_points.iter().fold(0, |union, unit: &u32| union | unit);
        assert_eq!(super::union_of_bits(&text, u32::MAX), union);
        let mut out = alloc::vec![MaybeUninit::new(0u16); len + 1];
        super::convert(&text, &mut out);
        // SAFETY: it began as zeros.
        let out = unsafe { out.assume_init_ref() };
        assert!(out.iter().copied().eq(code_points.iter().map(|&c| c as u16)));
    }
}

/// One unit at each place of each short length.
fn check_short<U: Lane>() {
    for len in 0..300 {
        let plain = alloc::vec![U::truncate(0x7f); len];
        assert!(super::is_ascii(&plain) && super::same(&plain, &plain.clone()));
        for (at, bit) in (0..len).flat_map(|at| [7, 8 * size_of::<U>() - 1].map(|bit| (at, bit))) {
            let mut other = plain.clone();
            other[at] = U::truncate(0x7f | 1 << bit);
            assert!(!super::is_ascii(&other) && !super::same(&plain, &other), "{at} of {len}");
        }
    }
}

/// `title` relies on it.
#[test]
fn only_what_is_cased_has_mappings() {
    for code_point in (0..=char::MAX as u32).filter(|&c| properties::of(c) & CASED == 0) {
        for mapping in [Mapping::Lower, Mapping::Title] {
            assert_eq!(map_to_one(code_point, mapping), Some(code_point));
        }
    }
}

#[test]
fn words_are_padded() {
    let bytes: [u8; 16] = core::array::from_fn(|at| 0xe1 + at as u8);
    for len in 0..16 {
        let all = u128::from_le_bytes(bytes) & ((1 << (8 * len)) - 1);
        let expected = [all as u64, (all >> 64) as u64];
        assert_eq!(
            [super::padded(&bytes[..len]), super::padded_word(&bytes[..len])],
            [expected; 2]
        );
    }
}

#[test]
fn utf8_is_stepped_through() {
    let rng = &mut Rng::with_seed(393);
    at_each_level(|| {
        for len in 0..200 {
            let text = String::from_iter(
                (0..len).map(|_| rng.choice(['a', 'b', 'é', '’', '🙂']).unwrap()),
            );
            assert_eq!(
                step::reversed(text.as_bytes()).unwrap(),
                String::from_iter(text.chars().rev()).as_bytes()
            );
            for stride in [1, 2, 3, rng.usize(1..BLOCK), BLOCK - 1] {
                let expected = String::from_iter(text.chars().step_by(stride));
                assert_eq!(step::every(text.as_bytes(), stride), Some(expected.into_bytes()));
            }
        }
    });
}

macro_rules! for_each_level_and_unit {
    ($($test:ident: $check:ident($($rng:ident)?);)*) => {$(
        #[test]
        fn $test() {
            $(let $rng = &mut Rng::with_seed(393);)?
            at_each_level(|| {
                $check::<u8>($($rng)?);
                $check::<u16>($($rng)?);
                $check::<u32>($($rng)?);
            });
        }
    )*};
}
for_each_level_and_unit! {
    searches_agree: check_searches(rng);
    classes_agree: check_classes(rng);
    case_mappings_agree: check_cases();
    ascii_mappings_agree: check_ascii_cases(rng);
    widths_agree: check_widths(rng);
    short_tests_miss_no_unit: check_short();
}
