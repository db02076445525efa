//! The visits to guests. Each runs while nothing else works on that guest's group.

use super::Stages;
use crate::math::Vec3;
use crate::rigid::solver::{Column, Host, Visit};
use crate::rigid::{Extras, Space};
use crate::workers::Team;

impl<S: Space> Stages<'_, S> {
    /// `moved` says whether there has been a drift in this step.
    pub fn visit_guest(&self, guest: usize, visit: Visit, moved: bool, team: &Team) {
        let places = self.plan.guests.all[guest].hosts.clone();
        let (slots, twists) = (&self.plan.host_slots[places.clone()], &self.columns.twists);
        // SAFETY: the places are this guest's own, and the slots are of its group.
        unsafe {
            let hosts = self.hosts.slice_mut(places);
            for (host, &slot) in hosts.iter_mut().zip(slots) {
                let read = |column: Column| S::velocity(twists[column as usize].get(slot as usize));
                let (inverse_mass, inverse_inertia) = S::response(self.columns.stances.get(slot as usize));
                let (velocity, none) = (read(Column::Velocity), [Vec3::ZERO; 2]);
                let shift = if moved { read(Column::Shift) } else { none };
                *host = Host { velocity, shift, inverse_mass, inverse_inertia, change: none };
            }
            self.extras.visit(guest, visit, hosts, &self.step, (team, self.simd));
            let column = if visit == Visit::Start { Column::Kick } else { Column::Velocity };
            for (host, &slot) in hosts.iter().zip(slots) {
                S::add_velocity(twists[column as usize].get_mut(slot as usize), host.change);
            }
        }
    }
}
