//! Restitution, at the moment of impact within a substep.

use super::ContactWork;
use crate::kernels::Ends;
use crate::kernels::twist::{read, write};
use plummet_core::lanes::Lanes;
use plummet_core::math::Vector3;
use plummet_core::rigid::solver::{Column, Substep};

impl<L: Lanes> ContactWork<L> {
    /// Says whether any lane has bounced.
    #[inline(always)]
    pub fn bounce(&mut self, points: usize, mut ends: Ends, step: &Substep) -> bool {
        let before = read::<L>(&ends, Column::Approach);
        let approach = self.speeds(&before, points);
        let (bounced, closing) = (self.first(points).have_bounced(), self.first(points).may_bounce(&approach));
        if !bounced && !closing {
            return false;
        }
        // The last round bounces nothing, so it leaves the speeds that the substep ends with.
        let steady = self.speeds(&read::<L>(&ends, Column::Steady), points);
        for (i, point) in self.points.iter_mut().enumerate().take(points) {
            point.own.note_rebound(approach[i] + steady[i]);
        }
        let mut late = read::<L>(&ends, Column::Late);
        let speeds = [approach, self.speeds(&late, points), steady];
        let Some((impulses, moment)) = self.first(points).impact(speeds, step) else { return false };

        for (point, impulse) in self.points.iter_mut().zip(impulses).take(points) {
            point.own.rebound = L::select(impulse.above(L::zero()), L::zero(), point.own.rebound);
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
}
