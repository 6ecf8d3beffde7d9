//! Each kernel against a naive version, at each vector level and length.

use alloc::format;
use alloc::vec::Vec;

use fastrand::Rng;

use super::hex::{self, Fault, Groups};
use super::reorder;
use super::translate::{IDENTITY, translate};
use crate::kernels::tests::at_each_level;

fn sweep(mut check: impl FnMut(&mut Rng, &[u8])) {
    let mut rng = Rng::with_seed(461);
    at_each_level(|| {
        for len in (0..300).step_by(if cfg!(miri) { 37 } else { 1 }) {
            let bytes: Vec<u8> = (0..len).map(|_| rng.u8(..)).collect();
            check(&mut rng, &bytes);
        }
    });
}

fn digits(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().flat_map(|byte| format!("{byte:02x}").into_bytes()).collect()
}

#[test]
fn digits_are_grouped() {
    sweep(|rng, bytes| {
        assert_eq!(hex::encode(bytes).unwrap(), digits(bytes));
        for group in [1, rng.usize(2..=17), rng.usize(17..80)] {
            let (head, rest) = bytes.split_at(rng.usize(..=group.min(bytes.len())));
            let groups: Vec<_> = [head].into_iter().chain(rest.chunks(group)).map(digits).collect();
            let layout = Groups { separator: b':', head: head.len(), size: group };
            let found = hex::encode_in_groups(bytes, layout);
            assert_eq!(found.unwrap(), groups.join(&b':'));
            if group < bytes.len() && layout.text_len(bytes.len()) < 32 {
                assert!(
                    hex::encode_short_in_groups(bytes, layout).starts_with(&groups.join(&b':'))
                );
            }
        }
    });
}

#[test]
fn pairs_are_read_across_blocks() {
    sweep(|rng, bytes| {
        let (mut text, rarity) = (Vec::new(), rng.choice([1, 2, 9, 200]).unwrap());
        for byte in bytes.chunks(1) {
            text.extend(digits(byte));
            text.extend((rng.u8(..rarity) == 0).then_some(b' '));
        }
        assert_eq!(hex::decode(&text).unwrap(), bytes);
        assert_eq!(hex::decode(&[&text[..], b"a"].concat()), Err(Fault::Odd));
        if let Some(at) = rng.choice(0..text.len()) {
            text[at] = rng.choice(*b"/:@G`g\x08\x0e\0\xb0").unwrap();
            assert_eq!(hex::decode(&text), Err(Fault::NotADigit(at)));
        }
    });
}

#[test]
fn bytes_are_mapped_and_dropped() {
    sweep(|rng, bytes| {
        for (changes, deletions) in [(0, 9), (3, 0), (3, 100), (200, 0), (200, 3)] {
            let mut table = IDENTITY;
            (0..changes).for_each(|_| table[rng.usize(..256)] = rng.u8(..));
            let delete: Vec<u8> = (0..deletions).map(|_| rng.u8(..)).collect();
            let kept = bytes.iter().filter(|byte| !delete.contains(byte));
            let expected: Vec<u8> = kept.map(|&byte| table[usize::from(byte)]).collect();
            assert_eq!(translate(bytes, &table, &delete).unwrap(), expected);
        }
    });
}

#[test]
fn bytes_are_reordered() {
    sweep(|rng, bytes| {
        let mut found = bytes.to_vec();
        reorder::reverse(&mut found);
        assert!(found.iter().eq(bytes.iter().rev()));

        let (mut found, stride) = (bytes.to_vec(), rng.usize(2..20));
        reorder::drop_every(&mut found, stride);
        assert!(found.starts_with(&Vec::from_iter(bytes.chunks(stride).map(|c| &c[1..])).concat()));
    });
}
