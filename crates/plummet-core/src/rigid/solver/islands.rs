//! Islands: the sets of awake bodies that constraints hold together.

use super::links::{LINK_ENDS, LinkTie};
use super::seats::READ_ONLY;
use super::ties::Tie;
use crate::store::NONE;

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
}

/// A union-find over the seats of the awake bodies.
#[derive(Default)]
pub struct Islands {
    /// A forest while bodies are being joined, in which every seat points to an earlier one; then each seat's island.
    pub of_seat: Vec<u32>,
    /// In the order of their first seats.
    pub all: Vec<Island>,
}

impl Islands {
    /// Among so many seats. `hosts` gives each guest's.
    pub fn find(
        &mut self,
        seats: usize,
        ties: &[Tie],
        links: &[LinkTie],
        hosts: impl Iterator<Item: Iterator<Item = u32>>,
    ) {
        self.start(seats);
        hosts.for_each(|hosts| self.join(hosts));
        ties.iter().for_each(|tie| self.join(tie.movers()));
        links.iter().for_each(|link| self.join(link.movers()));
        self.finish();
        for link in links {
            let island = self.of_mut(link.first_mover());
            island.anchored |= link.movers().count() < LINK_ENDS;
            island.driven |= link.ends.iter().any(|&end| end & READ_ONLY != 0 && end != NONE);
        }
        for tie in ties {
            let (island, other) = (self.of_mut(tie.first_mover()), tie.ends[0].max(tie.ends[1]));
            island.constraints += 1;
            island.bearing += u32::from(!tie.distant);
            island.bouncy += u32::from(tie.bouncy);
            island.joints += u32::from(tie.is_joint());
            island.limb_joints += u32::from(tie.is_joint() && tie.of_limbs);
            island.driven |= tie.driven;
            if tie.is_anchored() {
                (island.anchored, island.driven) = (true, island.driven || other != NONE);
                island.footings += u32::from(!tie.distant && tie.nth == 0);
            }
        }
    }

    pub fn start(&mut self, seats: usize) {
        self.of_seat.clear();
        self.of_seat.extend(0..seats as u32);
    }

    /// Puts any number of seats in one island.
    #[inline]
    pub fn join(&mut self, mut seats: impl Iterator<Item = u32>) {
        let Some(first) = seats.next() else { return };
        let mut root = self.root(first);
        for seat in seats {
            let other = self.root(seat);
            self.of_seat[root.max(other) as usize] = root.min(other);
            root = root.min(other);
        }
    }

    #[inline]
    fn root(&mut self, mut seat: u32) -> u32 {
        loop {
            let parent = self.of_seat[seat as usize];
            let grandparent = self.of_seat[parent as usize];
            if parent == grandparent {
                return parent;
            }
            self.of_seat[seat as usize] = grandparent;
            seat = grandparent;
        }
    }

    /// Numbers the islands and counts their bodies.
    pub fn finish(&mut self) {
        self.all.clear();
        for seat in 0..self.of_seat.len() {
            let parent = self.of_seat[seat] as usize;
            if parent == seat {
                self.of_seat[seat] = self.all.len() as u32;
                self.all.push(Island::default());
            } else {
                self.of_seat[seat] = self.of_seat[parent];
            }
            self.all[self.of_seat[seat] as usize].bodies += 1;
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
