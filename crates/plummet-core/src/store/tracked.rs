//! Containers that know what has changed, so that a checkpoint can skip the rest.

use super::Mirror;
use std::ops::{Deref, DerefMut, Index, IndexMut};

/// Items that share one stamp.
const CHUNK: usize = 32;
/// The stamp of a chunk that may change without notice.
const PINNED: u64 = u64::MAX;

/// A list that stamps each chunk when it is written to.
pub struct Tracked<T> {
    items: Vec<T>,
    stamps: Vec<u64>,
    /// The last stamp issued. It never runs backwards, not even in a rollback.
    clock: u64,
}

impl<T> Default for Tracked<T> {
    fn default() -> Self {
        Self { items: Vec::new(), stamps: Vec::new(), clock: 0 }
    }
}

impl<T> Tracked<T> {
    pub fn count(&self) -> u32 {
        self.items.len() as u32
    }

    /// Overwrites the item at `index`, or appends it if that is the first index past the end.
    pub fn put(&mut self, index: u32, item: T) {
        if index < self.count() {
            self.items[index as usize] = item;
        } else {
            self.items.push(item);
            self.stamps.resize(self.items.len().div_ceil(CHUNK), 0);
        }
        self.stamp(index);
    }

    /// Allows the item to be changed through [`Tracked::pinned_mut`] from now on.
    pub fn pin(&mut self, index: u32) {
        self.stamps[index as usize / CHUNK] = PINNED;
    }

    pub fn as_slice(&self) -> &[T] {
        &self.items
    }

    /// All items, of which only pinned ones may be changed.
    pub fn pinned_mut(&mut self) -> &mut [T] {
        &mut self.items
    }

    #[inline]
    fn stamp(&mut self, index: u32) {
        self.clock += 1;
        let stamp = &mut self.stamps[index as usize / CHUNK];
        *stamp = self.clock.max(*stamp);
    }
}

impl<T> Index<u32> for Tracked<T> {
    type Output = T;
    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        &self.items[index as usize]
    }
}

impl<T> IndexMut<u32> for Tracked<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        self.stamp(index);
        &mut self.items[index as usize]
    }
}

impl<T: Clone> Mirror for Tracked<T> {
    fn mirror(&mut self, source: &Self, related: bool) {
        self.items.truncate(source.items.len());
        let shared = self.items.len();
        for (chunk, items) in self.items.chunks_mut(CHUNK).enumerate() {
            if !related || self.stamps[chunk] != source.stamps[chunk] || source.stamps[chunk] == PINNED {
                items.clone_from_slice(&source.items[chunk * CHUNK..][..items.len()]);
            }
        }
        self.items.extend_from_slice(&source.items[shared..]);
        self.stamps.clone_from(&source.stamps);
        self.clock = self.clock.max(source.clock);
    }
}

/// One value that is stamped when it is written to.
#[derive(Default)]
pub struct Stamped<T> {
    value: T,
    stamp: u64,
    clock: u64,
}

impl<T> Deref for Stamped<T> {
    type Target = T;
    #[inline(always)]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Stamped<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.clock += 1;
        self.stamp = self.clock;
        &mut self.value
    }
}

impl<T: Clone> Mirror for Stamped<T> {
    fn mirror(&mut self, source: &Self, related: bool) {
        if !related || self.stamp != source.stamp {
            self.value.clone_from(&source.value);
        }
        (self.stamp, self.clock) = (source.stamp, self.clock.max(source.clock));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn copies_match_whatever_the_order_of_saves_edits_and_rollbacks() {
        let mut random = Random::new(4);
        let mut live = Tracked::<u64>::default();
        let mut saves: [(Tracked<u64>, Vec<u64>); 3] = Default::default();
        for _ in 0..20_000 {
            let (save, expected) = &mut saves[random.index(3)];
            let index = random.index(live.items.len()) as u32;
            match random.index(40) {
                0..4 => {
                    save.mirror(&live, true);
                    expected.clone_from(&live.items);
                    assert_eq!(save.items, *expected);
                }
                4 => {
                    live.mirror(save, true);
                    assert_eq!(live.items, *expected);
                }
                5 if index % 50 == 1 => {
                    live.pin(index);
                    live.pinned_mut()[index as usize] = random.bits();
                }
                6..10 => live.put(live.count(), random.bits()),
                _ => live.put(index, random.bits()),
            }
        }
    }
}
