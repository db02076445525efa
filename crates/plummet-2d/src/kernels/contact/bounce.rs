//! Restitution, at the moment of impact within a substep.

use super::ContactWork;
use crate::kernels::Ends;
use crate::kernels::twist::{read, write};
use plummet_core::lanes::Lanes;
use plummet_core::rigid::solver::{Column, Substep};

impl<L: Lanes> ContactWork<L> {
    /// Says whether any lane has bounced.
    #[inline(always)]
    pub fn bounce(&mut self, points: usize, mut ends: Ends, step: &Substep) -> bool {
        let before = read::<L>(&ends, Column::Approach);
        let approach = self.speeds(&before, points);
        if !self.points(points).have_bounced() && !self.points(points).may_bounce(&approach) {
            return false;
        }
        let (mut late, steady) =
            (read::<L>(&ends, Column::Late), self.speeds(&read::<L>(&ends, Column::Steady), points));
        let impact = self.points(points).impact([approach, self.speeds(&late, points), steady], step);
        // The last round bounces nothing, so it leaves the speeds that the substep ends with.
        for (i, point) in self.points_mut().into_iter().enumerate().take(points) {
            point.note_rebound(approach[i] + steady[i]);
        }
        let Some((impulses, moment)) = impact else { return false };
        for (point, impulse) in self.points_mut().into_iter().zip(impulses).take(points) {
            point.rebound = L::select(impulse.above(L::zero()), L::zero(), point.rebound);
        }

        let (mut after, load) = (before, impulses[0] + impulses[1]);
        self.apply_normal(&mut after, impulses, points);
        let (stopping, limit) = (-self.slip(&after) * self.tangent_mass, self.dynamic_friction * load);
        self.apply_friction(&mut after, stopping.within(-limit, limit));
        self.spent += load;
        late = [late[0] + (after[0] - before[0]) * moment, late[1] + (after[1] - before[1]) * moment];
        write::<L>(&mut ends, Column::Approach, &after);
        write::<L>(&mut ends, Column::Late, &late);
        true
    }
}
