//! Strings that are another's units, each through one function.

use core::mem::MaybeUninit;
use core::slice;

use super::heap::allocate;
use super::{INLINE_BYTES, Repr, UStr};
use crate::Result;
use crate::kernels::map::{self, UnitMap};
use crate::string::{StorageKind, with_units};

impl Repr {
    /// A mapped copy, and whether the view is all ASCII. The map's results fit the view's unit.
    ///
    /// The fields are made last, so that moving the string does not wait for them.
    #[inline(always)]
    pub(crate) fn mapped(view: UStr<'_>, map: impl UnitMap, on_heap: bool) -> Result<(Self, bool)> {
        let (len, size) = (view.len(), view.raw_bytes().len());
        let kind = view.kind().max(StorageKind::holding(map.widest()));
        assert!(kind.width() == view.kind().width());
        if size == 0 {
            return Ok((Repr::empty(kind), true));
        }
        if size <= INLINE_BYTES && !on_heap {
            let (halves, is_ascii) = with_units!(view, |units| map::short(units, map));
            // SAFETY: the halves start with the mapped units, which the kind holds.
            let short =
                unsafe { Repr::from_short(halves[0].map(MaybeUninit::new), &halves[1], len, kind) };
            return Ok((short, is_ascii));
        }
        let (start, capacity) = allocate(len, kind, 0)?;
        // SAFETY: the new block has `size` bytes.
        let out = unsafe { slice::from_raw_parts_mut(start.as_ptr().cast(), size) };
        let is_ascii = with_units!(view, |units| map::copy(units, out, map));
        Ok((Repr::heap(start, len, capacity, kind), is_ascii))
    }
}
