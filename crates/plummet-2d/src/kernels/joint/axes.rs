//! The three axes of a joint: where they point, and how fast they move.

use super::data::{JointData, Loads, Rules, TURN};
use crate::kernels::twist::{Response, Stance, Twist, Wrench};
use plummet_core::lanes::{LANES, Lanes, Record, Row, gather};
use plummet_core::math::{Vec3, Vector2};
use plummet_core::record;
use plummet_core::rigid::solver::{AxisSet, JointEnds, Pass, Substep, Tempo};

record! {
    /// What a step takes from a joint.
    struct Setup<R> {
        rules: Rules<R>,
        loads: Loads<R>,
        heading: Vector2<R>,
        turn: R,
    }
}

record! {
    pub struct Axes<R> {
        pub(super) each: AxisSet<R, 3>,
        radial: R,
        /// The first frame's x axis and the turn, at the start of the step.
        heading: Vector2<R>,
        turn: R,
        /// Of the first axis; the second is at right angles to it.
        direction: Vector2<R>,
        /// The impulse and the moment given over the step so far.
        pub(super) tally: Twist<R>,
    }
}

impl<L: Lanes> Axes<L> {
    #[inline(always)]
    pub fn prepare(&mut self, joints: &[JointEnds<JointData>; LANES], step: &Substep) {
        let mut setups = [Setup::zeroed(); LANES];
        for (setup, (joint, bodies)) in setups.iter_mut().zip(joints) {
            let [holding, driving] = [joint.loads.holding, joint.loads.driving].map(|all| all.map(|one| one * step.h));
            let (heading, turn) = joint.bearing(*bodies);
            *setup = Setup { rules: *joint.rules(), loads: Loads { holding, driving }, heading, turn };
        }
        let Setup { rules, loads, heading, turn } = gather::<Setup<f32>, L>(setups.each_ref());
        self.each.start(rules.axes, rules.cushion, [loads.holding, loads.driving]);
        (self.radial, self.heading, self.turn, self.tally) = (rules.radial, heading, turn, Twist::zero());
    }

    /// Lanes whose anchors are held together. They use the world's axes, in which their forces change least.
    #[inline(always)]
    fn pinned(&self) -> L::Mask {
        let [x, y, _] = &self.each.rules;
        x.locks() & y.locks() & (x.low.abs() + y.low.abs()).at_most(L::zero())
    }

    #[inline(always)]
    pub fn aim(&mut self, levers: &mut [Vector2<L>; 2], gap: Vector2<L>, [a, b]: &[Stance<L>; 2]) {
        let (pinned, radial, length) = (self.pinned(), self.radial.above(L::zero()), gap.length());
        let own = Vector2::select(pinned, Vector2::new(L::one(), L::zero()), a.turn * self.heading);
        self.direction = Vector2::select(radial & length.above(L::splat(1e-6)), gap / length, own);
        // A slide's axes turn with the first body, so that body is pushed where the second's anchor is.
        levers[0] += Vector2::select(pinned | radial, Vector2::zero(), gap);
        self.each.positions = [self.direction.dot(gap), self.direction.cross(gap), self.turn + (b.spun - a.spun)];
        self.weigh(&self.units(levers), &[a.response, b.response]);
    }

    /// A unit impulse along each axis.
    #[inline(always)]
    pub fn units(&self, levers: &[Vector2<L>; 2]) -> [Wrench<L>; 3] {
        [
            Wrench::at(levers, self.direction, L::zero()),
            Wrench::at(levers, self.direction.perpendicular(), L::zero()),
            Wrench { linear: Vector2::zero(), moments: [L::one(); 2] },
        ]
    }

    #[inline(always)]
    fn weigh(&mut self, units: &[Wrench<L>; 3], responses: &[Response<L>; 2]) {
        for i in 0..3 {
            for j in i..3 {
                let entry = units[i].answer(&units[j], responses);
                (self.each.answers[i][j], self.each.answers[j][i]) = (entry, entry);
            }
        }
        self.each.sweep();
    }

    /// In a push, the mean speeds over the coming drift, in which the axes turn. `spin` is the first body's.
    #[inline(always)]
    pub fn speeds(&self, relative: &Twist<L>, spin: L, tempo: &Tempo<L>) -> [L; 3] {
        let (along, across) = (self.direction.dot(relative.linear), self.direction.cross(relative.linear));
        if tempo.pass == Pass::Relax {
            return [along, across, relative.angular];
        }
        let radial = self.radial.above(L::zero());
        let curve = across * across * tempo.h * L::splat(0.5) * self.each.positions[0].inverse_or_zero();
        let turn = (spin * tempo.h).only(!(self.pinned() | radial));
        [along + across * turn + curve.lesser(across.abs()).only(radial), across - along * turn, relative.angular]
    }

    /// The impulse and the moment of impulses along the axes.
    #[inline(always)]
    pub fn resultant(&self, [along, across, moment]: [L; 3]) -> Twist<L> {
        Twist::new(self.direction * along + self.direction.perpendicular() * across, moment)
    }
}

impl Axes<Row> {
    pub fn store(&self, lane: usize, joint: &mut JointData, step: &Substep) {
        let (force, each) = (|row: &Row| row.0[lane] * step.inverse_h, &self.each);
        joint.loads =
            Loads { holding: each.holding.each_ref().map(force), driving: each.driving.each_ref().map(force) };
        joint.twist = each.positions[TURN].0[lane];
        let Twist { linear: Vector2 { x, y }, angular, .. } = &self.tally;
        let sums = [Vec3::new(force(x), force(y), 0.0), Vec3::Z * force(angular)];
        joint.mean_load = sums.map(|sum| sum / step.count as f32);
        // Joints that contradict each other can overflow while their bodies do not.
        let Loads { holding, driving } = &joint.loads;
        if !(holding.iter().chain(driving).sum::<f32>().is_finite() && joint.mean_load.iter().all(|it| it.is_finite()))
        {
            (joint.loads, joint.mean_load) = (Loads::zeroed(), [Vec3::ZERO; 2]);
        }
    }
}
