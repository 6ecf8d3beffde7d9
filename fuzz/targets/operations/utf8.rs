use ustr::{Utf8String, pywrite};
use ustr_fuzz::input::{Input, MAX_LEN};
use ustr_fuzz::model::sequence::{index, slice};
use ustr_fuzz::model::{lossy, text, utf8};
use ustr_fuzz::stored::{Forms, Points};

use crate::{Rewrite, bounds, goes_on, rewrite};

/// The index is lazy, so each look at it is a step of its own.
pub fn run(input: &mut Input) {
    let (mut s, mut model) = (Utf8String::new(), Vec::new());
    for step in 0.. {
        if !goes_on(step, model.len(), input) {
            break;
        }
        let len = model.len();
        match input.below(14) {
            0 => {
                let c = char::from_u32(input.code_point()).unwrap_or('é');
                s.push(c);
                model.push(c.into());
            }
            1 | 2 => {
                let more = input.text(MAX_LEN);
                let is_pushed = s.try_push_str(Forms::new(&more).any(input)).is_ok();
                assert_eq!(is_pushed, utf8(&more).is_some());
                model.extend(more.iter().filter(|_| is_pushed));
            }
            3 => {
                let more = lossy(&input.text(600));
                pywrite!(s, "{more}").unwrap();
                model.extend(text(&more));
            }
            4 => assert_eq!(s.pop().map(u32::from), model.pop()),
            5 => {
                let len = input.below(len + 2);
                s.truncate(len);
                model.truncate(len);
            }
            6 => {
                s.clear();
                model.clear();
            }
            7 => {
                let times = input.below(if len < 100 { 40 } else { 3 });
                s *= times;
                model = model.repeat(times);
            }
            8 => s = s.clone(),
            9 => assert_eq!(s.len(), len),
            10 => {
                let bounds = bounds(len, input);
                assert_eq!(s.slice(bounds).points(), model[slice(bounds, len)]);
            }
            11 => {
                let rewrite = Rewrite::new(&model, input);
                model = rewrite.model(&model);
                s = rewrite!(s, rewrite, input).into();
            }
            _ => look_up(&s, &model, input),
        }
        assert_eq!(s.as_str().points(), model);
    }
    assert_eq!(s.len(), model.len());
    for (position, (offset, _)) in
        s.as_str().char_indices().enumerate().step_by(1 + model.len() / 40)
    {
        assert_eq!((s.offset_of(position), s.position_of(offset)), (Some(offset), Some(position)));
    }
}

fn look_up(s: &Utf8String, model: &[u32], input: &mut Input) {
    let mut cursor = s.cursor();
    for _ in 0..=input.below(4) {
        let position = input.position(model.len());
        let expected = index(position, model.len()).map(|at| model[at]);
        assert_eq!(s.get(position).map(u32::from), expected);
        assert_eq!(cursor.get(position).map(u32::from), expected);
    }
    let offset = input.below(s.as_str().len() + 2);
    assert_eq!(
        s.position_of(offset),
        s.as_str().get(..offset).map(|before| before.chars().count())
    );
}
