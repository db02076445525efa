//! The sets of bodies that are solved directly, and their constraints.

mod choice;

use super::pattern::{MAX_BODIES, Pattern};
use crate::rigid::solver::islands::{Island, Islands};
use crate::rigid::solver::links::{LINK_ENDS, LinkTie};
use crate::rigid::solver::sorter::Sorter;
use crate::rigid::solver::ties::Tie;
use crate::store::NONE;

/// Of a larger island, this many bodies are taken: the ends of its uneven ties, and what those rest on. Whatever is
/// jointed to them comes too. The smaller numbers are for when that makes too dense a cluster.
const ALLOWANCES: [u32; 3] = [96, 20, 4];
/// The most block products in a factoring. A denser cluster is left to relaxation.
const MAX_WORK: u32 = 2500;

/// A constraint within a cluster.
#[derive(Clone, Copy)]
pub struct Member {
    pub tie: u32,
    /// Its bodies' numbers in the cluster; [`NONE`] for what does not give way.
    pub ends: [u32; 2],
    pub is_joint: bool,
    /// Of the heavier body.
    pub mass: f32,
    /// Of its equations.
    pub place: u32,
}

/// A link within a cluster.
#[derive(Clone, Copy)]
pub struct LinkMember {
    /// Among the plan's links.
    pub link: usize,
    /// As in a [`Member`], and also [`NONE`] for a body that has come before.
    pub ends: [u32; LINK_ENDS],
}

impl LinkMember {
    /// Each two of its ends that give way.
    pub fn pairs(self) -> impl Iterator<Item = [usize; 2]> + Clone {
        let all = (0..LINK_ENDS).flat_map(|a| (0..a).map(move |b| [a, b]));
        all.filter(move |pair| pair.iter().all(|&end| self.ends[end] != NONE))
    }
}

/// Connected bodies that are solved at once.
#[derive(Default)]
pub struct Cluster {
    /// In the order of elimination: their seats, which the plan then replaces with their slots.
    pub bodies: Vec<u32>,
    pub members: Vec<Member>,
    pub links: Vec<LinkMember>,
    pub pattern: Pattern,
    pub mass: f32,
    /// A stack or a chain. An impact runs through all of it, so every touching contact is worth trying at once.
    pub slender: bool,
    /// It has jointed limbs, which whatever a contact leaves to relaxation would tear from their sockets.
    pub limber: bool,
    pub group: u32,
}

#[derive(Default)]
pub struct Clusters {
    /// Those past `count` are kept for their buffers.
    pool: Vec<Cluster>,
    count: usize,
    /// For each seat, in which round it was chosen, from 1; zero if it was not.
    chosen: Vec<u8>,
    degrees: Vec<u8>,
    /// The urgency and the index of each uneven tie.
    uneven: Vec<(u32, u32)>,
    allowances: Vec<u32>,
    /// The ties that move only chosen bodies.
    inner: Vec<u32>,
    parts: Islands,
    chosen_parts: Vec<bool>,
    seats: Sorter,
    ties: Sorter,
    links: Sorter,
}

impl Clusters {
    pub fn all(&self) -> &[Cluster] {
        &self.pool[..self.count]
    }

    pub fn all_mut(&mut self) -> &mut [Cluster] {
        &mut self.pool[..self.count]
    }

    /// Finds the clusters, in the order of their groups, and marks their ties. `masses` is by seat.
    pub fn find(&mut self, islands: &Islands, ties: &mut [Tie], links: &mut [LinkTie], masses: &[f32]) {
        self.count = 0;
        self.find_uneven(ties, masses);
        if links.is_empty() && self.uneven.is_empty() && !islands.all.iter().any(Island::is_delicate) {
            return;
        }
        for allowance in ALLOWANCES {
            self.count = 0;
            self.choose(islands, ties, allowance);
            if !links.is_empty() {
                // A gear multiplies the inertia that its neighbour feels, whatever their masses.
                links.iter().flat_map(LinkTie::movers).for_each(|seat| self.chosen[seat as usize] = 1);
                self.choose_jointed(ties);
            }
            if self.gather(islands, ties, links, masses) || self.uneven.is_empty() {
                break;
            }
            self.find_uneven(ties, masses);
        }
        self.all()
            .iter()
            .flat_map(|cluster| &cluster.members)
            .for_each(|member| ties[member.tie as usize].direct = true);
        self.all().iter().flat_map(|cluster| &cluster.links).for_each(|member| links[member.link].direct = true);
        self.all_mut().sort_unstable_by_key(|cluster| (cluster.group, cluster.bodies[0]));
    }

    /// Makes a cluster of each connected set of chosen bodies. Says whether all were cheap enough.
    fn gather(&mut self, islands: &Islands, ties: &[Tie], links: &[LinkTie], masses: &[f32]) -> bool {
        let Self { chosen, parts, inner, .. } = self;
        let is_chosen = |seat: &u32| chosen[*seat as usize] > 0;
        inner.clear();
        inner.extend((0..ties.len() as u32).filter(|&index| {
            let tie = &ties[index as usize];
            is_chosen(&tie.first_mover()) && tie.movers().all(|seat| is_chosen(&seat))
        }));
        let inner = inner.iter().copied();
        parts.start(chosen.len());
        inner.clone().for_each(|tie| parts.join(ties[tie as usize].movers()));
        links.iter().for_each(|link| parts.join(link.movers()));
        parts.finish();
        let (count, part_of) = (parts.all.len(), |seat: u32| parts.of_seat[seat as usize] as usize);
        self.seats.sort((0..chosen.len() as u32).filter(is_chosen), count, part_of);
        self.ties.sort(inner, count, |tie| part_of(ties[tie as usize].first_mover()));
        self.links.sort(0..links.len() as u32, count, |link| part_of(links[link as usize].first_mover()));

        let mut all = true;
        for part in (0..count).filter(|&part| (2..=MAX_BODIES).contains(&self.seats.bucket(part).len())) {
            self.pool.resize_with(self.pool.len().max(self.count + 1), Cluster::default);
            let (cluster, seats) = (&mut self.pool[self.count], self.seats.bucket(part));
            cluster.take_links(seats, self.links.bucket(part), links);
            if cluster.arrange(seats, self.ties.bucket(part), ties, masses) {
                cluster.mass = seats.iter().map(|&seat| masses[seat as usize]).sum();
                cluster.group = islands.of(seats[0]).group;
                self.count += 1;
            } else {
                all = false;
            }
        }
        all
    }
}

impl Cluster {
    fn take_links(&mut self, seats: &[u32], members: &[u32], links: &[LinkTie]) {
        self.links.clear();
        self.links.extend(members.iter().map(|&link| {
            let tie = &links[link as usize];
            let body = |end: usize| seats.binary_search(&tie.ends[end]).ok().filter(|_| tie.first_with(end) == end);
            LinkMember {
                link: link as usize,
                ends: std::array::from_fn(|end| body(end).map_or(NONE, |body| body as u32)),
            }
        }));
    }

    /// Says whether it is cheap enough. `seats` are in rising order.
    fn arrange(&mut self, seats: &[u32], members: &[u32], ties: &[Tie], masses: &[f32]) -> bool {
        self.members.clear();
        self.members.extend(members.iter().map(|&tie| {
            let ends = ties[tie as usize].ends.map(|end| seats.binary_search(&end).map_or(NONE, |body| body as u32));
            let mass = ties[tie as usize].movers().map(|seat| masses[seat as usize]).fold(0.0, f32::max);
            Member { tie, ends, mass, is_joint: ties[tie as usize].is_joint(), place: 0 }
        }));
        let pairs = self.members.iter().filter(|member| !member.ends.contains(&NONE));
        let linked = self.links.iter().flat_map(|link| link.pairs().map(|pair| pair.map(|end| link.ends[end])));
        let pairs = pairs.map(|member| member.ends).chain(linked);
        if self.pattern.find(seats.len(), pairs.map(|ends| ends.map(|end| end as usize))) > MAX_WORK {
            return false;
        }
        let linked = self.links.iter_mut().flat_map(|link| &mut link.ends);
        for end in self.members.iter_mut().flat_map(|member| &mut member.ends).chain(linked).filter(|end| **end != NONE)
        {
            *end = self.pattern.ranks[*end as usize] as u32;
        }
        self.slender = members.iter().filter(|&&tie| !ties[tie as usize].distant).count() <= seats.len() * 5 / 4;
        self.limber = members.iter().map(|&tie| &ties[tie as usize]).any(|tie| tie.is_joint() && tie.of_limbs);
        self.bodies.resize(seats.len(), 0);
        seats.iter().zip(&self.pattern.ranks).for_each(|(&seat, &rank)| self.bodies[rank] = seat);
        true
    }
}
