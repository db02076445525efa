//! Handles of every type, kept for as long as a careless user would.

use std::any::Any;
use std::cell::RefCell;

#[derive(Default)]
pub struct Handles(RefCell<Vec<Box<dyn Any>>>);

impl Handles {
    pub fn count(&self) -> usize {
        self.0.borrow().len()
    }

    pub fn keep<H: Any + PartialEq>(&self, handle: H) {
        let mut all = self.0.borrow_mut();
        if !all.iter().any(|kept| kept.downcast_ref() == Some(&handle)) {
            all.push(Box::new(handle));
        }
    }

    /// Those of one type among the first `count` that were kept.
    pub fn among_first<H: Any + Copy>(&self, count: usize) -> Vec<H> {
        self.0.borrow().iter().take(count).filter_map(|kept| kept.downcast_ref().copied()).collect()
    }
}
