//! The constraint graph: its ties, its islands and its colours.

use super::{GRAIN, Plan};
use crate::rigid::solver::links::{LINK_ENDS, LinkTie};
use crate::rigid::solver::seats::READ_ONLY;
use crate::rigid::solver::ties::{self, Tie};
use crate::rigid::{Space, State};
use crate::store::NONE;
use crate::workers::Team;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

impl Plan {
    pub(super) fn collect_ties<S: Space>(&mut self, state: &State<S>, team: &Team) {
        let has_limbs = self.weigh_bodies(state, team);
        let end = |body: u32| {
            let seat = state.awake.seats.as_slice().get(body as usize).copied().unwrap_or(NONE);
            if self.dynamic.get(seat as usize) == Some(&true) { seat } else { seat | READ_ONLY }
        };
        self.links.clear();
        self.links.extend(state.awake_links().map(|index| LinkTie {
            index,
            ends: state.link_bodies(index).map(end),
            slots: [READ_ONLY; LINK_ENDS],
            direct: false,
        }));
        self.links.retain(|link| link.first_mover() & READ_ONLY == 0);

        let joints = &state.awake.joints;
        ties::add_contacts(&mut self.ties, joints.len(), &state.pairs.awake, end, team);
        team.fill(&mut self.ties[..joints.len()], GRAIN, |seat| {
            let (index, colour) = (joints[seat].joint, joints[seat].colour);
            let (ends, data) = (state.joints[index].bodies.map(end), &state.joints[index].data);
            let (class, driven, fragile) = (S::joint_class(data), S::is_driven(data), S::is_fragile(data));
            Tie { ends, index, seat: seat as u32, class, colour, driven, fragile, ..Tie::default() }
        });
        self.fragile.clear();
        self.fragile.extend(self.ties[..joints.len()].iter().filter(|tie| tie.fragile).map(|tie| tie.index));
        let moves_nothing = |tie: &Tie| tie.first_mover() & READ_ONLY != 0;
        if team.any(&self.ties, 4 * GRAIN, moves_nothing) {
            self.ties.retain(|tie| !moves_nothing(tie));
        }
        if has_limbs {
            let is_limb = |seat: u32| self.limbs[seat as usize];
            team.with_each(&mut self.ties, GRAIN, |_, tie| tie.of_limbs = tie.movers().all(is_limb));
        }
    }

    /// Notes each seat's mass and kind, and says whether any is a limb.
    fn weigh_bodies<S: Space>(&mut self, state: &State<S>, team: &Team) -> bool {
        let (awake, has_limbs) = (&state.awake.bodies, AtomicBool::new(false));
        self.masses.resize(awake.len(), 0.0);
        team.fill(&mut self.masses, GRAIN, |seat| {
            let body = &state.bodies[awake[seat]];
            if body.is_limb() && !has_limbs.load(Relaxed) {
                has_limbs.store(true, Relaxed);
            }
            if body.is_dynamic() { body.mass } else { 0.0 }
        });
        self.dynamic.clear();
        self.dynamic.extend(self.masses.iter().map(|&mass| mass > 0.0));
        self.kinematic.clear();
        if self.dynamic.iter().fold(false, |any, &dynamic| any | !dynamic) {
            self.kinematic.extend((0..awake.len() as u32).filter(|&seat| !self.dynamic[seat as usize]));
        }
        let has_limbs = has_limbs.into_inner();
        self.limbs.resize(if has_limbs { awake.len() } else { 0 }, false);
        team.fill(&mut self.limbs, GRAIN, |seat| state.bodies[awake[seat]].is_limb());
        has_limbs
    }

    /// Neither needs the other, so one thread can colour while the rest find the islands.
    pub(super) fn find_islands_and_colours<S: Space>(&mut self, state: &mut State<S>, team: &Team) {
        let Self { islands, colouring, guests, ties, links, .. } = self;
        let (count, seats) = (state.awake.bodies.len(), &state.awake.seats);
        let find_islands = || {
            islands.start(count);
            guests.iter().for_each(|hosts| islands.join(hosts.iter().map(|&body| seats[body])));
            islands.find(ties, links, team);
        };
        team.beside(ties.len() >= 4 * GRAIN, || colouring.colour(count, ties), find_islands);
        for &(index, colour) in &colouring.changes {
            let tie = &mut ties[index as usize];
            tie.colour = colour;
            if tie.is_joint() {
                state.awake.joints[tie.seat as usize].colour = colour;
            } else {
                state.pairs.awake[tie.seat as usize].colours[usize::from(tie.nth)] = colour;
            }
        }
    }
}
