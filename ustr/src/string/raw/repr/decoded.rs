//! Owned strings as the targets of the decoders.

use core::mem::MaybeUninit;
use core::ptr::NonNull;

use super::heap::allocate;
use super::{INLINE_BYTES, Repr, UStr, spare};
use crate::kernels::decode::{self, Spare, word};
use crate::kernels::lanes::widened;
use crate::kernels::{ascii_word, copy_word};
use crate::string::StorageKind;
use crate::{Error, Result};

impl Repr {
    /// Decodes UTF-8 that may hold surrogates, and is unlikely to be ASCII.
    ///
    /// It panics if it cannot allocate. With no `Result` around it, the string is built in place.
    #[inline(never)]
    pub(crate) fn from_utf8(bytes: &[u8]) -> Self {
        decode::decode(bytes, Fresh::RAISING)
    }

    /// As [`Repr::from_utf8`], for bytes that end with the decoder's padding.
    #[inline(always)]
    pub(crate) fn from_padded_utf8(padded: &[u8]) -> Self {
        Fresh::RAISING.decode_padded(padded)
    }

    /// The same for a text that is not empty, and may be too long to hold.
    pub(crate) fn try_from_padded_utf8(padded: &[u8]) -> Result<Self> {
        let text = Fresh { raises: false }.decode_padded(padded);
        if text.view().is_empty() { Err(Error::out_of_memory()) } else { Ok(text) }
    }

    /// As [`Repr::from_utf8`], for bytes that are not trusted. Surrogates are invalid here.
    #[inline(always)]
    pub(crate) fn from_utf8_if_valid<R>(bytes: &[u8], then: impl FnOnce(Option<Self>) -> R) -> R {
        decode::decode_if_valid(bytes, Fresh::RAISING, then)
    }

    /// Appends UTF-8 that may hold surrogates.
    #[inline(never)]
    pub(crate) fn push_utf8(&mut self, bytes: &[u8]) -> Result<()> {
        // A word is tested while it is copied, with no branch on its length.
        let is_done = self.by_storage(
            #[inline(always)]
            |repr| {
                let len = repr.view().len();
                let is_ascii = match repr.spare() {
                    Spare::One(spare) => {
                        copy_word(bytes, spare).is_some_and(|bits| bits & 0x8080_8080 == 0)
                    }
                    // A word in another alphabet mostly shows that at once.
                    Spare::Two(spare)
                        if spare.len() >= 16 && bytes.first().is_some_and(u8::is_ascii) =>
                    {
                        match ascii_word(bytes) {
                            Some(word) => {
                                spare[..16].write_copy_of_slice(&widened(word));
                                true
                            }
                            None => false,
                        }
                    }
                    _ => false,
                };
                if is_ascii {
                    // SAFETY: the bytes were copied after the text, and are ASCII.
                    unsafe { repr.set_len(len + bytes.len()) };
                }
                is_ascii
            },
        );
        if is_done { Ok(()) } else { self.push_decoded(bytes) }
    }

    #[inline(never)]
    fn push_decoded(&mut self, bytes: &[u8]) -> Result<()> {
        let len = self.view().len();
        let mut aside = [MaybeUninit::uninit(); word::MAX_LEN];
        let spare = match self.spare() {
            Spare::Two(spare) => spare.first_chunk_mut(),
            Spare::One(_) if let Some(view) = UStr::from_ascii_bytes(bytes) => {
                return self.push_ustr(view);
            }
            _ => None,
        };
        // A word need not be measured. It goes straight to a string that is UCS-2 already.
        let is_in_place = spare.is_some();
        let room = spare.unwrap_or(&mut aside);
        match word::decode(bytes, |at, units| _ = room[at..][..8].write_copy_of_slice(units)) {
            // SAFETY: the kernel has stored `count` units after the text.
            Some((count, _)) if is_in_place => unsafe { self.set_len(len + count) },
            Some((count, is_latin1)) => {
                // SAFETY: the kernel has stored `count` units there.
                let view = UStr::from_ucs2(unsafe { aside[..count].assume_init_ref() });
                // Were it ASCII, the string would be wider than Latin-1 already.
                self.push_view(
                    view,
                    if is_latin1 { StorageKind::Latin1 } else { StorageKind::Ucs2 },
                )?;
            }
            None if let Some(view) = UStr::from_ascii_bytes(bytes) => self.push_ustr(view)?,
            None => decode::decode(bytes, self)?,
        }
        Ok(())
    }
}

/// Decodes into a new string.
struct Fresh {
    /// Whether it panics if it cannot allocate. Otherwise the string is then empty.
    raises: bool,
}

impl Fresh {
    const RAISING: Self = Fresh { raises: true };

    /// A program links the kernel once.
    #[inline(never)]
    fn decode_padded(self, padded: &[u8]) -> Repr {
        decode::padded::decode(padded, self)
    }
}

impl decode::Target for Fresh {
    type Output = Repr;

    #[inline(always)]
    fn fill(self, count: usize, max_byte: u8, write: impl FnOnce(Spare<'_>) -> usize) -> Repr {
        let kind = StorageKind::holding_utf8(max_byte);
        // A short text is decoded where the kernel has its slack, and then copied inline.
        let mut short = [MaybeUninit::<u32>::uninit(); 8 + decode::SLACK];
        short[..8].fill(MaybeUninit::new(0));
        let is_short = count <= INLINE_BYTES >> kind.shift();
        let (start, capacity) = match is_short {
            true => (NonNull::from_mut(&mut short).cast(), count + decode::SLACK),
            false => match allocate(count, kind, decode::SLACK) {
                Ok(block) => block,
                Err(error) if self.raises => error.raise(),
                Err(_) => return Repr::empty(StorageKind::Ascii),
            },
        };
        // SAFETY: either place has `capacity` aligned units, the kind holds the
        // text, and `write` reports how many units it has written. The first four words of `short`
        // are initialised, and with a true tag they are an inline string.
        unsafe {
            let len = write(spare(start.as_ptr(), capacity, kind)).min(count);
            match is_short {
                true => {
                    let halves = start.cast::<[u8; 16]>();
                    Repr::from_short(halves.cast().read(), halves.add(1).as_ref(), len, kind)
                }
                false => Repr::heap(start, len, capacity, kind),
            }
        }
    }
}

/// Decodes onto the end of a string.
impl decode::Target for &mut Repr {
    type Output = Result<()>;

    #[inline(always)]
    fn fill(
        self,
        count: usize,
        max_byte: u8,
        write: impl FnOnce(Spare<'_>) -> usize,
    ) -> Result<()> {
        self.reserve_with_slack(count, StorageKind::holding_utf8(max_byte), decode::SLACK)?;
        let len = self.view().len() + write(self.spare());
        // SAFETY: the kind holds the text, and `write` reports how many units it has written.
        unsafe { self.set_len(len) };
        Ok(())
    }
}
