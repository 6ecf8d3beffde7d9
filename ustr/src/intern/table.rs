//! A hash table of a fixed size that is read with no lock, because nothing ever leaves it.

use alloc::boxed::Box;
use core::sync::atomic::{AtomicU64, Ordering};

use super::record::{Record, Slot};

const SLOTS: usize = 7;
/// The mean number of records in a group when the table is full. A few groups overflow by then.
const LOAD: usize = 5;

const LOW_BITS: u64 = 0x0001_0101_0101_0101;
const HIGH_BITS: u64 = LOW_BITS << 7;

/// One cache line. Its slots fill in order.
#[derive(Default)]
#[repr(align(64))]
struct Group {
    /// A byte for each slot: zero while it is free, and then its record's [`tag`].
    tags: AtomicU64,
    slots: [Slot; SLOTS],
}

/// The top seven bits of the hash, under a bit that is always set.
#[inline]
fn tag(hash: u32) -> u64 {
    u64::from(hash >> 25 | 0x80)
}

/// The slot of the lowest byte whose high bit is set.
#[inline]
fn first(bits: u64) -> usize {
    bits.trailing_zeros() as usize / 8
}

pub(super) struct Table {
    /// A power of two of them.
    groups: Box<[Group]>,
}

impl Table {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        let count = capacity.div_ceil(LOAD).next_power_of_two();
        Table { groups: (0..count).map(|_| Group::default()).collect() }
    }

    #[inline]
    pub(super) fn capacity(&self) -> usize {
        self.groups.len() * LOAD
    }

    pub(super) fn allocated_bytes(&self) -> usize {
        size_of_val(&*self.groups)
    }

    /// The groups in which a hash may be, with no end. Steps that grow by one reach them all.
    #[inline(always)]
    fn probe(&self, hash: u32) -> impl Iterator<Item = &Group> {
        let mut at = hash as usize;
        (0..).map(move |step| {
            at = at.wrapping_add(step);
            &self.groups[at & (self.groups.len() - 1)]
        })
    }

    /// Shows `is_it` every record that has the hash, and a few others, until it takes one.
    #[inline(always)]
    pub(super) fn find(
        &self,
        hash: u32,
        mut is_it: impl FnMut(Record<'_>) -> bool,
    ) -> Option<Record<'static>> {
        for group in self.probe(hash) {
            let tags = group.tags.load(Ordering::Acquire);
            // It marks every byte that is zero, and now and then one above such a byte.
            let differences = tags ^ (tag(hash) * LOW_BITS);
            let mut matches = differences.wrapping_sub(LOW_BITS) & !differences & HIGH_BITS;
            while matches != 0 {
                if let Some(record) = group.slots[first(matches)].get()
                    && is_it(record)
                {
                    return Some(record);
                }
                matches &= matches - 1;
            }
            // A record goes further only if the group is full.
            if !tags & HIGH_BITS != 0 {
                break;
            }
        }
        None
    }

    /// The table must be below its capacity, and have no other writer.
    #[inline(always)]
    pub(super) fn insert(&self, record: Record<'static>) {
        let hash = record.text_hash();
        for group in self.probe(hash) {
            let tags = group.tags.load(Ordering::Relaxed);
            let at = first(!tags & HIGH_BITS);
            if let Some(slot) = group.slots.get(at) {
                slot.set(record);
                return group.tags.store(tags | tag(hash) << (8 * at), Ordering::Release);
            }
        }
    }

    /// Inserts the records of `other`, on the same terms.
    pub(super) fn insert_all(&self, other: &Table) {
        // Each hash is a cache miss. Gathering first keeps the unpredictable ends of groups
        // out of the loop that reads them, so that the misses overlap.
        const BATCH: usize = 32;
        for groups in other.groups.chunks(BATCH) {
            let (mut records, mut len) = ([None; BATCH * SLOTS], 0);
            for record in groups.iter().flat_map(|group| &group.slots).map(Slot::get) {
                records[len] = record;
                len += usize::from(record.is_some());
            }
            records[..len].iter().flatten().for_each(|&record| self.insert(record));
        }
    }
}
