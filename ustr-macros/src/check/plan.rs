use std::ops::Range;

use ustr_syntax::percent::Dialect;
use ustr_syntax::spec::{Options, SpecFault};
use ustr_syntax::template::Conversion;

use crate::parse::Value;

/// A checked template.
#[derive(Default)]
pub(crate) struct Plan {
    /// In bytes, all text and keys have a character for each byte.
    pub(crate) dialect: Dialect,
    pub(crate) parts: Vec<Part>,
    /// The expressions in fields. They are numbered after the arguments.
    pub(crate) captures: Vec<Value>,
    /// For each argument, whether a field reads it.
    pub(crate) used: Vec<bool>,
    /// The bytes of padding and zeros that constant specs may ask for, where that is many.
    pub(crate) allowance: usize,
    /// Whether a capture may leave by the context's exit.
    pub(crate) exits: bool,
    /// How many arguments the one value after `%` must give, if they are positional.
    pub(crate) spread: Option<usize>,
}

pub(crate) enum Part {
    Text(String),
    Field(Box<Field>),
}

/// Appends text, joining it to any that comes just before.
pub(crate) fn push_text(parts: &mut Vec<Part>, text: &str) {
    match parts.last_mut() {
        Some(Part::Text(last)) => *last += text,
        _ => parts.push(Part::Text(text.into())),
    }
}

pub(crate) struct Field {
    pub(crate) range: Range<usize>,
    /// Its place among the template's fields, from one.
    pub(crate) number: usize,
    /// Which argument or capture it reads.
    pub(crate) value: usize,
    pub(crate) path: Vec<Access>,
    pub(crate) conversion: Option<Conversion>,
    pub(crate) spec: Spec,
}

pub(crate) enum Access {
    Member(syn::Member),
    Number(i64),
    Key(String),
    /// `%(key)s`
    Entry(String),
}

pub(crate) enum Spec {
    Empty,
    /// A `%` directive. Its stars are the width and the precision.
    Percent {
        options: Options,
        code: u8,
        label: Label,
        stars: Box<[Option<(Label, Field)>; 2]>,
    },
    /// `options` is `None` if the text is not in the mini-language.
    Constant {
        text: String,
        options: Option<Options>,
        verdicts: Verdicts,
    },
    /// Constant but for a nested width, a nested precision or both, which `text` surrounds.
    Sized {
        text: [String; 3],
        options: Options,
        sizes: Box<[Option<Field>; 2]>,
        if_ints: Verdicts,
        otherwise: Verdicts,
    },
    Nested {
        parts: Vec<Part>,
        verdicts: Verdicts,
    },
}

/// How an error at run time names the argument of a directive.
pub(crate) enum Label {
    Only,
    Number(usize),
    Key(String),
}

/// Which kinds a spec suits.
pub(crate) enum Verdicts {
    /// It suits some built-in type, and the runtime has a message for each that it does not.
    Standard { code: char, faults: KindFaults },
    /// It suits only custom types.
    Custom(Refusal),
}

/// Why each kind refuses a spec, as format strings of `on_unimplemented` in which the type is `{T}`.
pub(crate) struct Refusal {
    pub(crate) messages: [String; 5],
}

impl Refusal {
    /// Each message once, with the first kind that gets it.
    pub(crate) fn distinct_messages(&self) -> impl Iterator<Item = (usize, &String)> {
        self.messages
            .iter()
            .enumerate()
            .filter(|&(kind, message)| !self.messages[..kind].contains(message))
    }
}

/// The faults on int, float, str, `Display` and other objects, in that order.
pub(crate) type KindFaults = [Option<SpecFault>; 5];
