//! What holds points: pins, ties to bodies, leashes to a skin, tethers and a grab.

use super::member::Member;
use super::{Island, Mover, Node};
use crate::soft::feel::EARTH;
use crate::soft::state::{Hold, Soft};
use crate::world::State;
use plummet_core::math::{Real, Sym3};
use plummet_core::{Point, Quat, Vec3};
use std::f32::consts::TAU;

/// A grab is a critically damped spring of this many radians a second for the whole mass, and pulls with at most so many
/// times the weight.
const GRAB_RATE: f32 = 5.0 * TAU;
const GRAB_STRENGTH: f32 = 10.0;

/// A point that goes with a body.
#[derive(Clone, Copy)]
pub struct Tie {
    /// Within its member.
    pub point: usize,
    pub mover: usize,
    /// At the start of the step: the body's centre of mass, and the way from there to the point.
    centre: Vec3,
    lever: Vec3,
    /// What a rope's own solve has found that the body is to get, as for [`Mover::push`].
    pub push: Vec3,
    pub twist: Vec3,
    /// How much of the body's turn in this step the rope's end has followed.
    pub turned: Vec3,
}

impl Tie {
    /// Where the body has the point now, and the lever to there.
    pub fn anchor(&self, mover: &Mover) -> [Vec3; 2] {
        let lever = Quat::from_rotation_vector(mover.shift[1]) * self.lever;
        [self.centre + mover.shift[0] + lever, lever]
    }

    pub fn solve(&mut self, nodes: &mut [Node], movers: &mut [Mover], h: f32) {
        let (mover, node) = (&mut movers[self.mover], &mut nodes[self.point]);
        mover.push(std::mem::take(&mut self.push), self.anchor(mover)[1], std::mem::take(&mut self.twist), h);
        let [anchor, lever] = self.anchor(mover);
        let lightness = mover.lightness_at(lever) + Sym3::diagonal(Vec3::splat(node.lightness()));
        let push = lightness.inverse() * (anchor - node.place());
        node.shift(push * node.lightness());
        mover.push(-push, lever, Vec3::ZERO, h);
    }
}

/// Keeps a point near its place on the skin, and in front of it.
pub struct Leash {
    node: usize,
    /// At the start of the step and at its end.
    places: [Vec3; 2],
    outward: Vec3,
    sway: f32,
    back_stop: f32,
}

impl Leash {
    /// At this share of the step.
    pub fn solve(&self, nodes: &mut [Node], share: f32) {
        let (node, place) = (&mut nodes[self.node], self.places[0].lerp(self.places[1], share.lesser(1.0)));
        let away = node.place() - place;
        if away.length() > self.sway {
            node.put(place + away * (self.sway / away.length()));
        }
        // This brings it no further from its place.
        node.shift(self.outward * (-self.back_stop - (node.place() - place).dot(self.outward)).greater(0.0));
    }
}

impl Island {
    /// Sets up whatever holds a new member, whose nodes and regions are there.
    pub(super) fn hold(&mut self, member: &mut Member, state: &State, soft: &Soft, mover_of: impl Fn(u32) -> usize) {
        let (share, origin, cape) = (state.extras.softs.share(), member.origin, &soft.cape);
        for &(point, hold) in &soft.holds {
            let node = &mut self.nodes[member.nodes.start + point as usize];
            let mut pin = |target: Point, share: f32| {
                (node.at[3], node.pull) = (0.0, Vec3::ZERO);
                node.velocity = ((target - origin) - node.place()) * (share / self.dt);
                member.is_pinned = true;
            };
            match hold {
                Hold::Pin(target) => pin(target, share),
                Hold::Skin => cape.carry_of(point).into_iter().for_each(|carry| pin(cape.place(carry, share), 1.0)),
                Hold::Tie(body, place) => {
                    let (mover, body) = (mover_of(body.index), &state.bodies[body.index]);
                    let (centre, lever, none) =
                        (body.centre - origin, body.rotation * (place - body.local_centre), Vec3::ZERO);
                    let tie =
                        Tie { point: point as usize, mover, centre, lever, push: none, twist: none, turned: none };
                    self.regions[member.regions.start].ties.push(tie);
                    self.movers[mover].ties += 1.0;
                    member.is_pinned |= self.movers[mover].host.is_none();
                }
            }
        }
        let loose =
            cape.carries().iter().filter(|carry| cape.leashes.follows_skin && soft.hold_of(carry.point).is_none());
        self.leashes.extend(loose.map(|carry| Leash {
            node: member.nodes.start + carry.point as usize,
            places: [0.0, share].map(|share| cape.place(carry, share) - origin),
            outward: cape.pose(carry.bone, share).rotation * carry.outward,
            sway: if carry.sway.is_finite() { carry.sway * cape.leashes.sway_scale } else { f32::MAX },
            back_stop: cape.leashes.back_stop.unwrap_or(f32::MAX),
        }));
    }
}

impl Member {
    /// Applies its grab and its tethers.
    pub fn pull_in(&self, nodes: &mut [Node], h: f32) {
        if let Some((point, target)) = self.grab {
            let (node, [stiffness, damping]) =
                (&mut nodes[point as usize], [GRAB_RATE * h, 2.0].map(|it| it * GRAB_RATE * h));
            let share = self.feel.mass * node.lightness();
            let wanted = ((target - node.place()) * stiffness - node.travel(h) * damping)
                * (share / (1.0 + share * (stiffness + damping)));
            let most = GRAB_STRENGTH * EARTH * share * h * h;
            node.shift(wanted * (most * wanted.length().inverse_or_zero()).lesser(1.0));
        }
        let Some((tethers, stretch)) = self.tethers.as_ref().zip(self.feel.max_stretch) else { return };
        for tether in tethers.iter() {
            let pin = nodes[tether.pin as usize].place();
            let (node, reach) = (&mut nodes[tether.point as usize], stretch * tether.length);
            let away = node.place() - pin;
            if away.length_squared() > reach * reach {
                node.put(pin + away * (reach / away.length()));
            }
        }
    }
}
