//! Text to bytes, and what the handlers put for refused code points.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::encoding::{Encoding, Form, NATIVE_UTF16, NATIVE_UTF32};
use super::handler::Handler;
use crate::error::Escape;
use crate::kernels::encode::{self, Source, encode_one, fixed, is_surrogate};
use crate::string::{Text, with_units};
use crate::{Error, Result, StorageKind, UStr};

const ANY: u32 = char::MAX as u32;

#[inline]
pub(super) fn encode<'a>(
    text: Text<'a>,
    encoding: Encoding,
    handler: Handler<'_>,
) -> Result<Cow<'a, [u8]>> {
    match encoding {
        Encoding { form: Form::Utf8, marked: false } => encode_utf8(text, handler),
        _ => encode_any(text, encoding, handler),
    }
}

/// Apart from the others, so that a program that uses only UTF-8 links only that.
pub(super) fn encode_utf8<'a>(text: Text<'a>, handler: Handler<'_>) -> Result<Cow<'a, [u8]>> {
    if let Some(bytes) = in_place(text, Form::Utf8, handler) {
        return Ok(bytes.into());
    }
    with_view(
        text,
        #[inline(always)]
        |view| {
            with_units!(view, |units| match encode::start(units) {
                (out, done) if done == units.len() => Ok(out),
                (out, done) => resume(units, done, Encoding::UTF8, handler, encode::append, out),
            })
        },
    )
}

fn encode_any<'a>(
    text: Text<'a>,
    encoding: Encoding,
    handler: Handler<'_>,
) -> Result<Cow<'a, [u8]>> {
    if (!encoding.marked || encoding.form == Form::Utf8)
        && let Some(bytes) = in_place(text, encoding.form, handler)
    {
        return Ok(if encoding.marked {
            [Form::Utf8.mark(), bytes].concat().into()
        } else {
            bytes.into()
        });
    }
    with_view(text, |view| {
        with_units!(view, |units| run(units, encoding, handler, kernel(encoding.form)))
    })
}

#[inline(always)]
fn with_view(
    text: Text<'_>,
    encode: impl Fn(UStr<'_>) -> Result<Vec<u8>>,
) -> Result<Cow<'static, [u8]>> {
    let owned;
    let view = match text {
        Text::Flexible(view) => view,
        _ => {
            owned = text.to_ustring();
            owned.as_ustr()
        }
    };
    encode(view).map(Cow::Owned)
}

/// The storage, if it already is the text in `form`.
#[inline(always)]
fn in_place<'a>(text: Text<'a>, form: Form, handler: Handler<'_>) -> Option<&'a [u8]> {
    match text {
        Text::Utf8(text) => {
            (form == Form::Utf8 || form.width() == 1 && text.is_ascii()).then_some(text.as_bytes())
        }
        Text::Flexible(view) if view.kind().width() == form.width() => match form {
            Form::Latin1 => true,
            Form::Ascii | Form::Utf8 => {
                view.kind() == StorageKind::Ascii || view.raw_bytes().is_ascii()
            }
            NATIVE_UTF16 | NATIVE_UTF32 => {
                matches!(handler, Handler::SurrogatePass)
                    || !with_units!(view, |units| fixed::has_surrogate(units))
            }
            _ => false,
        }
        .then(|| view.raw_bytes()),
        _ => None,
    }
}

/// Appends units up to the first that the form refuses, and gives their number.
type Kernel<U> = fn(&[U], &mut Vec<u8>) -> usize;

fn kernel<U: Source>(form: Form) -> Kernel<U> {
    match form {
        Form::Ascii => fixed::append::<U, 1, false, 0x7f>,
        Form::Latin1 => fixed::append::<U, 1, false, 0xff>,
        Form::Utf8 => encode::append,
        Form::Utf16Le => fixed::append::<U, 2, false, ANY>,
        Form::Utf16Be => fixed::append::<U, 2, true, ANY>,
        Form::Utf32Le => fixed::append::<U, 4, false, ANY>,
        Form::Utf32Be => fixed::append::<U, 4, true, ANY>,
    }
}

#[inline]
fn run<U: Source>(
    units: &[U],
    encoding: Encoding,
    handler: Handler<'_>,
    kernel: Kernel<U>,
) -> Result<Vec<u8>> {
    let form = encoding.form;
    let mut out = Vec::with_capacity(match form {
        Form::Utf8 => encode::room_for(units) + 3,
        _ => fixed::room_for(units, form.width()) + form.mark().len(),
    });
    if encoding.marked {
        out.extend_from_slice(form.mark());
    }
    match kernel(units, &mut out) {
        done if done == units.len() => Ok(out),
        done => resume(units, done, encoding, handler, kernel, out),
    }
}

/// Goes on from where the kernel has stopped.
#[inline(never)]
fn resume<U: Source>(
    units: &[U],
    mut at: usize,
    encoding: Encoding,
    handler: Handler<'_>,
    kernel: Kernel<U>,
    mut out: Vec<u8>,
) -> Result<Vec<u8>> {
    loop {
        at += kernel(&units[at..], &mut out);
        if at == units.len() {
            return Ok(out);
        }
        at = mend(units, at, encoding, handler, &mut out)?;
    }
}

/// Handles the refused units from `start` on, and gives where the kernel should go on.
fn mend<U: Source>(
    units: &[U],
    start: usize,
    encoding: Encoding,
    handler: Handler<'_>,
    out: &mut Vec<u8>,
) -> Result<usize> {
    let form = encoding.form;
    let is_refused = |c: u32| match form {
        Form::Ascii => c > 0x7f,
        Form::Latin1 => c > 0xff,
        _ => is_surrogate(c),
    };
    if let (Form::Ascii | Form::Latin1, Handler::Ignore | Handler::Replace) = (form, handler) {
        let max = if form == Form::Ascii { 0x7f } else { 0xff };
        return Ok(start + squeeze(&units[start..], max, matches!(handler, Handler::Replace), out));
    }
    // Refusals come in clusters, and restarting a kernel costs as much as several units do.
    const PATIENCE: usize = 8;
    let (mut at, mut last_refused) = (start, start);
    while let Some(&unit) = units.get(at).filter(|_| at - last_refused <= PATIENCE) {
        let c = unit.into();
        if c < 0x80 {
            put(form, c, out);
        } else if !is_refused(c) {
            break;
        } else if replace(c, form, handler, out) {
            last_refused = at;
        } else {
            // Python reports a whole run, except in UTF-16 and UTF-32.
            let run = units[at..].iter().take_while(|&&unit| is_refused(unit.into()));
            let end = at + if form.width() == 1 { run.count() } else { 1 };
            return Err(handler.fail(Error::cannot_encode(
                encoding.name(),
                c,
                at..end,
                form.refusal(),
            )));
        }
        at += 1;
    }
    Ok(at)
}

/// `ignore` and `replace` for one-byte encodings, where most of a text may be refused.
/// It takes one block without a branch, and gives that block's length.
fn squeeze<U: Source>(units: &[U], max: u32, replaces: bool, out: &mut Vec<u8>) -> usize {
    const BLOCK: usize = 32;
    let block = &units[..units.len().min(BLOCK)];
    let (mut bytes, mut len) = ([0; BLOCK], 0);
    for &unit in block {
        let fits = unit.into() <= max;
        bytes[len % BLOCK] = select_unpredictable(fits, unit.into() as u8, b'?');
        len += usize::from(fits | replaces);
    }
    out.extend_from_slice(&bytes[..len]);
    block.len()
}

/// Appends what the handler puts for `c`, and says whether it has anything.
#[inline]
fn replace(c: u32, form: Form, handler: Handler<'_>, out: &mut Vec<u8>) -> bool {
    let mut put_ascii = |byte: u8| put(form, byte.into(), out);
    match (handler, form) {
        (Handler::Ignore, _) => {}
        (Handler::Replace, _) => put_ascii(b'?'),
        (Handler::BackslashReplace, _) => Escape(c).bytes().for_each(put_ascii),
        (Handler::XmlCharRefReplace, _) => {
            let (mut text, mut start, mut rest) = ([b';'; 10], 9, c);
            while rest > 0 {
                start -= 1;
                (text[start], rest) = (b'0' + (rest % 10) as u8, rest / 10);
            }
            b"&#".iter().chain(&text[start..]).copied().for_each(put_ascii);
        }
        (Handler::SurrogateEscape, _) if form.width() == 1 && matches!(c, 0xdc80..=0xdcff) => {
            out.push(c as u8);
        }
        (Handler::SurrogatePass, Form::Utf8) => out.extend_from_slice(&encode_one(c).0[..3]),
        (Handler::SurrogatePass, _) if form.width() > 1 => put(form, c, out),
        _ => return false,
    }
    true
}

/// Appends one unit of the encoding.
#[inline(always)]
fn put(form: Form, unit: u32, out: &mut Vec<u8>) {
    match form {
        Form::Ascii | Form::Latin1 | Form::Utf8 => out.push(unit as u8),
        Form::Utf16Le => out.extend_from_slice(&fixed::to_bytes::<2, false>(unit)),
        Form::Utf16Be => out.extend_from_slice(&fixed::to_bytes::<2, true>(unit)),
        Form::Utf32Le => out.extend_from_slice(&fixed::to_bytes::<4, false>(unit)),
        Form::Utf32Be => out.extend_from_slice(&fixed::to_bytes::<4, true>(unit)),
    }
}
