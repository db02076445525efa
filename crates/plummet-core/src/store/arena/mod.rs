//! Objects behind generational ids, listed in the order of their creation.

mod table;

pub use table::Table;

use super::{Mirror, NONE, Tracked};
use std::fmt;
use std::ops::{Index, IndexMut};

/// What every handle holds. A slot's generation is odd while it is in use.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct Id {
    pub index: u32,
    pub generation: u32,
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.index, self.generation)
    }
}

#[derive(Clone, Copy)]
struct Slot {
    generation: u32,
    /// The neighbours in creation order; for a free slot, `next` is the next free one.
    previous: u32,
    next: u32,
}

#[derive(Clone, Copy)]
struct Ends {
    oldest: u32,
    newest: u32,
    free: u32,
    count: usize,
}

pub struct Arena<T> {
    slots: Tracked<Slot>,
    items: Tracked<Option<T>>,
    ends: Ends,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        let ends = Ends { oldest: NONE, newest: NONE, free: NONE, count: 0 };
        Self { slots: Tracked::default(), items: Tracked::default(), ends }
    }
}

impl<T> Arena<T> {
    pub fn count(&self) -> usize {
        self.ends.count
    }

    pub fn insert(&mut self, item: T) -> u32 {
        let (index, generation) = match self.ends.free {
            NONE => (self.slots.count(), 1),
            free => {
                self.ends.free = self.slots[free].next;
                (free, self.slots[free].generation.wrapping_add(1))
            }
        };
        self.slots.put(index, Slot { generation, previous: self.ends.newest, next: NONE });
        self.items.put(index, Some(item));
        match self.ends.newest {
            NONE => self.ends.oldest = index,
            newest => self.slots[newest].next = index,
        }
        self.ends.newest = index;
        self.ends.count += 1;
        index
    }

    pub fn remove(&mut self, index: u32) -> T {
        let Slot { generation, previous, next } = self.slots[index];
        match previous {
            NONE => self.ends.oldest = next,
            _ => self.slots[previous].next = next,
        }
        match next {
            NONE => self.ends.newest = previous,
            _ => self.slots[next].previous = previous,
        }
        self.slots[index] = Slot { generation: generation.wrapping_add(1), previous: NONE, next: self.ends.free };
        self.ends.free = index;
        self.ends.count -= 1;
        self.items[index].take().expect("only live slots are removed")
    }

    /// Removes the items one by one, so that their ids go stale.
    pub fn clear(&mut self) {
        while self.ends.oldest != NONE {
            self.remove(self.ends.oldest);
        }
    }

    /// The index of what `id` names, unless that has been removed.
    pub fn find(&self, id: Id) -> Option<u32> {
        let slot = self.slots.as_slice().get(id.index as usize)?;
        (slot.generation == id.generation && id.generation % 2 == 1).then_some(id.index)
    }

    pub fn id(&self, index: u32) -> Id {
        Id { index, generation: self.slots[index].generation }
    }

    /// The live indices, oldest first.
    pub fn indices(&self) -> impl Iterator<Item = u32> + '_ {
        let live = |index: u32| (index != NONE).then_some(index);
        std::iter::successors(live(self.ends.oldest), move |&index| live(self.slots[index].next))
    }

    /// Asks for an item to be brought into the cache.
    #[inline(always)]
    pub fn prefetch(&self, index: u32) {
        crate::lanes::prefetch(self.items.as_slice().as_ptr().wrapping_add(index as usize));
    }

    /// See [`Tracked::pin`].
    pub fn pin(&mut self, index: u32) {
        self.items.pin(index);
    }

    /// See [`Tracked::pinned_mut`].
    pub fn pinned_mut(&mut self) -> &mut [Option<T>] {
        self.items.pinned_mut()
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;
    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        self.items[index].as_ref().expect("indices kept by the world are live")
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        self.items[index].as_mut().expect("indices kept by the world are live")
    }
}

impl<T: Clone> Mirror for Arena<T> {
    fn mirror(&mut self, source: &Self, related: bool) {
        self.slots.mirror(&source.slots, related);
        self.items.mirror(&source.items, related);
        self.ends = source.ends;
    }
}
