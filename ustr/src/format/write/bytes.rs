//! Bytes as their `repr`, and as themselves.

use ustr_syntax::step::{self, Lead, Step};

use super::pad::{Word, padded};
use super::repr::{escape_form, quote_for};
use crate::format::output::{Formatter, Window};
use crate::kernels;
use crate::kernels::quoting::{BLOCK, ESCAPED, NOT_ASCII, marks};

/// How each byte is shown between quotes: up to four characters, and their number in the top byte.
type Forms = [u64; 256];

const fn forms(quote: u8) -> Forms {
    const DIGITS: &[u8; 16] = b"0123456789abcdef";
    let (mut forms, mut index) = ([0; 256], 0);
    while index < 256 {
        let (byte, (letter, digits)) = (index as u8, escape_form(index as u32));
        forms[index] = u64::from_le_bytes(match byte {
            b' '..=b'~' if byte != quote && byte != b'\\' => [byte, 0, 0, 0, 0, 0, 0, 1],
            _ => [b'\\', letter, DIGITS[index / 16], DIGITS[index % 16], 0, 0, 0, 2 + digits as u8],
        });
        index += 1;
    }
    forms
}

static FORMS: [Forms; 2] = [forms(b'\''), forms(b'"')];

/// `b'...'`, or `bytearray(b'...')`.
#[inline(never)]
pub(crate) fn quoted(f: &mut Formatter, lead: &Lead, bytes: &[u8], is_array: bool) {
    let found = marks(bytes);
    let (quote, quote_mark) = quote_for(found);
    let (forms, suspects) = (&FORMS[usize::from(quote == b'"')], ESCAPED | NOT_ASCII | quote_mark);
    let (blocks, rest) = bytes.as_chunks::<BLOCK>();
    let ends = Ends { quote, is_array, forms: (found & suspects != 0).then_some(forms) };
    if blocks.is_empty() {
        return f.short_field(
            lead,
            #[inline(always)]
            |window| {
                ends.open(window);
                ends.close(window, rest);
            },
        );
    }
    f.short_field(lead, |window| ends.open(window));
    match ends.forms {
        None => f.push_str(str::from_utf8(blocks.as_flattened()).expect("it is ASCII")),
        Some(forms) => blocks.iter().for_each(|block| {
            f.push_words(
                #[inline(always)]
                |window| match marks(block) & suspects {
                    0 => window.put_block(*block, BLOCK),
                    _ => block.as_chunks().0.iter().for_each(|half| put_eight(window, forms, half)),
                },
            );
        }),
    }
    f.push_words(|window| ends.close(window, rest));
}

/// What stands around the whole blocks of a repr.
struct Ends {
    quote: u8,
    is_array: bool,
    /// `None` if nothing needs an escape.
    forms: Option<&'static Forms>,
}

impl Ends {
    #[inline(always)]
    fn open(&self, window: &mut Window<'_>) {
        if self.is_array {
            window.put_block(*b"bytearray(      ", 10);
        }
        Word::new([b'b', self.quote]).put(window);
    }

    /// Puts less than a block, and the end.
    #[inline(always)]
    fn close(&self, window: &mut Window<'_>, rest: &[u8]) {
        match self.forms {
            None => {
                let [low, high] = kernels::padded(rest);
                window.put(low, rest.len());
                window.put(high, rest.len().saturating_sub(8));
            }
            Some(forms) => {
                let (halves, rest) = rest.as_chunks();
                halves.iter().for_each(|half| put_eight(window, forms, half));
                rest.iter().for_each(|&byte| put_form(window, forms[usize::from(byte)]));
            }
        }
        window.put(Word::new([self.quote, b')']).bytes, 1 + usize::from(self.is_array));
    }
}

/// All loads come first, because one would wait for the address of any store before it.
#[inline(always)]
fn put_eight(window: &mut Window<'_>, forms: &Forms, bytes: &[u8; 8]) {
    for form in bytes.map(|byte| forms[usize::from(byte)]) {
        put_form(window, form);
    }
}

#[inline(always)]
fn put_form(window: &mut Window<'_>, form: u64) {
    window.put(form, (form >> 56) as usize & 7);
}

/// `%b`
#[inline(never)]
pub(crate) fn raw(f: &mut Formatter, step: &Step, bytes: &[u8]) {
    let (lead, options) = step::split(step);
    let bytes = options.precision().and_then(|precision| bytes.get(..precision)).unwrap_or(bytes);
    f.push_lead(lead);
    if options.width() <= bytes.len() {
        return f.push_bytes(bytes);
    }
    padded(f, options, options.text_align(), bytes.len(), |_| {}, |f| f.push_bytes(bytes));
}
