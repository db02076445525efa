//! Recovery from a solve that has overflowed `f32`.
//!
//! Every number in a world is in range, but absurd mixtures of them need not be. The solver stops a body whose motion
//! comes out not finite; here its contacts and joints forget their forces, so that the fault does not come back.

use super::solver::Report;
use super::step::Scratch;
use super::{Space, State};

impl<S: Space> State<S> {
    pub(super) fn recover_from_overflows(&mut self, scratch: &Scratch<S>) {
        for seat in Report::OVERFLOWED.seats_in(&scratch.solver.reports) {
            let body = self.awake.bodies[seat];
            self.clock.overflows += 1;
            self.drop_pairs_of(body, |_, _| true);
            self.seek_pairs_again(body);
            for &joint in &self.infos[body].joints {
                S::reset_joint(&mut self.joints[joint].data);
            }
        }
    }
}
