mod compile;
mod field;
mod list;
mod run;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use ustr_syntax::name::Key;

pub use field::Field;

use self::compile::Program;
use super::source::{self, Source};
use super::{Args, Lookup, vformat};
use crate::format::Object;
use crate::{Error, ItemKey, Result, StrLike};

/// Which of Python's two syntaxes a [`Template`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Syntax {
    /// `str.format`: `{name:>8}`
    Braces,
    /// The `%` operator: `%(name)8s`
    Percent,
}

/// A run-time template that is parsed once. Pass it to any of the macros.
///
/// A malformed template is refused when it is made, and one that asks for the
/// wrong things can be refused before it is first used.
///
/// ```
/// use ustr::{Args, Template, pyformat};
///
/// let line = Template::new("{name:<8}{score:6.1f}")?;
/// line.validate(&Args::new().kwarg("name", &"").kwarg("score", &0.0))?;
/// assert_eq!(pyformat!(line, name = "Ada", score = 93.456)?, "Ada       93.5");
///
/// let pair = Template::percent("%s=%03d")?;
/// assert_eq!(pyformat!(pair % ("id", 7))?, "id=007");
///
/// let error = Template::new("total: {0:>8").unwrap_err();
/// assert_eq!(error.to_string(), "unmatched '{' in format spec");
/// assert_eq!(error.position(), Some(7));
/// # Ok::<(), ustr::Error>(())
/// ```
#[derive(Clone)]
pub struct Template {
    text: String,
    surrogates: Vec<(usize, u32)>,
    program: Program,
    syntax: Syntax,
    output_limit: Option<usize>,
}

impl Template {
    /// Parses a `str.format` template.
    ///
    /// # Errors
    ///
    /// `ValueError` for its first fault, with the position. A spec is not judged
    /// here, because what it may say depends on its value; see [`validate`](Self::validate).
    pub fn new(text: impl StrLike) -> Result<Self> {
        Template::with_syntax(text, Syntax::Braces)
    }

    /// Parses a `%` template.
    ///
    /// # Errors
    ///
    /// `ValueError` for its first fault, with the position.
    pub fn percent(text: impl StrLike) -> Result<Self> {
        Template::with_syntax(text, Syntax::Percent)
    }

    /// Parses a template of either syntax.
    ///
    /// # Errors
    ///
    /// `ValueError` for its first fault, with the position.
    pub fn with_syntax(text: impl StrLike, syntax: Syntax) -> Result<Self> {
        let (text, surrogates) = source::encode(text.text());
        let program = compile::compile(Source::new(&text, &surrogates), syntax)?;
        Ok(Template { text, surrogates, program, syntax, output_limit: None })
    }

    /// Gives this template its own [output limit](crate::set_output_limit), in bytes.
    #[must_use]
    pub fn with_output_limit(self, bytes: usize) -> Self {
        Template { output_limit: Some(bytes), ..self }
    }

    /// The text, which positions refer to. A lone surrogate is U+FFFD here.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Which syntax it has.
    pub fn syntax(&self) -> Syntax {
        self.syntax
    }

    /// Every use of an argument from left to right, nested fields and each `*` included.
    ///
    /// ```
    /// use ustr::{ItemKey, Template};
    ///
    /// let template = Template::new("{user.name:{}}")?;
    /// let arguments: Vec<_> = template.fields().map(|field| field.argument()).collect();
    /// assert_eq!(arguments, [ItemKey::Str("user"), ItemKey::Int(0)]);
    /// # Ok::<(), ustr::Error>(())
    /// ```
    pub fn fields(&self) -> impl Iterator<Item = Field<'_>> {
        let entries = list::entries(&self.text, self.syntax).flat_map(Result::unwrap_or_default);
        entries.map(|entry| Field::new(&self.text, entry))
    }

    /// Checks that it asks for no argument beyond `positional` of them and these keywords.
    ///
    /// # Errors
    ///
    /// `IndexError` for a position and `KeyError` for a keyword, with the field's position.
    pub fn check_names(&self, positional: usize, keywords: &[&str]) -> Result<()> {
        let nothing = Lookup { positional: Some(&[]), keywords: &[], mappings: &[] };
        let unknown = self.fields().find_map(|field| match field.argument() {
            ItemKey::Int(index) if index as u64 >= positional as u64 => {
                Some((Key::Number(index as u64), field))
            }
            ItemKey::Str(name) if !keywords.contains(&name) => Some((Key::Text(name), field)),
            _ => None,
        });
        let Some((key, field)) = unknown else { return Ok(()) };
        nothing.find(key).map(drop::<Object<'_>>).map_err(|error| error.at(field.range()))
    }

    /// Checks names, attributes and specs, by formatting a sample of the real arguments.
    ///
    /// # Errors
    ///
    /// What formatting the sample gives.
    pub fn validate(&self, sample: &Args<'_>) -> Result<()> {
        vformat(self, sample).map(drop)
    }

    fn source(&self) -> Source<'_> {
        Source::new(&self.text, &self.surrogates)
    }
}

/// Parses a `str.format` template.
impl FromStr for Template {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Template::new(text)
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl fmt::Debug for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Template").field(&self.syntax()).field(&self.text).finish()
    }
}
