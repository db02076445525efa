//! Joints as the pipeline sees them: something of the space's own that ties bodies together.

use super::{Space, State};
use crate::store::{Id, NONE};
use crate::{Error, ErrorKind, Result, check};
use std::sync::Arc;

#[derive(Clone)]
pub struct Joint<S: Space> {
    /// [`NONE`] is the world.
    pub bodies: [u32; 2],
    /// The bodies that the user has joined. They differ from those only if the joint has an inner link.
    pub joins: [u32; 2],
    pub data: S::Joint,
    /// Whether the two bodies still collide.
    pub collide: bool,
    /// Whether listings show it; a grab is a joint that they do not.
    pub listed: bool,
    pub name: Option<Arc<str>>,
    pub user_data: u64,
    /// Its place among the awake joints, or [`NONE`].
    pub(super) seat: u32,
    /// The head of its list of links.
    pub(super) first_link: u32,
}

impl<S: Space> Joint<S> {
    pub fn new(bodies: [u32; 2], data: S::Joint) -> Self {
        Self {
            bodies,
            joins: bodies,
            first_link: NONE,
            data,
            collide: false,
            listed: true,
            name: None,
            user_data: 0,
            seat: NONE,
        }
    }

    /// Its bodies, without the world.
    pub(super) fn ends(&self) -> impl Iterator<Item = u32> + use<S> {
        self.bodies.into_iter().filter(|&body| body != NONE)
    }
}

impl<S: Space> State<S> {
    pub fn find_joint(&self, id: Id) -> Result<u32> {
        let listed = self.joints.find(id).filter(|&index| self.joints[index].listed);
        listed.ok_or_else(|| Error::new(ErrorKind::StaleHandle, format!("joint {id:?} has been removed")))
    }

    /// Adds a joint. Sleepers stay asleep if it ties them only to other sleepers and to scenery.
    pub fn add_joint(&mut self, joint: Joint<S>) -> Result<u32> {
        if joint.listed && joint.joins[0] == joint.joins[1] {
            return Err(check::unsupported("a joint needs two different ends"));
        }
        let (ends, driven) = (joint.ends(), S::is_driven(&joint.data));
        let index = self.joints.insert(joint);
        for body in ends {
            self.infos[body].joints.push(index);
        }
        self.part_bodies(index, true);
        if driven || self.joints[index].ends().any(|body| self.awake.has(body)) {
            self.wake_joint(index);
        }
        Ok(index)
    }

    /// Removes a joint with its links.
    pub fn remove_joint(&mut self, index: u32) {
        let parts = self.inner_link(index).map(|link| self.links[link].joints);
        parts.as_ref().map_or(&[index][..], |parts| parts).iter().for_each(|&part| self.remove_one_joint(part));
    }

    fn remove_one_joint(&mut self, index: u32) {
        while self.joints[index].first_link != NONE {
            self.remove_link(self.joints[index].first_link);
        }
        self.wake_joint(index);
        self.unseat_joint(index);
        self.part_bodies(index, false);
        let joint = self.joints.remove(index);
        for body in joint.ends() {
            self.infos[body].joints.retain(|&other| other != index);
        }
    }

    pub fn set_joint_collides(&mut self, index: u32, collide: bool) {
        if self.joints[index].collide != collide {
            self.part_bodies(index, false);
            self.joints[index].collide = collide;
            self.part_bodies(index, true);
        }
    }

    /// Starts or ends a joint's share in keeping its bodies from colliding, if it has one.
    fn part_bodies(&mut self, index: u32, start: bool) {
        let Joint { joins: bodies, collide, .. } = self.joints[index];
        if collide || bodies.contains(&NONE) {
            return;
        }
        self.filter.count_joint(bodies, if start { 1 } else { -1 });
        if start {
            self.drop_pairs_between(bodies)
        } else {
            self.seek_pairs_again(bodies[usize::from(self.bodies[bodies[1]].is_dynamic())])
        }
    }

    /// Replaces the space's part of a joint. A change that is more than a renewal of the same order wakes it.
    pub fn edit_joint(&mut self, index: u32, data: S::Joint, wake: bool) {
        self.awake.changed |= S::joint_class(&data) != S::joint_class(&self.joints[index].data)
            || S::is_driven(&data) != S::is_driven(&self.joints[index].data)
            || S::is_fragile(&data) != S::is_fragile(&self.joints[index].data);
        self.joints[index].data = data;
        if wake {
            self.wake_joint(index);
        }
    }

    pub fn wake_joint(&mut self, index: u32) {
        for body in self.joints[index].ends() {
            self.wake_dynamic(body);
        }
        self.seat_joint(index);
    }
}
