//! `Utf8Str` and its relatives, held against `char_indices` and the grapheme iterator.

#![allow(clippy::mutable_key_type, reason = "the index changes neither hash nor order")]

use std::collections::{BTreeSet, HashMap};
use std::fmt::Debug;
use std::sync::Barrier;

use fastrand::Rng;
use unicode_segmentation::UnicodeSegmentation;
use ustr::{ErrorKind, Graphemes, UString, Utf8Cursor, Utf8Str, Utf8String, Value};
use ustr::{pyformat, pywrite, try_pyformat};

const SIZES: [&str; 4] = ["a", "é", "語", "🙂"];

/// `count` pieces, in runs of one kind.
fn runs(rng: &mut Rng, pieces: &[&str], count: usize) -> String {
    let run = |_| {
        let longest = 1 << rng.u32(..8);
        std::iter::repeat_n(*rng.choice(pieces).unwrap(), rng.usize(1..=longest))
    };
    (0..).flat_map(run).take(count).collect()
}

/// Texts whose lengths lie around the edges of pages, and of having pages at all.
fn texts() -> Vec<String> {
    let rng = &mut Rng::with_seed(5);
    let edges = [1, 32, 64, 512, 683, 1024, 2048, 2080, 3072];
    let lengths = edges.into_iter().flat_map(|edge| edge - 1..=edge + 1);
    let alphabets = [&SIZES[..1], &SIZES[..2], &SIZES[2..3], &SIZES[3..], &SIZES];
    lengths.flat_map(|len| alphabets.map(|pieces| runs(rng, pieces, len))).collect()
}

/// Texts whose continuation bytes just fit an integer type, or just do not.
fn texts_at_changes_of_width() -> impl Iterator<Item = String> {
    let surpluses = [0xff, 0x100, 0xffff, 0x1_0000].into_iter();
    surpluses.map(|it| "🙂".repeat(it / 3) + &"é".repeat(it % 3) + &"a".repeat(2100))
}

/// The offset of each position, the length included.
fn offsets<T>(items: impl Iterator<Item = (usize, T)>, text: &str) -> Vec<usize> {
    items.map(|(offset, _)| offset).chain([text.len()]).collect()
}

/// What Python makes of a position, with the length as one too.
fn offset_at(offsets: &[usize], position: isize) -> Option<usize> {
    let from = if position < 0 { offsets.len() - 1 } else { 0 };
    offsets.get(from.checked_add_signed(position)?).copied()
}

fn char_at(text: &str, offsets: &[usize], position: isize) -> Option<char> {
    text[offset_at(offsets, position)?..].chars().next()
}

fn slice_of<'a>(text: &'a str, offsets: &[usize], bounds: [isize; 2]) -> &'a str {
    let clamp = |at| offset_at(offsets, at).unwrap_or(if at < 0 { 0 } else { text.len() });
    let [start, end] = bounds.map(clamp);
    &text[start..end.max(start)]
}

/// Every position from both ends, and some beyond them.
fn positions(offsets: &[usize]) -> impl Iterator<Item = isize> + use<> {
    let len = offsets.len() as isize;
    (-len - 2..len + 70).chain([isize::MIN, isize::MIN + 1, isize::MAX - 1, isize::MAX])
}

#[test]
fn every_position_and_offset_agrees_with_char_indices() {
    for text in texts().into_iter().chain(texts_at_changes_of_width()) {
        let (s, offsets) = (Utf8Str::new(&text), offsets(text.char_indices(), &text));
        // The middle comes first, so that the ends are read through the index too.
        for at in [offsets.len() as isize / 2].into_iter().chain(positions(&offsets)) {
            assert_eq!(s.offset_of(at), offset_at(&offsets, at));
            assert_eq!(s.get(at), char_at(&text, &offsets, at));
        }
        for offset in 0..text.len() + 2 {
            assert_eq!(s.position_of(offset), offsets.binary_search(&offset).ok());
        }
        assert_eq!(s.len(), offsets.len() - 1);
        assert!(s.index_size() * 16 <= text.len());
    }
}

#[test]
fn the_first_call_is_right_whatever_is_known() {
    let rng = &mut Rng::with_seed(6);
    for text in texts() {
        let offsets = offsets(text.char_indices(), &text);
        let (len, counted) = (offsets.len() as isize - 1, Utf8Str::new(&text));
        counted.len();
        let near = [0, 1, 2, 3, 11, 12, 1023, 1024, len / 2, text.len() as isize, isize::MAX];
        for at in near.into_iter().flat_map(|it| [it, -it, len - it, it - len, !it]) {
            for fresh in [Utf8Str::new(&text), counted.clone()] {
                assert_eq!(fresh.clone().offset_of(at), offset_at(&offsets, at));
                assert_eq!(fresh.clone().get(at), char_at(&text, &offsets, at));
                let end = rng.isize(-len - 2..len + 2);
                assert_eq!(fresh.clone().slice(at..end), slice_of(&text, &offsets, [at, end]));
                let position = rng.usize(..offsets.len());
                assert_eq!(fresh.position_of(offsets[position]), Some(position));
            }
        }
    }
}

#[test]
fn the_index_takes_the_smallest_integers() {
    let sizes = texts_at_changes_of_width().map(|text| {
        let s = Utf8Str::new(&text);
        s.get(1050);
        s.index_size() as f64
    });
    let [byte, short, still_short, word] = Vec::from_iter(sizes)[..] else { unreachable!() };
    assert!(byte > 0.0 && short > byte + 30.0);
    assert!((1.9..2.0).contains(&(word / still_short)));
}

#[test]
fn appending_keeps_the_index_right() {
    let rng = &mut Rng::with_seed(7);
    for (first, later) in [(0..1, 0..4), (0..2, 0..1), (3..4, 0..1), (2..3, 2..4), (0..4, 3..4)] {
        let mut s = Utf8String::from(runs(rng, &SIZES[first], 2100));
        let mut chars = Vec::from_iter(&s);
        s.get(1050);
        while chars.len() < 26_000 {
            let count = 1 << rng.u32(..10);
            let more = runs(rng, &SIZES[later.clone()], count);
            chars.extend(more.chars());
            match rng.bool() {
                true => s += more,
                false => more.chars().for_each(|c| s.push(c)),
            }
            assert_eq!(s.len(), chars.len());
            for at in [rng.usize(..chars.len()), chars.len() - rng.usize(1..=count)] {
                assert_eq!(s.get(at), Some(chars[at]));
            }
        }
        assert!((0..chars.len()).all(|at| s.get(at) == Some(chars[at])));
        assert!(s.index_size() * 16 <= s.into_string().capacity());
    }
}

#[test]
fn threads_share_one_index() {
    fn is_shareable(_: &(impl Send + Sync)) {}
    let text = runs(&mut Rng::with_seed(8), &SIZES, 20_000);
    let chars = &Vec::from_iter(text.chars());
    for _ in 0..20 {
        let (s, owned) = (&Utf8Str::new(&text), &Utf8String::from(&text));
        let (clusters, barrier) =
            (&Graphemes::new(&text[..text.floor_char_boundary(4000)]), &Barrier::new(4));
        is_shareable(&(s.clone(), owned.clone(), clusters.clone(), s.cursor()));
        std::thread::scope(|scope| {
            for thread in 0..4 {
                scope.spawn(move || {
                    barrier.wait();
                    assert!(thread % 2 == 0 || s.len() == chars.len());
                    for at in (2000 + thread..chars.len()).step_by(997) {
                        assert_eq!([s.get(at), owned.get(at)], [Some(chars[at]); 2]);
                        assert_eq!(clusters.get(at % 900), Some(&*chars[at % 900].to_string()));
                    }
                });
            }
        });
    }
}

#[test]
fn a_cursor_follows_any_moves() {
    let rng = &mut Rng::with_seed(9);
    for text in texts() {
        let offsets = offsets(text.char_indices(), &text);
        let (len, mut cursor, mut at) = (offsets.len() as isize - 1, Utf8Cursor::new(&text), 0);
        for _ in 0..200 {
            let reach = *rng.choice(&[2, 20, len + 2, isize::MAX / 2]).unwrap();
            let number = rng.isize(-reach..=reach);
            let (to, moved) = match rng.u8(..5) {
                0 => (
                    at + 1,
                    cursor.next().inspect(|&c| assert!(cursor.before().ends_with(c))).is_some(),
                ),
                1 => (
                    at - 1,
                    cursor.prev().inspect(|&c| assert!(cursor.after().starts_with(c))).is_some(),
                ),
                2 => (at + number, cursor.move_by(number)),
                3 => (if number < 0 { len + number } else { number }, cursor.move_to(number)),
                _ => {
                    let to = offsets.binary_search(&number.unsigned_abs());
                    (to.map_or(-1, |to| to as isize), cursor.move_to_offset(number.unsigned_abs()))
                }
            };
            assert_eq!(moved, (0..=len).contains(&to));
            at = if moved { to } else { at };
            assert_eq!((cursor.position(), cursor.offset()), (at as usize, offsets[at as usize]));
            assert_eq!(cursor.clone().get(number), char_at(&text, &offsets, number));
        }
    }
}

#[test]
fn graphemes_agree_with_their_iterator() {
    let rng = &mut Rng::with_seed(10);
    let long = ["\u{301}".repeat(255), "\u{301}".repeat(256), "👩\u{200d}".repeat(300)];
    let joiners = [
        "a", "\r", "\n", "\r\n", "🇳", "🇳🇴", "\u{301}", "\u{200d}", "👩", "🏽", "ᄀ", "ᅡ", "ᆨ", "क",
        "\u{94d}", "\u{600}",
    ];
    let mut texts = vec![String::new(), "a".repeat(2000), "a\r\n".repeat(500)];
    for count in [1, 7, 8, 9, 200, 319, 320, 321, 640, 641] {
        texts.push(runs(rng, &joiners, count));
        texts.push((0..count).map(|_| *rng.choice(&joiners).unwrap()).collect());
        // An odd prefix leaves no flag where a page of code points would start.
        texts.push("a".repeat(count % 4) + &"🇳".repeat(count));
    }
    for before in [0, 7, 8, 31, 32, 63, 64] {
        let pieces = long.iter().map(|it| "a".repeat(before) + it + "é");
        texts.push(pieces.collect());
    }
    for text in texts {
        let (s, offsets) = (Graphemes::new(&text), offsets(text.grapheme_indices(true), &text));
        let len = offsets.len() as isize - 1;
        for at in (-len.min(70) - 2..len + 2).chain([-len - 1, isize::MIN, isize::MAX]) {
            let (start, end) = (offset_at(&offsets, at), rng.isize(-len - 2..len + 2));
            assert_eq!(s.offset_of(at), start);
            assert_eq!(s.get(at), start.and_then(|start| text[start..].graphemes(true).next()));
            assert_eq!(s.slice((at, end)), slice_of(&text, &offsets, [at, end]));
            for offset in [start.unwrap_or(text.len() + 1), rng.usize(..=text.len())] {
                assert_eq!(s.position_of(offset), offsets.binary_search(&offset).ok());
            }
        }
        assert_eq!((s.len(), s.clone().get(-1)), (len as usize, s.iter().next_back()));
        assert!(s.index_size() * 16 <= text.len());
    }
}

#[test]
fn both_types_format_as_str() {
    let (s, owned) = (Utf8Str::new("año 🙂"), Utf8String::from("añejo"));
    assert_eq!(pyformat!("{s:*^7} {owned:.2} {s!r} {owned!a}"), "*año 🙂* añ 'año 🙂' 'a\\xf1ejo'");
    assert_eq!(pyformat!("{0[4]}{1[1]}", s, owned), "🙂ñ");
    assert_eq!(pyformat!("{s[-1]} {s[1..3]} {owned[-4..]}"), "🙂 ño ñejo");
    assert_eq!(pyformat!("%-6s|%r" % (s, [&owned])), "año 🙂 |['añejo']");
    assert_eq!(pyformat!(Utf8Str::new("{0[1]}{1:>6}"), s, owned).unwrap(), "ñ añejo");
    assert_eq!(try_pyformat!("{s[5]}").unwrap_err().to_string(), "string index out of range");
    assert_eq!((ustr::len(&s), ustr::len(&owned), ustr::type_name(&s)), (5, 5, "str"));
    assert_eq!(format!("{s:>6} {owned:?}"), " año 🙂 \"añejo\"");

    fn quoted(value: impl Debug) -> UString {
        pyformat!("{value!r}")
    }
    assert_eq!(quoted(&s) + quoted(owned.clone()), "'año 🙂''añejo'");

    let (borrowing, owning) =
        (HashMap::from([(s.clone(), 1)]), HashMap::from([(owned.clone(), 2)]));
    assert_eq!(pyformat!("{0[año 🙂]}{1[añejo]}", borrowing, owning), "12");
    assert_eq!((borrowing[s.key()], owning[owned.key()]), (1, 2));

    let mut out = Utf8String::new();
    pywrite!(out, "{s[:3]}").unwrap();
    assert_eq!(out, "año");
}

#[test]
fn they_compare_convert_and_combine() {
    let (s, owned, flexible) = (Utf8Str::new("año"), Utf8String::from("año"), UString::from("año"));
    let (string, narrow) = (String::from("año"), UString::from("\u{ffff}"));
    assert_eq!([s == owned, owned == s, s == flexible, flexible.as_ustr() == owned], [true; 4]);
    assert!("año" == s && owned == *"año" && string == s);
    assert!(s < "añp" && "añp" > owned && narrow < Utf8Str::new("🙂"));
    assert!(BTreeSet::from([owned.clone()]).contains("año"));
    assert_eq!(UString::from("el año").find(&s), Some(3));

    assert_eq!(
        (UString::from(&s), UString::from(owned.clone())),
        (flexible.clone(), flexible.clone())
    );
    assert_eq!(Utf8String::try_from(&flexible).unwrap(), Utf8Str::from(&owned));
    assert_eq!(pyformat!("{!r}", Value::from(s.clone())), "'año'");
    assert_eq!(serde_json::to_string(&(&s, &owned)).unwrap(), r#"["año","año"]"#);
    let (a, b): (Utf8Str, Utf8String) = serde_json::from_str(r#"["año","a\u00f1o"]"#).unwrap();
    assert_eq!(a, b);

    assert_eq!("¡" + &s + ' ' + &flexible + 2 * &owned + &s * -1, "¡año añoañoaño");
    assert_eq!(Utf8String::from_iter(owned.clone().into_iter().rev()), "oña");
    assert!(s.iter().eq(owned.clone()) && Utf8Str::default() == Utf8String::default());

    let (mut grown, lone) = (owned, UString::from("a") + ustr::chr(0xd800));
    assert_eq!(grown.try_push_str(&lone).unwrap_err().kind(), ErrorKind::UnicodeEncodeError);
    assert_eq!(Utf8String::try_from(lone).unwrap_err().kind(), ErrorKind::UnicodeEncodeError);
    grown *= 2;
    assert_eq!((grown.len(), grown.as_str()), (6, "añoaño"));
    grown.clear();
    assert_eq!((grown.len(), grown.get(0)), (0, None));
}

#[test]
fn a_view_shares_its_owners_index() {
    let owned = Utf8String::from("éab\n".repeat(5000));
    assert_eq!(owned.as_utf8_str().get(10_000), Some('é'));
    assert!(owned.index_size() > 0 && owned.as_utf8_str().index_size() == owned.index_size());
}

#[test]
fn shortening_and_appending_keep_the_index_right() {
    let rng = &mut fastrand::Rng::with_seed(393);
    for alphabet in [&['a', 'é', '€', '🙂'][..], &['€', '🙂'], &[&['a'; 200][..], &['é']].concat()]
    {
        let (mut s, mut model) = (Utf8String::with_capacity(100), Vec::new());
        for _ in 0..600 {
            match rng.usize(..4) {
                0 => assert_eq!(s.pop(), model.pop()),
                1 => {
                    let len = (model.len() + 5).saturating_sub(rng.usize(..400));
                    s.truncate(len);
                    model.truncate(len);
                }
                _ => {
                    let more = Vec::from_iter(
                        (0..rng.usize(..300)).map(|_| *rng.choice(alphabet).unwrap()),
                    );
                    s.extend(&more);
                    model.extend(more);
                }
            }
            for at in [
                rng.usize(..=model.len()),
                model.len().saturating_sub(rng.usize(..70)),
                model.len() + 1,
            ] {
                assert_eq!(s.get(at), model.get(at).copied());
            }
            assert_eq!(s.len(), model.len());
        }
    }
}

#[test]
fn searching_from_the_end_of_a_growing_text_takes_linear_time() {
    let mut s = Utf8String::from("é".repeat(4_000_000));
    for round in 1..20_000 {
        s.push_str("ab\n");
        assert_eq!(s.rfind('\n'), Some(4_000_000 + 3 * round - 1));
    }
}

#[test]
fn the_cursor_has_its_position_behind_a_reference() {
    let cursor = &mut ustr::Utf8Cursor::new("año");
    assert_eq!((cursor.next(), cursor.next(), cursor.position()), (Some('a'), Some('ñ'), 2));
}
