//! Results at every length where the way of making them changes, against plain concatenation.

use ustr::{
    CodePoint, Dict, ErrorKind, StorageKind, Template, UString, Utf8Str, Value, pyformat, pystring,
};

const ALPHABETS: [(&str, StorageKind); 4] = [
    ("abc ", StorageKind::Ascii),
    ("abcdefgé", StorageKind::Latin1),
    ("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaéя€", StorageKind::Ucs2),
    ("aéя€🙂", StorageKind::Ucs4),
];

/// Texts of each kind, which ends them.
fn texts() -> impl Iterator<Item = (String, StorageKind)> {
    let mut rng = fastrand::Rng::with_seed(32);
    let lengths = (0..70).chain(220..290).chain(505..520).chain([1020, 1100, 5000]);
    lengths.flat_map(move |len| {
        ALPHABETS.map(|(alphabet, kind)| {
            let letters = Vec::from_iter(alphabet.chars());
            let random = (0..len).map(|_| rng.choice(&letters).unwrap());
            (random.chain(letters.last()).collect(), kind)
        })
    })
}

fn code_points(text: &UString) -> Vec<u32> {
    text.iter().map(u32::from).collect()
}

#[test]
fn strings_of_either_storage_are_formatted_whole() {
    for (text, kind) in texts() {
        let flexible = UString::from(&text);
        let expected = format!("<{text}|{text}|{text}>");
        for result in [
            pyformat!("<{text}|{text}|{text}>"),
            pyformat!("<{flexible}|{text}|{flexible}>"),
            pyformat!(String::from("<{0}|{0}|{1}>"), flexible, text).unwrap(),
        ] {
            assert_eq!(code_points(&result), Vec::from_iter(expected.chars().map(u32::from)));
            assert_eq!(result.kind(), kind);
        }
        assert_eq!(pystring!("<{flexible}|{text}|{flexible}>"), expected);
        assert_eq!(pystring!("{flexible!r}"), format!("'{text}'"));
        assert_eq!(format!("{flexible:?} {flexible:>9}"), format!("{text:?} {text:>9}"));
    }
}

#[test]
fn short_strings_are_cut_and_padded_by_code_points() {
    for (text, _) in texts().take_while(|(text, _)| text.chars().count() < 36) {
        assert_eq!(pyformat!("{text:^20}"), format!("{text:^20}"));
        for kept in 0..36 {
            assert_eq!(pyformat!("{text:>12.{kept}}"), format!("{text:>12.kept$}"));
        }
    }
}

#[test]
fn a_surrogate_in_a_long_string_is_kept_or_named() {
    let text = UString::from("я".repeat(600)) + CodePoint::new(0xdc80).unwrap() + "я";
    assert_eq!(pyformat!("é{text}!"), "é" + &text + "!");
    let error = pystring!(String::from("é{}!"), text).unwrap_err();
    assert_eq!((error.kind(), error.range()), (ErrorKind::UnicodeEncodeError, Some(601..602)));
}

#[test]
fn a_long_string_counts_against_the_limit_by_its_utf8() {
    let text = UString::from("я€".repeat(3000));
    let within = |limit| pyformat!(Template::new("a{}").unwrap().with_output_limit(limit), text);
    assert_eq!(within(15_001).unwrap().len(), 6001);
    assert_eq!(within(15_000).unwrap_err().kind(), ErrorKind::MemoryError);
}

#[test]
fn flexible_strings_compare_with_str_at_every_place() {
    for (text, _) in texts() {
        let flexible = UString::from_iter(text.chars());
        assert_eq!(flexible, text);
        let middle = &text[..text.floor_char_boundary(text.len() * 7 / 8)];
        for other in
            [middle.into(), format!("{middle}!"), format!("{middle}\u{10ffff}"), format!("{text} ")]
        {
            assert_eq!(flexible.partial_cmp(&other), text.partial_cmp(&other));
            assert_eq!(flexible == other, text == other);
        }
    }
}

#[test]
fn a_dict_of_any_size_takes_equal_numbers_for_one_key() {
    for len in 2..40 {
        let mut dict = Dict::new();
        for key in 0..len {
            assert_eq!(dict.insert(key, key), None);
            dict.insert(Value::Tuple([key].into_iter().collect()), "tuple");
        }
        assert_eq!(dict.insert(true, "one"), Some(1.into()));
        assert_eq!(dict.get(f64::from(len - 2) - 0.5), None);
        assert_eq!(dict.get(-0.0), Some(&0.into()));
        assert_eq!(dict.get(Value::Tuple([1.0].into_iter().collect())), Some(&"tuple".into()));
        assert_eq!(dict.get(vec![1]), None);
        assert_eq!(dict.len(), 2 * len as usize);
    }
}

#[test]
fn predicates_see_every_place_of_a_long_text() {
    type Predicate = fn(&UString) -> bool;
    let predicates: [Predicate; 10] = [
        |s| s.isalpha(),
        |s| s.isalnum(),
        |s| s.isdigit(),
        |s| s.isdecimal(),
        |s| s.isnumeric(),
        |s| s.isspace(),
        |s| s.isprintable(),
        |s| s.isidentifier(),
        |s| s.islower(),
        |s| s.isupper(),
    ];
    for filler in ["a", "Z", "7", " ", "я", "a я"] {
        for odd in ('\0'..='\u{85}').chain(['é', 'Я', '²', '🙂']) {
            // A short text is read a code point at a time, and the replayed answers cover that.
            let short = UString::from(filler) + odd + filler;
            for before in [20, 47, 130, 298] {
                let long = UString::from(filler.repeat(before)) + odd + filler.repeat(300 - before);
                assert_eq!(
                    predicates.map(|is| is(&long)),
                    predicates.map(|is| is(&short)),
                    "{short:?}"
                );
            }
        }
    }
}

#[test]
fn a_rare_letter_changes_case_at_every_place() {
    for (len, at) in (1..70).flat_map(|len| (0..len).map(move |at| (len, at))) {
        let text = "Дд".chars().cycle().take(len).enumerate();
        let text = String::from_iter(text.map(|(place, c)| if place == at { 'Ž' } else { c }));
        assert_eq!(UString::from(&text).lower(), text.to_lowercase());
        assert_eq!(UString::from(text.to_lowercase()).upper(), text.to_uppercase());
    }
}

#[test]
fn predicates_read_on_where_a_sequence_is_cut() {
    for (letter, ascii) in ["я", "語", "𝐀"].into_iter().flat_map(|it| (0..4).map(move |n| (it, n)))
    {
        let text = "a".repeat(ascii) + &letter.repeat(100);
        assert!(Utf8Str::new(&text).isalpha() && !Utf8Str::new(&(text + "1")).isalpha());
    }
}

#[test]
fn debug_escapes_far_into_a_plain_text() {
    for len in [0, 5, 127, 128, 200, 600] {
        let text = "я".repeat(len) + "\n";
        assert_eq!(format!("{:?}", UString::from(&text)), format!("{text:?}"));
    }
}

#[test]
fn a_needle_of_any_size_and_kind_is_found() {
    for (needle, _) in texts().take(200) {
        for before in ["", "é", "я", "🙂"] {
            let text = UString::from(before) + "~" + &needle;
            assert_eq!(text.rfind(&needle), Some(text.len() - needle.chars().count()));
            assert!(text.endswith(&needle) && !text.contains(needle.clone() + "é~"));
            let other = UString::from(before) + "~".repeat(60);
            assert_eq!(other.contains(&needle), before == needle);
        }
    }
}

#[test]
fn a_replacement_that_cannot_occur_keeps_ascii() {
    assert_eq!(UString::from("abc").replace("é", "ü").kind(), StorageKind::Ascii);
}

#[test]
fn text_is_stepped_over_at_every_length() {
    for (text, _) in texts().take(600) {
        for step in [1, 2, 3, 7, 63] {
            let (ours, chars) = (ustr::Utf8Str::new(&text), text.chars());
            let flexible = UString::from(&text);
            assert_eq!(ours.slice_step(.., step), String::from_iter(chars.clone().step_by(step)));
            for step in [step as isize, -(step as isize)] {
                assert_eq!(flexible.slice_step(.., step), ours.slice_step(.., step));
            }
            assert_eq!(
                ours.slice_step(.., -(step as isize)),
                String::from_iter(chars.rev().step_by(step))
            );
        }
    }
}

#[test]
fn bytes_are_assigned_with_a_step_at_every_length() {
    for (len, step) in (0..140u8).flat_map(|len| [-3, -2, -1, 2, 3isize].map(|step| (len, step))) {
        let mut places = Vec::from_iter(0..usize::from(len));
        if step < 0 {
            places.reverse();
        }
        let (mut expected, mut new) = (Vec::from_iter(0..len), Vec::new());
        for &at in places.iter().step_by(step.unsigned_abs()) {
            expected[at] = !expected[at];
            new.push(expected[at]);
        }
        let mut array = ustr::ByteArray::from_iter(0..len);
        array.set_slice_step(.., step, new);
        assert_eq!(array, expected);
    }
}

#[test]
fn pieces_from_the_right_are_taken_from_either_end() {
    for count in [1, 4, 5, 200] {
        let words = Vec::from_iter((0..count).map(|number| number.to_string()));
        let text = UString::from(words.join(", "));
        let mut pieces = text.rsplit(", ");
        assert_eq!(pieces.next_back().unwrap(), words[count - 1]);
        assert_eq!(pieces.len(), count - 1);
        assert!(pieces.by_ref().eq(words[..count - 1].iter().map(String::as_str)));
        assert_eq!(pieces.next_back(), None);
    }
}

/// The pairs are CPython's.
#[test]
fn the_repr_of_a_short_text_is_the_same_in_each_storage() {
    for (text, expected) in [
        ("é", "'é'"),
        ("it’s", "'it’s'"),
        ("火星，です。", "'火星，です。'"),
        ("it's é", "\"it's é\""),
        ("é\\", "'é\\\\'"),
        ("é\u{a}", "'é\\n'"),
        ("é\u{a0}", "'é\\xa0'"),
        ("я\u{200b}", "'я\\u200b'"),
        ("🙂 \"é\"", "'🙂 \"é\"'"),
        ("\u{e0001}", "'\\U000e0001'"),
    ] {
        let (owned, wide) = (UString::from(text), UString::from('🙂') + text);
        for found in [ustr::repr(text), ustr::repr(&owned), ustr::repr(&wide.slice(1..))] {
            assert_eq!((found.kind(), found), (UString::from(expected).kind(), expected.into()));
        }
    }
    for (text, kind) in texts() {
        let found = ustr::repr(&UString::from(&text));
        assert_eq!((found.kind(), found.to_string()), (kind, format!("'{text}'")));
    }
}

#[test]
fn an_affix_of_any_form_is_seen_at_both_ends() {
    let texts = ["", "a", "é", "я", "🙂", "aa", "aé", "éa", "яa", "aя", "яя", "a🙂", "🙂a", "aяa"];
    for (text, affix) in texts.iter().flat_map(|text| texts.map(|affix| (*text, affix))) {
        let (owned, wide) = (UString::from(affix), UString::from('🙂') + affix);
        let (view, only) = (wide.slice(1..), affix.parse::<char>().ok());
        let mut forms: Vec<&dyn ustr::StrLike> = vec![&affix, &owned, &view];
        forms.extend(only.as_ref().map(|only| only as &dyn ustr::StrLike));
        let expected =
            [text.strip_prefix(affix), text.strip_suffix(affix)].map(|it| it.unwrap_or(text));
        let (s, utf8) = (UString::from(text), Utf8Str::new(text));
        for form in forms {
            assert_eq!([s.removeprefix(form), s.removesuffix(form)], expected);
            assert_eq!([utf8.removeprefix(form), utf8.removesuffix(form)], expected);
            let both = (text.starts_with(affix), text.ends_with(affix));
            assert_eq!((s.startswith(form), s.endswith(form)), both);
            assert_eq!((utf8.startswith(form), utf8.endswith(form)), both);
        }
    }
}

#[test]
fn pieces_of_any_length_are_kept_between_replacements() {
    for (piece, _) in texts() {
        let text = [&*piece; 3].join("<>");
        for new in ["", "-", "[я]"] {
            assert_eq!(UString::from(&text).replace("<>", new).to_string(), [&*piece; 3].join(new));
            assert_eq!(Utf8Str::new(&text).replace("<>", new), [&*piece; 3].join(new));
        }
    }
}
