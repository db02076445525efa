//! The members of a compound.

use crate::names::{Quat, Shape, Transform, Vector};

plummet_core::part_api!();

impl Part {
    /// Turns the shape about its own origin.
    pub fn rotated(mut self, rotation: impl Into<Quat>) -> Self {
        self.transform.rotation = rotation.into();
        self
    }
}
