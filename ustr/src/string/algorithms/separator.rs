use alloc::boxed::Box;

use super::{Coding, Flexible, Made, search};
use crate::error::or_raise;
use crate::kernels::cover_short;
use crate::kernels::lanes::BLOCK;
use crate::kernels::scan::Scan;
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
        scan.next(
            |from| match self.len {
                1 => search::block_of_copies(raw, self.short[0], from),
                _ => self.lend(raw, from, search::block_of_matches),
            },
            |from| match self.len {
                1 => search::copies(raw, self.short[0], from),
                _ => self.lend(raw, from, search::matches),
            },
        )
    }

    /// It lends a copy, since a reference to the iterator would keep that out of the registers.
    #[inline(always)]
    fn lend<P>(
        &self,
        raw: UStr<'_>,
        from: usize,
        find: impl Fn(UStr<'_>, UStr<'_>, usize) -> P,
    ) -> P {
        #[inline(never)]
        fn view<'a>(raw: UStr<'_>, short: &'a [u32; 4], len: usize) -> UStr<'a> {
            let all = match raw.kind().width() {
                1 => UStr::from_latin1(bytemuck::cast_slice(short)),
                2 => UStr::from_ucs2(bytemuck::cast_slice(short)),
                _ => UStr::from_ucs4(short).expect("they are code points"),
            };
            all.part(0..len)
        }
        match &self.long {
            Some(long) => find(raw, long.as_ustr(), from),
            None => find(raw, view(raw, &{ self.short }, self.len), from),
        }
    }
}
