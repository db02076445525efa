//! Walking: along floors, up ramps and steps, and along walls.

use super::planes::{MAX_SLIDES, Planes};
use super::scout::Stop;
use super::{Brush, Mover};
use crate::math::{Real, Vec3};
use crate::rigid::character::level;
use crate::rigid::tolerance::TOUCH_GAP;
use crate::rigid::{Role, Space};

/// A walk is cut into strides of half the probe's girth, so that each meets one stair, but into no more than this.
const MAX_STRIDES: f32 = 32.0;
/// How many metres before an edge the floor is looked for, to tell a step from the top of a ramp.
const RISER_DEPTH: f32 = 0.01;

impl<S: Space> Mover<'_, S> {
    /// Walks on the ground. If that ends, it gives what is left of the level `travel`.
    pub(super) fn walk(&mut self, travel: Vec3) -> Option<Vec3> {
        let strides = libm::ceilf(travel.length() / (0.5 * self.girth)).lesser(MAX_STRIDES);
        for done in 1..=strides as u32 {
            if done > 1 {
                self.settle();
            }
            if !self.is_grounded() {
                return Some(travel * (1.0 - (done - 1) as f32 / strides));
            }
            if !self.stride(travel / strides) {
                return Some(travel * (1.0 - done as f32 / strides));
            }
        }
        None
    }

    /// Says whether it ends on the ground.
    fn stride(&mut self, travel: Vec3) -> bool {
        let (start, touches) = (self.at, self.touches);
        let reach = |mover: &Self| mover.gait.stick_to_floor + (mover.at - start).dot(mover.up).greater(0.0);
        if self.advance(travel, self.footing.floor, true) {
            if self.stick(reach(self), TOUCH_GAP) {
                return true;
            }
            (self.at, self.touches) = (start, touches);
            self.advance(travel, self.footing.floor, false);
        }
        self.at == start || self.stick(reach(self), travel.length())
    }

    /// Goes by the level `wish`, starting along the plane of `floor`. Says whether it has lifted itself over a step.
    pub(super) fn advance(&mut self, mut wish: Vec3, floor: Vec3, may_step: bool) -> bool {
        let (mut floors, mut walls, mut lifted) = (Planes::default(), Planes::default(), 0.0);
        floors.add(floor);
        for _ in 0..MAX_SLIDES {
            let (up, along) = (self.up, walls.allow(wish));
            let climb = |floor: Vec3| -floor.dot(along) / floor.dot(up);
            let floor = floors.all().iter().copied().max_by(|&a, &b| climb(a).total_cmp(&climb(b))).unwrap_or(up);
            let travel = along + up * climb(floor);
            let Some(stop) = self.go(travel) else { break };
            wish *= (1.0 - stop.distance / travel.length()).greater(0.0);
            if self.is_ramp(stop) {
                floors.add(stop.normal);
                continue;
            }
            let brush = self.scout.brush_of(self.at, stop);
            self.note(&brush);
            if may_step && let Some(lift) = self.mount(&brush, lifted) {
                (floors, lifted) = (Planes::default(), lifted + lift);
                floors.add(up);
                continue;
            }
            // The upright wall through the line in which the obstacle meets the floor.
            let Some(wall) = (stop.normal - floor * (stop.normal.dot(up) / floor.dot(up))).try_normalize() else {
                break;
            };
            walls.add(level(wall, up).normalize());
        }
        lifted > 0.0
    }

    fn is_ramp(&mut self, stop: Stop) -> bool {
        if !self.is_walkable(stop.normal) {
            return false;
        }
        // A round underside meets a low edge at a gentle angle, and would roll over it whatever the step height.
        let limit = self.gait.step_height + TOUCH_GAP;
        if self.girth * (1.0 - stop.normal.dot(self.up)) <= limit {
            return true;
        }
        let (edge, back) = (self.scout.brush_of(self.at, stop).point, level(stop.normal, self.up).normalize());
        let slope = (1.0 / (self.gentlest * self.gentlest) - 1.0).greater(0.0).sqrt();
        let drop = limit + RISER_DEPTH * slope;
        self.height_of(edge) <= limit || self.scout.plumb(edge + back * RISER_DEPTH, drop).is_some()
    }

    /// Lifts it to the top of the step that it has run into, if that is one, and says by how much. It has been
    /// `lifted` already.
    fn mount(&mut self, brush: &Brush, lifted: f32) -> Option<f32> {
        let limit = self.gait.step_height - lifted;
        if self.height_of(brush.top) > limit + TOUCH_GAP || !self.gives_foothold(brush) {
            return None;
        }
        let (rise, _) = self.tread(brush, limit)?;
        let start = self.at;
        self.go(self.up * (rise + TOUCH_GAP).greater(0.0));
        Some((self.at - start).dot(self.up)).filter(|&lift| lift > 0.0)
    }

    /// Whether to step onto something, rather than to push it or to go round it.
    fn gives_foothold(&self, brush: &Brush) -> bool {
        let (index, body) = (self.scout.state.parts[brush.part].body, self.scout.body_of(brush.part));
        let Some(speed) = self.shove_speed.filter(|_| body.is_dynamic()) else { return body.role != Role::Character };
        let ground = self.footing.support().map_or(Vec3::ZERO, |ground| ground.velocity);
        let yielding = (ground - self.scout.touch(brush, Vec3::ZERO).velocity).dot(level(brush.normal, self.up));
        self.earlier.has_body(index) && yielding < speed
    }
}
