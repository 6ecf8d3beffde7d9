use alloc::boxed::Box;

use super::{Coding, Flexible, Made, search};
use crate::error::or_raise;
use crate::kernels::cover_short;
use crate::kernels::lanes::BLOCK;
use crate::kernels::scan::{Batch, Scan};
use crate::string::{UStr, UString};

/// A separator's length, and its units if the scan will need them.
#[derive(Clone, Debug)]
pub(super) struct Separator {
    pub(super) len: usize,
    /// The units as they are stored, or else the only one as a number.
    short: [u32; 4],
    long: Option<Box<UString>>,
}

impl Separator {
    #[inline(always)]
    pub(super) fn unit(unit: u32) -> Self {
        Separator { len: 1, short: [unit, 0, 0, 0], long: None }
    }

    #[inline(always)]
    pub(super) fn new(raw: UStr<'_>, separator: UStr<'_>) -> Self {
        #[inline(never)]
        fn keep(separator: UStr<'_>) -> ([u32; 4], Option<Box<UString>>) {
            let (mut short, bytes) = ([0; 4], separator.raw_bytes());
            let room: &mut [u8] = bytemuck::cast_slice_mut(&mut short);
            if bytes.len() > room.len() {
                return (
                    short,
                    Some(Box::new(or_raise(UString::make(|out| Flexible::copy(out, separator))))),
                );
            }
            if let (1, Some(unit)) = (separator.len(), separator.get(0)) {
                return (Separator::unit(unit.into()).short, None);
            }
            cover_short(bytes, |at, part| room[at..][..part.len()].copy_from_slice(part));
            (short, None)
        }
        let (short, long) = if raw.len() > BLOCK { keep(separator) } else { ([0; 4], None) };
        Separator { len: separator.len(), short, long }
    }

    /// Where it next occurs.
    #[inline(always)]
    pub(super) fn next(&self, raw: UStr<'_>, scan: &mut Scan) -> Option<usize> {
        let block =
            |from| (self.len == 1).then(|| search::block_of_copies(raw, self.short[0], from));
        scan.next(block, |from| self.matches(raw, from))
    }

    /// It lends a copy, since a reference to the iterator would keep that out of the registers.
    #[inline(always)]
    fn matches(&self, raw: UStr<'_>, from: usize) -> Batch {
        #[inline(never)]
        fn of_short(raw: UStr<'_>, short: &[u32; 4], len: usize, from: usize) -> Batch {
            let separator = match raw.kind().width() {
                1 => UStr::from_latin1(bytemuck::cast_slice(short)),
                2 => UStr::from_ucs2(bytemuck::cast_slice(short)),
                _ => UStr::from_ucs4(short).expect("they are code points"),
            };
            search::matches(raw, separator.part(0..len), from)
        }
        match &self.long {
            _ if self.len == 1 => search::copies(raw, self.short[0], from),
            Some(long) => search::matches(raw, long.as_ustr(), from),
            None => of_short(raw, &{ self.short }, self.len, from),
        }
    }
}
