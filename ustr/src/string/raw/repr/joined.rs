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
