//! The comparison of two parts: the manifolds that they need for the coming step.
//!
//! A manifold with a gap is a plane that the solver will not let B cross. That is exact for a body that heads
//! straight for a face, but it would also stop one that passes a corner, or slides onto a flush neighbour. So a
//! patch that is about to take a first load is checked by sweeping the shapes along their paths. If they miss, it is
//! dropped; if they meet, the patch is made where they do, and dated back to the start of the step.

use super::pairs::{Pair, Touch, key};
use super::relative::Relative;
use super::sleep::Awake;
use super::tolerance::{CONTACT_MARGIN, LIP};
use super::{Body, Collider, Gap, MAX_PATCHES, Manifold, Part, Patch, Role, Space, Sweep, mix_materials};
use crate::lanes::Record;
use crate::math::{Aabb, Real, Transform, Vec3};
use crate::random::Random;
use crate::store::{Arena, NONE};

/// Two normals with a larger dot product belong to the same contact.
const SAME_CONTACT: f32 = 0.9;
/// A path at a smaller angle to a patch, in radians, runs along it.
const PARALLEL: f32 = 0.004;
/// How far apart two shapes with one origin are taken to be, in metres.
const NUDGE: f32 = 2e-5;

/// What the narrow phase reads.
pub struct Scene<'a, S: Space> {
    pub bodies: &'a [Body],
    pub parts: &'a Arena<Part<S>>,
    pub colliders: &'a Arena<Collider<S>>,
    pub boxes: &'a [Aabb],
    pub awake: &'a Awake,
    /// Against gravity; zero if there is none.
    pub up: Vec3,
    pub restitution: f32,
    pub dt: f32,
}

/// Two parts during one step. All frames are within A's centred frame at the start of the step.
pub struct Encounter<'a, S: Space> {
    scene: &'a Scene<'a, S>,
    parts: [&'a Part<S>; 2],
    bodies: [&'a Body; 2],
    relative: &'a Relative,
    frames: [Transform; 2],
}

/// The manifolds found so far.
struct Found<'a> {
    manifolds: &'a mut [Manifold<f32>],
    count: usize,
}

impl Found<'_> {
    #[inline]
    fn push(&mut self, manifold: Manifold<f32>) {
        self.count = (self.count + 1).min(self.manifolds.len());
        self.manifolds[self.count - 1] = manifold;
    }

    #[inline]
    fn retain(&mut self, mut keep: impl FnMut(usize, &Manifold<f32>) -> bool) {
        for i in 0..std::mem::take(&mut self.count) {
            if keep(i, &self.manifolds[i]) {
                self.push(self.manifolds[i]);
            }
        }
    }
}

/// The patches that a sweep has to confirm.
#[derive(Default)]
struct Doubts {
    /// A bit for each manifold.
    which: u32,
    /// Added to B's travel, so that it is sure to go past the lip of an obstacle that is really there.
    nudge: Vec3,
    /// Whether B is expected to go that deep by itself.
    deep: bool,
}

impl<'a, S: Space> Encounter<'a, S> {
    #[inline]
    pub fn new(scene: &'a Scene<'a, S>, parts: [u32; 2], bodies: [&'a Body; 2], relative: &'a Relative) -> Self {
        let parts = parts.map(|part| &scene.parts[part]);
        let frames = [parts[0].centred(bodies[0]), relative.pose * parts[1].centred(bodies[1])];
        Self { scene, parts, bodies, relative, frames }
    }

    /// Rewrites the pair's manifolds, which `before` describes, and describes the new ones.
    pub fn compare(
        &self,
        pair: &mut Pair<S::Hint>,
        manifolds: &mut [Manifold<f32>],
        before: Touch,
        scratch: &mut S::Scratch,
    ) -> Touch {
        match manifolds {
            [only] => self.compare_with(&[*only][..usize::from(before.count)], pair, manifolds, scratch),
            _ => {
                let mut old = [Manifold::zeroed(); MAX_PATCHES];
                let old = &mut old[..usize::from(before.count)];
                old.copy_from_slice(&manifolds[..old.len()]);
                self.compare_with(old, pair, manifolds, scratch)
            }
        }
    }

    fn compare_with(
        &self,
        old: &[Manifold<f32>],
        pair: &mut Pair<S::Hint>,
        manifolds: &mut [Manifold<f32>],
        scratch: &mut S::Scratch,
    ) -> Touch {
        let [a, b] = self.parts;
        self.parts.iter().for_each(|part| self.scene.colliders.prefetch(part.collider));
        let travel = self.relative.closing(Vec3::ZERO);
        // Beyond this, planes made here say too little about where B will be.
        let horizon = b.extent.inner_radius.greater(CONTACT_MARGIN);
        let margin = CONTACT_MARGIN + travel.lesser(horizon);
        let mut b_in_a = self.frames[0].inverse() * self.frames[1];
        if S::FLAT && b_in_a.translation == Vec3::ZERO {
            // Things that are made in one place would else all part along one axis, and stand in a column.
            b_in_a.translation = Random::new(key(pair.parts)).vector(NUDGE).flat().lifted();
        }
        let (gap, patches) = S::contacts(&a.geometry, &b.geometry, b_in_a, margin, &mut pair.hint, scratch);
        pair.gap = Gap { distance: gap.distance, normal: self.frames[0].rotation * gap.normal };
        (pair.reference, pair.stale) = (self.relative.pose, false);

        let (mut found, mut doubts) = (Found { manifolds, count: 0 }, Doubts::default());
        for patch in patches {
            let manifold = self.manifold(patch, self.frames[0], self.relative.pose.translation);
            let held = old.iter().any(|old| old.load() > 0.0 && old.normal.dot(manifold.normal) > SAME_CONTACT);
            let depth = self.expected_depth(&manifold);
            if !held && depth < -CONTACT_MARGIN && gap.distance > CONTACT_MARGIN && travel <= horizon {
                continue;
            }
            // Shapes that are already well inside each other have to be parted, wherever they are going.
            let inside = || patch.points[..patch.count].iter().any(|point| point.separation < -CONTACT_MARGIN);
            if !held && !S::is_on_face(&a.geometry, patch) && !inside() {
                self.doubt(&manifold, depth, found.count, &mut doubts);
            }
            found.push(manifold);
        }
        let unseen = travel > horizon
            && (!pair.convex || (found.count == 0 && gap.distance < self.relative.closing(pair.gap.normal)));
        if (unseen || doubts.which != 0) && self.bodies.iter().any(|body| body.is_dynamic() && body.checks_path) {
            doubts.deep |= unseen;
            self.confirm(&doubts, pair, &mut found, scratch);
        }
        self.let_through(pair, &mut found, old);
        Touch { distant: pair.gap.distance > LIP.lesser(0.5 * b.extent.inner_radius), ..self.finish(old, found) }
    }

    /// The overlap at the manifold's worst point if both bodies keep their velocities. The solver looks a substep
    /// ahead, so this goes a little past the end of the step.
    #[inline]
    fn expected_depth(&self, manifold: &Manifold<f32>) -> f32 {
        let Relative { travel, turn, .. } = *self.relative;
        let closing = self.closing_rates(manifold, travel, turn);
        (0..4).fold(f32::MIN, |depth, i| depth.greater(1.25 * closing[i] - manifold.separations[i]))
    }

    #[inline]
    fn closing_rates(&self, manifold: &Manifold<f32>, travel: Vec3, turn: Vec3) -> [f32; 4] {
        let tilt = manifold.normal.cross(turn);
        let at_first = -manifold.normal.dot(travel) - tilt.dot(manifold.levers[1]);
        manifold.offsets().map(|offset| at_first - tilt.dot(offset))
    }

    #[inline]
    fn doubt(&self, manifold: &Manifold<f32>, depth: f32, index: usize, doubts: &mut Doubts) {
        // Only scenery and bodies of several parts have seams.
        let seamed = |side: usize| {
            let body = self.bodies[side];
            !body.is_dynamic() || self.scene.parts[body.first_part].next != NONE
        };
        let sideways = self.relative.travel.cross(manifold.normal).length() + self.relative.swing;
        let glancing = depth > 0.0 && sideways > 0.1 * self.parts[1].extent.inner_radius;
        if glancing || (depth > -CONTACT_MARGIN && (seamed(0) || seamed(1))) {
            doubts.which |= 1 << index;
            doubts.deep |= depth > 3.0 * self.lip();
            // A body that approaches is sent on along its own path: pushed aside, it would hit the floor beyond a seam.
            let (travel, approach) = (self.relative.travel, -self.relative.travel.dot(manifold.normal));
            let inward = if approach > PARALLEL * travel.length() { travel / approach } else { -manifold.normal };
            doubts.nudge += inward * (3.0 * self.lip() - depth).greater(0.0);
        }
    }

    fn lip(&self) -> f32 {
        LIP.lesser(0.1 * self.parts[1].extent.inner_radius).greater(0.1 * LIP)
    }

    /// Sweeps the two shapes, and drops or replaces the doubted manifolds.
    fn confirm(&self, doubts: &Doubts, pair: &mut Pair<S::Hint>, found: &mut Found, scratch: &mut S::Scratch) {
        let [a, b] = self.parts;
        let [sweep_a, mut sweep_b] = self.sweeps();
        sweep_b.travel += doubts.nudge;
        let time = S::impact((&a.geometry, &sweep_a), (&b.geometry, &sweep_b), self.lip(), scratch);
        if time.is_some() && !doubts.deep {
            return;
        }
        pair.stale = doubts.deep;
        found.retain(|i, _| doubts.which >> i & 1 == 0);
        let Some(time) = time else { return };

        let (frame_a, frame_b) = (sweep_a.at(time), sweep_b.at(time));
        let between = sweep_b.pivot + sweep_b.travel * time;
        // Every point that can land in the rest of the step is wanted, since this manifold has to last that long.
        let margin = CONTACT_MARGIN + (self.relative.closing(Vec3::ZERO) * (1.0 - time)).lesser(2.0 * pair.reach);
        let margin = if pair.convex { margin } else { margin.lesser(CONTACT_MARGIN + b.extent.inner_radius) };
        let mut hint = pair.hint;
        for patch in S::contacts(&a.geometry, &b.geometry, frame_a.inverse() * frame_b, margin, &mut hint, scratch).1 {
            let mut manifold = self.manifold(patch, frame_a, between);
            let travel = sweep_b.travel - sweep_a.turn.cross(between);
            let closing = self.closing_rates(&manifold, travel, sweep_b.turn - sweep_a.turn);
            for (separation, closing) in manifold.separations.iter_mut().zip(closing).take(patch.count) {
                // Turning may make the dated separation negative where the shapes are in fact apart.
                *separation = (*separation + closing * time)
                    .greater(separation.lesser(0.0).greater(pair.gap.distance.lesser(0.0)));
            }
            if found.manifolds[..found.count].iter().all(|other| other.normal.dot(manifold.normal) < 0.999) {
                found.push(manifold);
            }
        }
    }

    /// The paths of the two parts, with A's centre held still.
    fn sweeps(&self) -> [Sweep; 2] {
        let [a, b] = self.bodies;
        let over_step = |rate: Vec3| a.rotation.inverse() * (rate * self.scene.dt);
        let (pivot, travel) = (self.relative.pose.translation, over_step(b.linear_velocity - a.linear_velocity));
        [
            Sweep { start: self.frames[0], pivot: Vec3::ZERO, travel: Vec3::ZERO, turn: over_step(a.angular_velocity) },
            Sweep { start: self.frames[1], pivot, travel, turn: over_step(b.angular_velocity) },
        ]
    }

    /// The manifold of a patch that was found with part A at `frame` and B's centre at `between`.
    #[inline]
    fn manifold(&self, patch: &Patch, frame: Transform, between: Vec3) -> Manifold<f32> {
        let mut points = [(Vec3::ZERO, 0.0); 4];
        for (point, found) in points.iter_mut().zip(&patch.points[..patch.count]) {
            *point = (frame * found.position - between, found.separation);
        }
        let mut manifold = Manifold::new(frame.rotation * patch.normal, between, &points[..patch.count]);
        let [a, b] = self.parts.map(|part| &self.scene.colliders[part.collider].def);
        let [at_rest, sliding, restitution, rolling] =
            mix_materials(a.material_of(patch.triangle), &b.material, self.scene.restitution);
        let restitution = restitution.only(self.bodies.iter().any(|body| body.role != Role::Disc));
        (manifold.static_friction, manifold.dynamic_friction, manifold.restitution) = (at_rest, sliding, restitution);
        manifold.set_triangle(patch.triangle);
        manifold.rolling_arm = rolling * manifold.levers[1].dot(manifold.normal).abs();
        if a.surface_velocity != Vec3::ZERO || b.surface_velocity != Vec3::ZERO {
            manifold.surface_velocity =
                self.collider_direction(0, a.surface_velocity) - self.collider_direction(1, b.surface_velocity);
        }
        manifold
    }

    /// A direction in the frame of one side's collider, in A's.
    fn collider_direction(&self, side: usize, direction: Vec3) -> Vec3 {
        let on_body = self.scene.colliders[self.parts[side].collider].def.transform.rotation * direction;
        if side == 0 { on_body } else { self.relative.pose.rotation * on_body }
    }

    /// Drops the manifolds that would push against a one-way side, and all of them until B is through.
    #[inline]
    fn let_through(&self, pair: &mut Pair<S::Hint>, found: &mut Found, old: &[Manifold<f32>]) {
        for (side, sign) in [(0, 1.0), (1, -1.0)] {
            let Some(open) = self.scene.colliders[self.parts[side].collider].def.one_way else { continue };
            let (open, before) = (self.collider_direction(side, open) * sign, found.count);
            let inside = pair.gap.distance < -self.lip();
            let arrives_inside = old.is_empty() && pair.gap.distance < -CONTACT_MARGIN;
            found.retain(|_, manifold| manifold.normal.dot(open) > 0.5);
            pair.passing = inside && (pair.passing || arrives_inside || found.count < before);
            if pair.passing {
                found.count = 0;
            }
        }
    }

    /// Hands the old forces on, and sums the manifolds up.
    #[inline]
    fn finish(&self, old: &[Manifold<f32>], found: Found) -> Touch {
        let manifolds = &mut found.manifolds[..found.count];
        for old in old.iter().filter(|old| old.load() > 0.0) {
            let likeness = |manifold: &Manifold<f32>| manifold.normal.dot(old.normal);
            let heir = manifolds.iter_mut().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            if let Some(heir) = heir.filter(|heir| likeness(heir) > SAME_CONTACT) {
                heir.inherit(old);
            }
        }
        let mut touch = Touch { count: found.count as u8, ..Touch::default() };
        let lift = manifolds.first().map_or(0.0, |first| (self.bodies[0].rotation * first.normal).dot(self.scene.up));
        touch.above = i8::from(lift > 0.4) - i8::from(lift < -0.4);
        for (i, manifold) in manifolds.iter().enumerate() {
            touch.points |= (manifold.points() as u16 - 1) << (2 * i);
            touch.bouncy |= manifold.restitution > 0.0;
            touch.driven |= manifold.surface_velocity != Vec3::ZERO;
        }
        touch
    }
}
