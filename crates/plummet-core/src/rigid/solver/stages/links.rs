//! The stages that work on links. Each takes an index into the plan's links, and runs while nothing else works on
//! that link's group. A cluster's solve also reads its own links, beside other clusters.

use super::Stages;
use crate::rigid::Space;
use crate::rigid::solver::links::{LinkTie, LinkWork, Rows};
use crate::rigid::solver::seats::READ_ONLY;
use crate::rigid::solver::{Column, Gauge, Pass};
use crate::store::NONE;

impl<'a, S: Space> Stages<'a, S> {
    /// Follows the bodies to where they now are. As with joints, half of the difference that the new directions make
    /// belongs to this substep, and the next kick needs all of it.
    pub fn aim_link(&self, index: usize, first: bool) {
        let (tie, work) = self.link(index);
        let (gauges, before) = ([0, 1].map(|side| self.gauge(tie, work.link.joints[side], side)), work.answers);
        work.measure(&gauges, &self.link_velocities(tie), if first { 0.0 } else { self.step.h });
        work.aim(tie, &gauges, tie.slots.map(|slot| S::response(self.stance(slot))));
        if first {
            return self.add_to_link(tie, Column::Kick, &work.answers, work.impulse);
        }
        let change: Rows = std::array::from_fn(|end| [0, 1].map(|i| work.answers[end][i] - before[end][i]));
        self.add_to_link(tie, Column::Velocity, &change, 0.5 * work.impulse);
        self.add_to_link(tie, Column::Kick, &change, 0.5 * work.impulse);
    }

    pub fn relax_link(&self, index: usize, pass: Pass) {
        let (tie, work) = self.link(index);
        // As with joints, relaxation would make the direct solver's mere correction of positions last.
        if tie.direct && pass == Pass::Push {
            return;
        }
        let impulse =
            work.relax(&self.link_velocities(tie), pass, if tie.direct { &self.firm_step } else { &self.step });
        self.add_to_link(tie, Column::Velocity, &work.answers, impulse);
    }

    pub(super) fn link(&self, index: usize) -> (&'a LinkTie, &'a mut LinkWork) {
        // SAFETY: a link is in one group, and in at most one of its clusters.
        (&self.plan.links[index], unsafe { self.link_work.get_mut(index) })
    }

    pub(super) fn link_velocities(&self, tie: &LinkTie) -> Rows {
        tie.slots.map(|slot| S::velocity(self.velocity(slot)))
    }

    fn gauge(&self, tie: &LinkTie, joint: u32, side: usize) -> Gauge {
        // SAFETY: a joint is written by the group of its dynamic bodies alone, which is the link's.
        let joint = unsafe { self.joints.get(joint as usize) }.as_ref().expect("linked joints are live");
        let slots = [tie.slots[2 * side], tie.slots[2 * side + 1]];
        let bodies = joint.bodies.map(|body| (body != NONE).then(|| self.body(body)));
        S::gauge((&joint.data, bodies), slots.map(|slot| self.stance(slot)), slots.map(|slot| self.velocity(slot)))
    }

    fn stance(&self, slot: u32) -> &S::Stance {
        // SAFETY: the slot is of the link's group, or is never written.
        unsafe { self.columns.stances.get((slot & !READ_ONLY) as usize) }
    }

    fn velocity(&self, slot: u32) -> &S::Twist {
        // SAFETY: as in `stance`. While clusters are being solved, only the link's own writes to its slots.
        unsafe { self.columns.twists[Column::Velocity as usize].get((slot & !READ_ONLY) as usize) }
    }

    fn add_to_link(&self, tie: &LinkTie, column: Column, changes: &Rows, factor: f32) {
        for (&slot, change) in tie.slots.iter().zip(changes).filter(|(slot, _)| *slot & READ_ONLY == 0) {
            // SAFETY: the slot is of the link's group.
            let twist = unsafe { self.columns.twists[column as usize].get_mut(slot as usize) };
            S::add_velocity(twist, change.map(|change| change * factor));
        }
    }
}
