//! The plan of a solve: which body sits in which slot, and which constraint in which lane.
//!
//! It is a function of the world's state alone, and is made again only when the constraint graph has changed.

mod batches;
mod graph;
mod groups;
mod validate;

use super::colouring::Colouring;
use super::direct::Clusters;
use super::guests::Guests;
use super::islands::Islands;
use super::links::LinkTie;
use super::seats::READ_ONLY;
use super::ties::Tie;
use crate::lanes::LANES;
use crate::rigid::{Space, State};
use crate::store::NONE;
use crate::workers::Team;
use std::ops::Range;

/// Islands are added to a group until it has this many bodies and constraints, which fit a core's own cache.
pub const GROUP_WEIGHT: u32 = 768;
/// The fewest bodies or ties that are worth handing to another thread.
const GRAIN: usize = 512;

/// Up to eight constraints of one colour and kind.
#[derive(Clone, Copy, Default)]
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
    /// Its constraints are in clusters.
    pub direct: bool,
}

/// The batches of one colour, among those of its group.
#[derive(Clone)]
pub struct Colour {
    pub joints: Range<usize>,
    pub contacts: Range<usize>,
    /// Its batches may share bodies, so they must run in order.
    pub serial: bool,
    /// Whether any of its contacts has restitution.
    pub bouncy: bool,
}

/// Whole islands that are solved together. Each range is its part of the plan's list of that name.
///
/// Slots and batches are numbered within their group, so that one group after another can use the same memory.
#[derive(Clone, Default)]
pub struct Group {
    pub slots: Range<usize>,
    pub colours: Range<usize>,
    pub joints: Range<usize>,
    pub contacts: Range<usize>,
    pub direct_batches: Range<usize>,
    pub clusters: Range<usize>,
    pub links: Range<usize>,
    pub guests: Range<usize>,
    pub weight: u32,
    pub bouncy: bool,
    /// Among the plan's copies.
    copies: Range<usize>,
    /// How many dynamic bodies it has.
    movers: u32,
}

#[derive(Default)]
pub struct Plan {
    /// Whether it has ever been made.
    pub exists: bool,
    pub islands: Islands,
    pub groups: Vec<Group>,
    pub colours: Vec<Colour>,
    pub joints: Vec<Batch>,
    pub contacts: Vec<Batch>,
    /// The seat of the body in each slot, or [`NONE`]. A group's first batch of slots stands for everything fixed. Then
    /// come its own copies, marked read-only, of the kinematic bodies that it touches, and then its dynamic bodies.
    pub slots: Vec<u32>,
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
    /// Whether each is of joints, and its number.
    pub direct_batches: Vec<(bool, usize)>,
    /// For each seat, whether its body is dynamic.
    pub dynamic: Vec<bool>,
    /// The seats of the others.
    pub kinematic: Vec<u32>,
    ties: Vec<Tie>,
    /// By seat; zero for a kinematic body.
    masses: Vec<f32>,
    /// By seat.
    limbs: Vec<bool>,
    colouring: Colouring,
    /// Each group and kinematic end that meet, in order.
    copies: Vec<(u32, u32)>,
    /// Of dynamic bodies.
    slot_of_seat: Vec<u32>,
    batching: batches::Batching,
}

impl Plan {
    pub fn rebuild<S: Space>(&mut self, state: &mut State<S>, team: &Team) {
        self.exists = true;
        self.collect_ties(state, team);
        self.find_islands_and_colours(state, team);
        self.deal_islands();
        self.deal_guests(&state.awake.seats);
        self.deal_links();
        self.clusters.find(&self.islands, &mut self.ties, &mut self.links, &self.masses);
        self.deal_slots();
        self.make_batches(team);
        self.seat_links();
        self.seat_clusters();
        self.host_slots.clear();
        let host_seats = self.guests.hosts.iter().map(|&body| state.awake.seats[body]);
        self.host_slots.extend(host_seats.map(|seat| self.slot_of_seat[seat as usize]));
    }

    fn seat_links(&mut self) {
        for index in 0..self.links.len() {
            let group = &self.groups[self.islands.of(self.links[index].first_mover()).group as usize];
            self.links[index].slots = self.links[index].ends.map(|end| self.slot_of_end(end, group));
        }
    }

    fn seat_clusters(&mut self) {
        for (index, cluster) in self.clusters.all_mut().iter_mut().enumerate() {
            cluster.bodies.iter_mut().for_each(|body| *body = self.slot_of_seat[*body as usize]);
            cluster.members.iter_mut().for_each(|member| member.place = self.batching.places[member.tie as usize]);
            extend(&mut self.groups[cluster.group as usize].clusters, index);
        }
    }

    #[inline(always)]
    fn slot_of_end(&self, end: u32, group: &Group) -> u32 {
        match self.slot_of_seat.get(end as usize) {
            Some(&slot) => slot,
            None if end == NONE => READ_ONLY,
            None => {
                let copy = self.copies[group.copies.clone()].partition_point(|&(_, copy)| copy < end);
                (LANES + copy) as u32 | READ_ONLY
            }
        }
    }
}

/// Adds the next index to a range, or starts the range there.
fn extend(range: &mut Range<usize>, index: usize) {
    *range = if range.start == range.end { index } else { range.start }..index + 1;
}
