//! Drivers for the crates that read templates at run time. Each gives `None` for one that it cannot run.

use rustpython_format::{CharLen, FormatPart, FormatSpec, FormatString, FromTemplate};

#[derive(Clone, Copy)]
pub enum Argument<'a> {
    Int(i64),
    Float(f64),
    Str(&'a str),
}

macro_rules! arguments {
    ($($type:ty: |$value:ident| $argument:expr;)*) => {$(
        impl<'a> From<&'a $type> for Argument<'a> {
            fn from($value: &'a $type) -> Self {
                $argument
            }
        }
    )*};
}
arguments! {
    i64: |value| Argument::Int(*value);
    u32: |value| Argument::Int((*value).into());
    usize: |value| Argument::Int(*value as i64);
    f64: |value| Argument::Float(*value);
    String: |value| Argument::Str(value);
}

/// `strfmt` has no automatic numbering.
pub fn with_numbers(template: &str) -> String {
    let pieces = template.split('{').enumerate();
    pieces
        .map(|(n, piece)| if n == 0 { piece.into() } else { format!("{{{}{piece}", n - 1) })
        .collect()
}

/// Through the closure interface, which spares it building a map.
pub fn strfmt(template: &str, arguments: &[Argument]) -> Option<String> {
    let result = strfmt::strfmt_map(template, |mut field| {
        match field.key.parse().ok().and_then(|index: usize| arguments.get(index)) {
            Some(&Argument::Int(value)) => field.i64(value),
            Some(&Argument::Float(value)) => field.f64(value),
            Some(&Argument::Str(value)) => field.str(value),
            None => Err(strfmt::FmtError::KeyError(field.key.into())),
        }
    });
    result.ok()
}

struct Counted<'a>(&'a str);

impl CharLen for Counted<'_> {
    fn char_len(&self) -> usize {
        self.0.chars().count()
    }
}

impl std::ops::Deref for Counted<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.0
    }
}

pub fn rustpython(template: &str, arguments: &[Argument]) -> Option<String> {
    let (mut text, mut arguments) = (String::new(), arguments.iter());
    for part in FormatString::from_str(template).ok()?.format_parts {
        text += &match part {
            FormatPart::Literal(literal) => literal,
            FormatPart::Field { format_spec, .. } => {
                let spec = FormatSpec::parse(&format_spec).ok()?;
                match *arguments.next()? {
                    Argument::Int(value) => spec.format_int(&num_bigint_04::BigInt::from(value)),
                    Argument::Float(value) => spec.format_float(value),
                    Argument::Str(value) => spec.format_string(&Counted(value)),
                }
                .ok()?
            }
        };
    }
    Some(text)
}
