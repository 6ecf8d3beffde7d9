//! Python's positions, and the methods that `str` and `bytes` share.

use std::ops::Range;

use super::Text;

/// The offset that `sequence[position]` reads.
pub fn index(position: isize, len: usize) -> Option<usize> {
    let offset = position as i128 + if position < 0 { len as i128 } else { 0 };
    (0..len as i128).contains(&offset).then_some(offset as usize)
}

fn clamp(position: isize, len: usize, min: isize, max: isize) -> isize {
    if position < 0 { position + len as isize } else { position }.clamp(min, max)
}

/// The offsets of `sequence[start:end]`.
pub fn slice((start, end): (isize, isize), len: usize) -> Range<usize> {
    let [start, end] = [start, end].map(|position| clamp(position, len, 0, len as isize) as usize);
    start..end.max(start)
}

/// The offsets of `sequence[start:end:step]`.
pub fn stepped((start, end): (isize, isize), step: isize, len: usize) -> Vec<usize> {
    if step > 0 {
        return slice((start, end), len).step_by(step as usize).collect();
    }
    let [start, end] = [start, end].map(|position| clamp(position, len, -1, len as isize - 1));
    (end + 1..=start).rev().step_by(step.unsigned_abs()).map(|offset| offset as usize).collect()
}

/// The offsets that `find` and its like look at. A start past the end leaves not even an empty text.
pub fn window((start, end): (isize, isize), len: usize) -> Option<Range<usize>> {
    let (start, end) = (clamp(start, len, 0, isize::MAX), clamp(end, len, 0, len as isize));
    (start <= end).then_some(start as usize..end as usize)
}

/// Where the needle starts, overlaps included.
pub fn places(text: &[u32], needle: &[u32]) -> Vec<usize> {
    let is_at = |&at: &usize| {
        text.len() - at >= needle.len() && text[at..].iter().zip(needle).all(|(a, b)| a == b)
    };
    (0..=text.len()).filter(is_at).collect()
}

/// The first `limit` places that do not overlap. A negative limit is none.
pub fn matches(text: &[u32], needle: &[u32], limit: isize) -> Vec<usize> {
    let mut found: Vec<usize> = Vec::new();
    for at in places(text, needle) {
        if found.len() < limit as usize && found.last().is_none_or(|last| last + needle.len() <= at)
        {
            found.push(at);
        }
    }
    found
}

/// An empty separator cuts at every place, which is what `replace` needs.
pub fn split(text: &[u32], separator: &[u32], limit: isize) -> Vec<Text> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for at in matches(text, separator, limit) {
        pieces.push(text[start..at].to_vec());
        start = at + separator.len();
    }
    pieces.push(text[start..].to_vec());
    pieces
}

pub fn replace(text: &[u32], old: &[u32], new: &[u32], limit: isize) -> Text {
    split(text, old, limit).join(new)
}

pub fn reversed(text: &[u32]) -> Text {
    text.iter().rev().copied().collect()
}

/// Makes a split from the left into one from the right.
pub fn mirrored(text: &[u32], split: impl Fn(&[u32]) -> Vec<Text>) -> Vec<Text> {
    split(&reversed(text)).iter().rev().map(|piece| reversed(piece)).collect()
}

pub fn is_space(c: u32, is_bytes: bool) -> bool {
    match is_bytes {
        true => matches!(c, 9..14 | 0x20),
        false => matches!(c, 0x1c..0x20) || char::from_u32(c).is_some_and(char::is_whitespace),
    }
}

pub fn strip(text: &[u32], is_stripped: impl Fn(u32) -> bool) -> Text {
    let start = text.iter().position(|&c| !is_stripped(c)).unwrap_or(0);
    text[start..text.iter().rposition(|&c| !is_stripped(c)).map_or(0, |last| last + 1)].to_vec()
}

pub fn split_whitespace(mut text: &[u32], limit: isize, is_bytes: bool) -> Vec<Text> {
    let mut pieces = Vec::new();
    while let Some(start) = text.iter().position(|&c| !is_space(c, is_bytes)) {
        let is_last = pieces.len() == limit as usize;
        let len = text[start..].iter().take_while(|&&c| is_last || !is_space(c, is_bytes)).count();
        pieces.push(text[start..start + len].to_vec());
        text = &text[start + len..];
    }
    pieces
}

pub fn splitlines(mut text: &[u32], keeps_ends: bool, is_bytes: bool) -> Vec<Text> {
    let is_break = |c| {
        matches!(c, 10 | 13)
            || !is_bytes && matches!(c, 11 | 12 | 0x1c..0x1f | 0x85 | 0x2028 | 0x2029)
    };
    let mut lines = Vec::new();
    while !text.is_empty() {
        let len = text.iter().take_while(|&&c| !is_break(c)).count();
        let end = text.len().min(len + 1 + usize::from(text[len..].starts_with(&[13, 10])));
        lines.push(text[..if keeps_ends { end } else { len }].to_vec());
        text = &text[end..];
    }
    lines
}

pub fn center(text: &[u32], width: usize, fill: u32) -> Text {
    let room = width.saturating_sub(text.len());
    let before = room / 2 + (room & width & 1);
    [&vec![fill; before], text, &vec![fill; room - before]].concat()
}

pub fn expandtabs(text: &[u32], size: usize) -> Text {
    let (mut out, mut line_start) = (Vec::new(), 0);
    for &c in text {
        match c {
            9 if size == 0 => {}
            9 => out.resize(out.len() + size - (out.len() - line_start) % size, 0x20),
            _ => out.push(c),
        }
        if c == 10 || c == 13 {
            line_start = out.len();
        }
    }
    out
}

/// Applies one of `str`'s case mappings between the surrogates.
pub fn map_case(text: &[u32], map: fn(&str) -> String) -> Text {
    let runs = text.chunk_by(|&a, &b| super::is_surrogate(a) == super::is_surrogate(b));
    runs.flat_map(|run| super::utf8(run).map_or(run.to_vec(), |run| super::text(&map(&run))))
        .collect()
}
