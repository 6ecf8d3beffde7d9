use proc_macro2::{Delimiter, Span, TokenTree};
use syn::buffer::Cursor;
use syn::parse::ParseStream;
use syn::{Error, Lit, Result};
use ustr_syntax::percent::Dialect;

use super::value::is_at_comma;

/// A template that is known at compile time: string literals and `concat!`s, one after another.
pub(crate) struct Literal {
    /// For byte strings, a character for each byte.
    pub(crate) text: String,
    pub(crate) dialect: Dialect,
    /// Where each piece starts in the text, and its token.
    pieces: Vec<(usize, Span)>,
}

impl Literal {
    pub(super) fn empty() -> Self {
        Literal { text: String::new(), dialect: Dialect::Text, pieces: Vec::new() }
    }

    /// The span of the token that holds this offset. Names in a field resolve as if written there.
    pub(crate) fn span_at(&self, offset: usize) -> Span {
        let piece = self.pieces.iter().rfind(|(start, _)| *start <= offset);
        piece.map_or_else(Span::call_site, |&(_, span)| span)
    }

    /// The offset in `text` of one in the template as the parser reads it.
    pub(crate) fn text_offset(&self, offset: usize) -> usize {
        match self.dialect {
            Dialect::Text => offset,
            Dialect::Bytes => self.text.chars().take(offset).map(char::len_utf8).sum(),
        }
    }

    /// Reads the template if it is a literal, and otherwise leaves the input as it is.
    pub(super) fn read(input: ParseStream) -> Result<Option<Self>> {
        input.step(|start| {
            let (mut literal, mut cursor) = (Literal::empty(), *start);
            while let Some(rest) = literal.push(cursor, false) {
                cursor = rest;
            }
            if literal.pieces.is_empty() {
                refuse_other_literal(cursor)?;
                return Ok((None, *start));
            }
            if let Some((token, _)) = cursor.literal()
                && matches!(Lit::new(token.clone()), Lit::Str(_) | Lit::ByteStr(_))
                && token.to_string().starts_with('b') != (literal.dialect == Dialect::Bytes)
            {
                let help = "help: give all of the parts the prefix `b`, or none";
                let message = format!("cannot mix bytes and nonbytes literals\n{help}");
                return Err(Error::new(token.span(), message));
            }
            if let Some((name, _)) = cursor.punct().and_then(|(_, rest)| rest.ident())
                && name == "format"
            {
                let help = "help: pass the arguments to the macro: `pyformat!(\"{}\", value)`";
                return Err(Error::new(
                    name.span(),
                    format!("the macro calls `.format` itself\n{help}"),
                ));
            }
            // `"...".to_owned()` is an expression that only starts with a literal.
            let continues = cursor.punct().is_some_and(|(punct, _)| punct.as_char() == '.');
            Ok(if continues { (None, *start) } else { (Some(literal), cursor) })
        })
    }

    /// Appends the piece at `cursor`. Inside `concat!` it may be a literal of any type.
    fn push<'a>(&mut self, cursor: Cursor<'a>, in_concat: bool) -> Option<Cursor<'a>> {
        let (len, count, dialect) = (self.text.len(), self.pieces.len(), self.dialect);
        let rest = self.try_push(cursor, in_concat);
        if rest.is_none() {
            self.text.truncate(len);
            self.pieces.truncate(count);
            self.dialect = dialect;
        }
        rest
    }

    fn try_push<'a>(&mut self, cursor: Cursor<'a>, in_concat: bool) -> Option<Cursor<'a>> {
        // The span must come from inside the invisible group, or captured names would not resolve.
        if let Some((inside, _, rest)) = cursor.group(Delimiter::None) {
            return self.try_push(inside, in_concat)?.eof().then_some(rest);
        }
        let (text, span, rest) = match cursor.token_tree()? {
            (TokenTree::Literal(token), rest) => {
                let span = token.span();
                let text = match Lit::new(token) {
                    Lit::ByteStr(bytes)
                        if bytes.suffix().is_empty()
                            && !in_concat
                            && (self.pieces.is_empty() || self.dialect == Dialect::Bytes) =>
                    {
                        self.dialect = Dialect::Bytes;
                        widen(&bytes.value())
                    }
                    Lit::Str(text) if text.suffix().is_empty() && self.dialect == Dialect::Text => {
                        text.value()
                    }
                    Lit::Char(c) if in_concat => c.value().into(),
                    Lit::Int(number) if in_concat => number.base10_digits().into(),
                    Lit::Float(number) if in_concat => number.base10_digits().into(),
                    _ => return None,
                };
                (text, span, rest)
            }
            (TokenTree::Ident(word), rest) if in_concat && (word == "true" || word == "false") => {
                (word.to_string(), word.span(), rest)
            }
            (TokenTree::Punct(minus), rest) if in_concat && minus.as_char() == '-' => {
                self.text.push('-');
                return self.try_push(rest, in_concat);
            }
            _ if self.dialect == Dialect::Bytes => return None,
            _ => match macro_call(cursor)? {
                (name, inside, rest) if name == "concat" => {
                    self.pieces.push((self.text.len(), name.span()));
                    return self.push_list(inside).map(|()| rest);
                }
                (name, inside, rest) if name == "stringify" => {
                    (inside.token_stream().to_string(), inside.span(), rest)
                }
                _ => return None,
            },
        };
        self.pieces.push((self.text.len(), span));
        self.text += &text;
        Some(rest)
    }

    fn push_list(&mut self, mut cursor: Cursor) -> Option<()> {
        while !cursor.eof() {
            cursor = self.try_push(cursor, true).filter(|&rest| is_at_comma(rest))?;
            cursor = cursor.punct().map_or(cursor, |(_, rest)| rest);
        }
        Some(())
    }
}

/// Bytes as text, with a character for each.
pub(crate) fn widen(bytes: &[u8]) -> String {
    bytes.iter().map(|&byte| char::from(byte)).collect()
}

/// The inverse of [`widen`].
pub(crate) fn narrow(text: &str) -> Vec<u8> {
    text.chars().map(|c| c as u8).collect()
}

/// Reads `path::name!(inside)`.
fn macro_call(mut cursor: Cursor) -> Option<(proc_macro2::Ident, Cursor, Cursor)> {
    loop {
        while let Some((_, rest)) = cursor.punct().filter(|(punct, _)| punct.as_char() == ':') {
            cursor = rest;
        }
        let (name, rest) = cursor.ident()?;
        match rest.punct()? {
            (punct, _) if punct.as_char() == ':' => cursor = rest,
            (punct, rest) if punct.as_char() == '!' => {
                return rest.any_group().map(|(inside, _, _, rest)| (name, inside, rest));
            }
            _ => return None,
        }
    }
}

fn refuse_other_literal(cursor: Cursor) -> Result<()> {
    match cursor.literal() {
        Some((token, rest)) if is_at_comma(rest) => {
            let help = match token.to_string().strip_prefix(['b', 'c']) {
                Some(_) => "remove the prefix".into(),
                None => format!("to format this value, write `\"{{}}\", {token}`"),
            };
            Err(Error::new(token.span(), format!("the template must be a string\nhelp: {help}")))
        }
        _ => Ok(()),
    }
}
