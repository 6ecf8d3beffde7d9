//! The properties behind Python's predicates.

use super::property_table::{LEAVES, PAGES, RECORDS, ROWS};

// The order is that of `PROPERTIES` in scripts/unicode_tables.py.
pub(crate) const ALPHA: u16 = 1;
pub(crate) const DECIMAL: u16 = 1 << 1;
pub(crate) const DIGIT: u16 = 1 << 2;
pub(crate) const NUMERIC: u16 = 1 << 3;
pub(crate) const LOWER: u16 = 1 << 4;
pub(crate) const UPPER: u16 = 1 << 5;
pub(crate) const TITLE: u16 = 1 << 6;
pub(crate) const CASED: u16 = 1 << 7;
pub(crate) const CASE_IGNORABLE: u16 = 1 << 8;
pub(crate) const STARTS_IDENTIFIER: u16 = 1 << 9;
pub(crate) const CONTINUES_IDENTIFIER: u16 = 1 << 10;
pub(crate) const SPACE: u16 = 1 << 11;
pub(crate) const PRINTABLE: u16 = 1 << 12;

#[inline]
const fn look_up(code_point: usize) -> u16 {
    if code_point >> 10 >= PAGES.len() {
        return 0;
    }
    let leaf = ROWS[PAGES[code_point >> 10] as usize * 64 + (code_point >> 4 & 63)];
    RECORDS[LEAVES[leaf as usize * 16 + (code_point & 15)] as usize]
}

/// The alphabets that take two bytes of UTF-8, in one step.
static NEAR: [u16; 0x800] = {
    let (mut table, mut code_point) = ([0; _], 0);
    while code_point < table.len() {
        table[code_point] = look_up(code_point);
        code_point += 1;
    }
    table
};

#[inline(always)]
pub(crate) fn of(code_point: u32) -> u16 {
    NEAR.get(code_point as usize).copied().unwrap_or_else(|| look_up(code_point as usize))
}
