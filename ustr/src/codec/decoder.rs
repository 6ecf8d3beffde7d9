//! Bytes to text, and what the handlers put for invalid bytes.

use alloc::vec::Vec;
use core::convert::identity;

use super::encoding::{Encoding, Form};
use super::handler::Handler;
use crate::error::Escape;
use crate::kernels::decode::mend::{StandIn, first_fault, mend};
use crate::kernels::decode::{copy_ascii, copy_while_ascii, decode_if_valid, fixed};
use crate::kernels::encode::{encode_one, is_surrogate};
use crate::kernels::runs::ascii_len;
use crate::string::Repr;
use crate::{CodePoint, Error, Result, UStr, UString};

/// From this length on, it pays to check the input while copying or measuring it.
const LONG: usize = 2048;

/// What `surrogateescape` adds to a byte.
const ESCAPED: u32 = 0xdc00;

#[inline]
pub(super) fn decode(bytes: &[u8], encoding: Encoding, handler: Handler<'_>) -> Result<UString> {
    match encoding {
        Encoding { form: Form::Utf8, marked: false } => decode_utf8(bytes, handler),
        _ => decode_any(bytes, encoding, handler),
    }
}

fn decode_any(bytes: &[u8], encoding: Encoding, handler: Handler<'_>) -> Result<UString> {
    let (form, start) = match encoding.find_mark(bytes) {
        Some(form) => (form, form.mark().len()),
        None => (encoding.form, 0),
    };
    let bytes = &bytes[start..];
    if form == Form::Utf8 {
        return decode_utf8(bytes, handler);
    }
    let mut text = UString::new();
    Decoder { form, handler, offset: start, is_last: true }.run(bytes, &mut text)?;
    Ok(text)
}

/// Apart from the others, so that a program that uses only UTF-8 links only that.
pub(super) fn decode_utf8(bytes: &[u8], handler: Handler<'_>) -> Result<UString> {
    if bytes.len() > LONG {
        return decode_long_utf8(bytes, handler);
    }
    Repr::from_utf8_if_valid(
        bytes,
        #[inline(always)]
        |text| match text {
            Some(text) => Ok(UString(text)),
            None => decode_invalid_utf8(bytes, handler),
        },
    )
}

#[inline(never)]
fn decode_long_utf8(bytes: &[u8], handler: Handler<'_>) -> Result<UString> {
    let mut text = UString::new();
    if push_if_ascii(bytes, &mut text)? == bytes.len() {
        return Ok(text);
    }
    text = UString::new();
    match decode_if_valid(bytes, &mut text.0, identity) {
        Some(result) => result.map(|()| text),
        None => decode_invalid_utf8(bytes, handler),
    }
}

#[inline(never)]
fn decode_invalid_utf8(bytes: &[u8], handler: Handler<'_>) -> Result<UString> {
    let mut text = UString::new();
    Decoder { form: Form::Utf8, handler, offset: 0, is_last: true }.mend_utf8(bytes, &mut text)?;
    Ok(text)
}

/// Appends all of `bytes` if they are ASCII, and otherwise some ASCII from their start.
/// Gives the number appended.
#[inline]
fn push_if_ascii(bytes: &[u8], text: &mut UString) -> Result<usize> {
    let start = &bytes[..bytes.len().min(LONG)];
    if ascii_len(start) < start.len() {
        return Ok(0);
    }
    if bytes.len() <= LONG {
        return copy_ascii(bytes, &mut text.0).map(|()| bytes.len());
    }
    let (result, len) = copy_while_ascii(bytes, &mut text.0);
    result.map(|()| len)
}

/// Invalid bytes.
struct Fault {
    len: usize,
    reason: &'static str,
    /// Whether more input could change the outcome.
    is_cut_short: bool,
}

impl Fault {
    fn invalid(len: usize, reason: &'static str) -> Self {
        Fault { len, reason, is_cut_short: false }
    }

    fn cut_short(len: usize, reason: &'static str) -> Self {
        Fault { len, reason, is_cut_short: true }
    }
}

/// How to decode one piece of the input.
pub(super) struct Decoder<'a> {
    pub(super) form: Form,
    pub(super) handler: Handler<'a>,
    /// The position of the piece, for errors.
    pub(super) offset: usize,
    pub(super) is_last: bool,
}

impl Decoder<'_> {
    /// Appends to `text`, up to an error if there is one. Gives the number of bytes used,
    /// which leaves out an unfinished sequence unless this is the last piece.
    pub(super) fn run(&self, bytes: &[u8], text: &mut UString) -> Result<usize> {
        match self.form {
            Form::Latin1 => text.0.push_ustr(UStr::from_latin1(bytes)).map(|()| bytes.len()),
            Form::Ascii => match push_if_ascii(bytes, text)? {
                len if len == bytes.len() => Ok(len),
                len => Ok(len + self.after(len).mend_ascii(&bytes[len..], text)?),
            },
            Form::Utf8 => self.run_utf8(bytes, text),
            Form::Utf16Le => self.run_units::<2, false>(bytes, text),
            Form::Utf16Be => self.run_units::<2, true>(bytes, text),
            Form::Utf32Le => self.run_units::<4, false>(bytes, text),
            Form::Utf32Be => self.run_units::<4, true>(bytes, text),
        }
    }

    fn after(&self, len: usize) -> Self {
        Decoder { offset: self.offset.saturating_add(len), ..*self }
    }

    /// What the usual handlers put. Most of the input may be invalid, so they have their own loops.
    fn stand_in(&self) -> Option<StandIn> {
        match self.handler {
            Handler::Ignore => Some(StandIn::Nothing),
            Handler::Replace => Some(StandIn::EachFault(char::REPLACEMENT_CHARACTER as u16)),
            Handler::SurrogateEscape => Some(StandIn::EachByte(ESCAPED as u16)),
            _ => None,
        }
    }

    fn run_utf8(&self, bytes: &[u8], text: &mut UString) -> Result<usize> {
        // The kernels take no account of what may follow, so they stop before a late lead.
        let mut late = bytes.len().saturating_sub(3)..bytes.len();
        let len = late.rfind(|&at| bytes[at] >= 0xc0).unwrap_or(bytes.len());
        match decode_if_valid(&bytes[..len], &mut text.0, identity) {
            Some(result) => result?,
            None if self.stand_in().is_some() => _ = self.mend_utf8(&bytes[..len], text)?,
            None => return self.run_bytes(bytes, text, scan_utf8),
        }
        Ok(len + self.after(len).run_bytes(&bytes[len..], text, scan_utf8)?)
    }

    /// With a stand-in, a sequence that the end cuts is always a fault.
    fn mend_utf8(&self, bytes: &[u8], text: &mut UString) -> Result<usize> {
        match self.stand_in() {
            Some(stand_in) => text.0.push_utf8(&mend(bytes, stand_in)).map(|()| bytes.len()),
            None => self.run_bytes(bytes, text, scan_utf8),
        }
    }

    fn mend_ascii(&self, bytes: &[u8], text: &mut UString) -> Result<usize> {
        let (base, kept_bits) = match self.stand_in() {
            Some(StandIn::EachFault(code_point)) => (code_point, 0),
            Some(StandIn::EachByte(base)) => (base, 0xff),
            Some(StandIn::Nothing) => {
                let kept = UStr::from_latin1(bytes).encode_with("ascii", "ignore")?;
                return copy_ascii(&kept, &mut text.0).map(|()| bytes.len());
            }
            None => return self.run_bytes(bytes, text, scan_ascii),
        };
        let unit =
            |&byte: &u8| if byte < 0x80 { byte.into() } else { base | u16::from(byte & kept_bits) };
        text.0.push_ustr(UStr::from_ucs2(&Vec::from_iter(bytes.iter().map(unit))))?;
        Ok(bytes.len())
    }

    /// Mends the input as UTF-8 and decodes that, so that the kernel runs once for all faults.
    fn run_bytes(
        &self,
        bytes: &[u8],
        text: &mut UString,
        scan: impl Fn(&[u8]) -> Option<(usize, Fault)>,
    ) -> Result<usize> {
        let (mut mended, mut copied) = (Vec::new(), 0);
        let (end, result) = loop {
            let Some((valid, fault)) = scan(&bytes[copied..]) else {
                break (bytes.len(), Ok(()));
            };
            let at = copied + valid;
            if self.waits_for(&fault) {
                break (at, Ok(()));
            }
            if copied == 0 && !matches!(self.handler, Handler::Strict) {
                mended.reserve(bytes.len() + bytes.len() / 8 + 16);
            }
            mended.extend_from_slice(&bytes[copied..at]);
            let surrogate = match bytes[at..] {
                [0xed, a @ 0xa0..0xc0, b @ 0x80..0xc0, ..] if self.form == Form::Utf8 => {
                    Some((0xd000 | u32::from(a & 0x3f) << 6 | u32::from(b & 0x3f), 3))
                }
                _ => None,
            };
            let put = |c| {
                let (pattern, len) = encode_one(c);
                mended.extend_from_slice(&pattern);
                mended.truncate(mended.len() + len - 4);
            };
            copied = at;
            match self.mend(bytes, at, &fault, surrogate, put) {
                Ok(len) => copied += len,
                Err(error) => break (at, Err(error)),
            }
        };
        if !mended.is_empty() {
            mended.extend_from_slice(&bytes[copied..end]);
        }
        text.0.push_utf8(if mended.is_empty() { &bytes[copied..end] } else { &mended })?;
        result.map(|()| end)
    }

    fn run_units<const N: usize, const BIG: bool>(
        &self,
        bytes: &[u8],
        text: &mut UString,
    ) -> Result<usize> {
        let mut at = 0;
        loop {
            let (result, len) = fixed::decode::<_, N, BIG>(bytes[at..].as_chunks().0, &mut text.0);
            result?;
            at += len * N;
            let rest = bytes.len() - at;
            let unit = bytes[at..].first_chunk().map(fixed::from_bytes::<N, BIG>);
            let fault = match (N, unit) {
                _ if rest == 0 => return Ok(at),
                (_, None) => Fault::cut_short(rest, "truncated data"),
                (2, Some(unit)) if !fixed::is_high(unit) => Fault::invalid(2, "illegal encoding"),
                (2, _) if rest < 4 => Fault::cut_short(rest, "unexpected end of data"),
                (2, _) => Fault::invalid(2, "illegal UTF-16 surrogate"),
                (_, Some(0x11_0000..)) => Fault::invalid(4, "code point not in range(0x110000)"),
                _ => Fault::invalid(4, "code point in surrogate code point range(0xd800, 0xe000)"),
            };
            if self.waits_for(&fault) {
                return Ok(at);
            }
            let surrogate = unit.filter(|&unit| is_surrogate(unit)).map(|unit| (unit, N));
            at +=
                self.mend(bytes, at, &fault, surrogate, |c| text.push(CodePoint::from_unit(c)))?;
        }
    }

    fn waits_for(&self, fault: &Fault) -> bool {
        fault.is_cut_short && !self.is_last
    }

    /// Hands `put` the handler's code points for the fault at `at`, and gives the number of
    /// bytes that they replace. `surrogate` is the one that is encoded there, and its size.
    #[inline]
    fn mend(
        &self,
        bytes: &[u8],
        at: usize,
        fault: &Fault,
        surrogate: Option<(u32, usize)>,
        mut put: impl FnMut(u32),
    ) -> Result<usize> {
        let invalid = bytes[at..][..fault.len].iter().map(|&byte| u32::from(byte));
        match (self.handler, surrogate) {
            (Handler::Ignore, _) => {}
            (Handler::Replace, _) => put(char::REPLACEMENT_CHARACTER.into()),
            (Handler::BackslashReplace, _) => {
                invalid.for_each(|byte| Escape(byte).bytes().for_each(|c| put(c.into())));
            }
            // ASCII is never escaped, so decoding may go on in the middle of a unit.
            (Handler::SurrogateEscape, _) if !bytes[at].is_ascii() => {
                let mut len = 0;
                for byte in invalid.take_while(|&byte| byte >= 0x80) {
                    put(ESCAPED | byte);
                    len += 1;
                }
                return Ok(len);
            }
            (Handler::SurrogatePass, Some((surrogate, len))) => {
                put(surrogate);
                return Ok(len);
            }
            _ => {
                let start = self.offset.saturating_add(at);
                let range = start..start.saturating_add(fault.len);
                let error = Error::cannot_decode(self.form.name(), bytes[at], range, fault.reason);
                return Err(self.handler.fail(error));
            }
        }
        Ok(fault.len)
    }
}

/// The first fault, and the number of bytes before it.
#[inline]
fn scan_ascii(bytes: &[u8]) -> Option<(usize, Fault)> {
    let valid = ascii_len(bytes);
    (valid < bytes.len()).then(|| (valid, Fault::invalid(1, Form::Ascii.refusal())))
}

/// The first fault, and the number of bytes before it.
fn scan_utf8(bytes: &[u8]) -> Option<(usize, Fault)> {
    let range = first_fault(bytes)?;
    let len = range.len();
    let fault = match bytes[range.start..] {
        [0xc2..=0xf4, ..] if range.end == bytes.len() => {
            Fault::cut_short(len, "unexpected end of data")
        }
        // `surrogatepass` needs the third byte.
        [0xed, 0xa0..0xc0] => Fault::cut_short(len, "invalid continuation byte"),
        [0xc2..=0xf4, ..] => Fault::invalid(len, "invalid continuation byte"),
        _ => Fault::invalid(len, "invalid start byte"),
    };
    Some((range.start, fault))
}
