//! A soft body's contacts during one substep, and the rigid bodies that they push.

use super::Points;
use plummet_core::math::Real;
use plummet_core::rigid::solver::{Host, Substep};
use plummet_core::{Vec2, Vec3};

/// The fastest that an overlap which a substep starts with is undone, in m/s.
const RECOVERY: f32 = 1.0;
/// The share of an overlap with a host that one substep undoes. The host's other constraints have the last word, so it
/// is seldom quite where it was expected, and undoing all of that would feed a tremor.
const PATIENCE: f32 = 0.2;

/// A host. Its moves and loads are along x, along y, and about z.
#[derive(Clone, Copy)]
pub struct Pusher {
    lightness: Vec3,
    /// Over the step so far, and in the coming drift if no soft body pushed it.
    pub shift: Vec3,
    pub travel: Vec3,
    /// The contacts' force and torque so far, times the substep squared.
    pushed: Vec3,
    /// Their force and torque in the last substep.
    pub load: Vec3,
}

fn planar([linear, angular]: [Vec3; 2]) -> Vec3 {
    Vec3::new(linear.x, linear.y, angular.z)
}

fn give(host: &mut Host, impulse: Vec3) {
    host.give(impulse.flat().lifted(), Vec3::Z * impulse.z);
}

impl Pusher {
    pub fn new(load: Vec3) -> Self {
        Self { lightness: Vec3::ZERO, shift: Vec3::ZERO, travel: Vec3::ZERO, pushed: Vec3::ZERO, load }
    }

    pub fn start(&self, host: &mut Host, h: f32) {
        give(host, self.load * h);
    }

    /// Takes back what the kick has repeated of the last substep, since the contacts start from nothing.
    pub fn begin(&mut self, host: &mut Host, h: f32) {
        give(host, self.load * -h);
        self.lightness = Vec3::new(host.inverse_mass.x, host.inverse_mass.y, host.inverse_inertia.zz);
        (self.shift, self.travel, self.pushed) = (planar(host.shift), planar(host.velocity) * h, Vec3::ZERO);
    }

    pub fn finish(&mut self, host: &mut Host, step: &Substep) {
        let load = self.pushed * (step.inverse_h * step.inverse_h);
        self.load = if load.is_finite() { load } else { Vec3::ZERO };
        give(host, self.load * step.h);
    }

    /// Its whole move in the coming drift.
    pub fn moved(&self) -> Vec3 {
        self.travel + self.pushed.scale(self.lightness)
    }
}

/// Keeps a weighted sum of points on one side of a line.
pub struct Contact {
    points: [(usize, f32); 3],
    /// The way in which that sum is pushed.
    normal: Vec2,
    /// How far it may go against the normal in this substep, and how far it has to go along the tangent to stick.
    gap: f32,
    carry: f32,
    friction: f32,
    /// The host that is pushed the other way, and the lever from its centre of mass.
    host: Option<(usize, Vec2)>,
    /// Along the normal and the tangent: the force so far, times the substep squared.
    pushes: [f32; 2],
}

/// The other side of a contact.
pub struct Surface {
    pub normal: Vec2,
    /// The room that is left at the start of the substep; negative in overlap.
    pub room: f32,
    /// How far the surface moves by itself in the substep.
    pub travel: Vec2,
    pub friction: f32,
    pub host: Option<(usize, Vec2)>,
}

impl Contact {
    #[inline]
    pub fn new(points: [(usize, f32); 3], surface: Surface, h: f32) -> Self {
        let Surface { normal, room, travel, friction, host } = surface;
        let room = if host.is_some() && room < 0.0 { room * PATIENCE } else { room };
        let gap = room.greater(-RECOVERY * h) - normal.dot(travel);
        Self { points, normal, gap, carry: normal.cross(travel), friction, host, pushes: [0.0; 2] }
    }

    #[inline]
    pub fn solve(&mut self, points: &mut Points, pushers: &mut [Pusher]) {
        let (mut moved, mut lightness) = (Vec2::ZERO, 0.0);
        for (i, weight) in self.points {
            moved += (points.positions[i] - points.starts[i]) * weight;
            lightness += points.lightness[i] * weight * weight;
        }
        let mut unmoved = Pusher::new(Vec3::ZERO);
        let (pusher, lever) = self.host.map_or((&mut unmoved, Vec2::ZERO), |(host, lever)| (&mut pushers[host], lever));
        let yielded = pusher.pushed.scale(pusher.lightness);
        moved -= yielded.flat() + lever.perpendicular() * yielded.z;
        let room = self.gap + self.normal.dot(moved);
        if room >= 0.0 && self.pushes[0] == 0.0 {
            return;
        }

        let (tangent, [pressed, rubbed]) = (self.normal.perpendicular(), self.pushes);
        let rows = [self.normal, tangent].map(|axis| Vec3::new(axis.x, axis.y, lever.cross(axis)));
        let masses = rows.map(|row| (lightness + row.dot(row.scale(pusher.lightness))).inverse_or_zero());
        let press = (pressed - room * masses[0]).greater(0.0);
        let limit = self.friction * press;
        let rub = (rubbed - (tangent.dot(moved) - self.carry) * masses[1]).within(-limit, limit);
        self.pushes = [press, rub];

        let change = rows[0] * (press - pressed) + rows[1] * (rub - rubbed);
        pusher.pushed -= change;
        for (i, weight) in self.points {
            points.positions[i] += change.flat() * (weight * points.lightness[i]);
        }
    }
}
