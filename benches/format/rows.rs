//! The templates, each in Python's spelling and in the nearest one that each peer has.
//!
//! Where a peer lacks a feature, such as grouping or `g`, it gets a template that does less.

use std::fmt::Write;
use std::hint::black_box;

use ustr::{Template, pyformat, pystring, pywrite};

use crate::inputs::Input;
use crate::interpreters::{self, Argument};
use crate::{Entry, Row, entry, reusing_a_string};

macro_rules! rows {
    ($($name:literal ($($field:ident),*) $python:literal, rust $rust:literal, cpp $cpp:literal $(of $cpp_args:literal)?;)*) => {
        pub fn all(inputs: &[Input]) -> Vec<Row<'_>> {
            vec![$(Row {
                name: if $name.is_empty() { format!("`{}`", $python) } else { $name.replace("_", &format!("`{}`", $python)) },
                cpp: ($cpp, [$($cpp_args,)? concat!($(", ", stringify!($field), "[i]"),*)][0]),
                entries: {
                    // The row's own fields, side by side, so that they stay in the cache.
                    let inputs = &*Vec::from_iter(inputs.iter().map(|r| ($(r.$field.clone(),)*))).leak();
                    let keyed: &str = interpreters::with_numbers($python).leak();
                    let parsed = Template::new($python).unwrap();
                    let entries: [Entry; _] = [
                        entry(inputs, |($($field,)*)| pyformat!($python, $(*$field),*)),
                        entry(inputs, |($($field,)*)| pystring!($python, $(*$field),*)),
                        reusing_a_string(inputs, |out, ($($field,)*)| pywrite!(out, $python, $(*$field),*)),
                        entry(inputs, |($($field,)*)| pyformat!(black_box($python), $(*$field),*)),
                        entry(inputs, move |($($field,)*)| pyformat!(black_box(&parsed), $(*$field),*)),
                        entry(inputs, |($($field,)*)| format!($rust, $(*$field),*)),
                        reusing_a_string(inputs, |out, ($($field,)*)| write!(out, $rust, $(*$field),*)),
                        entry(inputs, move |($($field,)*)| interpreters::strfmt(black_box(keyed), &[$(Argument::from($field)),*])),
                        entry(inputs, |($($field,)*)| formatx::formatx!(black_box($rust), $($field),*).ok()),
                        entry(inputs, |($($field,)*)| interpreters::rustpython(black_box($python), &[$(Argument::from($field)),*])),
                    ];
                    entries.into()
                },
            }),*]
        }
    };
}

rows! {
    "" (name, score) "{} scored {:.1f}%", rust "{} scored {:.1}%", cpp "{} scored {:.1f}%";
    "_ of an integer" (number) "{}", rust "{}", cpp "{}";
    "_ of a float" (score) "{}", rust "{:?}", cpp "{}";
    "" (score) "{:.2f}", rust "{:.2}", cpp "{:.2f}";
    "" (score) "{:.3e}", rust "{:.3e}", cpp "{:.3e}";
    "" (id) "{:#010x}", rust "{:#010x}", cpp "{:#010x}";
    "" (name, number, score) "{:<12}|{:>14}|{:>10.2f}", rust "{:<12}|{:>14}|{:>10.2}", cpp "{:<12}|{:>14}|{:>10.2f}";
    "" (folder, name, level) "{}/{}: {}", rust "{}/{}: {}", cpp "{}/{}: {}";
    "" (hour, minute, second) "{:02}:{:02}:{:02}", rust "{:02}:{:02}:{:02}", cpp "{:02}:{:02}:{:02}";
    "" (number) "{:,}", rust "{}", cpp "{}" of ", fmt::group_digits(number[i])";
    "" (score) "{:>14,.2f}", rust "{:>14.2}", cpp "{:>14.2f}";
    "" (measure) "{:g}", rust "{:.5e}", cpp "{:g}";
    "" (score, width, places) "{:>{}.{}f}", rust "{0:>1$.2$}", cpp "{:>{}.{}f}";
    "" (name) "name={!r}", rust "name={:?}", cpp "name={:?}";
    "_ of 1e20 to 1e300" (huge) "{}", rust "{:?}", cpp "{}";
    "_ of 1e20 to 1e300" (huge) "{:.1f}", rust "{:.1}", cpp "{:.1f}";
    "_ of 1e-300 to 1e-20" (tiny) "{:.6e}", rust "{:.6e}", cpp "{:.6e}";
    "A log line of 130 characters" (hour, minute, level, folder, name, id, score, sentence)
        "2026-03-14 {:02}:{:02} {:<8} {}.{} request {:08x} finished in {:.3f} ms: {}",
        rust "2026-03-14 {:02}:{:02} {:<8} {}.{} request {:08x} finished in {:.3} ms: {}",
        cpp "2026-03-14 {:02}:{:02} {:<8} {}.{} request {:08x} finished in {:.3f} ms: {}";
    "A letter of 550 characters" (name, paragraph, number)
        "Dear {}, thank you for your message. {} Your reference is {}.",
        rust "Dear {}, thank you for your message. {} Your reference is {}.",
        cpp "Dear {}, thank you for your message. {} Your reference is {}.";
    "" (french, score) "{} a payé {:.2f} à la caisse", rust "{} a payé {:.2} à la caisse", cpp "{} a payé {:.2f} à la caisse";
    "" (russian, number) "Счёт: {:<12} {:>14} ₽", rust "Счёт: {:<12} {:>14} ₽", cpp "Счёт: {:<12} {:>14} ₽";
    "" (japanese, score) "🏆 {}さんの得点は {:.1f} 点です", rust "🏆 {}さんの得点は {:.1} 点です", cpp "🏆 {}さんの得点は {:.1f} 点です";
}
