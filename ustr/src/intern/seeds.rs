//! The hashes of texts, which differ from one interner to the next.

use core::hash::{BuildHasher, Hasher};
use std::hash::RandomState;

use foldhash::SharedSeed;
use foldhash::fast::FoldHasher;

/// The bytes at each end of a long text that stand for it.
const SAMPLE: usize = 64;

/// Whether [`Seeds::quick_hash`] skips the middle of the text.
#[inline]
pub(super) fn is_sampled(bytes: &[u8]) -> bool {
    bytes.len() > 4 * SAMPLE
}

pub(super) struct Seeds(u64, SharedSeed);

impl Seeds {
    pub(super) fn random() -> Self {
        // Foldhash would seed itself from addresses and the clock. These keys are the system's.
        let random = RandomState::new();
        Seeds(random.hash_one(0), SharedSeed::from_u64(random.hash_one(1)))
    }

    #[inline(always)]
    pub(super) fn quick_hash(&self, bytes: &[u8]) -> u64 {
        if is_sampled(bytes) { self.hash_of_ends(bytes) } else { self.whole_hash(bytes) }
    }

    #[inline(always)]
    pub(super) fn whole_hash(&self, bytes: &[u8]) -> u64 {
        let mut hasher = FoldHasher::with_seed(self.0, &self.1);
        hasher.write(bytes);
        hasher.finish()
    }

    #[inline(never)]
    fn hash_of_ends(&self, bytes: &[u8]) -> u64 {
        let mut hasher = FoldHasher::with_seed(self.0, &self.1);
        hasher.write(&bytes[..SAMPLE]);
        hasher.write(&bytes[bytes.len() - SAMPLE..]);
        hasher.write_usize(bytes.len());
        hasher.finish()
    }
}
