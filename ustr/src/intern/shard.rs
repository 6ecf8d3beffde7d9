//! A share of the texts: their arena, the lock of those who add to it, and a table that grows.

use core::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::arena::Arena;
use super::record::Record;
use super::seeds::{Seeds, is_sampled};
use super::table::Table;

/// Outgrown tables add a third to the current one, where doubling would add as much again.
const GROWTH: usize = 4;
const FIRST_CAPACITY: usize = 80;
/// Enough for 2^40 records, which with their headers are more than a machine holds.
const GENERATIONS: usize = 18;

/// Its tables call their records `'static`. No method lets one out for longer than `&self`.
#[derive(Default)]
pub(super) struct Shard {
    /// Every table so far, because a reader may still be in an old one.
    tables: [OnceLock<Table>; GENERATIONS],
    current: AtomicUsize,
    writer: Apart<Mutex<Writer>>,
}

/// Keeps what writers change off the cache lines that readers use.
#[derive(Default)]
#[repr(align(64))]
struct Apart<T>(T);

#[derive(Default)]
struct Writer {
    arena: Arena,
    len: usize,
}

impl Shard {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        let shard = Shard::default();
        if capacity > 0 {
            shard.tables[0].get_or_init(|| Table::with_capacity(capacity.max(FIRST_CAPACITY)));
        }
        shard
    }

    #[inline]
    fn table(&self) -> Option<&Table> {
        self.tables[self.current.load(Ordering::Acquire)].get()
    }

    #[inline]
    fn lock(&self) -> MutexGuard<'_, Writer> {
        // Only allocating can panic, and that comes before any change.
        self.writer.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The record of the bytes with this quick hash, or else the hash to file them under.
    #[inline(always)]
    pub(super) fn find(&self, seeds: &Seeds, hash: u32, bytes: &[u8]) -> Result<Record<'_>, u32> {
        let table = self.table().ok_or(hash)?;
        if is_sampled(bytes) {
            return find_sampled(table, seeds, hash, bytes);
        }
        table
            .find(
                hash,
                #[inline(always)]
                |record| record.holds(bytes),
            )
            .ok_or(hash)
    }

    /// Adds a text that [`find`](Self::find) missed, unless another thread has done so since.
    /// The hash is the one that `find` gave.
    #[inline(never)]
    pub(super) fn add(&self, seeds: &Seeds, hash: u32, text: &str) -> Record<'_> {
        let mut writer = self.lock();
        let hash = match self.find(seeds, hash, text.as_bytes()) {
            Ok(record) => return record,
            Err(hash) => hash,
        };
        let table = match self.table() {
            Some(table) if writer.len < table.capacity() => table,
            _ => self.grow(),
        };
        // SAFETY: the arena is dropped only with `self`. The record goes only to the
        // tables of `self`, which do not read it as they drop, and to those who borrow `self`.
        let record = unsafe { Record::new(&mut writer.arena, hash, text).detach() };
        table.insert(record);
        writer.len += 1;
        record
    }

    /// The caller holds the lock. Readers move to the new table only when it has every record.
    #[cold]
    fn grow(&self) -> &Table {
        let Some(old) = self.table() else {
            return self.tables[0].get_or_init(|| Table::with_capacity(FIRST_CAPACITY));
        };
        let next = self.current.load(Ordering::Relaxed) + 1;
        let new = self.tables[next].get_or_init(|| Table::with_capacity(old.capacity() * GROWTH));
        new.insert_all(old);
        self.current.store(next, Ordering::Release);
        new
    }

    pub(super) fn len(&self) -> usize {
        self.lock().len
    }

    pub(super) fn allocated_bytes(&self) -> usize {
        let tables = self.tables.iter().map_while(OnceLock::get).map(Table::allocated_bytes);
        self.lock().arena.allocated_bytes() + tables.sum::<usize>()
    }
}

/// Anyone can make long texts with the same ends. So only the first to come is filed under the
/// quick hash, and the others under the hashes of all their bytes.
#[inline(never)]
fn find_sampled<'a>(
    table: &'a Table,
    seeds: &Seeds,
    hash: u32,
    bytes: &[u8],
) -> Result<Record<'a>, u32> {
    let mut is_taken = false;
    let found = table.find(hash, |record| {
        is_taken |= record.text_hash() == hash;
        record.holds(bytes)
    });
    if found.is_some() || !is_taken {
        return found.ok_or(hash);
    }
    let hash = seeds.whole_hash(bytes) as u32;
    table.find(hash, |record| record.holds(bytes)).ok_or(hash)
}

#[cfg(test)]
mod tests {
    use alloc::string::{String, ToString};
    use alloc::vec::Vec;

    use super::{Seeds, Shard};

    /// The public interface cannot choose hashes, and so cannot make groups overflow at will.
    #[test]
    fn texts_stay_apart_whatever_their_hashes() {
        let hashes: [fn(u32) -> u32; 5] =
            [|_| 0, |_| u32::MAX, |n| n << 25, |n| n % 3, |n| (n % 2) << 25];
        let texts: Vec<String> =
            (0..400).map(|n| "abc".repeat(n % 9 * 15) + &n.to_string()).collect();
        let seeds = &Seeds::random();
        for hash in hashes {
            let (shard, mut records) = (Shard::default(), Vec::new());
            for (n, text) in (0..).zip(&texts) {
                assert!(shard.find(seeds, hash(n), text.as_bytes()).is_err());
                records.push(shard.add(seeds, hash(n), text));
            }
            for ((n, text), record) in (0..).zip(&texts).zip(records) {
                assert_eq!(record.text(), text);
                assert!(shard.find(seeds, hash(n), text.as_bytes()) == Ok(record));
                assert!(shard.add(seeds, hash(n), text) == record);
            }
            assert_eq!(shard.len(), texts.len());
        }
    }

    #[test]
    fn long_texts_with_the_same_ends_do_not_pile_up() {
        let (shard, seeds) = (Shard::default(), &Seeds::random());
        let add = |n| shard.add(seeds, 7, &alloc::format!("{n:^999}")).text_hash();
        assert!((0..500).map(add).collect::<alloc::collections::BTreeSet<_>>().len() > 490);
    }
}
