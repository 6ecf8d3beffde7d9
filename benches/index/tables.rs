//! Each table of the benchmark. A candidate's answers are checked before it is timed.

use std::hint::black_box;
use std::process::Command;
use std::slice::from_ref;

use unicode_segmentation::UnicodeSegmentation;
use ustr::{Graphemes, UString, Utf8Cursor, Utf8Str};

use crate::caches::{Perl, Wx};
use crate::corpora::{Corpus, random_positions};
use crate::harness::{Candidate, over, race_for};
use crate::peer::Peer;
use crate::print_table;

/// Too many positions for a branch predictor to learn.
const LOOKUPS: usize = 1 << 16;

/// Nanoseconds for each of the `count` things that a pass does.
fn race<const N: usize>(count: usize, candidates: [Option<Candidate>; N]) -> [Option<f64>; N] {
    let times = race_for(15, vec![candidates.into()]).remove(0);
    std::array::from_fn(|at| Some(times[at]? / count as f64))
}

fn ratio(time: Option<f64>, other: Option<f64>) -> Option<f64> {
    Some(time? / other?)
}

fn percent(size: usize, text: &str) -> Option<f64> {
    Some(100.0 * size as f64 / text.len() as f64)
}

/// Sums what `get` finds at each position, as PyPy's side does.
fn lookups<'a>(
    chars: &[char],
    positions: &'a [u32],
    mut get: impl FnMut(usize) -> Option<u32> + 'a,
) -> Option<Candidate<'a>> {
    // One loop serves the check and the timing, so that `get` is inlined into it as in a program.
    let mut sum = move |positions: &[u32]| {
        positions.iter().map(|&at| u64::from(get(at as usize).unwrap())).sum::<u64>()
    };
    assert!(positions.iter().all(|&at| sum(&[at]) == u64::from(chars[at as usize])));
    Some(over(&[()], move |()| sum(black_box(positions))))
}

fn start_pypy(text: &str, times: usize, positions: &[u32]) -> Option<Peer> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/index/pypy.py");
    let inputs = format!("{}\n", serde_json::json!([text, times, positions]));
    Some(Peer::start(Command::new(std::env::var_os("PYPY")?).arg(script), &inputs))
}

fn indexed(text: &str) -> Utf8Str<'_> {
    let string = Utf8Str::new(text);
    black_box(string.get(text.len() / 8));
    string
}

pub fn get(corpora: &[Corpus]) {
    let cells = |corpus: &Corpus, times| {
        let text = corpus.text.repeat(times);
        let (string, chars) = (Utf8Str::new(&text), Vec::from_iter(text.chars()));
        let positions = &random_positions(chars.len(), LOOKUPS);
        let pypy = start_pypy(&corpus.text, times, positions);
        if let Some(pypy) = &pypy {
            let sum: u64 = positions.iter().map(|&at| u64::from(chars[at as usize])).sum();
            assert_eq!(pypy.answers(0, 1), [sum.to_string()]);
        }
        let [ours, vector, pypy] = race(
            LOOKUPS,
            [
                lookups(&chars, positions, |at| string.get(at).map(u32::from)),
                lookups(&chars, positions, |at| chars.get(at).map(|&c| c.into())),
                pypy.as_ref().map(|pypy| pypy.candidate(0)),
            ],
        );
        [ours, ratio(ours, vector), ratio(pypy, ours)]
    };
    let columns = [
        ("ns", ""),
        ("Times `Vec<char>`'s time", "x"),
        ("Times PyPy's speed", "x"),
        ("Ten copies: ns", ""),
        ("Times `Vec<char>`'s time", "x"),
        ("Times PyPy's speed", "x"),
    ];
    let row = |corpus: &Corpus| (corpus.name.clone(), [1, 10].map(|n| cells(corpus, n)).concat());
    print_table(&columns, corpora.iter().map(row));
}

pub fn build(corpora: &[Corpus]) {
    let cells = |text: &String| {
        let texts = from_ref(text);
        let [build, count, copy] = race(
            1000,
            [
                Some(over(texts, |text| indexed(text))),
                Some(over(texts, |text| Utf8Str::new(text).len())),
                Some(over(texts, String::clone)),
            ],
        );
        [percent(indexed(text).index_size(), text), build, ratio(build, copy), ratio(count, copy)]
    };
    let columns = [
        ("Memory", "%"),
        ("µs", ""),
        ("Times a copy's time", "x"),
        ("`len()` alone", "x"),
        ("Ten copies: memory", "%"),
        ("µs", ""),
        ("Times a copy's time", "x"),
        ("`len()` alone", "x"),
    ];
    let row = |it: &Corpus| (it.name.clone(), [1, 10].map(|n| cells(&it.text.repeat(n))).concat());
    print_table(&columns, corpora.iter().map(row));
}

pub fn caches(corpora: &[Corpus]) {
    let chosen = ["dense-chinese", "mars-russian", "chinese", "russian"];
    let chosen = corpora.iter().filter(|it| chosen.contains(&&*it.name));
    let rows = chosen.flat_map(|it| [(it, 5_000), (it, 50_000)]).flat_map(|(corpus, len)| {
        let chars = Vec::from_iter(corpus.text.chars().cycle().take(len));
        let text = &String::from_iter(&chars);
        let orders = [
            ("forward", Vec::from_iter(0..len as u32)),
            ("backward", Vec::from_iter((0..len as u32).rev())),
            ("random", random_positions(len, len)),
        ];
        orders.map(|(order, at)| {
            let (string, mut wx, mut perl) = (Utf8Str::new(text), Wx::new(text), Perl::new(text));
            // Like Perl's cache, the cursor gets to know the length.
            let mut cursor = Utf8Cursor::new(text);
            cursor.move_to(-1);
            let times = race(
                len,
                [
                    lookups(&chars, &at, |at| string.get(at).map(u32::from)),
                    lookups(&chars, &at, |at| cursor.get(at).map(u32::from)),
                    lookups(&chars, &at, |at| wx.get(at).map(u32::from)),
                    lookups(&chars, &at, |at| perl.get(at).map(u32::from)),
                ],
            );
            (format!("{}, {len} characters, {order}", corpus.name), times.to_vec())
        })
    });
    print_table(&["Pages", "Cursor", "wxWidgets", "Perl"].map(|title| (title, "")), rows);
}

pub fn graphemes(corpora: &[Corpus]) {
    let row = |Corpus { name, text }: &Corpus| {
        let (string, clusters) = (Graphemes::new(text), Vec::from_iter(text.graphemes(true)));
        let positions = random_positions(clusters.len(), 1024);
        assert!(positions.iter().all(|&at| string.get(at) == Some(clusters[at as usize])));
        let [build, count, get, nth] = race(
            1,
            [
                Some(over(from_ref(text), |text| Graphemes::new(text).len())),
                Some(over(from_ref(text), |text| text.graphemes(true).count())),
                Some(over(&positions, |&at| string.get(at))),
                Some(over(from_ref(text), |text| text.graphemes(true).nth(clusters.len() / 2))),
            ],
        );
        let get = ratio(get, Some(positions.len() as f64));
        let memory = percent(string.index_size(), text);
        (name.clone(), vec![memory, ratio(build, count), get, ratio(nth, Some(1e3))])
    };
    let columns = [
        ("Memory", "%"),
        ("Building, times `count()`'s time", "x"),
        ("`get`, ns", ""),
        ("`nth` to the middle, µs", ""),
    ];
    print_table(&columns, corpora.iter().map(row));
}

pub fn types(corpora: &[Corpus]) {
    let row = |Corpus { name, text }: &Corpus| {
        let (flexible, utf8) = (UString::from(text), indexed(text));
        let chars = Vec::from_iter(text.chars());
        let positions = &random_positions(chars.len(), LOOKUPS);
        let width = flexible.iter().map(u32::from).max().map_or(1, |widest| match widest {
            ..0x100 => 1,
            0x100..0x1_0000 => 2,
            _ => 4,
        });
        let sizes = [flexible.len() * width, text.len() + utf8.index_size(), chars.len() * 4];
        let make = race(
            1000,
            [
                Some(over(from_ref(text), UString::from)),
                Some(over(from_ref(text), |text| indexed(text))),
                Some(over(from_ref(text), |text| Vec::from_iter(text.chars()))),
            ],
        );
        let view = flexible.as_ustr();
        let get = race(
            LOOKUPS,
            [
                lookups(&chars, positions, |at| view.get(at).map(u32::from)),
                lookups(&chars, positions, |at| utf8.get(at).map(u32::from)),
                lookups(&chars, positions, |at| chars.get(at).map(|&c| c.into())),
            ],
        );
        (name.clone(), [sizes.map(|size| percent(size, text)), make, get].concat())
    };
    let columns = [
        ("Size: `UString`", "%"),
        ("`Utf8Str`", "%"),
        ("`Vec<char>`", "%"),
        ("Making, µs: `UString`", ""),
        ("`Utf8Str` and index", ""),
        ("`Vec<char>`", ""),
        ("Random `get`, ns: `UString`", ""),
        ("`Utf8Str`", ""),
        ("`Vec<char>`", ""),
    ];
    print_table(&columns, corpora.iter().map(row));
}

pub fn ends(corpora: &[Corpus]) {
    // The middle corpus mixes ASCII with wider characters.
    let chars = Vec::from_iter(corpora[corpora.len() / 2].text.chars());
    let row = |len: usize| {
        let starts = random_positions(chars.len() - len, 2048);
        let texts = Vec::from_iter(
            starts.iter().map(|&at| String::from_iter(&chars[at as usize..][..len])),
        );
        macro_rules! pair {
            (|$text:ident| $ours:expr, $theirs:expr) => {{
                assert!(texts.iter().all(|$text| $ours == $theirs));
                race(
                    texts.len(),
                    [Some(over(&texts, |$text| $ours)), Some(over(&texts, |$text| $theirs))],
                )
            }};
        }
        let times = [
            pair!(|s| Utf8Str::new(s).len(), s.chars().count()),
            pair!(|s| Utf8Str::new(s).get(-1), s.chars().next_back()),
            pair!(|s| Utf8Str::new(s).offset_of(1), s.char_indices().nth(1).map(|it| it.0)),
            pair!(|s| Utf8Str::new(s).get(7), s.chars().nth(7)),
            pair!(|s| Utf8Str::new(s).get(len - 1), s.chars().nth(len - 1)),
        ];
        (format!("{len} characters"), times.concat())
    };
    let calls = ["`len()`", "`get(-1)`", "`offset_of(1)`", "`get(7)`", "`get(len - 1)`"];
    let columns = Vec::from_iter(calls.iter().flat_map(|&call| [(call, ""), ("`chars()`", "")]));
    print_table(&columns, [10, 100, 1000].into_iter().map(row));
}
