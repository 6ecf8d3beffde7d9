//! Each operation in Python, here, and by std, `memchr` and StringZilla, which work on UTF-8.
//!
//! A peer gives byte positions and has its own whitespace and case rules, so its answers are not compared.

use std::convert::identity;
use std::hint::black_box;
use std::sync::LazyLock;

use memchr::memmem;
#[cfg(feature = "stringzilla")]
use stringzilla::sz::{self, StringZillableUnary};
use ustr::{Bytes, PyFormat, Translation, UStr, UString, Utf8Str, repr};

use crate::harness::Candidate;
use crate::inputs::Case;
use crate::order::shuffled;

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Flexible,
    Utf8,
    Bytes,
}

impl Family {
    pub fn title(self) -> &'static str {
        ["UStr", "Utf8Str", "Bytes"][self as usize]
    }
}

pub struct Operation {
    pub python: &'static str,
    /// Whether it is one of those that are timed on every corpus.
    pub is_headline: bool,
    /// For each family that has the operation.
    pub ours: &'static [Ours],
    /// Whether the first of the peers is std.
    pub has_std: bool,
    pub peers: fn(&'static [Case]) -> Vec<Candidate<'static>>,
}

pub struct Ours {
    pub answer: fn(&Case) -> UString,
    pub candidate: fn(&'static [Case]) -> Candidate<'static>,
}

/// Visits each piece. CPython also builds a list of them.
#[inline(always)]
fn visit(pieces: impl Iterator) {
    for piece in pieces {
        black_box(piece);
    }
}

/// StringZilla writes to a buffer with room for the worst case. That is reused, which favours it.
#[cfg(feature = "stringzilla")]
fn fold(text: &str) -> usize {
    thread_local!(static BUFFER: std::cell::RefCell<Vec<u8>> = const { std::cell::RefCell::new(Vec::new()) });
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(buffer.len().max(3 * text.len()), 0);
        sz::utf8_uncased_fold(text, buffer)
    })
}

fn position(found: Option<usize>) -> impl PyFormat {
    found.map_or(-1, |at| at as i64)
}

static TABLE: LazyLock<Translation> =
    LazyLock::new(|| UStr::maketrans_deleting("aeiou", "AEIOU", ",."));

/// One family's side of an operation. `one!` is a needle of one character.
macro_rules! ours {
    ($c:ident, $s:ident = $receiver:expr, $other:expr, $joined:expr, $one:expr; $(each $pieces:expr)? $(=> $ours:expr)?) => {
        #[allow(unused_macros, unused_variables)]
        {
            macro_rules! one { ($char:literal) => { $one($char) } }
            Ours {
                answer: |$c| {
                    macro_rules! other { () => { $other } }
                    macro_rules! joined { () => { $joined } }
                    let $s = $receiver;
                    repr(&$(Vec::from_iter($pieces))? $($ours)?)
                },
                candidate: |cases| shuffled(cases, |$c| {
                    macro_rules! other { () => { $other } }
                    macro_rules! joined { () => { $joined } }
                    let $s = $receiver;
                    $(visit($pieces))? $($ours)?
                }),
            }
        }
    };
}

/// A `Utf8Str` is made for each call, so it never knows its length beforehand.
macro_rules! families {
    ($c:ident, $s:ident, [text] $call:tt $($bytes:expr)?) => {
        &[
            families!(@ $c, $s = $c.s, $c.other, const { UStr::from_ascii(" ").unwrap() }.join($c.words), identity; $call),
            families!(@ $c, $s = Utf8Str::new($c.utf8), $c.other_utf8, Utf8Str::new(" ").join($c.utf8_words), identity; $call),
            $($bytes)?
        ]
    };
    ($c:ident, $s:ident, [] $call:tt) => {
        families!($c, $s, [text] $call families!(
            @ $c, $s = Bytes::new($c.utf8), Bytes::new($c.other_utf8), Bytes::new(" ").join($c.utf8_words), |c| [c as u8]; $call
        ))
    };
    (@ $c:ident, $s:ident = $($setup:expr),*; [$($call:tt)*]) => { ours!($c, $s = $($setup),*; $($call)*) };
}

macro_rules! operations {
    ($c:ident, $s:ident; $($rank:ident $([$text:ident])? $python:literal $(each $pieces:expr)? $(=> $ours:expr)?, [$($peer:expr),*] $(or $zilla:expr)?;)*) => {
        pub const ALL: &[Operation] = &[$(Operation {
            python: $python,
            is_headline: operations!(@ $rank),
            ours: families!($c, $s, [$($text)?] [$(each $pieces)? $(=> $ours)?]),
            has_std: !stringify!($($peer)*).is_empty(),
            peers: |_cases| Vec::from([
                $(shuffled(_cases, |$c| $peer),)*
                $(#[cfg(feature = "stringzilla")] shuffled(_cases, |$c| $zilla),)?
            ]),
        }),*];
    };
    (@ headline) => { true };
    (@ other) => { false };
}

operations! { c, s;
    headline "s.find(absent)" => position(s.find(&c.absent)),
        [c.utf8.find(&c.absent), memmem::find(c.utf8.as_bytes(), c.absent.as_bytes())]
        or sz::find(c.utf8, &c.absent);
    headline "s.rfind(absent)" => position(s.rfind(&c.absent)),
        [c.utf8.rfind(&c.absent), memmem::rfind(c.utf8.as_bytes(), c.absent.as_bytes())]
        or sz::rfind(c.utf8, &c.absent);
    headline "s.count(word)" => s.count(&c.word),
        [c.utf8.matches(&c.word).count(), memmem::find_iter(c.utf8.as_bytes(), &c.word).count()];
    headline "s.replace(word, 'other')" => s.replace(&c.word, "other"), [c.utf8.replace(&c.word, "other")];
    headline "s.split()" each s.split_whitespace(), [visit(c.utf8.split_whitespace())]
        or visit(c.utf8.sz_utf8_split_whitespaces().skip_empty());
    headline "s.split(' ')" each s.split(one!(' ')),
        [visit(c.utf8.split(' ')), visit(memchr::memchr_iter(b' ', c.utf8.as_bytes()))];
    headline "s.splitlines()" each s.splitlines(), [visit(c.utf8.lines())]
        or visit(c.utf8.sz_utf8_split_newlines());
    headline "s.lower()" => s.lower(), [c.utf8.to_lowercase()];
    headline "s.upper()" => s.upper(), [c.utf8.to_uppercase()];
    headline [text] "s.casefold()" => s.casefold(), []
        or fold(c.utf8);
    headline "' '.join(words)" => joined!(), [c.utf8_words.join(" ")];
    other "s.find('@')" => position(s.find(one!('@'))), [c.utf8.find('@'), memchr::memchr(b'@', c.utf8.as_bytes())];
    other "s.rfind('@')" => position(s.rfind(one!('@'))), [c.utf8.rfind('@'), memchr::memrchr(b'@', c.utf8.as_bytes())];
    other "s.count('e')" => s.count(one!('e')), [c.utf8.matches('e').count(), memchr::memchr_iter(b'e', c.utf8.as_bytes()).count()];
    other "word in s" => s.contains(&c.word), [c.utf8.contains(&c.word)];
    other "s.replace(' ', '_')" => s.replace(one!(' '), one!('_')), [c.utf8.replace(' ', "_")];
    other "s.replace(' ', '')" => s.replace(one!(' '), ""), [c.utf8.replace(' ', "")];
    other "s.split(', ')" each s.split(", "), [visit(c.utf8.split(", "))];
    other "s.rsplit(', ')" each s.rsplit(", "), [visit(c.utf8.rsplit(", "))];
    other "s.rsplit(None, 1)" each s.rsplit_whitespace_n(1), [];
    other "s.partition(word)" => s.partition(&c.word), [c.utf8.split_once(&c.word)];
    other "s.rpartition(word)" => s.rpartition(&c.word), [c.utf8.rsplit_once(&c.word)];
    other "s.startswith(word)" => s.startswith(&c.word), [c.utf8.starts_with(&c.word)];
    other "s.removesuffix(word)" => s.removesuffix(&c.word), [c.utf8.strip_suffix(&c.word)];
    other "s.index(word)" => s.index(&c.word).unwrap(), [];
    other "s.rindex(word)" => s.rindex(&c.word).unwrap(), [];
    other "s.endswith(word)" => s.endswith(&c.word), [c.utf8.ends_with(&c.word)];
    other "s.removeprefix(word)" => s.removeprefix(&c.word), [c.utf8.strip_prefix(&c.word)];
    other "s.lstrip()" => s.lstrip(), [c.utf8.trim_start()];
    other "s.rstrip()" => s.rstrip(), [c.utf8.trim_end()];
    other "s.strip()" => s.strip(), [c.utf8.trim()];
    other "s.strip(' .,eta')" => s.strip_chars(" .,eta"), [c.utf8.trim_matches([' ', '.', ',', 'e', 't', 'a'])];
    other "s.capitalize()" => s.capitalize(), [];
    other "s.swapcase()" => s.swapcase(), [];
    other "s.title()" => s.title(), [];
    other "s.center(len(s) + 9)" => s.center(s.len() + 9), [];
    other "s.ljust(len(s) + 9)" => s.ljust(s.len() + 9), [];
    other "s.rjust(len(s) + 9)" => s.rjust(s.len() + 9), [];
    other "s.zfill(len(s) + 9)" => s.zfill(s.len() + 9), [];
    other "s.expandtabs()" => s.expandtabs(), [];
    other [text] "s.translate(table)" => s.translate(&TABLE), [];
    other "s[::-1]" => s.slice_step(.., -1), [c.utf8.chars().rev().collect::<String>()];
    other "s[::2]" => s.slice_step(.., 2), [];
    other "s == other" => s == other!(), [];
    other "s.isascii()" => s.isascii(), [c.utf8.is_ascii()];
    other "s.isalpha()" => s.isalpha(), [c.utf8.chars().all(char::is_alphabetic)];
    other "s.isalnum()" => s.isalnum(), [];
    other [text] "s.isdecimal()" => s.isdecimal(), [];
    other "s.isdigit()" => s.isdigit(), [];
    other [text] "s.isnumeric()" => s.isnumeric(), [];
    other "s.isspace()" => s.isspace(), [];
    other "s.isupper()" => s.isupper(), [];
    other [text] "s.isprintable()" => s.isprintable(), [];
    other [text] "s.isidentifier()" => s.isidentifier(), [];
    other "s.islower()" => s.islower(), [];
    other "s.istitle()" => s.istitle(), [];
}
