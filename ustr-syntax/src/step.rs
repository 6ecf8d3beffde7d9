//! The constants that a macro expansion passes to the writers.
//!
//! Each is one byte-string literal: a single token that costs the compiler no
//! constant evaluation, and the call site no more than an address.

use crate::spec::Options;

/// Up to 15 ASCII characters that come before a field, padded, and then their number.
///
/// The writers copy all 16 bytes at once, whatever the length.
pub type Lead = [u8; 16];

/// A [`Lead`], and then the field's [`Options`].
pub type Step = [u8; 32];

/// The lead with no text.
pub const NO_LEAD: Lead = [0; 16];

/// A field's padding and zeros are counted against the output limit only past this many bytes.
pub const FREE_PADDING: usize = 256;

/// Packs `text`, if it is short enough and ASCII.
pub const fn lead(text: &str) -> Option<Lead> {
    if text.len() > 15 || !text.is_ascii() {
        return None;
    }
    let mut lead = NO_LEAD;
    lead.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
    lead[15] = text.len() as u8;
    Some(lead)
}

/// The number of characters in a lead.
#[inline]
pub fn lead_len(lead: &Lead) -> usize {
    usize::from(lead[15] & 15)
}

/// Joins a lead and a spec.
#[inline]
pub fn join(lead: &Lead, options: Options) -> Step {
    let mut step = [0; 32];
    step[..16].copy_from_slice(lead);
    step[16..].copy_from_slice(&options.to_bytes());
    step
}

/// The inverse of [`join`].
#[inline]
pub const fn split(step: &Step) -> (&Lead, Options) {
    match step.as_chunks().0 {
        [lead, options] => (lead, Options::from_bytes(*options)),
        _ => unreachable!(),
    }
}
