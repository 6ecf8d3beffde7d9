//! Unicode properties, exactly as CPython has them.
//!
//! Each table is apart from the others, so that a program links only those that it uses.

pub(crate) mod case;
mod case_table;
mod printable;
pub(crate) mod properties;
mod property_table;

/// Python's `str.isprintable` for one code point.
pub(crate) fn is_printable(code_point: u32) -> bool {
    let at = code_point as usize;
    let Some(&row) = printable::PAGES.get(at >> 10) else { return false };
    let word = printable::ROWS[usize::from(row) * 16 + (at >> 6 & 15)];
    printable::WORDS[usize::from(word)] >> (at & 63) & 1 == 1
}
