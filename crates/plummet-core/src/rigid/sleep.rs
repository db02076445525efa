//! Who is awake. A step visits only the bodies, joints and pairs listed as such.
//!
//! Sleepers keep no record of their island: waking spreads along the joints and the touching pairs, which stay as
//! they were.

use super::pairs::Link;
use super::{BodyKind, Extras, Space, State};
use crate::math::Vec3;
use crate::store::{Mirror, NONE, Tracked};
use crate::workers::Team;

/// An awake joint.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct AwakeJoint {
    pub joint: u32,
    /// The colour that it had last.
    pub colour: u8,
}

#[derive(Default)]
pub struct Awake {
    pub bodies: Vec<u32>,
    /// For each of those, how much further any point of it is sure to stay within its boxes, in metres.
    pub(super) leeways: Vec<f32>,
    pub joints: Vec<AwakeJoint>,
    /// For every body, its place in `bodies`, or [`NONE`].
    pub seats: Tracked<u32>,
    /// Whether anything has changed that the solver's plan is made from.
    pub changed: bool,
    /// The bodies that have been added or restored asleep since the last step, in order. No pairs say yet what they
    /// rest on.
    pub(super) newcomers: Vec<u32>,
}

impl Mirror for Awake {
    fn mirror(&mut self, source: &Self, related: bool) {
        let Self { bodies, leeways, joints, seats, changed, newcomers } = self;
        newcomers.clone_from(&source.newcomers);
        bodies.clone_from(&source.bodies);
        leeways.clone_from(&source.leeways);
        joints.clone_from(&source.joints);
        seats.mirror(&source.seats, related);
        *changed = true;
    }
}

impl Awake {
    #[inline]
    pub fn has(&self, body: u32) -> bool {
        self.seats[body] != NONE
    }

    /// Has the body's boxes checked at the end of the next step.
    #[inline]
    pub(super) fn forget_leeway(&mut self, body: u32) {
        self.leeways.get_mut(self.seats[body] as usize).into_iter().for_each(|leeway| *leeway = 0.0);
    }

    fn is_newcomer(&self, body: u32) -> bool {
        self.newcomers.binary_search(&body).is_ok()
    }
}

impl<S: Space> State<S> {
    pub fn is_asleep(&self, body: u32) -> bool {
        self.bodies[body].kind != BodyKind::Static && self.bodies[body].enabled && !self.awake.has(body)
    }

    /// Wakes a body and everything that rests on it, or gives an awake one a new wait before it sleeps.
    pub fn wake(&mut self, body: u32) {
        let mut next = self.awake.bodies.len();
        self.seat_body(body);
        // The end of the list is the queue of a breadth-first search.
        while let Some(&woken) = self.awake.bodies.get(next) {
            next += 1;
            self.for_pairs_of(woken, |state, pair| {
                state.pairs.seat(pair);
                let link = *state.pairs.link(pair);
                if link.touch.count > 0 {
                    state.seat_sleepers(link.bodies.into_iter());
                }
            });
            for i in 0..self.infos[woken].joints.len() {
                let joint = self.infos[woken].joints[i];
                self.seat_sleepers(self.joints[joint].ends());
                self.for_linked_joints(joint, |state, other| state.seat_sleepers(state.joints[other].ends()));
                self.seat_joint(joint);
            }
        }
    }

    pub fn wake_dynamic(&mut self, body: u32) {
        if self.bodies[body].is_dynamic() {
            self.wake(body);
        }
    }

    pub fn wake_all(&mut self) {
        self.extras.wake_all();
        self.infos.indices().collect::<Vec<u32>>().into_iter().for_each(|body| self.wake_dynamic(body));
    }

    fn seat_sleepers(&mut self, bodies: impl Iterator<Item = u32>) {
        for body in bodies {
            if !self.awake.has(body) && self.bodies[body].is_dynamic() {
                self.seat_body(body);
            }
        }
    }

    fn seat_body(&mut self, index: u32) {
        let body = &mut self.bodies[index];
        if body.kind == BodyKind::Static || !body.enabled {
            return;
        }
        body.rested = 0.0;
        if !self.awake.has(index) {
            self.seat_unboxed_body(index);
            self.move_boxes_to_tree(index, true);
        }
    }

    /// Lists a body as awake and no more, which is all that one without boxes or pairs needs.
    pub(super) fn seat_unboxed_body(&mut self, index: u32) {
        self.awake.seats[index] = self.awake.bodies.len() as u32;
        self.awake.bodies.push(index);
        self.awake.leeways.push(0.0);
        self.awake.changed = true;
        self.bodies[index].rested = 0.0;
        self.bodies.pin(index);
        self.note_stirred(index);
        self.extras.note_disturbed(index);
    }

    /// Takes a body out of the step, with the pairs and joints that no other awake body has.
    pub(super) fn unseat_body(&mut self, body: u32) {
        let seat = std::mem::replace(&mut self.awake.seats[body], NONE);
        if seat == NONE {
            return;
        }
        self.awake.bodies.swap_remove(seat as usize);
        self.awake.leeways.swap_remove(seat as usize);
        if let Some(&moved) = self.awake.bodies.get(seat as usize) {
            self.awake.seats[moved] = seat;
        }
        self.awake.changed = true;
        self.bodies[body].previous = self.bodies[body].centred();
        self.move_boxes_to_tree(body, false);
        self.for_pairs_of(body, |state, pair| {
            if !state.pairs.link(pair).bodies.iter().any(|&end| state.awake.has(end)) {
                state.pairs.unseat(pair);
            }
        });
        for i in 0..self.infos[body].joints.len() {
            let joint = self.infos[body].joints[i];
            if !self.joint_acts(joint) {
                self.unseat_joint(joint);
            }
        }
    }

    /// Stops a body and puts it to sleep. If it touches an awake body, the next step wakes it again.
    pub fn put_to_sleep(&mut self, index: u32) {
        self.unseat_body(index);
        self.note_stirred(index);
        let body = &mut self.bodies[index];
        (body.linear_velocity, body.angular_velocity) = (Vec3::ZERO, Vec3::ZERO);
    }

    /// Puts a body to sleep in a place where no step has seen it.
    pub(super) fn place_asleep(&mut self, index: u32) {
        self.put_to_sleep(index);
        if let Err(place) = self.awake.newcomers.binary_search(&index) {
            self.awake.newcomers.insert(place, index);
        }
    }

    /// Puts back to sleep the newcomers that have been woken since `awake` bodies were, but for one.
    pub(super) fn resettle_newcomers(&mut self, awake: usize, spared: u32) {
        for seat in (awake..self.awake.bodies.len()).rev() {
            let body = self.awake.bodies[seat];
            if body != spared && self.awake.is_newcomer(body) {
                self.put_to_sleep(body);
            }
        }
    }

    /// Wakes the newcomers that may have rested on one of a body's parts, or it on theirs, if the two are `parting`.
    pub(super) fn wake_newcomers_near(&mut self, body: u32, parting: impl Fn(&Self, [u32; 2]) -> bool) {
        if self.awake.newcomers.is_empty() || !self.bodies[body].enabled {
            return;
        }
        let mut woken = Vec::new();
        for part in self.parts_of(body) {
            self.broad.trees[0].overlapping(self.broad.boxes[part], |other| {
                let ends = [body, self.parts[other].body];
                if ends[1] != body
                    && self.broad.boxes[other].overlaps(self.broad.boxes[part])
                    && parting(self, [part, other])
                {
                    woken.extend(ends.into_iter().filter(|&end| self.awake.is_newcomer(end)));
                }
            });
        }
        // The tree's order is not state.
        woken.sort_unstable();
        woken.into_iter().for_each(|body| self.wake_dynamic(body));
    }

    fn joint_acts(&self, joint: u32) -> bool {
        let joint = &self.joints[joint];
        joint.ends().all(|body| self.bodies[body].enabled)
            && joint.ends().any(|body| self.bodies[body].is_dynamic())
            && joint.ends().any(|body| self.awake.has(body))
    }

    pub(super) fn seat_joint(&mut self, joint: u32) {
        if self.joints[joint].seat == NONE && self.joint_acts(joint) {
            self.joints[joint].seat = self.awake.joints.len() as u32;
            self.joints.pin(joint);
            self.awake.joints.push(AwakeJoint { joint, colour: u8::MAX });
            self.awake.changed = true;
        }
    }

    pub(super) fn unseat_joint(&mut self, joint: u32) {
        let seat = std::mem::replace(&mut self.joints[joint].seat, NONE);
        if seat != NONE {
            self.awake.joints.swap_remove(seat as usize);
            if let Some(moved) = self.awake.joints.get(seat as usize) {
                self.joints[moved.joint].seat = seat;
            }
            self.awake.changed = true;
        }
    }

    /// Wakes the sleepers that awake bodies touch or are joined to, so that every constraint has both its ends.
    pub(super) fn wake_neighbours(&mut self, team: &Team) {
        let has_sleeper = |awake: &AwakeJoint| {
            self.joints[awake.joint].ends().any(|body| !self.awake.has(body) && self.bodies[body].is_dynamic())
        };
        let may_wake = self.links.count() > 0 || team.any(&self.awake.joints, 1024, has_sleeper);
        for seat in 0..if may_wake { self.awake.joints.len() } else { 0 } {
            let joint = self.awake.joints[seat].joint;
            self.wake_sleeping_end(self.joints[joint].bodies);
            self.for_linked_joints(joint, |state, other| {
                if state.joints[other].seat == NONE {
                    state.joints[other].ends().for_each(|body| state.wake_dynamic(body));
                }
            });
        }
        if team.any(&self.pairs.awake, 2048, |link| self.touches_sleeper(link)) {
            for seat in 0..self.pairs.awake.len() {
                if self.touches_sleeper(&self.pairs.awake[seat]) {
                    self.wake_sleeping_end(self.pairs.awake[seat].bodies);
                }
            }
        }
    }

    #[inline(always)]
    fn touches_sleeper(&self, link: &Link) -> bool {
        let [a, b] = [self.awake.has(link.bodies[0]), self.awake.has(link.bodies[1])];
        // Whether a pair touches is as good as random, so the rare conditions come first.
        a != b && self.bodies[link.bodies[usize::from(a)]].is_dynamic() && link.touch.count > 0
    }

    #[inline]
    fn wake_sleeping_end(&mut self, ends: [u32; 2]) {
        match ends.map(|body| body != NONE && self.awake.has(body)) {
            [true, false] if ends[1] != NONE => self.wake_dynamic(ends[1]),
            [false, true] if ends[0] != NONE => self.wake_dynamic(ends[0]),
            _ => {}
        }
    }
}
