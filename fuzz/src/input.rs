//! Makes values of the fuzzer's bytes. A few bytes can ask for a long text, so the vector kernels run.

use crate::model::value::Py;
use crate::model::{Text, is_surrogate};

/// Above the sizes at which ustr changes its method: 64 units, 2 kB, 64 blocks and a reader's 8 kB.
pub const MAX_LEN: usize = 10_000;

/// The ends of each width and UTF-8 length, units that share a byte with ASCII, and odd cases and spaces.
const EDGES: [u32; 40] = [
    0x80, 0x85, 0xa0, 0xad, 0xb5, 0xdf, 0xe9, 0xff, 0x100, 0x10a, 0x130, 0x161, 0x1c5, 0x301,
    0x3a3, 0x3c3, 0x430, 0x663, 0x7ff, 0x800, 0x2028, 0x20ac, 0x3000, 0x6161, 0xd7ff, 0xd800,
    0xdbff, 0xdc00, 0xdc80, 0xdcff, 0xdfff, 0xe000, 0xfb03, 0xfeff, 0xffff, 0x1_0000, 0x1_0061,
    0x1_0400, 0x1_f642, 0x10_ffff,
];

/// The bytes that are left. Zeros follow them.
pub struct Input<'a>(pub &'a [u8]);

impl<'a> Input<'a> {
    /// The bytes before the first 0xFF, which a dictionary can work on, and a reader of the others.
    pub fn after_template(data: &'a [u8]) -> (&'a [u8], Self) {
        let mut parts = data.splitn(2, |&byte| byte == 0xff);
        (parts.next().unwrap_or_default(), Input(parts.next().unwrap_or_default()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    pub fn array<const N: usize>(&mut self) -> [u8; N] {
        [(); N].map(|()| self.byte())
    }

    pub fn flag(&mut self) -> bool {
        self.byte() % 2 == 1
    }

    pub fn below(&mut self, end: usize) -> usize {
        let number = if end <= 256 { self.byte().into() } else { u16::from_le_bytes(self.array()) };
        usize::from(number) % end
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// A position in a sequence, from either end, or beyond it.
    pub fn position(&mut self, len: usize) -> isize {
        match self.below(8) {
            0 => 0,
            1 => self.pick(&[isize::MAX, isize::MIN, len as isize, len as isize + 1]),
            2..5 => self.below(len + 3) as isize,
            _ => -(self.below(len + 3) as isize),
        }
    }

    pub fn code_point(&mut self) -> u32 {
        match self.byte() {
            byte @ ..0x80 => byte.into(),
            byte @ 0x80..0xd0 => EDGES[usize::from(byte) % EDGES.len()],
            0xd0..0xe0 => self.byte().into(),
            0xe0..0xf0 => u16::from_le_bytes(self.array()).into(),
            _ => u32::from_le_bytes(self.array()) % 0x11_0000,
        }
    }

    /// A few runs of items, each repeated.
    fn runs<T: Copy>(&mut self, max_len: usize, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut items = Vec::new();
        for _ in 0..self.below(8) {
            let run = Vec::from_iter((0..=self.below(24)).map(|_| item(self)));
            let len = match self.byte() {
                ..160 => run.len(),
                160..250 => self.below(200),
                _ => self.below(MAX_LEN),
            };
            items.extend(run.iter().cycle().take(len.min(max_len - items.len())));
        }
        items
    }

    pub fn bytes(&mut self, max_len: usize) -> Vec<u8> {
        self.runs(max_len, Self::byte)
    }

    /// Text of any kind, and mostly with no surrogate.
    pub fn text(&mut self, max_len: usize) -> Text {
        let mask = self.pick(&[u32::MAX, 0x7f, 0xff, 0xffff]);
        let has_surrogates = self.below(4) == 3;
        self.runs(max_len, |input| match input.code_point() & mask {
            c if is_surrogate(c) && !has_surrogates => c - 0x9000,
            c => c,
        })
    }

    pub fn int(&mut self) -> i128 {
        let magnitude = match self.below(6) {
            0 | 1 => self.byte().into(),
            2 => u32::from_le_bytes(self.array()).into(),
            3 => 10i128.pow(self.below(39) as u32) - self.below(3) as i128 + 1,
            4 => (1 << self.below(127)) - self.below(3) as i128 + 1,
            _ => i128::from_le_bytes(self.array()) >> self.below(128),
        };
        if self.flag() { magnitude.wrapping_neg() } else { magnitude }
    }

    /// Any float. Ties and their neighbours are common, because the quick paths give up there.
    pub fn float(&mut self) -> f64 {
        let value = match self.below(6) {
            0 => self.int() as f64 / 2f64.powi(self.below(64) as i32),
            1 => format!("{}e{}", self.int(), self.byte() as i8 / 4).parse().unwrap(),
            2 => format!("{}5e{}", self.int(), self.below(680) as i32 - 350).parse().unwrap(),
            3 => f64::from_bits((self.below(4096) as u64) << 52),
            _ => f64::from_le_bytes(self.array()),
        };
        f64::from_bits(value.to_bits().wrapping_add_signed(self.pick(&[0, 0, 1, -1])))
    }

    /// A value with containers up to `depth` deep.
    pub fn value(&mut self, depth: usize) -> Py {
        match self.below(if depth == 0 { 8 } else { 11 }) {
            0 | 1 => Py::Int(self.int()),
            2 | 3 => Py::Float(self.float()),
            4 | 5 => Py::Str(self.text(600)),
            6 => Py::Bool(self.flag()),
            7 => Py::None,
            8 => Py::List(self.values(depth - 1)),
            9 => Py::Tuple(self.values(depth - 1)),
            _ => {
                let keys = [Py::from("a"), Py::Int(0), Py::from("é"), Py::from("-1")];
                Py::Dict(keys.into_iter().zip(self.values(depth - 1)).collect())
            }
        }
    }

    pub fn values(&mut self, depth: usize) -> Vec<Py> {
        (0..self.below(5)).map(|_| self.value(depth)).collect()
    }
}
