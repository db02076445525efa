//! A manifold as equations for the direct solver. Of its three of friction, a plane has a use for the first alone.

use super::ContactWork;
use crate::kernels::Ends;
use crate::kernels::twist::{Wrench, read};
use plummet_core::lanes::Lanes;
use plummet_core::math::Vector2;
use plummet_core::rigid::solver::{Column, Equation, FRICTIONS, MAX_EQUATIONS, Pass, Substep};

impl<L: Lanes> ContactWork<L> {
    #[inline(always)]
    pub fn state(
        &mut self,
        points: usize,
        ends: Ends,
        pass: Pass,
        step: &Substep,
        equations: &mut [Equation<L>; MAX_EQUATIONS],
    ) -> usize {
        if pass == Pass::Relax {
            self.follow(points, &ends);
        }
        let (velocities, none) = (read::<L>(&ends, Column::Velocity), L::zero());
        let slip = self.slip(&velocities);
        equations[..FRICTIONS].fill(Wrench { linear: Vector2::zero(), moments: [none; 2] }.equation(none, none));
        equations[0] = Equation { grip: self.grip(slip), ..self.tangent().equation(slip, self.friction) };

        let demands = self.points(points).demands(self.speeds(&velocities, points), pass, step);
        for (i, point) in self.points(points).all.into_iter().enumerate().take(points) {
            let rigid = self.normal_at(i, points).equation(demands.slack[i], point.impulse);
            equations[FRICTIONS + i] = point.bound(rigid, pass);
        }
        FRICTIONS + points
    }

    #[inline(always)]
    pub fn credit(&mut self, points: usize, impulses: &[L; MAX_EQUATIONS], passing: L) {
        (self.spent, self.friction) = (self.spent + passing, self.friction + impulses[0]);
        for (point, &impulse) in self.points_mut().into_iter().zip(&impulses[FRICTIONS..]).take(points) {
            point.impulse = (point.impulse + impulse).greater(L::zero());
        }
    }
}
