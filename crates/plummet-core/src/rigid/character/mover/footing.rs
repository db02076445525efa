//! What counts as ground: a gentle slope, the edge of a step, or steep slopes that wedge the probe between them.

use super::planes::Planes;
use super::{Brush, Mover};
use crate::math::{Real, Vec3};
use crate::rigid::Space;
use crate::rigid::character::{Footing, GroundState, Touch, level};
use crate::rigid::tolerance::TOUCH_GAP;

/// A normal with a smaller upward part is a wall's.
const SHEER: f32 = 0.02;
/// How far past a contact a tread is looked for, as shares of the girth. The later ones find the top of a rounded or
/// slanting step.
const TREAD_DEPTHS: [f32; 5] = [0.01, 0.125, 0.25, 0.5, 0.75];
/// In m/s. Something that leaves the ground more slowly is still on it.
const LIFT_OFF: f32 = 1e-3;

impl<S: Space> Mover<'_, S> {
    /// Gets out of what it overlaps, and finds what it then touches and stands on.
    pub fn settle(&mut self) {
        self.get_clear();
        let mut brushes = std::mem::take(self.brushes);
        for brush in &brushes {
            if brush.gap <= TOUCH_GAP || self.earlier.has_body(self.scout.state.parts[brush.part].body) {
                self.note(brush);
            }
        }
        brushes.retain(|brush| brush.gap <= TOUCH_GAP);
        self.footing = self.find_footing(&brushes);
        self.footing.ground.into_iter().for_each(|ground| self.touches.add(ground));
        *self.brushes = brushes;
    }

    fn find_footing(&self, brushes: &[Brush]) -> Footing {
        let touch = |brush: &Brush| self.scout.touch(brush, self.velocity);
        let holds =
            |brush: &&Brush| self.rise <= LIFT_OFF || self.rise <= touch(brush).velocity.dot(self.up) + LIFT_OFF;
        let beneath = brushes.iter().filter(|brush| brush.normal.dot(self.up) > SHEER).filter(holds);
        let on = |brush: &Brush, normal: Vec3, floor: Vec3| Footing {
            state: GroundState::OnGround,
            ground: Some(Touch { normal, ..touch(brush) }),
            floor,
        };
        let gentle = beneath.clone().filter(|brush| self.is_walkable(brush.normal));
        if let Some(floor) = gentle.min_by(|a, b| a.gap.total_cmp(&b.gap)) {
            return on(floor, floor.normal, floor.normal);
        }
        let Some(slope) = beneath.clone().max_by(|a, b| a.normal.dot(self.up).total_cmp(&b.normal.dot(self.up))) else {
            let state = if brushes.is_empty() { GroundState::InAir } else { GroundState::Unsupported };
            return Footing { state, ..Footing::default() };
        };
        if let Some((edge, tread)) = beneath.into_iter().find_map(|brush| Some((brush, self.perch(brush)?))) {
            return on(edge, tread, self.up);
        }
        let mut planes = Planes::default();
        brushes.iter().for_each(|brush| planes.add(brush.normal));
        match planes.reaction(self.up) {
            wedge if self.is_walkable(wedge) => on(slope, wedge, wedge),
            _ => Footing { state: GroundState::Steep, ground: Some(touch(slope)), floor: self.up },
        }
    }

    /// If a steep contact is the edge of a step that it is going up or down, the normal of the step's tread. The edge
    /// of a cliff holds nothing.
    pub(super) fn perch(&self, brush: &Brush) -> Option<Vec3> {
        let (edge, climbing) = (self.height_of(brush.top), self.heading.dot(brush.normal) < 0.0);
        let tallest = self.gait.step_height.greater(self.gait.stick_to_floor);
        let over_floor = || {
            let found = self.scout.plumb(self.at + self.sole + self.up * edge, tallest + 2.0 * TOUCH_GAP);
            found.is_some_and(|(_, normal)| self.is_walkable(normal))
        };
        if brush.normal.dot(self.up) <= 0.0 || !(climbing && self.is_grounded() || over_floor()) {
            return None;
        }
        self.tread(brush, if climbing { self.gait.step_height } else { tallest }).map(|(_, normal)| normal)
    }

    /// The height over its underside, and the normal, of a floor just past a contact that is no higher than `limit`.
    pub(super) fn tread(&self, brush: &Brush, limit: f32) -> Option<(f32, Vec3)> {
        let (inward, edge) = (-level(brush.normal, self.up).try_normalize()?, self.height_of(brush.top));
        // From higher up than any tread, so as not to start under a taller step's top.
        let start = limit.greater(edge) + 0.25 * self.girth;
        for depth in TREAD_DEPTHS.map(|share| share * self.girth) {
            let from = brush.top + inward * depth + self.up * (start - edge);
            let (distance, normal) = self.scout.plumb(from, start - edge + 2.0 * depth)?;
            if start - distance > limit + TOUCH_GAP {
                return None;
            }
            if self.is_walkable(normal) {
                return Some(((start - distance).greater(edge), normal));
            }
        }
        None
    }
}
