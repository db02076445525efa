//! Finding the pairs that have an event to give, and those that have ceased to touch.

use super::{Buffers, Felt};
use crate::lanes::{Record, prefetch};
use crate::math::Real;
use crate::rigid::pairs::{Link, key};
use crate::rigid::solver::Substep;
use crate::rigid::step::Scratch;
use crate::rigid::{Drift, Space, State, UNUSED};
use crate::store::NONE;
use crate::workers::Team;

/// About the most readings that are held at once, which keeps them in the cache.
const ROUND: usize = 2048;

/// A pair that is to be read.
#[derive(Clone, Copy)]
pub struct Meeting {
    /// Their [`key`].
    pub bodies: u64,
    pub pair: u32,
    /// [`NONE`] if it is parked.
    seat: u32,
    felt: Felt,
}

impl Meeting {
    fn new(link: &Link, seat: u32, felt: Felt) -> Self {
        Self { bodies: key(link.bodies), pair: link.pair, seat, felt }
    }
}

impl<S: Space> State<S> {
    pub(super) fn find_awake_meetings(&mut self, scratch: &mut Scratch<S>, team: &Team) {
        let Scratch { solver, workers, events: buffers, .. } = scratch;
        let persisted = self.settings.persisted_contacts;
        team.share(0..solver.felt.len(), 1024, |worker, block| {
            let own = &mut workers.of(worker).events;
            let known = own.lapsed.len();
            let pairs = self.pairs.awake[block.start..].iter().zip(&solver.felt[block.clone()]);
            for (seat, (link, &felt)) in (block.start as u32..).zip(pairs) {
                let touches = felt.touches(link.touching);
                if (touches != link.touching) | (touches & persisted) {
                    prefetch(&self.pairs.all[link.pair as usize].parts);
                    if touches { own.meetings.push(Meeting::new(link, seat, felt)) } else { own.lapsed.push(seat) }
                }
            }
            let lapsed = own.lapsed[known..].iter().map(|&seat| self.pairs.awake[seat as usize].pair);
            own.partings.extend(lapsed.map(|pair| self.sides_of(pair)));
        });
        buffers.meetings.clear();
        for own in workers.all().map(|worker| &mut worker.events) {
            buffers.meetings.append(&mut own.meetings);
            self.events.bonds.partings.append(&mut own.partings);
            own.lapsed.drain(..).for_each(|seat| self.pairs.awake[seat as usize].touching = false);
        }
    }

    /// The same for sleepers that an edit has put together or apart, which the solver has not seen.
    pub(super) fn find_parked_meetings(&mut self, buffers: &mut Buffers) {
        for pair in buffers.parked.drain(..) {
            let link = self.pairs.link(pair);
            let gaps = self.pairs.manifolds_of(link).iter().flat_map(|manifold| manifold.separations);
            let felt = Felt { impulse: 0.0, gap: gaps.fold(UNUSED, f32::lesser) };
            if !felt.touches(link.touching) {
                self.note_parting(pair);
            } else if !link.touching {
                buffers.meetings.push(Meeting::new(link, NONE, felt));
            }
        }
    }

    /// Reads some of the meetings from the `first` on, with all others of the same bodies, and says how many.
    pub(super) fn read_meetings(&self, first: usize, step: &Substep, scratch: &mut Scratch<S>, team: &Team) -> usize {
        let Scratch { drifts, workers, events: Buffers { meetings, readings, .. }, .. } = scratch;
        let last = meetings[meetings.len().min(first + ROUND) - 1].bodies;
        let meetings = &meetings[first..meetings.partition_point(|meeting| meeting.bodies <= last)];
        let read = |&Meeting { pair, seat, felt, .. }: &Meeting, spots: &mut _| {
            let link = self.pairs.awake.get(seat as usize).unwrap_or_else(|| self.pairs.link(pair));
            let still = || Drift { rotation: self.bodies[link.bodies[0]].rotation, ..Drift::zeroed() };
            self.read((link, seat), &drifts.get(seat as usize).copied().unwrap_or_else(still), felt, step, spots)
        };
        if readings.len() < meetings.len() {
            readings.resize(meetings.len(), read(&meetings[0], &mut workers.of(0).events.spots));
        }
        team.with_blocks(&mut readings[..meetings.len()], 32, |worker, start, readings| {
            let spots = &mut workers.of(worker).events.spots;
            for (i, reading) in (start..).zip(readings) {
                self.prefetch_readings(|ahead| self.pairs.awake.get(meetings.get(i + ahead)?.seat as usize));
                *reading = read(&meetings[i], spots);
            }
        });
        meetings.len()
    }
}
