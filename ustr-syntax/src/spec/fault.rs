use alloc::format;
use alloc::string::{String, ToString};

use super::code;
use crate::Fault;

/// Why a spec is malformed, or does not suit a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpecFault {
    /// More than a code is left over.
    Invalid {
        /// The offset in the spec where the parser stopped.
        from: usize,
    },
    /// A width or precision above `i64::MAX`.
    TooManyDigits,
    /// `,_`
    BothSeparators,
    /// A `.` with nothing after it.
    MissingPrecision,
    /// A separator with a code that is not grouped by it.
    Separator {
        /// `,` or `_`.
        separator: u8,
        /// The spec's code, or the type's default.
        code: u8,
    },
    /// A code that the type lacks.
    UnknownCode,
    /// A float precision near `i32::MAX` or above.
    PrecisionTooBig,
    /// A precision on an integer.
    IntPrecision,
    /// `z` on an integer.
    IntNegativeZero,
    /// A sign with the code `c`.
    CharSign,
    /// `#` with the code `c`.
    CharAlternate,
    /// A space as the sign of a string.
    StrSpace,
    /// `+` or `-` on a string.
    StrSign,
    /// `z` on a string.
    StrNegativeZero,
    /// `#` on a string.
    StrAlternate,
    /// `=` on a string.
    StrAlign,
    /// More than padding on a [`Class::Opaque`](super::Class::Opaque) type.
    Opaque,
    /// Any spec on a type that takes none, such as a list. Python raises `TypeError`.
    Unsupported,
}

impl SpecFault {
    /// Python's message for this fault in `spec`, on a value whose type is called `type_name`.
    pub fn message(self, spec: &str, type_name: &str) -> String {
        let last = spec.chars().next_back().unwrap_or('\0');
        let fixed = match self {
            SpecFault::Invalid { .. } => {
                return format!(
                    "Invalid format specifier '{spec}' for object of type '{type_name}'"
                );
            }
            SpecFault::Separator { separator, code } => {
                let code = if code == code::UNPRINTABLE { last } else { code.into() };
                return format!(
                    "Cannot specify '{}' with '{}'.",
                    char::from(separator),
                    shown(code)
                );
            }
            SpecFault::UnknownCode => {
                let code = shown(last);
                return format!("Unknown format code '{code}' for object of type '{type_name}'");
            }
            SpecFault::Opaque => {
                return format!(
                    "'{type_name}' is known only as Display, so it takes only a fill, an explicit \
                     alignment and a width"
                );
            }
            SpecFault::Unsupported => {
                return format!("unsupported format string passed to {type_name}.__format__");
            }
            SpecFault::TooManyDigits => return Fault::TooManyDigits.to_string(),
            SpecFault::BothSeparators => "Cannot specify both ',' and '_'.",
            SpecFault::MissingPrecision => "Format specifier missing precision",
            SpecFault::PrecisionTooBig => "precision too big",
            SpecFault::IntPrecision => "Precision not allowed in integer format specifier",
            SpecFault::IntNegativeZero => {
                "Negative zero coercion (z) not allowed in integer format specifier"
            }
            SpecFault::CharSign => "Sign not allowed with integer format specifier 'c'",
            SpecFault::CharAlternate => {
                "Alternate form (#) not allowed with integer format specifier 'c'"
            }
            SpecFault::StrSpace => "Space not allowed in string format specifier",
            SpecFault::StrSign => "Sign not allowed in string format specifier",
            SpecFault::StrNegativeZero => {
                "Negative zero coercion (z) not allowed in string format specifier"
            }
            SpecFault::StrAlternate => "Alternate form (#) not allowed in string format specifier",
            SpecFault::StrAlign => "'=' alignment not allowed in string format specifier",
        };
        fixed.into()
    }
}

fn shown(code: char) -> String {
    if matches!(code, '!'..='\x7f') { code.into() } else { format!("\\x{:x}", u32::from(code)) }
}
