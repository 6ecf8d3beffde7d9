//! The rows of the methods' optional arguments, and of each type as another's argument.

use ustr::{Bytes, UStr, UString, Utf8Str, Utf8String};

use crate::{LATIN, RUSSIAN, Timed, random, row, word};

pub fn rows() -> Vec<Timed> {
    [("ASCII", LATIN), ("Russian", RUSSIAN)].into_iter().flat_map(lines).collect()
}

#[allow(clippy::reversed_empty_ranges, reason = "a negative end counts from the back")]
#[rustfmt::skip]
fn lines((what, alphabet): (&str, &str)) -> Vec<Timed> {
    // A line of five words and the third of them, as `UString`s and as `String`s.
    let all = random(1024, |rng| {
        let words = Vec::from_iter((0..5).map(|_| word(rng, alphabet, 2..=9)));
        (UString::from(words.join(" ")), UString::from(&words[2]), words.join(" "), words[2].clone())
    });
    let long = random(256, |rng| UString::from(word(rng, alphabet, 200..=200)));
    let utf8 = Utf8Str::new;
    vec![
        row("x[0].find(x[1], 2, -2)", all, |x| x.0.find_in(&x.1, 2..-2).unwrap()).of("`UString`"),
        row("x[2].find(x[3], 2, -2)", all, move |x| utf8(&x.2).find_in(&x.3, 2..-2).unwrap()).of("`Utf8Str`"),
        row("x[2].count(x[3], 2)", all, move |x| utf8(&x.2).count_in(&x.3, 2..)).of("`Utf8Str`"),
        row("x[1] in x[2]", all, move |x| utf8(&x.2).contains(&x.1)).of("a `UString` in a `Utf8Str`"),
        row("x[0].startswith((x[1], '#', '//'))", all, |x| x.0.startswith_any([&*x.3, "#", "//"])).beside(|x| [&*x.3, "#", "//"].iter().any(|it| x.2.starts_with(it))).of("`UString`"),
        row("x[2].startswith(x[3], 3)", all, move |x| utf8(&x.2).startswith_in(&x.3, 3..)).of("`Utf8Str`"),
        row("x[0].endswith('.')", all, |x| x.0.endswith('.')).beside(|x| x.2.ends_with('.')).of("`UString`"),
        row("x[0].split(' ', 2)", all, |x| Vec::from_iter(x.0.split_n(' ', 2))).beside(|x| Vec::from_iter(x.2.splitn(3, ' '))).of("`UString`"),
        row("x[0].rsplit(' ', 1)", all, |x| Vec::from_iter(x.0.rsplit_n(' ', 1))).beside(|x| Vec::from_iter(x.2.rsplitn(2, ' '))).of("`UString`"),
        row("x[0].split(x[3])", all, |x| Vec::from_iter(x.0.split(&x.3))).beside(|x| Vec::from_iter(x.2.split(&x.3))).of("`UString`"),
        row("x[0].partition(' ')", all, |x| x.0.partition(' ')).beside(|x| x.2.split_once(' ')).of("`UString`"),
        row("x[0].replace(' ', x[3], 2)", all, |x| x.0.replace_n(' ', &x.3, 2)).beside(|x| x.2.replacen(' ', &x.3, 2)).of("`UString`"),
        row("x[2].replace(x[1], '')", all, move |x| utf8(&x.2).replace(&x.1, "")).of("a `UString` in a `Utf8Str`"),
        row("x[0].strip(x[3])", all, |x| x.0.strip_chars(&x.3)).beside(|x| x.2.trim_matches(|c| x.3.contains(c))).of("`UString`"),
        row("x[2].strip(x[3])", all, move |x| utf8(&x.2).strip_chars(&x.3)).beside(|x| x.2.trim_matches(|c| x.3.contains(c))).of("`Utf8Str`"),
        row("x[0].center(60, '·')", all, |x| x.0.center_with(60, '·')).beside(|x| format!("{:·^60}", x.2)).of("`UString`"),
        row("x[2].center(60, '·')", all, move |x| utf8(&x.2).center_with(60, '·')).beside(|x| format!("{:·^60}", x.2)).of("`Utf8Str`"),
        row("x[2][3:-3]", all, move |x| utf8(&x.2).slice(3..-3)).of("`Utf8Str`"),
        row("x[0][3:-3]", all, |x| UString::from(x.0.slice(3..-3))).of("to a `UString`"),
        row("x[2] + x[1]", all, |x| &*x.2 + &x.1).of("a `&str` and a `UString`"),
        row("x[0] + x[3]", all, |x| &x.0 + &x.3).of("a `UString` and a `&str`"),
        row("x[0] + '!'", all, |x| &x.0 + '!').of("a `UString` and a `char`"),
        row("x[2] + x[1]", all, |x| Utf8String::from(&*x.2) + &x.1).of("a `Utf8String` and a `UString`"),
        row("x[2] * 3", all, move |x| utf8(&x.2).repeat(3)).beside(|x| x.2.repeat(3)).of("`Utf8Str`"),
        row("x[0] * 9", all, |x| &x.0 * 9).beside(|x| x.2.repeat(9)).of("`UString`"),
        row("''.join(reversed(x[0]))", all, |x| UString::from_iter(x.0.iter().rev())).beside(|x| String::from_iter(x.2.chars().rev())).of("`collect`"),
        row("sorted(x[0].split())", all, |x| { let mut words = Vec::from_iter(x.0.split_whitespace()); words.sort(); words })
            .beside(|x| { let mut words = Vec::from_iter(x.2.split_whitespace()); words.sort(); words }).of("`UStr`"),
        row("x[0].translate(str.maketrans(x[1], x[1][::-1]))", all, |x| x.0.translate(&UStr::maketrans(&x.1, x.1.slice_step(.., -1)))).of("a table used once"),
        row("f'{x[0]!r}'", all, |x| ustr::pyformat!("{x.0!r}")).of("`UString`"),
        row("f'{x[0]}: {x[1]}'", all, |x| ustr::pyformat!("{x.0}: {x.1}")).of("`UString`s"),
        row("f'<{x}>'", long, |x| ustr::pyformat!("<{x}>")).of("a `UString` of 200 characters"),
        row("f'{x[0]:.12}'", all, |x| ustr::pyformat!("{x.0:.12}")).of("`UString`"),
        row("x[2].encode().split(b' ', 2)", all, |x| Vec::from_iter(Bytes::new(&x.2).split_n(b" ", 2))).of("`Bytes`"),
    ].into_iter().map(|mut row| { row.name += &format!(", {what}"); row }).collect()
}
