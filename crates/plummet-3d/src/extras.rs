//! The state that a 3D world has beside its bodies and joints.

use crate::soft::{self, Softs};
use crate::space::Space3;
use crate::tensegrity::Built;
use crate::vehicle::{self, Fleet};
use crate::water::{self, Waters};
use crate::world::{State, digest_banking};
use plummet_core::lanes::Simd;
use plummet_core::rigid::events::Stay;
use plummet_core::rigid::query::{Hit, RayQuery, ShapeQuery, Sight};
use plummet_core::rigid::solver::{Guests, Host, Substep, Visit};
use plummet_core::store::Id;
use plummet_core::store::{Arena, Mirror};
use plummet_core::workers::Team;
use plummet_core::{Point, rigid};
use std::sync::Arc;

#[derive(Default)]
pub struct Extras {
    pub(crate) waters: Waters,
    pub(crate) tensegrities: Arena<Arc<Built>>,
    pub(crate) ragdolls: Arena<Arc<crate::ragdoll::Built>>,
    pub(crate) water_scratch: water::Scratch,
    pub(crate) softs: Softs,
    pub(crate) soft_work: soft::Scratch,
    pub(crate) fleet: Fleet,
    pub(crate) vehicle_scratch: vehicle::Scratch,
    /// Of the step that is under way, by number.
    guests: Vec<Guest>,
}

/// A guest of the solver, by its place in the scratch of its kind.
#[derive(Clone, Copy)]
enum Guest {
    Vehicle(usize),
    Soft(usize),
}

impl Extras {
    /// Removes the objects, and keeps the settings.
    pub(crate) fn clear(&mut self) {
        self.waters.pools.clear();
        self.tensegrities.clear();
        self.ragdolls.clear();
    }
}

impl Mirror for Extras {
    fn mirror(&mut self, source: &Self, related: bool) {
        let Self {
            waters: Waters { ocean, pools },
            tensegrities,
            ragdolls,
            water_scratch: _,
            softs,
            soft_work: _,
            fleet,
            vehicle_scratch: _,
            guests: _,
        } = self;
        *ocean = source.waters.ocean;
        pools.mirror(&source.waters.pools, related);
        tensegrities.mirror(&source.tensegrities, related);
        ragdolls.mirror(&source.ragdolls, related);
        softs.mirror(&source.softs, related);
        fleet.mirror(&source.fleet, related);
    }
}

impl rigid::Extras<Space3> for Extras {
    fn digest(state: &State, digest: &mut impl rigid::Digest) {
        state.extras.fleet.digest(digest);
        state.extras.softs.digest(digest);
        digest_banking(state, digest);
    }

    fn edges(state: &State, add: &mut dyn FnMut([Point; 2], bool)) {
        vehicle::edges(state, add);
        state.extras.softs.edges(add);
    }

    fn forget_body(state: &mut State, body: u32) {
        state.extras.fleet.forget_body(body);
        soft::forget_body(state, body);
    }

    fn note_disturbed(&mut self, body: u32) {
        self.fleet.note_disturbed(body);
    }

    fn invite(state: &mut State, guests: &mut Guests, seen: Option<usize>, dt: f32, team: &Team) {
        let mut kinds = std::mem::take(&mut state.extras.guests);
        if seen.is_none() {
            kinds.clear();
        }
        soft::invite(state, seen.is_none(), dt, |place, hosts, weight| {
            kinds.push(Guest::Soft(place));
            guests.add(hosts, weight);
        });
        vehicle::invite(state, seen, dt, team, |place, hosts, weight| {
            kinds.push(Guest::Vehicle(place));
            guests.add(hosts.iter().copied(), weight);
        });
        state.extras.guests = kinds;
    }

    fn visit(&self, guest: usize, visit: Visit, hosts: &mut [Host], step: &Substep, on: (&Team, Simd)) {
        match self.guests[guest] {
            Guest::Vehicle(place) => self.vehicle_scratch.visit(place, visit, hosts, step),
            Guest::Soft(place) => self.soft_work.island(place).visit(visit, hosts, step, on),
        }
    }

    fn is_restless(&self, guest: usize) -> bool {
        match self.guests[guest] {
            Guest::Vehicle(place) => self.vehicle_scratch.is_restless(place),
            Guest::Soft(place) => self.soft_work.island(place).is_restless,
        }
    }

    fn after_sleep(state: &mut State) {
        vehicle::keep_results(state);
        soft::lull(state);
    }

    fn wake_all(&mut self) {
        self.softs.wake_all();
    }

    fn begin_call(&mut self, covered: f32) {
        self.softs.begin_call(covered);
    }

    fn end_call(&mut self) {
        self.softs.end_call();
    }

    fn report(state: &mut State) {
        soft::report(state);
    }

    fn touching(&self, body: Id, others: &mut Vec<Id>) {
        others.extend(self.softs.touching(body));
    }

    fn stays(&self) -> &[Stay] {
        &self.softs.stays
    }

    #[inline]
    fn meet_ray(state: &State, ray: &RayQuery, max: f32, sight: &Sight, mut report: impl FnMut(Hit) -> f32) {
        if state.extras.softs.all.count() > 0 {
            soft::meet_ray(state, ray, max, sight, &mut report);
        }
    }

    fn meet_shape(state: &State, query: ShapeQuery<Space3>, sight: &Sight, mut report: impl FnMut(Hit) -> f32) {
        soft::meet_shape(state, query, sight, &mut report);
    }

    fn before_solve(state: &mut State, dt: f32) {
        water::immerse(state, dt);
    }

    fn after_solve(state: &mut State) {
        water::release(state);
        soft::store(state);
    }

    fn holds_up(&self, seat: usize) -> bool {
        self.water_scratch.is_wet(seat) || self.soft_work.holds_up(seat)
    }
}
