//! The state that a 2D world has beside its bodies and joints.

use crate::soft::{self, Softs};
use crate::space::Space2;
use crate::world::State;
use plummet_core::math::{self, plane::Point};
use plummet_core::rigid;
use plummet_core::rigid::solver::{Guests, Host, Substep, Visit};
use plummet_core::store::Mirror;
use plummet_core::workers::Team;

#[derive(Default)]
pub struct Extras {
    /// The least and the greatest corner, in the world's unit.
    pub(crate) bounds: Option<[Point; 2]>,
    pub(crate) softs: Softs,
}

impl Extras {
    /// Removes the objects, and keeps the settings.
    pub(crate) fn clear(&mut self) {
        self.softs.all.clear();
    }
}

impl Mirror for Extras {
    fn mirror(&mut self, source: &Self, related: bool) {
        let Self { bounds, softs } = self;
        *bounds = source.bounds;
        softs.mirror(&source.softs, related);
    }
}

impl rigid::Extras<Space2> for Extras {
    fn digest(state: &State, digest: &mut impl rigid::Digest) {
        state.extras.softs.digest(digest);
    }

    fn wake_all(&mut self) {
        self.softs.wake_all();
    }

    fn forget_body(state: &mut State, body: u32) {
        state.extras.softs.forget_body(body);
    }

    fn forget_group(state: &mut State, group: u16) {
        state.extras.softs.forget_group(group);
    }

    fn invite(state: &mut State, guests: &mut Guests, seen: Option<usize>, dt: f32, _: &Team) {
        if seen.is_none() {
            soft::invite(state, guests, dt);
        }
    }

    fn visit(&self, guest: usize, visit: Visit, hosts: &mut [Host], step: &Substep, _: (&Team, crate::Simd)) {
        self.softs.island(guest).visit(visit, hosts, step);
    }

    fn after_solve(state: &mut State) {
        soft::store(state);
    }

    fn is_restless(&self, guest: usize) -> bool {
        self.softs.is_restless(guest)
    }

    fn holds_up(&self, seat: usize) -> bool {
        self.softs.holds_up(seat)
    }

    fn after_sleep(state: &mut State) {
        soft::lull(state);
    }

    fn edges(state: &State, add: &mut dyn FnMut([math::Point; 2], bool)) {
        crate::particles::spring_edges(state, add);
        state.extras.softs.edges(add);
    }
}
