//! The edges of the constraint graph.

use super::seats::READ_ONLY;
use crate::rigid::pairs::Link;
use crate::workers::Team;
use std::sync::{Mutex, PoisonError};

/// There are four classes of joint. Those of manifolds follow, by their points.
pub const FIRST_CONTACT_CLASS: u8 = 4;
/// The most runs that the pairs are cut into, and the fewest pairs in one.
const RUNS: usize = 32;
const GRAIN: usize = 1024;

/// A joint or a manifold, as an edge of the constraint graph.
#[derive(Clone, Copy, Default)]
pub struct Tie {
    /// The bodies' seats: marked [`READ_ONLY`] if kinematic, and [`NONE`] if fixed.
    pub ends: [u32; 2],
    /// The index of the joint or manifold.
    pub index: u32,
    /// The seat of the joint or pair, and which of the pair's manifolds it is.
    pub seat: u32,
    pub nth: u8,
    pub class: u8,
    pub colour: u8,
    pub bouncy: bool,
    pub driven: bool,
    pub distant: bool,
    pub above: i8,
    /// All that it moves are limbs of figures.
    pub of_limbs: bool,
    /// It is in a cluster.
    pub direct: bool,
    /// It is a joint that can break.
    pub fragile: bool,
}

impl Tie {
    /// The seats of its dynamic bodies.
    #[inline]
    pub fn movers(&self) -> impl Iterator<Item = u32> + Clone + use<> {
        self.ends.into_iter().filter(|end| end & READ_ONLY == 0)
    }

    #[inline]
    pub fn first_mover(&self) -> u32 {
        self.ends[0].min(self.ends[1])
    }

    #[inline]
    pub fn is_anchored(&self) -> bool {
        (self.ends[0] | self.ends[1]) & READ_ONLY != 0
    }

    /// The upper and the lower seat, if one dynamic body rests on another.
    #[inline]
    pub fn resting(&self) -> Option<[u32; 2]> {
        let [a, b] = self.ends;
        (self.above != 0 && !self.distant && !self.is_anchored()).then_some(if self.above > 0 {
            [b, a]
        } else {
            [a, b]
        })
    }

    #[inline]
    pub fn is_joint(&self) -> bool {
        self.class < FIRST_CONTACT_CLASS
    }

    /// The `nth` manifold of the pair in this seat.
    #[inline(always)]
    fn of_manifold(link: &Link, seat: u32, nth: u8, ends: [u32; 2]) -> Self {
        let touch = link.touch;
        Self {
            ends,
            index: link.manifolds + u32::from(nth),
            seat,
            nth,
            class: FIRST_CONTACT_CLASS + (touch.points >> (2 * nth) & 3) as u8,
            colour: link.colours[usize::from(nth)],
            bouncy: touch.bouncy,
            driven: touch.driven,
            distant: touch.distant,
            above: touch.above,
            of_limbs: false,
            direct: false,
            fragile: false,
        }
    }
}

/// Puts a tie for each manifold of the awake pairs after the `first` ties. `end` gives a body's mark in [`Tie::ends`].
pub fn add_contacts(ties: &mut Vec<Tie>, first: usize, links: &[Link], end: impl Fn(u32) -> u32 + Sync, team: &Team) {
    let length = links.len().div_ceil(RUNS).max(GRAIN);
    let mut counts = [0; RUNS];
    team.fill(&mut counts[..links.len().div_ceil(length)], 1, |run| {
        links[run * length..].iter().take(length).map(|link| usize::from(link.touch.count)).sum()
    });
    ties.resize(first + counts.iter().sum::<usize>(), Tie::default());
    let mut rest = &mut ties[first..];
    let shares = counts.map(|count| Mutex::new(rest.split_off_mut(..count).unwrap_or_default()));
    team.share(0..links.len().div_ceil(length), 1, |_, runs| {
        for run in runs {
            let (mut share, mut next) = (shares[run].lock().unwrap_or_else(PoisonError::into_inner), 0);
            for (seat, link) in ((run * length) as u32..).zip(&links[run * length..]).take(length) {
                let ends = link.bodies.map(&end);
                // Whether a pair touches is as good as random, so the first is written anyway, to be overwritten.
                if let Some(tie) = share.get_mut(next) {
                    *tie = Tie::of_manifold(link, seat, 0, ends);
                }
                for nth in 1..link.touch.count {
                    share[next + usize::from(nth)] = Tie::of_manifold(link, seat, nth, ends);
                }
                next += usize::from(link.touch.count);
            }
        }
    });
}
