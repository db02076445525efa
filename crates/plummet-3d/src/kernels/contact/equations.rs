//! A manifold as equations for the direct solver.

use super::ContactWork;
use super::friction::slip_at;
use crate::kernels::Ends;
use crate::kernels::twist::read;
use plummet_core::lanes::Lanes;
use plummet_core::math::Vector3;
use plummet_core::rigid::solver::{Column, Equation, MAX_EQUATIONS, Pass, Substep};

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
        let velocities = read::<L>(&ends, Column::Velocity);
        let (slip, pressure) =
            (self.slip(&self.coupling.relative(&velocities)), self.pressure(&self.impulses(), points));
        let ([along, across], Vector3 { x, y, z }) = (slip_at(&pressure, slip), self.friction);
        let (one, zero, grip) = (L::one(), L::zero(), self.grip([along, across]));
        let radius = self.spread(&pressure, points) * pressure.load.inverse_or_zero();
        let frictions = [
            (Vector3::new(one, zero, -pressure.across), along, x, grip),
            (Vector3::new(zero, one, pressure.along), across, y, grip),
            (Vector3::new(zero, zero, one), slip.z, z - pressure.moment_of(x, y), grip * radius),
        ];
        for (equation, (unit, slack, impulse, grip)) in equations.iter_mut().zip(frictions) {
            *equation = Equation { grip, ..self.coupling.equation(self.planar_wrench(unit), slack, impulse) };
        }

        let demands = self.first(points).demands(self.speeds(&velocities, points), pass, step);
        for (i, point) in self.points.iter().enumerate().take(points) {
            let rigid =
                self.coupling.equation(self.normal_wrench(point.weights()), demands.slack[i], point.own.impulse);
            equations[frictions.len() + i] = point.own.bound(rigid, pass);
        }
        frictions.len() + points
    }

    #[inline(always)]
    pub fn credit(&mut self, points: usize, [x, y, twist, normals @ ..]: &[L; MAX_EQUATIONS], passing: L) {
        self.spent += passing;
        let pressure = self.pressure(&self.impulses(), points);
        self.friction += Vector3::new(*x, *y, *twist + pressure.moment_of(*x, *y));
        for (point, &impulse) in self.points.iter_mut().zip(normals).take(points) {
            point.own.impulse = (point.own.impulse + impulse).greater(L::zero());
        }
    }
}
