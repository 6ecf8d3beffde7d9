//! Grouping and padding of any size, for a number that is already text.

use ustr_syntax::spec::Options;
use ustr_syntax::step::{self, NO_LEAD, Step};

use super::pad::padded;
use crate::format::output::Formatter;

/// How to find the parts of a number's text.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// A sign and base prefix of this length, then digits that go in groups of this size.
    Int { prefix_len: usize, group: usize },
    /// A sign, digits, a point with more digits and a suffix, each of which may be missing.
    Float,
}

/// Has `write_bare` write the number with no padding or grouping, and then adds those.
pub(super) fn number(
    f: &mut Formatter,
    options: Options,
    shape: Shape,
    write_bare: impl FnOnce(&mut Formatter, &Step),
) {
    let bare = step::join(&NO_LEAD, options.without_layout());
    if options == options.without_layout() {
        return write_bare(f, &bare);
    }
    let result = f.with_scratch(
        |scratch| {
            write_bare(scratch, &bare);
            Ok(())
        },
        |f, text| {
            arrange(f, options, shape, text.as_str().expect("numbers are ASCII"));
            Ok(())
        },
    );
    f.record(result);
}

fn arrange(f: &mut Formatter, options: Options, shape: Shape, text: &str) {
    let (prefix, whole, point, fraction, suffix, group) = match shape {
        Shape::Int { prefix_len, group } => {
            let (prefix, whole) = text.split_at(prefix_len);
            (prefix, whole, "", "", "", group)
        }
        Shape::Float => {
            let (prefix, rest) = text.split_at(text.starts_with(['+', '-', ' ']).into());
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
    let mut digits = whole.len();
    if options.separator().is_some() && options.pads_with_digits() && !whole.is_empty() {
        let room = options.width().saturating_sub(others);
        digits = digits.max(room - room.saturating_sub(1) / (group + 1));
    }
    let whole_len = digits.saturating_add(separators(options.separator(), digits));
    if !f.admit(whole_len - whole.len()) {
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
    let Some(separator) = separator else { return f.push_str(digits) };
    let mut digits = core::iter::repeat_n(b'0', zeros).chain(digits.bytes()).peekable();
    let mut left_in_group = first;
    while digits.peek().is_some() {
        f.push_words(|window| {
            for digit in digits.by_ref().take(48) {
                if left_in_group == 0 {
                    window.put(separator.into(), 1);
                    left_in_group = group;
                }
                window.put(digit.into(), 1);
                left_in_group -= 1;
            }
        });
    }
}
