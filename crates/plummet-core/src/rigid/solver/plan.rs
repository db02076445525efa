//! The plan of a solve: which body sits in which slot, and which constraint in which lane.
//!
//! It is a function of the world's state alone, and is made again only when the constraint graph has changed.

use super::colouring::{Colouring, OVERFLOW};
use super::direct::Clusters;
use super::guests::Guests;
use super::islands::Islands;
use super::links::{LINK_ENDS, LinkTie};
use super::seats::READ_ONLY;
use super::sorter::Sorter;
use super::ties::{self, FIRST_CONTACT_CLASS, Tie};
use crate::lanes::LANES;
use crate::rigid::{Space, State};
use crate::store::{NONE, Tracked};
use crate::workers::Team;
use std::ops::Range;

/// Islands are added to a group until it has this many bodies and constraints, which fit a core's own cache.
pub const GROUP_WEIGHT: u32 = 768;
/// Within a colour, constraints are sorted into four classes of joint, then manifolds by their points.
/// Those that are solved directly are kept apart from the rest.
const CLASSES: usize = 16;
/// With fewer ties, a second thread does not pay.
const SHARED_TIES: usize = 2048;

/// Up to eight constraints of one colour and kind.
#[derive(Clone, Copy)]
pub struct Batch {
    pub slots: [[u32; LANES]; 2],
    /// Of the joints or manifolds.
    pub indices: [u32; LANES],
    /// Of the joints or pairs.
    pub seats: [u32; LANES],
    /// How many lanes are in use.
    pub lanes: u8,
    /// The joints' class, or the most points in a manifold.
    pub size: u8,
    pub bouncy: bool,
    /// Where its lanes' equations start, if they are solved directly; else [`NONE`].
    pub equations: u32,
}

impl Batch {
    #[inline(always)]
    pub fn is_direct(&self) -> bool {
        self.equations != NONE
    }
}

/// The batches of one colour in one group.
#[derive(Clone)]
pub struct Colour {
    pub joints: Range<usize>,
    pub contacts: Range<usize>,
    /// Its batches may share bodies, so they must run in order.
    pub serial: bool,
    /// Whether any of its contacts has restitution.
    pub bouncy: bool,
}

/// Whole islands that are solved together.
#[derive(Clone, Default)]
pub struct Group {
    /// In batches of [`LANES`] slots.
    pub bodies: Range<usize>,
    pub colours: Range<usize>,
    /// Among the plan's clusters, and its direct batches.
    pub clusters: Range<usize>,
    pub direct_batches: Range<usize>,
    pub links: Range<usize>,
    pub guests: Range<usize>,
    pub weight: u32,
    pub jointed: bool,
    pub bouncy: bool,
}

#[derive(Default)]
pub struct Plan {
    pub islands: Islands,
    pub groups: Vec<Group>,
    pub colours: Vec<Colour>,
    pub joints: Vec<Batch>,
    pub contacts: Vec<Batch>,
    /// The seat of the body in each slot, or [`NONE`]. The first batch stands for everything fixed. A group has its
    /// own copy, marked [`READ_ONLY`], of each kinematic body that it touches.
    pub slots: Vec<u32>,
    pub ties: Vec<Tie>,
    /// In the order of their groups.
    pub links: Vec<LinkTie>,
    pub guests: Guests,
    /// Each guest's group and number, in that order.
    pub guests_by_group: Vec<(u32, u32)>,
    /// Of the guests' hosts.
    pub host_slots: Vec<u32>,
    /// The awake joints that can break.
    pub fragile: Vec<u32>,
    pub clusters: Clusters,
    /// Whether each is of joints, and its index.
    pub direct_batches: Vec<(bool, usize)>,
    /// For each tie in a cluster, the place of its equations.
    places: Vec<u32>,
    /// By seat; zero for a kinematic body.
    masses: Vec<f32>,
    /// By seat.
    limbs: Vec<bool>,
    colouring: Colouring,
    /// For each seat, whether its body is dynamic rather than kinematic.
    pub dynamic: Vec<bool>,
    /// Each seat's slot; for a kinematic body, the latest copy.
    slot_of_seat: Vec<u32>,
    seats_by_group: Sorter,
    ties_by_group: Sorter,
    ties_by_colour: Sorter,
}

impl Plan {
    pub fn rebuild<S: Space>(&mut self, state: &mut State<S>, team: &Team) {
        self.collect_ties(state, team);
        self.find_islands_and_colours(state, team);
        self.deal_islands();
        self.deal_guests(&state.awake.seats);
        self.sort_by_group();
        self.deal_links();
        self.clusters.find(&self.islands, &mut self.ties, &mut self.links, &self.masses);
        self.places.resize(self.ties.len(), 0);
        self.direct_batches.clear();
        self.slots.clear();
        self.slots.resize(LANES, NONE);
        self.slot_of_seat.clear();
        self.slot_of_seat.resize(state.awake.bodies.len(), 0);
        self.colours.clear();
        self.joints.clear();
        self.contacts.clear();
        (0..self.groups.len()).for_each(|group| self.lay_out(group));
        self.seat_clusters();
        self.seat_hosts(&state.awake.seats);
    }

    fn seat_clusters(&mut self) {
        for (index, cluster) in self.clusters.all_mut().iter_mut().enumerate() {
            cluster.bodies.iter_mut().for_each(|body| *body = self.slot_of_seat[*body as usize]);
            cluster.members.iter_mut().for_each(|member| member.place = self.places[member.tie as usize]);
            extend(&mut self.groups[cluster.group as usize].clusters, index);
        }
    }

    fn collect_ties<S: Space>(&mut self, state: &State<S>, team: &Team) {
        let bodies = state.awake.bodies.iter().map(|&body| &state.bodies[body]);
        self.masses.clear();
        self.limbs.clear();
        for body in bodies {
            self.masses.push(if body.is_dynamic() { body.mass } else { 0.0 });
            self.limbs.push(body.is_limb());
        }
        self.dynamic.clear();
        self.dynamic.extend(self.masses.iter().map(|&mass| mass > 0.0));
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
        self.fragile.clear();
        self.ties.clear();
        for (seat, awake) in (0..).zip(&state.awake.joints) {
            let (joint, index, colour) = (&state.joints[awake.joint], awake.joint, awake.colour);
            let (class, driven) = (S::joint_class(&joint.data), S::is_driven(&joint.data));
            self.fragile.extend(S::is_fragile(&joint.data).then_some(index));
            self.ties.push(Tie { ends: joint.bodies.map(end), index, seat, class, colour, driven, ..Tie::default() });
        }
        ties::add_contacts(&mut self.ties, &state.pairs.awake, end, team);
        self.ties.retain(|tie| tie.first_mover() & READ_ONLY == 0);
        if self.limbs.contains(&true) {
            self.ties.iter_mut().for_each(|tie| tie.of_limbs = tie.movers().all(|seat| self.limbs[seat as usize]));
        }
    }

    /// Neither needs the other, so two threads can share the work.
    fn find_islands_and_colours<S: Space>(&mut self, state: &mut State<S>, team: &Team) {
        let Self { islands, colouring, guests, ties, links, .. } = self;
        let (count, seats) = (state.awake.bodies.len(), &state.awake.seats);
        team.both(
            ties.len() >= SHARED_TIES,
            || islands.find(count, ties, links, guests.iter().map(|hosts| hosts.iter().map(|&body| seats[body]))),
            || colouring.colour(count, ties),
        );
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

    /// Gives each large island a group of its own, and packs the small ones.
    fn deal_islands(&mut self) {
        self.groups.clear();
        let mut open = None;
        for island in &mut self.islands.all {
            let weight = island.bodies + island.constraints;
            let group = open.filter(|_| weight < GROUP_WEIGHT).unwrap_or(self.groups.len());
            self.groups.resize(self.groups.len().max(group + 1), Group::default());
            self.groups[group].weight += weight;
            island.group = group as u32;
            if weight < GROUP_WEIGHT {
                open = (self.groups[group].weight < GROUP_WEIGHT).then_some(group);
            }
        }
    }

    /// Puts each guest in its hosts' group, and packs those that have none into groups of their own.
    fn deal_guests(&mut self, seats: &Tracked<u32>) {
        self.guests_by_group.clear();
        let first_own = self.groups.len();
        for ((number, guest), hosts) in (0..).zip(&self.guests.all).zip(self.guests.iter()) {
            let group = if let Some(&host) = hosts.first() {
                let island = self.islands.of_mut(seats[host]);
                island.hosting = true;
                island.group as usize
            } else {
                if self.groups[first_own..].last().is_none_or(|group| group.weight + guest.weight > GROUP_WEIGHT) {
                    self.groups.push(Group::default());
                }
                self.groups.len() - 1
            };
            self.groups[group].weight += guest.weight;
            self.guests_by_group.push((group as u32, number));
        }
        self.guests_by_group.sort_unstable();
        for (index, &(group, _)) in self.guests_by_group.iter().enumerate() {
            extend(&mut self.groups[group as usize].guests, index);
        }
    }

    fn seat_hosts(&mut self, seats: &Tracked<u32>) {
        self.host_slots.clear();
        self.host_slots.extend(self.guests.hosts.iter().map(|&body| self.slot_of_seat[seats[body] as usize]));
    }

    fn sort_by_group(&mut self) {
        let (islands, ties, groups) = (&self.islands, &self.ties, self.groups.len());
        self.seats_by_group.sort(0..islands.of_seat.len() as u32, groups, |seat| islands.of(seat).group as usize);
        let group_of_tie = |tie: u32| islands.of(ties[tie as usize].first_mover()).group as usize;
        self.ties_by_group.sort(0..ties.len() as u32, groups, group_of_tie);
    }

    fn deal_links(&mut self) {
        let group_of = |link: &LinkTie| self.islands.of(link.first_mover()).group as usize;
        self.links.sort_unstable_by_key(|link| (group_of(link), link.index));
        for (index, link) in self.links.iter().enumerate() {
            extend(&mut self.groups[group_of(link)].links, index);
        }
    }

    fn lay_out(&mut self, group: usize) {
        let (first_slot, first_colour, first_direct) =
            (self.slots.len(), self.colours.len(), self.direct_batches.len());
        for &seat in self.seats_by_group.bucket(group).iter().filter(|&&seat| self.dynamic[seat as usize]) {
            self.slot_of_seat[seat as usize] = self.slots.len() as u32;
            self.slots.push(seat);
        }

        let mut sorter = std::mem::take(&mut self.ties_by_colour);
        let key = |tie: u32| {
            let tie = &self.ties[tie as usize];
            usize::from(tie.colour) * CLASSES + usize::from(tie.direct) * CLASSES / 2 + usize::from(tie.class)
        };
        sorter.sort(self.ties_by_group.bucket(group).iter().copied(), (usize::from(OVERFLOW) + 1) * CLASSES, key);
        let mut last: Option<Tie> = None;
        for &index in &sorter.sorted {
            let tie = self.ties[index as usize];
            let place = self.place(&tie, last.filter(|last| last.colour == tie.colour), first_slot as u32);
            if tie.direct {
                self.places[index as usize] = place;
            }
            self.groups[group].jointed |= tie.is_joint();
            self.groups[group].bouncy |= tie.bouncy;
            last = Some(tie);
        }
        self.ties_by_colour = sorter;
        for link in self.groups[group].links.clone() {
            self.links[link].slots = self.links[link].ends.map(|end| self.slot_of_end(end, first_slot as u32));
        }

        self.slots.resize(self.slots.len().next_multiple_of(LANES), NONE);
        self.groups[group].bodies = first_slot / LANES..self.slots.len() / LANES;
        self.groups[group].colours = first_colour..self.colours.len();
        self.groups[group].direct_batches = first_direct..self.direct_batches.len();
    }

    /// Puts a tie in the next lane, after the `last` of its colour. If it is direct, gives the place of its equations.
    #[inline]
    fn place(&mut self, tie: &Tie, last: Option<Tie>, first_slot: u32) -> u32 {
        let slots = tie.ends.map(|end| self.slot_of_end(end, first_slot));
        let serial = tie.colour == OVERFLOW;
        if last.is_none() {
            let (joints, contacts) = (self.joints.len(), self.contacts.len());
            self.colours.push(Colour { joints: joints..joints, contacts: contacts..contacts, serial, bouncy: false });
        }
        let colour = self.colours.last_mut().expect("one has been pushed");
        colour.bouncy |= tie.bouncy;
        let (batches, range, size) = match tie.is_joint() {
            true => (&mut self.joints, &mut colour.joints, tie.class),
            false => (&mut self.contacts, &mut colour.contacts, tie.class - FIRST_CONTACT_CLASS + 1),
        };
        let alike = last.is_some_and(|last| last.direct == tie.direct && (last.class == tie.class || !last.is_joint()));
        if serial || !alike || batches.last().is_none_or(|batch| usize::from(batch.lanes) == LANES) {
            let (slots, indices, seats) = ([[READ_ONLY; LANES]; 2], [tie.index; LANES], [tie.seat; LANES]);
            let equations = if tie.direct { (self.direct_batches.len() * LANES) as u32 } else { NONE };
            self.direct_batches.extend(tie.direct.then_some((tie.is_joint(), batches.len())));
            batches.push(Batch { slots, indices, seats, lanes: 0, size, bouncy: false, equations });
            range.end += 1;
        }
        let batch = batches.last_mut().expect("one has been pushed");
        let lane = usize::from(batch.lanes) % LANES;
        (batch.slots[0][lane], batch.slots[1][lane]) = (slots[0], slots[1]);
        (batch.indices[lane], batch.seats[lane]) = (tie.index, tie.seat);
        (batch.lanes, batch.size, batch.bouncy) = (batch.lanes + 1, size, batch.bouncy | tie.bouncy);
        batch.equations.wrapping_add(lane as u32)
    }

    #[inline]
    fn slot_of_end(&mut self, end: u32, first_slot: u32) -> u32 {
        if end == NONE {
            return READ_ONLY;
        }
        let slot = &mut self.slot_of_seat[(end & !READ_ONLY) as usize];
        if *slot < first_slot {
            *slot = self.slots.len() as u32;
            self.slots.push(end);
        }
        *slot | (end & READ_ONLY)
    }
}

/// Adds the next index to a range, or starts the range there.
fn extend(range: &mut Range<usize>, index: usize) {
    *range = if range.end == index { range.start } else { index }..index + 1;
}

impl Plan {
    /// Panics unless the plan gives the guarantees that the solver's threads rely on.
    pub fn validate(&self) {
        let mut last_colour = vec![usize::MAX; self.slots.len()];
        for group in &self.groups {
            let linked = self.links[group.links.clone()].iter().flat_map(|link| link.slots);
            for slot in linked.filter(|&slot| slot != READ_ONLY) {
                assert!(group.bodies.contains(&((slot & !READ_ONLY) as usize / LANES)), "a link leaves its group");
            }
            for &(_, guest) in &self.guests_by_group[group.guests.clone()] {
                let slots = &self.host_slots[self.guests.all[guest as usize].hosts.clone()];
                assert!(
                    slots.iter().all(|&slot| group.bodies.contains(&(slot as usize / LANES))),
                    "a guest leaves its group"
                );
            }
            for index in group.colours.clone() {
                let colour = &self.colours[index];
                let batches = self.joints[colour.joints.clone()].iter().chain(&self.contacts[colour.contacts.clone()]);
                for &slot in batches.flat_map(|batch| batch.slots.as_flattened()).filter(|&&slot| slot != READ_ONLY) {
                    assert!(
                        group.bodies.contains(&((slot & !READ_ONLY) as usize / LANES)),
                        "a slot is in another group"
                    );
                    let shared =
                        slot & READ_ONLY == 0 && std::mem::replace(&mut last_colour[slot as usize], index) == index;
                    assert!(colour.serial || !shared, "two constraints of one colour share a body");
                }
            }
        }
    }
}
