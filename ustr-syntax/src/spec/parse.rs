use super::{Align, Options, SpecFault, code};
use crate::digits::read_number;

/// Reads a spec. Whether it suits a type is for [`check`](super::check()) to say.
#[inline]
pub fn parse(spec: &str) -> Result<Options, SpecFault> {
    let mut options = Options::EMPTY;
    let mut reader = Reader { spec, at: 0 };
    let Some(first) = spec.chars().next() else { return Ok(options) };

    let mut has_fill = false;
    if let Some(align) = reader.align_at(first.len_utf8()) {
        options.set_fill(first.into());
        options.set_align(align, true);
        has_fill = true;
    } else if let Some(align) = reader.align_at(0) {
        options.set_align(align, true);
    }
    if let Some(sign @ (b'+' | b'-' | b' ')) = reader.peek() {
        options.set_sign(sign);
        reader.at += 1;
    }
    if reader.eat(b'z') {
        options.set_no_negative_zero();
    }
    if reader.eat(b'#') {
        options.set_alternate();
    }
    if !has_fill && reader.eat(b'0') {
        options.set_fill(b'0'.into());
        if !options.has_align() {
            options.set_align(Align::AfterSign, false);
        }
    }
    options.set_width(reader.number()?.unwrap_or(0));
    options.set_separator(reader.separator()?);
    if reader.eat(b'.') {
        let precision = reader.number()?;
        options.set_fraction_separator(reader.separator()?);
        match precision {
            Some(precision) => options = options.with_precision(precision),
            None if options.fraction_separator().is_some() => {}
            None => return Err(SpecFault::MissingPrecision),
        }
    }
    options.set_code(match spec.as_bytes()[reader.at..] {
        [] => code::NONE,
        [letter @ b' '..=b'~'] => letter,
        [0] => code::NUL,
        _ if spec[reader.at..].chars().nth(1).is_none() => code::UNPRINTABLE,
        _ => return Err(SpecFault::Invalid { from: reader.at }),
    });
    Ok(options.settle())
}

struct Reader<'a> {
    spec: &'a str,
    at: usize,
}

impl Reader<'_> {
    #[inline]
    fn peek(&self) -> Option<u8> {
        self.spec.as_bytes().get(self.at).copied()
    }

    #[inline]
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    /// If an alignment stands at `at`, moves past it.
    #[inline]
    fn align_at(&mut self, at: usize) -> Option<Align> {
        let align = match self.spec.as_bytes().get(at)? {
            b'<' => Align::Left,
            b'=' => Align::AfterSign,
            b'>' => Align::Right,
            b'^' => Align::Center,
            _ => return None,
        };
        self.at = at + 1;
        Some(align)
    }

    #[inline]
    fn number(&mut self) -> Result<Option<u64>, SpecFault> {
        read_number(self.spec, &mut self.at).map_err(|_| SpecFault::TooManyDigits)
    }

    /// Reads `,` or `_`, and gives 0 for neither.
    #[inline]
    fn separator(&mut self) -> Result<u8, SpecFault> {
        let Some(separator @ (b',' | b'_')) = self.peek() else { return Ok(0) };
        self.at += 1;
        match self.peek() {
            Some(next @ (b',' | b'_')) if next != separator => Err(SpecFault::BothSeparators),
            _ => Ok(separator),
        }
    }
}
