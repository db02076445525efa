//! The impulses that keep bodies apart.

use super::ContactWork;
use crate::kernels::twist::Twist;
use plummet_core::lanes::Lanes;
use plummet_core::rigid::solver::{Pass, Points, Substep};

impl<L: Lanes> ContactWork<L> {
    #[inline(always)]
    pub(super) fn keep_apart(&mut self, velocities: &mut [Twist<L>; 2], points: usize, pass: Pass, step: &Substep) {
        let mut balance = self.first(points).demands(self.speeds(velocities, points), pass, step);
        self.first(points).settle(&mut balance);
        let mut changes = balance.impulses;
        for (change, point) in changes.iter_mut().zip(&mut self.points).take(points) {
            *change -= std::mem::replace(&mut point.own.impulse, *change);
        }
        self.apply_normal(velocities, &changes, points);
    }

    #[inline(always)]
    pub(super) fn first(&self, count: usize) -> Points<'_, L, 4> {
        let [a, b, c, d] = &self.points;
        Points { all: [&a.own, &b.own, &c.own, &d.own], count, influences: &self.influences, give: &self.give }
    }

    /// How fast each point parts.
    #[inline(always)]
    pub(super) fn speeds(&self, twists: &[Twist<L>; 2], points: usize) -> [L; 4] {
        let (parting, mut speeds) = (self.parting(twists), [L::zero(); 4]);
        for (speed, point) in speeds.iter_mut().zip(&self.points).take(points) {
            *speed = Self::share(point, parting, points);
        }
        speeds
    }
}
