//! The broad phase in a snapshot. The trees are left out, since no result depends on their shape.

use crate::Result;
use crate::math::Aabb;
use crate::rigid::archive::bounded;
use crate::rigid::{Space, State};
use crate::snapshot::ensure;
use crate::tree::Tree;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct BroadCache {
    /// Of the parts of enabled bodies, oldest first.
    boxes: Vec<Aabb>,
    seekers: Vec<u32>,
    disturbed: Vec<u32>,
    foreseen: f32,
}

impl<S: Space> State<S> {
    pub(in crate::rigid) fn boxed_parts(&self) -> impl Iterator<Item = u32> + '_ {
        self.parts.indices().filter(|&part| self.bodies[self.parts[part].body].enabled)
    }

    pub(in crate::rigid) fn broad_cache(&self) -> BroadCache {
        let broad = &self.broad;
        let boxes = self.boxed_parts().map(|part| broad.boxes[part]).collect();
        BroadCache {
            boxes,
            seekers: as_set(&broad.seekers),
            disturbed: as_set(&broad.disturbed),
            foreseen: broad.foreseen,
        }
    }

    pub(in crate::rigid) fn restore_broad(&mut self, cache: BroadCache) -> Result<()> {
        let parts: Vec<u32> = self.boxed_parts().collect();
        ensure(parts.len() == cache.boxes.len(), "its boxes do not match its parts")?;
        for (&part, &bounds) in parts.iter().zip(&cache.boxes) {
            bounded(
                "a box",
                [bounds.min, bounds.max].map(|corner| corner.to_array()).concat(),
                4.0 * f64::from(Aabb::FAR),
            )?;
            let path = self.parts[part].path(&self.bodies[self.parts[part].body], 0.0).padded(-1e-3);
            ensure(bounds.size().min_element() >= 0.0 && bounds.contains(path), "a part is outside its box")?;
            self.broad.boxes[part] = bounds;
        }
        for awake in [false, true] {
            let own = parts.iter().filter(|&&part| self.awake.has(self.parts[part].body) == awake);
            *self.broad.trees[usize::from(awake)] = Tree::from_leaves(own.map(|&part| (part, self.broad.boxes[part])));
        }
        self.check_slots(&cache.disturbed)?;
        ensure(cache.seekers.iter().all(|&part| part < self.broad.boxes.count()), "it names a part that it never had")?;
        ensure((0.0..=1.0).contains(&cache.foreseen), "the length of its last step is out of range")?;
        (self.broad.seekers, self.broad.disturbed, self.broad.foreseen) =
            (cache.seekers, cache.disturbed, cache.foreseen);
        Ok(())
    }

    /// Checks indices of bodies that may have been removed.
    pub(in crate::rigid) fn check_slots(&self, bodies: &[u32]) -> Result<()> {
        ensure(bodies.iter().all(|&body| body < self.bodies.count()), "it names a body that it never had")
    }
}

/// For a list whose order and repeats follow the threads' timing, and decide nothing.
pub fn as_set(list: &[u32]) -> Vec<u32> {
    let mut list = list.to_vec();
    list.sort_unstable();
    list.dedup();
    list
}
