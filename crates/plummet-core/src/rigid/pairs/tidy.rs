//! Puts the awake pairs back in order, in their list and in memory.
//!
//! As pairs come and go, each takes whichever place is free. A large pile then spends more time waiting for memory than
//! on arithmetic.

use super::{Link, Pair};
use crate::rigid::solver::Sorter;
use crate::rigid::{Manifold, Space, State};
use crate::store::NONE;

/// Fewer pairs than this fit a processor's cache in any order.
const FEWEST: usize = 4096;
/// Every so many steps, they are tidied if more than one in so many is out of order.
const INTERVAL: u64 = 24;
const TOLERATED: usize = 16;

/// Buffers, which hold nothing that the next step needs.
#[derive(Default)]
pub struct Tidying<S: Space> {
    sorter: Sorter,
    links: Vec<Link>,
    pairs: Vec<Pair<S::Hint>>,
    manifolds: Vec<Manifold<f32>>,
    /// The places that awake pairs have, of surfaces and of convex parts, the last first; each with its manifolds.
    places: [Vec<[u32; 2]>; 2],
    /// Each pair's new place, by its old one.
    moves: Vec<u32>,
}

impl<S: Space> State<S> {
    pub(in crate::rigid) fn tidy_pairs(&mut self, work: &mut Tidying<S>) {
        let awake = &self.pairs.awake;
        let leaps = || awake.windows(2).filter(|both| both[0].newer_body().abs_diff(both[1].newer_body()) > 16).count();
        if awake.len() >= FEWEST && self.clock.steps.is_multiple_of(INTERVAL) && leaps() * TOLERATED > awake.len() {
            self.lift_awake_pairs(work);
            self.relink_pairs(work);
            self.lay_awake_pairs(work);
            self.awake.changed = true;
        }
    }

    /// Copies them out in their new order, and gives each its new place.
    fn lift_awake_pairs(&self, work: &mut Tidying<S>) {
        let (pairs, seats) = (&self.pairs, 0..self.pairs.awake.len() as u32);
        work.sorter.sort(seats, self.bodies.count() as usize, |seat| pairs.awake[seat as usize].newer_body() as usize);
        work.links.clear();
        work.links.extend(work.sorter.sorted.iter().map(|&seat| pairs.awake[seat as usize]));
        work.pairs.clear();
        work.pairs.extend(work.links.iter().map(|link| pairs.all[link.pair as usize]));
        work.manifolds.clear();
        work.links.iter().for_each(|link| work.manifolds.extend_from_slice(pairs.manifolds_of(link)));

        for (place, pair) in pairs.all.iter().enumerate().rev().filter(|(_, pair)| pair.seat != NONE) {
            work.places[usize::from(pair.convex)].push([place as u32, pairs.parked[place].manifolds]);
        }
        work.moves.clear();
        work.moves.extend(0..pairs.all.len() as u32);
        for (link, pair) in work.links.iter_mut().zip(&work.pairs) {
            let [place, manifolds] = work.places[usize::from(pair.convex)].pop().expect("each pair had a place");
            work.moves[link.pair as usize] = place;
            (link.pair, link.manifolds) = (place, manifolds);
        }
    }

    /// Points the parts' lists at the new places.
    fn relink_pairs(&mut self, work: &mut Tidying<S>) {
        let moved = |pair: u32| work.moves.get(pair as usize).copied().unwrap_or(NONE);
        for (link, pair) in work.links.iter().zip(&mut work.pairs) {
            for side in 0..2 {
                let (part, previous, next) = (pair.parts[side], pair.previous[side], pair.next[side]);
                if previous == NONE {
                    self.parts[part].first_pair = link.pair;
                }
                // A neighbour that is awake is about to be overwritten with its own copy.
                if previous != NONE && moved(previous) == previous {
                    *self.pairs.side_mut(previous, part).1 = link.pair;
                }
                if next != NONE && moved(next) == next {
                    *self.pairs.side_mut(next, part).0 = link.pair;
                }
            }
            (pair.previous, pair.next) = (pair.previous.map(moved), pair.next.map(moved));
        }
    }

    fn lay_awake_pairs(&mut self, work: &mut Tidying<S>) {
        let (pairs, mut manifolds) = (&mut self.pairs, &work.manifolds[..]);
        for (seat, (link, pair)) in (0..).zip(work.links.iter().zip(&work.pairs)) {
            pairs.all[link.pair as usize] = Pair { seat, ..*pair };
            let own = manifolds.split_off(..usize::from(link.touch.count)).unwrap_or_default();
            pairs.manifolds[link.manifolds as usize..][..own.len()].copy_from_slice(own);
        }
        pairs.awake.clone_from(&work.links);
    }
}

impl Link {
    /// The newer of its bodies, since scenery tends to come first.
    fn newer_body(&self) -> u32 {
        self.bodies[0].max(self.bodies[1])
    }
}
