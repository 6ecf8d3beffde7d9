use alloc::string::String;
use alloc::vec::Vec;

use crate::kernels::tests::at_each_level;
use crate::string::Text;
use crate::{ErrorKind, UString};

#[test]
fn utf8_encodes_as_a_flexible_string_does() {
    for text in ["", "plain", "café", "5 €", "🙂"] {
        for encoding in ["ascii", "latin-1", "utf-8", "utf-8-sig", "utf-16", "utf-32-be"] {
            let expected = UString::from(text);
            assert_eq!(
                Text::Utf8(text).encode_with(encoding, "strict"),
                expected.encode_with(encoding, "strict")
            );
        }
    }
}

#[test]
fn storage_that_is_the_encoding_is_borrowed() {
    let order = if cfg!(target_endian = "big") {
        ["utf-16-be", "utf-32-be"]
    } else {
        ["utf-16-le", "utf-32-le"]
    };
    for (text, encoding) in
        [("a", "utf-8"), ("a", "ascii"), ("é", "latin-1"), ("€", order[0]), ("🙂", order[1])]
    {
        let text = UString::from(text);
        assert_eq!(
            text.encode_with(encoding, "strict").unwrap().as_ptr(),
            text.as_ustr().raw_bytes().as_ptr()
        );
    }
}

#[test]
fn namereplace_is_refused_once_it_is_needed() {
    assert!(UString::from("a").encode_with("ascii", "namereplace").is_ok());
    let error = UString::from("€").encode_with("ascii", "namereplace").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LookupError);
}

#[test]
fn every_level_converts_utf16_and_utf32_as_std_does() {
    let rng = &mut fastrand::Rng::with_seed(393);
    at_each_level(|| {
        for (len, widest) in (0..200).flat_map(|len| (1..=4).map(move |widest| (len, widest))) {
            let text =
                String::from_iter((0..len).map(|_| ['a', 'é', '€', '🙂'][rng.usize(..widest)]));
            let utf16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes));
            let utf32 = Vec::from_iter(text.chars().flat_map(|c| u32::from(c).to_le_bytes()));
            for (encoding, bytes) in [("utf-16-be", utf16), ("utf-32-le", utf32)] {
                assert_eq!(UString::from(&text).encode_with(encoding, "strict").unwrap(), bytes);
                assert_eq!(super::decode_with(bytes, encoding, "strict").unwrap(), text);
                let mut broken = UString::from(&text);
                broken.push(crate::chr(0xdc00));
                assert_eq!(
                    broken.encode_with(encoding, "strict").unwrap_err().range(),
                    Some(len..len + 1)
                );
            }
        }
    });
}
