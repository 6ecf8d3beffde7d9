//! Each kernel against a naive version, at each vector level, length and alignment.

use alloc::vec::Vec;

use fastrand::Rng;
use fearless_simd::Level;

use super::class::{Class, Space};
use super::lanes::Lane;
use super::scan::{self, Batch, Scan};
use super::{case, search};
use crate::unicode::case::Mapping;

/// Every level that this machine can run.
pub(super) fn levels() -> Vec<Level> {
    let best = super::level();
    #[cfg(target_arch = "x86_64")]
    let lower = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let lower = [None];
    lower.into_iter().flatten().chain([best]).collect()
}

fn random<U: Lane>(rng: &mut Rng, alphabet: &[u32], len: usize) -> Vec<U> {
    (0..len).map(|_| U::truncate(*rng.choice(alphabet).unwrap())).collect()
}

fn places(
    len: usize,
    short: impl FnOnce() -> u64,
    mut long: impl FnMut(usize) -> Batch,
) -> Vec<usize> {
    let mut scan = Scan::new(len, short);
    core::iter::from_fn(|| scan.next(&mut long)).collect()
}

fn check_search<U: Lane + core::fmt::Debug>(level: Level, text: &[U], needle: &[U]) {
    let is_at = |&at: &usize| text[at..].starts_with(needle);
    let mut matches = Vec::<usize>::new();
    for at in (0..text.len()).filter(is_at) {
        matches.extend(matches.last().is_none_or(|last| at >= last + needle.len()).then_some(at));
    }
    assert_eq!(search::find(|| level, text, needle), matches.first().copied());
    assert_eq!(search::rfind(|| level, text, needle), (0..text.len()).rfind(is_at));
    assert_eq!(search::count(|| level, text, needle), matches.len());
    let long = |from| search::matches(level, text, needle, from);
    assert_eq!(places(text.len(), || search::short_matches(text, needle), long), matches);
}

fn check_searches<U: Lane + core::fmt::Debug>(level: Level, rng: &mut Rng) {
    for len in (0..330).chain([700, 9000, 20_000]) {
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
                check_search(level, text, &needle);
            }
        }
    }
    // No three probes rule out these places, so the linear search takes over.
    let runs = |lens: &mut dyn Iterator<Item = usize>| -> Vec<U> {
        lens.flat_map(|len| (0..=len).map(move |at| U::truncate(u32::from(at == len)))).collect()
    };
    let text = runs(&mut (0..40).map(|n| if n % 17 == 8 { 420 } else { rng.usize(380..400) }));
    check_search(level, &text, &[U::default(); 400]);
}

fn check_classes<U: Lane>(level: Level, rng: &mut Rng) {
    for len in (0..200).chain([9000, 20_000]) {
        let mut alphabet = alloc::vec![0x20, 0x0a, 0x85, 0x2028, 0x3000, 0x1_0020, 0x21, 0x200b];
        alphabet.resize(8 + rng.usize(..=len), 0);
        let text = random::<U>(rng, &alphabet, len + 3);
        let text = &text[rng.usize(..4)..][..len];
        let spaces = (0..len).filter(|&at| Space::contains(text[at].into()));
        let long = |from| scan::members::<Space, U>(level, text, from);
        assert!(spaces.eq(places(len, || scan::short_members::<Space, U>(text), long)));
    }
}

fn check_cases<U: Lane + core::fmt::Debug>(level: Level) {
    let all = Vec::from_iter((0..=U::LARGEST.min(0x2_0000)).map(U::truncate));
    for mapping in [Mapping::Lower, Mapping::Upper, Mapping::Fold, Mapping::Swap] {
        let mut rest = &all[..];
        while !rest.is_empty() {
            let chunk = &rest[..rest.len().min(333)];
            let (mut found, mut expected) = (chunk.to_vec(), chunk.to_vec());
            let stop = expected.iter_mut().position(|unit| !case::map_unit(unit, mapping));
            let done = case::map(level, &mut found, mapping);
            assert_eq!(found[..done], expected[..stop.unwrap_or(chunk.len())]);
            rest = &rest[done + usize::from(stop.is_some())..];
        }
    }
}

macro_rules! for_each_level_and_unit {
    ($($test:ident: $check:ident($($rng:ident)?);)*) => {$(
        #[test]
        fn $test() {
            $(let $rng = &mut Rng::with_seed(393);)?
            for level in levels() {
                $check::<u8>(level $(, $rng)?);
                $check::<u16>(level $(, $rng)?);
                $check::<u32>(level $(, $rng)?);
            }
        }
    )*};
}
for_each_level_and_unit! {
    searches_agree: check_searches(rng);
    classes_agree: check_classes(rng);
    case_mappings_agree: check_cases();
}
