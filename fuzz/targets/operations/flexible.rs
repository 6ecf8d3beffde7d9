use std::hash::{BuildHasher, RandomState};

use ustr::{StorageKind, UString, pywrite};
use ustr_fuzz::input::{Input, MAX_LEN};
use ustr_fuzz::model::sequence::{index, slice};
use ustr_fuzz::model::utf8;
use ustr_fuzz::stored::{Forms, Points, narrowest, ustring};

use crate::{Rewrite, bounds, goes_on, rewrite};

pub fn run(input: &mut Input) {
    let (mut s, mut model, mut kind) = (UString::new(), Vec::new(), StorageKind::Ascii);
    for step in 0.. {
        if !goes_on(step, model.len(), input) {
            break;
        }
        let len = model.len();
        match input.below(15) {
            0 => {
                model.push(input.code_point());
                s.push(ustr::chr(model[len]));
            }
            choice @ 1..5 => {
                let more = input.text(MAX_LEN);
                let forms = Forms::new(&more);
                match choice {
                    1 => s.push_str(forms.any(input)),
                    2 => s.extend(more.iter().map(|&c| ustr::chr(c))),
                    3 => pywrite!(s, "{}", ustring(&more)).unwrap(),
                    _ => (s, kind) = (&s + forms.any(input), StorageKind::Ascii),
                }
                model.extend(more);
            }
            5 => assert_eq!(s.pop().map(u32::from), model.pop()),
            6 => {
                model.truncate(input.below(len + 2));
                s.truncate(model.len());
            }
            7 => {
                s.clear();
                model.clear();
                // A wide block is kept, and any other storage starts again.
                assert!(s.kind() == StorageKind::Ascii || s.kind() == kind && kind.width() > 1);
                kind = s.kind();
            }
            8 => {
                let more = input.below(100);
                s.reserve(more);
                assert!(s.capacity() >= len + more);
            }
            9 => {
                let times = input.below(if len < 100 { 40 } else { 3 });
                s *= times;
                model = model.repeat(times);
            }
            10 => s = s.clone(),
            11 => {
                let bounds = bounds(len, input);
                (s, kind) = (s.slice(bounds).into(), StorageKind::Ascii);
                model = model[slice(bounds, len)].to_vec();
            }
            12 => {
                let string = String::try_from(s).ok();
                assert_eq!(string, utf8(&model));
                (s, kind) =
                    (string.map_or_else(|| ustring(&model), UString::from), StorageKind::Ascii);
            }
            13 => {
                let rewrite = Rewrite::new(&model, input);
                model = rewrite.model(&model);
                s = rewrite!(s, rewrite, input);
                // A method's result may be wider than its content.
                kind = s.kind();
            }
            _ => compare(&s, &model, input),
        }
        kind = kind.max(narrowest(&model));
        assert_eq!((s.points(), s.len(), s.kind()), (model.clone(), model.len(), kind));
    }
}

/// Equality, order and hash go by code point, whatever the kinds.
fn compare(s: &UString, model: &[u32], input: &mut Input) {
    let position = input.position(model.len());
    let at = index(position, model.len());
    assert_eq!(s.get(position).map(u32::from), at.map(|at| model[at]));
    let mut other = model.to_vec();
    match at {
        Some(at) if input.flag() => other[at] = input.code_point(),
        Some(at) => other.truncate(at),
        None => {}
    }
    let (forms, hasher) = (Forms::new(&other), RandomState::new());
    let expected = (model == other, Some(model.cmp(&other)));
    for view in forms.views() {
        assert_eq!((*s == view, s.partial_cmp(&view)), expected);
        assert_eq!(hasher.hash_one(s) == hasher.hash_one(view), model == other);
    }
    if let Some(text) = forms.utf8.as_deref() {
        assert_eq!((*s == text, s.partial_cmp(text)), expected);
    }
}
