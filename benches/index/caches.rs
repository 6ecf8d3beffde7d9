//! The position caches of wxWidgets and Perl, as PyPy's UTF-8 project describes them.
//!
//! They walk with the library's vector kernels, so that only the strategy differs from the pages.

use ustr::Utf8Cursor;

/// A position and its byte offset.
type Place = (usize, usize);

fn walk(text: &str, (from, offset): Place, position: usize) -> Place {
    if position >= from {
        let mut cursor = Utf8Cursor::new(&text[offset..]);
        cursor.move_to(position - from);
        return (position, offset + cursor.offset());
    }
    // A fresh `Utf8Str` walks this far without an index.
    let (mut left, mut offset) = (from - position, offset);
    while left > 0 {
        let steps = left.min(1000);
        offset = ustr::Utf8Str::new(&text[..offset]).offset_of(-(steps as isize)).unwrap();
        left -= steps;
    }
    (position, offset)
}

/// Remembers the last position, and walks forward from it or else from the start.
pub struct Wx<'a> {
    text: &'a str,
    last: Place,
}

impl<'a> Wx<'a> {
    pub fn new(text: &'a str) -> Self {
        Wx { text, last: (0, 0) }
    }

    pub fn get(&mut self, position: usize) -> Option<char> {
        let from = if position >= self.last.0 { self.last } else { (0, 0) };
        self.last = walk(self.text, from, position);
        self.text[self.last.1..].chars().next()
    }
}

/// Remembers the two positions that cut the text most evenly, and walks from the nearest place.
pub struct Perl<'a> {
    text: &'a str,
    len: usize,
    cached: [Place; 2],
}

impl<'a> Perl<'a> {
    pub fn new(text: &'a str) -> Self {
        Perl { text, len: text.chars().count(), cached: [(0, 0); 2] }
    }

    pub fn get(&mut self, position: usize) -> Option<char> {
        let ([low, high], size) = (self.cached, self.text.len());
        // Perl takes a step back to cost twice a step forward.
        let cost = |&(at, _): &Place| at.abs_diff(position) << usize::from(at > position);
        let from = [(0, 0), low, high, (self.len, size)].into_iter().min_by_key(cost)?;
        let found = walk(self.text, from, position);

        let unevenness = |[(_, a), (_, b)]: &[Place; 2]| {
            [*a, b - a, size - b].map(|gap| (gap as u64).pow(2)).iter().sum::<u64>()
        };
        let with = |old: Place| [old.min(found), old.max(found)];
        self.cached = [with(low), with(high), self.cached].into_iter().min_by_key(unevenness)?;
        self.text[found.1..].chars().next()
    }
}
