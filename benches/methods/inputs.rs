//! Texts of each kind and size, with needles from them.

use std::path::Path;

use fastrand::Rng;
use ustr::{UStr, UString};

/// A text as each candidate holds it, and two needles.
pub struct Case {
    pub s: UStr<'static>,
    /// An equal text at another address.
    pub other: UStr<'static>,
    pub utf8: &'static str,
    pub other_utf8: &'static str,
    pub words: &'static [UStr<'static>],
    pub utf8_words: &'static [&'static str],
    /// A piece of the text with one letter changed, so that a search most likely reads all of it.
    pub absent: String,
    pub word: String,
}

pub struct Set {
    pub name: String,
    pub cases: &'static [Case],
}

fn cases(rng: &mut Rng, text: String, needles: usize) -> Vec<Case> {
    let view = || Box::leak(Box::new(UString::from(&text))).as_ustr();
    let (s, other, utf8) = (view(), view(), &*text.leak());
    let other_utf8 = &*String::from(utf8).leak();
    let words = &*Vec::from_iter(s.split_whitespace()).leak();
    let utf8_words = &*Vec::from_iter(utf8.split_whitespace()).leak();
    let case = |_| {
        let len = rng.usize(4..=16.min(s.len() / 2));
        let piece = s.slice(rng.usize(..=s.len() - len)..).slice(..len);
        let changed = rng.usize(..len);
        let absent = (piece.slice(..changed) + 'Q' + piece.slice(changed + 1..)).to_string();
        let mut long =
            (0..20).filter_map(|_| rng.choice(words)).filter(|w| (4..20).contains(&w.len()));
        let word = long.next().unwrap_or(&piece).to_string();
        Case { s, other, utf8, other_utf8, words, utf8_words, absent, word }
    };
    (0..needles).map(case).collect()
}

fn whole(name: &str, text: String) -> Set {
    Set { name: name.into(), cases: cases(&mut Rng::with_seed(393), text, 6).leak() }
}

/// About 1.2 million characters of words, with a curly quote now and then.
fn generated() -> String {
    let mut rng = Rng::with_seed(393);
    let letter = |rng: &mut Rng| b"eeeetttaaooiinnsshhrrdlcumwfgypbvkTA"[rng.usize(..36)] as char;
    let word = |rng: &mut Rng| String::from_iter((0..rng.usize(1..9)).map(|_| letter(rng)));
    let vocabulary = Vec::from_iter((0..5000).map(|_| word(&mut rng)));
    let gap = |n| ["’s ", "\n", "\n", "\n", ", ", ". "].get(n).copied().unwrap_or(" ");
    (0..210_000).flat_map(|_| [&vocabulary[rng.usize(..5000)], gap(rng.usize(..36))]).collect()
}

fn corpus(corpora: Option<&Path>, name: &str) -> Option<String> {
    std::fs::read_to_string(corpora?.join(name).with_extension("txt")).ok()
}

/// Pieces of a text, each with the character `planted` somewhere.
fn pieces(name: &str, text: &[char], size: usize, planted: Option<char>) -> Set {
    let rng = &mut Rng::with_seed(393);
    let pieces = (0..2048).flat_map(|_| {
        let mut piece = text[rng.usize(..text.len() - size)..][..size].to_vec();
        if let Some(planted) = planted {
            piece[rng.usize(..size)] = planted;
        }
        cases(rng, piece.into_iter().collect(), 1)
    });
    Set { name: name.into(), cases: Vec::from_iter(pieces).leak() }
}

/// 30 characters of each of four languages. Without its corpus, one is English in its letters.
pub fn by_language(corpora: Option<&Path>) -> Vec<Set> {
    let languages = [
        ("Russian", "dense-russian", 'а'),
        ("French", "mars-french-latin1", 'ß'),
        ("Chinese", "dense-chinese", '一'),
        ("Greek", "mars-greek", 'α'),
    ];
    Vec::from_iter(languages.map(|(name, file, first)| {
        let letter = |c| ('a'..='z').position(|it| it == c).and_then(|at| (first..).nth(at));
        let text = match corpus(corpora, file) {
            Some(text) => Vec::from_iter(text.chars()),
            None => Vec::from_iter(generated().chars().map(|c| letter(c).unwrap_or(c))),
        };
        pieces(name, &text, 30, None)
    }))
}

/// One text in the four kinds, for each of the three sizes.
pub fn by_size_and_kind(corpora: Option<&Path>) -> Vec<Set> {
    let text = corpus(corpora, "moby-dick").unwrap_or_else(generated);
    let kinds = [("ASCII", '\''), ("Latin-1", 'é'), ("UCS-2", '’'), ("UCS-4", '🙂')];
    let texts = kinds.map(|(_, widest)| {
        Vec::from_iter(text.chars().map(|c| if c.is_ascii() { c } else { widest }))
    });
    let mut sets = Vec::new();
    for size in [Some(10), Some(100), None] {
        for ((name, widest), text) in kinds.iter().zip(&texts) {
            sets.push(match size {
                Some(size) => pieces(name, text, size, Some(*widest)),
                None => whole(name, text.iter().collect()),
            });
        }
    }
    sets
}

/// Each text file of the folder.
pub fn by_file(corpora: Option<&Path>) -> Vec<Set> {
    let entries = corpora.into_iter().flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();
    let read = |path: &Path| {
        whole(&path.file_stem().unwrap().to_string_lossy(), std::fs::read_to_string(path).unwrap())
    };
    paths.iter().map(|path| read(path)).collect()
}
