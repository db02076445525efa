//! The loads on joints, and joints that give way under them.

use super::{Space, State};
use crate::math::{Point, Vec3};
use crate::store::{Id, NONE};
use std::sync::Arc;

/// A joint that has broken, as it was at that moment.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Breakage {
    pub id: Id,
    pub name: Option<Arc<str>>,
    pub user_data: u64,
    pub bodies: [Option<Id>; 2],
    pub point: Point,
    /// The force and the torque that broke it.
    pub load: [Vec3; 2],
}

impl<S: Space> State<S> {
    /// The force and the torque that a joint gave its second body in the last step.
    pub fn joint_load(&self, index: u32) -> [Vec3; 2] {
        let [force, torque] = S::joint_load(&self.joints[index].data);
        let inner = self.inner_link(index).map(|link| self.links[link].heading * self.links[link].load);
        // Joints that contradict each other can overflow while their bodies do not.
        [force + inner.unwrap_or_default(), torque].map(|load| if load.is_finite() { load } else { Vec3::ZERO })
    }

    /// Removes those of the `fragile` joints that bear more than they can.
    pub(super) fn break_joints(&mut self, fragile: &[u32]) {
        for &index in fragile {
            let (joint, load) = (&self.joints[index], self.joint_load(index));
            if load.iter().zip(S::breaking_load(&joint.data)).any(|(load, most)| load.length() > most) {
                let ends = joint.bodies.map(|body| (body != NONE).then(|| &self.bodies[body]));
                self.broken.push(Breakage {
                    id: self.joints.id(index),
                    name: joint.name.clone(),
                    user_data: joint.user_data,
                    bodies: joint.joins.map(|body| (body != NONE).then(|| self.infos.id(body))),
                    point: S::joint_anchor((&joint.data, ends)),
                    load,
                });
                self.remove_joint(index);
            }
        }
    }
}
