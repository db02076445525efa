//! A slice whose items are handed out to several workers by index.

use std::marker::PhantomData;
use std::ops::Range;

/// A mutable slice that workers share. The caller of each method vouches that no two of them meet on an item.
pub struct Shared<'a, T> {
    start: *mut T,
    len: usize,
    borrow: PhantomData<&'a mut [T]>,
}

// SAFETY: items are only reached through the unsafe methods, whose callers rule out races.
unsafe impl<T: Send + Sync> Sync for Shared<'_, T> {}

impl<'a, T> Shared<'a, T> {
    pub fn new(items: &'a mut [T]) -> Self {
        Self { start: items.as_mut_ptr(), len: items.len(), borrow: PhantomData }
    }

    /// Where the item is. `index` is checked in debug builds only.
    #[inline(always)]
    pub fn address(&self, index: usize) -> *mut T {
        debug_assert!(index < self.len);
        self.start.wrapping_add(index)
    }

    /// # Safety
    /// Nothing writes to the item while the reference lives.
    #[inline(always)]
    pub unsafe fn get(&self, index: usize) -> &'a T {
        assert!(index < self.len);
        // SAFETY: in bounds, and the caller rules out writers.
        unsafe { &*self.start.add(index) }
    }

    /// # Safety
    /// Nothing else reads or writes the item while the reference lives.
    #[inline(always)]
    pub unsafe fn get_mut(&self, index: usize) -> &'a mut T {
        assert!(index < self.len);
        // SAFETY: in bounds, and the caller rules out other users.
        unsafe { &mut *self.start.add(index) }
    }

    /// # Safety
    /// Nothing else reads or writes these items while the reference lives.
    #[inline(always)]
    pub unsafe fn slice_mut(&self, range: Range<usize>) -> &'a mut [T] {
        assert!(range.start <= range.end && range.end <= self.len);
        // SAFETY: in bounds, and the caller rules out other users.
        unsafe { std::slice::from_raw_parts_mut(self.start.add(range.start), range.len()) }
    }
}
