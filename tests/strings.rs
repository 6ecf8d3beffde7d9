//! The flexible strings against a plain `Vec<u32>`.

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, RandomState};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ustr::{CodePoint, ErrorKind, StorageKind, UStr, UString};

fn code_points() -> impl Strategy<Value = Vec<u32>> {
    let limit = prop::sample::select(vec![2u32, 0x80, 0x100, 0x800, 0x1_0000, 0x11_0000]);
    let length = prop::sample::select(vec![3, 20, 40, 200]);
    (limit, length).prop_flat_map(|(limit, length)| {
        prop::collection::vec(prop_oneof![0..limit.min(0x80), 0..limit], 0..length)
    })
}

fn owned(model: &[u32]) -> UString {
    model.iter().map(|&number| CodePoint::new(number).unwrap()).collect()
}

fn numbers(view: UStr) -> Vec<u32> {
    view.iter().map(u32::from).collect()
}

/// The same text in every kind that can hold it.
fn in_every_kind(model: &[u32]) -> Vec<UStr<'static>> {
    fn narrowed<U: TryFrom<u32>>(model: &[u32]) -> Option<&'static [U]> {
        model.iter().map(|&n| n.try_into().ok()).collect::<Option<Vec<U>>>().map(|v| &*v.leak())
    }
    let ascii = narrowed(model).and_then(|bytes| UStr::from_ascii(str::from_utf8(bytes).ok()?));
    let views =
        [ascii, narrowed(model).map(UStr::from_latin1), narrowed(model).map(UStr::from_ucs2)];
    views.into_iter().chain([narrowed(model).and_then(UStr::from_ucs4)]).flatten().collect()
}

fn narrowest_kind(model: &[u32]) -> StorageKind {
    in_every_kind(model)[0].kind()
}

#[derive(Clone, Debug)]
enum Edit {
    Push(Vec<u32>),
    PushView(Vec<u32>),
    PushUtf8(Vec<u32>),
    Truncate(usize),
    Repeat(i8),
    Reserve(usize),
    Clone,
    Clear,
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let edit = prop_oneof![
        code_points().prop_map(Edit::Push),
        code_points().prop_map(Edit::PushView),
        code_points().prop_map(Edit::PushUtf8),
        (0..50usize).prop_map(Edit::Truncate),
        (-1..4i8).prop_map(Edit::Repeat),
        (0..100usize).prop_map(Edit::Reserve),
        Just(Edit::Clone),
        Just(Edit::Clear),
    ];
    prop::collection::vec(edit, 0..8)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(393), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn edits_follow_the_model(edits in edits()) {
        let (mut string, mut model) = (UString::new(), Vec::new());
        for edit in edits {
            match edit {
                Edit::Push(more) => {
                    more.iter().for_each(|&n| string.push(CodePoint::new(n).unwrap()));
                    model.extend(more);
                }
                Edit::PushView(more) => {
                    string += UStr::from_ucs4(&more).unwrap();
                    model.extend(more);
                }
                Edit::PushUtf8(more) => {
                    let text: String = more.into_iter().filter_map(char::from_u32).collect();
                    string += &text;
                    model.extend(text.chars().map(u32::from));
                }
                Edit::Truncate(len) => {
                    string.truncate(len);
                    model.truncate(len);
                }
                Edit::Repeat(times) => {
                    string *= times;
                    model = model.repeat(times.max(0) as usize);
                }
                Edit::Reserve(more) => {
                    string.reserve(more);
                    prop_assert!(string.capacity() >= string.len() + more);
                }
                Edit::Clone => string = string.clone(),
                Edit::Clear => {
                    string.clear();
                    model.clear();
                }
            }
            prop_assert_eq!(&numbers(string.as_ustr()), &model);
            prop_assert!(string.kind() >= narrowest_kind(&model));
        }
        prop_assert_eq!(string.pop().map(u32::from), model.pop());
        prop_assert!(string.into_iter().rev().map(u32::from).eq(model.into_iter().rev()));
    }

    #[test]
    fn utf8_round_trips_in_the_narrowest_kind(model in code_points()) {
        let text: Option<String> = model.iter().map(|&n| char::from_u32(n)).collect();
        for view in in_every_kind(&model) {
            prop_assert_eq!(view.to_utf8().ok().map(String::from), text.clone());
            prop_assert_eq!(UString::from(view).kind(), narrowest_kind(&model));
        }
        if let Some(text) = text {
            for string in [UString::from(&text), text.clone().into(), UString::from_utf8(text.as_bytes()).unwrap()] {
                prop_assert_eq!((numbers(string.as_ustr()), string.kind()), (model.clone(), narrowest_kind(&model)));
                prop_assert_eq!(format!("{string:>9.30}"), format!("{text:>9.30}"));
                prop_assert_eq!(String::try_from(string).unwrap(), text.clone());
            }
        }
    }

    #[test]
    fn comparison_ignores_the_kind(a in code_points(), b in code_points(), shared in code_points()) {
        let (a, b) = ([&shared[..], &a].concat(), [&shared[..], &b].concat());
        let text: Option<String> = b.iter().map(|&n| char::from_u32(n)).collect();
        for left in in_every_kind(&a) {
            for right in in_every_kind(&b) {
                prop_assert_eq!((left.cmp(&right), left == right), (a.cmp(&b), a == b));
                prop_assert_eq!(numbers((left + right).as_ustr()), [&a[..], &b].concat());
            }
            prop_assert!(left == owned(&a));
            if let Some(text) = &text {
                prop_assert_eq!((left.partial_cmp(text), *text == left), (Some(a.cmp(&b)), a == b));
            }
        }
    }

    #[test]
    fn hashes_ignore_the_kind(model in code_points()) {
        fn check(hasher: impl BuildHasher, model: &[u32]) -> bool {
            let mut map = HashMap::with_hasher(hasher);
            map.insert(owned(model), ());
            let hash = map.hasher().hash_one(owned(model));
            in_every_kind(model).iter().all(|view| map.hasher().hash_one(view) == hash && map.contains_key(&view.key()))
        }
        prop_assert!(check(rustc_hash::FxBuildHasher, &model));
        prop_assert!(check(foldhash::fast::FixedState::default(), &model));
        prop_assert!(check(RandomState::new(), &model));
        prop_assert!(BTreeSet::from([owned(&model)]).contains(&UStr::from_ucs4(&model).unwrap().key()));
    }

    #[test]
    fn positions_count_as_in_python(model in code_points(), start in -50..50i64, end in -50..50i64) {
        let len = model.len() as i64;
        let offset = |position: i64| if position < 0 { position + len } else { position };
        let inside: Vec<u32> = (0..len).filter(|at| (offset(start)..offset(end)).contains(at)).map(|at| model[at as usize]).collect();
        for view in in_every_kind(&model) {
            prop_assert_eq!(&numbers(view.slice(start..end)), &inside);
            prop_assert_eq!(view.get(start).map(u32::from), model.get(offset(start) as usize).copied());
        }
    }
}

#[test]
fn a_hash_sees_the_length_and_every_code_point() {
    let (hasher, mut seen) = (RandomState::new(), BTreeSet::new());
    for (unit, len) in
        [0, 0x100, 0x1_0000].into_iter().flat_map(|unit| (1..40).map(move |len| (unit, len)))
    {
        for changed in 0..=len {
            let model = Vec::from_iter((0..len).map(|at| unit + u32::from(at == changed)));
            let hash = hasher.hash_one(owned(&model));
            assert!(seen.insert(hash), "{model:?}");
            assert!(in_every_kind(&model).iter().all(|view| hasher.hash_one(view) == hash));
        }
    }
}

#[test]
fn ranges_that_are_copy_slice_as_the_others_do() {
    use core::range::{Range, RangeFrom, RangeInclusive, RangeToInclusive};

    let s = UString::from("привет");
    for (start, end) in (-7..8).flat_map(|start| (-7..8).map(move |end| (start, end))) {
        let (open, closed) = (Range { start, end }, RangeInclusive { start, last: end });
        assert_eq!(s.slice(open), s.slice(start..end));
        assert_eq!(s.slice(RangeFrom { start }), s.slice(start..));
        assert_eq!(s.slice_step(closed, -1), s.slice_step(start..=end, -1));
        assert_eq!(s.slice(RangeToInclusive { last: end }), s.slice(..=end));
        assert_eq!(ustr::pyformat!("{s[open]}"), s.slice(start..end));
    }
}

#[test]
fn layouts_are_small() {
    assert_eq!(size_of::<Option<UStr>>(), 2 * size_of::<usize>());
    assert_eq!(size_of::<ustr::Result<UString>>(), 32);
}

#[test]
fn every_form_of_range_slices() {
    let s = UString::from("añb🙂");
    assert_eq!(
        [s.slice(..), s.slice(..=-1), s.slice(1..=2), s.slice(..-1)],
        ["añb🙂", "añb🙂", "ñb", "añb"]
    );
    assert_eq!(
        [s.slice(i128::MIN..i128::MAX), s.slice(usize::MAX..), s.slice((1usize, -1))],
        ["añb🙂", "", "ñb"]
    );
}

#[test]
fn operators_mix_with_rusts_strings() {
    let s = UString::from("é");
    assert_eq!("<" + &s + '🙂' + String::from(">"), "<é🙂>");
    assert_eq!([&s * 3, s.as_ustr() * -1], ["ééé", ""]);
    assert_eq!(s.try_repeat(usize::MAX).unwrap_err().kind(), ErrorKind::OverflowError);
    assert_eq!(s.try_repeat(isize::MAX / 2 + 1).unwrap_err().kind(), ErrorKind::MemoryError);
}

#[test]
fn surrogates_are_stored_but_not_encoded() {
    let pair = owned(&[0x61, 0xd83d, 0xde00]);
    assert_eq!((pair.len(), pair.to_string()), (3, "a\u{fffd}\u{fffd}".into()));
    assert_eq!(format!("{pair:?}"), r#""a\u{d83d}\u{de00}""#);
    let error = pair.to_utf8().unwrap_err();
    assert_eq!(
        error.to_string(),
        "'utf-8' codec can't encode characters in position 1-2: surrogates not allowed"
    );
    assert_eq!((error.kind(), error.range()), (ErrorKind::UnicodeEncodeError, Some(1..3)));
}
