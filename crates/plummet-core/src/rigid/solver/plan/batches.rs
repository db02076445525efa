//! Putting the ties into lanes: sorted by group, colour and class, and cut into batches.

use super::{Batch, Colour, GRAIN, Plan, extend};
use crate::lanes::LANES;
use crate::rigid::solver::colouring::OVERFLOW;
use crate::rigid::solver::seats::READ_ONLY;
use crate::rigid::solver::ties::{FIRST_CONTACT_CLASS, Tie};
use crate::workers::{RadixSorter, Team};
use std::ops::Range;

/// A tie's index under the keys that it is sorted by. From the top: its group, its colour, whether it is solved
/// directly, and its class.
#[derive(Clone, Copy)]
struct Entry(u64);

impl Entry {
    const GROUP: Range<u32> = 43..64;
    const KIND: Range<u32> = 32..43;
    const KINDS: usize = (OVERFLOW as usize + 1) << 4;

    fn new(index: usize, tie: &Tie, group: u32) -> Self {
        let kind = u64::from(tie.colour) << 4 | u64::from(tie.direct) << 3 | u64::from(tie.class);
        Self(u64::from(group) << Self::GROUP.start | kind << Self::KIND.start | index as u64)
    }

    fn tie(self) -> usize {
        self.0 as u32 as usize
    }

    fn class(self) -> u8 {
        (self.0 >> Self::KIND.start) as u8 & 7
    }

    fn is_joint(self) -> bool {
        self.class() < FIRST_CONTACT_CLASS
    }

    fn is_direct(self) -> bool {
        self.0 >> Self::KIND.start & 8 != 0
    }

    /// Its group and its colour.
    fn stage(self) -> (usize, u8) {
        ((self.0 >> Self::GROUP.start) as usize, (self.0 >> (Self::KIND.start + 4)) as u8 & 127)
    }

    /// Joints have to be of one class for that, but manifolds need not have as many points.
    fn shares_batch_with(self, other: Self) -> bool {
        (self.0 ^ other.0) >> Self::KIND.start <= if self.is_joint() { 0 } else { 3 }
    }
}

#[derive(Default)]
pub(super) struct Batching {
    entries: Vec<u64>,
    sorter: RadixSorter,
    /// The entries of each batch of joints, and of contacts.
    cuts: [Vec<Range<u32>>; 2],
    /// For each tie in a cluster, the place of its equations among its group's.
    pub places: Vec<u32>,
}

impl Plan {
    pub(super) fn make_batches(&mut self, team: &Team) {
        self.sort_ties(team);
        self.cut_batches();
        let mut lists = [&mut self.joints, &mut self.contacts].map(std::mem::take);
        for (batches, cuts) in lists.iter_mut().zip(&self.batching.cuts) {
            batches.resize(cuts.len(), Batch::default());
            team.with_blocks(batches, GRAIN / LANES, |_, first, block| {
                block.iter_mut().zip(&cuts[first..]).for_each(|(batch, cut)| self.fill_batch(batch, cut));
            });
        }
        [self.joints, self.contacts] = lists;
        for group in self.groups.iter().filter(|group| group.bouncy) {
            let contacts = &self.contacts[group.contacts.clone()];
            for colour in &mut self.colours[group.colours.clone()] {
                colour.bouncy = contacts[colour.contacts.clone()].iter().any(|batch| batch.bouncy);
            }
        }
    }

    fn sort_ties(&mut self, team: &Team) {
        let Self { batching: Batching { entries, sorter, .. }, ties, islands, groups, .. } = self;
        entries.resize(ties.len(), 0);
        team.fill(entries, GRAIN, |index| {
            Entry::new(index, &ties[index], islands.of(ties[index].first_mover()).group).0
        });
        if entries.len() < Entry::KINDS / 8 {
            return entries.sort_unstable();
        }
        sorter.sort(entries, Entry::KIND, Entry::KINDS, team);
        if groups.len() > 1 {
            sorter.sort(entries, Entry::GROUP, groups.len(), team);
        }
    }

    fn cut_batches(&mut self) {
        let Self { batching: Batching { entries, cuts, places, .. }, groups, colours, direct_batches, .. } = self;
        cuts.iter_mut().for_each(Vec::clear);
        colours.clear();
        direct_batches.clear();
        places.resize(entries.len(), 0);
        let (mut next, mut last_stage) = (0, None);
        while let Some(first) = entries.get(next).copied().map(Entry) {
            let (group, serial) = (&mut groups[first.stage().0], first.stage().1 == OVERFLOW);
            if last_stage.replace(first.stage()) != Some(first.stage()) {
                let [joints, contacts] = [group.joints.len(), group.contacts.len()].map(|count| count..count);
                extend(&mut group.colours, colours.len());
                colours.push(Colour { joints, contacts, serial, bouncy: false });
            }
            let colour = colours.last_mut().expect("one has been pushed");
            let (cuts, of_group, of_colour) = match first.is_joint() {
                true => (&mut cuts[0], &mut group.joints, &mut colour.joints),
                false => (&mut cuts[1], &mut group.contacts, &mut colour.contacts),
            };
            let cut = next..next + if serial { 1 } else { first_batch(&entries[next..]) };
            if first.is_direct() {
                let equations = (group.direct_batches.len() * LANES) as u32..;
                entries[cut.clone()].iter().zip(equations).for_each(|(&it, place)| places[Entry(it).tie()] = place);
                extend(&mut group.direct_batches, direct_batches.len());
                direct_batches.push((first.is_joint(), of_colour.end));
            }
            of_colour.end += 1;
            extend(of_group, cuts.len());
            cuts.push(cut.start as u32..cut.end as u32);
            next = cut.end;
        }
    }

    #[inline]
    fn fill_batch(&self, batch: &mut Batch, cut: &Range<u32>) {
        let entries = &self.batching.entries[cut.start as usize..cut.end as usize];
        let (first, last) = (&self.ties[Entry(entries[0]).tie()], Entry(entries[entries.len() - 1]));
        let group = &self.groups[last.stage().0];
        *batch = Batch {
            slots: [[READ_ONLY; LANES]; 2],
            indices: [first.index; LANES],
            seats: [first.seat; LANES],
            lanes: entries.len() as u8,
            size: if last.is_joint() { last.class() } else { last.class() - FIRST_CONTACT_CLASS + 1 },
            bouncy: false,
            direct: last.is_direct(),
        };
        for (lane, &entry) in (0..LANES).zip(entries) {
            let tie = &self.ties[Entry(entry).tie()];
            batch.slots[0][lane] = self.slot_of_end(tie.ends[0], group);
            batch.slots[1][lane] = self.slot_of_end(tie.ends[1], group);
            (batch.indices[lane], batch.seats[lane]) = (tie.index, tie.seat);
            batch.bouncy |= tie.bouncy;
        }
    }
}

/// How many of the entries, which are in order, go into one batch.
#[inline]
fn first_batch(entries: &[u64]) -> usize {
    let fits = |&entry: &u64| Entry(entries[0]).shares_batch_with(Entry(entry));
    if entries.get(LANES - 1).is_some_and(fits) { LANES } else { entries.iter().take_while(|it| fits(it)).count() }
}
