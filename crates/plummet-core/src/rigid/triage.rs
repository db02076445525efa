//! Which pairs need comparing again. Every awake pair is asked in every step, so eight are asked at once.

use super::pairs::{Link, Pair};
use super::relative::{Relative, approach};
use super::tolerance::CONTACT_MARGIN;
use super::touch::Scene;
use super::{Body, Drift, Space};
use crate::lanes::{LANES, Lanes, lanes_in, scatter};
use crate::math::{Quaternion, Transform, Vector3};

crate::record! {
    /// A [`Relative`] in the making.
    struct Course<R> {
        translation: Vector3<R>,
        rotation: Quaternion<R>,
        travel: Vector3<R>,
        turn: Vector3<R>,
        swing: R,
        spare: [R; 2],
    }
}

/// What is to be done about a pair that cannot be left as it is.
pub enum Verdict {
    Due(Relative),
    /// Its boxes no longer overlap.
    Parted,
}

/// Four numbers of each item, as lanes.
#[inline(always)]
fn abreast<T: Copy, L: Lanes>(items: &[T; LANES], numbers: impl Fn(T) -> [f32; 4]) -> [L; 4] {
    let mut quads = [[0.0; 4]; LANES];
    for lane in 0..LANES {
        quads[lane] = numbers(items[lane]);
    }
    let [a, b, c, d, e, f, g, h] = &quads;
    L::from_quads([a, b, c, d, e, f, g, h])
}

/// One end of each pair.
struct Ends<L> {
    rotation: Quaternion<L>,
    velocity: Vector3<L>,
    spin: Vector3<L>,
}

impl<L: Lanes> Ends<L> {
    #[inline(always)]
    fn new(bodies: &[&Body; LANES]) -> Self {
        // These lie side by side in a body, so each four are one load.
        let [x, y, z, w] = abreast(bodies, |body| body.rotation.to_array());
        let [vx, vy, vz, _] =
            abreast(bodies, |Body { linear_velocity: v, angular_velocity: w, .. }| [v.x, v.y, v.z, w.x]);
        let [_, wx, wy, wz] =
            abreast(bodies, |Body { linear_velocity: v, angular_velocity: w, .. }| [v.z, w.x, w.y, w.z]);
        Self { rotation: Quaternion { x, y, z, w }, velocity: Vector3::new(vx, vy, vz), spin: Vector3::new(wx, wy, wz) }
    }

    /// A vector of the world in their own axes.
    #[inline(always)]
    fn unturn<S: Space>(&self, vector: Vector3<L>) -> Vector3<L> {
        if S::FLAT {
            (self.rotation.flat().inverse() * vector.flat()).lifted()
        } else {
            self.rotation.inverse() * vector
        }
    }

    /// The velocity of the `other`'s centre past the point of these that is there, and its spin less theirs.
    #[inline(always)]
    fn passed_by<S: Space>(&self, other: &Self, between: Vector3<L>) -> [Vector3<L>; 2] {
        if !S::FLAT {
            return [other.velocity - (self.velocity + self.spin.cross(between)), other.spin - self.spin];
        }
        let carried = self.velocity.flat() + between.flat().perpendicular() * self.spin.z;
        [(other.velocity.flat() - carried).lifted(), Vector3::new(L::zero(), L::zero(), other.spin.z - self.spin.z)]
    }
}

/// One rotation times the inverse of another.
#[inline(always)]
fn over<S: Space, L: Lanes>(a: Quaternion<L>, b: Quaternion<L>) -> Quaternion<L> {
    match S::FLAT {
        true => Quaternion { x: L::zero(), y: L::zero(), z: a.z * b.w - a.w * b.z, w: a.w * b.w + a.z * b.z },
        false => a * b.inverse(),
    }
}

/// Up to eight pairs as they are now. Lanes that are not in use repeat the first.
pub struct Look<'a, S: Space, L> {
    links: &'a [Link],
    pairs: [&'a Pair<S::Hint>; LANES],
    /// A bit for each pair.
    touching: u32,
    stale: u32,
    a: Ends<L>,
    /// B's centred frame within A's.
    pose: (Vector3<L>, Quaternion<L>),
    /// B's motion past A, in world axes.
    motion: [Vector3<L>; 2],
    drift: Drift<L>,
    reach: L,
    tolerance: L,
}

impl<'a, S: Space, L: Lanes> Look<'a, S, L> {
    #[inline(always)]
    pub fn new(scene: &Scene<S>, links: &'a [Link], pair_of: impl Fn(&Link) -> &'a Pair<S::Hint>) -> Self {
        let (mut pairs, mut bodies) = ([pair_of(&links[0]); LANES], [[&scene.bodies[0]; LANES]; 2]);
        let (mut between, mut touching, mut stale) = ([[0.0; 4]; LANES], 0, 0);
        for lane in 0..LANES {
            let link = links.get(lane).unwrap_or(&links[0]);
            let (a, b) = (&scene.bodies[link.bodies[0] as usize], &scene.bodies[link.bodies[1] as usize]);
            let Vector3 { x, y, z } = b.centre - a.centre;
            (pairs[lane], bodies[0][lane], bodies[1][lane], between[lane]) = (pair_of(link), a, b, [x, y, z, 0.0]);
            touching |= u32::from(link.touch.count > 0) << lane;
            stale |= u32::from(pairs[lane].stale) << lane;
        }
        let (a, b, [x, y, z, _]) = (Ends::<L>::new(&bodies[0]), Ends::new(&bodies[1]), abreast(&between, |quad| quad));
        let between = Vector3::new(x, y, z);
        let rotation = if S::FLAT { over::<S, L>(b.rotation, a.rotation) } else { a.rotation.inverse() * b.rotation };
        let (pose, motion) = ((a.unturn::<S>(between), rotation), a.passed_by::<S>(&b, between));

        let [x, y, z, w] = abreast(&pairs, |pair| pair.reference.rotation.to_array());
        let turned = over::<S, L>(rotation, Quaternion { x, y, z, w });
        let turned = turned.vector() * L::select(turned.w.below(L::zero()), L::splat(-2.0), L::splat(2.0));
        let [x, y, z, _] = abreast(&pairs, |Pair { reference: Transform { translation: t, rotation }, .. }| {
            [t.x, t.y, t.z, rotation.x]
        });
        let moved = pose.0 - Vector3::new(x, y, z);
        let drift = Drift { rotation: a.rotation, moved, turned, spare: [L::zero(); 2] };
        let [reach, tolerance, ..] = abreast(&pairs, |pair| [pair.reach, pair.tolerance, 0.0, 0.0]);
        Self { links, pairs, touching, stale, a, pose, motion, drift, reach, tolerance }
    }

    /// Writes the pairs' `drifts`, and gives `act` each lane that has a verdict.
    #[inline(always)]
    pub fn judge(&self, scene: &Scene<S>, drifts: &mut [Drift<f32>], mut act: impl FnMut(usize, Verdict)) {
        let mut open = (1 << self.links.len()) - 1;
        let mut parted = 0;
        for lane in lanes_in(open & !self.touching) {
            let [a, b] = self.pairs[lane].parts;
            parted |= u32::from(!scene.boxes[a as usize].overlaps(scene.boxes[b as usize])) << lane;
        }
        lanes_in(parted).for_each(|lane| act(lane, Verdict::Parted));
        let all = scatter::<Drift<f32>, L>(&self.drift);
        match <&mut [Drift<f32>; LANES]>::try_from(&mut *drifts) {
            Ok(whole) => *whole = all,
            Err(_) => drifts.copy_from_slice(&all[..self.links.len()]),
        }
        open &= !parted & (self.stale | !self.resting(scene.dt));
        if open == 0 {
            return;
        }
        let course = self.course(scene.dt);
        let due = open & (self.stale | !self.harmless(&course));
        if due == 0 {
            return;
        }
        let courses = scatter::<Course<f32>, L>(&course);
        for lane in lanes_in(due) {
            let Course { translation, rotation, travel, turn, swing, .. } = courses[lane];
            (drifts[lane].moved, drifts[lane].turned) = (Vector3::zero(), Vector3::zero());
            act(lane, Verdict::Due(Relative { pose: Transform { translation, rotation }, travel, turn, swing }));
        }
    }

    /// The common case, decided without a square root: the pair has hardly moved, and is not about to.
    #[inline(always)]
    fn resting(&self, dt: f32) -> u32 {
        let ([velocity, spin], dt) = (self.motion, L::splat(dt));
        let unmoved = self.squared(self.drift.moved, self.drift.turned).below(self.tolerance * self.tolerance);
        L::bits(unmoved & (self.squared(velocity, spin) * dt * dt).below(L::splat(CONTACT_MARGIN * CONTACT_MARGIN)))
    }

    /// At least the square of what any point of B gets from such a motion.
    #[inline(always)]
    fn squared(&self, linear: Vector3<L>, angular: Vector3<L>) -> L {
        L::splat(2.0) * (linear.length_squared() + (angular * self.reach).length_squared())
    }

    #[inline(always)]
    fn course(&self, dt: f32) -> Course<L> {
        let ([velocity, spin], dt) = (self.motion, L::splat(dt));
        let travel = self.a.unturn::<S>(velocity * dt);
        let turn = if S::FLAT { spin * dt } else { self.a.rotation.inverse() * (spin * dt) };
        let bend = (travel.length_squared() * self.a.spin.length_squared()).sqrt() * dt;
        let swing = turn.length().lesser(L::splat(2.0)) * self.reach + bend;
        Course { translation: self.pose.0, rotation: self.pose.1, travel, turn, swing, spare: [L::zero(); 2] }
    }

    /// The pairs that will stay about as they were, or stay well apart.
    #[inline(always)]
    fn harmless(&self, course: &Course<L>) -> u32 {
        let [distance, x, y, z] =
            abreast(&self.pairs, |Pair { gap, .. }| [gap.distance, gap.normal.x, gap.normal.y, gap.normal.z]);
        let (normal, moved, margin) = (Vector3::<L>::new(x, y, z), self.drift.moved, L::splat(CONTACT_MARGIN));
        let closing = approach(course.travel, normal).greater(L::zero()) + course.swing;
        let swung = self.drift.turned.length() * self.reach;
        let clear = (distance - approach(moved, normal) - swung).above(margin + closing);
        let unmoved =
            (moved.length() + swung).below(self.tolerance) & (course.travel.length() + course.swing).below(margin);
        L::bits(unmoved) | (L::bits(clear) & !self.touching)
    }
}
