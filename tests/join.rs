//! `join` and `collect` with pieces of every form, against plain concatenation.

use fastrand::Rng;
use ustr::{Bytes, CodePoint, StrLike, UStr, UString, Utf8Str};

const ALPHABETS: [&str; 4] = ["abc", "abé", "aяё€", "aя🙂"];
const SEPARATORS: [&str; 8] =
    ["", " ", ", ", "é", "·€", "🙂", "fifteen letters", "sixteen letters…"];

/// Mostly words of one alphabet. The totals lie on both sides of an inline string and of the stack's room.
fn pieces(rng: &mut Rng) -> Vec<String> {
    let (usual, odds) = (rng.usize(..4), rng.choice([3, 40, 1000]).unwrap());
    let longest = rng.choice([2, 9, 18, 40, 300, 1500]).unwrap();
    let count = rng.choice([2, 4, 12, 150]).unwrap();
    let count = rng.usize(..=count);
    let piece = |_| {
        let alphabet = ALPHABETS[if rng.usize(..odds) == 0 { rng.usize(..4) } else { usual }];
        let letters = Vec::from_iter(alphabet.chars());
        (0..rng.usize(..longest)).map(|_| rng.choice(&letters).unwrap()).collect()
    };
    (0..count).map(piece).collect()
}

/// Unlike `==`, it reads the units with no kernel. The kind must be the narrowest.
#[track_caller]
fn check(found: UString, expected: &str) {
    assert!(found.iter().map(u32::from).eq(expected.chars().map(u32::from)), "{expected}");
    assert_eq!(found.kind(), UString::from(expected).kind(), "{expected}");
}

#[test]
fn pieces_of_any_form_are_joined_by_any_string() {
    let rng = &mut Rng::with_seed(5);
    for _ in 0..400 {
        let (pieces, separator) = (pieces(rng), rng.choice(SEPARATORS).unwrap());
        let owned = Vec::from_iter(pieces.iter().map(UString::from));
        let (flexible, utf8) = (UString::from(separator), Utf8Str::new(separator));
        let expected = pieces.join(separator);
        check(flexible.join(&pieces), &expected);
        check(flexible.join(&owned), &expected);
        check(flexible.join(owned.iter().filter(|_| true)), &expected);
        assert_eq!(utf8.join(&pieces), expected);
        assert_eq!(utf8.join(&owned), expected);
        assert_eq!(Bytes::new(separator).join(&pieces), expected.as_bytes());
        let mixed = Vec::from_iter(
            pieces
                .iter()
                .zip(&owned)
                .map(|(utf8, owned)| [utf8 as &dyn StrLike, owned][rng.usize(..2)]),
        );
        check(flexible.join(&mixed), &expected);
        assert_eq!(utf8.join(&mixed), expected);

        let all = pieces.concat();
        check(pieces.iter().collect(), &all);
        check(owned.iter().collect(), &all);
        check(all.chars().collect(), &all);
        let letters = Vec::from_iter(all.chars().take(700).map(String::from));
        check(flexible.join(all.chars().take(700)), &letters.join(separator));
        assert_eq!(utf8.join(all.chars().take(700)), letters.join(separator));
    }
}

#[test]
fn views_that_are_wider_than_their_text_are_joined() {
    let rng = &mut Rng::with_seed(6);
    for _ in 0..600 {
        let (pieces, separator) = (pieces(rng), rng.choice(SEPARATORS).unwrap());
        let mut widened =
            |text: &str| UString::from(rng.choice(['a', 'é', '€', '🙂']).unwrap()) + text;
        let (wide, owned) =
            (widened(separator), Vec::from_iter(pieces.iter().map(|it| widened(it))));
        let views = || owned.iter().map(|piece| piece.slice(1..));
        let expected = pieces.join(separator);
        assert_eq!(wide.slice(1..).join(views()).to_string(), expected);
        assert_eq!(wide.slice(1..).join(&pieces).to_string(), expected);
        assert_eq!(Utf8Str::new(separator).join(views()), expected);
        check(views().collect(), &pieces.concat());
    }
}

#[test]
fn a_surrogate_separates_flexible_text() {
    let surrogate = UString::from(CodePoint::new(0xd800).unwrap());
    for count in [2, 600] {
        let joined = surrogate.join(vec!["é"; count]);
        let expected = [0xe9, 0xd800].into_iter().cycle().take(2 * count - 1);
        assert!(joined.iter().map(u32::from).eq(expected));
    }
}

/// The messages are CPython's for `separator.join(pieces).encode()`.
#[test]
fn a_surrogate_in_utf8_is_named_by_its_place_in_the_result() {
    let long = "ab".repeat(600);
    for (separator, first, second, message) in [
        ("é", "a", [0x62, 0xd800, 0x63], r"character '\ud800' in position 3"),
        ("-", &long, [0xdc00, 0xdc01, 0x78], "characters in position 1201-1202"),
    ] {
        for first in [&first as &dyn StrLike, &UString::from(first)] {
            let refusal = Utf8Str::new(separator).try_join([first, &UStr::from_ucs2(&second)]);
            assert_eq!(
                refusal.unwrap_err().to_string(),
                format!("'utf-8' codec can't encode {message}: surrogates not allowed")
            );
        }
    }
}

/// The message is CPython's.
#[test]
fn a_run_of_surrogates_goes_on_across_pieces() {
    let [first, second] = [0xd800, 0xd801].map(|it| CodePoint::new(it).unwrap());
    for start in [&"a" as &dyn StrLike, &'a'] {
        assert_eq!(
            Utf8Str::new("").try_join([start, &first, &second]).unwrap_err().to_string(),
            "'utf-8' codec can't encode characters in position 1-2: surrogates not allowed"
        );
    }
}
