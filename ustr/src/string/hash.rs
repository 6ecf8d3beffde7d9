//! A hash that does not depend on the storage.
//!
//! Most hashers give `write("ab")` and `write("a"); write("b")` different
//! results, so equal strings must make the very same calls. Every string is
//! therefore hashed in the narrowest units that hold it, in blocks of one size.

use core::borrow::Borrow;
use core::hash::{Hash, Hasher};

use super::{Key, StorageKind, UStr, UString, Units};
use crate::kernels::Unit;

const BLOCK: usize = 64;

impl Hash for UStr<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.len());
        match self.units() {
            Units::One(units) => hash_blocks(units, state),
            Units::Two(units) => hash_wide(units, self.narrowest_kind(), state),
            Units::Four(units) => hash_wide(units, self.narrowest_kind(), state),
        }
    }
}

#[inline]
fn hash_blocks<U: Unit>(units: &[U], state: &mut impl Hasher) {
    units.chunks(BLOCK).for_each(|block| U::hash_slice(block, state));
}

fn hash_wide<U: Unit>(units: &[U], narrowest: StorageKind, state: &mut impl Hasher) {
    match narrowest.width() {
        width if width == size_of::<U>() => hash_blocks(units, state),
        1 => hash_narrowed::<U, u8>(units, state),
        _ => hash_narrowed::<U, u16>(units, state),
    }
}

fn hash_narrowed<U: Unit, Narrow: Unit>(units: &[U], state: &mut impl Hasher) {
    let mut narrow = [Narrow::default(); BLOCK];
    for block in units.chunks(BLOCK) {
        narrow.iter_mut().zip(block).for_each(|(to, &from)| *to = Narrow::truncate(from.into()));
        Narrow::hash_slice(&narrow[..block.len()], state);
    }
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
