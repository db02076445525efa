//! Dealing islands, guests, links and bodies into groups.

use super::{GROUP_WEIGHT, Group, Plan, extend};
use crate::lanes::LANES;
use crate::rigid::solver::links::LinkTie;
use crate::rigid::solver::seats::READ_ONLY;
use crate::store::{NONE, Tracked};

impl Plan {
    /// Gives each large island a group of its own, and packs the small ones.
    pub(super) fn deal_islands(&mut self) {
        self.groups.clear();
        let mut open = None;
        for island in &mut self.islands.all {
            let weight = island.bodies + island.constraints;
            let group = open.filter(|_| weight < GROUP_WEIGHT).unwrap_or(self.groups.len());
            self.groups.resize(self.groups.len().max(group + 1), Group::default());
            self.groups[group].weight += weight;
            self.groups[group].movers += island.bodies;
            self.groups[group].bouncy |= island.bouncy > 0;
            island.group = group as u32;
            if weight < GROUP_WEIGHT {
                open = (self.groups[group].weight < GROUP_WEIGHT).then_some(group);
            }
        }
        self.kinematic.iter().for_each(|&seat| self.groups[self.islands.of(seat).group as usize].movers -= 1);
    }

    /// Puts each guest in its hosts' group, and packs those that have none into groups of their own.
    pub(super) fn deal_guests(&mut self, seats: &Tracked<u32>) {
        self.guests_by_group.clear();
        let first_own = self.groups.len();
        for ((number, guest), hosts) in (0..).zip(&self.guests.all).zip(self.guests.iter()) {
            let group = if let Some(&host) = hosts.first() {
                let island = self.islands.of_mut(seats[host]);
                island.hosting = true;
                island.group as usize
            } else {
                if self.groups[first_own..].last().is_none_or(|group| group.weight + guest.weight > GROUP_WEIGHT) {
                    self.groups.push(Group::default());
                }
                self.groups.len() - 1
            };
            self.groups[group].weight += guest.weight;
            self.guests_by_group.push((group as u32, number));
        }
        self.guests_by_group.sort_unstable();
        for (index, &(group, _)) in self.guests_by_group.iter().enumerate() {
            extend(&mut self.groups[group as usize].guests, index);
        }
    }

    pub(super) fn deal_links(&mut self) {
        let group_of = |link: &LinkTie| self.islands.of(link.first_mover()).group as usize;
        self.links.sort_unstable_by_key(|link| (group_of(link), link.index));
        for (index, link) in self.links.iter().enumerate() {
            extend(&mut self.groups[group_of(link)].links, index);
        }
    }

    pub(super) fn deal_slots(&mut self) {
        self.find_copies();
        self.slots.clear();
        for group in &mut self.groups {
            let first = self.slots.len();
            self.slots.extend([NONE; LANES]);
            self.slots.extend(self.copies[group.copies.clone()].iter().map(|&(_, end)| end));
            // The range grows as the bodies take their slots.
            group.slots = first..self.slots.len();
            self.slots.resize((self.slots.len() + group.movers as usize).next_multiple_of(LANES), NONE);
        }
        self.slot_of_seat.resize(self.dynamic.len(), 0);
        for seat in (0..self.dynamic.len()).filter(|&seat| self.dynamic[seat]) {
            let slots = &mut self.groups[self.islands.of(seat as u32).group as usize].slots;
            (self.slots[slots.end], self.slot_of_seat[seat]) = (seat as u32, (slots.end - slots.start) as u32);
            slots.end += 1;
        }
        self.groups.iter_mut().for_each(|group| group.slots.end = group.slots.end.next_multiple_of(LANES));
    }

    fn find_copies(&mut self) {
        self.copies.clear();
        if self.kinematic.is_empty() {
            return;
        }
        let of_ties = self.ties.iter().map(|tie| (tie.first_mover(), tie.ends[0].max(tie.ends[1])));
        let of_links = self.links.iter().flat_map(|link| link.ends.map(|end| (link.first_mover(), end)));
        let kinematic = of_ties.chain(of_links).filter(|&(_, end)| (READ_ONLY..NONE).contains(&end));
        kinematic.for_each(|(mover, end)| self.copies.push((self.islands.of(mover).group, end)));
        self.copies.sort_unstable();
        self.copies.dedup();
        for (index, &(group, _)) in self.copies.iter().enumerate() {
            extend(&mut self.groups[group as usize].copies, index);
        }
    }
}
