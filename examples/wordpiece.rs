//! BERT's WordPiece tokenizer, as a port of the usual Python would be.
//!
//! `cargo run --release --example wordpiece -- VOCAB INPUT`
//!
//! `VOCAB` has one token a line, such as `vocab.txt` of `google-bert/bert-base-multilingual-cased`
//! on Hugging Face.

use std::error::Error;
use std::fs::File;
use std::io::BufReader;
use std::process::ExitCode;
use std::time::Instant;

use foldhash::HashMap;
use ustr::{CodePoint, UStr, UString, ord, pyeprintln, pyformat, pyprintln};

const MAX_WORD_LEN: usize = 100;

/// What a character is to the tokenizer.
#[derive(PartialEq)]
enum Role {
    /// Controls and U+FFFD are left out.
    Dropped,
    /// Punctuation and Chinese characters are each a word.
    Alone,
    Other,
}

fn role(c: CodePoint) -> Role {
    match ord(c) {
        0x09 | 0x0a | 0x0d => Role::Other,
        0..=0x1f | 0x7f..=0x9f | 0xfffd => Role::Dropped,
        0x21..=0x2f | 0x3a..=0x40 | 0x5b..=0x60 | 0x7b..=0x7e => Role::Alone,
        0x2000..=0x206f | 0x2e00..=0x2e7f | 0x3000..=0x303f => Role::Alone,
        0xfe10..=0xfe1f | 0xfe30..=0xfe4f | 0xff00..=0xff65 => Role::Alone,
        0x3400..=0x4dbf | 0x4e00..=0x9fff | 0xf900..=0xfaff => Role::Alone,
        0x2_0000..=0x2_a6df | 0x2_a700..=0x2_ceaf | 0x2_f800..=0x2_fa1f => Role::Alone,
        _ => Role::Other,
    }
}

struct Vocabulary {
    /// The tokens that can start a word.
    first: HashMap<UString, u32>,
    /// The tokens that are written `##piece`, by their piece.
    later: HashMap<UString, u32>,
    longest: usize,
    unknown: u32,
    opening: u32,
    closing: u32,
}

impl Vocabulary {
    fn load(path: &str) -> Result<Self, Box<dyn Error>> {
        let (mut first, mut later) = (HashMap::default(), HashMap::default());
        for (id, line) in (0..).zip(lines(path)?) {
            let token = UString::from(line?.rstrip_chars('\n'));
            if token.startswith("##") {
                later.insert(UString::from(token.slice(2..)), id);
            }
            first.insert(token, id);
        }
        let special = |name: &str| {
            let id = first.get(&UString::from(name)).copied();
            id.ok_or_else(|| pyformat!("{path}: the vocabulary has no {name}"))
        };
        let (unknown, opening, closing) = (special("[UNK]")?, special("[CLS]")?, special("[SEP]")?);
        let longest = first.keys().map(UString::len).max().unwrap_or(0);
        Ok(Vocabulary { first, later, longest, unknown, opening, closing })
    }

    /// Takes the longest known piece again and again. If there is none, the whole word is unknown.
    fn push_word(&self, word: UStr, ids: &mut Vec<u32>) {
        if word.len() > MAX_WORD_LEN {
            return ids.push(self.unknown);
        }
        let (start, mut rest, mut pieces) = (ids.len(), word, &self.first);
        while !rest.is_empty() {
            let known = |end| Some((*pieces.get(&rest.slice(..end).key())?, end));
            let Some((id, end)) = (1..=rest.len().min(self.longest)).rev().find_map(known) else {
                ids.truncate(start);
                return ids.push(self.unknown);
            };
            ids.push(id);
            (rest, pieces) = (rest.slice(end..), &self.later);
        }
    }

    fn tokenize(&self, text: UStr, ids: &mut Vec<u32>) {
        if text.iter().any(|c| role(c) == Role::Dropped) {
            let clean: UString = text.iter().filter(|&c| role(c) != Role::Dropped).collect();
            return self.tokenize(clean.as_ustr(), ids);
        }
        ids.push(self.opening);
        for token in text.split_whitespace() {
            let mut start = 0;
            token.iter().enumerate().filter(|&(_, c)| role(c) == Role::Alone).for_each(
                |(at, _)| {
                    self.push_word(token.slice(start..at), ids);
                    self.push_word(token.slice(at..at + 1), ids);
                    start = at + 1;
                },
            );
            self.push_word(token.slice(start..), ids);
        }
        ids.push(self.closing);
    }
}

/// The lines of a file, which may start with a byte order mark. An error names its place.
fn lines(path: &str) -> Result<impl Iterator<Item = Result<UString, UString>>, Box<dyn Error>> {
    let file = File::open(path).map_err(|error| pyformat!("{error}: {path!r}"))?;
    let lines = (1..).zip(ustr::read_lines_with(BufReader::new(file), "utf-8-sig", "strict")?);
    Ok(lines.map(move |(number, line)| line.map_err(|error| pyformat!("{path}:{number}: {error}"))))
}

fn run() -> Result<(), Box<dyn Error>> {
    let [vocabulary, input] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: wordpiece VOCAB INPUT".into());
    };
    let vocabulary = Vocabulary::load(vocabulary)?;
    let (start, mut ids) = (Instant::now(), Vec::new());
    let (mut count, mut chars, mut tokens, mut checksum) = (0, 0, 0, 0);
    for line in lines(input)? {
        let line = line?;
        let text = line.rstrip_chars('\n');
        ids.clear();
        vocabulary.tokenize(text, &mut ids);
        count += 1;
        chars += text.len();
        tokens += ids.len();
        checksum += ids.iter().map(|&id| u64::from(id)).sum::<u64>();
    }
    let seconds = start.elapsed().as_secs_f64();
    pyprintln!("time:      {seconds:.3f}s");
    pyprintln!(
        "lines:     {count}\nchars:     {chars}\ntokens:    {tokens}\nchecksum:  {checksum}"
    );
    pyprintln!("Mchars/s:  {chars as f64 / seconds / 1e6:.2f}");
    pyprintln!("Mtokens/s: {tokens as f64 / seconds / 1e6:.2f}");
    Ok(())
}

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    pyeprintln!("{error}");
    ExitCode::FAILURE
}
