//! Sequences of operations on `UString`, `Utf8String` and `ByteArray`, against a `Vec`.

#![no_main]

mod array;
mod flexible;
mod utf8;

use ustr_fuzz::input::{Input, MAX_LEN};
use ustr_fuzz::model::Text;
use ustr_fuzz::model::sequence::{center, expandtabs, map_case, replace, stepped};

const MAX_STEPS: usize = 24;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let input = &mut Input(data);
    input.pick(&[flexible::run, utf8::run, array::run])(input);
});

/// Whether another step follows.
fn goes_on(step: usize, len: usize, input: &Input) -> bool {
    step < MAX_STEPS && len <= 2 * MAX_LEN && !input.is_empty()
}

fn bounds(len: usize, input: &mut Input) -> (isize, isize) {
    (input.position(len), input.position(len))
}

fn step(input: &mut Input) -> isize {
    match input.byte() as i8 {
        0 => isize::MAX,
        i8::MIN => isize::MIN,
        step @ -40..40 => step.into(),
        step => (step.signum() * (step.abs() % 4 + 1)).into(),
    }
}

/// A method that makes new text, which both string types have.
enum Rewrite {
    Upper,
    Lower,
    Center(usize, char),
    Tabs(usize),
    Step((isize, isize), isize),
    Replace(Text, Text),
    Join(Vec<Text>),
    Translate(Vec<(u32, Text)>),
}

impl Rewrite {
    /// What it adds has no surrogates.
    fn new(text: &[u32], input: &mut Input) -> Self {
        let short = |input: &mut Input, len| {
            ustr_fuzz::model::text(&ustr_fuzz::model::lossy(&input.text(len)))
        };
        let member = |input: &mut Input| text.get(input.below(text.len() + 1)).copied();
        match input.below(8) {
            0 => Rewrite::Upper,
            1 => Rewrite::Lower,
            2 => Rewrite::Center(
                text.len() + input.below(80),
                char::from_u32(input.code_point()).unwrap_or('*'),
            ),
            3 => Rewrite::Tabs(input.below(9)),
            4 => Rewrite::Step(bounds(text.len(), input), step(input)),
            5 => Rewrite::Replace(Vec::from_iter(member(input)), short(input, 4)),
            6 => {
                let longest = input.pick(&[9, 40, 400]);
                Rewrite::Join((0..input.below(12)).map(|_| short(input, longest)).collect())
            }
            _ => {
                let entry = |_| (member(input).unwrap_or(0x61), short(input, 3));
                let table = std::collections::BTreeMap::from_iter((0..4).map(entry));
                Rewrite::Translate(table.into_iter().collect())
            }
        }
    }

    fn model(&self, text: &[u32]) -> Text {
        match *self {
            Rewrite::Upper => map_case(text, str::to_uppercase),
            Rewrite::Lower => map_case(text, str::to_lowercase),
            Rewrite::Center(width, fill) => center(text, width, fill.into()),
            Rewrite::Tabs(size) => expandtabs(text, size),
            Rewrite::Step(bounds, step) => {
                stepped(bounds, step, text.len()).iter().map(|&at| text[at]).collect()
            }
            Rewrite::Replace(ref old, ref new) => replace(text, old, new, -1),
            Rewrite::Join(ref pieces) => pieces.join(text),
            Rewrite::Translate(ref table) => {
                let entry =
                    |c: &u32| table.iter().find(|entry| entry.0 == *c).map(|entry| &entry.1[..]);
                text.iter()
                    .flat_map(|c| entry(c).unwrap_or(std::slice::from_ref(c)))
                    .copied()
                    .collect()
            }
        }
    }
}

/// Applies a `Rewrite` to either type of string.
macro_rules! rewrite {
    ($s:expr, $rewrite:expr, $input:expr) => {{
        use ustr_fuzz::stored::{Forms, ustring};
        use $crate::Rewrite;
        match $rewrite {
            Rewrite::Upper => $s.upper(),
            Rewrite::Lower => $s.lower(),
            Rewrite::Center(width, fill) => $s.center_with(width, fill),
            Rewrite::Tabs(size) => $s.expandtabs_n(size),
            Rewrite::Step(bounds, step) => $s.slice_step(bounds, step),
            Rewrite::Replace(old, new) => {
                $s.replace(Forms::new(&old).any($input), Forms::new(&new).any($input))
            }
            Rewrite::Join(pieces) => {
                let pieces = Vec::from_iter(pieces.iter().map(|piece| Forms::new(piece)));
                $s.join(Vec::from_iter(pieces.iter().map(|piece| piece.any($input))))
            }
            Rewrite::Translate(table) => $s.translate(
                &table.iter().map(|(from, to)| (ustr::chr(*from), ustring(to))).collect(),
            ),
        }
    }};
}
use rewrite;
