//! Guests: things with a solver of their own, such as soft bodies, that pull on any number of bodies within the substeps.
//!
//! A guest's bodies, its hosts, share an island. It is visited before their own constraints in each pass, and changes
//! their velocities as a constraint would. So the next kick repeats all that it has given them in a substep, and it has
//! to give only the difference.

use crate::math::{Sym3, Vec3};
use std::ops::Range;

/// The guests of one step.
#[derive(Clone, Default, PartialEq)]
pub struct Guests {
    pub(super) all: Vec<Guest>,
    pub(super) hosts: Vec<u32>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Guest {
    pub hosts: Range<usize>,
    pub weight: u32,
}

impl Guests {
    /// Adds one whose `hosts` are awake, dynamic and distinct, and that costs as much as `weight` bodies. Guests are
    /// numbered in this order.
    pub fn add(&mut self, hosts: impl IntoIterator<Item = u32>, weight: u32) {
        let first = self.hosts.len();
        self.hosts.extend(hosts);
        self.all.push(Guest { hosts: first..self.hosts.len(), weight });
    }

    pub(in crate::rigid) fn clear(&mut self) {
        self.all.clear();
        self.hosts.clear();
    }

    /// Without allocating.
    pub(in crate::rigid) fn copy(&mut self, other: &Self) {
        self.all.clone_from(&other.all);
        self.hosts.clone_from(&other.hosts);
    }

    pub(in crate::rigid) fn weight(&self) -> usize {
        self.all.iter().map(|guest| guest.weight as usize).sum()
    }

    /// Each guest's hosts.
    pub(in crate::rigid) fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.all.iter().map(|guest| &self.hosts[guest.hosts.clone()])
    }
}

/// When a guest is visited.
#[derive(Clone, Copy, PartialEq)]
pub enum Visit {
    /// Before the first substep. What it gives its hosts now goes into the first kick.
    Start,
    /// Between the kick and the drift.
    Push,
    /// After the drift.
    Relax,
}

/// A body as a guest sees it, in world axes. Each pair is a linear and an angular part.
#[derive(Clone, Copy, Default)]
pub struct Host {
    pub velocity: [Vec3; 2],
    /// The velocity summed over the substeps so far.
    pub shift: [Vec3; 2],
    /// For each axis, because any may be locked.
    pub inverse_mass: Vec3,
    pub inverse_inertia: Sym3,
    /// What the guest has added to the velocity in this visit.
    pub(super) change: [Vec3; 2],
}

impl Host {
    /// Gives it an impulse at its centre of mass, and an angular impulse.
    #[inline]
    pub fn give(&mut self, linear: Vec3, angular: Vec3) {
        self.speed_up([linear.scale(self.inverse_mass), self.inverse_inertia * angular]);
    }

    /// Adds to its velocity, which has to leave its locked axes alone.
    #[inline]
    pub fn speed_up(&mut self, change: [Vec3; 2]) {
        for (part, change) in change.into_iter().enumerate() {
            self.velocity[part] += change;
            self.change[part] += change;
        }
    }
}
