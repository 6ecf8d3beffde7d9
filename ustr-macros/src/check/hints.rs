//! The `help:` line of each error.

use ustr_syntax::Fault;
use ustr_syntax::spec::SpecFault;

use super::spec::is_standard;
use crate::parse::Arguments;

/// Every presentation code.
pub(super) const CODES: &str = "sbcdoxXneEfFgG%";

pub(super) fn for_template(fault: Fault) -> &'static str {
    match fault {
        Fault::SingleOpen => "write `{{` for a literal brace",
        Fault::SingleClose => "write `}}` for a literal brace",
        Fault::UnclosedField | Fault::UnclosedSpec | Fault::BraceInName => {
            "close the field with `}`, or write `{{` for a literal brace"
        }
        Fault::UnknownConversion('?') => {
            "write `!r`, which prints the repr, or `Debug` if there is none"
        }
        Fault::MissingConversion | Fault::UnknownConversion(_) => {
            "the conversions are `!s` (str), `!r` (repr) and `!a` (ascii); a spec follows `:`"
        }
        Fault::LongConversion => {
            "a conversion is one letter, and a spec follows a colon: `{!r:>10}`"
        }
        Fault::EmptyAttribute => {
            "put a name after `.` and a key in `[]`; a precision follows a colon: `{:.2f}`"
        }
        Fault::TextAfterIndex => "put `.` before an attribute, and `:` before a spec",
        Fault::UnclosedIndex => "close the index with `]`",
        Fault::AutomaticThenManual | Fault::ManualThenAutomatic => {
            "number all of the positional fields, or none"
        }
        Fault::TooManyDigits => "a number in a template is at most 9223372036854775807",
        Fault::TooDeep => "format the inner spec first, and pass it as one argument",
    }
}

pub(super) fn for_missing_argument(index: u64, arguments: &Arguments) -> String {
    let given = arguments.positional_count();
    let count = match given {
        0 => "there are no positional arguments".into(),
        1 => "there is 1 positional argument".into(),
        _ => format!("there are {given} positional arguments"),
    };
    match arguments.keywords().next() {
        Some(keyword) => {
            format!("{count}; a keyword argument is used by name, as in `{{{keyword}}}`")
        }
        None if index == given as u64 && given > 0 => {
            format!("{count}, counted from 0; add another")
        }
        None => format!("{count}; add one, or capture a variable, as in `{{name}}`"),
    }
}

/// The fix for a spec that no built-in type takes. `name` is its field's, if it has a field.
pub(super) fn for_spec(spec: &str, name: Option<&str>, fault: SpecFault) -> String {
    let written = |conversion: &str, spec: &str| match name {
        Some(name) if spec.is_empty() => format!("`{{{name}{conversion}}}`"),
        Some(name) => format!("`{{{name}{conversion}:{spec}}}`"),
        None => format!("`{spec}`"),
    };
    if let (Some(rest), Some(_)) = (spec.strip_suffix('?'), name) {
        let rest = rest.trim_end_matches(['x', 'X']).replace('#', "");
        return format!("Python writes `?` as the conversion `!r`: {}", written("!r", &rest));
    }
    for conversion in ["!r", "!s", "!a", "r", "a"] {
        if let Some(rest) =
            spec.strip_suffix(conversion).filter(|&rest| name.is_some() && is_standard(rest))
        {
            let conversion = format!("!{}", conversion.trim_start_matches('!'));
            return format!("a conversion comes before the colon: {}", written(&conversion, rest));
        }
    }
    if let Some(rest) = spec.strip_suffix("f%").filter(|rest| is_standard(&format!("{rest}f"))) {
        let (text, code) = (written("", &format!("{rest}f")), written("", &format!("{rest}%")));
        return format!(
            "put the percent sign after the field, {text}, or write {code} to multiply by 100"
        );
    }
    if has_rust_sizes(spec) {
        return format!(
            "Python nests a field for a width or precision: {}",
            written("", &nest_sizes(spec))
        );
    }
    if let Some(rest) =
        spec.strip_suffix(['i', 'u']).filter(|&rest| is_standard(&format!("{rest}d")))
    {
        return format!(
            "the code for a decimal integer is `d`: {}",
            written("", &format!("{rest}d"))
        );
    }
    match (fault, nearest_standard(spec)) {
        (SpecFault::Separator { separator: b',', code: b'b' | b'o' | b'x' | b'X' }, _) => {
            format!("this base is grouped by `_`: {}", written("", &spec.replace(',', "_")))
        }
        (SpecFault::IntPrecision, _) => {
            "integers have no precision; use `f` for decimal places, or pad with zeros, as in `02d`".into()
        }
        (SpecFault::TooManyDigits | SpecFault::PrecisionTooBig, _) => "use a smaller number".into(),
        (SpecFault::MissingPrecision, _) => "put the number of digits after the `.`, as in `.2f`".into(),
        (SpecFault::UnknownCode, _) => {
            "the codes are `s` for strings, `d b o x X c n` for integers and `f F e E g G n %` for numbers".into()
        }
        (_, Some(nearest)) => format!("did you mean {}?", written("", &nearest)),
        (_, None) => "a spec is `[[fill]align][sign][z][#][0][width][,][.precision][code]`; only a type \
                      with its own `PyFormat` takes any other"
            .into(),
    }
}

pub(super) fn has_rust_sizes(spec: &str) -> bool {
    spec.contains('$') || spec.contains(".*")
}

/// Rust's `width$` and `.*` as nested fields.
pub(super) fn nest_sizes(spec: &str) -> String {
    let mut nested = String::new();
    for piece in spec.replace(".*", ".{}").split_inclusive('$') {
        let Some(piece) = piece.strip_suffix('$') else { return nested + piece };
        let before = piece.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
        let name = &piece[before.len()..];
        let zero = usize::from(name.len() > 1 && name.starts_with('0'));
        nested += &format!("{before}{}{{{}}}", &name[..zero], &name[zero..]);
    }
    nested
}

/// The characters of a spec, with each nested field as one.
pub(super) fn units(mut spec: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = spec.chars().next()?;
        let nested = spec.find('}').filter(|_| first == '{');
        let unit;
        (unit, spec) = spec.split_at(nested.map_or(first.len_utf8(), |close| close + 1));
        Some(unit)
    })
}

/// A valid spec that differs by one character: moved if that will do, else dropped.
fn nearest_standard(spec: &str) -> Option<String> {
    let units: Vec<&str> = units(spec).collect();
    if units.len() > 16 {
        return None;
    }
    let without = |at: usize| [&units[..at], &units[at + 1..]].concat();
    let is_number = |at: usize| units[at].starts_with(|c: char| c.is_ascii_digit() || c == '{');
    let moved = (0..units.len()).filter(|&from| !is_number(from)).flat_map(|from| {
        let (rest, unit) = (without(from), units[from]);
        (0..units.len()).rev().map(move |to| [&rest[..to], &[unit], &rest[to..]].concat())
    });
    let dropped = (0..units.len()).rev().map(without);
    let mut candidates = moved.chain(dropped).map(String::from_iter);
    candidates.find(|candidate| !candidate.is_empty() && is_standard(candidate))
}

pub(super) fn for_attribute(name: &str) -> String {
    if is_standard(&format!(".{name}")) {
        return format!("a spec follows a colon: `{{:.{name}}}`");
    }
    "a field that names an argument reads only struct fields; do anything else in the argument itself".into()
}
