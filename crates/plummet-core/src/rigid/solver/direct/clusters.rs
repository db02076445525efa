//! Which bodies are solved directly. The choice follows from the constraint graph and the masses.

use super::pattern::{MAX_BODIES, Pattern};
use crate::rigid::solver::islands::{Island, Islands};
use crate::rigid::solver::links::{LINK_ENDS, LinkTie};
use crate::rigid::solver::sorter::Sorter;
use crate::rigid::solver::ties::Tie;
use crate::store::NONE;

/// Relaxation copes with a body that bears on one up to this many times lighter.
const UNEVEN: f32 = 10.0;
/// An island up to this size is taken whole if any of it needs to be.
const SMALL_ISLAND: u32 = 64;
/// The fewest bodies in a stack, and in a tall one.
const SHORT: u32 = 4;
const TALL: u32 = 18;
/// The most bodies in a world that are taken so. Each costs about as much as twenty others. Islands without
/// uneven masses need it less, and get a part of this.
const WHOLE_ALLOWANCE: u32 = 1024;
const SLENDER_ALLOWANCE: u32 = WHOLE_ALLOWANCE / 16;
/// With more joints of ragdolls awake than this, the allowance would reach too few of them to be worth its cost.
const CROWD: u32 = 1024;
/// Of a larger island, this many bodies are taken: the ends of its uneven ties, and what those rest on. Whatever is
/// jointed to them comes too. The smaller numbers are for when that makes too dense a cluster.
const ALLOWANCES: [u32; 3] = [96, 20, 4];
/// How many contacts below the uneven ones a body may be and still be taken.
const RINGS: usize = 16;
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

impl Island {
    /// A stack or a chain: each body has about one support, so the loads add up along it.
    fn is_slender(&self) -> bool {
        self.anchored
            && self.limb_joints == 0
            && (SHORT * self.columns()..=MAX_BODIES as u32).contains(&self.bodies)
            && self.bearing <= self.bodies * 5 / 4
    }

    /// About how many stacks it is, side by side. A bridge has two footings.
    fn columns(&self) -> u32 {
        self.footings.div_ceil(2).max(1)
    }

    /// Relaxation would let it buckle.
    fn is_tall(&self) -> bool {
        self.is_slender() && self.bodies >= TALL * self.columns()
    }

    /// Something may bounce off a body that is held, and relaxation would swallow most of the rebound.
    fn has_held_bounce(&self) -> bool {
        (2..=8).contains(&self.bodies) && (1..self.constraints).contains(&self.bouncy)
    }

    /// A joint's stiffness follows the inertia of its own two bodies, which in a mechanism may be tiny beside its load.
    fn is_mechanism(&self) -> bool {
        self.joints - self.limb_joints > 1 && (2..=SMALL_ISLAND).contains(&self.bodies)
    }

    /// A ragdoll lands on its lightest limbs, and stands on them. In flight its joints bear little.
    fn is_grounded_figure(&self) -> bool {
        self.anchored && self.limb_joints > 0 && (2..=SMALL_ISLAND).contains(&self.bodies)
    }

    fn is_delicate(&self) -> bool {
        self.is_slender() || self.is_mechanism() || self.is_grounded_figure() || self.has_held_bounce()
    }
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

    /// Lists the ties where a heavy body bears on a light one that has something else to bear on. Ties between limbs
    /// are left out, or every ragdoll of a crowd would have some.
    fn find_uneven(&mut self, ties: &[Tie], masses: &[f32]) {
        self.uneven.clear();
        // Positive numbers are in the order of their bits, which the compiler compares many at a time. Zero wraps away.
        let range = |(least, most): (u32, u32), bits: u32| (least.min(bits.wrapping_sub(1)), most.max(bits));
        let (least, most) = masses.iter().map(|mass| mass.to_bits()).fold((f32::MAX.to_bits() - 1, 0), range);
        let (least, most) = (f32::from_bits(least + 1), f32::from_bits(most));
        if most < UNEVEN * least {
            return;
        }
        self.degrees.clear();
        self.degrees.resize(masses.len(), 0);
        for seat in ties.iter().flat_map(Tie::movers) {
            self.degrees[seat as usize] = self.degrees[seat as usize].saturating_add(1);
        }
        for (index, tie) in (0..).zip(ties).filter(|(_, tie)| !tie.is_anchored() && !tie.of_limbs) {
            let [a, b] = tie.ends.map(|seat| seat as usize);
            let (light, heavy) = if masses[a] < masses[b] { (a, b) } else { (b, a) };
            if masses[heavy] >= UNEVEN * masses[light] && self.degrees[light] > 1 {
                // Joints first, then the largest ratios.
                self.uneven
                    .push((!((masses[heavy] / masses[light]).to_bits() | u32::from(tie.is_joint()) << 31), index));
            }
        }
        self.uneven.sort_unstable();
    }

    fn choose(&mut self, islands: &Islands, ties: &[Tie], allowance: u32) {
        self.choose_whole(islands, ties);
        self.chosen.clear();
        self.chosen.extend(islands.of_seat.iter().map(|&island| u8::from(self.chosen_parts[island as usize])));
        self.uneven.retain(|&(_, tie)| self.chosen[ties[tie as usize].ends[0] as usize] == 0);
        if !self.uneven.is_empty() {
            self.choose_within_large(islands, ties, allowance);
            self.choose_jointed(ties);
        }
    }

    /// Takes whole islands, the neediest kinds first, while the world's allowance lasts.
    fn choose_whole(&mut self, islands: &Islands, ties: &[Tie]) {
        self.chosen_parts.clear();
        self.chosen_parts.resize(islands.all.len(), false);
        let mut taken = 0;
        let mut take = |island: usize, most: u32| {
            if taken < most && !std::mem::replace(&mut self.chosen_parts[island], true) {
                taken += islands.all[island].bodies;
            }
        };
        let uneven = self.uneven.iter().map(|&(_, tie)| islands.of_seat[ties[tie as usize].ends[0] as usize] as usize);
        uneven
            .filter(|&island| islands.all[island].bodies <= SMALL_ISLAND)
            .for_each(|island| take(island, WHOLE_ALLOWANCE));
        let such = |test: fn(&Island) -> bool| (0..islands.all.len()).filter(move |&island| test(&islands.all[island]));

        such(Island::is_tall).for_each(|island| take(island, WHOLE_ALLOWANCE));
        let is_crowd = islands.all.iter().map(|island| island.limb_joints).sum::<u32>() > CROWD;
        such(Island::is_mechanism)
            .chain(such(Island::is_grounded_figure).filter(|_| !is_crowd))
            .chain(such(Island::has_held_bounce))
            .for_each(|island| take(island, WHOLE_ALLOWANCE / 4));
        // A loose heap in mid-fall looks slender too. It gains little, and its impacts are dear, so it has to fit whole.
        let room = |island: usize| (SLENDER_ALLOWANCE + 1).saturating_sub(islands.all[island].bodies);
        such(Island::is_slender).for_each(|island| take(island, room(island)));
    }

    /// Takes the ends of the uneven ties, then layer after layer of what they rest on, while the allowance lasts.
    fn choose_within_large(&mut self, islands: &Islands, ties: &[Tie], allowance: u32) {
        self.allowances.clear();
        self.allowances.resize(islands.all.len(), allowance);
        let mut in_world = WHOLE_ALLOWANCE;
        let mut take = |chosen: &mut [u8], seat: u32, round: u8| {
            let left = &mut self.allowances[islands.of_seat[seat as usize] as usize];
            let taken = chosen[seat as usize] == 0 && *left > 0 && in_world > 0;
            if taken {
                (chosen[seat as usize], *left, in_world) = (round, *left - 1, in_world - 1);
            }
            taken
        };
        for tie in self.uneven.iter().map(|&(_, tie)| &ties[tie as usize]) {
            if let Some([_, lower]) = tie.resting() {
                take(&mut self.chosen, lower, 2);
            }
            tie.ends.into_iter().for_each(|seat| _ = take(&mut self.chosen, seat, 1));
        }
        for round in (2..).take(RINGS) {
            let mut grown = false;
            for [upper, lower] in ties.iter().filter_map(Tie::resting) {
                if self.chosen[upper as usize] == round {
                    grown |= take(&mut self.chosen, lower, round + 1);
                }
            }
            if !grown {
                break;
            }
        }
    }

    /// Takes the whole of each mechanism that has a chosen body, unless it is too large.
    fn choose_jointed(&mut self, ties: &[Tie]) {
        self.parts.start(self.chosen.len());
        ties.iter().take_while(|tie| tie.is_joint()).for_each(|tie| self.parts.join(tie.movers()));
        self.parts.finish();
        self.chosen_parts.clear();
        self.chosen_parts.resize(self.parts.all.len(), false);
        for (&part, _) in self.parts.of_seat.iter().zip(&self.chosen).filter(|(_, chosen)| **chosen > 0) {
            self.chosen_parts[part as usize] = self.parts.all[part as usize].bodies <= MAX_BODIES as u32 - SMALL_ISLAND;
        }
        for (&part, chosen) in self.parts.of_seat.iter().zip(&mut self.chosen) {
            *chosen |= u8::from(self.chosen_parts[part as usize]);
        }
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
