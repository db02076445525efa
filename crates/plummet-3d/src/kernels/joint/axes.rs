//! The six axes of a joint: where they point, and how they answer to impulses.

use super::data::{JointData, Loads, PATH, Rules};
use super::track::Track;
use super::{WORLD_AXES, measure};
use crate::kernels::twist::{Coupling, Twist};
use plummet_core::lanes::{LANES, Lanes, Record, Row, gather};
use plummet_core::math::{Quaternion, Vector3};
use plummet_core::record;
use plummet_core::rigid::solver::{AxisSet, JointEnds, Substep};

record! {
    /// What a step takes from a joint.
    struct Setup<R> {
        rules: Rules<R>,
        loads: Loads<R>,
        frames: [Quaternion<R>; 2],
        twist: R,
    }
}

record! {
    pub struct Axes<R> {
        pub(super) each: AxisSet<R, 6>,
        /// See [`Rules`].
        pub(super) inverse_cone: [R; 2],
        radial: R,
        pub(super) tracking: R,
        /// At the start of the step.
        pub(super) frames: [Quaternion<R>; 2],
        twist: R,
        /// In the world: three to move along, then three to turn about.
        pub(super) directions: [Vector3<R>; 6],
        /// The outward normal of the cone among the two swings, how far outside it the swing is, and its impulse.
        pub(super) cone_normal: [R; 2],
        pub(super) cone_excess: R,
        pub(super) cone_impulse: R,
        /// The impulse and the moment given over the step so far.
        tally: [Vector3<R>; 2],
        pub(super) track: Track<R>,
    }
}

impl<L: Lanes> Axes<L> {
    #[inline(always)]
    pub fn prepare(&mut self, joints: &[JointEnds<JointData>; LANES], step: &Substep) {
        let mut setups = [Setup::zeroed(); LANES];
        for (setup, (joint, bodies)) in setups.iter_mut().zip(joints) {
            let frames = [0, 1].map(|side| joint.pose(side, bodies[side]).rotation);
            let Loads { holding, driving, cone } = joint.loads;
            let [holding, driving] = [holding, driving].map(|forces| forces.map(|force| force * step.h));
            let loads = Loads { holding, driving, cone: cone * step.h };
            *setup = Setup { rules: *joint.rules(), loads, frames, twist: joint.twist };
        }
        let Setup { rules, loads, frames, twist } = gather::<Setup<f32>, L>(setups.each_ref());
        self.each.start(rules.axes, rules.cushion, [loads.holding, loads.driving]);
        (self.inverse_cone, self.radial, self.tracking) = (rules.inverse_cone, rules.radial, rules.tracking);
        (self.frames, self.twist, self.cone_impulse) = (frames, twist, loads.cone);
        self.tally = [Vector3::zero(); 2];
        if self.is_tracked() {
            let mut places = [[0.0; 4]; LANES];
            for (place, (joint, _)) in places.iter_mut().zip(joints) {
                place[..2].copy_from_slice(&joint.path.as_ref().map_or([0.0; 2], |path| path.place));
            }
            let [place, laps, ..] = gather::<[f32; 4], L>(places.each_ref());
            self.track.place = [place, laps];
        }
    }

    /// Lanes whose anchors are held together. They use the world's axes, in which their forces change least.
    #[inline(always)]
    pub(super) fn pinned(&self) -> L::Mask {
        let [x, y, z, ..] = &self.each.rules;
        let offset = x.low.abs() + y.low.abs() + z.low.abs();
        x.locks() & y.locks() & z.locks() & offset.at_most(L::zero())
    }

    #[inline(always)]
    pub(super) fn radial(&self) -> L::Mask {
        self.radial.above(L::zero())
    }

    #[inline(always)]
    pub fn aim(&mut self, coupling: &mut Coupling<L>, gap: Vector3<L>, turns: [Quaternion<L>; 2]) {
        let frames = [turns[0] * self.frames[0], turns[1] * self.frames[1]];
        let (pinned, radial, own) = (self.pinned(), self.radial(), frames[0].axes());
        for (i, axis) in WORLD_AXES.into_iter().enumerate() {
            self.directions[i] = Vector3::select(pinned, axis.widen(), own[i]);
        }
        let length = gap.length();
        self.directions[0] = Vector3::select(radial & length.above(L::splat(1e-6)), gap / length, self.directions[0]);
        // A slide's axes turn with the first body, so that body is pushed where the second's anchor is.
        coupling.levers[0] += Vector3::select(pinned | radial, Vector3::zero(), gap);

        for i in 0..3 {
            self.each.positions[i] = gap.dot(self.directions[i]);
        }
        self.aim_turns(frames);
    }

    #[inline(always)]
    pub(super) fn aim_turns(&mut self, frames: [Quaternion<L>; 2]) {
        let (angles, axes) = measure::angles(frames, self.twist);
        self.twist = angles.x;
        for i in 0..3 {
            (self.directions[3 + i], self.each.positions[3 + i]) = (axes[i], angles[i]);
        }
        self.aim_cone(angles.y, angles.z);
    }

    #[inline(always)]
    fn aim_cone(&mut self, y: L, z: L) {
        let [over_y, over_z] = self.inverse_cone;
        let (u, v) = (y * over_y, z * over_z);
        let (share, slope) = ((u * u + v * v).sqrt(), [u * over_y, v * over_z]);
        let over_slope = (slope[0] * slope[0] + slope[1] * slope[1]).sqrt().inverse_or_zero();
        self.cone_normal = [slope[0] * over_slope, slope[1] * over_slope];
        self.cone_excess = (share - L::one()) * share * over_slope;
    }

    /// Finds how the axes answer to impulses, once they have been aimed.
    #[inline(always)]
    pub fn weigh(&mut self, coupling: &Coupling<L>) {
        let inertia = coupling.inverse_inertia();
        for i in 0..6 {
            let answer = match i {
                0..3 => coupling.answer_to_push(self.directions[i]),
                _ => Twist::new(Vector3::zero(), inertia * self.directions[i]),
            };
            for j in i..6 {
                let entry = self.directions[j].dot(if j < 3 { answer.linear } else { answer.angular });
                (self.each.answers[i][j], self.each.answers[j][i]) = (entry, entry);
            }
        }
        if self.is_tracked() {
            self.bend_answers();
        }
        self.each.sweep();
    }

    #[inline(always)]
    pub fn wrench(&self) -> Twist<L> {
        let (mut impulses, cone) = (self.each.impulses(), self.cone_impulse);
        impulses[4] += cone * self.cone_normal[0];
        impulses[5] += cone * self.cone_normal[1];
        self.wrench_of(&impulses)
    }

    #[inline(always)]
    pub(super) fn wrench_of(&self, impulses: &[L; 6]) -> Twist<L> {
        let ([a, b, c, d, e, f], mut along) = (self.directions, impulses[0]);
        if self.is_tracked() {
            let [x, y, z] = self.track.bends;
            along -= x * impulses[3] + y * impulses[4] + z * impulses[5];
        }
        Twist::new(a * along + b * impulses[1] + c * impulses[2], d * impulses[3] + e * impulses[4] + f * impulses[5])
    }

    #[inline(always)]
    pub(super) fn count(&mut self, wrench: Twist<L>) {
        self.tally = [self.tally[0] + wrench.linear, self.tally[1] + wrench.angular];
    }
}

impl Axes<Row> {
    pub fn store(&self, lane: usize, joint: &mut JointData, step: &Substep) {
        let force = |row: &Row| row.0[lane] * step.inverse_h;
        let [holding, driving] =
            [&self.each.holding, &self.each.driving].map(|impulses| impulses.each_ref().map(force));
        (joint.loads, joint.twist) = (Loads { holding, driving, cone: force(&self.cone_impulse) }, self.twist.0[lane]);
        let mean = |Vector3 { x, y, z }: &Vector3<Row>| Vector3::new(force(x), force(y), force(z)) / step.count as f32;
        joint.mean_load = self.tally.each_ref().map(mean);
        // Joints that contradict each other can overflow while their bodies do not.
        let total = holding.iter().chain(&driving).sum::<f32>() + joint.loads.cone;
        if !(total.is_finite() && joint.mean_load.iter().all(|it| it.is_finite())) {
            (joint.loads, joint.mean_load) = (Loads::zeroed(), [Vector3::ZERO; 2]);
        }
        if joint.class() == PATH
            && let Some(path) = &mut joint.path
        {
            path.place = self.track.place.map(|row| row.0[lane]);
        }
    }
}
