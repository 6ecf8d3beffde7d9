//! Appending to an owned string, and changing it in place.

use core::mem::MaybeUninit;
use core::slice;

use super::{Repr, UStr, with_spare};
use crate::kernels::map::UnitMap;
use crate::kernels::{self, Unit, copy_word};
use crate::string::{CodePoint, StorageKind, with_units};
use crate::{Error, Result};

/// A part of a string's storage, by width.
pub(crate) enum UnitsMut<'a> {
    One(&'a mut [u8]),
    Two(&'a mut [u16]),
    Four(&'a mut [u32]),
}

impl Repr {
    #[inline(always)]
    pub(crate) fn push(&mut self, code_point: CodePoint) -> Result<()> {
        #[inline(never)]
        fn any(repr: &mut Repr, code_point: u32) -> Result<()> {
            repr.reserve(1, StorageKind::holding(code_point))?;
            assert!(repr.push_if_fits(code_point));
            Ok(())
        }
        let code_point = u32::from(code_point);
        match self.by_storage(
            #[inline(always)]
            |repr| repr.push_if_fits(code_point),
        ) {
            true => Ok(()),
            false => any(self, code_point),
        }
    }

    #[inline(always)]
    fn push_if_fits(&mut self, code_point: u32) -> bool {
        let len = self.view().len();
        let fits = code_point <= self.kind().ceiling() && len < self.capacity();
        if fits {
            // SAFETY: the kind holds the code point, and its unit is written before it is counted.
            unsafe {
                with_spare!(self.spare(), |spare| _ = spare[0].write(Unit::truncate(code_point)));
                self.set_len(len + 1);
            }
        }
        fits
    }

    /// Appends a view, widening no further than its content needs.
    #[inline]
    pub(crate) fn push_ustr(&mut self, view: UStr<'_>) -> Result<()> {
        if self.copy_if_fits(view) { Ok(()) } else { self.push_any(view) }
    }

    #[inline(always)]
    fn copy_if_fits(&mut self, view: UStr<'_>) -> bool {
        let (len, bytes) = (self.view().len(), view.raw_bytes());
        let fits = view.kind().is_copied_to(self.kind()) && view.len() <= self.capacity() - len;
        if fits {
            // SAFETY: the units are of the string's kind and fit, and the copies cover just them.
            unsafe {
                let end = self.start_mut().add(len << view.kind().shift());
                let copy = |at: usize, part: &[u8]| {
                    end.add(at).copy_from_nonoverlapping(part.as_ptr(), part.len())
                };
                kernels::cover_any(bytes, copy);
                self.set_len(len + view.len());
            }
        }
        fits
    }

    /// [`push_ustr`](Self::push_ustr) for what is likely to be a word, whose length cannot be predicted.
    #[inline(never)]
    pub(crate) fn push_word(&mut self, view: UStr<'_>) -> Result<()> {
        let is_done = self.by_storage(
            #[inline(always)]
            |repr| {
                let len = repr.view().len();
                let fits = view.kind().is_copied_to(repr.kind())
                    && with_spare!(repr.spare(), |spare| copy_word(
                        bytemuck::cast_slice(view.raw_bytes()),
                        spare
                    )
                    .is_some());
                if fits {
                    // SAFETY: the units are of the string's kind, and were copied after the text.
                    unsafe { repr.set_len(len + view.len()) };
                }
                fits
            },
        );
        if is_done { Ok(()) } else { self.push_ustr(view) }
    }

    #[inline(never)]
    fn push_any(&mut self, view: UStr<'_>) -> Result<()> {
        let fits = view.kind() <= self.kind();
        self.push_view(view, if fits { view.kind() } else { view.sampled_kind() })
    }

    /// Appends a code point `count` times.
    pub(crate) fn push_repeated(&mut self, code_point: CodePoint, count: usize) -> Result<()> {
        let code_point = u32::from(code_point);
        let len = self.reserve(count, StorageKind::holding(code_point))?;
        // SAFETY: the kind holds the code point, and the units are written before they are counted.
        unsafe {
            with_spare!(self.spare(), |spare| spare[..count]
                .fill(MaybeUninit::new(Unit::truncate(code_point))));
            self.set_len(len);
        }
        Ok(())
    }

    /// Appends mapped units to a string of their width. Says whether the view is all ASCII.
    #[inline(always)]
    pub(crate) fn push_mapped(&mut self, view: UStr<'_>, map: impl UnitMap) -> Result<bool> {
        let len = self.reserve(view.len(), view.kind().max(StorageKind::holding(map.widest())))?;
        assert!(view.kind().width() == self.kind().width());
        // SAFETY: there is room for the view's bytes. The kernel fills it with units that the kind holds.
        unsafe {
            let out =
                slice::from_raw_parts_mut(self.spare_bytes().0.cast(), view.raw_bytes().len());
            let is_ascii = with_units!(view, |units| kernels::map::copy(units, out, map));
            self.set_len(len);
            Ok(is_ascii)
        }
    }

    /// Lets `change` rewrite the units from `from` on.
    #[inline(always)]
    pub(crate) fn edit<T>(&mut self, from: usize, change: impl FnOnce(UnitsMut<'_>) -> T) -> T {
        let (kind, tag) = (self.kind(), self.tag());
        let len = self.view().len().checked_sub(from).expect("it is within the string");
        // SAFETY: the units are initialised and ours. ASCII counts as Latin-1, which has the same
        // unit and allows any byte, until the changed part has been checked.
        unsafe {
            self.set_tag(tag | u8::from(kind == StorageKind::Ascii));
            let start = self.start_mut().add(from << kind.shift());
            let result = change(match kind.width() {
                1 => UnitsMut::One(slice::from_raw_parts_mut(start, len)),
                2 => UnitsMut::Two(slice::from_raw_parts_mut(start.cast(), len)),
                _ => UnitsMut::Four(slice::from_raw_parts_mut(start.cast(), len)),
            });
            if kind == StorageKind::Ascii && self.view().raw_bytes()[from..].is_ascii() {
                self.set_tag(tag);
            }
            result
        }
    }

    /// Callers pass a `kind` that holds the view's content.
    pub(super) fn push_view(&mut self, view: UStr<'_>, kind: StorageKind) -> Result<()> {
        let len = self.reserve(view.len(), kind)?;
        if self.copy_if_fits(view) {
            return Ok(());
        }
        // SAFETY: the kind holds the content, and `convert` fills all of the slice it is given.
        unsafe {
            with_spare!(self.spare(), |spare| {
                with_units!(view, |units| kernels::convert(units, &mut spare[..units.len()]));
            });
            self.set_len(len);
        }
        Ok(())
    }

    /// Repeats the units from `from` on until there are `times` copies of them.
    pub(crate) fn repeat(&mut self, from: usize, times: usize) -> Result<()> {
        let once = self.view().part(from..self.view().len()).len();
        let total = once.checked_mul(times).ok_or_else(Error::out_of_memory)?;
        self.reserve(total.saturating_sub(once), self.kind())?;
        let shift = self.kind().shift();
        let start = self.start_mut().wrapping_add(from << shift);
        let mut done = once;
        while done < total {
            let count = done.min(total - done);
            // SAFETY: `total` units fit, and the first `count` are initialised and end by `done`.
            unsafe { start.add(done << shift).copy_from_nonoverlapping(start, count << shift) };
            done += count;
        }
        // SAFETY: the `total` units after `from` are copies of valid ones.
        unsafe { self.set_len(from + total) };
        Ok(())
    }
}
