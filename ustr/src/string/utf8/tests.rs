//! What the public API cannot reach: each vector level, each length of page and the widest integers.

use alloc::string::String;
use alloc::vec::Vec;

use fastrand::Rng;

use super::pages::{Pages, Place};
use super::table::{Lookup, THOROUGH, Table};
use crate::kernels::tests::at_each_level;
use crate::kernels::{decode, level, nearby, seek};

/// Runs of characters of each size in turn.
fn text(rng: &mut Rng, len: usize) -> String {
    let runs = core::iter::repeat_with(|| {
        let range = rng.choice(['\0'..='\x7f', 'é'..='\u{7ff}', 'ࠀ'..='\u{ffff}', '𐀀'..=char::MAX]);
        let longest = 1 << rng.u32(..8);
        Vec::from_iter((0..rng.usize(1..=longest)).map(|_| rng.char(range.clone().unwrap())))
    });
    runs.flatten().take(len).collect()
}

fn offsets(text: &str) -> Vec<usize> {
    text.char_indices().map(|(offset, _)| offset).chain([text.len()]).collect()
}

fn check(table: &Table, text: &str) {
    let offsets = offsets(text);
    assert_eq!(table.len(), offsets.len() - 1);
    for (position, &offset) in offsets.iter().enumerate() {
        assert_eq!(table.offset_of(text, position), offset);
        assert_eq!(table.walk(text, position), offset);
        assert_eq!(table.get(text, position as isize), text[offset..].chars().next());
        // A miss is only slow, so nothing else would show it.
        assert!(
            nearby::offset(level::level(), text, Lookup::<THOROUGH>(table, position)).is_some()
                || table.pages().page_len() > 64
                || table.pages().nearest(position).is_none()
                || !(256..text.len() - 256).contains(&offset)
        );
    }
    assert_eq!(table.get(text, isize::MAX), None);
}

#[test]
fn walks_agree_with_char_indices_at_each_level() {
    let rng = &mut Rng::with_seed(1);
    at_each_level(|| {
        for len in 0..150 {
            let text = text(rng, len);
            let (bytes, offsets) = (text.as_bytes(), offsets(&text));
            assert_eq!(decode::count(bytes), len);
            for count in 0..len + 3 {
                let [ahead, behind] = [offsets.get(count), offsets.iter().nth_back(count)];
                assert_eq!(seek::forward(bytes, count), ahead.copied());
                assert_eq!(seek::backward(bytes, count), behind.copied());
                assert_eq!(seek::stepwise(bytes, count as isize), ahead.copied());
                assert!(count == 0 || seek::stepwise(bytes, -(count as isize)) == behind.copied());
            }
        }
    });
}

#[test]
fn every_kind_of_pages_agrees_with_char_indices_at_each_level() {
    let rng = &mut Rng::with_seed(2);
    at_each_level(|| {
        for pages in [Pages::new(32), Pages::new(64), Pages::widest(32), Pages::widest(64)] {
            let [sparse, rare] = [30, 400].map(|gap| {
                String::from_iter(
                    (0..40).map(|_| text(rng, 2) + &"a".repeat(rng.usize(gap..9 * gap))),
                )
            });
            // The last has so little to spend that its pages are joined.
            for text in [text(rng, 14_000), sparse, rare, text(rng, 30) + &"a".repeat(4000)] {
                check(&Table::with(pages.clone(), &text), &text);
            }
        }
    });
}

#[test]
fn the_widest_pages_grow_unless_they_are_too_long() {
    let mut text = "🙂".repeat(1000);
    let mut table = Table::with(Pages::widest(64), &text);
    text += &"語".repeat(1000);
    assert!(table.grow(&text, 2000, text.capacity()));
    check(&table, &text);

    let text = "a".repeat(4000) + "é";
    assert!(!Table::with(Pages::widest(64), &text).grow(&text, 4001, text.capacity()));
}

#[test]
fn surpluses_take_the_smallest_type_and_survive_widening() {
    let edges = [(0, 1), (0xff, 1), (0x100, 2), (0xffff, 2), (0x1_0000, 4), (0xffff_ffff, 4)];
    let edges = edges.into_iter().chain([(1_u64 << 32, 8), (1 << 40, 8)]);
    let (mut pages, mut starts) = (Pages::new(64), Vec::new());
    for (surplus, width) in edges.take(if usize::BITS < 64 { 5 } else { 8 }) {
        let position = pages.end();
        starts.push(Place { position, offset: position + surplus as usize });
        pages.extend(surplus as usize, &[0], 0);
        pages.fit(usize::MAX);
        assert_eq!(pages.heap_size(), starts.len() * width);
        for &start in &starts {
            assert_eq!(pages.before(start.position + 63), start);
            assert_eq!(pages.before_offset(start.offset + 63), start);
        }
    }
}
