//! Searching, splitting and replacing, on each kind, on UTF-8 and on bytes, against naive loops.

#![no_main]

use ustr::{Bytes, Utf8Str, Utf8String};
use ustr_fuzz::input::{Input, MAX_LEN};
use ustr_fuzz::model::sequence::*;
use ustr_fuzz::model::{Text, utf8};
use ustr_fuzz::stored::{Forms, Points};

#[derive(Clone, Copy, Debug)]
enum Method {
    Find,
    Rfind,
    Count,
    Tests,
    Split,
    Rsplit,
    Partitions,
    Replace,
    Strip,
    Words,
    Rwords,
    Lines,
}
use Method::*;

#[derive(Debug)]
struct Call {
    method: Method,
    text: Text,
    needle: Text,
    new: Text,
    range: (isize, isize),
    limit: isize,
}

#[derive(Debug, PartialEq)]
enum Answer {
    Number(Option<usize>),
    Truths([bool; 3]),
    Pieces(Vec<Text>),
}

fn pieces(pieces: impl IntoIterator<Item: Points>) -> Answer {
    Answer::Pieces(pieces.into_iter().map(|piece| piece.points()).collect())
}

/// The types share their methods' names, but no trait.
macro_rules! answer {
    ($s:expr, $call:expr, $needle:expr, $new:expr) => {{
        let (s, needle, new, Call { method, range, limit, .. }) = ($s, $needle, $new, &$call);
        let (range, limit) = (*range, *limit);
        let is_whole = range == (0, isize::MAX);
        match method {
            Find => {
                Answer::Number(if is_whole { s.find(needle) } else { s.find_in(needle, range) })
            }
            Rfind => {
                Answer::Number(if is_whole { s.rfind(needle) } else { s.rfind_in(needle, range) })
            }
            Count => Answer::Number(Some(if is_whole {
                s.count(needle)
            } else {
                s.count_in(needle, range)
            })),
            Tests => Answer::Truths([
                s.contains(needle),
                s.startswith_in(needle, range),
                s.endswith_in(needle, range),
            ]),
            Split => {
                // Counting and folding have loops of their own.
                let (mut folded, split) = (Vec::new(), || s.split_n(needle, limit));
                split().for_each(|piece| folded.push(piece.points()));
                assert_eq!(split().count(), folded.len());
                assert_eq!(pieces(split()), Answer::Pieces(folded));
                pieces(split())
            }
            Rsplit => pieces(s.rsplit_n(needle, limit)),
            Partitions => pieces(
                [s.partition(needle), s.rpartition(needle)].into_iter().flat_map(<[_; 3]>::from),
            ),
            Replace => pieces([s.replace_n(needle, new, limit)]),
            Strip => pieces([s.strip(), s.strip_chars(needle)]),
            Words => pieces(s.split_whitespace_n(limit)),
            Rwords => pieces(s.rsplit_whitespace_n(limit)),
            Lines => pieces(s.splitlines().chain(s.splitlines_keepends())),
        }
    }};
}

fn model(call: &Call, is_bytes: bool) -> Answer {
    let Call { method, ref text, ref needle, ref new, range, limit } = *call;
    let window = window(range, text.len()).map(|range| (range.start, &text[range]));
    let found = || {
        window.map_or(Vec::new(), |(start, part)| {
            places(part, needle).iter().map(|at| start + at).collect()
        })
    };
    let around =
        |at: usize| [text[..at].to_vec(), needle.clone(), text[at + needle.len()..].to_vec()];
    Answer::Pieces(match method {
        Find => return Answer::Number(found().first().copied()),
        Rfind => return Answer::Number(found().last().copied()),
        Count => {
            return Answer::Number(Some(
                window.map_or(0, |(_, part)| matches(part, needle, -1).len()),
            ));
        }
        Tests => {
            let holds = |test: fn(&[u32], &[u32]) -> bool| {
                window.is_some_and(|(_, part)| test(part, needle))
            };
            return Answer::Truths([
                !places(text, needle).is_empty(),
                holds(<[_]>::starts_with),
                holds(<[_]>::ends_with),
            ]);
        }
        Split => split(text, needle, limit),
        Rsplit => mirrored(text, |text| split(text, &reversed(needle), limit)),
        Partitions => match places(text, needle)[..] {
            [] => vec![text.clone(), vec![], vec![], vec![], vec![], text.clone()],
            ref all => [around(all[0]), around(all[all.len() - 1])].concat(),
        },
        Replace => vec![replace(text, needle, new, limit)],
        Strip => vec![strip(text, |c| is_space(c, is_bytes)), strip(text, |c| needle.contains(&c))],
        Words => split_whitespace(text, limit, is_bytes),
        Rwords => mirrored(text, |text| split_whitespace(text, limit, is_bytes)),
        Lines => [splitlines(text, false, is_bytes), splitlines(text, true, is_bytes)].concat(),
    })
}

/// Mostly a part of the text, or such a part with one change, which a filter lets through.
fn needle(text: &[u32], input: &mut Input) -> Text {
    let start = input.below(text.len() + 1);
    let len = if input.flag() { input.below(140) } else { input.below(5) };
    let mut needle = text[start..text.len().min(start + len)].to_vec();
    match input.below(4) {
        0 => needle = input.text(140),
        1 if !needle.is_empty() => {
            let at = input.below(needle.len());
            needle[at] = input.code_point();
        }
        _ => {}
    }
    needle
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let input = &mut Input(data);
    let method = input.pick(&[
        Find, Rfind, Count, Tests, Split, Rsplit, Partitions, Replace, Strip, Words, Rwords, Lines,
    ]);
    let text = input.text(MAX_LEN);
    let mut needle = needle(&text, input);
    if needle.is_empty() && matches!(method, Split | Rsplit | Partitions) {
        needle.push(input.code_point());
    }
    let range = if input.flag() {
        (input.position(text.len()), input.position(text.len()))
    } else {
        (0, isize::MAX)
    };
    let limit = if input.flag() { input.byte().into() } else { -1 };
    let call = Call {
        method,
        new: input.text(if text.len() < 500 { 70 } else { 5 }),
        text,
        needle,
        range,
        limit,
    };

    let [text, needle, new] = [&call.text, &call.needle, &call.new].map(|text| Forms::new(text));
    let (any_needle, any_new, expected) = (needle.any(input), new.any(input), model(&call, false));
    for view in text.views() {
        assert_eq!(
            answer!(view, call, &any_needle, &any_new),
            expected,
            "{:?} {call:?}",
            view.kind()
        );
    }
    if let Some(text) = text.utf8.as_deref().filter(|_| utf8(&call.new).is_some()) {
        assert_eq!(
            answer!(Utf8Str::new(text), call, &any_needle, &any_new),
            expected,
            "UTF-8 {call:?}"
        );
        let indexed = Utf8String::from(text);
        indexed.get(input.position(call.text.len()));
        assert_eq!(answer!(&indexed, call, &any_needle, &any_new), expected, "indexed {call:?}");
    }
    if let (Some(text), Some(needle), Some(new)) = (&text.one, &needle.one, &new.one) {
        assert_eq!(
            answer!(Bytes::new(text), call, needle, new),
            model(&call, true),
            "bytes {call:?}"
        );
    }
});
