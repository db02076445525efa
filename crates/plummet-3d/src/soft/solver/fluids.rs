//! The air inside a body, the wind on it, and the water round it.

use super::member::Member;
use super::{Island, Node};
use crate::soft::feel::EARTH;
use crate::soft::state::Soft;
use crate::world::State;
use plummet_core::Vec3;
use plummet_core::math::Real;

/// Half the density of air in kg/m³, times the drag coefficient of a plate.
const AIR: f32 = 0.5 * 1.2 * 1.2;
/// For its volume, cloth has this many times a solid's drag in water.
const CLINGING: f32 = 8.0;
/// A point goes from dry to sunk over at least this depth, in metres. Less would be too stiff a spring.
const LEAST_DRAUGHT: f32 = 0.08;
/// Water stops a sheet or a rope as it would a solid of this length, in metres.
const BLUNTNESS: f32 = 0.5;
/// A skin is hard if its air would swing a point through this many radians of a wrinkle's cycle in a substep.
const HARD: f32 = 0.35;
/// The air is squeezed to no less than this share of its volume.
const LEAST_VOLUME: f32 = 0.1;

/// What water does to a point that is under it.
#[derive(Clone, Copy)]
pub struct Wet {
    /// As a multiple of its weight.
    lift: f32,
    /// Per second.
    drag: f32,
    /// The same for each m/s.
    resistance: f32,
    flow: Vec3,
    draught: f32,
}

impl Wet {
    fn sunk(&self, node: &Node, level: f32) -> f32 {
        ((level - node.place().y) / self.draught + 0.5).within(0.0, 1.0)
    }
}

fn enclosed(nodes: &[Node], areas: &[Vec3]) -> f32 {
    nodes.iter().zip(areas).map(|(node, area)| area.dot(node.aim - nodes[0].aim)).sum::<f32>() / 3.0
}

impl Island {
    /// Finds the water over each point of a new member.
    pub(super) fn soak(&mut self, member: &mut Member, state: &State, soft: &Soft) {
        if state.extras.waters.is_empty() {
            return;
        }
        let draught = (2.0 * member.feel.radius).greater(LEAST_DRAUGHT);
        self.levels.resize(member.nodes.end.max(self.levels.len()), 0.0);
        for (level, spot) in self.levels[member.nodes.clone()].iter_mut().zip(&soft.spots) {
            let place = member.origin + spot.at;
            let reach = f64::from(draught + spot.velocity.length() * self.dt);
            let water = state
                .extras
                .waters
                .at(place)
                .filter(|water| place.y - reach < water.level + f64::from(water.amplitude()));
            *level = water.map_or(f32::MIN, |water| (water.height(place, state.clock.time) - member.origin.y) as f32);
            member.wet = member.wet.or(water.map(|water| {
                let lift = water.density / soft.density();
                let length = member.form.volume.map_or(BLUNTNESS, |volume| 4.0 * volume.abs() / member.form.area);
                Wet {
                    lift,
                    resistance: lift / length.greater(draught),
                    drag: CLINGING * water.linear_drag * lift.sqrt(),
                    flow: water.flow,
                    draught,
                }
            }));
        }
    }
}

impl Member {
    pub fn is_hard(&self, substep: f32) -> bool {
        let pull = 4.0 * self.feel.pressure * EARTH;
        self.form.volume.is_some() && pull * substep * substep > HARD * HARD * self.form.mean_edge
    }

    /// Lets them act for `h` seconds.
    pub fn flow(&self, nodes: &mut [Node], (levels, areas): (&[f32], &mut Vec<Vec3>), h: f32) {
        let volume = self.form.volume.filter(|_| self.feel.pressure > 0.0);
        if volume.is_none() && self.feel.wind.is_none() && self.wet.is_none() {
            return;
        }
        let nodes = &mut nodes[self.nodes.clone()];
        if self.form.volume.is_some() || self.feel.wind.is_some() {
            // Half way through the beats, or the pressure would lag and make it tremble.
            nodes.iter_mut().for_each(|node| node.aim = node.place() + node.velocity * (0.5 * (h - self.h)));
            self.spread(nodes, areas);
        }
        let wet = self.wet.map(|wet| (wet, &levels[self.nodes.clone()]));
        let wet =
            wet.map(|(wet, levels)| (Wet { lift: wet.lift * self.fullness(wet, nodes, levels, areas), ..wet }, levels));
        let pressure = volume.map(|volume| self.pressure(volume, nodes, areas) * self.lightness);
        for (i, node) in nodes.iter_mut().enumerate().filter(|(_, node)| node.lightness() > 0.0) {
            node.pull = pressure.map_or(self.pull, |pressure| self.pull + areas[i] * pressure);
            if let Some(wind) = self.feel.wind {
                self.blow(node, wind, areas[i], h);
            }
            if let Some((wet, levels)) = wet {
                self.float(node, wet, levels[i], h);
            }
        }
    }

    /// A rope's areas are along it, and are those that it shows to a wind from the side.
    fn spread(&self, nodes: &[Node], areas: &mut Vec<Vec3>) {
        if !self.form.is_rope() {
            return self.form.spread(|point| nodes[point as usize].aim, areas);
        }
        let along = |i: usize| nodes[(i + 1).min(nodes.len() - 1)].place() - nodes[i.saturating_sub(1)].place();
        areas.clear();
        areas.extend((0..nodes.len()).map(|i| along(i) * self.feel.radius));
    }

    /// In pascals, by Boyle's law. At a setting of 1 it would bear the body's weight on its cross-section, which is a
    /// quarter of its surface.
    fn pressure(&self, rest: f32, nodes: &[Node], areas: &[Vec3]) -> f32 {
        rest.signum() * self.feel.pressure * self.feel.weight()
            / (0.25 * self.form.area * (enclosed(nodes, areas) / rest).greater(LEAST_VOLUME))
    }

    /// The drag grows with the square of the speed across the face, or across the rope.
    fn blow(&self, node: &mut Node, wind: Vec3, area: Vec3, h: f32) {
        let (gust, axis) = (wind - node.velocity, area.normalize());
        let across = if self.form.is_rope() { gust - axis * axis.dot(gust) } else { axis * axis.dot(gust) };
        let share = AIR * area.length() * across.length() * self.lightness * h;
        node.velocity += across * (share / (1.0 + share));
    }

    /// A closed body is lifted by the share of its volume that is sunk. This is that over the share of its points.
    fn fullness(&self, wet: Wet, nodes: &[Node], levels: &[f32], areas: &[Vec3]) -> f32 {
        let volume = self.form.volume.map(|rest| (rest, enclosed(nodes, areas)));
        let Some((_, volume)) = volume.filter(|(rest, volume)| volume / rest > LEAST_VOLUME) else { return 1.0 };
        let (mut displaced, mut points) = (0.0, 0.0);
        for ((node, level), area) in nodes.iter().zip(levels).zip(areas) {
            displaced -= (level - node.place().y).greater(0.0) * area.y;
            points += wet.sunk(node, *level);
        }
        (displaced / volume).within(0.0, 1.0) * nodes.len() as f32 * points.inverse_or_zero()
    }

    fn float(&self, node: &mut Node, wet: Wet, level: f32, h: f32) {
        let sunk = wet.sunk(node, level);
        // The lift is a spring while the point is in the surface, and a very light body's would be too stiff for the substep.
        let stiffness = wet.lift * self.gravity.length() / wet.draught * h * h;
        let lift = wet.lift / if sunk < 1.0 { stiffness.greater(1.0) } else { 1.0 };
        let share = wet.drag * sunk.sqrt() * h;
        let (lift, speed) = (self.gravity * (-lift * sunk), (node.velocity - wet.flow) / (1.0 + share));
        // The drag that goes with the square of the speed is taken at the speed that the lift would bring.
        let kept =
            2.0 / (1.0 + (1.0 + 4.0 * wet.resistance * sunk * h * (speed + (lift + self.pull) * h).length()).sqrt());
        node.pull += lift * kept;
        node.velocity = wet.flow + speed * kept;
    }
}
