//! An arena as a snapshot holds it, so that old ids stay valid and new ones come as they would have.

use super::{Arena, Id, NONE, Slot};
use crate::Result;
use crate::snapshot::{damaged, ensure};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Table<R> {
    /// Oldest first.
    pub live: Vec<(Id, R)>,
    /// The vacant slots, in the order in which they will be used.
    free: Vec<Id>,
}

impl<R> Default for Table<R> {
    fn default() -> Self {
        Self { live: Vec::new(), free: Vec::new() }
    }
}

impl<R> Table<R> {
    pub fn slots(&self) -> u32 {
        (self.live.len() + self.free.len()) as u32
    }

    /// An empty arena that gives the live ids, in their order, to the first items that it is given.
    pub fn vacant<T>(&self) -> Result<Arena<T>> {
        let mut arena = Arena::default();
        for index in 0..self.slots() {
            // An odd generation marks the slots that no id has claimed yet.
            arena.slots.put(index, Slot { generation: 1, previous: NONE, next: NONE });
            arena.items.put(index, None);
        }
        let coming = self.live.iter().map(|&(id, _)| Id { generation: id.generation.wrapping_sub(1), ..id });
        for Id { index, generation } in coming.chain(self.free.iter().copied()).rev() {
            let is_new = index < self.slots() && arena.slots[index].generation == 1;
            ensure(is_new && generation.is_multiple_of(2), "a handle is out of range or is used twice")?;
            let next = std::mem::replace(&mut arena.ends.free, index);
            arena.slots[index] = Slot { generation, previous: NONE, next };
        }
        Ok(arena)
    }

    /// For items that need nothing else put in place.
    pub fn build<T>(self, mut item: impl FnMut(R) -> Result<T>) -> Result<Arena<T>> {
        let mut arena = self.vacant()?;
        self.live.into_iter().try_for_each(|(_, record)| item(record).map(|item| _ = arena.insert(item)))?;
        Ok(arena)
    }
}

impl<T> Arena<T> {
    pub fn table<R>(&self, mut record: impl FnMut(u32, &T) -> R) -> Table<R> {
        let vacant = |index: u32| (index != NONE).then_some(index);
        let free = std::iter::successors(vacant(self.ends.free), |&index| vacant(self.slots[index].next));
        Table {
            live: self.indices().map(|index| (self.id(index), record(index, &self[index]))).collect(),
            free: free.map(|index| self.id(index)).collect(),
        }
    }

    /// Checks an index that comes from a file.
    pub fn known(&self, what: &str, index: u32) -> Result<u32> {
        match self.items.as_slice().get(index as usize) {
            Some(Some(_)) => Ok(index),
            _ => Err(damaged(format_args!("it names {what} {index}, which it does not hold"))),
        }
    }
}
