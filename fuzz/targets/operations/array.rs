use ustr::{ByteArray, pyformat};
use ustr_fuzz::input::{Input, MAX_LEN};
use ustr_fuzz::model::sequence::{index, slice, stepped};
use ustr_fuzz::model::text;
use ustr_fuzz::stored::Points;

use crate::{bounds, goes_on};

/// A step that fails must leave the array as it was.
pub fn run(input: &mut Input) {
    let (mut a, mut model) = (ByteArray::default(), Vec::new());
    for step in 0.. {
        if !goes_on(step, model.len(), input) {
            break;
        }
        let (len, choice, byte) = (model.len(), input.below(17), input.byte());
        match choice {
            0 => {
                a.append(byte);
                model.push(byte);
            }
            1 | 2 => {
                let more = input.bytes(MAX_LEN);
                match byte % 3 {
                    0 => a.extend(&more),
                    1 => a.extend_iter(more.iter().copied()),
                    _ => a += pyformat!(b"%b" % (more,)),
                }
                model.extend(more);
            }
            3 => {
                let position = input.position(len);
                a.insert(position, byte);
                model.insert(slice((0, position), len).end, byte);
            }
            4 => {
                let position = input.position(len);
                assert_eq!(
                    a.try_pop_at(position).ok(),
                    index(position, len).map(|at| model.remove(at))
                );
            }
            5 => {
                let position = input.position(len);
                assert_eq!(
                    a.try_set(position, byte).ok(),
                    index(position, len).map(|at| model[at] = byte)
                );
            }
            6 => {
                let at = model.iter().position(|&other| other == byte);
                assert_eq!(a.try_remove(byte).ok(), at.map(|at| _ = model.remove(at)));
            }
            7 => {
                a.reverse();
                model.reverse();
            }
            8 => {
                model.resize(input.below(len + 100), 0);
                a.resize(model.len());
            }
            9 => {
                let n = input.position(len);
                let count = index(n, len).or((n == len as isize).then_some(len));
                let taken = a.try_take_bytes_n(n).ok().map(|taken| taken.into_vec());
                assert_eq!(taken, count.map(|count| model.drain(..count).collect()));
            }
            10 => {
                let (bounds, new) = (bounds(len, input), input.bytes(200));
                a.set_slice(bounds, &new);
                model.splice(slice(bounds, len), new);
            }
            11 | 12 => by_step(&mut a, &mut model, choice == 11, input),
            13 => {
                a *= byte % 4;
                model = model.repeat(usize::from(byte % 4));
            }
            14 => hex(&a, &model, input),
            15 => {
                let (deleted, factor) = (input.bytes(40), input.byte());
                let table = Vec::from_iter(
                    (0..=255u8).map(|old| old.wrapping_mul(factor).wrapping_add(byte)),
                );
                let table = input.flag().then_some(&table[..]);
                a = a.translate_deleting(table, &deleted);
                model.retain(|byte| !deleted.contains(byte));
                model.iter_mut().for_each(|byte| {
                    *byte = table.map_or(*byte, |table| table[usize::from(*byte)])
                });
            }
            _ if byte % 2 == 0 => (a, model) = (a.upper(), model.to_ascii_uppercase()),
            _ => a = a.take_bytes().into(),
        }
        assert_eq!((a.as_bytes(), a.len()), (&model[..], model.len()));
    }
}

fn by_step(a: &mut ByteArray, model: &mut Vec<u8>, deletes: bool, input: &mut Input) {
    let (bounds, step) = (bounds(model.len(), input), crate::step(input));
    let mut offsets = stepped(bounds, step, model.len());
    let picked = Vec::from_iter(offsets.iter().map(|&at| model[at]));
    assert_eq!(a.slice_step(bounds, step).as_bytes(), picked);
    if deletes {
        a.delete_slice_step(bounds, step);
        offsets.sort_unstable();
        let mut all = 0..;
        model.retain(|_| offsets.binary_search(&all.next().unwrap()).is_err());
    } else {
        let new = Vec::from_iter((0..offsets.len()).map(|count| count as u8));
        a.set_slice_step(bounds, step, &new);
        offsets.into_iter().zip(new).for_each(|(at, byte)| model[at] = byte);
    }
}

fn hex(a: &ByteArray, model: &[u8], input: &mut Input) {
    let digits = |bytes: &[u8]| -> String {
        bytes
            .iter()
            .flat_map(|byte| [byte >> 4, byte & 15])
            .map(|digit| char::from_digit(digit.into(), 16).unwrap())
            .collect()
    };
    let (separator, group) = (input.pick(&[" ", ":", "\n"]), input.byte() as i8 / 4);
    let groups: Vec<_> = match group {
        0 => vec![digits(model)],
        ..0 => model.chunks(group.unsigned_abs().into()).map(digits).collect(),
        _ => model.rchunks(group as usize).rev().map(digits).collect(),
    };
    let mut written = groups.join(separator).into_bytes();
    assert_eq!(a.hex().points(), text(&digits(model)));
    assert_eq!(a.hex_with_n(separator, group).points(), written.points());

    if input.flag() {
        written.insert(input.below(written.len() + 1), input.byte());
    }
    let read = ByteArray::fromhex(&written[..]).ok();
    let digit = |byte: u8| char::from(byte).to_digit(16);
    let pairs = written.split(|byte| matches!(byte, 9..14 | b' ')).flat_map(|word| word.chunks(2));
    let expected = pairs.map(|pair| Some((digit(pair[0])? * 16 + digit(*pair.get(1)?)?) as u8));
    assert_eq!(read.map(ByteArray::into_vec), expected.collect());
}
