//! What debug drawing needs to know of the pairs.

use super::{Space, State};
use crate::math::{Point, Vec3};

impl<S: Space> State<S> {
    /// Gives `visit` the bodies, the place and the normal of each awake contact point that carried load in the last step.
    pub fn loaded_points(&self, mut visit: impl FnMut([u32; 2], Point, Vec3)) {
        for link in &self.pairs.awake {
            let frame = self.bodies[link.bodies[0]].centred();
            for manifold in &self.pairs.manifolds[link.manifolds as usize..][..link.touch.count.into()] {
                let points = manifold.offsets().into_iter().zip(manifold.forces.normal);
                for (offset, _) in points.filter(|&(_, force)| force > 0.0) {
                    visit(link.bodies, frame.to_world(manifold.levers[0] + offset), frame.rotation * manifold.normal);
                }
            }
        }
    }
}
