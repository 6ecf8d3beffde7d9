//! Each operation in Python, here, and by std, `memchr` and StringZilla, which work on UTF-8.
//!
//! A peer gives byte positions and has its own whitespace and case rules, so its answers are not compared.

use std::hint::black_box;
use std::sync::LazyLock;

use memchr::memmem;
#[cfg(feature = "stringzilla")]
use stringzilla::sz::{self, StringZillableUnary};
use ustr::{PyFormat, Translation, UStr, UString, repr};

use crate::harness::{Candidate, over};
use crate::inputs::Case;

pub struct Operation {
    pub python: &'static str,
    /// Whether it is one of those that are timed on every corpus.
    pub is_headline: bool,
    pub answer: fn(&Case) -> UString,
    /// Ours, and then the peers'.
    pub candidates: fn(&'static [Case]) -> Vec<Candidate<'static>>,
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

macro_rules! operations {
    ($c:ident; $($rank:ident $python:literal $(each $pieces:expr)? $(=> $ours:expr)?, [$($peer:expr),*] $(or $zilla:expr)?;)*) => {
        pub const ALL: &[Operation] = &[$(Operation {
            python: $python,
            is_headline: operations!(@ $rank),
            answer: |$c| repr(&$(Vec::from_iter($pieces))? $($ours)?),
            candidates: |cases| Vec::from([
                over(cases, |$c| $(visit($pieces))? $($ours)?),
                $(over(cases, |$c| $peer),)*
                $(#[cfg(feature = "stringzilla")] over(cases, |$c| $zilla),)?
            ]),
        }),*];
    };
    (@ headline) => { true };
    (@ other) => { false };
}

operations! { c;
    headline "s.find(absent)" => position(c.s.find(&c.absent)),
        [c.utf8.find(&c.absent), memmem::find(c.utf8.as_bytes(), c.absent.as_bytes())]
        or sz::find(c.utf8, &c.absent);
    headline "s.rfind(absent)" => position(c.s.rfind(&c.absent)),
        [c.utf8.rfind(&c.absent), memmem::rfind(c.utf8.as_bytes(), c.absent.as_bytes())]
        or sz::rfind(c.utf8, &c.absent);
    headline "s.count(word)" => c.s.count(&c.word),
        [c.utf8.matches(&c.word).count(), memmem::find_iter(c.utf8.as_bytes(), &c.word).count()];
    headline "s.replace(word, 'other')" => c.s.replace(&c.word, "other"), [c.utf8.replace(&c.word, "other")];
    headline "s.split()" each c.s.split_whitespace(), [visit(c.utf8.split_whitespace())]
        or visit(c.utf8.sz_utf8_split_whitespaces().skip_empty());
    headline "s.split(' ')" each c.s.split(' '),
        [visit(c.utf8.split(' ')), visit(memchr::memchr_iter(b' ', c.utf8.as_bytes()))];
    headline "s.splitlines()" each c.s.splitlines(), [visit(c.utf8.lines())]
        or visit(c.utf8.sz_utf8_split_newlines());
    headline "s.lower()" => c.s.lower(), [c.utf8.to_lowercase()];
    headline "s.upper()" => c.s.upper(), [c.utf8.to_uppercase()];
    headline "s.casefold()" => c.s.casefold(), []
        or fold(c.utf8);
    headline "' '.join(words)" => const { UStr::from_ascii(" ").unwrap() }.join(c.words), [c.utf8_words.join(" ")];
    other "s.find('@')" => position(c.s.find('@')), [c.utf8.find('@'), memchr::memchr(b'@', c.utf8.as_bytes())];
    other "s.rfind('@')" => position(c.s.rfind('@')), [c.utf8.rfind('@'), memchr::memrchr(b'@', c.utf8.as_bytes())];
    other "s.count('e')" => c.s.count('e'), [memchr::memchr_iter(b'e', c.utf8.as_bytes()).count()];
    other "word in s" => c.s.contains(&c.word), [c.utf8.contains(&c.word)];
    other "s.replace(' ', '_')" => c.s.replace(' ', '_'), [c.utf8.replace(' ', "_")];
    other "s.replace(' ', '')" => c.s.replace(' ', ""), [c.utf8.replace(' ', "")];
    other "s.split(', ')" each c.s.split(", "), [visit(c.utf8.split(", "))];
    other "s.rsplit(', ')" each c.s.rsplit(", "), [visit(c.utf8.rsplit(", "))];
    other "s.rsplit(None, 1)" each c.s.rsplit_whitespace_n(1), [];
    other "s.partition(word)" => c.s.partition(&c.word), [c.utf8.split_once(&c.word)];
    other "s.rpartition(word)" => c.s.rpartition(&c.word), [c.utf8.rsplit_once(&c.word)];
    other "s.startswith(word)" => c.s.startswith(&c.word), [c.utf8.starts_with(&c.word)];
    other "s.removesuffix(word)" => c.s.removesuffix(&c.word), [c.utf8.strip_suffix(&c.word)];
    other "s.index(word)" => c.s.index(&c.word).unwrap(), [];
    other "s.rindex(word)" => c.s.rindex(&c.word).unwrap(), [];
    other "s.endswith(word)" => c.s.endswith(&c.word), [c.utf8.ends_with(&c.word)];
    other "s.removeprefix(word)" => c.s.removeprefix(&c.word), [c.utf8.strip_prefix(&c.word)];
    other "s.lstrip()" => c.s.lstrip(), [c.utf8.trim_start()];
    other "s.rstrip()" => c.s.rstrip(), [c.utf8.trim_end()];
    other "s.strip()" => c.s.strip(), [c.utf8.trim()];
    other "s.strip(' .,eta')" => c.s.strip_chars(" .,eta"), [c.utf8.trim_matches([' ', '.', ',', 'e', 't', 'a'])];
    other "s.capitalize()" => c.s.capitalize(), [];
    other "s.swapcase()" => c.s.swapcase(), [];
    other "s.title()" => c.s.title(), [];
    other "s.center(len(s) + 9)" => c.s.center(c.s.len() + 9), [];
    other "s.ljust(len(s) + 9)" => c.s.ljust(c.s.len() + 9), [];
    other "s.rjust(len(s) + 9)" => c.s.rjust(c.s.len() + 9), [];
    other "s.zfill(len(s) + 9)" => c.s.zfill(c.s.len() + 9), [];
    other "s.expandtabs()" => c.s.expandtabs(), [];
    other "s.translate(table)" => c.s.translate(&TABLE), [];
    other "s[::-1]" => c.s.slice_step(.., -1), [c.utf8.chars().rev().collect::<String>()];
    other "s[::2]" => c.s.slice_step(.., 2), [];
    other "s == other" => c.s == c.other, [];
    other "s.isascii()" => c.s.isascii(), [c.utf8.is_ascii()];
    other "s.isalpha()" => c.s.isalpha(), [c.utf8.chars().all(char::is_alphabetic)];
    other "s.isalnum()" => c.s.isalnum(), [];
    other "s.isdecimal()" => c.s.isdecimal(), [];
    other "s.isdigit()" => c.s.isdigit(), [];
    other "s.isnumeric()" => c.s.isnumeric(), [];
    other "s.isspace()" => c.s.isspace(), [];
    other "s.isupper()" => c.s.isupper(), [];
    other "s.isprintable()" => c.s.isprintable(), [];
    other "s.isidentifier()" => c.s.isidentifier(), [];
    other "s.islower()" => c.s.islower(), [];
    other "s.istitle()" => c.s.istitle(), [];
}
