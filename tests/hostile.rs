//! Users' code that panics, lies or re-enters, and safe misuse of what the macros call.
//!
//! None may leak, leave half of a text behind, or make a string that breaks its type's promises.

use std::alloc::{GlobalAlloc, Layout, System};
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt::{self, Debug, Display};
use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, Read};
use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::pin::Pin;

use ustr::__private::{Guard, Label, Scalar, Site};
use ustr::{
    ByteArray, Bytes, ErrorKind, Formatter, Interner, ItemKey, Object, PyFormat, Result, Spec,
    StorageKind, Template, Translation, UString, Utf8Str, Utf8String, kind, pyformat,
    pyformat_args, pystring, pywrite, try_pyformat,
};

thread_local! {
    static HELD_BYTES: Cell<usize> = const { Cell::new(0) };
    /// How many more calls of `tick` return.
    static FUSE: Cell<usize> = const { Cell::new(usize::MAX) };
}

/// Counts what is held, and fills new blocks with a byte that is never in UTF-8.
struct Watchful;

// SAFETY: it passes every call on to the system allocator.
unsafe impl GlobalAlloc for Watchful {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD_BYTES.set(HELD_BYTES.get().wrapping_add(layout.size()));
        // SAFETY: the caller's promises hold for this call too, and the block has that size.
        unsafe {
            let block = System.alloc(layout);
            if !block.is_null() {
                block.write_bytes(0xff, layout.size().min(1 << 16));
            }
            block
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD_BYTES.set(HELD_BYTES.get().wrapping_sub(layout.size()));
        // SAFETY: the block came from `alloc` above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Watchful = Watchful;

/// Panics once the fuse has burnt. It skips the panic hook, which would allocate.
fn tick() {
    if FUSE.replace(FUSE.get().wrapping_sub(1)) == 0 {
        resume_unwind(Box::new(()));
    }
}

fn unwinds<T>(call: impl FnOnce() -> T) -> bool {
    catch_unwind(AssertUnwindSafe(call)).is_err()
}

/// Lets each `tick` of a call panic in turn. Nothing may leak.
#[track_caller]
fn at_each_tick<T>(mut call: impl FnMut() -> T) {
    for fuse in 0.. {
        let held = HELD_BYTES.get();
        FUSE.set(fuse);
        let has_unwound = unwinds(&mut call);
        let has_burnt = FUSE.replace(usize::MAX) > fuse;
        assert_eq!(has_unwound, has_burnt, "another panic, or a lost one, at tick {fuse}");
        assert_eq!(HELD_BYTES.get(), held, "a leak at tick {fuse}");
        if !has_unwound {
            return assert!(fuse > 0, "nothing ticked");
        }
    }
}

/// More than the stack buffer holds, so that a call has something to leak.
fn long() -> String {
    "é".repeat(1000)
}

#[track_caller]
fn assert_valid(text: &UString) {
    let limit = match text.kind() {
        StorageKind::Ascii => 0x7f,
        _ => char::MAX.into(),
    };
    assert!(text.iter().all(|c| u32::from(c) <= limit), "{text:?}");
}

#[track_caller]
fn assert_utf8(text: &str) {
    str::from_utf8(std::hint::black_box(text.as_bytes())).unwrap();
}

/// Ticks in every method, and in the middle of its text.
struct Native;

impl PyFormat for Native {
    type Kind = kind::Custom;

    fn py_format(&self, f: &mut Formatter, _: &Spec) -> Result<()> {
        self.py_repr(f)
    }

    fn py_repr(&self, f: &mut Formatter) -> Result<()> {
        tick();
        f.write_str(long())?;
        tick();
        Ok(())
    }

    fn py_type_name(&self) -> &'static str {
        tick();
        "Native"
    }

    fn py_attribute(&self, _: &str) -> Option<Object<'_>> {
        tick();
        Some(Object::new(self))
    }

    fn py_item(&self, _: ItemKey<'_>) -> Result<Object<'_>> {
        tick();
        Ok(Object::new(self))
    }

    fn py_float(&self) -> Option<f64> {
        tick();
        Some(2.5)
    }

    fn py_bytes(&self) -> Option<&[u8]> {
        tick();
        Some(b"\xff")
    }
}

/// Has only std's traits, and ticks in each.
#[derive(Clone, Copy)]
struct Foreign;

impl Display for Foreign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&long())?;
        tick();
        Ok(())
    }
}

impl Debug for Foreign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl AsRef<[u8]> for Foreign {
    fn as_ref(&self) -> &[u8] {
        tick();
        &[0xff; 40]
    }
}

impl Deref for Foreign {
    type Target = i32;

    fn deref(&self) -> &i32 {
        tick();
        &7
    }
}

impl BuildHasher for Foreign {
    type Hasher = DefaultHasher;

    fn build_hasher(&self) -> DefaultHasher {
        tick();
        DefaultHasher::new()
    }
}

impl Hasher for Foreign {
    fn write(&mut self, _: &[u8]) {
        tick();
    }

    fn finish(&self) -> u64 {
        0
    }
}

#[test]
fn a_value_that_panics_in_a_literal_leaks_nothing() {
    #[derive(PyFormat)]
    struct Record {
        pub native: Native,
        pub foreign: Foreign,
        pub optional: Option<Foreign>,
    }
    let (long, native, foreign) = (long(), Native, Foreign);
    let record = Record { native: Native, foreign, optional: Some(foreign) };
    at_each_tick(|| pyformat!("{long}{native}{native!r:>9}{native!a}{native:x}"));
    at_each_tick(|| pyformat!("{long}{foreign}{foreign:>9}{foreign!r}{Some(foreign)}"));
    at_each_tick(|| pystring!("{long}{record}{[&native]}{(1, RefCell::new(Native))}"));
    at_each_tick(|| try_pyformat!("{long}{native:{long}{foreign}}{1.5:{native}.{foreign}}"));
    at_each_tick(|| pyformat!("%s%s%.3r%d%f" % (long, native, native, native, native)));
    at_each_tick(|| try_pyformat!("%s%x" % (long, native)));
    at_each_tick(|| pyformat!("%(a)s%(b)s" % native));
    at_each_tick(|| pyformat!(b"%a%b%c" % (long, native, native)));
    at_each_tick(|| pyformat_args!("{long}{native}").to_string());
    at_each_tick(|| pyformat!("{long}{:>9}", pyformat_args!("{long}{foreign}")));
}

#[test]
fn a_value_that_panics_in_a_run_time_template_leaks_nothing() {
    let (long, text) = (long(), "{0}{1.a[b]!r:>9}{2}{1:{0}{2}}");
    let (braces, percent) = (Template::new(text).unwrap(), Template::percent("%s%r%f%s").unwrap());
    at_each_tick(|| pyformat!(text, long, Native, Foreign));
    at_each_tick(|| pyformat!(braces, long, Native, Foreign));
    at_each_tick(|| pyformat!(percent % (long, Native, Native, Foreign)));
    at_each_tick(|| pyformat!(percent.as_str() % (long, Native, Native, Foreign)));
    at_each_tick(|| pyformat!(Bytes::new(b"%a%b") % (long, Native)));
    at_each_tick(|| pyformat!("{a}{b}", ..Native));
    at_each_tick(|| ustr::format_map("{a}{b}", &Native));
    at_each_tick(|| ustr::format(&Native, "x"));
}

#[test]
fn a_hasher_that_panics_leaks_nothing() {
    let (long, mut map) = (long(), HashMap::with_hasher(Foreign));
    map.insert("a", long.clone());
    at_each_tick(|| pyformat!("{long}{map['a']}"));
    at_each_tick(|| pyformat!("%(a)s%(a)s" % map));
    at_each_tick(|| ustr::format_map("{a}{a}", &map));
    at_each_tick(|| (UString::from(&long) + '🙂').slice(..-1).hash(&mut Foreign));
}

#[test]
fn a_buffer_that_panics_leaks_nothing() {
    let long = long();
    at_each_tick(|| Bytes::new(&long).join([Foreign; 9]));
    at_each_tick(|| Bytes::new(&long).replace(Foreign, Foreign));
    at_each_tick(|| Bytes::new(&long).rsplit(Foreign).count());
    at_each_tick(|| pyformat!(b"%a%b" % (long, Foreign)));
}

#[test]
fn a_pointer_that_panics_leaks_nothing() {
    let (long, pointer) = (long(), Pin::new(Foreign));
    at_each_tick(|| pyformat!("{long}{pointer}{pointer!s}{pointer!r}{pointer:4}"));
    at_each_tick(|| pyformat!("{long}{pointer:{pointer}.{pointer}f}"));
    at_each_tick(|| pyformat!("{long}{'a':{pointer!s}}"));
    at_each_tick(|| pyformat!("%s%d%.2d" % (long, pointer, pointer)));
    at_each_tick(|| pyformat!("%s%*d" % (long, pointer, pointer)));
}

#[test]
fn a_destination_gets_all_of_the_text_or_none() {
    let long = long();
    macro_rules! check {
        ($($destination:expr),*) => {$(at_each_tick(|| {
            let mut out = $destination;
            let write = || pywrite!(out, "{long}{}{}", Native, Foreign).unwrap();
            let outcome = catch_unwind(AssertUnwindSafe(write));
            let expected = if outcome.is_ok() { format!("a{long}{long}{long}") } else { "a".into() };
            assert!(out == expected[..]);
            outcome.unwrap_or_else(|payload| resume_unwind(payload));
        });)*};
    }
    check!(String::from("a"), UString::from("a"), Utf8String::from("a"));
}

#[test]
fn a_destination_that_panics_fails_or_re_enters_leaks_nothing() {
    struct Refusing;
    impl fmt::Write for Refusing {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            assert_eq!(pyformat!("{text}{}", Native), long().repeat(2));
            Err(fmt::Error)
        }
    }
    /// Says that it wrote more than it got.
    struct Boasting;
    impl io::Write for Boasting {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            Ok(bytes.len() + 1)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let long = long();
    at_each_tick(|| assert_eq!(pywrite!(Refusing, "{long}"), Err(fmt::Error)));
    assert!(unwinds(|| pywrite!(Boasting, "{long}")));
}

/// Formats by a closure.
struct With<F>(RefCell<F>);

fn with<F: FnMut(&mut Formatter) -> Result<()>>(write: F) -> With<F> {
    With(RefCell::new(write))
}

impl<F: FnMut(&mut Formatter) -> Result<()>> PyFormat for With<F> {
    type Kind = kind::Object;

    fn py_repr(&self, f: &mut Formatter) -> Result<()> {
        self.0.borrow_mut()(f)
    }
}

#[test]
fn a_value_is_asked_once_so_it_cannot_change_its_size() {
    let count = Cell::new(0);
    let growing = fmt::from_fn(|f| f.write_str(&"é".repeat(count.replace(count.get() + 1) + 1)));
    assert_eq!(pyformat!("{growing:>4}|{growing!s:.9}|{growing!s:^5}"), "   é|éé| ééé ");
    assert_eq!(pyformat!("%4s" % (growing,)), "éééé");
}

#[test]
fn a_swallowed_error_still_fails_the_call() {
    let huge = "a".repeat(2000);
    let deaf = with(|f| {
        assert!(f.write_str(&huge).is_err() && f.write_str("é").is_err());
        Ok(())
    });
    let template = Template::new("{}").unwrap().with_output_limit(100);
    assert_eq!(pyformat!(template, deaf).unwrap_err().kind(), ErrorKind::MemoryError);

    let failing = fmt::from_fn(|f| f.write_str(&huge).and(Err(fmt::Error)));
    assert_eq!(try_pyformat!("{failing}").unwrap_err().kind(), ErrorKind::RuntimeError);
}

#[test]
fn a_formatter_outlives_a_panic_that_its_value_catches() {
    let catching = with(|f| {
        FUSE.set(1);
        assert!(unwinds(|| [Native].py_repr(f)));
        FUSE.set(1);
        assert!(unwinds(|| pywrite!(f, "{}", Native)));
        f.write_str("]")
    });
    assert_eq!(pyformat!("a{catching}b"), format!("a[{}]b", long()));
}

#[test]
fn a_value_may_format_and_intern_while_it_is_formatted() {
    let (interner, template) = (Interner::new(), Template::new("<{:>3}>").unwrap());
    let inner = with(|f| f.write_str(interner.intern(pyformat!(template, 1)?)));
    let outer = with(|f| f.write_str(pyformat!(template, pyformat_args!("{inner}"))?));
    assert_eq!(pyformat!(template, pyformat_args!("{outer}")).unwrap(), "<<<  1>>>");
}

#[test]
fn swapped_formatters_never_pass_bytes_off_as_text() {
    /// As a float it gets the very formatter that holds the bytes.
    struct Swapping<'a>(RefCell<&'a mut Formatter>);
    impl PyFormat for Swapping<'_> {
        type Kind = kind::Float;

        fn py_format(&self, binary: &mut Formatter, _: &Spec) -> Result<()> {
            std::mem::swap(binary, *self.0.borrow_mut());
            Ok(())
        }
    }
    for size in [1, 40, 5000] {
        let bytes = vec![0xff; size];
        let thief = with(|text| {
            let operand = (Bytes::new(&bytes), Swapping(RefCell::new(text)));
            pyformat!(Bytes::new(b"%b%f") % operand).map(drop)
        });
        assert!(unwinds(|| pyformat!("{thief}")) && unwinds(|| pystring!("{thief}")));
        assert!(unwinds(|| pyformat!("{thief!s:>9}")) && unwinds(|| pyformat!("{thief!a}")));
        let mut out = String::with_capacity(9999);
        assert!(unwinds(|| pywrite!(out, "{thief}")) && out.is_empty());
    }
}

/// Gives its answers in turn, and then again.
struct Fickle(&'static [&'static [u8]], Cell<usize>);

impl AsRef<[u8]> for Fickle {
    fn as_ref(&self) -> &[u8] {
        self.0[self.1.replace(self.1.get() + 1) % self.0.len()]
    }
}

#[test]
fn one_answer_of_a_fickle_buffer_is_used_throughout() {
    const ANSWERS: &[&[u8]] = &[b"a", &[b'b'; 100], b"\xff"];
    let text = Bytes::new(b"1a2a\xff");
    for first in 0..ANSWERS.len() {
        let fickle = || Fickle(ANSWERS, Cell::new(first));
        macro_rules! check {
            ($(|$buffer:ident| $call:expr;)*) => {$(
                let found = { let $buffer = fickle(); $call };
                assert!(ANSWERS.iter().any(|$buffer| found == $call), "{}", stringify!($call));
            )*};
        }
        check! {
            |buffer| text.replace(buffer, "-");
            |buffer| text.replace("a", buffer);
            |buffer| text.join([buffer]);
            |buffer| Vec::from_iter(text.split(buffer).map(|piece| piece.hex()));
            |buffer| (text.rpartition(buffer).1.len(), 0);
            |buffer| text.strip_chars(buffer).len();
            |buffer| text.translate_deleting(None, buffer);
            |buffer| text + buffer;
            |buffer| ByteArray::from(vec![1]) + buffer;
            |buffer| ustr::decode_with(buffer, "utf-8", "replace");
            |buffer| Interner::new().decode(buffer).map(String::from);
        }
    }
}

/// Has any size hint.
struct Lying<I>(I, usize);

impl<I: Iterator> Iterator for Lying<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        tick();
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.1, Some(self.1))
    }
}

#[test]
fn a_size_hint_is_only_a_hint() {
    let pieces = ["a", "", "bcdefghijklmnopqrstuvwxyz", "é", "€€€€€€€€€", "🙂", "z"].repeat(3);
    for hint in [0, 1, 5, 100_000] {
        let lying = || Lying(pieces.iter(), hint);
        at_each_tick(|| assert_eq!(UString::from(", ").join(lying()), pieces.join(", ")));
        at_each_tick(|| assert_eq!(Utf8Str::new("é").join(lying()), pieces.join("é")));
        at_each_tick(|| assert_eq!(Bytes::new(b"-").join(lying()), pieces.join("-").as_bytes()));
        at_each_tick(|| assert_eq!(UString::from_iter(lying()), pieces.concat()));
        at_each_tick(|| assert_eq!(Utf8String::from_iter(lying()), pieces.concat()));
        at_each_tick(|| assert!(ByteArray::from_iter(Lying(0..99, hint)).iter().eq(0..99)));
    }
    let many = pieces.repeat(20);
    let error = UString::from(", ").try_join(Lying(many.iter(), usize::MAX)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MemoryError);
}

#[test]
fn join_stops_at_the_first_end() {
    for count in 0..7 {
        let mut calls = 0..;
        let pieces = std::iter::from_fn(|| calls.next().filter(|&call| call != count).map(|_| "a"));
        assert_eq!(UString::from("-").join(pieces), vec!["a"; count].join("-"));
    }
}

#[test]
fn an_iterator_that_panics_leaves_whole_pieces() {
    let pieces = ["a", "bcdefghijklmnopqrstuvwxyz", "é", "€€€€€€€€€", "🙂"];
    for count in 0..=pieces.len() {
        let (mut flexible, mut utf8, mut array) =
            (UString::new(), Utf8String::new(), ByteArray::new());
        FUSE.set(count);
        assert!(unwinds(|| flexible.extend(Lying(pieces.iter(), 0))));
        FUSE.set(count);
        assert!(unwinds(|| utf8.extend(Lying(pieces.iter(), 0))));
        FUSE.set(count);
        assert!(unwinds(|| array.extend_iter(Lying(0..9, 0))));
        let expected = pieces[..count].concat();
        assert!(flexible == expected && utf8 == expected && array.is_empty());
        assert_eq!(utf8.len(), expected.chars().count());
    }
}

#[test]
fn a_reader_may_change_its_buffer_between_calls() {
    /// Shows each piece once, however little was consumed.
    struct Forgetful(std::slice::Iter<'static, &'static [u8]>);
    impl Read for Forgetful {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            unreachable!()
        }
    }
    impl BufRead for Forgetful {
        fn fill_buf(&mut self) -> io::Result<&[u8]> {
            tick();
            Ok(self.0.next().copied().unwrap_or_default())
        }

        fn consume(&mut self, _: usize) {
            tick();
        }
    }
    const PIECES: &[&[u8]] = &[b"\xf0\x9f", b"\x99", b"\x82\r", b"\n\xe2", &[b'a'; 200], b"\xc3"];
    // `b"".join(PIECES).decode(errors="replace")`, with its newline translated.
    let expected = ["🙂\n".into(), format!("\u{fffd}{}\u{fffd}", "a".repeat(200))];
    at_each_tick(|| {
        let lines = ustr::read_lines_with(Forgetful(PIECES.iter()), "utf-8", "replace").unwrap();
        assert_eq!(lines.collect::<Result<Vec<_>>>().unwrap(), expected);
    });
}

#[test]
fn no_method_puts_a_surrogate_into_a_string() {
    let surrogate = ustr::chr(0xdc80);
    let wide = UString::from("é€") + surrogate;
    let tables =
        [Translation::from_iter([('€', surrogate)]), Translation::from_iter([('€', &wide)])];
    for text in ["€".into(), "a€🙂".repeat(400)] {
        let text = Utf8Str::new(&text);
        let results = [
            text.try_translate(&tables[0]),
            text.try_translate(&tables[1]),
            text.try_replace_n('€', surrogate, -1),
            text.try_replace_n("", &wide, -1),
            text.try_join([&wide, &wide]),
        ];
        for result in results {
            assert_eq!(result.unwrap_err().kind(), ErrorKind::UnicodeEncodeError);
        }
    }
}

#[test]
fn types_that_only_look_like_ours_are_not_cast() {
    #[repr(transparent)]
    struct Shouting(String);
    impl fmt::Write for Shouting {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.write_str(&text.to_uppercase())
        }
    }
    let mut out = Shouting(String::new());
    pywrite!(out, "a{}", "b").unwrap();
    assert_eq!(out.0, "AB");

    /// Borrows, so it is not `'static`.
    #[derive(Debug)]
    struct Borrowing<'a>(&'a str);
    impl Display for Borrowing<'_> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str(self.0)
        }
    }
    impl std::error::Error for Borrowing<'_> {}
    fn shown(value: impl Debug) -> UString {
        pyformat!("{value!r}")
    }
    let local = String::from("a");
    let error: &dyn std::error::Error = &Borrowing(&local);
    assert_eq!(pyformat!("{error!r}"), "Exception('a')");
    assert_eq!([shown(Cow::from(&local)), shown(&local[..]), shown(Some(&local))], ["'a'"; 3]);
}

/// Ends a call in one of the ways that a macro does. It may fail, but not give a broken string.
fn finish(site: &mut Site, tail: &[u8; 16], way: usize) {
    let (mut utf8, mut flexible) = (String::with_capacity(way % 70), UString::new());
    unwinds(|| {
        use ustr::__private::destinations::*;
        match way % 5 {
            0 => utf8 = site.try_string(tail).unwrap_or_default(),
            1 => flexible = site.try_ustring(tail).unwrap_or_default(),
            2 => _ = utf8.pywrite_destination(()).0.write(site, tail),
            3 => _ = flexible.pywrite_destination(()).0.try_write(site, tail),
            _ => _ = site.try_byte_string(tail),
        }
    });
    assert_utf8(&utf8);
    assert_valid(&flexible);
}

#[test]
fn forged_constants_and_any_order_of_calls_give_valid_strings() {
    let mut random = fastrand::Rng::with_seed(1);
    let (long, wide) = (long(), UString::from("a€🙂") * 200 + ustr::chr(0xd800));
    for _ in 0..4000 {
        let mut site = Site::new();
        let guard = Guard(&mut site);
        let site = &mut *guard.0;
        for _ in 0..random.usize(1..8) {
            let (lead, mut step) = (random.u128(..).to_le_bytes(), [0; 32]);
            random.fill(&mut step[..24]);
            if random.bool() {
                step[16] = random.choice(*b"\0bcdefgnosxEFGX%").unwrap();
            }
            // The width and the precision stay small enough to be quick.
            for at in [24, 28] {
                let most = random.choice([0, 20, 200, 2000]).unwrap();
                step[at..at + 2].copy_from_slice(&random.u16(..=most).to_le_bytes());
            }
            let (text, bits) =
                (&long[..2 * random.usize(..40)], random.u64(..) >> random.u32(..64));
            let value = Object::from(match random.u8(..8) {
                0 => Scalar::Signed(-(bits as i64 >> 1)),
                1 => Scalar::Wide { negative: random.bool(), high: bits >> 9, low: bits },
                2 => Scalar::Double(f64::from_bits(bits.reverse_bits())),
                3 => Scalar::Double(bits as f64 / 8.0),
                4 => Scalar::Utf8(text),
                5 => Scalar::Flexible(
                    wide.slice(random.choice([0, 597]).unwrap()..random.usize(597..602)),
                ),
                6 => Scalar::Bytes(&lead),
                _ => Scalar::Unsigned(bits % 0x11_0000),
            });
            let (choice, code) = (random.u8(..20), random.choice(*b"sradxfgcbC?").unwrap());
            unwinds(|| match choice {
                0 => site.text(&long),
                1 => site.bytes(&lead[..bits as usize % 16]),
                2 => drop(Guard(site)),
                3 => site.plain(&lead, value),
                4 => site.repr(&lead, value),
                5..8 => site.percent(&step, code, Label::Only, value),
                8..11 => site.spec(&step, text, value),
                // A macro has checked these kinds, so their writers take the spec as it is.
                11..14 => site.spec(&step, "", bits as i64),
                14..17 => site.spec(&step, "", f64::from_bits(bits.reverse_bits())),
                _ => site.spec(&step, "", text),
            });
            if random.bool() {
                finish(site, &random.u128(..).to_le_bytes(), random.usize(..));
            }
        }
    }
}
