//! Grouping and padding of any size, for a number that is already text.

use ustr_syntax::spec::Options;
use ustr_syntax::step::{self, NO_LEAD, Step};

use super::pad::padded;
use crate::Result;
use crate::format::output::Formatter;

/// How to find the parts of a number's text.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    /// A sign and a base prefix, if any, and digits. A precision is their least number.
    Int,
    /// A sign, digits, a point with more digits and a suffix, each of which may be missing.
    Float,
}

/// Has `write_bare` write the number with no padding or grouping, and then adds those.
pub(crate) fn number(
    f: &mut Formatter,
    options: Options,
    shape: Shape,
    write_bare: impl FnOnce(&mut Formatter, Options) -> Result<()>,
) -> Result<()> {
    let bare = options.without_layout();
    let bare = if shape == Shape::Int { bare.without_precision() } else { bare };
    if options == bare {
        return write_bare(f, bare);
    }
    f.apart(
        |scratch| write_bare(scratch, bare),
        |f, scratch| {
            arrange(f, options, shape, scratch.as_number()?);
            f.status()
        },
    )
}

/// [`number`] for a built-in writer, which stores its errors.
pub(super) fn built_in(
    f: &mut Formatter,
    step: &Step,
    shape: Shape,
    write_bare: impl FnOnce(&mut Formatter, &Step),
) {
    let (lead, options) = step::split(step);
    f.push_lead(lead);
    let written = number(f, options, shape, |f, bare| {
        write_bare(f, &step::join(&NO_LEAD, bare));
        Ok(())
    });
    f.record(written);
}

fn arrange(f: &mut Formatter, options: Options, shape: Shape, text: &str) {
    let sign_len = usize::from(text.starts_with(['+', '-', ' ']));
    let (prefix, whole, point, fraction, suffix, group) = match shape {
        Shape::Int => {
            let is_radix = matches!(options.code(), b'b' | b'o' | b'x' | b'X');
            let prefix_len = sign_len + 2 * usize::from(is_radix && options.alternate());
            let (prefix, whole) = text.split_at_checked(prefix_len).unwrap_or((text, ""));
            (prefix, whole, "", "", "", if is_radix { 4 } else { 3 })
        }
        Shape::Float => {
            let (prefix, rest) = text.split_at(sign_len);
            let (whole, rest) = split_digits(rest);
            let (point, rest) = rest.split_at(rest.starts_with('.').into());
            let (fraction, suffix) = split_digits(rest);
            (prefix, whole, point, fraction, suffix, 3)
        }
    };
    let separators = |separator: Option<u8>, digits: usize| {
        separator.map_or(0, |_| digits.saturating_sub(1) / group)
    };
    let others =
        text.len() - whole.len() + separators(options.fraction_separator(), fraction.len());

    // Zeros that pad a grouped number are digits. They may make it one wider
    // than the width, because it cannot start with a separator.
    let mut digits =
        whole.len().max(options.precision().filter(|_| shape == Shape::Int).unwrap_or(0));
    if options.separator().is_some() && options.pads_with_digits() && !whole.is_empty() {
        let room = options.width().saturating_sub(others);
        digits = digits.max(room - room.saturating_sub(1) / (group + 1));
    }
    let whole_len = digits.saturating_add(separators(options.separator(), digits));
    if options.separator().is_some() && !f.admit(whole_len - whole.len()) {
        return;
    }
    let len = others.saturating_add(whole_len);
    let body = |f: &mut Formatter| {
        let first_group = digits.saturating_sub(1) % group + 1;
        grouped(f, digits - whole.len(), whole, options.separator(), first_group, group);
        f.push_str(point);
        grouped(f, 0, fraction, options.fraction_separator(), group, group);
        f.push_str(suffix);
    };
    padded(f, options, options.number_align(), len, |f| f.push_str(prefix), body);
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// Writes `zeros` zeros and then `digits`, in groups of `group` after a first one of `first`.
fn grouped(
    f: &mut Formatter,
    zeros: usize,
    digits: &str,
    separator: Option<u8>,
    first: usize,
    group: usize,
) {
    let Some(separator) = separator else {
        f.push_repeated(b'0'.into(), zeros);
        return f.push_str(digits);
    };
    let (total, digits) = (zeros + digits.len(), digits.as_bytes());
    let digit = |at: usize| at.checked_sub(zeros).and_then(|at| digits.get(at)).copied();
    let four_at = |at: usize| match at.checked_sub(zeros).and_then(|at| digits[at..].first_chunk())
    {
        Some(&four) => four,
        None => core::array::from_fn(|index| digit(at + index).unwrap_or(b'0')),
    };
    let (mut at, mut len) = (0, first.min(total));
    while at < total {
        f.push_words(|window| {
            let end = total.min(at + 64);
            while at < end {
                window.put(separator.into(), usize::from(at > 0));
                window.put(u32::from_le_bytes(four_at(at)).into(), len);
                at += len;
                len = group.min(total - at);
            }
        });
    }
}
