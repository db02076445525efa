//! Puts the awake pairs back in order, in their list and in memory.
//!
//! As pairs come and go, each takes whichever place is free. A large pile then spends more time waiting for memory than
//! on arithmetic.

use super::{Link, Pairs};
use crate::lanes::prefetch;
use crate::rigid::solver::Sorter;
use crate::rigid::{Space, State};
use crate::store::NONE;
use crate::workers::Team;

/// Fewer pairs than this fit a processor's cache in any order.
const FEWEST: usize = 4096;
/// Every so many steps, they are tidied if more than one in so many is out of order.
const INTERVAL: u64 = 24;
const TOLERATED: usize = 16;
/// How many items ahead memory is asked for.
const AHEAD: usize = 12;

/// Buffers, which hold nothing that the next step needs.
#[derive(Default)]
pub struct Tidying {
    sorter: Sorter,
    /// The places that awake pairs have, of surfaces and of convex parts, the last first.
    places: [Vec<u32>; 2],
    /// Each awake pair's new place, by its old one; [`NONE`] for the others.
    moves: Vec<u32>,
    /// Places whose pairs are to be exchanged, in order. Swaps need no second copy of the pairs.
    swaps: Vec<[u32; 2]>,
}

impl<S: Space> State<S> {
    pub(in crate::rigid) fn tidy_pairs(&mut self, work: &mut Tidying, team: &Team) {
        let awake = &self.pairs.awake;
        let leaps = || awake.windows(2).filter(|both| both[0].newer_body().abs_diff(both[1].newer_body()) > 16).count();
        if awake.len() >= FEWEST && self.clock.steps.is_multiple_of(INTERVAL) && leaps() * TOLERATED > awake.len() {
            let seats = 0..awake.len() as u32;
            work.sorter.sort(seats, self.bodies.count() as usize, |seat| awake[seat as usize].newer_body() as usize);
            self.pairs.reseat(work);
            self.relink_pairs(&work.moves);
            work.find_swaps();
            self.pairs.exchange(&work.swaps, team);
            self.awake.changed = true;
        }
    }

    /// Points the parts' lists at the new places.
    fn relink_pairs(&mut self, moves: &[u32]) {
        let moved = |pair: u32| moves.get(pair as usize).copied().filter(|&place| place != NONE);
        for (index, &place) in moves.iter().enumerate().filter(|&(_, &place)| place != NONE) {
            let pair = &mut self.pairs.all[index];
            let (parts, previous, next) = (pair.parts, pair.previous, pair.next);
            [pair.previous, pair.next] = [previous, next].map(|both| both.map(|it| moved(it).unwrap_or(it)));
            for side in 0..2 {
                if previous[side] == NONE {
                    self.parts[parts[side]].first_pair = place;
                } else if moved(previous[side]).is_none() {
                    *self.pairs.side_mut(previous[side], parts[side]).1 = place;
                }
                if next[side] != NONE && moved(next[side]).is_none() {
                    *self.pairs.side_mut(next[side], parts[side]).0 = place;
                }
            }
        }
    }
}

impl Tidying {
    fn find_swaps(&mut self) {
        let Self { moves, swaps, .. } = self;
        swaps.clear();
        for here in 0..moves.len() {
            while moves[here] != NONE && moves[here] != here as u32 {
                let there = moves[here];
                swaps.push([here as u32, there]);
                moves.swap(here, there as usize);
            }
        }
    }
}

impl<S: Space> Pairs<S> {
    /// Puts the links in their sorted order, and gives each pair its new seat and place.
    fn reseat(&mut self, Tidying { sorter, places, moves, .. }: &mut Tidying) {
        let Self { all, awake, parked, .. } = self;
        for (place, pair) in all.iter().enumerate().rev().filter(|(_, pair)| pair.seat != NONE) {
            places[usize::from(pair.convex)].push(place as u32);
        }
        moves.clear();
        moves.resize(all.len(), NONE);
        let sorted = &mut sorter.sorted;
        for seat in 0..sorted.len() {
            sorted
                .get(seat + AHEAD)
                .into_iter()
                .for_each(|&old| prefetch(&all[awake[old as usize].pair as usize].seat));
            let link = awake[sorted[seat] as usize];
            let pair = &mut all[link.pair as usize];
            let place = places[usize::from(pair.convex)].pop().expect("each pair had a place");
            (moves[link.pair as usize], pair.seat, sorted[seat]) = (place, seat as u32, place);
            // An awake pair has no use for its parked link, so the new one waits there.
            parked[place as usize] = Link { pair: place, manifolds: parked[place as usize].manifolds, ..link };
        }
        awake.iter_mut().zip(sorted).for_each(|(link, place)| *link = parked[*place as usize]);
    }

    fn exchange(&mut self, swaps: &[[u32; 2]], team: &Team) {
        let Self { all, parked, manifolds, .. } = self;
        let ahead = |i: usize, by: usize| swaps.get(i + by).into_iter().map(|swap| swap[1] as usize);
        let (first, end) = (|place: usize| parked[place].manifolds as usize, manifolds.len());
        let swap_manifolds = || {
            for (i, [here, there]) in swaps.iter().map(|swap| swap.map(|place| place as usize)).enumerate() {
                ahead(i, 2 * AHEAD).for_each(|place| prefetch(&parked[place].manifolds));
                ahead(i, AHEAD).for_each(|place| prefetch(&manifolds[first(place)]));
                let count = parked.get(here + 1).map_or(end, |next| next.manifolds as usize) - first(here);
                (0..count).for_each(|nth| manifolds.swap(first(here) + nth, first(there) + nth));
            }
        };
        team.beside(true, swap_manifolds, || {
            for (i, &[here, there]) in swaps.iter().enumerate() {
                ahead(i, AHEAD).for_each(|place| prefetch(&all[place]));
                all.swap(here as usize, there as usize);
            }
        });
    }
}

impl Link {
    /// The newer of its bodies, since scenery tends to come first.
    fn newer_body(&self) -> u32 {
        self.bodies[0].max(self.bodies[1])
    }
}
