//! `lower`, `upper`, `title` and the other case mappings.

use core::ops::Range;

use super::rewrite::{Edited, push_edited, rewrite, with_chunk};
use super::{Coding, Made};
use crate::Result;
use crate::error::or_raise;
use crate::kernels::case;
use crate::kernels::lanes::Lane;
use crate::string::{CodePoint, Repr, UStr, UString};
use crate::unicode::case::{Mapping, expansion};
use crate::unicode::properties::{CASE_IGNORABLE, CASED};

/// Whether a sigma between two texts ends a word.
fn is_final<C: Coding>(before: UStr<'_>, after: UStr<'_>) -> bool {
    let mut nearest = [0; 2];
    let mut stops = |side: usize, code_point| {
        let properties = C::properties(code_point);
        nearest[side] = if properties & CASE_IGNORABLE == 0 { properties } else { 0 };
        properties & CASE_IGNORABLE == 0
    };
    C::skip_back(before, |code_point| stops(0, code_point));
    C::skip(after, |code_point| stops(1, code_point));
    nearest[0] & CASED != 0 && nearest[1] & CASED == 0
}

/// Appends the full mapping of the code point between two offsets.
fn push_one<C: Coding>(
    out: &mut UString,
    raw: UStr<'_>,
    (code_point, offsets): (u32, Range<usize>),
    mapping: Mapping,
) -> Result<()> {
    let mut push = |code_point: u32| C::push_repeated(out, CodePoint::from_unit(code_point), 1);
    let (before, after) = (raw.part(0..offsets.start), raw.part(offsets.end..raw.len()));
    match C::map_to_one(code_point, mapping) {
        Some(mapped) => push(mapped),
        None if let Some(several) = expansion(code_point, mapping) => {
            several.iter().try_for_each(|&unit| push(unit.into()))
        }
        None => push(if is_final::<C>(before, after) { 'ς' } else { 'σ' }.into()),
    }
}

/// Maps every code point in one way. As a function, that gives each method a copy with its constants.
#[inline]
#[track_caller]
pub(crate) fn map<C: Coding, N: Made>(raw: UStr<'_>, mapping: impl Fn() -> Mapping) -> N {
    let (raw, mapping) = (C::known(raw), mapping());
    // A longer text finds out a chunk at a time whether it is ASCII.
    if !C::has_ascii_case(raw) && raw.len() > C::MAPPED_AT_ONCE {
        return or_raise(N::make(|out| map_any::<C>(out, raw, mapping, mapping)));
    }
    match or_raise(Repr::mapped(raw, mapping, C::MAKES_VEC)) {
        (mapped, is_ascii) if is_ascii || C::has_ascii_case(raw) => N::from_repr(mapped),
        (mapped, _) => or_raise(N::make(|out| {
            out.0 = mapped;
            map_beyond_ascii::<C>(out, raw, mapping)
        })),
    }
}

/// Finishes a copy in which ASCII has been mapped.
#[inline(never)]
fn map_beyond_ascii<C: Coding>(out: &mut UString, raw: UStr<'_>, mapping: Mapping) -> Result<()> {
    if out.0.edit(0, |units| C::map_beyond_ascii(raw, units, mapping)) == raw.len() {
        return Ok(());
    }
    *out = UString::new();
    map_any::<C>(out, raw, mapping, mapping)
}

#[inline(always)]
pub(crate) fn capitalize<C: Coding>(out: &mut UString, raw: UStr<'_>) -> Result<()> {
    let raw = C::known(raw);
    if !(C::has_ascii_case(raw) || raw.len() <= C::MAPPED_AT_ONCE && raw.is_all_ascii())
        || raw.kind().width() > 1
    {
        return map_any::<C>(out, raw, Mapping::Title, Mapping::Lower);
    }
    C::begin(out, Some(raw.len()), raw.kind())?;
    let Some(&first) = raw.raw_bytes().first() else { return Ok(()) };
    C::push_repeated(out, CodePoint::from_unit(case::map_ascii(first, Mapping::Title)), 1)?;
    out.0.push_mapped(raw.part(1..raw.len()), Mapping::Lower).map(drop)
}

fn map_any<C: Coding>(
    out: &mut UString,
    raw: UStr<'_>,
    first: Mapping,
    others: Mapping,
) -> Result<()> {
    let raw = C::known(raw);
    let mapping_at = |at| if at == 0 { first } else { others };
    rewrite::<C>(
        out,
        raw,
        usize::from(first != others),
        |out, chunk, _| C::push_mapped(out, chunk, others),
        |out, code_point, offsets| {
            push_one::<C>(out, raw, (code_point, offsets.clone()), mapping_at(offsets.start))
        },
    )
}

pub(crate) fn title<C: Coding>(out: &mut UString, raw: UStr<'_>) -> Result<()> {
    let raw = C::known(raw);
    let follows_cased = |at: usize| {
        let mut is_cased = false;
        C::skip_back(raw.part(0..at), |last| {
            is_cased = C::properties(last) & CASED != 0;
            true
        });
        is_cased
    };
    rewrite::<C>(
        out,
        raw,
        0,
        |out, chunk, at| {
            push_edited(out, chunk, |chunk| {
                Edited::in_place(with_chunk!(chunk, |units| title_in_place::<C, _>(
                    units,
                    C::has_ascii_case(raw),
                    follows_cased(at)
                )))
            })
        },
        |out, code_point, offsets| {
            push_one::<C>(
                out,
                raw,
                (code_point, offsets.clone()),
                in_word(follows_cased(offsets.start)),
            )
        },
    )
}

fn in_word(follows_cased: bool) -> Mapping {
    if follows_cased { Mapping::Lower } else { Mapping::Title }
}

/// Title-cases for as long as each code point keeps its size, and gives the units that it read.
fn title_in_place<C: Coding, U: Lane>(
    units: &mut [U],
    has_ascii_case: bool,
    mut follows_cased: bool,
) -> usize {
    let mut done = 0;
    while done < units.len() {
        done += case::title_ascii(
            &mut units[done..],
            if has_ascii_case { U::LARGEST } else { 0x7f },
            &mut follows_cased,
        );
        // The vectors stopped short of something that is not ASCII.
        for _ in 0..16 {
            let Some((code_point, end)) = C::read(units, done) else { return done };
            // Only what is cased has mappings.
            let is_cased = C::properties(code_point) & CASED != 0;
            if is_cased {
                let mapped = C::map_to_one(code_point, in_word(follows_cased));
                if mapped.and_then(|mapped| C::write(&mut units[done..end], mapped))
                    != Some(end - done)
                {
                    return done;
                }
            }
            (done, follows_cased) = (end, is_cased);
        }
    }
    done
}
