//! The byte types as Rust sees them. Python's answers are in the replayed cases.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use proptest::prelude::*;
use ustr::{
    ByteArray, ByteString, Bytes, ErrorKind, Formatter, PyFormat, kind, len, pyformat, repr,
    try_pyformat, type_name,
};

#[test]
fn any_buffer_is_viewed_in_place() {
    let (vec, shared) = (b"ab".to_vec(), bytes::Bytes::from_static(b"ab"));
    for view in [Bytes::new(b"ab"), Bytes::new(&vec[..]), Bytes::new(&vec), (&shared).into()] {
        assert_eq!(view, b"ab");
    }
    assert_eq!(Bytes::new(&shared).as_bytes().as_ptr(), shared.as_ptr());
    assert_eq!(Bytes::new(&vec) + &shared, b"abab");
}

#[test]
fn conversions_move_the_buffer() {
    let vec = vec![7; 100];
    let address = vec.as_ptr();
    let mut array = ByteArray::from(ByteString::from(vec));
    assert_eq!(array.view().as_bytes().as_ptr(), address);
    let back = Vec::from(ByteString::from(ByteArray::from(array.take_bytes())));
    assert_eq!((back.as_ptr(), array.len()), (address, 0));
}

#[test]
fn all_compare_and_hash_as_slices() {
    let (view, string, array) =
        (Bytes::new(b"ab"), ByteString::from(b"ab"), ByteArray::from(*b"ab"));
    assert!(view == string && string == array && array == view);
    assert!(b"ab" == view && vec![97, 98] == string && b"ab"[..] == array && view < *b"b");
    assert!(HashSet::from([view]).contains(&b"ab"[..]));
    assert!(HashSet::from([string]).contains(&b"ab"[..]));
    assert!(HashSet::from([array]).contains(&b"ab"[..]));
    assert_eq!(format!("{:?}", Bytes::new(b"a\"\xff")), r#"b"a\"\xff""#);
    assert_eq!(Bytes::default(), ByteArray::new());
}

#[test]
fn operators_keep_the_type_on_the_left() {
    let mut array = ByteArray::from(b"a");
    array += b"b";
    array *= 2;
    Extend::extend(&mut array, *b"!");
    assert_eq!(repr(&(&array + Bytes::new(b"?"))), "bytearray(b'abab!?')");
    assert_eq!(repr(&(2 * Bytes::new(b"x") + &array)), "b'xxabab!'");
}

#[test]
fn serde_sees_bytes() {
    assert_eq!(serde_json::to_string(&Bytes::new(b"ab")).unwrap(), "[97,98]");
    assert_eq!(serde_json::from_str::<ByteArray>("[97,98]").unwrap(), b"ab");
    assert_eq!(serde_json::from_str::<ByteString>(r#""ab""#).unwrap(), b"ab");
    assert_eq!(serde_json::from_str::<Bytes>(r#""ab""#).unwrap(), b"ab");
    assert!(serde_json::from_str::<ByteString>("[256]").is_err());
}

#[test]
fn fields_index_and_slice() {
    let (data, array, at) = (ByteString::from(b"abc\xff"), &ByteArray::from(b"xyz"), 1);
    assert_eq!(pyformat!("{data[0]} {data[-1]:#x} {data[at]:c} {data[1:3]}"), "97 0xff b b'bc'");
    assert_eq!(
        pyformat!("{array[1:]} {array[1:][:1]} {array[1:][0]}"),
        "bytearray(b'yz') bytearray(b'y') 121"
    );
    assert_eq!(pyformat!("{data[:2].hex()} {array[:2].hex()} {len(&array[1:])}"), "6162 7879 2");
    assert_eq!(pyformat!("{0[1]} {0!s:>12}", data.view()), r"98   b'abc\xff'");
    assert_eq!(try_pyformat!("{data[4]}").unwrap_err().to_string(), "index out of range");
    assert_eq!(
        try_pyformat!("{array[3]}").unwrap_err().to_string(),
        "bytearray index out of range"
    );
    assert_eq!((len(&data), type_name(&data), type_name(array)), (4, "bytes", "bytearray"));

    let (map, missing) = (BTreeMap::from([(data.clone(), 1)]), ByteString::from(b"k"));
    assert_eq!(pyformat!("{map[data]} {map}"), r"1 {b'abc\xff': 1}");
    assert_eq!(try_pyformat!("{map[missing]}").unwrap_err().to_string(), "b'k'");
}

/// Checks a literal, and the same template at run time.
macro_rules! both {
    ($expected:literal, $template:literal % $($operand:tt)*) => {
        assert_eq!(pyformat!($template % $($operand)*), $expected);
        assert_eq!(pyformat!(Bytes::new($template) % $($operand)*).unwrap(), $expected);
    };
}

#[test]
fn plain_buffers_are_operands() {
    let (vec, boxed) = (b"v\xff".to_vec(), Box::<[u8]>::from(*b"b"));
    both!(b"a v\xff \xff b", b"%s %b %s %s" % (b"a", vec, &vec[1..], boxed));
    both!(b"v\xff", b"%s" % vec);
    both!(b"v\xff|  a", b"%s|%3c" % (Rc::new(vec.clone()), Some(b"a")));
    both!(b"[118, 255]", b"%r" % (vec,));

    fn generic(data: impl AsRef<[u8]>, value: impl PyFormat) -> ByteString {
        pyformat!(b"%s" b"\xa0%s" % (data, value))
    }
    assert_eq!(generic(bytes::Bytes::from_static(b"x"), &vec), b"x\xa0v\xff");
}

#[test]
fn any_buffer_is_a_key() {
    both!(b"1", b"%(k\xff)d" % HashMap::from([(ByteString::from(b"k\xff"), 1)]));
    both!(b"1", b"%(k)d" % &BTreeMap::from([(Bytes::new(b"k"), 1)]));
    both!(b"1", b"%(k)d" % HashMap::from([(b"k".to_vec(), 1)]));
    both!(b"1", b"%(k)d" % HashMap::from([(&b"k"[..], 1)]));
    both!(b"1", b"%(k)d" % HashMap::from([(b"k", 1)]));
    both!(b"1", b"%(k)d" % HashMap::from([(&ByteString::from(b"k"), 1)]));
    both!(b"x", b"%(k\xff)s" % {b"k\xff": b"x"});

    #[derive(PyFormat)]
    struct Header {
        pub name: Vec<u8>,
        pub size: u32,
    }
    both!(b"n: 5", b"%(name)s: %(size)d" % Header { name: b"n".into(), size: 5 });

    let error = pyformat!(Bytes::new(b"%(k)s") % {"k": b"x"}).unwrap_err();
    assert_eq!((error.kind(), error.to_string()), (ErrorKind::KeyError, "b'k'".into()));
    let error = pyformat!(String::from("%(k)s") % {b"k": 1}).unwrap_err();
    assert_eq!((error.kind(), error.to_string()), (ErrorKind::KeyError, "'k'".into()));
}

#[test]
fn a_type_can_have_bytes() {
    struct Tag;

    impl PyFormat for Tag {
        type Kind = kind::Object;

        fn py_repr(&self, f: &mut Formatter) -> ustr::Result<()> {
            f.write_str("é")
        }

        fn py_bytes(&self) -> Option<&[u8]> {
            Some(b"\xe9")
        }
    }
    both!(b"\xe9 \\xe9", b"%s %r" % (Tag, Tag));
}

#[test]
fn errors_are_placed_by_bytes() {
    let literal = try_pyformat!(b"\xff\xff%c" % 256).unwrap_err();
    assert_eq!(literal.range(), Some(2..4));
    assert_eq!(pyformat!(Bytes::new(b"\xff\xff%c") % 256), Err(literal));
}

#[test]
fn the_output_limit_holds() {
    let (huge, long) = (1 << 30, vec![0xff; 40 << 20]);
    let results = [
        try_pyformat!(b"%*s" % (huge, b"\xff")),
        pyformat!(Bytes::new(b"%999999999999s") % b"a"),
        pyformat!(Bytes::new(b"%s%s") % (long, long)),
    ];
    for result in results {
        assert_eq!(result.unwrap_err().kind(), ErrorKind::MemoryError);
    }
    assert_eq!(pyformat!(b"%s%s" % (long, long)).len(), 80 << 20);
}

proptest! {
    /// The replayed cases make one change each. This has the offset of the front meet growth.
    #[test]
    fn an_array_stays_a_vec(changes in prop::collection::vec((0..4, 0..40usize, 0..40usize, any::<Vec<u8>>()), 0..40)) {
        let (mut array, mut model) = (ByteArray::new(), Vec::new());
        for (kind, start, count, new) in changes {
            let start = if kind == 0 { 0 } else { start.min(model.len()) };
            let end = (start + 4 * count).min(model.len());
            match kind {
                0 => prop_assert_eq!(array.take_bytes_n(end), Vec::from_iter(model.drain(..end))),
                1 => {
                    array.extend(&new);
                    model.extend(new);
                }
                2 => {
                    array.delete_slice(start..end);
                    model.drain(start..end);
                }
                _ => {
                    array.set_slice(start..end, &new);
                    model.splice(start..end, new);
                }
            }
            prop_assert_eq!(&array, &model);
        }
        prop_assert_eq!(array.into_vec(), model);
    }
}

#[test]
fn an_array_that_shrinks_gives_memory_back() {
    let mut array = ByteArray::from(vec![1; 1 << 22]);
    array.delete_slice(..-2);
    std::io::Write::write_all(&mut array, b"!").unwrap();
    let bytes = array.into_vec();
    assert!(bytes == [1, 1, b'!'] && bytes.capacity() < 100);
}
