//! The texts, and the positions that are read from them.

use fastrand::Rng;

pub struct Corpus {
    pub name: String,
    pub text: String,
}

/// Text in which about one word in `gap` is made of `letters`, and the rest are ASCII.
fn generated(name: &str, letters: std::ops::RangeInclusive<char>, gap: usize) -> Corpus {
    let rng = &mut Rng::with_seed(393);
    let mut text = String::new();
    while text.len() < 400_000 {
        let letters = if rng.usize(..gap) == 0 { letters.clone() } else { 'a'..='z' };
        text.extend((0..rng.usize(1..9)).map(|_| rng.char(letters.clone())).chain([' ']));
    }
    Corpus { name: name.into(), text }
}

/// The text files in `$CORPORA`, or else generated text; and the last of them cut down to ASCII.
pub fn all() -> Vec<Corpus> {
    let folder = std::env::var_os("CORPORA");
    let entries = folder.iter().flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();
    let mut corpora = Vec::from_iter(paths.iter().map(|path| Corpus {
        name: path.file_stem().unwrap().to_string_lossy().into(),
        text: std::fs::read_to_string(path).unwrap(),
    }));
    if corpora.is_empty() {
        corpora.extend([
            generated("emoji", '😀'..='🙏', 1),
            generated("chinese", '一'..='龥', 1),
            generated("russian", 'а'..='я', 2),
            generated("french", 'à'..='ö', 40),
        ]);
    }
    let ascii = corpora[corpora.len() - 1].text.chars().filter(char::is_ascii).collect();
    corpora.push(Corpus { name: "ASCII".into(), text: ascii });
    corpora
}

pub fn random_positions(len: usize, count: usize) -> Vec<u32> {
    let rng = &mut Rng::with_seed(393);
    (0..count).map(|_| rng.u32(..len as u32)).collect()
}
