//! The encodings, their names and their byte order marks.

use crate::{Error, ErrorKind, Result};

/// How code points become bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Ascii,
    Latin1,
    Utf8,
    Utf16Le,
    Utf16Be,
    Utf32Le,
    Utf32Be,
}
use Form::*;

const IS_BIG: bool = cfg!(target_endian = "big");
pub(super) const NATIVE_UTF16: Form = if IS_BIG { Utf16Be } else { Utf16Le };
pub(super) const NATIVE_UTF32: Form = if IS_BIG { Utf32Be } else { Utf32Le };

impl Form {
    /// The name in Python's messages.
    pub(super) fn name(self) -> &'static str {
        match self {
            Ascii => "ascii",
            Latin1 => "latin-1",
            Utf8 => "utf-8",
            Utf16Le => "utf-16-le",
            Utf16Be => "utf-16-be",
            Utf32Le => "utf-32-le",
            Utf32Be => "utf-32-be",
        }
    }

    /// The bytes in one unit of the encoding.
    pub(super) fn width(self) -> usize {
        match self {
            Ascii | Latin1 | Utf8 => 1,
            Utf16Le | Utf16Be => 2,
            Utf32Le | Utf32Be => 4,
        }
    }

    /// Why a code point or a byte is refused.
    pub(super) fn refusal(self) -> &'static str {
        match self {
            Ascii => "ordinal not in range(128)",
            Latin1 => "ordinal not in range(256)",
            _ => "surrogates not allowed",
        }
    }

    pub(super) fn mark(self) -> &'static [u8] {
        match self {
            Ascii | Latin1 => b"",
            Utf8 => b"\xef\xbb\xbf",
            Utf16Le => b"\xff\xfe",
            Utf16Be => b"\xfe\xff",
            Utf32Le => b"\xff\xfe\0\0",
            Utf32Be => b"\0\0\xfe\xff",
        }
    }

    fn swapped(self) -> Form {
        match self {
            Utf16Le => Utf16Be,
            Utf16Be => Utf16Le,
            Utf32Le => Utf32Be,
            Utf32Be => Utf32Le,
            _ => self,
        }
    }
}

/// One of Python's codecs.
#[derive(Clone, Copy)]
pub(super) struct Encoding {
    pub(super) form: Form,
    /// Whether it writes a byte order mark, and looks for one.
    pub(super) marked: bool,
}

impl Encoding {
    pub(super) const UTF8: Encoding = Encoding::plain(Utf8);

    const fn plain(form: Form) -> Self {
        Encoding { form, marked: false }
    }

    const fn marked(form: Form) -> Self {
        Encoding { form, marked: true }
    }

    /// Inlined, so that a literal in its usual spelling costs nothing.
    #[inline]
    pub(super) fn named(name: &str) -> Result<Self> {
        Self::usual(name.as_bytes()).map_or_else(|| Self::look_up(name), Ok)
    }

    #[inline]
    fn usual(name: &[u8]) -> Option<Self> {
        Some(match name {
            b"ascii" => Self::plain(Ascii),
            b"latin-1" => Self::plain(Latin1),
            b"utf-8" => Self::UTF8,
            b"utf-8-sig" => Self::marked(Utf8),
            b"utf-16" => Self::marked(NATIVE_UTF16),
            b"utf-16-le" => Self::plain(Utf16Le),
            b"utf-16-be" => Self::plain(Utf16Be),
            b"utf-32" => Self::marked(NATIVE_UTF32),
            b"utf-32-le" => Self::plain(Utf32Le),
            b"utf-32-be" => Self::plain(Utf32Be),
            _ => return None,
        })
    }

    /// Python's `encodings.aliases`, with `-` for `_`.
    fn alias(name: &[u8]) -> Option<Self> {
        Some(match name {
            b"646" | b"ansi-x3.4-1968" | b"ansi-x3-4-1968" | b"ansi-x3.4-1986" | b"cp367" => {
                Self::plain(Ascii)
            }
            b"csascii" | b"ibm367" | b"iso646-us" | b"iso-646.irv-1991" | b"iso-ir-6" | b"us"
            | b"us-ascii" => Self::plain(Ascii),
            b"8859" | b"cp819" | b"csisolatin1" | b"ibm819" | b"iso8859" | b"iso8859-1"
            | b"iso-8859-1" | b"iso-8859-1-1987" | b"iso-ir-100" | b"l1" | b"latin" | b"latin1" => {
                Self::plain(Latin1)
            }
            b"cp65001" | b"csutf8" | b"u8" | b"utf" | b"utf8" | b"utf8-ucs2" | b"utf8-ucs4" => {
                Self::UTF8
            }
            b"utf8-sig" => Self::marked(Utf8),
            b"csutf16" | b"u16" | b"utf16" => Self::marked(NATIVE_UTF16),
            b"csutf16le" | b"unicodelittleunmarked" | b"utf-16le" => Self::plain(Utf16Le),
            b"csutf16be" | b"unicodebigunmarked" | b"utf-16be" => Self::plain(Utf16Be),
            b"csutf32" | b"u32" | b"utf32" => Self::marked(NATIVE_UTF32),
            b"csutf32le" | b"utf-32le" => Self::plain(Utf32Le),
            b"csutf32be" | b"utf-32be" => Self::plain(Utf32Be),
            _ => return None,
        })
    }

    fn look_up(name: &str) -> Result<Self> {
        refuse_null(name)?;
        let mut room = [0; 24];
        let found = normalise(name, &mut room).and_then(|name| {
            Self::usual(name).or_else(|| Self::alias(name)).or_else(|| {
                name.iter_mut().filter(|byte| **byte == b'.').for_each(|dot| *dot = b'-');
                Self::alias(name)
            })
        });
        found.ok_or_else(|| {
            Error::new(ErrorKind::LookupError, format_args!("unknown encoding: {name}"))
        })
    }

    /// The name in Python's messages, where it does not tell the byte order that a mark chose.
    pub(super) fn name(self) -> &'static str {
        match (self.marked, self.form.width()) {
            (true, 2) => "utf-16",
            (true, 4) => "utf-32",
            _ => self.form.name(),
        }
    }

    /// The form whose mark starts `bytes`, if this encoding looks for one.
    pub(super) fn find_mark(self, bytes: &[u8]) -> Option<Form> {
        let forms = [self.form, self.form.swapped()];
        forms.into_iter().find(|form| self.marked && bytes.starts_with(form.mark()))
    }
}

/// Lowers the case, and joins the words with `-`. Gives `None` if it is too long to be known.
fn normalise<'a>(name: &str, room: &'a mut [u8]) -> Option<&'a mut [u8]> {
    let (mut len, mut after_gap) = (0, false);
    for byte in name.bytes() {
        let is_kept = byte.is_ascii_alphanumeric() || byte == b'.';
        if is_kept {
            if after_gap && len > 0 {
                *room.get_mut(len)? = b'-';
                len += 1;
            }
            *room.get_mut(len)? = byte.to_ascii_lowercase();
            len += 1;
        }
        after_gap = !is_kept;
    }
    Some(&mut room[..len])
}

/// Python passes names as C strings.
pub(super) fn refuse_null(name: &str) -> Result<()> {
    match name.as_bytes().contains(&0) {
        true => Err(Error::new(ErrorKind::ValueError, "embedded null character")),
        false => Ok(()),
    }
}
