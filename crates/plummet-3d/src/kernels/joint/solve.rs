//! The solve of a joint's six axes and its cone.

use super::axes::Axes;
use crate::kernels::twist::{Coupling, Twist};
use plummet_core::lanes::Lanes;
use plummet_core::math::Vector3;
use plummet_core::rigid::solver::{Equation, MAX_EQUATIONS, Pass, Progress, Tempo};

/// The cone's equation follows those of the axes.
const CONE: usize = 12;

impl<L: Lanes> Axes<L> {
    /// Gives the change in the joint's wrench. `spin` is the first body's.
    #[inline(always)]
    pub(super) fn solve(&mut self, relative: &Twist<L>, spin: Vector3<L>, tempo: &Tempo<L>) -> Twist<L> {
        let mut progress = self.each.relax(self.speeds(relative, spin, tempo), tempo);
        self.limit_cone(&mut progress, tempo);
        let changes = self.each.finish(&progress);
        if tempo.pass == Pass::Relax {
            self.count(self.wrench());
        }
        self.wrench_of(&changes)
    }

    /// In a push, the mean speeds over the coming drift, in which the axes turn.
    #[inline(always)]
    pub(super) fn speeds(&self, relative: &Twist<L>, spin: Vector3<L>, tempo: &Tempo<L>) -> [L; 6] {
        let (mut linear, h) = (relative.linear, tempo.h);
        if tempo.pass == Pass::Push {
            let sideways = linear.cross(self.directions[0]).length_squared();
            let outward =
                (sideways * h * L::splat(0.5) * self.each.positions[0].inverse_or_zero()).lesser(sideways.sqrt());
            let coriolis = Vector3::select(self.pinned(), Vector3::zero(), linear.cross(spin) * h);
            linear += Vector3::select(self.radial(), self.directions[0] * outward, coriolis);
        }
        let mut speeds = [L::zero(); 6];
        for (i, speed) in speeds.iter_mut().enumerate() {
            *speed = self.directions[i].dot(if i < 3 { linear } else { relative.angular });
        }
        if self.is_tracked() {
            self.bend_speeds(&mut speeds, h * L::splat(0.5) * tempo.gives());
        }
        speeds
    }

    #[inline(always)]
    fn limit_cone(&mut self, progress: &mut Progress<L, 6>, tempo: &Tempo<L>) {
        let [over_y, over_z] = self.inverse_cone;
        if L::any((over_y + over_z).above(L::zero())) {
            let ([y, z], answer, before) = (self.cone_normal, self.cone_answer(), self.cone_impulse);
            let speed = y * progress.speeds[4] + z * progress.speeds[5];
            let inward = self.each.stop(-before, -self.cone_excess, -speed, answer.inverse_or_zero(), tempo);
            self.cone_impulse = -inward.only(answer.above(L::zero()));
            let change = self.cone_impulse - before;
            self.each.give(4, change * y, progress);
            self.each.give(5, change * z, progress);
        }
    }

    #[inline(always)]
    fn cone_answer(&self) -> L {
        let ([y, z], swept) = (self.cone_normal, &self.each.swept);
        y * (y * swept[4][4] + z * swept[4][5]) + z * (y * swept[5][4] + z * swept[5][5])
    }

    #[inline(always)]
    pub(super) fn state(
        &self,
        coupling: &Coupling<L>,
        speeds: [L; 6],
        tempo: &Tempo<L>,
        equations: &mut [Equation<L>; MAX_EQUATIONS],
    ) {
        let none = Vector3::zero();
        let mut along = [none; 3];
        if self.is_tracked() {
            for (along, bend) in along.iter_mut().zip(self.track.bends) {
                *along = self.directions[0] * -bend;
            }
        }
        for (axis, (&direction, speed)) in self.directions.iter().zip(speeds).enumerate() {
            let wrench = if axis < 3 { Twist::new(direction, none) } else { Twist::new(along[axis - 3], direction) };
            self.each.state(axis, coupling.equation(wrench, speed, L::zero()), tempo, equations);
        }
        let [y, z] = self.cone_normal;
        let speed = y * speeds[4] + z * speeds[5];
        let slack = speed - tempo.allowance(-self.cone_excess);
        let cone = coupling.equation(
            Twist::new(none, self.directions[4] * y + self.directions[5] * z),
            slack,
            self.cone_impulse,
        );
        let (low, gives) =
            (cone.low.only((y * y + z * z).above(L::zero())), tempo.gives().only(self.cone_excess.above(L::zero())));
        equations[CONE] = Equation { low, high: L::zero(), gives, ..cone };
        let stop = [-L::one(), -self.cone_excess, speed, self.cone_answer().inverse_or_zero()];
        self.each.soften(&mut equations[CONE], self.each.is_soft(), stop, tempo);
    }

    #[inline(always)]
    pub(super) fn credit(&mut self, pass: Pass, impulses: &[L; MAX_EQUATIONS], fleeting: L) {
        let mut passing = self.each.credit(pass, impulses);
        passing[4] += impulses[CONE] * self.cone_normal[0];
        passing[5] += impulses[CONE] * self.cone_normal[1];
        self.count(self.wrench_of(&passing) * fleeting);
        self.cone_impulse += impulses[CONE];
    }
}
