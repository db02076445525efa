//! Moving a shape and sliding it along what it meets.
//!
//! The level part of a move and its upright part are swept apart. On the level, a slope that is gentle enough is a
//! ramp, a step is lifted over, and all else is an upright wall. So no slope can be crept up, gravity causes no creep
//! down, and the level speed is never more than was asked for.

mod footing;
mod overlap;
mod planes;
mod scout;
mod walk;

pub use scout::{Brush, Scout};

use super::{Footing, Gait, GroundState, Touches, level, upright};
use crate::math::{Aabb, Real, Vec3};
use crate::rigid::Space;
use crate::rigid::tolerance::TOUCH_GAP;
use planes::{MAX_SLIDES, Planes};
use scout::Stop;

/// A hit that is nearer than this many metres is where the probe is already. So what is blocked stays put exactly.
const AT_REST: f32 = 2e-5;

/// One move of one shape.
pub struct Mover<'a, S: Space> {
    pub scout: Scout<'a, S>,
    gait: Gait,
    up: Vec3,
    /// The least upward part of a normal that can be walked on.
    gentlest: f32,
    /// From the probe's origin to the middle of its underside.
    sole: Vec3,
    /// Half its width, and its height.
    girth: f32,
    height: f32,
    brushes: &'a mut Vec<Brush>,
    /// How far it has gone.
    pub at: Vec3,
    pub footing: Footing,
    pub touches: Touches,
    /// What it has touched in the move before, which it goes on touching across a wider gap.
    pub earlier: &'a Touches,
    /// What its touches' speeds are measured from.
    pub velocity: Vec3,
    /// Its speed along `up`. It lands on nothing that rises more slowly.
    pub rise: f32,
    /// The level direction in which it is walking, if it is.
    pub heading: Vec3,
    /// It steps onto a dynamic body only once a push has failed to move that this fast.
    pub shove_speed: Option<f32>,
}

impl<'a, S: Space> Mover<'a, S> {
    pub fn new(scout: Scout<'a, S>, gait: Gait, earlier: &'a Touches, brushes: &'a mut Vec<Brush>) -> Self {
        let (up, turn) = (scout.up, upright(scout.up));
        let stood_up = scout.pieces.iter().fold(Aabb::EMPTY, |all, (solid, frame)| {
            let Aabb { min, max } = S::bounds(solid, turn.inverse() * frame.rotation);
            let offset = turn.inverse() * frame.translation;
            all.union(Aabb { min: min + offset, max: max + offset })
        });
        let (middle, size) = (stood_up.centre(), stood_up.size());
        Self {
            scout,
            gait,
            up,
            // A slope of just the limit is within it.
            gentlest: libm::cosf(gait.max_slope) - 1e-4,
            sole: turn * Vec3::new(middle.x, stood_up.min.y, middle.z),
            girth: 0.5 * size.x.greater(size.z.only(!S::FLAT)),
            height: size.y,
            brushes,
            at: Vec3::ZERO,
            footing: Footing::default(),
            touches: Touches::default(),
            earlier,
            velocity: Vec3::ZERO,
            rise: 0.0,
            heading: Vec3::ZERO,
            shove_speed: None,
        }
    }

    pub fn is_grounded(&self) -> bool {
        self.footing.state == GroundState::OnGround
    }

    /// Moves under gravity. While the ground holds it, the downward part of `travel` is left out.
    pub fn travel(&mut self, travel: Vec3) {
        let (along, lift) = (level(travel, self.up), travel.dot(self.up));
        let mut left = along;
        if self.is_grounded() && lift <= 0.0 {
            let Some(unwalked) = self.walk(along) else { return };
            left = unwalked;
        }
        self.footing = Footing::default();
        if lift > 0.0 {
            self.ascend(lift);
        }
        self.advance(left, self.up, false);
        if lift < 0.0 {
            self.descend(-lift);
        }
    }

    /// Slides along everything alike, as where there is no up.
    pub fn glide(&mut self, travel: Vec3) {
        self.slide(travel, |_, _, _| false);
    }

    /// Whether it could go up by `lift` and meet nothing.
    pub fn has_headroom(&mut self, lift: f32) -> bool {
        self.scout.sweep(self.at, self.up, lift).is_none()
    }

    /// Pulls it down onto a floor within `reach`, going no more than `aside` out of its way. Says whether there is one.
    pub fn stick(&mut self, reach: f32, aside: f32) -> bool {
        let (start, touches) = (self.at, self.touches);
        let landed = self.descend(reach + 2.0 * TOUCH_GAP) && level(self.at - start, self.up).length() <= aside;
        if !landed {
            (self.at, self.touches) = (start, touches);
        }
        landed
    }

    fn ascend(&mut self, lift: f32) {
        let is_ceiling = |mover: &mut Self, _: &Brush, planes: &Planes| mover.is_walkable(-planes.reaction(-mover.up));
        if self.slide(self.up * lift, is_ceiling) {
            self.rise = self.rise.lesser(0.0);
        }
    }

    /// Says whether it has landed.
    fn descend(&mut self, drop: f32) -> bool {
        let down = self.up * -drop;
        let (start, speculative) = (self.at, self.is_grounded());
        // Following the ground is most of what a walker does, and needs no point of contact.
        if speculative {
            match self.go(down) {
                Some(stop) if !self.is_walkable(stop.normal) => self.at = start,
                stop => return stop.is_some(),
            }
        }
        self.slide(down, |mover, brush, planes| {
            mover.is_walkable(planes.reaction(mover.up)) || mover.perch(brush).is_some()
        })
    }

    /// Goes along whatever it meets, until that `ends` the move. Says whether it has.
    fn slide(&mut self, mut wish: Vec3, mut ends: impl FnMut(&mut Self, &Brush, &Planes) -> bool) -> bool {
        let mut planes = Planes::default();
        for _ in 0..MAX_SLIDES {
            let travel = planes.allow(wish);
            let Some(stop) = self.go(travel) else { break };
            wish *= (1.0 - stop.distance / travel.length()).greater(0.0);
            planes.add(stop.normal);
            let brush = self.scout.brush_of(self.at, stop);
            self.note(&brush);
            if ends(self, &brush, &planes) {
                return true;
            }
        }
        false
    }

    /// Goes straight, as far as it can.
    fn go(&mut self, travel: Vec3) -> Option<Stop> {
        let direction = travel.try_normalize()?;
        let stop = self.scout.sweep(self.at, direction, travel.length());
        self.at += stop.map_or(travel, |stop| direction * stop.distance.only(stop.distance > AT_REST));
        stop
    }

    fn note(&mut self, brush: &Brush) {
        self.touches.add(self.scout.touch(brush, self.velocity));
    }

    fn is_walkable(&self, normal: Vec3) -> bool {
        normal.dot(self.up) >= self.gentlest
    }

    /// How far a point is above its underside.
    fn height_of(&self, point: Vec3) -> f32 {
        (point - self.at - self.sole).dot(self.up)
    }
}
