//! Which bodies are solved directly. The choice follows from the constraint graph and the masses.

use super::{Clusters, MAX_BODIES};
use crate::rigid::solver::islands::{Island, Islands};
use crate::rigid::solver::ties::Tie;

/// Relaxation copes with a body that bears on one up to this many times lighter.
const UNEVEN: f32 = 10.0;
/// An island up to this size is taken whole if any of it needs to be.
const SMALL_ISLAND: u32 = 64;
/// The fewest bodies in a stack, and in a tall one.
const SHORT: u32 = 4;
const TALL: u32 = 18;
/// The most bodies in a world that are taken so. Each costs about as much as twenty others. Islands without
/// uneven masses need it less, and get a part of this.
const WHOLE_ALLOWANCE: u32 = 1024;
const SLENDER_ALLOWANCE: u32 = WHOLE_ALLOWANCE / 16;
/// With more joints of ragdolls awake than this, the allowance would reach too few of them to be worth its cost.
const CROWD: u32 = 1024;
/// How many contacts below the uneven ones a body may be and still be taken.
const RINGS: usize = 16;

impl Island {
    /// A stack or a chain: each body has about one support, so the loads add up along it.
    fn is_slender(&self) -> bool {
        self.anchored
            && self.limb_joints == 0
            && (SHORT * self.columns()..=MAX_BODIES as u32).contains(&self.bodies)
            && self.bearing <= self.bodies * 5 / 4
    }

    /// About how many stacks it is, side by side. A bridge has two footings.
    fn columns(&self) -> u32 {
        self.footings.div_ceil(2).max(1)
    }

    /// Relaxation would let it buckle.
    fn is_tall(&self) -> bool {
        self.is_slender() && self.bodies >= TALL * self.columns()
    }

    /// Something may bounce off a body that is held, and relaxation would swallow most of the rebound.
    fn has_held_bounce(&self) -> bool {
        (2..=8).contains(&self.bodies) && (1..self.constraints).contains(&self.bouncy)
    }

    /// A joint's stiffness follows the inertia of its own two bodies, which in a mechanism may be tiny beside its load.
    fn is_mechanism(&self) -> bool {
        self.joints - self.limb_joints > 1 && (2..=SMALL_ISLAND).contains(&self.bodies)
    }

    /// A ragdoll lands on its lightest limbs, and stands on them. In flight its joints bear little.
    fn is_grounded_figure(&self) -> bool {
        self.anchored && self.limb_joints > 0 && (2..=SMALL_ISLAND).contains(&self.bodies)
    }

    pub(super) fn is_delicate(&self) -> bool {
        self.is_slender() || self.is_mechanism() || self.is_grounded_figure() || self.has_held_bounce()
    }
}

impl Clusters {
    /// Lists the ties where a heavy body bears on a light one that has something else to bear on. Ties between limbs
    /// are left out, or every ragdoll of a crowd would have some.
    pub(super) fn find_uneven(&mut self, ties: &[Tie], masses: &[f32]) {
        self.uneven.clear();
        // Positive numbers are in the order of their bits, which the compiler compares many at a time. Zero wraps away.
        let range = |(least, most): (u32, u32), bits: u32| (least.min(bits.wrapping_sub(1)), most.max(bits));
        let (least, most) = masses.iter().map(|mass| mass.to_bits()).fold((f32::MAX.to_bits() - 1, 0), range);
        let (least, most) = (f32::from_bits(least + 1), f32::from_bits(most));
        if most < UNEVEN * least {
            return;
        }
        self.degrees.clear();
        self.degrees.resize(masses.len(), 0);
        for seat in ties.iter().flat_map(Tie::movers) {
            self.degrees[seat as usize] = self.degrees[seat as usize].saturating_add(1);
        }
        for (index, tie) in (0..).zip(ties).filter(|(_, tie)| !tie.is_anchored() && !tie.of_limbs) {
            let [a, b] = tie.ends.map(|seat| seat as usize);
            let (light, heavy) = if masses[a] < masses[b] { (a, b) } else { (b, a) };
            if masses[heavy] >= UNEVEN * masses[light] && self.degrees[light] > 1 {
                // Joints first, then the largest ratios.
                self.uneven
                    .push((!((masses[heavy] / masses[light]).to_bits() | u32::from(tie.is_joint()) << 31), index));
            }
        }
        self.uneven.sort_unstable();
    }

    pub(super) fn choose(&mut self, islands: &Islands, ties: &[Tie], allowance: u32) {
        self.choose_whole(islands, ties);
        self.chosen.clear();
        self.chosen.extend(islands.of_seat.iter().map(|&island| u8::from(self.chosen_parts[island as usize])));
        self.uneven.retain(|&(_, tie)| self.chosen[ties[tie as usize].ends[0] as usize] == 0);
        if !self.uneven.is_empty() {
            self.choose_within_large(islands, ties, allowance);
            self.choose_jointed(ties);
        }
    }

    /// Takes whole islands, the neediest kinds first, while the world's allowance lasts.
    fn choose_whole(&mut self, islands: &Islands, ties: &[Tie]) {
        self.chosen_parts.clear();
        self.chosen_parts.resize(islands.all.len(), false);
        let mut taken = 0;
        let mut take = |island: usize, most: u32| {
            if taken < most && !std::mem::replace(&mut self.chosen_parts[island], true) {
                taken += islands.all[island].bodies;
            }
        };
        let uneven = self.uneven.iter().map(|&(_, tie)| islands.of_seat[ties[tie as usize].ends[0] as usize] as usize);
        uneven
            .filter(|&island| islands.all[island].bodies <= SMALL_ISLAND)
            .for_each(|island| take(island, WHOLE_ALLOWANCE));
        let such = |test: fn(&Island) -> bool| (0..islands.all.len()).filter(move |&island| test(&islands.all[island]));

        such(Island::is_tall).for_each(|island| take(island, WHOLE_ALLOWANCE));
        let is_crowd = islands.all.iter().map(|island| island.limb_joints).sum::<u32>() > CROWD;
        such(Island::is_mechanism)
            .chain(such(Island::is_grounded_figure).filter(|_| !is_crowd))
            .chain(such(Island::has_held_bounce))
            .for_each(|island| take(island, WHOLE_ALLOWANCE / 4));
        // A loose heap in mid-fall looks slender too. It gains little, and its impacts are dear, so it has to fit whole.
        let room = |island: usize| (SLENDER_ALLOWANCE + 1).saturating_sub(islands.all[island].bodies);
        such(Island::is_slender).for_each(|island| take(island, room(island)));
    }

    /// Takes the ends of the uneven ties, then layer after layer of what they rest on, while the allowance lasts.
    fn choose_within_large(&mut self, islands: &Islands, ties: &[Tie], allowance: u32) {
        self.allowances.clear();
        self.allowances.resize(islands.all.len(), allowance);
        let mut in_world = WHOLE_ALLOWANCE;
        let mut take = |chosen: &mut [u8], seat: u32, round: u8| {
            let left = &mut self.allowances[islands.of_seat[seat as usize] as usize];
            let taken = chosen[seat as usize] == 0 && *left > 0 && in_world > 0;
            if taken {
                (chosen[seat as usize], *left, in_world) = (round, *left - 1, in_world - 1);
            }
            taken
        };
        for tie in self.uneven.iter().map(|&(_, tie)| &ties[tie as usize]) {
            if let Some([_, lower]) = tie.resting() {
                take(&mut self.chosen, lower, 2);
            }
            tie.ends.into_iter().for_each(|seat| _ = take(&mut self.chosen, seat, 1));
        }
        for round in (2..).take(RINGS) {
            let mut grown = false;
            for [upper, lower] in ties.iter().filter_map(Tie::resting) {
                if self.chosen[upper as usize] == round {
                    grown |= take(&mut self.chosen, lower, round + 1);
                }
            }
            if !grown {
                break;
            }
        }
    }

    /// Takes the whole of each mechanism that has a chosen body, unless it is too large.
    pub(super) fn choose_jointed(&mut self, ties: &[Tie]) {
        self.parts.start(self.chosen.len());
        ties.iter().take_while(|tie| tie.is_joint()).for_each(|tie| self.parts.join(tie.movers()));
        self.parts.finish();
        self.chosen_parts.clear();
        self.chosen_parts.resize(self.parts.all.len(), false);
        for (&part, _) in self.parts.of_seat.iter().zip(&self.chosen).filter(|(_, chosen)| **chosen > 0) {
            self.chosen_parts[part as usize] = self.parts.all[part as usize].bodies <= MAX_BODIES as u32 - SMALL_ISLAND;
        }
        for (&part, chosen) in self.parts.of_seat.iter().zip(&mut self.chosen) {
            *chosen |= u8::from(self.chosen_parts[part as usize]);
        }
    }
}
