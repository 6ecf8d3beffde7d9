//! Times `Interner` against `lasso` and the unrelated `ustr` of crates.io.

#[expect(dead_code, reason = "its rows need two cores, and bring their own loops")]
#[path = "harness/mod.rs"]
mod harness;
#[expect(dead_code, reason = "the damaged texts serve the codecs")]
#[path = "codecs/texts.rs"]
mod texts;

use std::cell::RefCell;
use std::collections::HashSet;
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use foldhash::fast::RandomState;
use harness::Candidate;
use lasso::{Capacity, Rodeo, Spur, ThreadedRodeo};
use ustr::{Interned, Interner};

trait Subject: 'static {
    type Handle<'a>: Copy + Eq + Send;

    /// An empty one, with room for this many texts if it can be asked for that.
    fn empty(room: Option<usize>) -> Self;
    fn add(&self, text: &str) -> Self::Handle<'_>;
    fn text<'a>(&'a self, handle: Self::Handle<'a>) -> &'a str;
    fn count(&self) -> usize;

    fn add_bytes(&self, bytes: &[u8]) -> Self::Handle<'_> {
        self.add(str::from_utf8(bytes).unwrap())
    }
}

impl Subject for Interner {
    type Handle<'a> = Interned<'a>;

    fn empty(room: Option<usize>) -> Self {
        room.map_or_else(Interner::new, Interner::with_capacity)
    }
    fn add(&self, text: &str) -> Interned<'_> {
        self.intern(text)
    }
    fn text<'a>(&'a self, handle: Interned<'a>) -> &'a str {
        handle.as_str()
    }
    fn count(&self) -> usize {
        self.len()
    }
    fn add_bytes(&self, bytes: &[u8]) -> Interned<'_> {
        self.decode(bytes).unwrap()
    }
}

fn capacity(room: Option<usize>) -> Capacity {
    room.map_or_else(Capacity::default, Capacity::for_strings)
}

type Threaded = ThreadedRodeo<Spur, RandomState>;

impl Subject for Threaded {
    type Handle<'a> = Spur;

    fn empty(room: Option<usize>) -> Self {
        Self::with_capacity_and_hasher(capacity(room), RandomState::default())
    }
    fn add(&self, text: &str) -> Spur {
        self.get_or_intern(text)
    }
    fn text(&self, handle: Spur) -> &str {
        self.resolve(&handle)
    }
    fn count(&self) -> usize {
        self.len()
    }
}

/// The crates.io `ustr`, whose one table is global. Only one of these may be in use at a time.
struct Global;

impl Subject for Global {
    type Handle<'a> = global_ustr::Ustr;

    /// This favours it: the table stays at its largest size, and its pages stay mapped.
    fn empty(_: Option<usize>) -> Self {
        // SAFETY: rows run one after another, and none keeps a handle or a thread past this call.
        unsafe { global_ustr::_clear_cache() };
        Global
    }
    fn add(&self, text: &str) -> global_ustr::Ustr {
        global_ustr::ustr(text)
    }
    fn text(&self, handle: global_ustr::Ustr) -> &str {
        handle.as_str()
    }
    fn count(&self) -> usize {
        global_ustr::num_entries()
    }
}

/// `Rodeo` takes `&mut self`, so it cannot be shared by threads.
type Single = RefCell<Rodeo<Spur, RandomState>>;

impl Subject for Single {
    type Handle<'a> = Spur;

    fn empty(room: Option<usize>) -> Self {
        Rodeo::with_capacity_and_hasher(capacity(room), RandomState::default()).into()
    }
    fn add(&self, text: &str) -> Spur {
        self.borrow_mut().get_or_intern(text)
    }
    fn text(&self, handle: Spur) -> &str {
        // SAFETY: no caller adds a text while it holds the result.
        unsafe { self.try_borrow_unguarded() }.unwrap().resolve(&handle)
    }
    fn count(&self) -> usize {
        self.borrow().len()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Job {
    /// Interns texts that are all there.
    Known,
    /// The same, in another order than they were added in.
    Shuffled,
    /// The same as `Known`, from their bytes.
    KnownBytes,
    /// Gets the texts of handles.
    Resolve,
    /// Interns into an empty interner.
    Fill,
    /// The same, into one that was told how many will come.
    FillReserved,
}

/// Interns the texts, and checks the handles and the number of texts.
fn checked<'a, S: Subject>(subject: &'a S, texts: &[&str]) -> Vec<S::Handle<'a>> {
    let handles = Vec::from_iter(texts.iter().map(|text| subject.add(text)));
    for (&text, &handle) in texts.iter().zip(&handles) {
        assert!(subject.text(handle) == text && subject.add_bytes(text.as_bytes()) == handle);
    }
    assert_eq!(subject.count(), distinct(texts).len());
    handles
}

#[inline(never)]
fn time<I: Copy, T>(inputs: &[I], work: impl Fn(I) -> T) -> Duration {
    let start = Instant::now();
    for &input in black_box(inputs) {
        black_box(work(input));
    }
    start.elapsed()
}

fn one_thread<S: Subject>(subject: &S, texts: &[&str]) -> Duration {
    time(texts, |text| subject.add(text))
}

/// Each takes half of the texts, on a core of its own. The slower one counts.
fn two_threads<S: Subject + Sync>(subject: &S, texts: &[&str]) -> Duration {
    let (cores, ready) = (core_affinity::get_core_ids().unwrap(), &AtomicUsize::new(0));
    let (first, second) = texts.split_at(texts.len() / 2);
    let [(start, end), (other_start, other_end)] = std::thread::scope(|scope| {
        let threads = [(first, cores[0]), (second, cores[1])].map(|(half, core)| {
            scope.spawn(move || {
                core_affinity::set_for_current(core);
                // Waking from a barrier takes long enough for the other thread to run alone.
                ready.fetch_add(1, Ordering::AcqRel);
                while ready.load(Ordering::Acquire) < 2 {
                    std::hint::spin_loop();
                }
                let start = Instant::now();
                (start, start + one_thread(subject, half))
            })
        });
        threads.map(|thread| thread.join().unwrap())
    });
    end.max(other_end) - start.min(other_start)
}

/// Making and dropping an interner are not timed, since the global one does neither.
fn candidate<'a, S: Subject>(
    job: Job,
    texts: &'a [&'a str],
    intern_all: fn(&S, &[&str]) -> Duration,
) -> Option<Candidate<'a>> {
    let full = S::empty(None);
    intern_all(&full, texts);
    checked(&full, texts);
    let room = (job == Job::FillReserved).then_some(texts.len());
    let mut shuffled = texts.to_vec();
    fastrand::Rng::with_seed(5).shuffle(&mut shuffled);
    Some(Box::new(move |passes| {
        let passes = 0..passes;
        match job {
            Job::Known => passes.map(|_| intern_all(&full, texts)).sum(),
            Job::Shuffled => passes.map(|_| intern_all(&full, &shuffled)).sum(),
            Job::KnownBytes => {
                passes.map(|_| time(texts, |text| full.add_bytes(text.as_bytes()))).sum()
            }
            Job::Resolve => {
                let handles = Vec::from_iter(texts.iter().map(|text| full.add(text)));
                passes.map(|_| time(&handles, |handle| full.text(handle))).sum()
            }
            Job::Fill | Job::FillReserved => {
                passes.map(|_| intern_all(&S::empty(room), texts)).sum()
            }
        }
    }))
}

fn distinct<'a>(texts: &[&'a str]) -> Vec<&'a str> {
    let mut seen = HashSet::with_hasher(RandomState::default());
    texts.iter().copied().filter(|&text| seen.insert(text)).collect()
}

/// Distinct pieces of about `len` bytes.
fn pieces(mut text: &str, len: usize) -> Vec<&str> {
    let pieces = std::iter::from_fn(|| {
        let (piece, rest) = text.split_at(text.floor_char_boundary(len));
        text = rest;
        (!piece.is_empty()).then_some(piece)
    });
    distinct(&Vec::from_iter(pieces.take(10_000)))
}

fn main() {
    let corpora = texts::corpora();
    let book = &corpora.iter().max_by_key(|(_, text)| text.len()).unwrap().1;
    let all = String::from_iter(corpora.iter().map(|(_, text)| text.as_str()));
    let stream = Vec::from_iter(book.split_whitespace());
    let words = distinct(&Vec::from_iter(all.split_whitespace()));
    let few = &distinct(&stream)[..1000];
    let [medium, long] = [100, 4096].map(|len| pieces(&all, len));
    let framed = Vec::from_iter(
        long.iter().map(|text| format!("{0:64}{text}{0:1$}", "", 4160 - text.len())),
    );
    let alike = Vec::from_iter(framed.iter().map(String::as_str));
    let numbers = Vec::from_iter((0..1_000_000).map(|n| format!("user-{n}")));
    let million = Vec::from_iter(numbers.iter().map(String::as_str));

    let rows: [(&str, Job, &[&str], usize); _] = [
        ("Known: few words", Job::Known, few, 1),
        ("Known: words of all languages", Job::Known, &words, 1),
        ("Known: the same words shuffled", Job::Shuffled, &words, 1),
        ("Known: a book's words in order", Job::Known, &stream, 1),
        ("Known: the same from bytes", Job::KnownBytes, &stream, 1),
        ("Known: 100 bytes", Job::Known, &medium, 1),
        ("Known: 4 KiB", Job::Known, &long, 1),
        ("Known: 4 KiB with the same ends", Job::Known, &alike, 1),
        ("New: few words", Job::Fill, few, 1),
        ("New: words of all languages", Job::Fill, &words, 1),
        ("New: the same with room reserved", Job::FillReserved, &words, 1),
        ("New: 100 bytes", Job::Fill, &medium, 1),
        ("New: 4 KiB", Job::Fill, &long, 1),
        ("New: 4 KiB with the same ends", Job::Fill, &alike, 1),
        ("Mixed: a book's words in order", Job::Fill, &stream, 1),
        ("Text of a handle", Job::Resolve, &stream, 1),
        ("Two threads, known: a book's words", Job::Known, &stream, 2),
        ("Two threads, mixed: a book's words", Job::Fill, &stream, 2),
        ("Two threads, new: words of all languages", Job::Fill, &words, 2),
        // These come last because the global table never shrinks.
        ("Known: numbered keys", Job::Known, &million, 1),
        ("New: numbered keys", Job::Fill, &million, 1),
    ];
    let cores = core_affinity::get_core_ids().map_or(1, |cores| cores.len());
    let rows = rows.into_iter().filter(|row| harness::is_selected(row.0) && row.3 <= cores);
    let rows = Vec::from_iter(rows.map(|(name, job, texts, threads)| {
        let candidates = match threads {
            1 => vec![
                candidate::<Interner>(job, texts, one_thread),
                candidate::<Threaded>(job, texts, one_thread),
                candidate::<Global>(job, texts, one_thread),
                candidate::<Single>(job, texts, one_thread),
            ],
            _ => vec![
                candidate::<Interner>(job, texts, two_threads),
                candidate::<Threaded>(job, texts, two_threads),
                candidate::<Global>(job, texts, two_threads),
                None,
            ],
        };
        let rounds = if texts.len() < 1_000_000 { 25 } else { 5 };
        let mut times = harness::race_for(rounds, vec![candidates]).remove(0);
        times.iter_mut().flatten().for_each(|time| *time /= texts.len() as f64);
        (format!("{name} ({})", ustr::pyformat!("{:,}", texts.len())), times)
    }));

    println!("Interning, ns a text\n");
    harness::print_table(
        &[("`Interner`", 0), ("`ThreadedRodeo`", 1), ("crates.io `ustr`", 2), ("`Rodeo`", 3)],
        &[("Over `ThreadedRodeo`", 0, &[1]), ("Over `ustr`", 0, &[2]), ("Over `Rodeo`", 0, &[3])],
        &rows,
    );
    println!("Memory\n\n| Texts | Their bytes | `allocated_bytes()` |\n|--:|--:|--:|");
    for texts in [&[], few, &words, &million] {
        let interner = Interner::new();
        one_thread(&interner, texts);
        let (held, text) = (interner.allocated_bytes(), texts.concat().len());
        ustr::pyprintln!("| {:,} | {text:,} | {held:,} |", texts.len());
    }
}
