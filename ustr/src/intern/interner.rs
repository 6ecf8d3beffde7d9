//! The set of texts.

use alloc::boxed::Box;
use core::fmt;

use super::Interned;
use super::seeds::Seeds;
use super::shard::Shard;
use crate::error::or_raise;
use crate::string::Text;
use crate::{Result, StrLike};

/// Two writers wait for each other only if their texts fall in the same shard.
const SHARDS: usize = 16;

/// Keeps one copy of each text, which serves as its UTF-8 bytes too.
///
/// Threads can share it, and finding a text that is already there takes no lock.
/// Texts stay until the interner is dropped, which frees all its memory.
///
/// ```
/// let names = ustr::Interner::new();
/// let horse = names.intern("koń");
/// assert_eq!(horse.encode(), b"ko\xc5\x84");
/// assert_eq!(names.decode(b"ko\xc5\x84")?, horse); // compares two pointers
/// assert_eq!(names.len(), 1);
/// # Ok::<(), ustr::Error>(())
/// ```
pub struct Interner {
    shards: Box<[Shard; SHARDS]>,
    seeds: Seeds,
}

impl Interner {
    /// Makes an empty interner.
    pub fn new() -> Self {
        Self::with_capacity(0)
    }

    /// Makes an empty interner whose tables have room for about `texts` texts.
    ///
    /// # Panics
    ///
    /// If the tables' size overflows, as `Vec::with_capacity` does.
    pub fn with_capacity(texts: usize) -> Self {
        Interner {
            shards: Box::new(core::array::from_fn(|_| {
                Shard::with_capacity(texts.div_ceil(SHARDS))
            })),
            seeds: Seeds::random(),
        }
    }

    /// Python's `sys.intern(text)`: the handle of the text, which is copied in if it is new.
    ///
    /// # Panics
    ///
    /// With `UnicodeEncodeError` for a lone surrogate. [`try_intern`](Self::try_intern) returns it.
    ///
    /// ```
    /// let names = ustr::Interner::new();
    /// assert_eq!(names.intern('é'), names.intern(ustr::UString::from("é")));
    /// ```
    #[inline]
    #[track_caller]
    pub fn intern(&self, text: impl StrLike) -> Interned<'_> {
        or_raise(self.try_intern(text))
    }

    /// [`intern`](Self::intern), with the error returned.
    ///
    /// # Errors
    ///
    /// `UnicodeEncodeError` for a lone surrogate, which has no UTF-8.
    #[inline]
    pub fn try_intern(&self, text: impl StrLike) -> Result<Interned<'_>> {
        let text = text.text();
        match text.as_str() {
            Some(text) => Ok(self.intern_str(text)),
            None => with_encoded(text, |bytes| self.decode(bytes))?,
        }
    }

    /// Python's `sys.intern(bytes.decode())`. Bytes that are already there are neither
    /// validated nor copied.
    ///
    /// # Errors
    ///
    /// `UnicodeDecodeError`, with Python's reason and range.
    ///
    /// ```
    /// let names = ustr::Interner::new();
    /// assert_eq!(names.decode(b"caf\xc3\xa9").unwrap(), "café");
    /// assert_eq!(names.decode(b"caf\xe9!").unwrap_err().range(), Some(3..4));
    /// ```
    #[inline]
    pub fn decode(&self, bytes: impl AsRef<[u8]>) -> Result<Interned<'_>> {
        let bytes = bytes.as_ref();
        self.find(bytes).or_else(|(shard, hash)| match str::from_utf8(bytes) {
            Ok(text) => Ok(Interned(shard.add(&self.seeds, hash, text))),
            // Our decoder has Python's words for the fault.
            Err(_) => Err(crate::decode(bytes).expect_err("the bytes are not UTF-8")),
        })
    }

    /// The handle of the text, if it is there. It adds nothing.
    ///
    /// ```
    /// let keywords = ustr::Interner::new();
    /// let lambda = keywords.intern("lambda");
    /// assert_eq!((keywords.get("lambda"), keywords.get("fn")), (Some(lambda), None));
    /// ```
    #[inline]
    pub fn get(&self, text: impl StrLike) -> Option<Interned<'_>> {
        let text = text.text();
        match text.as_str() {
            Some(text) => self.find(text.as_bytes()).ok(),
            None => with_encoded(text, |bytes| self.find(bytes).ok()).ok()?,
        }
    }

    /// The number of texts. Those that other threads add meanwhile may or may not count.
    pub fn len(&self) -> usize {
        self.shards.iter().map(Shard::len).sum()
    }

    /// Whether it has no texts.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The bytes that it holds on the heap: the texts, the tables and the spare room in both.
    pub fn allocated_bytes(&self) -> usize {
        size_of_val(&*self.shards) + self.shards.iter().map(Shard::allocated_bytes).sum::<usize>()
    }

    #[inline]
    fn intern_str(&self, text: &str) -> Interned<'_> {
        self.find(text.as_bytes())
            .unwrap_or_else(|(shard, hash)| Interned(shard.add(&self.seeds, hash, text)))
    }

    /// The handle, or else where the text belongs: its shard, and the hash to file it under.
    #[inline(always)]
    fn find(&self, bytes: &[u8]) -> Result<Interned<'_>, (&Shard, u32)> {
        let hash = self.seeds.quick_hash(bytes);
        let (shard, hash) = (&self.shards[(hash >> 48) as usize % SHARDS], hash as u32);
        shard.find(&self.seeds, hash, bytes).map(Interned).map_err(|hash| (shard, hash))
    }
}

/// Lends the UTF-8 of a text that is stored otherwise. A short one needs no allocation.
fn with_encoded<T>(text: Text<'_>, consume: impl FnOnce(&[u8]) -> T) -> Result<T> {
    const SHORT: usize = 128;
    if text.size() <= SHORT {
        let (mut room, mut len, mut is_whole) = ([0; SHORT * 4], 0, true);
        text.for_each_run(&mut |run| match run {
            Ok(run) => {
                room[len..][..run.len()].copy_from_slice(run.as_bytes());
                len += run.len();
            }
            Err(_surrogate) => is_whole = false,
        });
        if is_whole {
            return Ok(consume(&room[..len]));
        }
    }
    Ok(consume(&text.encode()?))
}

impl Default for Interner {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Interner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Interner").field("len", &self.len()).finish_non_exhaustive()
    }
}
