use super::{Coding, Slot};
use crate::Result;
use crate::kernels::class::{ByteLineBreak, ByteSpace};
use crate::string::{Appender, Text, UStr};
use crate::unicode::case::Mapping;
use crate::unicode::properties::{ALPHA, CASED, DECIMAL, DIGIT, LOWER, SPACE, UPPER};

/// Python's `bytes`: only ASCII has properties. Every operand is a view of the Latin-1 kind.
pub(crate) enum Octets {}

static PROPERTIES: [u16; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 128 {
        table[byte as usize] = match byte {
            b'a'..=b'z' => ALPHA | CASED | LOWER,
            b'A'..=b'Z' => ALPHA | CASED | UPPER,
            b'0'..=b'9' => DECIMAL | DIGIT,
            b'\t'..=b'\r' | b' ' => SPACE,
            _ => 0,
        };
        byte += 1;
    }
    table
};

#[inline(always)]
fn raw(text: Text<'_>) -> UStr<'_> {
    let Text::Flexible(view) = text else { unreachable!("bytes come as a view") };
    view
}

impl Coding for Octets {
    type Space = ByteSpace;
    type LineBreak = ByteLineBreak;

    const MAKES_VEC: bool = true;
    const NOT_FOUND: &str = "subsection not found";

    #[inline(always)]
    fn encode<'a>(text: Text<'a>, _: UStr<'_>, _: &'a mut Slot) -> Result<UStr<'a>> {
        Ok(raw(text))
    }

    #[inline(always)]
    fn needle<'a>(text: Text<'a>, _: UStr<'_>, _: &'a mut Slot) -> UStr<'a> {
        raw(text)
    }

    #[inline(always)]
    fn push(out: &mut Appender<'_>, text: Text<'_>) -> Result<()> {
        out.push(raw(text))
    }

    #[inline(always)]
    fn has_ascii_case(_: UStr<'_>) -> bool {
        true
    }

    #[inline(always)]
    fn properties(byte: u32) -> u16 {
        PROPERTIES[byte as u8 as usize]
    }

    #[inline(always)]
    fn map_to_one(byte: u32, mapping: Mapping) -> Option<u32> {
        Some(crate::kernels::case::map_ascii(byte as u8, mapping).into())
    }
}
