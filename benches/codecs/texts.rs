//! The texts: a folder of corpora, or generated ones.

use std::fs;

use fastrand::Rng;

/// For each kind, the letters that make text of that kind.
pub const KINDS: [(&str, &str); 4] =
    [("ASCII", "xyz"), ("Latin-1", "éàüñ"), ("UCS-2", "жя’語"), ("UCS-4", "🙂𝒳")];

/// Lines of words, in which one letter in `one_in` is from `letters`. The second always is.
pub fn generated(letters: &str, one_in: u32, len: usize) -> String {
    let (mut rng, letters) = (Rng::with_seed(393), Vec::from_iter(letters.chars()));
    let letter = |at| match rng.u32(..420) {
        _ if at == 1 => letters[0],
        ..6 => '\n',
        6..70 => ' ',
        _ if rng.u32(..one_in) == 0 => letters[rng.usize(..letters.len())],
        _ => rng.lowercase(),
    };
    (0..len).map(letter).collect()
}

/// Named inputs of `len` bytes, with valid sequences or parts of them between the faults.
pub fn damaged(len: usize) -> [(&'static str, Vec<u8>); 3] {
    let mut rng = Rng::with_seed(393);
    let random = (0..len).map(|_| rng.u8(..)).collect();
    let text = generated(KINDS[2].1, 1, len);
    // The first byte is always lost, so that even a short input has a fault.
    let mut lose = |one_in| {
        text.trim_start_matches(|c: char| c.is_ascii())
            .bytes()
            .skip(1)
            .filter(|_| rng.u32(..one_in) != 0)
            .take(len)
            .collect()
    };
    [
        ("random bytes", random),
        ("bytes, 1 in 10 lost", lose(10)),
        ("bytes, 1 in 100 lost", lose(100)),
    ]
}

/// Named texts. The longest also comes without its characters beyond ASCII.
pub fn corpora() -> Vec<(String, String)> {
    let Some(folder) = std::env::var_os("CORPORA") else {
        let text =
            |(kind, letters)| (format!("generated {kind}"), generated(letters, 100, 1 << 20));
        return KINDS.map(text).into();
    };
    let mut texts: Vec<(String, String)> = fs::read_dir(folder)
        .expect("CORPORA is not a folder")
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "txt"))
        .map(|path| {
            (path.file_stem().unwrap().display().to_string(), fs::read_to_string(path).unwrap())
        })
        .collect();
    texts.sort();
    let (name, text) =
        texts.iter().max_by_key(|(_, text)| text.len()).expect("CORPORA has no .txt file");
    texts.push((format!("{name} as ASCII"), text.chars().filter(char::is_ascii).collect()));
    texts
}
