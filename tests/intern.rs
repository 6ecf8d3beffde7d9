//! The interner, against a model and under racing threads.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Barrier};
use std::thread;

use fastrand::Rng;
use ustr::{ErrorKind, Interned, Interner, UString, chr, pyformat};

/// Few letters, so that texts repeat, and differ in only one byte or only in length.
fn random_text(rng: &mut Rng) -> String {
    let letters = ['a', 'b', '\0', 'é', '語', '🙂'];
    let padding = "a".repeat(rng.choice([0, 0, 0, 3, 11, 30, 124, 3000]).unwrap());
    let (before, after) = padding.split_at(padding.len() * rng.usize(..3) / 2);
    let middle = String::from_iter((0..rng.usize(..6)).map(|_| rng.choice(letters).unwrap()));
    [before, &middle, after].concat()
}

#[test]
fn it_agrees_with_a_map() {
    for (seed, capacity) in (0..).zip([0, 1, 1000, 50_000]) {
        let (mut rng, interner) = (Rng::with_seed(seed), Interner::with_capacity(capacity));
        let mut model: HashMap<String, Interned> = HashMap::new();
        assert!(interner.is_empty());
        for _ in 0..10_000 {
            let text = random_text(&mut rng);
            let flexible = UString::from(&text);
            let known = model.get(&text).copied();
            assert_eq!((interner.get(&text), interner.get(&flexible)), (known, known));
            let handle = match rng.u8(..4) {
                0 => interner.intern(&text),
                1 => interner.intern(&flexible),
                2 => interner.decode(&text).unwrap(),
                _ => continue,
            };
            assert_eq!(*model.entry(text).or_insert(handle), handle);
            assert_eq!(interner.len(), model.len());
        }
        for (text, &handle) in &model {
            assert_eq!((handle.as_str(), interner.get(text)), (text.as_str(), Some(handle)));
        }
        assert_eq!(HashSet::<_>::from_iter(model.values()).len(), model.len());
        assert!(
            BTreeSet::from_iter(model.values()).into_iter().eq(BTreeSet::from_iter(model.keys()))
        );
    }
}

#[test]
fn racing_threads_get_one_pointer() {
    let words = Vec::from_iter((0..6000).map(|n| format!("{n:é^0$}", n % 3 * 200)));
    for _ in 0..10 {
        let (interner, start) = (Interner::new(), Barrier::new(4));
        let race = || {
            start.wait();
            Vec::from_iter(words.iter().map(|word| interner.intern(word)))
        };
        let results =
            thread::scope(|scope| [(); 4].map(|()| scope.spawn(race)).map(|t| t.join().unwrap()));
        assert!(results.iter().all(|handles| *handles == results[0]));
        assert_eq!(results[0], words);
        assert_eq!(interner.len(), words.len());
    }
}

#[test]
fn a_reader_misses_nothing_while_the_tables_grow() {
    let words = Vec::from_iter((0..50_000).map(|n| n.to_string()));
    let (interner, done, mut rng) = (Interner::new(), AtomicUsize::new(0), Rng::with_seed(5));
    thread::scope(|scope| {
        let writer = scope.spawn(|| {
            for word in &words {
                interner.intern(word);
                done.fetch_add(1, Ordering::Release);
            }
        });
        while !writer.is_finished() {
            let done = done.load(Ordering::Acquire);
            if let Some(word) = rng.choice(&words[..done]) {
                assert_eq!(interner.get(word).unwrap(), *word);
            }
            // This one may be half written.
            assert!(
                words.get(done).is_none_or(|w| interner.get(w).is_none_or(|found| found == *w))
            );
        }
    });
}

#[test]
fn it_moves_between_threads_with_its_texts_in_place() {
    let interner = Interner::default();
    let address = interner.intern("a").as_str().as_ptr().addr();
    let moved = Arc::new(interner);
    let found = thread::spawn(move || moved.intern("a").encode().as_ptr().addr());
    assert_eq!(found.join().unwrap(), address);
    assert_eq!(size_of::<Option<Interned>>(), size_of::<usize>());
}

#[test]
fn handles_of_two_interners_differ_and_sort_by_text() {
    let (one, other) = (Interner::new(), Interner::new());
    for text in ["", "a"] {
        let (a, b) = (one.intern(text), other.intern(text));
        assert!(a != b && a.cmp(&b).is_ne() && a.cmp(&b) == b.cmp(&a).reverse());
        assert!(a == text && text == b && a.cmp(&one.intern(text)).is_eq());
        assert_eq!(other.intern(a), b);
    }
    assert!(one.intern("a") < other.intern("b") && other.intern("a") < one.intern("b"));
    assert!(one.intern("a") < "b" && "a" < one.intern("b"));
}

#[test]
fn every_kind_of_string_gives_the_same_handle() {
    let interner = Interner::new();
    for c in ['a', 'é', '語', '🙂'] {
        let handle = interner.intern(c);
        let wide = UString::from(format!("{c}🙂"));
        assert_eq!(handle, c.to_string());
        assert_eq!([interner.intern(chr(c as u32)), interner.intern(wide.slice(..1))], [handle; 2]);
        // These lengths are around that of the stack buffer.
        for text in (126..131).map(|len| c.to_string().repeat(len)) {
            assert_eq!(interner.intern(UString::from(&text)), interner.intern(&text));
        }
    }
}

#[test]
fn a_lone_surrogate_is_an_encode_error() {
    let interner = Interner::new();
    for len in [0, 2, 500] {
        let mut text = UString::from("é".repeat(len));
        interner.intern(&text);
        text.push_str(chr(0xd800));
        let error = interner.try_intern(&text).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::UnicodeEncodeError);
        assert_eq!(
            error.to_string(),
            format!(
                r"'utf-8' codec can't encode character '\ud800' in position {len}: surrogates not allowed"
            ),
        );
        assert_eq!(interner.get(&text), None);
    }
    assert_eq!(interner.try_intern(chr(0xdfff)).unwrap_err().range(), Some(0..1));
    assert_eq!(interner.len(), 3);
}

#[test]
#[should_panic(expected = "UnicodeEncodeError: 'utf-8' codec can't encode character")]
fn intern_panics_on_a_lone_surrogate() {
    Interner::new().intern(chr(0xd800));
}

#[test]
fn invalid_bytes_are_a_decode_error() {
    let interner = Interner::new();
    interner.intern("café");
    for (bytes, message) in [
        (&b"caf\xc3"[..], "byte 0xc3 in position 3: unexpected end of data"),
        (b"\xff", "byte 0xff in position 0: invalid start byte"),
        (b"\xed\xa0\x80", "byte 0xed in position 0: invalid continuation byte"),
        (b"a\xf0\x9f\x99!", "bytes in position 1-3: invalid continuation byte"),
    ] {
        let error = interner.decode(bytes).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::UnicodeDecodeError);
        assert_eq!(error.to_string(), format!("'utf-8' codec can't decode {message}"));
    }
    assert_eq!(interner.len(), 1);
}

#[test]
fn a_handle_is_a_str_to_python() {
    let interner = Interner::new();
    let horse = interner.intern("koń");
    assert_eq!(
        format!("{horse:>4} {horse:?} {interner:?}"),
        r#" koń "koń" Interner { len: 1, .. }"#
    );
    assert_eq!(
        pyformat!("{horse:*^5} {horse!a} {horse[-1]} {horse[1:]}"),
        r"*koń* 'ko\u0144' ń oń"
    );
    assert_eq!(pyformat!("%.2s %r" % (horse, [horse])), "ko ['koń']");
    let counts = HashMap::from([(horse, 4)]);
    assert_eq!(pyformat!(String::from("{0[koń]} {1[0]}"), counts, horse).unwrap(), "4 k");
    assert_eq!(pyformat!(interner.intern("<{}>"), 1).unwrap(), "<1>");
    assert_eq!((ustr::len(&horse), horse.as_utf8_str().len()), (3, 3));
    assert_eq!(UString::from("mój koń").find(horse), Some(4));
}
