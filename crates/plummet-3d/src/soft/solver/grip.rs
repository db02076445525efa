//! Where a taut rope bears on scenery. These contacts join the rope's own solve, since one light point could not hold a
//! heavy load by itself.

use super::band::Band;
use super::rope::{Rope, narrow, wide};
use plummet_core::Vec3;
use plummet_core::math::Real;

/// A rope is taut at this many times its weight.
const TAUT: f32 = 2.0;
/// A contact is taken to press at first if its gap is under so many metres.
const NEAR: f32 = 1e-4;
/// The speed at which an overlap is undone, in m/s. The whole load would be thrown at a higher one.
const EASING: f32 = 0.05;
/// Friction is a drag that is set by the last beat's speed, or by this many m/s. A rope creeps no faster.
const CREEP: f32 = 1e-3;

pub struct Grip {
    /// Its tile, and its place among that tile's rests or else among its contacts.
    tile: usize,
    rest: Option<usize>,
    contact: usize,
    /// A segment, and the share of the way along it.
    rod: usize,
    share: f32,
    normal: Vec3,
    gap: f32,
    friction: f32,
    /// Of the surface.
    velocity: Vec3,
    presses: bool,
    /// In kg m.
    push: f32,
}

impl Rope<'_> {
    /// Finds them once the rope is taut, and says whether there are new ones.
    pub fn find_grips(&mut self) -> bool {
        let (first, last) = (self.member.nodes.start, self.rods.len() - 1);
        if !self.grips.is_empty() || !self.is_taut_at_a_contact() {
            return false;
        }
        let (nodes, h) = (&*self.nodes, self.member.h);
        // Gives how far its contact has to be moved out, so that no more of an old overlap is undone than is gentle.
        let mut add = |place: (usize, Option<usize>, usize),
                       along: f32,
                       normal: Vec3,
                       [offset, friction]: [f32; 2],
                       velocity: Vec3| {
            let (rod, (tile, rest, contact)) = ((along as usize).min(last), place);
            let (share, [from, to]) = (along - rod as f32, [&nodes[rod], &nodes[rod + 1]]);
            let gap = offset + normal.dot(from.place().lerp(to.place(), share));
            let excused =
                (normal.dot(from.velocity.lerp(to.velocity, share) - velocity) * h - gap - EASING * h).greater(0.0);
            let (gap, presses) = (gap + excused, gap < NEAR);
            self.grips.push(Grip {
                tile,
                rest,
                contact,
                rod,
                share,
                normal,
                gap,
                friction,
                velocity,
                presses,
                push: 0.0,
            });
            excused
        };
        for (tile, all) in self.tiles.iter_mut().enumerate() {
            for (i, rest) in all.rests.iter_mut().enumerate() {
                rest.offset +=
                    add((tile, Some(i), 0), rest.node as f32, rest.normal, [rest.offset, rest.friction], Vec3::ZERO);
            }
            for (i, it) in all.contacts.iter_mut().enumerate() {
                let (mover, [from, to, ..]) = (&self.movers[it.mover as usize], it.nodes);
                let along = (from as usize - first) as f32 + (1.0 - it.weights[0]).only(to != from);
                let offset = it.offset - it.normal.dot(mover.shift_at(it.lever));
                if mover.host.is_none() {
                    it.offset += add(
                        (tile, None, i),
                        along,
                        it.normal,
                        [offset, it.friction],
                        mover.velocity_at(it.lever) + it.belt,
                    );
                }
            }
        }
        !self.grips.is_empty()
    }

    fn is_taut_at_a_contact(&self) -> bool {
        let is_taut =
            |point: usize| self.rods[point.min(self.rods.len() - 1)].tension > TAUT * self.member.feel.weight();
        self.tiles.iter().any(|tile| {
            tile.rests.iter().any(|rest| is_taut(rest.node as usize))
                || tile.contacts.iter().any(|contact| is_taut(contact.nodes[0] as usize - self.member.nodes.start))
        })
    }

    /// As stiff as a segment of a rope that does not stretch, in kg.
    fn grip_weight(&self) -> f32 {
        2e6 * self.member.feel.mass * self.member.h * self.member.h / self.member.form.mean_edge
    }

    pub fn add_grips<const D: usize, const W: usize>(&self, band: &mut Band<W>) {
        for grip in self.grips.iter().filter(|grip| grip.presses) {
            let mut slope = [0.0; W];
            for (axis, part) in wide(grip.normal).into_iter().enumerate() {
                (slope[axis], slope[D + axis]) = (part * f64::from(1.0 - grip.share), part * f64::from(grip.share));
            }
            band.add(D * grip.rod, slope, self.grip_weight().into(), grip.gap.into());
            let point = grip.rod + usize::from(grip.share > 0.5);
            let first = self.grips.iter().find(|it| it.presses && it.rod + usize::from(it.share > 0.5) == point);
            if first.is_some_and(|first| std::ptr::eq(first, grip)) {
                self.add_friction(band, D * point, point, grip);
            }
        }
    }

    /// A point is pressed on by the tensions on either side of it.
    fn add_friction<const W: usize>(&self, band: &mut Band<W>, first: usize, point: usize, grip: &Grip) {
        let pull = |rod: usize| self.rods.get(rod).map_or(Vec3::ZERO, |it| self.measure(rod).1 * it.tension);
        let load = grip
            .normal
            .dot(pull(point.wrapping_sub(1)) - pull(point) - self.member.pull / self.member.lightness)
            .greater(0.0);
        let (node, h) = (&self.nodes[point], self.member.h);
        let level = |velocity: Vec3| velocity - grip.normal * grip.normal.dot(velocity);
        let speed = level(node.velocity - node.pull * h - grip.velocity).length().greater(CREEP);
        let (weight, slip) = (grip.friction * load * h / speed, level(node.velocity - grip.velocity) * h);
        for (i, axis) in Vec3::AXES.into_iter().enumerate() {
            let row = wide(level(axis) * weight);
            (i..3).for_each(|j| band.rows()[first + i][j - i] += row[j]);
            band.values()[first + i] -= f64::from(weight * slip[i]);
        }
    }

    /// Lets go of those that pull, takes up those that have closed, and says whether there were any.
    pub fn review_grips<const D: usize>(&mut self, moves: &[f64]) -> bool {
        let (weight, mut has_changed) = (self.grip_weight(), false);
        for grip in self.grips.iter_mut() {
            let moved = narrow(&moves[D * grip.rod..]).lerp(narrow(&moves[D * (grip.rod + 1)..]), grip.share);
            let gap = grip.gap + grip.normal.dot(moved);
            let presses = gap < if grip.presses { 1e-7 } else { -NEAR };
            has_changed |= presses != grip.presses;
            (grip.push, grip.presses) = ((-gap * weight).greater(0.0).only(grip.presses), presses);
        }
        has_changed
    }

    pub fn credit_grips(&mut self) {
        for grip in self.grips.iter() {
            let tile = &mut self.tiles[grip.tile];
            match grip.rest {
                Some(rest) => tile.rests[rest].feeling.pushed += grip.push,
                None => tile.contacts[grip.contact].feeling.pushed += grip.push,
            }
        }
    }
}
