use super::{Align, Options, SpecFault, code};

/// CPython keeps a float's precision this far below `INT_MAX`, to leave room for its other digits.
const MAX_FLOAT_PRECISION: usize = i32::MAX as usize - 1024;

/// The types that read a spec by the same rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// `int` and `bool`.
    Int,
    /// `float`
    Float,
    /// `str`
    Str,
    /// A Rust type of which only the text is known. It takes the specs that
    /// give the same result whether that text is a number or a string.
    Opaque,
}

/// Says whether a spec suits a class, finding faults in the order in which Python does.
#[inline(always)]
pub fn check(options: Options, class: Class) -> Result<(), SpecFault> {
    let code = match (options.code(), class) {
        (code::NONE, Class::Str) => b's',
        (code, _) => code,
    };
    if class != Class::Opaque
        && (options.separator().is_some() || options.fraction_separator().is_some())
    {
        check_separators(options, code)?;
    }
    match (class, code) {
        (Class::Int, code::NONE | b'd' | b'x' | b'X' | b'b' | b'o' | b'n' | b'c') => {
            check_int(options)
        }
        (Class::Int | Class::Float, b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'%')
        | (Class::Float, code::NONE | code::NUL | b'n') => {
            refuse(options.precision() > Some(MAX_FLOAT_PRECISION), SpecFault::PrecisionTooBig)
        }
        (Class::Str, b's') => check_str(options),
        (Class::Opaque, _) => check_opaque(options),
        _ => Err(SpecFault::UnknownCode),
    }
}

#[inline]
fn check_separators(options: Options, code: u8) -> Result<(), SpecFault> {
    if let Some(separator) = options.separator() {
        let suits = match code {
            code::NONE | code::NUL | b'd' | b'e' | b'E' | b'f' | b'F' | b'g' | b'G' | b'%' => true,
            b'b' | b'o' | b'x' | b'X' => separator == b'_',
            _ => false,
        };
        refuse(!suits, SpecFault::Separator { separator, code })?;
    }
    match options.fraction_separator() {
        Some(separator) if code == b'n' => Err(SpecFault::Separator { separator, code }),
        _ => Ok(()),
    }
}

#[inline(always)]
fn check_int(options: Options) -> Result<(), SpecFault> {
    refuse(options.precision().is_some(), SpecFault::IntPrecision)?;
    refuse(options.no_negative_zero(), SpecFault::IntNegativeZero)?;
    if options.code() == b'c' {
        refuse(options.sign().is_some(), SpecFault::CharSign)?;
        refuse(options.alternate(), SpecFault::CharAlternate)?;
    }
    Ok(())
}

#[inline(always)]
fn check_str(options: Options) -> Result<(), SpecFault> {
    refuse(options.sign() == Some(b' '), SpecFault::StrSpace)?;
    refuse(options.sign().is_some(), SpecFault::StrSign)?;
    refuse(options.no_negative_zero(), SpecFault::StrNegativeZero)?;
    refuse(options.alternate(), SpecFault::StrAlternate)?;
    refuse(options.text_align() == Align::AfterSign, SpecFault::StrAlign)
}

fn check_opaque(options: Options) -> Result<(), SpecFault> {
    let only_padding = options.has_align()
        && options.code() == code::NONE
        && options.precision().is_none()
        && options.separator().is_none()
        && options.fraction_separator().is_none()
        && check_str(options).is_ok();
    refuse(!only_padding, SpecFault::Opaque)
}

#[inline(always)]
fn refuse(faulty: bool, fault: SpecFault) -> Result<(), SpecFault> {
    if faulty { Err(fault) } else { Ok(()) }
}
