//! Reaches each `unsafe` module at the sizes where its storage changes, in few enough steps for Miri.

use std::collections::HashMap;
use std::fmt::Write;

use ustr::{Bytes, Interner, UStr, UString, Utf8Str, pyformat, pystring, pywrite, repr};

/// Texts of each kind, around the limits of a word, an inline string, a block and the stack buffer.
fn texts() -> impl Iterator<Item = String> {
    let alphabets = ["ab, cD ", "aé bÇ", "Да, нет a", "a🙂 я"];
    [0, 1, 3, 7, 8, 15, 16, 31, 32, 65, 520].into_iter().flat_map(move |len| {
        alphabets.map(|alphabet| String::from_iter(alphabet.chars().cycle().take(len)))
    })
}

/// Unlike `==`, it reads the units with no kernel.
#[track_caller]
fn check(found: &UString, expected: &str) {
    assert!(found.iter().map(u32::from).eq(expected.chars().map(u32::from)), "{expected}");
}

#[test]
fn strings_grow_and_widen() {
    for text in texts() {
        let mut s = UString::from(&text);
        check(&(&s + &s), &text.repeat(2));
        check(&(&s * 3), &text.repeat(3));
        check(&(&s * 5), &text.repeat(5));
        let mut model = text.clone();
        for word in ["x", "word", "é", "слово", "and", "слово", "🙂"] {
            s += word;
            model += word;
        }
        check(&s.clone(), &model);
        s.clear();
        s += &text;
        assert_eq!(s.to_string(), text);
    }
}

#[test]
fn methods_make_new_strings() {
    for text in texts() {
        let (s, utf8) = (UString::from(&text), Utf8Str::new(&text));
        let words = Vec::from_iter(text.split(' '));
        let reversed = String::from_iter(text.chars().rev());
        for (flexible, plain, expected) in [
            (s.upper(), utf8.upper(), text.to_uppercase()),
            (s.replace(' ', '_'), utf8.replace(' ', '_'), text.replace(' ', "_")),
            (s.replace("a", "ёё"), utf8.replace("a", "ёё"), text.replace('a', "ёё")),
            (s.slice_step(.., -1), utf8.slice_step(.., -1), reversed),
            (
                UString::from("-").join(s.split(' ')),
                Utf8Str::new("-").join(&words),
                words.join("-"),
            ),
        ] {
            check(&flexible, &expected);
            assert_eq!(plain, expected);
        }
    }
}

#[test]
fn joined_pieces_widen_and_leave_the_stack() {
    let words =
        ["", "a", "word", "a word of seventeen", "é", "слово", "and", "🙂", &"x".repeat(40)];
    for (count, copies) in [(1, 1), (4, 1), (5, 1), (7, 1), (9, 1), (4, 45), (9, 5)] {
        let pieces = words[..count].repeat(copies);
        let owned = Vec::from_iter(pieces.iter().copied().map(UString::from));
        for separator in ["", ", ", "·€", "more than sixteen bytes"] {
            let expected = pieces.join(separator);
            check(&UString::from(separator).join(&pieces), &expected);
            check(&UString::from(separator).join(&owned), &expected);
            assert_eq!(Utf8Str::new(separator).join(&pieces), expected);
            assert_eq!(Utf8Str::new(separator).join(&owned), expected);
        }
        check(&pieces.concat().chars().collect(), &pieces.concat());
    }
    let long = "x".repeat(2100);
    check(&UString::from(format!("{long}ab{long}")).replace("ab", ""), &long.repeat(2));
}

#[test]
fn results_leave_the_stack_buffer() {
    #[derive(Debug)]
    struct Foreign;

    #[derive(ustr::PyFormat)]
    struct Derived(#[pyformat(expose)] Foreign);

    for text in texts() {
        let (s, expected) = (UString::from(&text), format!("<{text}|{text:>9}>"));
        check(&pyformat!("<{s}|{text:>9}>"), &expected);
        assert_eq!(pystring!("<{text}|{s:>9}>"), expected);
        let mut out = String::with_capacity(70);
        pywrite!(out, "<{s}|{s:>9}>").unwrap();
        assert_eq!(out, expected);
        check(&repr(&[&s]), &format!("['{text}']"));
    }
    assert_eq!(repr(&Derived(Foreign)), "Derived(Foreign)");
}

#[test]
fn codecs_fill_their_buffers() {
    for text in texts() {
        let s = UString::from(&text);
        assert_eq!(*s.encode().unwrap(), *text.as_bytes());
        let utf16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes));
        assert_eq!(*s.encode_with("utf-16-be", "strict").unwrap(), *utf16);
        check(&ustr::decode_with(&utf16, "utf-16-be", "strict").unwrap(), &text);
        let broken = [text.as_bytes(), b"\xff", text.as_bytes()].concat();
        let mended = ustr::decode_with(&broken, "utf-8", "replace").unwrap();
        check(&mended, &String::from_utf8_lossy(&broken));
    }
}

#[test]
fn bytes_fill_their_buffers() {
    for text in texts() {
        let (bytes, mut digits) = (Bytes::new(&text), String::new());
        text.bytes().for_each(|byte| write!(digits, "{byte:02x}").unwrap());
        check(&bytes.hex(), &digits);
        assert_eq!(Bytes::fromhex(&digits).unwrap().as_bytes(), text.as_bytes());
        assert_eq!(
            bytes.translate_deleting(None, b" ").as_bytes(),
            text.replace(' ', "").as_bytes()
        );
    }
}

#[test]
fn keys_and_handles_point_at_their_texts() {
    let (interner, all) = (Interner::new(), Vec::from_iter(texts()));
    let map = HashMap::<_, _>::from_iter(all.iter().map(|text| (UString::from(text), text)));
    let handles = Vec::from_iter(all.iter().map(|text| interner.intern(text)));
    for (text, handle) in all.iter().zip(handles) {
        let units = Vec::from_iter(text.chars().map(u32::from));
        assert_eq!(map[&UStr::from_ucs4(&units).unwrap().key()], text);
        assert_eq!((handle.encode(), interner.get(text)), (text.as_bytes(), Some(handle)));
    }
}
