use super::{Coding, Slot};
use crate::Result;
use crate::kernels::class::{LineBreak, Space};
use crate::string::{Appender, StorageKind, Text, UStr};

/// Unicode, with one unit of any width for each code point.
pub(crate) enum Flexible {}

impl Coding for Flexible {
    type Space = Space;
    type LineBreak = LineBreak;

    const MAKES_VEC: bool = false;

    #[inline(always)]
    fn encode<'a>(text: Text<'a>, like: UStr<'_>, slot: &'a mut Slot) -> Result<UStr<'a>> {
        Ok(slot.hold(text, like.kind()))
    }

    #[inline(always)]
    fn needle<'a>(text: Text<'a>, raw: UStr<'_>, slot: &'a mut Slot) -> UStr<'a> {
        match text {
            // What is far too long is not read.
            Text::Flexible(view) if view.len() > raw.len() => view,
            Text::Utf8(text) if text.len() / 4 > raw.len() => UStr::from_latin1(text.as_bytes()),
            // In ASCII, no other byte can match.
            Text::Utf8(text) if raw.kind() == StorageKind::Ascii => {
                UStr::from_latin1(text.as_bytes())
            }
            _ => slot.hold(text, raw.kind()),
        }
    }

    #[inline(always)]
    fn push(out: &mut Appender<'_>, text: Text<'_>) -> Result<()> {
        match text {
            Text::Flexible(view) => out.push(view),
            Text::Utf8(text) if let Some(view) = UStr::from_ascii_bytes(text.as_bytes()) => {
                out.push(view)
            }
            Text::Utf8(text) => out.with_repr(|out| out.push_utf8(text.as_bytes())),
            Text::Single(code_point) => out.push_code_point(code_point),
        }
    }

    #[inline(always)]
    fn has_ascii_case(raw: UStr<'_>) -> bool {
        raw.kind() == StorageKind::Ascii
    }
}
