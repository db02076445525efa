//! Restitution, at the moment of impact within a substep.
//!
//! A bounce is the impulse that would stop the approach, times one plus the restitution. It cannot add energy, and
//! repeated over touching bodies it passes an impact along.

use super::ContactWork;
use super::normal::Balance;
use crate::kernels::Ends;
use crate::kernels::twist::{read, write};
use plummet_core::lanes::Lanes;
use plummet_core::math::Vector3;
use plummet_core::rigid::solver::{Column, Substep};
use plummet_core::rigid::tolerance::BOUNCE_SPEED;

/// Enough to share an impact evenly among four points.
const SETTLINGS: usize = 8;

impl<L: Lanes> ContactWork<L> {
    /// Says whether any lane has bounced.
    #[inline(always)]
    pub fn bounce(&mut self, points: usize, mut ends: Ends, step: &Substep) -> bool {
        let before = read::<L>(&ends, Column::Approach);
        let approach = self.parting(&before);
        self.note_rebounds(approach, points, &ends);
        let mut fastest = L::zero();
        for point in self.points.iter().take(points) {
            fastest = fastest.lesser(Self::share(point, approach, points));
        }
        if !L::any(fastest.below(L::splat(-BOUNCE_SPEED)) & self.restitution.above(L::zero())) {
            return false;
        }
        let mut late = read::<L>(&ends, Column::Late);
        let steady = self.parting(&read::<L>(&ends, Column::Steady));
        let Some((impulses, moment)) = self.impact([approach, self.parting(&late), steady], points, step) else {
            return false;
        };

        for (point, impulse) in self.points.iter_mut().zip(impulses).take(points) {
            point.rebound = L::select(impulse.above(L::zero()), L::zero(), point.rebound);
        }
        let mut after = before;
        self.apply_normal(&mut after, &impulses, points);
        let (slip, pressure) = (self.slip(&self.coupling.relative(&after)), self.pressure(&impulses, points));
        self.spent += pressure.load;
        let [x, y] = self.oppose(slip, &pressure, [L::zero(); 2], self.dynamic_friction * pressure.load);
        let wrench = self.planar_wrench(Vector3::new(x, y, pressure.moment_of(x, y)));
        self.coupling.apply(&mut after, wrench.linear, wrench.angular);
        for side in 0..2 {
            late[side] = late[side] + (after[side] - before[side]) * moment;
        }
        write::<L>(&mut ends, Column::Approach, &after);
        write::<L>(&mut ends, Column::Late, &late);
        true
    }

    /// The last round bounces nothing, so it leaves the speeds that the substep ends with.
    #[inline(always)]
    fn note_rebounds(&mut self, approach: Vector3<L>, points: usize, ends: &Ends) {
        let mut most = -L::one();
        for point in self.points.iter().take(points) {
            most = most.greater(point.rebound);
        }
        if L::any(L::zero().at_most(most)) {
            let parting = approach + self.parting(&read::<L>(ends, Column::Steady));
            for point in self.points.iter_mut().take(points) {
                let speed = Self::share(point, parting, points).greater(L::zero());
                point.rebound = L::select(point.rebound.below(L::zero()), point.rebound, speed);
            }
        }
    }

    /// The points' impulses, and when they act as a share of the substep.
    #[inline(always)]
    fn impact(&self, [approach, late, steady]: [Vector3<L>; 3], points: usize, step: &Substep) -> Option<([L; 4], L)> {
        let (mut speeds, mut moments, mut firmness) = ([L::zero(); 4], [L::zero(); 4], [L::zero(); 4]);
        let mut fastest = L::zero();
        for (i, point) in self.points.iter().enumerate().take(points) {
            let closing = -Self::share(point, approach, points);
            let gap = point.separation.greater(L::zero()) * L::splat(step.inverse_h) - Self::share(point, late, points);
            let lands = gap.below(closing.greater(L::splat(BOUNCE_SPEED))) & self.restitution.above(L::zero());
            moments[i] = (gap * closing.inverse_or_zero()).within(L::zero(), L::one());
            // The approach is the mean over the substep; steady forces make it faster or slower at the impact.
            speeds[i] = Self::share(point, steady, points) * (moments[i] + moments[i] - L::one()) - closing;
            firmness[i] = L::one().only(lands);
            fastest = fastest.greater(closing.lesser(-speeds[i]).only(lands));
        }
        let hit = fastest.above(L::splat(BOUNCE_SPEED));
        if !L::any(hit) {
            return None;
        }
        let mut balance = Balance { slack: speeds, impulses: [L::zero(); 4], firmness };
        for _ in 0..SETTLINGS {
            self.settle(&mut balance, points);
        }
        let (mut work, mut stiffness, mut load, mut moment) = (L::zero(), L::zero(), L::zero(), L::zero());
        for (i, &impulse) in balance.impulses.iter().enumerate().take(points) {
            work -= impulse * speeds[i];
            stiffness += impulse * (balance.slack[i] - speeds[i]);
            (load, moment) = (load + impulse, moment + impulse * moments[i]);
        }
        // The ratio is 1 if the points have settled, and keeps the energy right if they have not.
        let scale = ((L::one() + self.restitution) * work * stiffness.inverse_or_zero()).only(hit);
        for impulse in &mut balance.impulses {
            *impulse = *impulse * scale;
        }
        Some((balance.impulses, moment * load.inverse_or_zero()))
    }
}
