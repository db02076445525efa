//! Islands: the sets of awake bodies that constraints hold together.

use super::links::{LINK_ENDS, LinkTie};
use super::seats::READ_ONLY;
use super::ties::Tie;
use crate::store::NONE;
use crate::workers::Team;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// The fewest ties that are worth handing to another thread.
const GRAIN: usize = 1024;
/// How many islands' sums a worker keeps before it hands them in.
const KEPT_SUMS: usize = 32;

/// What the constraints of an island add up to.
#[derive(Clone, Copy, Default)]
pub struct Island {
    pub bodies: u32,
    pub constraints: u32,
    /// How many of those are joints, are close enough to bear a load, and have restitution.
    pub joints: u32,
    pub bearing: u32,
    pub bouncy: u32,
    /// How many pairs and joints bear on something that does not give way.
    pub footings: u32,
    /// How many of the joints move only limbs.
    pub limb_joints: u32,
    /// It touches or is joined to something that does not give way.
    pub anchored: bool,
    /// Something keeps moving it, however slowly: a kinematic body, a motor, a conveyor.
    pub driven: bool,
    /// A guest pulls on it.
    pub hosting: bool,
    /// The group that solves it.
    pub group: u32,
}

impl Island {
    /// Whether anything outside it can stop it or turn it.
    pub fn is_held(&self) -> bool {
        self.anchored || self.hosting
    }

    #[inline(always)]
    fn count(&mut self, tie: &Tie) {
        let anchored = tie.is_anchored();
        self.constraints += 1;
        self.bearing += u32::from(!tie.distant);
        self.bouncy += u32::from(tie.bouncy);
        self.joints += u32::from(tie.is_joint());
        self.limb_joints += u32::from(tie.is_joint() & tie.of_limbs);
        self.footings += u32::from(anchored & !tie.distant & (tie.nth == 0));
        self.anchored |= anchored;
        self.driven |= tie.driven | (anchored & (tie.ends[0].max(tie.ends[1]) != NONE));
    }

    /// Takes in what has been counted elsewhere.
    fn add(&mut self, other: &Self) {
        self.constraints += other.constraints;
        self.bearing += other.bearing;
        self.bouncy += other.bouncy;
        self.joints += other.joints;
        self.limb_joints += other.limb_joints;
        self.footings += other.footings;
        self.anchored |= other.anchored;
        self.driven |= other.driven;
    }
}

/// A union-find over the seats of the awake bodies, which threads may share.
#[derive(Default)]
pub struct Islands {
    /// Every seat but a root points to an earlier one. So an island's root is its first seat, in any order of joining.
    forest: Vec<AtomicU32>,
    pub of_seat: Vec<u32>,
    /// In the order of their first seats.
    pub all: Vec<Island>,
}

impl Islands {
    /// Joins what the ties and links hold together, finishes, and sums them up.
    pub fn find(&mut self, ties: &[Tie], links: &[LinkTie], team: &Team) {
        team.share(0..ties.len(), GRAIN, |_, block| {
            ties[block].iter().filter(|tie| !tie.is_anchored()).for_each(|tie| self.join_two(tie.ends));
        });
        links.iter().for_each(|link| self.join(link.movers()));
        self.finish();
        for link in links {
            let island = self.of_mut(link.first_mover());
            island.anchored |= link.movers().count() < LINK_ENDS;
            island.driven |= link.ends.iter().any(|&end| end & READ_ONLY != 0 && end != NONE);
        }
        let (of_seat, all) = (&self.of_seat, Mutex::new(&mut self.all));
        team.share(0..ties.len(), GRAIN, |_, block| {
            sum_up(&ties[block], of_seat, |sums| {
                let mut all = all.lock().unwrap_or_else(PoisonError::into_inner);
                sums.iter().for_each(|(island, sum)| all[*island as usize].add(sum));
            });
        });
    }

    pub fn start(&mut self, seats: usize) {
        self.forest.clear();
        self.forest.extend((0..seats as u32).map(AtomicU32::new));
    }

    /// Puts any number of seats in one island.
    #[inline]
    pub fn join(&self, mut seats: impl Iterator<Item = u32>) {
        if let Some(first) = seats.next() {
            seats.for_each(|seat| self.join_two([first, seat]));
        }
    }

    #[inline]
    fn join_two(&self, [mut a, mut b]: [u32; 2]) {
        loop {
            (a, b) = (self.root(a), self.root(b));
            if a == b || self.forest[a.max(b) as usize].compare_exchange(a.max(b), a.min(b), Relaxed, Relaxed).is_ok() {
                return;
            }
        }
    }

    #[inline]
    fn root(&self, mut seat: u32) -> u32 {
        loop {
            let parent = self.forest[seat as usize].load(Relaxed);
            let grandparent = self.forest[parent as usize].load(Relaxed);
            if parent == grandparent {
                return parent;
            }
            self.forest[seat as usize].store(grandparent, Relaxed);
            seat = grandparent;
        }
    }

    /// Numbers the islands and counts their bodies.
    pub fn finish(&mut self) {
        self.all.clear();
        self.of_seat.resize(self.forest.len(), 0);
        for (seat, parent) in self.forest.iter_mut().enumerate() {
            let parent = *parent.get_mut() as usize;
            if parent == seat {
                self.of_seat[seat] = self.all.len() as u32;
                self.all.push(Island::default());
            }
            let island = self.of_seat[parent];
            self.of_seat[seat] = island;
            self.all[island as usize].bodies += 1;
        }
    }

    #[inline]
    pub fn of(&self, seat: u32) -> &Island {
        &self.all[self.of_seat[seat as usize] as usize]
    }

    #[inline]
    pub fn of_mut(&mut self, seat: u32) -> &mut Island {
        &mut self.all[self.of_seat[seat as usize] as usize]
    }
}

/// Gives `hand_in` the sums over each run of ties that are of one island.
fn sum_up(mut ties: &[Tie], of_seat: &[u32], hand_in: impl Fn(&[(u32, Island)])) {
    let (mut sums, mut kept) = ([(0, Island::default()); KEPT_SUMS], 0);
    let island_of = |tie: &Tie| of_seat[tie.first_mover() as usize];
    while let Some(first) = ties.first() {
        let (island, mut sum) = (island_of(first), Island::default());
        ties.iter().take_while(|tie| island_of(tie) == island).for_each(|tie| sum.count(tie));
        ties = &ties[sum.constraints as usize..];
        sums[kept] = (island, sum);
        kept += 1;
        if kept == KEPT_SUMS || ties.is_empty() {
            hand_in(&sums[..std::mem::take(&mut kept)]);
        }
    }
}
