//! The full case mappings of single code points.

use super::case_table::{BLOCKS, EXPANSIONS, LEAVES, SHIFTS};

/// The order is that of `MAPPINGS` in scripts/unicode_tables.py.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mapping {
    Lower,
    Upper,
    Title,
    Fold,
    Swap,
}

const MAPPINGS: usize = 5;

/// The result, unless it is several code points or depends on what stands around it.
#[inline(always)]
pub(crate) fn map_to_one(code_point: u32, mapping: Mapping) -> Option<u32> {
    let Some(&leaf) = BLOCKS.get(code_point as usize >> 6) else { return Some(code_point) };
    let record = LEAVES[usize::from(leaf) * 64 + (code_point as usize & 63)];
    // The others have a shift that takes them below zero.
    code_point.checked_add_signed(SHIFTS[usize::from(record) * MAPPINGS + mapping as usize])
}

/// The result where it is several code points.
pub(crate) fn expansion(code_point: u32, mapping: Mapping) -> Option<&'static [u16]> {
    let (rows, key) =
        (EXPANSIONS.as_chunks::<5>().0, [code_point.try_into().ok()?, mapping as u16]);
    let row = &rows[rows.binary_search_by_key(&key, |row| [row[0], row[1]]).ok()?];
    Some(&row[2..if row[4] == 0 { 4 } else { 5 }])
}
