//! A hash that does not depend on the storage.
//!
//! Most hashers give `write("ab")` and `write("a"); write("b")` different
//! results, so equal strings must make the very same calls. Every string is
//! therefore hashed in the narrowest units that hold it, in blocks of one size.

use core::borrow::Borrow;
use core::hash::{Hash, Hasher};

use super::{Key, UStr, UString, with_units};
use crate::kernels::Unit;

const BLOCK: usize = 1024;
const SHORT: usize = 32;

impl Hash for UStr<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.len());
        match self.len() <= BLOCK && with_units!(*self, |units| is_plainly_narrowest(units)) {
            true => state.write(self.raw_bytes()),
            false => write_blocks(*self, state),
        }
    }
}

/// Whether a few of the units show that no narrower one holds them all.
#[inline(always)]
fn is_plainly_narrowest<U: Unit>(units: &[U]) -> bool {
    let sample: u32 = match *units {
        [first, .., last] => first.into() | units[units.len() / 2].into() | last.into(),
        _ => 0,
    };
    size_of::<U>() == 1 || sample >> (4 * size_of::<U>()) != 0
}

#[inline(never)]
fn write_blocks(view: UStr<'_>, state: &mut impl Hasher) {
    let own = view.kind().width();
    let width = if own == 1 { 1 } else { view.narrowest_kind().width() };
    let (mut rest, mut short, mut long) = (view, None, None);
    loop {
        let block = rest.part(0..rest.len().min(BLOCK));
        state.write(match block.len() {
            _ if width == own => block.raw_bytes(),
            ..=SHORT => narrowed::<SHORT>(block, width, &mut short),
            _ => narrowed::<BLOCK>(block, width, &mut long),
        });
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
