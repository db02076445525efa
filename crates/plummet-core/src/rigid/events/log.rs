//! A list of events that is lent out without a copy or a borrow.

use crate::store::Mirror;
use std::sync::Arc;

/// A clone keeps what the list held. The list reuses its memory unless a clone is still about.
#[derive(Clone)]
pub struct Log<T>(Arc<Vec<T>>);

impl<T> Default for Log<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T: Copy> Log<T> {
    pub fn as_slice(&self) -> &[T] {
        &self.0
    }

    /// It borrows nothing.
    pub fn iter(&self) -> impl Iterator<Item = T> + Clone + use<T> {
        let items = self.0.clone();
        (0..items.len()).map(move |i| items[i])
    }

    pub(super) fn edit(&mut self) -> &mut Vec<T> {
        Arc::make_mut(&mut self.0)
    }

    pub(super) fn clear(&mut self) {
        if !self.0.is_empty() {
            match Arc::get_mut(&mut self.0) {
                Some(items) => items.clear(),
                None => *self = Self::default(),
            }
        }
    }
}

impl<T: Copy> Mirror for Log<T> {
    fn mirror(&mut self, source: &Self, _: bool) {
        self.clear();
        if !source.0.is_empty() {
            self.edit().extend_from_slice(&source.0);
        }
    }
}
