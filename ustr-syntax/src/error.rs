use core::fmt;
use core::ops::Range;

/// A malformed template. Python raises `ValueError` for each of these.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// What is wrong.
    pub fault: Fault,
    /// The bytes of the template that are at fault.
    pub range: Range<usize>,
}

/// The ways in which a template can be malformed. `Display` gives Python's message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// `{` ends the template.
    SingleOpen,
    /// `}` closes no field.
    SingleClose,
    /// `{0`
    UnclosedField,
    /// `{0:>5`
    UnclosedSpec,
    /// `{a{b}}`
    BraceInName,
    /// `{0!`
    MissingConversion,
    /// `{0!rs}`
    LongConversion,
    /// `{0!x}`
    UnknownConversion(char),
    /// `{0.}` or `{0[]}`
    EmptyAttribute,
    /// `{0[1]x}`
    TextAfterIndex,
    /// A `[` that is never closed.
    UnclosedIndex,
    /// `{}{0}`
    AutomaticThenManual,
    /// `{0}{}`
    ManualThenAutomatic,
    /// A number above `i64::MAX`.
    TooManyDigits,
    /// `{:{:{}}}`
    TooDeep,
}

impl Fault {
    /// Places the fault in a template.
    pub fn at(self, range: Range<usize>) -> Error {
        Error { fault: self, range }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Fault::SingleOpen => "Single '{' encountered in format string",
            Fault::SingleClose => "Single '}' encountered in format string",
            Fault::UnclosedField => "expected '}' before end of string",
            Fault::UnclosedSpec => "unmatched '{' in format spec",
            Fault::BraceInName => "unexpected '{' in field name",
            Fault::MissingConversion => "end of string while looking for conversion specifier",
            Fault::LongConversion => "expected ':' after conversion specifier",
            Fault::UnknownConversion(c) if c.is_ascii_graphic() => {
                return write!(f, "Unknown conversion specifier {c}");
            }
            Fault::UnknownConversion(c) => {
                return write!(f, "Unknown conversion specifier \\x{:x}", u32::from(c));
            }
            Fault::EmptyAttribute => "Empty attribute in format string",
            Fault::TextAfterIndex => "Only '.' or '[' may follow ']' in format field specifier",
            Fault::UnclosedIndex => "Missing ']' in format string",
            Fault::AutomaticThenManual => {
                "cannot switch from automatic field numbering to manual field specification"
            }
            Fault::ManualThenAutomatic => {
                "cannot switch from manual field specification to automatic field numbering"
            }
            Fault::TooManyDigits => "Too many decimal digits in format string",
            Fault::TooDeep => "Max string recursion exceeded",
        })
    }
}
