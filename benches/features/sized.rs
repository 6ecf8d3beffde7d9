//! The rows whose inputs are texts and containers of any size.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::hint::black_box;

use fastrand::Rng;
use ustr::{Dict, UStr, UString, Utf8Str, Utf8String, Value, pyformat, repr};

use crate::values::player;
use crate::{LATIN, RUSSIAN, Timed, random, row, word};

pub const SIZES: [usize; 3] = [10, 10_000, 100_000];

const SPACE: UStr = UStr::from_ascii(" ").unwrap();

pub fn rows(size: usize) -> Vec<Timed> {
    let count = if size < 100 { 512 } else { 1 };
    let mut rows = containers(size, count);
    rows.extend(texts(size, count, "ASCII", &format!("{LATIN}    ")));
    rows.extend(texts(size, count, "Russian", &format!("{RUSSIAN}   ")));
    rows
}

#[rustfmt::skip]
fn containers(size: usize, count: usize) -> Vec<Timed> {
    let entries = |rng: &mut Rng| Vec::from_iter((0..size).map(|at| (format!("{}{at}", word(rng, LATIN, 3..=8)), rng.u32(..1000))));
    let (lists, maps) = (random(count, entries), random(count, |rng| BTreeMap::from_iter(entries(rng))));
    let dicts = random(count, |rng| Dict::from_iter(entries(rng)));
    let keyed = random(count, |rng| { let entries = entries(rng); (Dict::from_iter(entries.clone()), entries) });
    let json = random(count, |rng| serde_json::json!(BTreeMap::from_iter(entries(rng))));
    let players = random(count, |rng| Vec::from_iter((0..size).map(|_| player(rng))));
    let templates = random(count, |rng| String::from_iter((0..size).map(|_| word(rng, LATIN, 3..=8) + " {0} ")));
    let ordered = random(count, |rng| indexmap::IndexMap::<_, _>::from_iter(entries(rng)));
    vec![
        row("repr(x)", lists, repr).beside(|x| format!("{x:?}")).of("a list of tuples"),
        row("repr(x)", players, repr).beside(|x| format!("{x:?}")).of("a list of structs"),
        row("repr(x)", maps, repr).beside(|x| format!("{x:?}")).of("`BTreeMap`"),
        row("repr(x)", ordered, repr).beside(|x| format!("{x:?}")).of("`IndexMap`"),
        row("repr(x)", dicts, repr).of("`Dict`"),
        row("repr(x)", json, repr).beside(|x| x.to_string()).of("`serde_json`"),
        row("dict(x)", lists, |x| Dict::from_iter(x.iter().map(|(key, value)| (&**key, *value))))
            .beside(|x| indexmap::IndexMap::<_, _>::from_iter(x.iter().cloned())).of("`Dict`"),
        row("sum([k in x[0] for k, _ in x[1]])", keyed, |(dict, entries)| entries.iter().filter(|entry| dict.get(&*entry.0).is_some()).count()).of("`Dict`"),
        row("[(k, v) for k, v in x]", lists, |x| Value::from_serialize(x).unwrap()).beside(|x| serde_json::to_value(x).unwrap()).only_checked().of("`Value` by serde"),
        row("x.format(7)", templates, |x| pyformat!(x, 7).unwrap()).of("a field for each item"),
    ]
}

#[rustfmt::skip]
fn texts(size: usize, count: usize, what: &str, alphabet: &str) -> Vec<Timed> {
    let text = |rng: &mut Rng| word(rng, alphabet, size..=size);
    // A text, one that differs at the end, and two `String`s of the first.
    let all = random(count, |rng| { let text = text(rng); (UString::from(&text), UString::from(&text).slice(..-1) + "~", text.clone(), text) });
    let words = random(count, |rng| Vec::from_iter(text(rng).split(' ').map(String::from)));
    let owned = random(count, |rng| { let words = Vec::from_iter(text(rng).split(' ').map(String::from)); (Vec::from_iter(words.iter().map(UString::from)), words) });
    let hasher = || foldhash::fast::FixedState::with_seed(1);
    vec![
        row("x[0].encode().decode()", all, |x| UString::from(&x.2)).of("`UString::from`"),
        row("x[0].encode().decode()", all, |x| x.0.to_string()).of("`to_string`"),
        row("f'<{x[0]}>'", all, |x| pyformat!("<{x.0}>")).beside(|x| format!("<{}>", x.2)).of("`UString`"),
        row("f'<{x[0]}>'", all, |x| ustr::pystring!("<{x.2}>")).beside(|x| format!("<{}>", x.2)).of("`String`"),
        row("repr(x[0])", all, |x| repr(&x.0)).beside(|x| format!("{:?}", x.2)).of("`UString`"),
        row("ascii(x[0])", all, |x| ustr::ascii(&x.0)).beside(|x| x.2.escape_default().to_string()).of("`UString`"),
        row("f'\"{x[0]}\"'", all, |x| format!("{:?}", x.0)).beside(|x| format!("{:?}", x.2)).only_checked().of("`Debug`"),
        row("x[0] + x[1]", all, |x| &x.0 + &x.1).beside(|x| [&*x.2, &x.2].concat()).of("`UString`"),
        row("x[0] * 3", all, |x| &x.0 * 3).beside(|x| x.2.repeat(3)).of("`UString`"),
        row("x[0] == x[1]", all, |x| x.1 == x.2).only_checked().of("with a `String`"),
        row("x[0] == x[2]", all, |x| x.0 == x.2).beside(|x| x.2 == x.3).only_checked().of("with an equal `String`"),
        row("x[0] < x[1]", all, |x| x.0 < x.1).of("`UString`"),
        row("x[0] < x[1]", all, |x| x.2 < x.1).only_checked().of("with a `String`"),
        row("hash(x[0] + '.') is None", all, move |x| { black_box(hasher().hash_one(&x.0)); false }).beside(move |x| hasher().hash_one(&x.2)).of("foldhash"),
        row("sum(map(ord, x[0]))", all, |x| { let mut sum = 0; for c in &x.0 { sum += u32::from(c) } sum })
            .beside(|x| { let mut sum = 0; for c in x.2.chars() { sum += u32::from(c) } sum }).of("`for`"),
        row("''.join([c for c in x[0]])", all, |x| UString::from_iter(x.2.chars())).beside(|x| String::from_iter(x.2.chars())).of("`collect`"),
        row("s = ''\nfor w in x: s += w\ns", words, |x| { let mut s = UString::new(); for w in x { s += w } s })
            .beside(|x| { let mut s = String::new(); for w in x { s += w } s }).of("`+=` of `&str`"),
        row("s = ''\nfor w in x[0]: s += w\ns", owned, |x| { let mut s = UString::new(); for w in &x.0 { s += w } s })
            .beside(|x| { let mut s = String::new(); for w in &x.1 { s += w } s }).of("`+=` of `UString`"),
        row("s = ''\nfor w in x: s += w\ns", words, |x| { let mut s = Utf8String::new(); for w in x { s += w } s })
            .beside(|x| { let mut s = String::new(); for w in x { s += w } s }).of("`+=` on a `Utf8String`"),
        row("s = ''\nfor c in x[0]: s += c\ns", all, |x| { let mut s = UString::new(); for c in x.2.chars() { s.push(c) } s })
            .beside(|x| { let mut s = String::new(); for c in x.2.chars() { s.push(c) } s }).of("`push`"),
        row("''.join([c for c in x[0]])", all, |x| Utf8String::from_iter(x.2.chars())).beside(|x| String::from_iter(x.2.chars())).of("`collect` to a `Utf8String`"),
        row("' '.join(x)", words, |x| SPACE.join(x)).beside(|x| x.join(" ")).of("of `String`s"),
        row("' '.join(x[0])", owned, |x| SPACE.join(&x.0)).beside(|x| x.1.join(" ")).of("of `UString`s"),
        row("' '.join(x[0])", owned, |x| Utf8Str::new(" ").join(&x.0)).of("of `UString`s to a `String`"),
    ].into_iter().map(|mut row| { row.name += &format!(", {what}"); row }).collect()
}
