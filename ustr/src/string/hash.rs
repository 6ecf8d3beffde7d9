//! A hash that does not depend on the storage.
//!
//! Most hashers give `write("ab")` and `write("a"); write("b")` different
//! results, so equal strings must make the very same calls. Every string is
//! therefore hashed in the narrowest units that hold it: as one or two numbers
//! if it is short, and else as its length and then blocks of one size.

use core::borrow::Borrow;
use core::hash::{Hash, Hasher};

use super::{Key, UStr, UString, Units, with_units};
use crate::kernels::{Unit, covering_words, is_plainly_wide};

const BLOCK: usize = 1024;
const SHORT: usize = 32;
/// The most bytes that two numbers hold, with a tag.
const PACKED: usize = 31;

impl Hash for UStr<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.units() {
            Units::One(bytes) if matches!(bytes.len(), 4..16) => write_packed(bytes, 1, state),
            _ => write_any(*self, state),
        }
    }
}

#[inline(never)]
fn write_any(view: UStr<'_>, state: &mut impl Hasher) {
    match view.units() {
        _ if view.len() > BLOCK => write_blocks(view, state),
        Units::One(bytes) => write_first(bytes, view.len(), 1, state),
        Units::Two(units) if is_plainly_wide(units) => {
            write_first(view.raw_bytes(), view.len(), 2, state);
        }
        _ => write_blocks(view, state),
    }
}

/// Writes the first block of a string of `len` units.
#[inline(always)]
fn write_first(bytes: &[u8], len: usize, width: usize, state: &mut impl Hasher) {
    if bytes.len() <= PACKED {
        return write_packed(bytes, width, state);
    }
    // Its tag is zero.
    state.write_u128((len as u128) << 64 | (width as u128) << 8);
    state.write(bytes);
}

/// The first number has a tag of the length and the width, so no string's calls start another's.
/// That takes the place of a byte that is read twice.
#[inline(always)]
fn write_packed(bytes: &[u8], width: usize, state: &mut impl Hasher) {
    let tagged = |number: u128| number & !0xff | (width << 5 | bytes.len()) as u128;
    if let (Some(&first), Some(&last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        state.write_u128(tagged(u128::from_le_bytes(last)));
        return state.write_u128(u128::from_le_bytes(first));
    }
    let [a, b, c, d] = covering_words(bytes).map(|word| u128::from(u32::from_le_bytes(word)));
    state.write_u128(tagged(b << 96 | a << 64 | d << 32 | c));
}

#[inline(never)]
fn write_blocks(view: UStr<'_>, state: &mut impl Hasher) {
    let own = view.kind().width();
    let width = if own == 1 { 1 } else { view.sampled_kind().width() };
    let (mut rest, mut short, mut long) = (view, None, None);
    loop {
        let block = rest.part(0..rest.len().min(BLOCK));
        let bytes = match block.len() {
            _ if width == own => block.raw_bytes(),
            ..=SHORT => narrowed::<SHORT>(block, width, &mut short),
            _ => narrowed::<BLOCK>(block, width, &mut long),
        };
        match rest.len() == view.len() {
            true => write_first(bytes, view.len(), width, state),
            false => state.write(bytes),
        }
        if rest.len() <= BLOCK {
            return;
        }
        rest = rest.part(BLOCK..rest.len());
    }
}

/// The bytes of units of a smaller `width`.
#[inline(never)]
fn narrowed<'a, const N: usize>(
    view: UStr<'_>,
    width: usize,
    room: &'a mut Option<[u16; N]>,
) -> &'a [u8] {
    fn copy<From: Unit, To: Unit>(units: &[From], out: &mut [To]) {
        out.iter_mut().zip(units).for_each(|(to, &from)| *to = To::truncate(from.into()));
    }
    let room = room.get_or_insert([0; N]);
    with_units!(view, |units| match width {
        1 => copy(units, bytemuck::cast_slice_mut::<u16, u8>(room)),
        _ => copy(units, room),
    });
    &bytemuck::cast_slice(room)[..view.len() * width]
}

impl Hash for UString {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_ustr().hash(state);
    }
}

impl Hash for Key<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.view().hash(state);
    }
}

impl<'a> Borrow<Key<'a>> for UString {
    #[inline]
    fn borrow(&self) -> &Key<'a> {
        Key::of(&self.0)
    }
}
