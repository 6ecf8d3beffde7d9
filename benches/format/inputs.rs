//! Random arguments, in Rust and as C++ reads them.

use fastrand::Rng;

pub const COUNT: usize = 4096;

macro_rules! input {
    (|$rng:ident| $($field:ident: $type:ty as $cpp:literal = $value:expr,)*) => {
        pub struct Input {
            $(pub $field: $type,)*
        }

        impl Input {
            fn random($rng: &mut Rng) -> Self {
                Input { $($field: $value,)* }
            }

            /// One field a line.
            pub fn to_lines(&self) -> String {
                [$(format!("{}\n", self.$field)),*].concat()
            }
        }

        /// `FIELD(type, name)` for each field.
        pub const CPP_FIELDS: &str = concat!($("FIELD(", $cpp, ", ", stringify!($field), ") "),*);
    };
}

input! { |rng|
    name: String as "std::string" = word(rng, LATIN, 3..=12),
    folder: String as "std::string" = word(rng, LATIN, 3..=12),
    level: String as "std::string" = rng.choice(["INFO", "DEBUG", "WARNING", "ERROR"]).unwrap().into(),
    sentence: String as "std::string" = words(rng, LATIN, 8),
    paragraph: String as "std::string" = words(rng, LATIN, 70),
    french: String as "std::string" = word(rng, "abcdeilmnorstuéèàç", 3..=12),
    russian: String as "std::string" = word(rng, "абвгдеиклмнопрст", 3..=12),
    japanese: String as "std::string" = word(rng, "山田中村佐藤さくらひな", 2..=5),
    number: i64 as "long long" = { let digits = rng.u32(1..=14); rng.i64(10i64.pow(digits - 1)..10i64.pow(digits)) },
    id: u32 as "unsigned" = rng.u32(..),
    hour: u32 as "unsigned" = rng.u32(..24),
    minute: u32 as "unsigned" = rng.u32(..60),
    second: u32 as "unsigned" = rng.u32(..60),
    width: usize as "int" = rng.usize(8..16),
    places: usize as "int" = rng.usize(1..5),
    score: f64 as "double" = rng.f64() * 100_000.0,
    measure: f64 as "double" = rng.f64() * 10f64.powi(rng.i32(-8..12)),
    huge: f64 as "double" = (1.0 + rng.f64() * 9.0) * 10f64.powi(rng.i32(20..300)),
    tiny: f64 as "double" = (1.0 + rng.f64() * 9.0) * 10f64.powi(rng.i32(-300..-20)),
}

const LATIN: &str = "abcdefghijklmnopqrstuvwxyz";

fn word(rng: &mut Rng, alphabet: &str, lengths: std::ops::RangeInclusive<usize>) -> String {
    let letters: Vec<char> = alphabet.chars().collect();
    (0..rng.usize(lengths)).map(|_| rng.choice(&letters).unwrap()).collect()
}

fn words(rng: &mut Rng, alphabet: &str, about: usize) -> String {
    let count = rng.usize(about * 3 / 4..=about * 5 / 4);
    (0..count).map(|_| word(rng, alphabet, 2..=10)).collect::<Vec<_>>().join(" ")
}

pub fn generate() -> Vec<Input> {
    let mut rng = Rng::with_seed(393);
    (0..COUNT).map(|_| Input::random(&mut rng)).collect()
}
