//! Soft bodies between steps, in metres.

use super::form::Form;
use super::rim::Bounds;
use plummet_core::math::plane::Point;
use plummet_core::math::{Aabb, Real};
use plummet_core::{Result, Vec2, check};
use std::sync::Arc;

/// What the user sets of a soft body's behaviour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Feel {
    pub mass: f32,
    pub stiffness: f32,
    pub bend: f32,
    pub area_stiffness: f32,
    pub shape_memory: f32,
    pub friction: f32,
    pub self_collision: bool,
    /// The rest area as a multiple of the area that it was made with.
    pub inflation: f32,
}

impl Feel {
    pub const DEFAULT: Self = Self {
        mass: 1.0,
        stiffness: 0.8,
        bend: 0.2,
        area_stiffness: f32::INFINITY,
        shape_memory: 0.3,
        friction: 0.3,
        self_collision: false,
        inflation: 1.0,
    };

    pub fn validated(self) -> Result<Self> {
        check::within("mass", self.mass, 1e-9, 1e12)?;
        check::within("stiffness", self.stiffness, 0.0, 1.0)?;
        check::within("bend", self.bend, 0.0, 1.0)?;
        check::within("area stiffness", self.area_stiffness, 0.0, f32::INFINITY)?;
        check::within("shape memory", self.shape_memory, 0.0, 1.0)?;
        check::within("friction", self.friction, 0.0, 1e6)?;
        check::within("the rest area over the area that it was made with", self.inflation, 1e-3, 1e3)?;
        Ok(self)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct SoftPoint {
    /// From the body's origin, now and before the last step.
    pub position: Vec2,
    pub previous: Vec2,
    pub velocity: Vec2,
    /// In the edge that leads on from it, in newtons. The next step starts from it.
    pub tension: f32,
    /// Where it is held, from the body's origin.
    pub pin: Option<Vec2>,
}

/// All of a soft body but its points.
#[derive(Clone)]
pub struct Whole {
    pub form: Arc<Form>,
    pub feel: Feel,
    /// It follows the points, so that they stay small numbers.
    pub origin: Point,
    pub group: u16,
    pub name: Option<Arc<str>>,
    pub user_data: u64,
    /// For how long it has been at rest, in seconds.
    pub rested: f32,
    /// While it sleeps: its box, and a digest of what is in that. A change in the digest wakes it.
    pub sleep: Option<(Aabb, u64)>,
}

pub struct Soft {
    pub whole: Whole,
    pub points: Vec<SoftPoint>,
}

impl Clone for Soft {
    fn clone(&self) -> Self {
        Self { whole: self.whole.clone(), points: self.points.clone() }
    }

    /// Keeps the list's memory, for checkpoints.
    fn clone_from(&mut self, source: &Self) {
        self.whole.clone_from(&source.whole);
        self.points.clone_from(&source.points);
    }
}

impl Soft {
    pub fn wake(&mut self) {
        (self.whole.rested, self.whole.sleep) = (0.0, None);
    }

    pub fn fall_asleep(&mut self, bounds: Aabb, surroundings: u64) {
        self.whole.sleep = Some((bounds, surroundings));
        self.points.iter_mut().for_each(|point| (point.previous, point.velocity) = (point.position, Vec2::ZERO));
    }

    /// All that it may touch in a step of `dt` seconds, under this acceleration.
    pub fn reach(&self, gravity: Vec2, dt: f32) -> Aabb {
        let end = |point: &SoftPoint| point.pin.unwrap_or(point.position + (point.velocity + gravity * dt) * dt);
        let Bounds { low, high } = Bounds::of(self.points.iter().flat_map(|point| [point.position, end(point)]));
        // An impact may throw its points aside as fast as they came.
        let speed = self.points.iter().fold(0.0, |most, point| point.velocity.length_squared().greater(most)).sqrt();
        let margin = self.whole.form.spacing + (speed * dt).lesser(self.whole.form.size());
        Aabb { min: low.lifted(), max: high.lifted() }.padded(margin).placed(self.whole.origin.lifted())
    }

    /// The mean of something over its points.
    pub fn mean(&self, of: impl Fn(&SoftPoint) -> Vec2) -> Vec2 {
        self.points.iter().fold(Vec2::ZERO, |sum, point| sum + of(point)) / self.points.len() as f32
    }

    /// Moves the origin to the middle of the points.
    pub fn recentre(&mut self) {
        let mean = self.mean(|point| point.position);
        // Pinned points must not drift by rounding, so the origin stays until it has been left well behind.
        if mean.length() > self.whole.form.size() {
            self.whole.origin += mean;
            for point in &mut self.points {
                (point.position, point.previous) = (point.position - mean, point.previous - mean);
                point.pin = point.pin.map(|pin| pin - mean);
            }
        }
    }
}
