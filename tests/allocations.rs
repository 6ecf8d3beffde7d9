//! Counts allocations, to hold the claims about them.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::collections::HashMap;
use std::iter::repeat_n;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use ustr::{Graphemes, Utf8Str, Utf8String};
use ustr::{UString, pyformat, pyformat_args, pystring, pywrite, try_pyformat};

thread_local! {
    static MADE: Cell<usize> = const { Cell::new(0) };
    static FREED: Cell<usize> = const { Cell::new(0) };
    static HELD_BYTES: Cell<usize> = const { Cell::new(0) };
    static LARGEST_ALLOWED: Cell<usize> = const { Cell::new(usize::MAX) };
}

struct Counting;

// SAFETY: it passes every call that it does not refuse on to the system allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() > LARGEST_ALLOWED.get() {
            return std::ptr::null_mut();
        }
        MADE.set(MADE.get() + 1);
        HELD_BYTES.set(HELD_BYTES.get().wrapping_add(layout.size()));
        // SAFETY: the caller's promises hold for this call too.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        FREED.set(FREED.get() + 1);
        HELD_BYTES.set(HELD_BYTES.get().wrapping_sub(layout.size()));
        // SAFETY: the block came from `alloc` above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// How many allocations a call makes. All must be freed with its result.
#[track_caller]
fn count<T>(call: impl FnOnce() -> T) -> usize {
    let (made, freed) = (MADE.get(), FREED.get());
    drop(call());
    assert_eq!(MADE.get() - made, FREED.get() - freed, "memory leaked");
    MADE.get() - made
}

/// Runs a call in which no block may be larger than `limit` bytes.
fn with_blocks_up_to<T>(limit: usize, call: impl FnOnce() -> T) -> T {
    LARGEST_ALLOWED.set(limit);
    let result = call();
    LARGEST_ALLOWED.set(usize::MAX);
    result
}

#[test]
fn join_asks_for_little_more_than_its_result() {
    let (long, comma) = ("x".repeat(2000), UString::from(","));
    let pieces = Vec::from_iter([&*long].into_iter().chain(repeat_n("a", 10_000)));
    let joined = with_blocks_up_to(60_000, || comma.try_join(&pieces));
    assert_eq!(joined.unwrap(), pieces.join(","));

    let pieces = Vec::from_iter(["🙂"].into_iter().chain(repeat_n(&*long, 100)).map(UString::from));
    let joined = with_blocks_up_to(420_000, || Utf8Str::new("").try_join(&pieces));
    assert_eq!(joined.unwrap(), format!("🙂{}", long.repeat(100)));
    let refusal = with_blocks_up_to(100_000, || Utf8Str::new("").try_join(&pieces));
    assert_eq!(refusal.unwrap_err().kind(), ustr::ErrorKind::MemoryError);
}

#[test]
fn join_frees_what_it_had_reserved() {
    let texts = ["", "a", "é", &"я".repeat(40), &"a".repeat(2000)];
    for (separator, first) in texts.iter().flat_map(|text| texts.map(|first| (*text, first))) {
        for others in [0, 1, 50] {
            let pieces = Vec::from_iter([first].into_iter().chain(repeat_n("", others)));
            let owned = Vec::from_iter(pieces.iter().copied().map(UString::from));
            let (flexible, utf8) = (UString::from(separator), Utf8Str::new(separator));
            count(|| (flexible.join(&pieces), flexible.join(&owned)));
            count(|| (utf8.join(&pieces), utf8.join(&owned)));
            count(|| utf8.join(Overstated(owned.iter())));
        }
    }
}

/// It hints at more items than it has.
struct Overstated<I>(I);

impl<I: Iterator> Iterator for Overstated<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (100, None)
    }
}

#[test]
fn a_separator_that_is_not_used_is_not_converted() {
    let (separator, euro) = (UString::from("é".repeat(1000)), UString::from("€"));
    assert_eq!(count(|| assert_eq!(separator.join(["a"]), "a")), 0);
    assert_eq!(count(|| assert_eq!(separator.join([&euro]), "€")), 0);
}

#[test]
fn a_short_result_needs_none() {
    assert_eq!(count(|| pyformat!("{} scored {:.1f}%", "Alexandria", 99_999.25)), 0);
    assert_eq!(count(|| pyformat!("{:>{}} {!r:^7} {:.20e}", 1, 2, "é", 0.0).len() > 31), 1);
    assert_eq!(count(|| pyformat!("{}: {:,} €", "Пётр", 1200)), 0);
    assert_eq!(count(|| pyformat!("{:{}} {k}", 1, 5, k = 0.1)), 0);
}

#[test]
fn a_longer_result_needs_one() {
    for text in ["a".repeat(40), "é".repeat(100), "a".repeat(600), "a".repeat(100_000)] {
        assert_eq!(count(|| pyformat!("{} and {:.2f} more", text, 1.5)), 1);
        assert_eq!(count(|| pystring!("{} and {:.2f} more", text, 1.5)), 1);
    }
}

#[test]
fn writing_into_spare_room_needs_none() {
    let mut out = String::with_capacity(20);
    assert_eq!(count(|| pywrite!(out, "{:>10} {:.2f}", "é", 1.5)), 0);
    assert_eq!(count(|| pywrite!(std::io::sink(), "{:>100}", 1)), 0);
}

#[test]
fn views_and_lookups_need_none() {
    let text = UString::from("a long line, with a word in it and an emoji: 🙂");
    let map = HashMap::from([(UString::from(text.slice(..40)), 1)]);
    assert_eq!(count(|| assert_eq!(map[&text.slice(..40).key()], 1)), 0);
}

#[test]
fn interned_texts_need_none() {
    let interner = ustr::Interner::new();
    for text in ["", "word", "koń", &"🙂".repeat(128), &"a".repeat(100_000)] {
        let flexible = UString::from(text);
        assert_eq!(count(|| assert_eq!(interner.get(text), None)), 0);
        let handle = interner.intern(text);
        assert_eq!(count(|| assert_eq!(interner.intern(text), handle)), 0);
        assert_eq!(count(|| assert_eq!(interner.intern(&flexible), handle)), 0);
        assert_eq!(count(|| assert_eq!(interner.get(&flexible), Some(handle))), 0);
        assert_eq!(count(|| assert_eq!(interner.decode(text.as_bytes()).unwrap(), handle)), 0);
        assert_eq!(count(|| assert!(std::ptr::eq(handle.encode(), handle.as_str().as_bytes()))), 0);
    }
    interner.intern('é');
    assert_eq!(count(|| interner.intern('é')), 0);
}

#[test]
fn an_interner_knows_its_memory_and_frees_it() {
    let texts = Vec::from_iter((0..20_000).map(|n| n.to_string().repeat(n % 20)));
    for (capacity, len) in [(0, 0), (0, 1), (0, texts.len()), (5000, texts.len())] {
        let before = HELD_BYTES.get();
        let made = count(|| {
            let interner = ustr::Interner::with_capacity(capacity);
            for text in &texts[..len] {
                interner.intern(text);
            }
            assert_eq!(interner.allocated_bytes(), HELD_BYTES.get().wrapping_sub(before));
        });
        assert!(made <= 20 + len / 40, "texts share their allocations");
        assert_eq!(HELD_BYTES.get(), before);
    }
}

#[test]
fn ascii_buffers_change_hands() {
    assert_eq!(count(|| String::try_from(UString::from("a".repeat(100)))), 1);
}

#[test]
fn utf8_buffers_change_hands() {
    let mut text = "é".repeat(5000);
    let start = text.as_ptr();
    assert_eq!(count(|| text = Utf8String::from(std::mem::take(&mut text)).into_string()), 0);
    assert_eq!(text.as_ptr(), start);
    assert_eq!(count(|| assert_eq!(Utf8Str::new(&text).to_utf8().unwrap().as_ptr(), start)), 0);
}

#[test]
fn ascii_and_short_text_need_no_index() {
    for text in ["a".repeat(100_000), "a".repeat(2045) + "é", "語".repeat(400)] {
        let middle = text.chars().count() / 2;
        assert_eq!(count(|| Utf8Str::new(&text).get(middle + 2).unwrap()), 0);
        assert_eq!(count(|| Utf8Str::new(&text).position_of(text.len() / 6 * 3).unwrap()), 0);
    }
    for text in ["a\n".repeat(50_000), "e\u{301}".repeat(400)] {
        assert_eq!(count(|| Graphemes::new(&text).get(200).unwrap()), 0);
    }
}

#[test]
fn lengths_ends_and_cursors_need_no_index() {
    let text = "año 🙂".repeat(10_000);
    let s = Utf8Str::new(&text);
    assert_eq!(count(|| [1, 1023, -1, -1023, isize::MAX, isize::MIN].map(|at| s.get(at))), 0);
    assert_eq!(count(|| pyformat!("{s[1..]:.1}{s[..-1]:.1}{s[-3..]}")), 0);
    assert_eq!(count(|| (s.find('🙂'), s.rfind('ñ'), s.find_in('a', 1..), s.strip())), 0);
    assert_eq!(count(|| (s.get(s.len() - 1), s.position_of(1), s.position_of(text.len()))), 0);
    assert_eq!(count(|| (s.cursor().get(25_000).unwrap(), s.iter().next_back())), 0);
    assert_eq!(count(|| s.graphemes().iter().nth(100)), 0);
    assert_eq!(s.index_size(), 0);
}

#[test]
fn an_index_is_built_once_and_freed() {
    let text = "año 🙂".repeat(10_000);
    // The list, its shrinking to size, and the box that holds it.
    assert_eq!(count(|| Utf8Str::new(&text).get(25_000)), 3);
    let (mut s, clusters) = (Utf8String::from(&text) + "!", Graphemes::new(&text));
    assert_eq!((s.get(25_000), clusters.get(25_000)), (Some('a'), Some("a")));
    assert_eq!(count(|| (s.get(30_000), s.position_of(45_000), s.as_utf8_str())), 0);
    assert_eq!(count(|| (clusters.get(30_000), clusters.slice((9, -9000)), clusters.len())), 0);
    // The list grows once to suit the buffer's spare room.
    assert_eq!(count(|| (0..5000).for_each(|_| s.push('a'))), 1);
    assert_eq!(count(|| assert_eq!(s.get(52_000), Some('a'))), 0);
}

#[test]
fn nothing_leaks_when_a_call_fails() {
    struct Boom;
    impl std::ops::Index<usize> for Boom {
        type Output = u8;

        fn index(&self, _: usize) -> &u8 {
            resume_unwind(Box::new(()))
        }
    }
    let (long, boom) = ("a".repeat(5000), std::fmt::from_fn(|_| resume_unwind(Box::new(()))));
    let unwinds =
        |call: &dyn Fn() -> UString| assert!(catch_unwind(AssertUnwindSafe(call)).is_err());
    count(|| unwinds(&|| pyformat!("{long}{boom}")));
    count(|| unwinds(&|| pyformat!("{long}{0[0]}", Boom)));
    count(|| unwinds(&|| pyformat!("{long}{:{long}{boom}|}", 1)));
    count(|| unwinds(&|| pyformat!("{long}{:{boom}}", 1)));
    count(|| unwinds(&|| pyformat!(String::from("{}{}"), long, boom).unwrap()));
    count(|| unwinds(&|| pyformat!("{}", pyformat_args!("{long}{boom}"))));
    count(|| try_pyformat!("{long}{:c}", -1).unwrap_err());
    count(|| pywrite!(String::new(), "{long}"));
}

#[test]
fn methods_on_utf8_and_bytes_copy_only_their_result() {
    let text = "Größe, ΟΔΟΣ and 🙂\r\n".repeat(50_000);
    macro_rules! check {
        ($s:expr) => {{
            assert_eq!(
                count(|| $s.split(", ").count()
                    + $s.split_whitespace().count()
                    + $s.splitlines().count()),
                0
            );
            assert_eq!(
                count(|| (
                    $s.strip(),
                    $s.strip_chars("G\n"),
                    $s.slice((1, -1)),
                    $s.partition("🙂")
                )),
                0
            );
            assert_eq!(
                count(|| ($s.rfind("ß"), $s.count("and"), $s.endswith("\n"), $s.isalpha())),
                0
            );
            assert_eq!(
                count(|| ($s.lower(), $s.title(), $s.replace("and", "&"), $s.center(1 << 21))),
                4
            );
        }};
    }
    check!(ustr::Utf8Str::new(&text));
    check!(ustr::Bytes::new(&text));
}

#[test]
fn bytes_are_not_copied() {
    use ustr::{ByteArray, ByteString, Bytes};

    let buffer = vec![0xa5; 1 << 20];
    let view = Bytes::new(&buffer);
    assert_eq!(count(|| (view.get(-1), view.iter().next_back(), view == buffer)), 0);
    assert_eq!(count(|| Bytes::new(&buffer[..15]).hex()), 0);
    assert_eq!(count(|| view.hex_with(':')), 1);
    assert_eq!(count(|| view.translate(Bytes::maketrans(b"\xa5", b"a"))), 1);
    assert_eq!(count(|| view + view), 1);
    assert_eq!(count(|| pyformat!(b"%5d %s\r\n" % (1, view))), 1);
    assert_eq!(count(|| pyformat!(b"%5d %s\r\n" % (1, b"short"))), 1);
    count(|| try_pyformat!(b"%s%c" % (view, 256)).unwrap_err());

    let mut array = ByteArray::from(view);
    assert_eq!(count(|| pyformat!("{view[5:7]}{array[-1:]}")), 0);
    assert_eq!(
        count(|| ByteArray::from(ByteString::from(buffer.clone())).take_bytes().into_vec()),
        1
    );

    // Dropping the front moves nothing.
    let third = array.as_bytes()[3..].as_ptr();
    array.delete_slice(..2);
    array.pop_at(0);
    assert_eq!(array.as_bytes().as_ptr(), third);
}
