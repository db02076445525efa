//! Links: constraints between the main axes of two joints, and so among as many as four bodies.

use super::{Space, State};
use crate::math::Vec3;
use crate::store::{Id, NONE};
use crate::{Error, ErrorKind, Result};

/// Keeps the sum of two joints' positions, each times a factor, as it is.
#[derive(Clone, Copy)]
pub struct Link {
    pub joints: [u32; 2],
    pub factors: [f64; 2],
    /// The sum may fall short, as the length of a rope may.
    pub slackens: bool,
    /// It is a part of its first joint, and so is the second joint.
    pub inner: bool,
    /// By how much the sum has grown. It adds up differences that cancel exactly, so it never drifts.
    pub excess: f64,
    /// Where the joints were when the excess was last brought up to date; an angle without its whole turns.
    pub positions: [f32; 2],
    /// A body has been teleported, so the next change in the positions is not to count.
    pub jumped: bool,
    /// In the last substep, and on average over the last step. Each joint's axis bears this times its factor.
    pub force: f32,
    pub load: f32,
    /// The force that each unit of the load puts on the first joint's second body.
    pub heading: Vec3,
    /// In the list of each joint's links.
    next: [u32; 2],
}

impl Link {
    /// Of joints that are now at `positions`.
    pub fn new(joints: [u32; 2], factors: [f64; 2], positions: [f32; 2]) -> Self {
        let largest = factors[0].abs().max(factors[1].abs());
        Self {
            joints,
            factors: factors.map(|factor| factor / largest),
            slackens: false,
            inner: false,
            excess: 0.0,
            positions,
            jumped: false,
            force: 0.0,
            load: 0.0,
            heading: Vec3::ZERO,
            next: [NONE; 2],
        }
    }

    fn side_of(&self, joint: u32) -> usize {
        usize::from(self.joints[1] == joint)
    }
}

impl<S: Space> State<S> {
    pub fn find_link(&self, id: Id) -> Result<u32> {
        let listed = self.links.find(id).filter(|&index| !self.links[index].inner);
        listed.ok_or_else(|| Error::new(ErrorKind::StaleHandle, format!("link {id:?} has been removed")))
    }

    /// Its joints must differ.
    pub fn add_link(&mut self, link: Link) -> u32 {
        let index = self.links.insert(Link { next: link.joints.map(|joint| self.joints[joint].first_link), ..link });
        link.joints.into_iter().for_each(|joint| self.joints[joint].first_link = index);
        self.wake_link(index);
        index
    }

    pub fn remove_link(&mut self, index: u32) {
        self.wake_link(index);
        let Link { joints, next, .. } = self.links[index];
        for (joint, next) in joints.into_iter().zip(next) {
            match self.links_of(joint).take_while(|&link| link != index).last() {
                None => self.joints[joint].first_link = next,
                Some(before) => {
                    let side = self.links[before].side_of(joint);
                    self.links[before].next[side] = next;
                }
            }
        }
        self.links.remove(index);
    }

    pub fn wake_link(&mut self, index: u32) {
        self.links[index].joints.into_iter().for_each(|joint| self.wake_joint(joint));
        self.awake.changed = true;
    }

    /// Has the body's gears and racks mesh anew wherever it now is. A rope keeps its length.
    pub(super) fn remesh_links(&mut self, body: u32) {
        for i in 0..self.infos[body].joints.len() {
            let joint = self.infos[body].joints[i];
            let mut link = self.joints[joint].first_link;
            while link != NONE {
                self.links[link].jumped = !self.links[link].inner;
                link = self.link_after(link, joint);
            }
        }
    }

    /// Newest first.
    pub fn links_of(&self, joint: u32) -> impl Iterator<Item = u32> {
        let live = |link: u32| (link != NONE).then_some(link);
        std::iter::successors(live(self.joints[joint].first_link), move |&link| live(self.link_after(link, joint)))
    }

    fn link_after(&self, link: u32, joint: u32) -> u32 {
        self.links[link].next[self.links[link].side_of(joint)]
    }

    /// The link that is a part of this joint, if there is one.
    pub fn inner_link(&self, joint: u32) -> Option<u32> {
        self.links_of(joint).find(|&link| self.links[link].inner)
    }

    /// Visits each joint that this one is linked to.
    pub(super) fn for_linked_joints(&mut self, joint: u32, mut visit: impl FnMut(&mut Self, u32)) {
        let mut link = self.joints[joint].first_link;
        while link != NONE {
            visit(self, self.links[link].joints[1 - self.links[link].side_of(joint)]);
            link = self.link_after(link, joint);
        }
    }

    /// The first joint's bodies, then the second's.
    pub fn link_bodies(&self, index: u32) -> [u32; 4] {
        let [[a, b], [c, d]] = self.links[index].joints.map(|joint| self.joints[joint].bodies);
        [a, b, c, d]
    }

    /// Each link that has an awake joint and no disabled body, once.
    pub(super) fn awake_links(&self) -> impl Iterator<Item = u32> {
        let joints = self.awake.joints.iter().take_while(|_| self.links.count() > 0).map(|awake| awake.joint);
        let links = joints.flat_map(move |joint| {
            self.links_of(joint).filter(move |&link| {
                let first = self.links[link].joints[0];
                first == joint || self.joints[first].seat == NONE
            })
        });
        links.filter(|&link| self.link_bodies(link).iter().all(|&body| body == NONE || self.bodies[body].enabled))
    }
}
