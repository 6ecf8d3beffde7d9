//! The fast paths against the exact path, and that against `core::fmt`.

use std::format;
use std::string::String;

use ustr_syntax::spec::parse;
use ustr_syntax::step::{self, NO_LEAD, Step};

use crate::format::Formatter;

/// Other architectures are tested under an emulator, which is too slow for all the rounds.
const THINNING: usize = if cfg!(target_arch = "x86_64") { 1 } else { 20 };

/// Values of every size, with ties and near-ties among them.
fn a_value(rng: &mut fastrand::Rng) -> f64 {
    let decimal = |text: String| text.parse::<f64>().unwrap();
    let value = match rng.u8(..6) {
        0 => f64::from_bits(rng.u64(..f64::INFINITY.to_bits())),
        1 => f64::from(rng.u32(..) >> rng.u32(..32)) / f64::from(1 << rng.u32(..20)),
        2 => decimal(format!("{}5e{}", rng.u64(..) >> rng.u32(10..64), rng.i32(-30..10))),
        3 => decimal(format!("{}e{}", "9".repeat(rng.usize(1..19)), rng.i32(-30..10))),
        4 => decimal(format!("1e{}", rng.i32(-323..=308))),
        _ => rng.f64() * 10f64.powi(rng.i32(-22..22)),
    };
    let value = [value, value, value.next_up(), value.next_down()][rng.usize(..4)];
    if rng.bool() { value } else { -value }
}

fn written(spec: &str, write: impl FnOnce(&mut Formatter, &Step)) -> String {
    let mut f = Formatter::new();
    write(&mut f, &step::join(&NO_LEAD, parse(spec).unwrap()));
    f.take_string().unwrap()
}

#[test]
fn rounded_digits_agree_with_exact_ones() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for _ in 0..200_000 / THINNING {
        let layout = rng.choice(["", "", "z", "#", "12", "+012", "<9", ",", "^30_"]).unwrap();
        let code = rng.choice(["f", "e", "g", "G", "%", ""]).unwrap();
        let (spec, value) = (format!("{layout}.{}{code}", rng.u8(..20)), a_value(rng));
        let fast = written(&spec, |f, step| super::double(f, step, value));
        assert_eq!(
            fast,
            written(&spec, |f, step| super::slowly(f, step, value)),
            "{value:e} as {spec}"
        );
    }
}

#[test]
fn exact_digits_agree_with_core() {
    let rng = &mut fastrand::Rng::with_seed(2);
    for _ in 0..10_000 / THINNING {
        let (value, places) = (a_value(rng), rng.usize(..1100) >> rng.u32(..8));
        let exact =
            |code| written(&format!(".{places}{code}"), |f, step| super::slowly(f, step, value));
        assert_eq!(exact('f'), format!("{value:.places$}"));
        let core = format!("{value:.places$e}");
        let (digits, exponent) = core.split_once('e').unwrap();
        assert_eq!(exact('e'), format!("{digits}e{:+03}", exponent.parse::<i32>().unwrap()));
    }
}

/// This also notices if `zmij` changes its notation.
#[test]
fn shortest_text_is_used_only_where_it_is_pythons() {
    fn check<F: super::shortest::Float + core::fmt::Debug>(value: F) {
        let direct = written("", |f, _| super::shortest::plain(f, &NO_LEAD, value));
        assert_eq!(
            direct,
            written("", |f, step| super::shortest::slowly(f, step, value)),
            "{value:?}"
        );
    }
    let rng = &mut fastrand::Rng::with_seed(3);
    for _ in 0..50_000 / THINNING {
        let value = a_value(rng);
        check(value);
        [value as f32, (value as f32).next_down()].into_iter().for_each(check);
    }
}
