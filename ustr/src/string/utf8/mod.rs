//! Rust's own strings, with positions that count code points.

use alloc::string::String;

/// A `&str` with the methods of Python's `str`.
#[derive(Clone, Debug)]
pub struct Utf8Str<'a> {
    text: &'a str,
}

/// A `String` with the methods of Python's `str`.
#[derive(Clone, Debug)]
pub struct Utf8String {
    text: String,
}

impl<'a> Utf8Str<'a> {
    /// Wraps the text without reading it.
    pub const fn new(text: &'a str) -> Self {
        Utf8Str { text }
    }

    /// The text.
    pub fn as_str(&self) -> &'a str {
        self.text
    }
}

impl Utf8String {
    /// The text.
    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl From<String> for Utf8String {
    fn from(text: String) -> Self {
        Utf8String { text }
    }
}

macro_rules! positions {
    ($($type:ty),*) => {$(
        impl $type {
            /// The number of code points.
            pub fn len(&self) -> usize {
                crate::kernels::decode::count(self.text.as_bytes())
            }

            /// The byte offset of a position, which counts from the end if it is negative.
            /// The length is a position too. One beyond either end gives that end's offset as an error.
            pub(crate) fn locate(&self, position: isize) -> Result<usize, usize> {
                let position = super::position::locate(position, self.len());
                let offset = |at| crate::kernels::decode::offset_of(self.text.as_bytes(), at);
                position.map(offset).map_err(offset)
            }

            /// The position of the code point that starts at a byte offset, or of the end.
            pub(crate) fn position_at(&self, offset: usize) -> usize {
                crate::kernels::decode::count(&self.text.as_bytes()[..offset])
            }
        }
    )*};
}
positions!(Utf8Str<'_>, Utf8String);
