//! Python's built-in values.

use super::{Outcome, Text, escape, float, is_printable, lossy, raise, text};

#[derive(Clone, Debug, PartialEq)]
pub enum Py {
    None,
    Bool(bool),
    Int(i128),
    Float(f64),
    Str(Text),
    Bytes(Vec<u8>),
    List(Vec<Py>),
    Tuple(Vec<Py>),
    Dict(Vec<(Py, Py)>),
}

impl From<&str> for Py {
    fn from(string: &str) -> Self {
        Py::Str(text(string))
    }
}

impl Py {
    pub fn type_name(&self) -> &'static str {
        match self {
            Py::None => "NoneType",
            Py::Bool(_) => "bool",
            Py::Int(_) => "int",
            Py::Float(_) => "float",
            Py::Str(_) => "str",
            Py::Bytes(_) => "bytes",
            Py::List(_) => "list",
            Py::Tuple(_) => "tuple",
            Py::Dict(_) => "dict",
        }
    }

    pub fn as_int(&self) -> Option<i128> {
        match *self {
            Py::Bool(value) => Some(value.into()),
            Py::Int(value) => Some(value),
            _ => None,
        }
    }

    pub fn as_float(&self) -> Option<f64> {
        if let Py::Float(value) = *self { Some(value) } else { Some(self.as_int()? as f64) }
    }

    pub fn str(&self) -> Text {
        if let Py::Str(text) = self { text.clone() } else { self.repr() }
    }

    pub fn repr(&self) -> Text {
        let list = |open, items: Vec<Text>, close| {
            [text(open), items.join(&text(", ")[..]), text(close)].concat()
        };
        let reprs = |items: &[Py]| items.iter().map(Py::repr).collect();
        match self {
            Py::None => text("None"),
            Py::Bool(value) => text(if *value { "True" } else { "False" }),
            Py::Int(value) => text(&value.to_string()),
            Py::Float(value) => {
                let sign = if value.is_sign_negative() && !value.is_nan() { "-" } else { "" };
                text(&(sign.to_owned() + &float::unsigned(*value, '\0', None, false)))
            }
            Py::Str(string) => quoted(string, is_printable),
            Py::Bytes(bytes) => {
                let units = Vec::from_iter(bytes.iter().map(|&byte| byte.into()));
                [text("b"), quoted(&units, |c| (0x20..0x7f).contains(&c))].concat()
            }
            Py::List(items) => list("[", reprs(items), "]"),
            Py::Tuple(items) => list("(", reprs(items), if items.len() == 1 { ",)" } else { ")" }),
            Py::Dict(entries) => {
                let entry =
                    |(key, value): &(Py, Py)| [key.repr(), text(": "), value.repr()].concat();
                list("{", entries.iter().map(entry).collect(), "}")
            }
        }
    }

    pub fn ascii(&self) -> Text {
        self.repr()
            .into_iter()
            .flat_map(|c| if c < 0x80 { vec![c] } else { text(&escape(c)) })
            .collect()
    }

    /// As ustr documents, only the numeric attributes exist.
    pub fn attribute(&self, name: &str) -> Outcome<Py> {
        Ok(match (self, self.as_int(), name) {
            (_, Some(value), "real" | "numerator") => Py::Int(value),
            (_, Some(_), "imag") => Py::Int(0),
            (_, Some(_), "denominator") => Py::Int(1),
            (Py::Float(_), _, "real") => self.clone(),
            (Py::Float(_), _, "imag") => Py::Float(0.0),
            _ => raise!(AttributeError, "'{}' object has no attribute '{name}'", self.type_name()),
        })
    }

    /// An integer key is never negative in a template.
    pub fn item(&self, key: &Py) -> Outcome<Py> {
        let (name, key_type) = (self.type_name(), key.type_name());
        Ok(match (self, key.as_int().map(|index| index as usize)) {
            (Py::Dict(entries), _) => match entries.iter().find(|entry| entry.0 == *key) {
                Some(entry) => entry.1.clone(),
                None => raise!(KeyError, "{}", lossy(&key.repr())),
            },
            (Py::List(items) | Py::Tuple(items), Some(index)) => match items.get(index) {
                Some(item) => item.clone(),
                None => raise!(IndexError, "{name} index out of range"),
            },
            (Py::Str(text), Some(index)) => match text.get(index) {
                Some(&c) => Py::Str(vec![c]),
                None => raise!(IndexError, "string index out of range"),
            },
            (Py::List(_) | Py::Tuple(_), _) => {
                raise!(TypeError, "{name} indices must be integers or slices, not {key_type}")
            }
            (Py::Bytes(_), _) => {
                raise!(TypeError, "byte indices must be integers or slices, not {key_type}")
            }
            (Py::Str(_), _) => {
                raise!(TypeError, "string indices must be integers, not '{key_type}'")
            }
            _ => raise!(TypeError, "'{name}' object is not subscriptable"),
        })
    }
}

fn quoted(string: &[u32], is_printable: fn(u32) -> bool) -> Text {
    let [single, double, backslash] = ['\'', '"', '\\'].map(u32::from);
    let quote = if string.contains(&single) && !string.contains(&double) { double } else { single };
    let mut out = vec![quote];
    for &c in string {
        match c {
            9 => out.extend(text("\\t")),
            10 => out.extend(text("\\n")),
            13 => out.extend(text("\\r")),
            _ if c == quote || c == backslash => out.extend([backslash, c]),
            _ if is_printable(c) => out.push(c),
            _ => out.extend(text(&escape(c))),
        }
    }
    out.push(quote);
    out
}
