//! The pairs of parts whose boxes overlap.

mod cache;
mod edit;
mod tidy;

pub use cache::PairsCache;
pub use tidy::Tidying;

use super::manifold::Manifold;
use super::{Gap, MAX_PATCHES, Space};
use crate::lanes::{Record, prefetch};
use crate::math::Transform;
use crate::store::{Mirror, NONE};
use rustc_hash::FxHashSet;

/// The fewest new pairs whose keys are worth handing to another thread.
const MANY: usize = 256;

/// What is known of two parts that are near each other.
#[derive(Clone, Copy)]
pub struct Pair<Hint> {
    /// B's centred frame within A's, when the two were last compared.
    pub reference: Transform,
    /// At the reference, in A's centred frame.
    pub gap: Gap,
    /// B's turning reach.
    pub reach: f32,
    /// How far B may move from the reference before the two are compared again.
    pub tolerance: f32,
    /// The reference and the gap say nothing of the next step.
    pub stale: bool,
    /// B is on its way through a one-way collider.
    pub passing: bool,
    pub convex: bool,
    pub parts: [u32; 2],
    pub hint: Hint,
    /// Its place among the awake pairs, or [`NONE`].
    seat: u32,
    /// Its neighbours in the list of each of its parts.
    previous: [u32; 2],
    next: [u32; 2],
}

impl<Hint: Default> Pair<Hint> {
    /// In no list, and not yet compared.
    fn new(parts: [u32; 2], convex: bool) -> Self {
        Self {
            reference: Transform::IDENTITY,
            gap: Gap::default(),
            reach: 0.0,
            tolerance: 0.0,
            stale: true,
            passing: false,
            convex,
            parts,
            hint: Hint::default(),
            seat: NONE,
            previous: [NONE; 2],
            next: [NONE; 2],
        }
    }
}

/// What the solver's plan is made from: a pair's manifolds in brief.
#[derive(Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Touch {
    /// How many manifolds there are.
    pub count: u8,
    /// Whether any has restitution.
    pub bouncy: bool,
    /// Whether a surface velocity keeps the pair from resting.
    pub driven: bool,
    /// Whether the shapes are too far apart to bear on each other as they are.
    pub distant: bool,
    /// 1 if B rests on A, -1 if A rests on B, and 0 if they are side by side.
    pub above: i8,
    /// Two bits for each manifold: its points, less one.
    pub points: u16,
}

impl<H> Pair<H> {
    /// How many manifolds it owns.
    #[inline]
    pub fn room(&self) -> usize {
        if self.convex { 1 } else { MAX_PATCHES }
    }
}

/// The part of a pair that is read in bulk.
#[derive(Clone, Copy)]
pub struct Link {
    pub pair: u32,
    pub bodies: [u32; 2],
    /// The first of the manifolds that the pair owns.
    pub manifolds: u32,
    pub touch: Touch,
    /// Whether the events count it as touching, which takes more than a manifold.
    pub touching: bool,
    /// The colour that each manifold had last.
    pub colours: [u8; MAX_PATCHES],
}

#[derive(Default)]
pub struct Pairs<S: Space> {
    pub all: Vec<Pair<S::Hint>>,
    /// The links of the pairs that have an awake body, in the order in which they are coloured.
    pub awake: Vec<Link>,
    /// The links of the other pairs, by pair.
    parked: Vec<Link>,
    pub manifolds: Vec<Manifold<f32>>,
    /// Unused pairs, for surfaces and for convex parts. Each keeps its block of manifolds.
    free: [Vec<u32>; 2],
    keys: FxHashSet<u64>,
}

impl<S: Space> Mirror for Pairs<S> {
    fn mirror(&mut self, source: &Self, _: bool) {
        let Self { all, awake, parked, manifolds, free, keys } = self;
        all.clone_from(&source.all);
        awake.clone_from(&source.awake);
        parked.clone_from(&source.parked);
        manifolds.clone_from(&source.manifolds);
        free.clone_from(&source.free);
        keys.clone_from(&source.keys);
    }
}

/// The same number for both orders of two parts.
#[inline]
pub fn key([a, b]: [u32; 2]) -> u64 {
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}

impl<S: Space> Pairs<S> {
    pub fn count(&self) -> usize {
        self.keys.len()
    }

    #[inline]
    pub fn contains(&self, parts: [u32; 2]) -> bool {
        self.keys.contains(&key(parts))
    }

    pub fn is_awake(&self, pair: u32) -> bool {
        self.all[pair as usize].seat != NONE
    }

    pub fn seat_of(&self, pair: u32) -> usize {
        self.all[pair as usize].seat as usize
    }

    pub fn link(&self, pair: u32) -> &Link {
        self.awake.get(self.all[pair as usize].seat as usize).unwrap_or_else(|| &self.parked[pair as usize])
    }

    pub fn link_mut(&mut self, pair: u32) -> &mut Link {
        self.awake.get_mut(self.all[pair as usize].seat as usize).unwrap_or_else(|| &mut self.parked[pair as usize])
    }

    /// Those that are in use.
    #[inline]
    pub fn manifolds_of(&self, link: &Link) -> &[Manifold<f32>] {
        &self.manifolds[link.manifolds as usize..][..link.touch.count.into()]
    }

    /// The pair after `pair` in the list of `part`.
    #[inline]
    pub fn after(&self, pair: u32, part: u32) -> u32 {
        let pair = &self.all[pair as usize];
        pair.next[usize::from(pair.parts[1] == part)]
    }

    pub fn seat(&mut self, pair: u32) {
        if !self.is_awake(pair) {
            self.all[pair as usize].seat = self.awake.len() as u32;
            self.awake.push(self.parked[pair as usize]);
        }
    }

    pub fn unseat(&mut self, pair: u32) {
        let seat = std::mem::replace(&mut self.all[pair as usize].seat, NONE);
        if seat != NONE {
            self.parked[pair as usize] = self.awake.swap_remove(seat as usize);
            if let Some(moved) = self.awake.get(seat as usize) {
                self.all[moved.pair as usize].seat = seat;
            }
        }
    }

    /// Stores a pair under a free index, with no manifolds in use.
    fn store(&mut self, pair: Pair<S::Hint>, bodies: [u32; 2]) -> u32 {
        let link = Link {
            pair: 0,
            bodies,
            manifolds: 0,
            touch: Touch::default(),
            touching: false,
            colours: [u8::MAX; MAX_PATCHES],
        };
        if let Some(index) = self.free[usize::from(pair.convex)].pop() {
            let parked = &mut self.parked[index as usize];
            (self.all[index as usize], *parked) = (pair, Link { pair: index, manifolds: parked.manifolds, ..link });
            return index;
        }
        let (index, first) = (self.all.len() as u32, self.manifolds.len());
        self.manifolds.resize(first + pair.room(), Manifold::zeroed());
        self.all.push(pair);
        self.parked.push(Link { pair: index, manifolds: first as u32, ..link });
        index
    }

    /// Asks for what the removal of a pair will write to.
    #[inline]
    pub fn prefetch_removal(&self, pair: u32) {
        let Pair { seat, previous, next, .. } = self.all[pair as usize];
        prefetch(self.awake.as_ptr().wrapping_add(seat as usize));
        prefetch(&self.parked[pair as usize]);
        let neighbours = previous.into_iter().chain(next).filter_map(|it| self.all.get(it as usize));
        neighbours.for_each(|neighbour| prefetch(&neighbour.next));
    }

    fn side_mut(&mut self, pair: u32, part: u32) -> (&mut u32, &mut u32) {
        let pair = &mut self.all[pair as usize];
        let side = usize::from(pair.parts[1] == part);
        (&mut pair.previous[side], &mut pair.next[side])
    }
}
