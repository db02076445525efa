//! The pairs of parts whose boxes overlap.

mod cache;
mod tidy;

pub use cache::PairsCache;
pub use tidy::Tidying;

use super::manifold::Manifold;
use super::tolerance::{REUSE_DISTANCE, REUSE_SHARE};
use super::{Extras, Gap, MAX_PATCHES, Part, Space, State};
use crate::lanes::{Record, prefetch};
use crate::math::{Real, Transform};
use crate::store::{Mirror, NONE};
use crate::workers::Team;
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
        self.manifolds.resize(first + if pair.convex { 1 } else { MAX_PATCHES }, Manifold::zeroed());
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

impl<S: Space> State<S> {
    /// Makes an awake pair for each of these new [`key`]s.
    pub(super) fn add_pairs(&mut self, keys: &[u64], team: &Team) {
        let parts = |i: usize| keys.get(i).into_iter().flat_map(|&key| [(key >> 32) as u32, key as u32]);
        let mut known = std::mem::take(&mut self.pairs.keys);
        let add_all = || {
            for (i, &key) in keys.iter().enumerate() {
                parts(i + 8).for_each(|part| self.parts.prefetch(part));
                for part in parts(i + 4).map(|part| &self.parts[part]) {
                    prefetch(&self.bodies[part.body].kind);
                    self.pairs.all.get(part.first_pair as usize).into_iter().for_each(|pair| prefetch(&pair.previous));
                }
                self.add_pair([(key >> 32) as u32, key as u32]);
            }
        };
        team.beside(keys.len() >= MANY, || known.extend(keys), add_all);
        self.pairs.keys = known;
    }

    fn add_pair(&mut self, mut parts: [u32; 2]) {
        // Manifolds are kept in A's frame, so A is the one that is flatter, steadier or larger.
        let standing = |part: u32| {
            let part = &self.parts[part];
            (part.extent.rank, !self.bodies[part.body].is_dynamic(), part.extent.turning_reach)
        };
        if standing(parts[0]) < standing(parts[1]) {
            parts.reverse();
        }
        let [a, b] = parts.map(|part| &self.parts[part]);
        let pair = Pair {
            reach: b.extent.turning_reach,
            tolerance: REUSE_DISTANCE.lesser(REUSE_SHARE * b.extent.inner_radius.greater(0.2 * b.extent.turning_reach)),
            next: [a.first_pair, b.first_pair],
            ..Pair::new(parts, a.extent.convex)
        };
        let index = self.pairs.store(pair, [a.body, b.body]);
        for (part, next) in parts.into_iter().zip(pair.next) {
            self.parts[part].first_pair = index;
            if next != NONE {
                *self.pairs.side_mut(next, part).0 = index;
            }
        }
        self.pairs.seat(index);
    }

    pub(super) fn remove_pair(&mut self, index: u32) {
        self.note_parting(index);
        // The plan names touching pairs by their seats, and the last one is about to take this one's.
        let touches = |link: &Link| link.touch.count > 0;
        self.awake.changed |= self.pairs.is_awake(index)
            && (touches(self.pairs.link(index)) || self.pairs.awake.last().is_some_and(touches));
        self.pairs.unseat(index);
        let Pair { parts, previous, next, convex, .. } = self.pairs.all[index as usize];
        for side in 0..2 {
            match previous[side] {
                NONE => self.parts[parts[side]].first_pair = next[side],
                previous => *self.pairs.side_mut(previous, parts[side]).1 = next[side],
            }
            if next[side] != NONE {
                *self.pairs.side_mut(next[side], parts[side]).0 = previous[side];
            }
        }
        self.pairs.keys.remove(&key(parts));
        self.pairs.free[usize::from(convex)].push(index);
    }

    pub(super) fn pairs_of_part(&self, part: u32) -> impl Iterator<Item = u32> + '_ {
        let live = |pair: u32| (pair != NONE).then_some(pair);
        std::iter::successors(live(self.parts[part].first_pair), move |&pair| live(self.pairs.after(pair, part)))
    }

    /// Visits every pair of a body. `visit` may remove the pair that it is given.
    pub(super) fn for_pairs_of(&mut self, body: u32, mut visit: impl FnMut(&mut Self, u32)) {
        let mut part = self.bodies[body].first_part;
        while part != NONE {
            let mut pair = self.parts[part].first_pair;
            while pair != NONE {
                let next = self.pairs.after(pair, part);
                visit(self, pair);
                pair = next;
            }
            part = self.parts[part].next;
        }
    }

    /// Removes the body's pairs whose parts are `doomed`, and wakes whatever they held up.
    pub(super) fn drop_pairs_of(&mut self, body: u32, doomed: impl Fn(&Self, [u32; 2]) -> bool) {
        self.extras.note_disturbed(body);
        self.for_pairs_of(body, |state, pair| {
            if doomed(state, state.pairs.all[pair as usize].parts) {
                state.wake_touching(pair);
                state.remove_pair(pair);
            }
        });
    }

    pub(super) fn drop_pairs_between(&mut self, bodies: [u32; 2]) {
        // Scenery may have very many pairs.
        let (body, other) =
            if self.bodies[bodies[0]].is_dynamic() { (bodies[0], bodies[1]) } else { (bodies[1], bodies[0]) };
        self.drop_pairs_of(body, |state, parts| parts.iter().any(|&part| state.parts[part].body == other));
    }

    /// Has the pairs of the body's `changed` parts compared anew in the next step, and wakes whatever touches them.
    pub(super) fn refresh_pairs(&mut self, body: u32, changed: impl Fn(&Part<S>) -> bool) {
        self.extras.note_disturbed(body);
        self.for_pairs_of(body, |state, index| {
            if !state.pairs.all[index as usize].parts.iter().any(|&part| changed(&state.parts[part])) {
                return;
            }
            state.wake_touching(index);
            state.pairs.seat(index);
            let pair = &mut state.pairs.all[index as usize];
            (pair.stale, pair.reach) = (true, state.parts[pair.parts[1]].extent.turning_reach);
        });
    }

    fn wake_touching(&mut self, pair: u32) {
        let link = *self.pairs.link(pair);
        if link.touch.count > 0 {
            link.bodies.into_iter().for_each(|body| self.wake_dynamic(body));
        }
    }
}
