use super::{Align, Options, SpecFault, code};
use crate::digits::{may_start_number, read_number};

/// Reads a spec. Whether it suits a type is for [`check`](super::check()) to say.
#[inline(always)]
pub fn parse(spec: &str) -> Result<Options, SpecFault> {
    let mut options = Options::EMPTY;
    let mut reader = Reader { spec, at: 0, next: 0 };
    reader.skip(0);

    let (fill, fill_len) =
        if reader.next.is_ascii() { (reader.next.into(), 1) } else { first_char(spec) };
    let has_fill = spec.as_bytes().get(fill_len).is_some_and(|&byte| align(byte).is_some());
    if has_fill {
        options.set_fill(fill);
        reader.skip(fill_len);
    }
    if let Some(align) = align(reader.next) {
        options.set_align(align, true);
        reader.skip(1);
    }
    if let sign @ (b'+' | b'-' | b' ') = reader.next {
        options.set_sign(sign);
        reader.skip(1);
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
    if let Some(width) = reader.number()? {
        options.set_width(width);
    }
    if let Some(separator) = reader.separator()? {
        options.set_separator(separator);
    }
    if reader.eat(b'.') {
        let precision = reader.number()?;
        if let Some(precision) = precision {
            options = options.with_precision(precision);
        }
        match reader.separator()? {
            Some(separator) => options.set_fraction_separator(separator),
            None if precision.is_none() => return Err(SpecFault::MissingPrecision),
            None => {}
        }
    }
    let code = match (spec.len() - reader.at, reader.next) {
        (0, _) => code::NONE,
        (1, letter @ b' '..=b'~') => letter,
        _ => unusual_code(spec, reader.at)?,
    };
    Ok(options.with_code(code).settle())
}

#[inline(always)]
fn align(byte: u8) -> Option<Align> {
    match byte {
        b'<' => Some(Align::Left),
        b'=' => Some(Align::AfterSign),
        b'>' => Some(Align::Right),
        b'^' => Some(Align::Center),
        _ => None,
    }
}

#[cold]
fn first_char(spec: &str) -> (u32, usize) {
    spec.chars().next().map_or((0, 1), |c| (c.into(), c.len_utf8()))
}

#[cold]
fn unusual_code(spec: &str, from: usize) -> Result<u8, SpecFault> {
    match &spec[from..] {
        "\0" => Ok(code::NUL),
        rest if rest.chars().nth(1).is_none() => Ok(code::UNPRINTABLE),
        _ => Err(SpecFault::Invalid { from }),
    }
}

struct Reader<'a> {
    spec: &'a str,
    at: usize,
    /// The byte at `at`, or zero at the end, so that testing it needs no bounds check.
    next: u8,
}

impl Reader<'_> {
    #[inline(always)]
    fn skip(&mut self, count: usize) {
        self.at += count;
        self.next = self.spec.as_bytes().get(self.at).copied().unwrap_or(0);
    }

    #[inline(always)]
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.next == byte;
        if found {
            self.skip(1);
        }
        found
    }

    #[inline(always)]
    fn number(&mut self) -> Result<Option<u64>, SpecFault> {
        if !may_start_number(self.next) {
            return Ok(None);
        }
        let (number, end) = read_number(self.spec, self.at).ok_or(SpecFault::TooManyDigits)?;
        let len = end - self.at;
        self.skip(len);
        Ok((len > 0).then_some(number))
    }

    #[inline(always)]
    fn separator(&mut self) -> Result<Option<u8>, SpecFault> {
        let separator @ (b',' | b'_') = self.next else { return Ok(None) };
        self.skip(1);
        match self.next {
            next @ (b',' | b'_') if next != separator => Err(SpecFault::BothSeparators),
            _ => Ok(Some(separator)),
        }
    }
}
