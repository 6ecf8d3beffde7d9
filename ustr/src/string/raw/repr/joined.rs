//! Strings that are a few others, end to end.

use core::mem::MaybeUninit;
use core::ptr::NonNull;
use core::slice;

use super::heap::allocate;
use super::{INLINE_BYTES, Repr, UStr};
use crate::Result;
use crate::kernels::cover_any;
use crate::string::StorageKind;

impl Repr {
    /// A copy that is on the heap if `on_heap`. Up to 64 bytes, it has no branch on the length.
    ///
    /// # Safety
    ///
    /// 32 bytes from the view's start must be readable, and the second 16 initialised.
    #[inline(always)]
    pub(in crate::string::raw) unsafe fn from_stage(view: UStr<'_>, on_heap: bool) -> Result<Self> {
        let (from, len, kind) = (view.start(), view.len(), view.kind());
        let size = len << kind.shift();
        // SAFETY: both sides have the units and at least 16 bytes, and the copies cover the units.
        unsafe {
            if size <= INLINE_BYTES && !on_heap {
                let second = from.add(16).cast().as_ref();
                return Ok(Repr::from_short(from.cast().read(), second, len, kind));
            }
            let (start, capacity) = allocate(len.max(16 >> kind.shift()), kind, 0)?;
            if size <= 64 {
                for at in [0, 16, 32, 48] {
                    let at = size.saturating_sub(16).min(at);
                    start.add(at).copy_from_nonoverlapping(from.add(at), 16);
                }
            } else {
                start.copy_from_nonoverlapping(from, size);
            }
            Ok(Repr::heap(start, len, capacity, kind))
        }
    }

    /// The pieces end to end. Panics unless they are copied to `kind` as they are, and make `len` units.
    #[inline(always)]
    pub(crate) fn joined<'a>(
        pieces: impl IntoIterator<Item = UStr<'a>>,
        len: usize,
        kind: StorageKind,
    ) -> Result<Self> {
        let mut short = [[0; 16]; 2];
        let is_short = len <= INLINE_BYTES >> kind.shift();
        let (start, capacity) = match is_short {
            true => (NonNull::from_mut(&mut short).cast(), len),
            false => allocate(len, kind, 0)?,
        };
        // SAFETY: either place has room for `len` units.
        let mut room: &mut [MaybeUninit<u8>] =
            unsafe { slice::from_raw_parts_mut(start.as_ptr().cast(), len << kind.shift()) };
        for piece in pieces {
            assert!(piece.kind().is_copied_to(kind));
            let bytes = piece.raw_bytes();
            let out = room.split_off_mut(..bytes.len()).expect("the pieces fit");
            cover_any(bytes, |at, part| _ = out[at..][..part.len()].write_copy_of_slice(part));
        }
        assert!(room.is_empty());
        Ok(match is_short {
            // SAFETY: the halves start with `len` units of the kind, which fit inline.
            true => unsafe {
                Repr::from_short(short[0].map(MaybeUninit::new), &short[1], len, kind)
            },
            false => Repr::heap(start, len, capacity, kind),
        })
    }
}
